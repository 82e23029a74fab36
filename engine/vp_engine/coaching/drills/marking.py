"""Moved."""

from vp_engine.coaching.drills.syllabus import AnswerKey, answer_key

__all__ = ["AnswerKey", "answer_key"]
