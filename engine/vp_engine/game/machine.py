"""Moved to `vp_engine.draw.game`."""

from vp_engine.draw.game import HoldProblem, Machine, problem_of

__all__ = ["HoldProblem", "Machine", "problem_of"]
