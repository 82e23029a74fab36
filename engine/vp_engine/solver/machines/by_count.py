"""The states of any machine: how many of its lines carry each value."""

from collections.abc import Iterator
from itertools import chain, combinations_with_replacement
from math import comb

import numpy as np

from vp_engine.solver.counting.masks import Flags, Floats, Indices, Ints
from vp_engine.solver.machines.states import MOST_STATES, FeatureArrays, FewStates, require_few

MOST_LINE_ENDINGS = 5_000_000
"""The ways that a hand can end, times its lines and its rolls."""


class ByCount(FewStates):
    """A state is how many lines carry each value, and a term how many end in each group of rows.

    A group's rows carry the same values. An ending is one way for a hand to go: how many lines of
    each value end in each group.
    """

    def __init__(self, arrays: FeatureArrays, lines: int) -> None:
        values, rolls, _ = arrays.carries.shape
        carries, groups = np.unique(arrays.carries, axis=2, return_inverse=True)
        count = carries.shape[2]
        self._groups = np.eye(count)[groups.ravel()]
        """[row, group]"""
        endings = comb(values * count + lines - 1, lines)
        require_few(endings * lines * rolls, MOST_LINE_ENDINGS, lines)
        pairs = _multisets(values * count, lines)
        places, ends = np.divmod(pairs, count)
        sources = _rank(places)
        targets = np.array([_rank(carries[places, roll, ends]) for roll in range(rolls)])
        reached = _reachable(sources, targets)
        require_few(int(reached.sum()) * rolls, MOST_STATES, lines)
        _, first = np.unique(sources, return_index=True)
        super().__init__(arrays, places[first[reached]])

        live = reached[sources]
        self._places, self._ends = places[live], ends[live]
        self._ways = count_orders(self._places) / count_orders(pairs[live])
        _, first, self._terms = np.unique(_rank(self._ends), return_index=True, return_inverse=True)
        self._powers = (self._ends[first, :, None] == np.arange(count)).sum(axis=1)
        """[term, group]"""
        self.profiles = np.arange(self.multipliers.size).reshape(self.multipliers.shape)
        self._sources = self._numbers[sources[live]]
        self._targets = self._numbers[targets[:, live]]
        """[roll, ending]"""
        self._cells = self.profiles[self._sources].T * len(first) + self._terms
        """[roll, ending]: its place in `[profile, term]`."""

    def terms(self, chances: Floats) -> Floats:
        terms = np.ones((len(chances), len(self._powers)))
        for chance, powers in zip((chances @ self._groups).T, self._powers.T, strict=True):
            terms *= (chance[:, None] ** np.arange(self.lines + 1))[:, powers]
        return terms

    def coefficients(self, amounts: Floats) -> Floats:
        return self._collect(amounts[self._targets])

    def transitions(self, terms: Floats) -> Floats:
        moves = self._sources * len(self) + self._targets
        chances = terms.take(self._cells) * self._ways
        return _add_up(chances, moves, (len(self), len(self)))

    def successors(self) -> Iterator[Ints]:
        for state in range(len(self)):
            yield from self._targets[:, self._sources == state]

    def times_pay(self, chances: Floats, pays: Floats, amounts: Floats) -> Floats:
        terms = self.terms(chances)
        mean_pays = (chances * pays) @ self._groups / (chances @ self._groups).clip(1e-300)
        multipliers = self.arrays.multipliers.T[:, self._places]
        products = np.zeros((self.profiles.size, len(chances)))
        for group, pay in enumerate(mean_pays.T):
            in_group = (multipliers * (self._ends == group)).sum(axis=2)
            products += self._collect(amounts[self._targets] * in_group) @ terms.T * pay
        return products[self.profiles]

    def squared_multipliers(self, chances: Floats, shares: Floats) -> Floats:
        return np.asarray((self.arrays.multipliers[self.examples] ** 2).sum(axis=1), float)

    def _keys(self, places: Indices) -> Ints:
        return _rank(places)

    def _collect(self, amounts: Floats) -> Floats:
        """Add up `amounts[roll, ending]` by profile and term."""
        return _add_up(amounts * self._ways, self._cells, (self.profiles.size, len(self._powers)))


def _add_up(amounts: Floats, cells: Ints, shape: tuple[int, int]) -> Floats:
    """Add each amount to its cell of a new array, whose cells are numbered row by row."""
    sums = np.zeros(shape)
    np.add.at(sums.ravel(), cells.ravel(), amounts.ravel())
    return sums


def _multisets(symbols: int, size: int) -> Ints:
    """List every multiset of this size, as a rising row."""
    members = chain.from_iterable(combinations_with_replacement(range(symbols), size))
    return np.fromiter(members, np.int64).reshape(-1, size)


def _rank(multisets: Indices) -> Ints:
    """Number the rows of `multisets`, whatever their order, so that all zeros come first."""
    size = multisets.shape[1]
    symbols = range(int(multisets.max()) + 1)
    steps = np.array([[comb(symbol + at, at + 1) for at in range(size)] for symbol in symbols])
    return np.asarray(steps[np.sort(multisets), np.arange(size)].sum(axis=1))


def count_orders(rising: Indices) -> Floats:
    """Count the ways to reorder each row without changing it."""
    orders, run = np.ones(len(rising)), np.ones(len(rising))
    for repeats in (rising[:, 1:] == rising[:, :-1]).T:
        run = run * repeats + 1
        orders *= run
    return orders


def _reachable(sources: Ints, targets: Ints) -> Flags:
    """Mark the states that some moves lead to from state 0."""
    reached: Flags = np.arange(sources.max() + 1) == 0
    while not reached[following := targets[:, reached[sources]]].all():
        reached[following] = True
    return reached
