"""The quick method, for games whose four suits are alike.

A pay is then a rank part, plus a bonus if the natural cards share a suit. Each part is summed
over a few thousand multisets of ranks, in place of millions of hands.
"""

from functools import cached_property

import numpy as np

from vp_engine.analysis.masks import (
    HOLDS,
    KEEP_ALL,
    Indices,
    Ints,
    exclude_discards,
    over_holds,
)
from vp_engine.analysis.method import Method, Progress
from vp_engine.analysis.rules import ANY_SUIT, MULTISETS, WILD, Rules, children
from vp_engine.analysis.shapes import Shape, shapes_of, ways
from vp_engine.poker.cards import HAND_SIZE, SUITS

# The last node of each size has only wild cards, so it can become a flush in any suit.
_ALL_WILD = np.array(MULTISETS.starts[1:]) - 1


class ByRank(Method):
    """A kind is twice a node of `MULTISETS`, plus one if the natural cards share a suit."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._suit_bits = rules.suit_bits()
        *naturals, wilds = np.bincount(self.heights, minlength=WILD + 1).tolist()
        self._supply = (*naturals, wilds)
        self._one_suit = (*(count // len(SUITS) for count in naturals), wilds)
        self._mixed, self._suited = rules.rows(0), rules.rows(ANY_SUIT)
        # Five wild cards would otherwise earn their bonus once in each suit.
        self._mixed[-1] = self._suited[-1]
        self.rows = np.stack([self._mixed, self._suited], axis=1).ravel()

    def kinds(self, deals: Indices) -> Ints:
        kinds = np.empty((HOLDS, deals.shape[1]), np.int64)
        kinds[0] = 0
        for place, height in enumerate(self.heights[deals]):
            bit = 1 << place
            steps = kinds[:bit] * MULTISETS.symbols
            steps += height
            children().take(steps, out=kinds[bit : 2 * bit], mode="clip")
        kinds *= 2
        kinds += over_holds(np.bitwise_and, self._suit_bits[deals], ANY_SUIT) > 0
        return kinds

    def sums(self, per_row: Ints) -> Ints:
        ranks, bonus = (part[: MULTISETS.partial] for part in self._parts(per_row))
        bonus[_ALL_WILD[:-1]] *= len(SUITS)
        return np.stack([ranks, ranks + bonus], axis=1).ravel()

    def classes(self) -> tuple[Indices, Ints]:
        # Cards by height, and then by suit: the order of a deck within one rank.
        cards = np.argsort(self.heights, kind="stable").astype(np.uint8)
        firsts = np.cumsum([0, *self._supply], dtype=np.uint8)
        deals = []
        for shape in shapes_of(self._supply):
            wilds = np.tile(np.arange(shape.wilds), (len(shape.sizes), 1))
            steps = np.hstack([shape.suitings, wilds]).astype(np.uint8)
            places = firsts[shape.heights][:, None] + steps.T[:, :, None]
            deals.append(places.reshape(HAND_SIZE, -1))
        return cards.take(np.hstack(deals)), self._sizes()

    def class_bests(self, progress: Progress) -> tuple[Ints, Ints]:
        return np.concatenate(self._winners, axis=None) >> HAND_SIZE, self._sizes()

    def class_masks(self, progress: Progress) -> Ints:
        pairs = zip(shapes_of(self._supply), self._winners, strict=True)
        return np.concatenate([shape.masks[keys & KEEP_ALL] for shape, keys in pairs], axis=None)

    def _sizes(self) -> Ints:
        shapes = shapes_of(self._supply)
        return np.concatenate([shape.sizes.repeat(shape.nodes.shape[1]) for shape in shapes])

    def _parts(self, per_row: Ints) -> tuple[Ints, Ints]:
        """For each multiset, sum the rank part, and the bonus in one suit."""
        mixed = per_row.take(self._mixed)
        bonus = per_row.take(self._suited) - mixed
        return _sum_down(mixed, self._supply), _sum_down(bonus, self._one_suit)

    @cached_property
    def _winners(self) -> list[Ints]:
        ranks, bonus = self._parts(np.array(self.rules.pays))
        weights = self.weights * HOLDS
        return [_winners(shape, ranks, bonus, weights) for shape in shapes_of(self._supply)]


def _sum_down(amounts: Ints, supply: tuple[int, ...]) -> Ints:
    """Sum the amounts of the hands that contain one set of cards of each multiset."""
    partial, whole = ways(supply)[: MULTISETS.partial], ways(supply)[MULTISETS.partial :]
    return np.concatenate([MULTISETS.sum_down(amounts * whole) // partial.clip(1), amounts])


def _winners(shape: Shape, ranks: Ints, bonus: Ints, weights: Ints) -> Ints:
    """Return the key of each class's best hold: its value, above five bits that break ties.

    A bonus is never negative, so a key that leaves out some of it does no harm in a maximum.
    """
    plain = exclude_discards(ranks.take(shape.nodes))
    plain *= weights
    plain += shape.masks.argsort()[:, None]
    bonus = bonus.take(shape.nodes)
    naturals = HAND_SIZE - shape.wilds
    wild_bits = HOLDS - (1 << naturals)
    bare = np.arange(0, HOLDS, 1 << naturals)
    suited = np.zeros((HOLDS, plain.shape[1]), np.int64)
    extra = np.zeros((HOLDS, len(bare), plain.shape[1]), np.int64)
    for group in set(shape.by_suit.ravel().tolist()):
        holds = np.flatnonzero(np.arange(HOLDS) & ~(group | wild_bits) == 0)
        keys = bonus[holds]
        for place in range(len(holds).bit_length() - 1):
            halves = keys.reshape(len(holds) >> place + 1, 2, -1)
            halves[:, 0] -= halves[:, 1]
        keys *= weights[holds]
        extra[group] = keys[:: 1 << group.bit_count()]
        keys += plain[holds]
        suited[group] = keys.max(axis=0)
    best = np.maximum(suited[shape.by_suit].max(axis=0), plain.max(axis=0))
    return np.maximum(best, (extra[shape.by_suit].sum(axis=0) + plain[bare]).max(axis=1))
