"""The amounts and sizes that every game shares. Logs are checked against them."""

BUY_IN = 1_000
"""A new player's coins, unless they ask for another bankroll, and what each buy-in adds."""

LARGEST_BANKROLL = 10**12
LONGEST_NAME = 200
LARGEST_SEAT = 13
MOST_LINES = 100
LARGEST_MULTIPLIER = 100
LARGEST_LINE_STAKE = 1_000
LARGEST_WEIGHT = 10**9
MOST_GRID_ROWS = 5
MOST_WIDER_HANDS = 500
MOST_DICE = 5
DIE_FACES = 6
LONGEST_QUEUE = 12
MOST_STATES = 100
MOST_ROLLS = 200
"""In all of a feature's states together, so that its rules fit a line of the log."""
MOST_EVENTS_IN_A_HAND = 1_000
