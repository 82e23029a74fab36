"""The textbook method: every set of cards is a kind of its own. It suits any game."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from vp_engine.poker.cards import HAND_SIZE, JOKER, SUITS, Cards
from vp_engine.solver.counting.lattice import Lattice
from vp_engine.solver.counting.masks import Indices, Ints, over_holds, wider_holds
from vp_engine.solver.counting.method import Method
from vp_engine.solver.counting.rules import ANY_SUIT, MULTISETS, DrawRules

_SUIT_WIDTH = 16


class Textbook(Method):
    """Sums the pays of all the millions of hands, for every smaller set of cards."""

    def __init__(self, rules: DrawRules) -> None:
        super().__init__(rules)
        self._sets = _card_sets(len(rules.deck))
        self.partial = self._sets.partial
        self.rows = self._classify(joker=False)
        if rules.sets_joker_apart():
            # Jokers end the deck, and a set's members rise.
            has_joker = self._sets.members[HAND_SIZE][-1] >= rules.deck.index(JOKER)
            self.rows = np.where(has_joker, self._classify(joker=True), self.rows)

    def kinds(self, deals: Indices, kept: int = 0) -> Ints:
        if (deals[:-1] < deals[1:]).all():
            kinds = self._sets.subsets(deals)
            return kinds[wider_holds(kept)] if kept else kinds
        places = (deals[:, None] > deals).sum(axis=1)
        sorted_masks = over_holds(np.add, 1 << places, 0)[wider_holds(kept)]
        return np.take_along_axis(self._sets.subsets(np.sort(deals, axis=0)), sorted_masks, axis=0)

    def sums(self, per_row: Ints) -> Ints:
        return self._sets.sum_down(per_row[self.rows])

    def classes(self) -> tuple[Indices, Ints]:
        return _classes(self.rules.deck, tuple(map(tuple, self.rules.like_suits())))

    def _classify(self, *, joker: bool) -> Indices:
        cards = tuple(zip(self.heights.tolist(), self.rules.suit_bits().tolist(), strict=True))
        multisets, flushes = _describe_hands(cards)
        rows = self.rules.rows(0, joker=joker)[multisets]
        for suits, hands in flushes.items():
            rows[hands] = self.rules.rows(suits, joker=joker)[multisets[hands]]
        return rows


@lru_cache(maxsize=2)
def _describe_hands(cards: tuple[tuple[int, int], ...]) -> tuple[Indices, dict[int, Ints]]:
    """From each card's height and suits, find each hand's multiset and each suit's flushes."""
    sets = _card_sets(len(cards))
    heights, suits = zip(*cards, strict=True)
    grown = MULTISETS.children.T[list(heights)].astype(np.int16)
    nodes = sets.fold(np.zeros(1, np.int16), lambda nodes, top: grown[top].take(nodes))
    shared = sets.fold(np.full(1, ANY_SUIT, np.uint8), lambda met, top: met & suits[top])
    flushes = {bits: np.flatnonzero(shared[HAND_SIZE] == bits) for bits in set(suits)}
    return nodes[HAND_SIZE] - MULTISETS.partial, flushes


@lru_cache(maxsize=1)
def _card_sets(deck_size: int) -> Lattice:
    return Lattice(deck_size, repeats=False)


@lru_cache(maxsize=2)
def _classes(deck: Cards, like_suits: tuple[tuple[int, ...], ...]) -> tuple[Indices, Ints]:
    """Keep the deals whose like suits are in order, and count the ways to reorder them."""
    sets = _card_sets(len(deck))
    bits = [
        1 << _SUIT_WIDTH * SUITS.index(card.suit) + card.rank if card.suit else 0 for card in deck
    ]
    packed = sets.fold(np.zeros(1, np.int64), lambda held, top: held | bits[top])[HAND_SIZE]
    holdings = packed.astype("<i8", copy=False).view("<u2").reshape(-1, len(SUITS)).T
    in_order = np.ones(len(packed), np.bool_)
    for group in like_suits:
        for lower, higher in pairwise(group):
            in_order &= holdings[lower] <= holdings[higher]
    kept = np.flatnonzero(in_order)
    holdings = holdings[:, kept]
    sizes = np.ones(len(kept), np.int64)
    for group in like_suits:
        for count, suit in enumerate(group[1:], start=2):
            repeats = sum(holdings[other] == holdings[suit] for other in group[:count])
            sizes = sizes * count // repeats
    return sets.members[HAND_SIZE].take(kept, axis=1), sizes
