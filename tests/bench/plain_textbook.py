"""The baseline: the textbook method in straightforward NumPy.

It sums the pays of all 2,598,960 hands for every smaller set of cards, then values the 32 holds
of each class of deals. Whatever does not depend on the pays is made beforehand and is not timed:
each hand's row, its subsets, and the classes.
"""

from fractions import Fraction
from math import comb

import numpy as np

from vp_engine.solver.counting.lattice import Lattice
from vp_engine.solver.counting.masks import exclude_discards
from vp_engine.solver.counting.method import draw_weights
from vp_engine.solver.counting.rules import DrawRules
from vp_engine.solver.counting.textbook import Textbook

BATCH = 2048


class PlainTextbook:
    def __init__(self, game):
        rules = DrawRules.of(game, 5)
        method = Textbook(rules)
        self.pays = np.array(rules.pays, float)
        self.rows = method.rows
        self.sets = Lattice(len(game.deck), repeats=False)
        self.parents = [level.astype(np.intp) for level in self.sets.parents]
        deals, self.sizes = method.classes()
        self.batches = [
            self.sets.subsets(deals[:, start : start + BATCH])
            for start in range(0, len(self.sizes), BATCH)
        ]
        self.weights = draw_weights(len(game.deck))[:, None]
        self.denominator = comb(len(game.deck), 5) * int(self.weights[-1, 0])

    def totals(self):
        levels = [self.pays.take(self.rows)]
        for size in range(5, 0, -1):
            sums = sum(
                np.bincount(parents, levels[0], comb(self.sets.symbols, size - 1))
                for parents in self.parents[size]
            )
            levels.insert(0, sums / (6 - size))
        return np.concatenate(levels, dtype=np.int64, casting="unsafe")

    def values(self, totals, subsets):
        return exclude_discards(totals.take(subsets)) * self.weights

    def expected_return(self):
        totals = self.totals()
        best = np.concatenate([self.values(totals, batch).max(axis=0) for batch in self.batches])
        return Fraction(int(self.sizes @ best), self.denominator)
