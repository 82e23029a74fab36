"""What the solver asks of a way to count hands."""

from abc import ABC, abstractmethod
from functools import cached_property
from math import comb, lcm

import numpy as np

from vp_engine.poker.cards import HAND_SIZE
from vp_engine.solver.counting.masks import (
    HOLDS,
    KEEP_ALL,
    SIZES,
    Floats,
    Indices,
    Ints,
    exclude_discards,
    preferences,
    wider_holds,
)
from vp_engine.solver.counting.rules import DrawRules
from vp_engine.solver.progress import Progress, batches, no_progress

BATCH = 2048
"""Deals whose 32 sums stay in the processor's cache."""

_MASKS = np.arange(HOLDS, dtype=np.uint8)[:, None]


class Method(ABC):
    """Sorts sets of up to five cards into kinds whose members have the same prospects.

    The first `partial` kinds are of partial hands; `rows` has the row of each kind of whole hand.
    Deals are columns here: `deals[5, N]`.
    """

    partial: int
    rows: Indices

    def __init__(self, rules: DrawRules) -> None:
        self.rules = rules
        self.heights = rules.heights()
        self.weights = draw_weights(len(rules.deck))[:, None]

    @abstractmethod
    def kinds(self, deals: Indices, kept: int = 0) -> Ints:
        """Return the kind of each of the `wider_holds(kept)` of each deal."""

    @abstractmethod
    def sums(self, per_row: Ints) -> Ints:
        """For each kind of partial hand, sum an amount over all the hands that contain it."""

    @abstractmethod
    def classes(self) -> tuple[Indices, Ints]:
        """Return one deal from each class of like deals, and the size of each class."""

    def class_bests(self) -> tuple[Ints, Ints]:
        """Return the value of each class's best hold, and the size of the class."""
        deals, sizes = self.classes()
        best = np.empty_like(sizes)
        for part in batches(len(sizes), BATCH):
            best[part] = self._values(deals[:, part]).max(axis=0)
        return best, sizes

    def class_masks(self, progress: Progress) -> Ints:
        """Return the best hold of each class."""
        return self.best_masks(self.classes()[0], progress)

    @cached_property
    def totals(self) -> Ints:
        """For each kind, the whole pays of all the hands that contain it."""
        pays = self.rules.whole_pays
        return np.concatenate([self.sums(pays), pays[self.rows]])

    def values(self, deals: Indices) -> Ints:
        """Return the scaled value of each hold, a deal to a row."""
        values = np.empty((deals.shape[1], HOLDS), np.int64)
        for part in batches(len(values), BATCH):
            values[part] = self._values(deals[:, part]).T
        return values

    def best_masks(self, deals: Indices, progress: Progress = no_progress) -> Ints:
        """Return the best hold of each deal."""
        masks = np.empty(deals.shape[1], np.int64)
        for part in batches(len(masks), BATCH, progress):
            masks[part] = self.best_of(deals[:, part], self._values(deals[:, part]))
        return masks

    def best_of(self, deals: Indices, values: Ints | Floats) -> Ints:
        """Return the hold with the largest of each deal's `values[32, N]`, breaking ties."""
        is_best = values == values.max(axis=0)
        masks: Ints = (is_best * _MASKS).max(axis=0).astype(np.int64)
        tied = np.flatnonzero(is_best.sum(axis=0, dtype=np.uint8) > 1)
        if len(tied):
            scores = preferences(self.heights[deals[:, tied]]) * is_best[:, tied]
            masks[tied] = ~scores.max(axis=0) & KEEP_ALL
        return masks

    def final_rows(self, hands: Indices) -> Indices:
        """Return the row that each finished hand lands in."""
        rows = np.empty(hands.shape[1], self.rows.dtype)
        for part in batches(len(rows), 4 * BATCH):
            (kinds,) = self.kinds(hands[:, part].astype(np.int64), KEEP_ALL)
            rows[part] = self.rows.take(kinds - self.partial)
        return rows

    def row_counts(self, deals: Indices, masks: Indices, sizes: Ints) -> Ints:
        """Count the scaled draws that end in each row, when `sizes` of each deal are so held."""
        deals = np.ascontiguousarray(deals)
        uses = np.zeros(self.partial, np.int64)
        counts = np.zeros(len(self.rules.pays), np.int64)
        masks = masks.astype(np.uint8)
        for mask in np.flatnonzero(np.bincount(masks)).tolist():
            chosen = np.flatnonzero(masks == mask)
            signed = self.weights[mask] * (-1) ** SIZES[wider_holds(mask) ^ mask, None]
            for part in batches(len(chosen), BATCH):
                kinds = self.kinds(deals.take(chosen[part], axis=1), mask)
                times = signed * sizes[chosen[part]]
                np.add.at(uses, kinds[:-1].ravel(), times[:-1].ravel())
                np.add.at(counts, self.rows[kinds[-1] - self.partial], times[-1])
        counts += self._census @ uses
        return counts

    def hold_counts(self, deals: Indices) -> Ints:
        """Return `[32, N, row]`: the scaled draws of each hold that end in each row."""
        kinds = self.kinds(deals)
        counts = np.zeros((*kinds.shape, len(self.rules.pays)), np.int64)
        counts[:-1] = self._census.T[kinds[:-1]]
        counts[-1, np.arange(deals.shape[1]), self.rows[kinds[-1] - self.partial]] = 1
        counts = exclude_discards(counts)
        counts *= self.weights[..., None]
        return counts

    def totals_of(self, per_row: Ints) -> Ints:
        """Like `totals`, for any amounts. They may overflow, and then wrap round consistently."""
        return np.concatenate([per_row @ self._census, per_row[self.rows]])

    def hold_sums(self, kinds: Ints, totals: Ints) -> Ints:
        """Return `[32, N]`: the scaled mean, over each hold's draws, of what `totals` sums."""
        sums = exclude_discards(totals.take(kinds))
        sums *= self.weights
        return sums

    @cached_property
    def _census(self) -> Ints:
        """For each row and each kind of partial hand, how many hands of the row contain it."""
        return np.array([self.sums(one) for one in np.eye(len(self.rules.pays), dtype=np.int64)])

    def _values(self, deals: Indices) -> Ints:
        return self.hold_sums(self.kinds(deals), self.totals)


def draw_weights(deck_size: int) -> Ints:
    """Weigh one draw of each hold, so that every hold's draws add up to the same whole number.

    That number is the last entry, since keeping all five cards has a single outcome.
    """
    draws = [comb(deck_size - HAND_SIZE, HAND_SIZE - size) for size in SIZES]
    return np.array([lcm(*draws) // count for count in draws], np.int64)
