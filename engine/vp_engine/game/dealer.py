"""The dealer chooses each card at the moment it is shown, so there is nothing to peek at."""

import os
from hashlib import shake_128
from struct import unpack_from

from vp_engine.poker.cards import Card, Cards

_WORD = 8  # bytes; a 64-bit word modulo 54 or less is even to one part in 10**17


def unseen(deck: Cards, seen: Cards) -> list[Card]:
    """List the cards that may still come, in the deck's order."""
    cards = list(deck)
    for card in seen:
        cards.remove(card)
    return cards


def choose(deck: Cards, seen: Cards, count: int, seed: str | None, hand: int) -> Cards:
    """Pick cards evenly from those not seen. The seeded choice is part of the log format."""
    skipped = _WORD * len(seen)
    size = skipped + _WORD * count
    stream = os.urandom(size) if seed is None else shake_128(f"{seed}:{hand}".encode()).digest(size)
    cards = unseen(deck, seen)
    words = unpack_from(f">{count}Q", stream, skipped)
    return tuple([cards.pop(word % len(cards)) for word in words])
