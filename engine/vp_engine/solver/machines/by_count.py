"""The states of any machine: how many of its lines carry each value."""

from collections.abc import Iterator
from math import comb

import numpy as np

from vp_engine.solver.counting.masks import Flags, Floats, Indices, Ints
from vp_engine.solver.machines.states import MOST_STATES, FeatureArrays, FewStates, require_few

MOST_LINE_ENDINGS = 5_000_000
"""The ways that a hand can end, times its lines and its rolls."""


def count_multisets(symbols: int, size: int) -> int:
    """Count the ways to give each of `size` like things one of some symbols."""
    return comb(symbols + size - 1, size)


class Multisets:
    """Every multiset of up to `most` members. Those of one size go by their highest members.

    Adding a member is one look-up, and needs no sorting.
    """

    def __init__(self, symbols: int, most: int) -> None:
        self.members: Indices = np.empty((1, 0), np.uint8)
        """[multiset, member], rising, for the largest size."""
        self.grown: list[Indices] = []
        """By size, `[symbol, multiset]`: the number that it has with one more member."""
        for size in range(most):
            # The multisets with one highest member are that member and a run of smaller ones.
            runs = [count_multisets(top + 1, size) for top in range(symbols)]
            starts = np.cumsum([0, *runs[:-1]], dtype=np.int32)
            grown: Indices = np.add.outer(starts, np.arange(len(self.members), dtype=np.int32))
            for top in range(1, symbols if size else 0):
                rests = self.grown[-1][:top, : runs[top] - runs[top - 1]]
                grown[:top, runs[top - 1] : runs[top]] = starts[top] + rests
            self.grown.append(grown)
            tops = np.repeat(np.arange(symbols, dtype=np.min_scalar_type(symbols)), runs)
            self.members = np.column_stack([np.vstack([self.members[:run] for run in runs]), tops])

    def numbers(self, *parts: Indices) -> Indices:
        """Number each union of one row from each of `parts[row, member]`, the first the fastest."""
        numbers: Indices = np.zeros(1, np.int32)
        sizes = iter(self.grown)
        for part in parts:
            numbers = np.broadcast_to(numbers.ravel(), (len(part), numbers.size))
            for symbols, grown in zip(part.T, sizes, strict=False):
                numbers = grown.take(symbols[:, None].astype(np.intp) * grown.shape[1] + numbers)
        return numbers.ravel()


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
        endings = count_multisets(values * count, lines)
        require_few(endings * lines * rolls, MOST_LINE_ENDINGS, lines)
        self._by_value, by_group = Multisets(values, lines), Multisets(count, lines)
        pairs = Multisets(values * count, lines).members.astype(np.int64)
        places, ends = np.divmod(pairs, count)
        sources = self._keys(places)
        targets = np.array([self._keys(carries[places, roll, ends]) for roll in range(rolls)])
        reached = _reachable(sources, targets)
        require_few(int(reached.sum()) * rolls, MOST_STATES, lines)
        super().__init__(arrays, self._by_value.members[reached].astype(np.int64))

        live = reached[sources]
        self._places, self._ends = places[live], ends[live]
        self._ways = count_orders(self._places) / count_orders(pairs[live])
        self._powers = (by_group.members[..., None] == np.arange(count)).sum(axis=1)
        """[term, group]"""
        self.profiles = np.arange(self.multipliers.size).reshape(self.multipliers.shape)
        self._sources = self._numbers[sources[live]]
        self._targets = self._numbers[targets[:, live]]
        """[roll, ending]"""
        terms = by_group.numbers(self._ends)
        self._cells = self.profiles[self._sources].T * len(self._powers) + terms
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
        return self._by_value.numbers(places).astype(np.int64)

    def _collect(self, amounts: Floats) -> Floats:
        """Add up `amounts[roll, ending]` by profile and term."""
        return _add_up(amounts * self._ways, self._cells, (self.profiles.size, len(self._powers)))


def _add_up(amounts: Floats, cells: Ints, shape: tuple[int, int]) -> Floats:
    """Add each amount to its cell of a new array, whose cells are numbered row by row."""
    sums = np.zeros(shape)
    np.add.at(sums.ravel(), cells.ravel(), amounts.ravel())
    return sums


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
