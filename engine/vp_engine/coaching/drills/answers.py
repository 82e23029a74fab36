"""Moved."""

from vp_engine.coaching.entries import DRILL_LEVELS as LEVELS
from vp_engine.coaching.entries import Answer, Entry, FinishedTest, PracticeEvents, practice_bet

__all__ = ["LEVELS", "Answer", "Entry", "FinishedTest", "PracticeEvents", "practice_bet"]
