"""The running totals of a simulation, and what they come to."""

from fractions import Fraction
from math import sqrt

from attrs import Factory, define, frozen

from vp_engine.errors import InputError

_Z_95 = 1.959964
_POINTS = 200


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
        margin = _Z_95 * sqrt((self.variance if variance is None else variance) / self.hands)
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
    _stake_squares: int = 0
    _products: int = 0
    _payout_squares: int = 0
    _path: list[tuple[int, int]] = Factory(lambda: [(0, 0)])

    def __attrs_post_init__(self) -> None:
        if self.goal < 1:
            raise InputError("a simulation needs at least one hand")

    @property
    def stride(self) -> int:
        """The number of hands between points of the path."""
        return max(self.goal // _POINTS, 1)

    def add(self, stake: int, payout: int, times: int = 1) -> None:
        """Count some hands that went the same way."""
        self.hands += times
        self._staked += times * stake
        self._paid += times * payout
        self._stake_squares += times * stake * stake
        self._products += times * stake * payout
        self._payout_squares += times * payout * payout
        if self.hands % self.stride == 0 or self.hands == self.goal:
            self._path.append((self.hands, self._paid - self._staked))

    def result(self) -> Simulation:
        """Sum up the run."""
        staked = max(self._staked, 1)
        rate = Fraction(self._paid, staked)
        # The squared distances of each payout from the run's return on its stake.
        scatter = self._payout_squares - 2 * rate * self._products + rate**2 * self._stake_squares
        variance = scatter / max(self.hands - 1, 1) * Fraction(self.hands, staked) ** 2
        return Simulation(self.hands, self._staked, self._paid, float(variance), tuple(self._path))
