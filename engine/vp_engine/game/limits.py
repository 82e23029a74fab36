"""The amounts and sizes that every game shares. Logs are checked against them."""

BUY_IN = 1_000
"""A new player's coins, unless they ask for another bankroll, and what each buy-in adds."""

LARGEST_BANKROLL = 10**12
LONGEST_NAME = 200
LARGEST_SEAT = 13
MOST_EVENTS_IN_A_HAND = 1_000
