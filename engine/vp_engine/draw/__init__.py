"""The draw-poker kit: a variant declared as data, and the game that plays it."""
