"""The lines of a chart: what each one says, and the rule that it stands for.

A condition, which can tip a close choice, is read from `holdings[5, N]`: the natural cards that
each deal has in each suit, a bit to a rank; and last its jokers.
"""

import json
from functools import lru_cache
from hashlib import blake2s

import numpy as np
from attrs import frozen

from vp_engine.poker.cards import RANKS, SUITS, Cards, rank_letter
from vp_engine.solver.counting.masks import Flags, Indices

Ranks = tuple[int, ...]
"""The ranks of some natural cards, from low to high."""

JOKERS = len(SUITS)
"""The last row of some holdings."""
ANY = "any"
MIXED = "mixed"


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


@frozen(cache_hash=True)
class HoldKind:
    """A description of holds: `cards` cards in all, of which `wilds` are wild.

    The natural cards have one of these `ranks`, if any are given. Their `suits` are ANY, MIXED
    (not all the same), or all the same and among the letters given. With a `row`, the five
    cards are paid as that row.
    """

    cards: int
    wilds: int
    suits: str = ANY
    ranks: tuple[Ranks, ...] = ()
    row: str | None = None

    def as_json(self) -> dict[str, object]:
        found: dict[str, object] = {"cards": self.cards, "wilds": self.wilds, "suits": self.suits}
        if self.ranks:
            found["ranks"] = [*map(letters, self.ranks)]
        if self.row:
            found["row"] = self.row
        return found


@frozen
class HoldRule:
    """An ordinary line: keep the first of these that the deal offers."""

    keep: tuple[HoldKind, ...]

    def as_json(self) -> dict[str, object]:
        return {"keep": [keep.as_json() for keep in self.keep]}


@frozen
class PenaltyRule:
    """An exception: prefer `keep` to `over`, if the deal meets some conditions and not others."""

    keep: HoldKind
    over: HoldKind
    present: tuple[Condition, ...]
    absent: tuple[Condition, ...]

    def as_json(self) -> dict[str, object]:
        return {
            "keep": [self.keep.as_json()],
            "over": self.over.as_json(),
            "with": [condition.as_json() for condition in self.present],
            "without": [condition.as_json() for condition in self.absent],
        }


@frozen
class DealRule:
    """An exception for these natural cards alone, and their like with the suits swapped.

    Each of `swaps` is a group of suits that may change places. Unless `joker` is None, it says
    whether the deal's wild cards include the joker.
    """

    naturals: Cards
    hold: Cards
    hold_wilds: int
    swaps: tuple[str, ...]
    joker: bool | None = None

    def as_json(self) -> dict[str, object]:
        return {
            "deal": [str(card) for card in self.naturals],
            "hold": [str(card) for card in self.hold],
            "hold_wilds": self.hold_wilds,
            "swaps": list(self.swaps),
        } | ({} if self.joker is None else {"joker": self.joker})


Rule = HoldRule | PenaltyRule | DealRule


@frozen
class ChartLine:
    """A line for deals with `wilds` wild cards.

    It is the first line to fit `example`, and keeps the first `kept` of those cards. Lines are
    numbered straight through a chart, but an exception has no `number`. `section` is the heading
    that it stands under in a game with wild cards, and `notes` help to read it.
    """

    wilds: int
    text: str
    rule: Rule
    example: Cards = ()
    kept: int = 0
    number: int | None = None
    section: str = ""
    notes: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """A name for the rule, the same in every chart that has it, whatever its words or place."""
        return blake2s(json.dumps(self._rule_json()).encode(), digest_size=6).hexdigest()

    @property
    def is_exception(self) -> bool:
        return not isinstance(self.rule, HoldRule)

    def as_json(self) -> dict[str, object]:
        example = [str(card) for card in self.example]
        return {
            "key": self.key,
            "section": self.section,
            "number": self.number,
            "text": self.text,
            "notes": list(self.notes),
            "example": example,
            "hold": example[: self.kept],
            "rule": self._rule_json(),
        }

    def _rule_json(self) -> dict[str, object]:
        return {"dealt_wilds": self.wilds, **self.rule.as_json()}
