"""Helping a player to improve: the coach, the review and drills."""
