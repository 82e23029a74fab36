"""Exact analysis. The names here are the public API; docs/reference shows them in use.

Each is imported when it is first used, because NumPy is slow to load and play needs none of it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vp_engine.planning.questions import (
        analyze,
        bankroll_for,
        hint,
        load_game,
        odds,
        risk_of_ruin,
        simulate,
        trip,
        trip_bankroll_for,
    )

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


def __getattr__(name: str) -> object:
    if name in __all__:
        return getattr(import_module("vp_engine.planning.questions"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
