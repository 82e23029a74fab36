"""Moved."""

from vp_engine.planning.trips import require_bets, require_risk

__all__ = ["require_bets", "require_risk"]
