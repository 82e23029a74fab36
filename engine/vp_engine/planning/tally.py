"""Moved."""

from vp_engine.planning.simulation import Simulation

__all__ = ["Simulation"]
