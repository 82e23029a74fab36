"""Moved."""

from vp_engine.coaching.drills.deals import ranks_of

__all__ = ["ranks_of"]
