"""The running totals of a simulation, and what they come to."""

from fractions import Fraction
from math import sqrt

import numpy as np
from attrs import Factory, define, frozen

from vp_engine.errors import InputError
from vp_engine.solver.counting.masks import Floats, Ints

Z_95 = 1.959964
"""How many standard deviations either side of the mean hold 95% of a normal distribution."""

_POINTS = 200
_ROUNDING = 1e-12


@frozen
class Simulation:
    """What happened over a run, in coins."""

    hands: int
    staked: int
    paid: int
    variance: float
    """Of one hand's payout in this run, in squared average stakes."""
    path: tuple[tuple[int, int], ...]
    """A few hundred points: hands played, and coins won or lost by then."""

    @property
    def actual_return(self) -> float:
        """What came back per coin staked."""
        return self.paid / max(self.staked, 1)

    def interval(self, variance: float | Fraction | None = None) -> tuple[float, float] | None:
        """Return the 95% confidence interval of the return; None if no spread is known.

        Give the exact variance if it is known: a run without a jackpot understates its own.
        """
        margin = Z_95 * sqrt((self.variance if variance is None else variance) / self.hands)
        return (
            (max(self.actual_return - margin, 0.0), self.actual_return + margin) if margin else None
        )


@define
class Tally:
    """The running totals of a simulation of `goal` hands."""

    goal: int
    hands: int = 0
    _staked: int = 0
    _paid: int = 0
    _products: Floats = Factory(lambda: np.zeros((2, 2)))
    """The sums of stake or payout, times stake or payout."""
    _path: list[tuple[int, int]] = Factory(lambda: [(0, 0)])

    def __attrs_post_init__(self) -> None:
        if self.goal < 1:
            raise InputError("a simulation needs at least one hand")

    def add(self, stakes: Ints, payouts: Ints) -> None:
        """Count some hands, in the order that they were played."""
        stride = max(self.goal // _POINTS, 1)
        gains, before = (payouts - stakes).cumsum(), self._paid - self._staked
        for count in range(stride - self.hands % stride, len(gains) + 1, stride):
            self._path.append((self.hands + count, before + int(gains[count - 1])))
        self.hands += len(gains)
        self._staked += int(stakes.sum())
        self._paid += int(payouts.sum())
        amounts = np.array([stakes, payouts], float)
        self._products += amounts @ amounts.T

    def result(self) -> Simulation:
        """Sum up the run."""
        staked = max(self._staked, 1)
        # The squared distances of each payout from the run's return on its stake.
        distance = np.array([-self._paid / staked, 1])
        scatter = float(distance @ self._products @ distance)
        if scatter <= _ROUNDING * self._products.max():
            scatter = 0.0
        variance = scatter / max(self.hands - 1, 1) * (self.hands / staked) ** 2
        path = dict([*self._path, (self.hands, self._paid - self._staked)])
        return Simulation(self.hands, self._staked, self._paid, variance, tuple(path.items()))
