"""Exact analysis. The names here are the public API; docs/reference shows them in use."""

from vp_engine.planning.plan import bankroll_for, risk_of_ruin, trip, trip_bankroll_for
from vp_engine.planning.simulation import simulate
from vp_engine.solver.problems import analyze, hint, load_game, odds

__all__ = [
    "analyze",
    "bankroll_for",
    "hint",
    "load_game",
    "odds",
    "risk_of_ruin",
    "simulate",
    "trip",
    "trip_bankroll_for",
]
