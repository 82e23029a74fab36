"""The quick method, for games whose four suits are alike.

A pay is then a rank part, plus a bonus if the natural cards share a suit. Each part is summed
over a few thousand multisets of ranks, in place of millions of hands.
"""

from functools import cached_property
from math import comb

import numpy as np
from attrs import evolve

from vp_engine.poker.cards import HAND_SIZE, JOKER, SUITS
from vp_engine.solver.counting.masks import HOLDS, KEEP_ALL, Indices, Ints, over_holds, wider_holds
from vp_engine.solver.counting.method import Method
from vp_engine.solver.counting.rules import ANY_SUIT, MULTISETS, WILD, DrawRules
from vp_engine.solver.counting.shapes import shapes_of, ways
from vp_engine.solver.progress import Progress

# The last node of each size has only wild cards, so it can become a flush in any suit.
_ALL_WILD = np.array(MULTISETS.starts[1:]) - 1


class ByRank(Method):
    """A kind is twice a node of `MULTISETS`, plus one if the natural cards share a suit."""

    def __init__(self, rules: DrawRules) -> None:
        super().__init__(rules)
        self._suit_bits = rules.suit_bits()
        *naturals, wilds = np.bincount(self.heights, minlength=WILD + 1).tolist()
        self._supply = (*naturals, wilds)
        self._one_suit = (*(count // len(SUITS) for count in naturals), wilds)
        self._mixed, self._suited = rules.rows(0), rules.rows(ANY_SUIT)
        # Five wild cards would otherwise earn their bonus once in each suit.
        self._mixed[-1] = self._suited[-1]
        self.partial = 2 * MULTISETS.partial
        self.rows = np.stack([self._mixed, self._suited], axis=1).ravel()

    def kinds(self, deals: Indices, kept: int = 0) -> Ints:
        kinds = np.empty((HOLDS >> kept.bit_count(), deals.shape[1]), np.int64)
        suits = np.empty(kinds.shape, np.uint8)
        kinds[0], suits[0], known = 0, ANY_SUIT, 1
        cards = zip(self.heights.take(deals), self._suit_bits.take(deals), strict=True)
        for place, (height, suit) in enumerate(cards):
            # A kept card joins every hold so far. Any other doubles their number.
            start = 0 if kept >> place & 1 else known
            joined = slice(start, start + known)
            steps = kinds[:known] * MULTISETS.symbols
            steps += height
            MULTISETS.children.take(steps, out=kinds[joined], mode="clip")
            np.bitwise_and(suits[:known], suit, out=suits[joined])
            known = joined.stop
        kinds *= 2
        kinds += suits > 0
        return kinds

    def sums(self, per_row: Ints) -> Ints:
        ranks, bonus = (part[: MULTISETS.partial] for part in self._parts(per_row))
        bonus[_ALL_WILD[:-1]] *= len(SUITS)
        return np.stack([ranks, ranks + bonus], axis=1).ravel()

    def classes(self) -> tuple[Indices, Ints]:
        # Cards by height, and then by suit: the order of a deck within one rank.
        cards = np.argsort(self.heights, kind="stable").astype(np.uint8)
        firsts = np.cumsum([0, *self._supply])
        deals = []
        for shape in shapes_of(self._supply):
            copies = np.arange(shape.copies.max() + 1)[:, None, None]
            # [copy, card, multiset]. A copy that the deck lacks is never chosen.
            options = cards.take(firsts[shape.heights] + copies, mode="clip")
            chosen = options[shape.copies, np.arange(HAND_SIZE)[:, None]]
            deals.append(chosen.reshape(HAND_SIZE, -1))
        return np.hstack(deals), self._sizes()

    def class_bests(self) -> tuple[Ints, Ints]:
        if self._suits_can_cost:
            return super().class_bests()
        return np.concatenate(self._winners, axis=None) >> HAND_SIZE, self._sizes()

    def class_masks(self, progress: Progress) -> Ints:
        if self._suits_can_cost:
            return super().class_masks(progress)
        pairs = zip(shapes_of(self._supply), self._winners, strict=True)
        masks = [shape.by_preference[keys & KEEP_ALL] for shape, keys in pairs]
        return np.concatenate(masks, axis=None)

    @cached_property
    def _suits_can_cost(self) -> bool:
        """Whether some hand pays less for being suited, which `Shape.winners` cannot allow for.

        A game's own pays never do that, but other pays for the same rows can.
        """
        pays = self.rules.whole_pays
        possible = ways(self._one_suit)[MULTISETS.partial :] > 0
        return bool((pays[self._suited] < pays[self._mixed])[possible].any())

    def _sizes(self) -> Ints:
        shapes = shapes_of(self._supply)
        return np.concatenate([shape.sizes.repeat(shape.heights.shape[1]) for shape in shapes])

    def _parts(self, per_row: Ints) -> tuple[Ints, Ints]:
        """For each multiset, sum the rank part, and the bonus in one suit."""
        mixed = per_row.take(self._mixed)
        bonus = per_row.take(self._suited) - mixed
        return _sum_down(mixed, self._supply), _sum_down(bonus, self._one_suit)

    @cached_property
    def _winners(self) -> list[Ints]:
        ranks, bonus = self._parts(self.rules.whole_pays)
        weights = self.weights * HOLDS
        return [shape.winners(ranks, bonus, weights) for shape in shapes_of(self._supply)]


def _sum_down(amounts: Ints, supply: tuple[int, ...]) -> Ints:
    """Sum the amounts of the hands that contain one set of cards of each multiset."""
    partial, whole = ways(supply)[: MULTISETS.partial], ways(supply)[MULTISETS.partial :]
    return np.concatenate([MULTISETS.sum_down(amounts * whole) // partial.clip(1), amounts])


class JokerApart(Method):
    """For games in which some rows take other wild cards but no joker.

    It counts every hand as if it had a joker, and then puts right those that have none.
    A kind is twice that of `ByRank`, plus one if it has a joker.
    """

    def __init__(self, rules: DrawRules) -> None:
        super().__init__(rules)
        self._first_joker = rules.deck.index(JOKER)  # Jokers end the deck.
        others = rules.deck[: self._first_joker]
        taking = tuple(row for row in rules.precedence if rules.patterns[row].takes_joker)
        self._every = ByRank(evolve(rules, precedence=taking))
        self._wrongly = ByRank(evolve(rules, precedence=taking, deck=others))
        self._rightly = ByRank(evolve(rules, deck=others))
        self.partial = 2 * self._every.partial
        self.rows = np.stack([self._rightly.rows, self._every.rows], axis=1).ravel()

    def kinds(self, deals: Indices, kept: int = 0) -> Ints:
        kinds = self._every.kinds(deals, kept)
        kinds *= 2
        kinds += over_holds(np.logical_or, deals >= self._first_joker, 0)[wider_holds(kept)]
        return kinds

    def sums(self, per_row: Ints) -> Ints:
        every = self._every.sums(per_row)
        without = every - self._wrongly.sums(per_row) + self._rightly.sums(per_row)
        return np.stack([without, every], axis=1).ravel()

    def classes(self) -> tuple[Indices, Ints]:
        """Split each class of `ByRank`, whose wild cards come last, by how many are jokers."""
        deals, sizes = self._every.classes()
        wilds = (self.heights == WILD)[deals].sum(axis=0)
        jokers = len(self.heights) - self._first_joker
        others = int((self.heights == WILD).sum()) - jokers
        split_deals, split_sizes = [], []
        for count in range(min(others + jokers, HAND_SIZE) + 1):
            for held in range(max(count - others, 0), min(count, jokers) + 1):
                these = deals[:, wilds == count]
                these[HAND_SIZE - held :] = self._first_joker + np.arange(held)[:, None]
                choices = comb(others, count - held) * comb(jokers, held)
                split_deals.append(these)
                split_sizes.append(sizes[wilds == count] // comb(others + jokers, count) * choices)
        return np.hstack(split_deals), np.concatenate(split_sizes)
