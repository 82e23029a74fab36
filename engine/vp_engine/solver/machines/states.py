"""The states that a machine can be in between hands, and how a hold moves it among them.

Given the hold, lines are independent, so the chance of each next state is a polynomial in the
hold's row chances. Its `terms` depend on the hold alone, and its `coefficients` on the state and
the roll alone. States and rolls with the same coefficients share a profile.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.game.feature_rules import FeatureRules, LineState, Roll
from vp_engine.solver.counting.masks import Floats, Indices, Ints

MOST_STATES = 3000
"""Counting each once for every roll."""

_Number = TypeVar("_Number", bound=np.number[Any])


class _Ending(NamedTuple):
    roll: Roll
    chance: float
    multiplier: int
    dealt: list[bool]


def _endings(state: LineState, rows: Sequence[str]) -> list[_Ending]:
    endings = []
    for roll in state.rolls:
        chance, seconds = roll.weight / sum(it.weight for it in state.rolls), roll.then or [roll]
        usual = [roll.for_dealt(row) is None for row in rows]
        for multiplier in dict.fromkeys(it.multiplier for it in seconds):
            weight = sum(it.weight for it in seconds if it.multiplier == multiplier)
            share = weight / sum(it.weight for it in seconds)
            endings.append(_Ending(roll, chance * share, multiplier, usual))
        for second in roll.if_dealt:
            dealt = [row == second.name for row in rows]
            endings.append(_Ending(roll, chance, second.multiplier, dealt))
    return endings


class FeatureArrays:
    """A feature's rules, or their lack. The axes are a line's value, the roll, and the line's row.

    Values are numbered by their place among the feature's states, from 0. Stakes are in coins.
    A roll that a second may follow counts once for each multiplier that it can end in.
    """

    def __init__(self, feature: FeatureRules | None, rows: Sequence[str]) -> None:
        states = feature.states if feature else (LineState(0, FULL_BET),)
        self.values = tuple(state.value for state in states)
        self.places = {value: place for place, value in enumerate(self.values)}
        self.stakes = np.array([state.stake for state in states])
        self.queues = [state.streak for state in states]
        endings = [_endings(state, rows) for state in states]
        self.roll_names = [[ending.roll.name for ending in each] for each in endings]
        self.dealt = np.array([ending.dealt for ending in endings[0]])
        """[roll, row]: whether the roll can come when the deal makes the row."""

        shape = len(states), max(map(len, endings))
        self.roll_chances = np.zeros(shape)
        """Given a deal with which the roll can come."""
        self.multipliers = np.zeros(shape, np.int64)
        self.carries = np.zeros((*shape, len(rows)), np.int64)
        for place, state in enumerate(states):
            for number, (roll, chance, multiplier, _) in enumerate(endings[place]):
                self.roll_chances[place, number] = chance
                # A value with fewer rolls than another repeats its last, with no chance.
                self.multipliers[place, number:] = state.multiplier * multiplier
                if feature:
                    self.carries[place, number:] = [self.places[value] for value in roll.carries]

    @property
    def has_queues(self) -> bool:
        """Whether lines show queues, at one stake and with no roll, and losing runs them out."""
        after_losses = np.arange(len(self.values))
        for _ in self.values:
            after_losses = self.carries[after_losses, 0, -1]
        return (
            any(queue[1:] for queue in self.queues)
            and self.carries.shape[1] == len(set(self.stakes.tolist())) == 1
            and not after_losses.any()
            and len(np.unique(self.carries, axis=0)) > 1
        )

    @property
    def is_additive(self) -> bool:
        """Whether the sum of the lines' multipliers tells all that matters about them."""
        levels = self.multipliers[:, 0]
        columns = np.column_stack([self.multipliers, self.stakes, np.ones(len(levels))])
        return bool(
            (self.carries == self.carries[0, 0]).all()
            and (self.roll_chances == self.roll_chances[0]).all()
            and len(set(levels.tolist())) == len(levels)
            and np.linalg.matrix_rank(columns) <= 2  # Every column is a line through `levels`.
        )

    def cells(self, places: Ints, rolls: Indices, rows: Indices) -> Ints:
        """Number the entries `[place, roll, row]`, since `take` is far quicker than indexing."""
        _, roll_count, row_count = self.carries.shape
        cells = places * (roll_count * row_count)
        cells += rolls * row_count
        cells += rows
        return cells

    def roll_number(self, place: int, name: str | None) -> int:
        """Return the place of a roll among a value's rolls; None names the only one."""
        return 0 if name is None else self.roll_names[place].index(name)


class States(ABC):
    """`examples[state, line]` has the place of a value for each line of each state."""

    profiles: Ints
    """[state, roll]"""

    def __init__(self, arrays: FeatureArrays, examples: Indices) -> None:
        self.arrays = arrays
        self.examples = examples
        self.lines: int = examples.shape[1]
        self.stakes: Floats = self.total(arrays.stakes) / FULL_BET
        """[state], in bets."""
        self.multipliers: Ints = self.total(arrays.multipliers)
        """[state, roll], summed over the lines."""
        self.roll_chances = arrays.roll_chances[examples[:, 0]]
        """[state, roll]"""
        self.start = 0
        """The state in which nothing waits."""

    def __len__(self) -> int:
        return len(self.examples)

    @abstractmethod
    def numbers(self, places: Indices) -> Ints:
        """Return the state of each of `places[N, line]`, or -1 if play never leads to it."""

    def total(self, by_value: NDArray[_Number]) -> NDArray[_Number]:
        """Return `[state, ...]`: the sum over the lines of `by_value[value, ...]`."""
        total = by_value.take(self.examples[:, 0], axis=0)
        for places in self.examples.T[1:]:
            total += by_value.take(places, axis=0)
        return total

    def of_values(self) -> Ints:
        """Return the state of a single line that carries each value."""
        return self.numbers(np.arange(len(self.arrays.values))[:, None])

    def index(self, carried: Sequence[int]) -> int:
        """Return the state in which the lines carry these values."""
        if not carried:
            return self.start
        state = int(self.numbers(np.array([[self.arrays.places[value] for value in carried]]))[0])
        if state < 0:
            raise InputError("the lines of this machine can never carry those values together")
        return state

    def locate(self, carried: Sequence[int], roll: str | None) -> tuple[int, int]:
        """Return the numbers of a state and of a roll in it."""
        state = self.index(carried)
        return state, self.arrays.roll_number(self.examples[state, 0], roll)


class FewStates(States):
    """So few that the chance of every move between two of them fits in a matrix."""

    def __init__(self, arrays: FeatureArrays, examples: Ints) -> None:
        super().__init__(arrays, examples)
        keys = self._keys(examples)
        self._numbers = np.full(keys.max() + 2, -1)
        self._numbers[keys] = np.arange(len(keys))
        self.start = int(self.numbers(np.zeros((1, self.lines), np.int64))[0])

    @cached_property
    def carried(self) -> list[tuple[int, ...]]:
        """For each state, values that the lines could carry in it."""
        return list(map(tuple, np.take(self.arrays.values, self.examples).tolist()))

    def numbers(self, places: Indices) -> Ints:
        return self._numbers.take(self._keys(places), mode="clip")

    @abstractmethod
    def terms(self, chances: Floats) -> Floats:
        """Return `[hold, term]`, given `chances[hold, row]`."""

    @abstractmethod
    def coefficients(self, amounts: Floats) -> Floats:
        """Return `[profile, term]`, for the mean of `amounts[state]` over the next state."""

    @abstractmethod
    def transitions(self, terms: Floats) -> Floats:
        """Return `[state, next state]`, given the mean `terms[state, roll, term]` of a strategy."""

    @abstractmethod
    def successors(self) -> Iterator[Ints]:
        """List, for each profile, the states that can come next."""

    @abstractmethod
    def times_pay(self, chances: Floats, pays: Floats, amounts: Floats) -> Floats:
        """Return `[state, roll, hold]`: the mean of the hand's pay times `amounts[next state]`."""

    @abstractmethod
    def squared_multipliers(self, chances: Floats, shares: Floats) -> Floats:
        """Return `[state, roll]`: the mean sum of the squares of the lines' multipliers.

        `shares[hold]` is how often each hold is made in the long run.
        """

    @abstractmethod
    def _keys(self, places: Indices) -> Ints:
        """Return a small whole number for each of `places[N, line]`, the same for one state."""


def require_few(count: int, most: int, lines: int) -> None:
    """Refuse a machine that would take too long to solve."""
    if count > most:
        advice = "; try fewer lines" if lines > 1 else ""
        raise InputError(f"this machine has too many states to solve{advice}")
