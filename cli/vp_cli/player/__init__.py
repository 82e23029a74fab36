"""A player's sitting, coach and drills: the logic that both front ends share."""
