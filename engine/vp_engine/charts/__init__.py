"""Strategy charts, worked out from a game's declaration alone."""
