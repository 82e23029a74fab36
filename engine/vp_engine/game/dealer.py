"""The dealer chooses each card at the moment it is shown, so there is nothing to peek at."""

import os
from bisect import bisect_right
from hashlib import shake_128
from itertools import accumulate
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
    """Pick cards evenly from those not seen."""
    return _pick(unseen(deck, seen), _words(seed, hand, len(seen), count))


def choose_for_others(
    deck: Cards, seen: Cards, count: int, seed: str | None, hand: int, lines: int
) -> list[Cards]:
    """Pick cards for each line after the first, from its own copy of those not seen."""
    cards = unseen(deck, seen)
    streams = (f"{hand}:{line}" for line in range(2, lines + 1))
    return [_pick(cards.copy(), _words(seed, stream, len(seen), count)) for stream in streams]


def roll(weights: list[int], seed: str | None, hand: int) -> int:
    """Pick an index, with odds in proportion to the weights."""
    (word,) = _words(seed, f"{hand}:roll", 0, 1)
    return bisect_right(list(accumulate(weights)), word % sum(weights))


def _pick(cards: list[Card], words: tuple[int, ...]) -> Cards:
    return tuple([cards.pop(word % len(cards)) for word in words])


def _words(seed: str | None, stream: int | str, first: int, count: int) -> tuple[int, ...]:
    """Return random numbers. Those that a seed gives are part of the log format."""
    size = _WORD * (first + count)
    data = os.urandom(size) if seed is None else shake_128(f"{seed}:{stream}".encode()).digest(size)
    return unpack_from(f">{count}Q", data, _WORD * first)
