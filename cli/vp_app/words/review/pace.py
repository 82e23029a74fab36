"""Moved."""

from vp_app.words.figures import USUAL_PACE, Pace

__all__ = ["USUAL_PACE", "Pace"]
