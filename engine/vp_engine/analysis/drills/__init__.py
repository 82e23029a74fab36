"""Drills: deals that are worth practising, and the schedule on which mistakes come back."""
