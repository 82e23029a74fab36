"""All that decides the value of a hold, and the row that each kind of hand lands in."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from math import lcm

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from vp_engine.draw.game import DrawGame
from vp_engine.draw.patterns import Pattern
from vp_engine.draw.paytable import NOTHING
from vp_engine.poker.cards import HAND_SIZE, JOKER, RANKS, SUITS, Cards
from vp_engine.solver.counting.lattice import Lattice
from vp_engine.solver.counting.masks import Indices, Ints

WILD = len(RANKS)
"""A card's height is 0 for a two, up to 12 for an ace; every wild card has this height."""
ANY_SUIT = (1 << len(SUITS)) - 1
MULTISETS = Lattice(WILD + 1, repeats=True)
"""Hands and partial hands by their heights alone."""

Pays = tuple[int | Fraction, ...]


@frozen(cache_hash=True)
class DrawRules:
    """A draw game at one bet. `names` and `pays`, per coin, end with the row for nothing."""

    deck: Cards
    wild: frozenset[str]
    patterns: tuple[Pattern, ...]
    precedence: tuple[int, ...]
    names: tuple[str, ...]
    pays: Pays

    @classmethod
    def of(cls, game: DrawGame, bet: int) -> "DrawRules":
        patterns, order = tuple(row.pattern for row in game.rows), tuple(game.precedence(bet))
        names = (*(row.name for row in game.rows), NOTHING)
        pays = (*(pay.at(bet) for pay in game.pays), 0)
        return cls(tuple(game.deck), frozenset(game.wild), patterns, order, names, pays)

    @cached_property
    def divisor(self) -> int:
        """The fewest coins for which every pay is whole: 5, where five coins win 239."""
        return lcm(*(pay.denominator for pay in self.pays))

    @cached_property
    def whole_pays(self) -> Ints:
        """What each row pays for `divisor` coins."""
        return np.array([int(pay * self.divisor) for pay in self.pays], np.int64)

    def payouts(self, bet: int) -> Ints:
        """Return the coins that each row pays, at the bet that these rules are for."""
        return self.whole_pays * bet // self.divisor

    def heights(self) -> Ints:
        """Return the height of each card of the deck."""
        heights = [WILD if card in self.wild else card.rank - RANKS.start for card in self.deck]
        return np.array(heights, np.int64)

    def suit_bits(self) -> Indices:
        """Return the suits that each card of the deck can be, a bit for each."""
        bits = [ANY_SUIT if card in self.wild else _bits(card.suit) for card in self.deck]
        return np.array(bits, np.uint8)

    def like_suits(self) -> list[list[int]]:
        """Group the suits, by their places in `SUITS`, that the game cannot tell apart."""
        groups: dict[object, list[int]] = {}
        for place, suit in enumerate(SUITS):
            wild = tuple(card.rank for card in self.deck if card.suit == suit and card in self.wild)
            rows = tuple(suit in pattern.suits for pattern in self.patterns)
            groups.setdefault((wild, rows), []).append(place)
        return list(groups.values())

    def sets_joker_apart(self) -> bool:
        """Tell whether some row takes other wild cards but no joker."""
        return JOKER in self.deck and not all(pattern.takes_joker for pattern in self.patterns)

    def rows(self, shared_suits: int, *, joker: bool = False) -> Indices:
        """Return the row of each hand of `MULTISETS`, if all its cards can be of these suits."""
        nothing = len(self.patterns)
        rows = np.full(MULTISETS.nodes - MULTISETS.partial, nothing, np.min_scalar_type(nothing))
        for row in reversed(self.precedence):
            pattern = self.patterns[row]
            suited = not pattern.suits or _bits(pattern.suits) & shared_suits
            if suited and (pattern.takes_joker or not joker):
                rows[_fitting(pattern)] = row
        return rows


def _bits(suits: Iterable[str]) -> int:
    return sum(1 << SUITS.index(suit) for suit in suits)


@lru_cache(maxsize=256)
def _fitting(pattern: Pattern) -> NDArray[np.bool_]:
    """Mark the hands of `MULTISETS` that fit a pattern, suits apart."""
    fits = np.zeros(MULTISETS.nodes, np.bool_)
    for size in set(map(len, pattern.cores)).intersection(range(HAND_SIZE + 1)):
        cores = np.array([core for core in pattern.cores if len(core) == size], np.int64)
        nodes = np.zeros(len(cores), np.int64)
        for ranks in cores.T:
            nodes = MULTISETS.children[nodes, ranks - RANKS.start]
        fits[nodes] = True
    for size in range(1, HAND_SIZE + 1):
        smaller = fits[MULTISETS.level(size - 1)]
        fits[MULTISETS.level(size)] |= smaller.take(MULTISETS.parents[size]).any(axis=0)
    allowed = np.zeros_like(fits)
    for wilds, (hands, tamed) in enumerate(_by_wilds()):
        if wilds:
            fits[hands] = fits.take(tamed).any(axis=0)
        allowed[hands] = wilds in pattern.wilds
    return (fits & allowed)[MULTISETS.partial :]


@cache
def _by_wilds() -> list[tuple[Ints, Ints]]:
    """List the hands with each number of wild cards, and what one of those could make them."""
    wilds = (MULTISETS.members[HAND_SIZE] == WILD).sum(axis=0)
    less_highest = MULTISETS.parents[HAND_SIZE][-1] + MULTISETS.starts[HAND_SIZE - 1]
    groups = [np.flatnonzero(wilds == count) for count in range(HAND_SIZE + 1)]
    return [
        (hands + MULTISETS.partial, MULTISETS.children[less_highest[hands], :WILD].T.copy())
        for hands in groups
    ]
