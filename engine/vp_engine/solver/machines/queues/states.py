"""The states of a machine of queues, and the mean of an amount over the next state.

A line's *tail* is all that its future depends on: its queue, less this hand's multiplier. Rows
that every tail treats alike are a *group*, and groups that one tail treats alike are a *part* of
it. A line on a streak has two parts, say: any new streak, and none. Tails with the same parts are
of one *kind*.

A state's profile is the multiset of its tails, and its *shape* is how many lines are of each kind.
A term says how many lines of each kind end in each part. A shape has a few dozen, where counting
every group on every line would take hundreds.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from itertools import accumulate
from math import prod
from typing import TypeVar

import numpy as np
from attrs import frozen

from vp_engine.solver.counting.masks import Floats, Indices, Ints
from vp_engine.solver.machines.by_count import Multisets, count_multisets, count_orders
from vp_engine.solver.machines.states import FeatureArrays, States, require_few

MOST_STATES = 1_200_000
MOST_ENDINGS = 25_000_000
MOST_TERMS = 2_000

_Array = TypeVar("_Array", Floats, Indices)


@frozen(eq=False)
class Kind:
    """Tails that share their `parts[group]`. Each goes on to the value `carries[tail, part]`."""

    parts: Ints
    tails: Ints
    carries: Ints


class Tails:
    """A feature's rules, by tail and by group. Groups rise with what they earn an empty line."""

    def __init__(self, arrays: FeatureArrays) -> None:
        carries = arrays.carries[:, 0]
        columns = list(map(tuple, carries.T.tolist()))
        distinct = sorted(set(columns), key=lambda column: (sum(arrays.queues[column[0]]), column))
        self.groups = np.array([distinct.index(column) for column in columns])
        """[row]"""
        self.carries, of_values = np.unique(np.transpose(distinct), axis=0, return_inverse=True)
        """[tail, group]"""
        self.of_values = of_values.ravel().astype(np.uint8)

        alike = defaultdict(list)
        for tail, following in enumerate(self.carries.tolist()):
            values = list(dict.fromkeys(following))
            # The variance needs to know how much of a kind's multipliers each ending pays.
            is_apart = len(values) > 1 and (self.of_values == tail).sum() > 1
            key = tuple(map(values.index, following)), tail if is_apart else None
            alike[key].append([tail, *values])
        kinds = [
            Kind(np.array(parts), np.array(rows)[:, 0], np.array(rows)[:, 1:])
            for (parts, _), rows in alike.items()
        ]
        self.kinds = sorted(kinds, key=lambda kind: -kind.carries.size)

    def count_endings(self, lines: int) -> int:
        """Count the ways that a hand can end; refuse a machine that is too large to solve."""
        endings = count_multisets(sum(kind.carries.size for kind in self.kinds), lines)
        require_few(count_multisets(len(self.of_values), lines), MOST_STATES, lines)
        require_few(endings, MOST_ENDINGS, lines)
        require_few(count_multisets(self.carries.shape[1], lines), MOST_TERMS, lines)
        return endings


class Side:
    """Some lines of one kind. In an ending, each has one of its tails, and ends in a part."""

    def __init__(self, kind: Kind, lines: int) -> None:
        self.kind = kind
        tail_count, part_count = kind.carries.shape
        by_tail, by_part = Multisets(tail_count, lines), Multisets(part_count, lines)
        moves = Multisets(kind.carries.size, lines).members
        self.tails, self.parts = np.divmod(moves, np.uint8(part_count))
        """[ending, line], each numbered within the kind."""
        self.carries = kind.carries.take(moves)
        """[ending, line]"""
        self.ways = count_orders(self.tails) / count_orders(moves)
        self.profiles, self.terms = by_tail.numbers(self.tails), by_part.numbers(self.parts)
        """[ending]"""
        self.profile_tails, self.term_parts = kind.tails[by_tail.members], by_part.members


class Shape:
    """The profiles with so many lines of each kind. An ending is one from each of its sides."""

    def __init__(self, sides: Sequence[Side], states: Multisets) -> None:
        self.sides, self._states = sides, states
        self.profile_count = prod(len(side.profile_tails) for side in sides)
        self.term_count = prod(len(side.term_parts) for side in sides)
        self._offsets, profile_step, term_step = [], self.term_count, 1
        for side in sides:
            self._offsets.append(
                side.profiles.astype(np.intp) * profile_step + side.terms * term_step
            )
            profile_step *= len(side.profile_tails)
            term_step *= len(side.term_parts)

    def coefficients(self, amounts: Floats, factors: dict[Side, Floats] | None = None) -> Floats:
        """Return `[profile, term]`, for the mean of `amounts[next state]` times any `factors`."""
        ways = [side.ways * (factors or {}).get(side, 1) for side in self.sides]
        weighted = amounts.take(self._targets)
        weighted *= _outer(np.multiply, ways)
        sums = np.bincount(_outer(np.add, self._offsets), weighted)
        return np.asarray(sums, float).reshape(self.profile_count, self.term_count)

    def spread(self, terms: Floats, arrivals: Floats) -> None:
        """Add to `arrivals[next state]` its chance, given the summed `terms[profile, term]`."""
        chances = terms.take(_outer(np.add, self._offsets))
        chances *= _outer(np.multiply, [side.ways for side in self.sides])
        np.add.at(arrivals, self._targets, chances)

    @cached_property
    def _targets(self) -> Indices:
        return self._states.numbers(*(side.carries for side in self.sides))


class Terms:
    """The terms of some holds, which end in each group with `chances[hold, group]`."""

    def __init__(self, chances: Floats) -> None:
        self._chances = chances
        self._sides: dict[Side, Floats] = {}

    def of(self, shape: Shape) -> Floats:
        """Return `[hold, term]`."""
        first, *others = map(self._of_side, shape.sides)
        for other in others:
            first = (other[:, :, None] * first[:, None]).reshape(len(first), -1)
        return first

    def _of_side(self, side: Side) -> Floats:
        if side not in self._sides:
            by_part = self._chances @ np.eye(side.kind.carries.shape[1])[side.kind.parts]
            factors = (by_part.take(parts, axis=1) for parts in side.term_parts.T)
            self._sides[side] = reduce(np.multiply, factors)
        return self._sides[side]


class Queues(States):
    """A state is how many lines carry each value. Profiles are numbered shape by shape."""

    def __init__(self, arrays: FeatureArrays, lines: int) -> None:
        self.tails = tails = Tails(arrays)
        tails.count_endings(lines)
        self._multisets = Multisets(len(arrays.values), lines)
        super().__init__(arrays, self._multisets.members)
        sides = [[Side(kind, some) for some in range(1, lines + 1)] for kind in tails.kinds]
        self.shapes = [
            Shape(
                [sides[at][n - 1] for at, n in enumerate(np.bincount(kinds)) if n], self._multisets
            )
            for kinds in Multisets(len(sides), lines).members
        ]
        self.firsts = np.array([0, *accumulate(shape.profile_count for shape in self.shapes)])
        """The first profile of each shape, and then the number of them all."""
        by_tail = Multisets(len(tails.carries), lines)
        listed = np.concatenate(
            [by_tail.numbers(*(side.profile_tails for side in each.sides)) for each in self.shapes]
        )
        self.profile_tails = by_tail.members[listed]
        """[profile, line]"""
        self.profiles = listed.argsort()[by_tail.numbers(tails.of_values[self.examples])][:, None]

    def by_shape(self, states: Indices) -> Iterator[tuple[int, Indices, Indices]]:
        """Sort states by profile. Yield each shape, its places among them, and its own profiles."""
        profiles = self.profiles[states, 0]
        order = profiles.argsort(kind="stable")
        cuts = profiles[order].searchsorted(self.firsts)
        for shape in np.flatnonzero(np.diff(cuts)).tolist():
            places = order[cuts[shape] : cuts[shape + 1]]
            yield shape, places, profiles[places] - self.firsts[shape]

    def gains(self, worths: Floats) -> Floats:
        """Return `[2, busy, tail, step]`: the least and the most that a line gains by ending one
        group higher, whatever the other lines carry, if `busy` or more of them carry something.
        """
        carries, (order, starts) = self.tails.carries, self._by_busy
        beside = self._multisets.grown[-1]
        gains = np.zeros((2, self.lines, len(carries), carries.shape[1] - 1))
        for tail, step in np.argwhere(np.diff(carries)):
            lower, higher = worths.take(beside[carries[tail, step : step + 2]].take(order, axis=1))
            higher -= lower
            for bounds, pick in zip(gains, (np.minimum, np.maximum), strict=True):
                bounds[::-1, tail, step] = pick.accumulate(pick.reduceat(higher, starts)[::-1])
        return gains

    def slopes(self, gains: Floats) -> Floats:
        """Return `[2, step, state]`: the gains of all the lines, against their pay."""
        is_busy = self.tails.carries.min(axis=1)[self.profile_tails] > 0
        others = is_busy.sum(axis=1, keepdims=True) - is_busy
        sums = np.moveaxis(gains, 3, 1)[..., others, self.profile_tails].sum(axis=3)
        return np.asarray(sums.take(self.profiles[:, 0], axis=2) / self.multipliers[:, 0])

    @cached_property
    def _by_busy(self) -> tuple[Indices, Indices]:
        """The multisets of all lines but one, by how many carry something; and each run's start."""
        busy = np.count_nonzero(self.examples[self._multisets.grown[-1][0]], axis=1)
        order = busy.argsort(kind="stable")
        return order, busy[order].searchsorted(np.arange(self.lines))

    def numbers(self, places: Indices) -> Ints:
        return self._multisets.numbers(places).astype(np.int64)


def _outer(combine: np.ufunc, factors: Sequence[_Array]) -> _Array:
    """Combine an entry from each factor in every way, the first the fastest."""
    return reduce(lambda fast, slow: combine.outer(slow, fast).ravel(), factors)
