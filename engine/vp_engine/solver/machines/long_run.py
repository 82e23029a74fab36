"""How a machine runs in the long run, under one strategy. Amounts are in bets."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property

import numpy as np

from vp_engine.errors import InputError
from vp_engine.solver.counting.masks import Floats
from vp_engine.solver.counting.rules import DrawRules
from vp_engine.solver.holds import RowOdds
from vp_engine.solver.machines.states import FewStates, States

_LARGEST_WORTH = 1e9  # In stakes and pays. Only rounding in a singular system comes near it.


class Run(ABC):
    """What every kind of machine can tell of its long run."""

    rules: DrawRules
    states: States
    chances: Floats
    """[hold, row], for each hold that may be made."""
    expected_return: float
    """What comes back per coin staked."""
    bracket: tuple[float, float] | None = None
    """The least and the most that the return can be, unless it was solved for outright."""
    worths: Floats
    """[state]: what being in it will bring, beyond the start and beyond the usual return."""
    visits: Floats
    """[state]: the share of hands that are played in it."""

    @property
    @abstractmethod
    def average_stake(self) -> float:
        """What a hand costs on average, counting those that are paid for already."""

    @property
    @abstractmethod
    def hand_variance(self) -> float:
        """What each hand adds to the variance of a long run, in squared average stakes."""

    @property
    @abstractmethod
    def variance(self) -> float:
        """The variance of one line among the others, in squared stakes of a line.

        It is for each stake paid, and counts the way that one hand's luck runs on into the next.
        """

    @property
    def deal_variance(self) -> float | None:
        """The variance of the value of a line's hold, which all the lines share, if it is known."""
        return None

    @cached_property
    def outcomes(self) -> tuple[RowOdds, ...]:
        """How often a line ends in each row, and what each row adds to the return."""
        rows = zip(self.rules.names, self.rules.pays, *self._by_row(), strict=True)
        return tuple(
            RowOdds(row, pay, Fraction(chance), Fraction(times * float(pay) / self.average_stake))
            for row, pay, chance, times in rows
        )

    @property
    def probabilities(self) -> dict[str, Fraction]:
        """The chance of each row on one line, by name."""
        return {outcome.row: outcome.probability for outcome in self.outcomes}

    @abstractmethod
    def _by_row(self) -> tuple[Floats, Floats]:
        """Return each row's chance on a line, and its chance times the sum of the multipliers."""


class LongRun(Run):
    """In each state and roll, a share `weights[state, roll, hold]` of deals is held so as to end
    in each row with `chances[hold, row]`. Given the hold, the lines are independent, unless
    they share cards: `covariance` then works out what that adds to a hand's variance.
    """

    states: FewStates

    def __init__(
        self,
        rules: DrawRules,
        states: FewStates,
        chances: Floats,
        terms: Floats,
        weights: Floats,
        covariance: Callable[[], float] | None = None,
    ) -> None:
        self.shares_cards, self._covariance = covariance is not None, covariance
        self.states, self.chances, self.weights = states, chances, weights
        self.rules, self._terms = rules, terms
        self._row_pays = np.array(rules.pays, float)
        self.pays = chances @ self._row_pays
        """[hold]: what a line pays on average, before its multiplier."""
        rolled = states.roll_chances[..., None] * weights
        paid = (states.multipliers * (rolled @ self.pays)).sum(axis=1)
        # worth + return * stake = pay + next worth. The start is worth nothing, which frees its
        # column for the return.
        self._system = np.eye(len(states)) - states.transitions(np.tensordot(rolled, terms, 1))
        self._system[:, states.start] = states.stakes
        self.worths = _solve(self._system, paid)
        self.expected_return = float(self.worths[states.start])
        self.worths[states.start] = 0

    @cached_property
    def coefficients(self) -> Floats:
        """[profile, term], for the worth of the next state."""
        return self.states.coefficients(self.worths)

    @cached_property
    def later(self) -> Floats:
        """[profile, hold]: what the next state is worth on average."""
        return self.coefficients @ self._terms.T

    @cached_property
    def visits(self) -> Floats:  # type: ignore[override]
        start = np.arange(len(self.states)) == self.states.start
        visits = np.linalg.solve(self._system.T, start).clip(0)
        return np.asarray(visits / visits.sum())

    @property
    def average_stake(self) -> float:
        return float(self.visits @ self.states.stakes)

    @property
    def hand_variance(self) -> float:
        return (self._deal_variance + self._draw_variance) / self.average_stake**2

    @property
    def variance(self) -> float:
        return self._per_line(self._deal_variance + self._draw_variance) * self.states.lines

    @property
    def deal_variance(self) -> float:
        return self._per_line(self._deal_variance)

    def _by_row(self) -> tuple[Floats, Floats]:
        multiplied = np.tensordot(self.states.multipliers, self._shares)
        return self._shares.sum(axis=(0, 1)) @ self.chances, multiplied @ self.chances

    def _per_line(self, variance: float) -> float:
        return variance / self.average_stake / float(self.states.stakes[self.states.start])

    @cached_property
    def _shares(self) -> Floats:
        """[state, roll, hold]: the share of all hands."""
        return (self.visits[:, None] * self.states.roll_chances)[..., None] * self.weights

    # A hand's surprise is its pay and the next state's worth, less what was due. Surprises are
    # uncorrelated, so their variances add up over a run. Each has a part from the deal and the
    # roll, and a part from the draw.

    @cached_property
    def _deal_variance(self) -> float:
        due = self.expected_return * self.states.stakes + self.worths
        values = self.states.multipliers[..., None] * self.pays + self.later[self.states.profiles]
        return float(np.vdot(self._shares, (values - due[:, None, None]) ** 2))

    @cached_property
    def _draw_variance(self) -> float:
        states, shares, later = self.states, self._shares, self.later[self.states.profiles]
        squares = states.squared_multipliers(self.chances, shares.sum(axis=(0, 1)))
        variances = squares[..., None] * (self.chances @ self._row_pays**2 - self.pays**2)
        later_squares = states.coefficients(self.worths**2) @ self._terms.T
        variances += later_squares[states.profiles] - later**2
        variances += 2 * states.times_pay(self.chances, self._row_pays, self.worths)
        variances -= 2 * states.multipliers[..., None] * self.pays * later
        shared = self._covariance() if self._covariance else 0.0
        return max(float(np.vdot(shares, variances)) + shared, 0.0)


def _solve(system: Floats, paid: Floats) -> Floats:
    try:
        solution = np.linalg.solve(system, paid)
        if np.abs(solution).max() <= _LARGEST_WORTH * paid.max():
            return np.asarray(solution, float)
    except np.linalg.LinAlgError:
        pass
    raise InputError("this machine has no one long-run return: its lines can get stuck for ever")
