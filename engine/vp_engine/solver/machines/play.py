"""Moved."""

from vp_engine.solver.machines.long_run import LongRun as Play

__all__ = ["Play"]
