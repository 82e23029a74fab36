"""The quick method, for games in which some rows take other wild cards but no joker."""

from math import comb

import numpy as np
from attrs import evolve

from vp_engine.poker.cards import HAND_SIZE, JOKER
from vp_engine.solver.counting.by_rank import ByRank
from vp_engine.solver.counting.masks import Indices, Ints, over_holds, wider_holds
from vp_engine.solver.counting.method import Method
from vp_engine.solver.counting.rules import WILD, Rules


class JokerApart(Method):
    """Counts every hand as if it had a joker, and then puts right those that have none.

    A kind is twice that of `ByRank`, plus one if it has a joker.
    """

    def __init__(self, rules: Rules) -> None:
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
                ways = comb(others, count - held) * comb(jokers, held)
                split_deals.append(these)
                split_sizes.append(sizes[wilds == count] // comb(others + jokers, count) * ways)
        return np.hstack(split_deals), np.concatenate(split_sizes)
