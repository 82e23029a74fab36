"""Conditions in a deal that can tip a close choice.

Each is read from `holdings[5, N]`: the natural cards that each deal has in each suit, a bit to a
rank; and last its jokers.
"""

from functools import lru_cache

import numpy as np
from attrs import frozen

from vp_engine.poker.cards import RANKS, SUITS, rank_letter
from vp_engine.solver.counting.masks import Flags, Indices

Ranks = tuple[int, ...]
"""The ranks of some natural cards, from low to high."""

JOKERS = len(SUITS)
"""The last row of some holdings."""


@frozen
class OfRanks:
    """`least` cards or more, of any of these ranks."""

    least: int
    ranks: Ranks

    def met_by(self, holdings: Indices) -> Flags:
        counts = np.bitwise_count(holdings[:JOKERS] & _bits(self.ranks)).sum(axis=0, dtype=np.uint8)
        return np.asarray(counts >= self.least)

    def as_json(self) -> dict[str, object]:
        return {"count": "cards", "least": self.least, "ranks": letters(self.ranks)}


@frozen
class InOneSuit:
    """`least` cards or more in one of `suits`, among them all the ranks of one of `including`."""

    least: int
    including: tuple[Ranks, ...] = ((),)
    suits: str = SUITS

    def met_by(self, holdings: Indices) -> Flags:
        allowed = holdings[[*map(SUITS.index, self.suits)]]
        return np.asarray(_enough(self).take(allowed).any(axis=0))

    def as_json(self) -> dict[str, object]:
        including = [*map(letters, self.including)]
        return {"count": "suited", "least": self.least, "including": including, "suits": self.suits}


@frozen
class SuitsDealt:
    """Cards of `least` suits or more."""

    least: int

    def met_by(self, holdings: Indices) -> Flags:
        return np.asarray(np.count_nonzero(holdings[:JOKERS], axis=0) >= self.least)

    def as_json(self) -> dict[str, object]:
        return {"count": "suits", "least": self.least}


@frozen
class JokerDealt:
    """A joker, in a game that tells it from the other wild cards."""

    def met_by(self, holdings: Indices) -> Flags:
        return np.asarray(holdings[JOKERS] > 0)

    def as_json(self) -> dict[str, object]:
        return {"count": "jokers", "least": 1}


Condition = OfRanks | InOneSuit | SuitsDealt | JokerDealt


def letters(ranks: Ranks) -> str:
    """Return "TJQ"."""
    return "".join(map(rank_letter, ranks))


def _bits(ranks: Ranks) -> int:
    return sum(1 << rank - RANKS.start for rank in ranks)


@lru_cache(maxsize=1024)
def _enough(condition: InOneSuit) -> Flags:
    holdings = np.arange(1 << len(RANKS))
    wanted = np.array([[_bits(ranks)] for ranks in condition.including])
    found = (holdings & wanted == wanted).any(axis=0)
    return np.asarray(found & (np.bitwise_count(holdings) >= condition.least))
