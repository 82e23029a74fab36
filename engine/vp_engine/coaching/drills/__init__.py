"""Drills and tests: what to ask, how to mark the answer, and what the player has learnt."""
