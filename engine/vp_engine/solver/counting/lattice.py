"""Every selection of up to five symbols, numbered by size and then by its highest symbols."""

from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from math import comb

import numpy as np

from vp_engine.poker.cards import HAND_SIZE
from vp_engine.solver.counting.masks import HOLDS, SIZES, Indices, Ints

_LEVELS = range(HAND_SIZE + 1)


class Lattice:
    """Sets of cards or, with `repeats`, multisets of ranks.

    A selection's number is its node. Those of five symbols are hands and come last, from node
    `partial` on; the smaller ones are partial hands.
    """

    def __init__(self, symbols: int, *, repeats: bool) -> None:
        self.symbols = symbols
        # How many selections of each size use only the symbols below each limit.
        limits, extras = range(symbols + 1), [repeats * max(size - 1, 0) for size in _LEVELS]
        self._below = np.array([[comb(n + extras[size], size) for n in limits] for size in _LEVELS])
        self.starts = [0, *accumulate(self._below[:, -1].tolist())]
        self.partial, self.nodes = self.starts[-2:]

    def level(self, size: int) -> slice:
        """Return the nodes of this size."""
        return slice(self.starts[size], self.starts[size + 1])

    def fold(self, empty: Indices, extend: Callable[[Indices, int], Indices]) -> list[Indices]:
        """Compute something for every selection, by size, by adding a highest symbol at a time."""
        levels = [empty]
        for size in _LEVELS[1:]:
            blocks = [extend(levels[-1][..., :count], top) for top, count in self._blocks(size)]
            levels.append(np.concatenate(blocks, axis=-1))
        return levels

    @cached_property
    def members(self) -> list[Indices]:
        """By size, the symbols of each selection from low to high, as a column."""
        return self.fold(
            np.empty((0, 1), np.uint8),
            lambda lower, top: np.vstack([lower, np.full(lower.shape[1], top, np.uint8)]),
        )

    @cached_property
    def parents(self) -> list[Indices]:
        """By size, what is left without each member, as its place among the next smaller."""
        levels = [np.empty((0, 1), np.int32)]
        for size in _LEVELS[1:]:
            parents = np.empty((size, self._below[size, -1]), np.int32)
            for top, count in self._blocks(size):
                block = parents[:, self._below[size, top] : self._below[size, top + 1]]
                block[:-1] = levels[-1][:, :count] + int(self._below[size - 1, top])
                block[-1] = np.arange(count)
            levels.append(parents)
        return list(levels)

    @cached_property
    def children(self) -> Ints:
        """The node that each partial multiset becomes with one more of each symbol."""
        nodes = np.empty((self.partial, self.symbols), np.int64)
        for size in _LEVELS[1:]:
            parents = self.parents[size] + self.starts[size - 1]
            nodes[parents, self.members[size]] = np.arange(*self.starts[size : size + 2])
        return nodes

    def subsets(self, ascending: Indices) -> Ints:
        """Return the node of each hold of the hands `ascending[5, N]`."""
        nodes = np.empty((HOLDS, ascending.shape[1]), np.int64)
        nodes[0] = 0
        for place, symbol in enumerate(ascending):
            bit = 1 << place
            steps = self._steps[: place + 1].take(symbol, axis=1).take(SIZES[:bit], axis=0)
            np.add(nodes[:bit], steps, out=nodes[bit : 2 * bit])
        return nodes

    def sum_down(self, amounts: Ints) -> Ints:
        """Add each hand's amount to every partial hand, once for each way that it contains it."""
        sums = np.zeros(self.partial, np.int64)
        for size in reversed(_LEVELS[1:]):
            smaller = sums[self.level(size - 1)]
            present = np.flatnonzero(amounts != 0)
            amounts = amounts.take(present)
            for parents in self.parents[size]:
                np.add.at(smaller, parents.take(present), amounts)
            # Any of the missing cards could have been the last one taken away.
            smaller //= HAND_SIZE - size + 1
            amounts = smaller
        return sums

    @cached_property
    def _steps(self) -> Ints:
        """By size, how far a node moves on when it gains each symbol as its highest."""
        return np.asarray(self._below[1:] + self._below[:-1, -1:])

    def _blocks(self, size: int) -> list[tuple[int, int]]:
        """Pair each highest symbol with the number of selections that end in it."""
        return list(enumerate(np.diff(self._below[size]).tolist()))
