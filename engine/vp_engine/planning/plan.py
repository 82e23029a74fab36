"""A machine and a way of playing it, asked about money. Amounts are in coins."""

from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from attrs import frozen

from vp_engine.errors import InputError
from vp_engine.game.machine import Machine
from vp_engine.planning.payouts import Payouts, payouts_of
from vp_engine.planning.ruin import lasting_bankroll_for, lasting_risk, require_risk
from vp_engine.planning.sampling import Sample, Sampler, count_trips
from vp_engine.planning.trips import Trip, exact_bankroll_for, exact_trip
from vp_engine.planning.walk import TooLongError
from vp_engine.solver.holds import Analysis
from vp_engine.solver.machines.play import Play
from vp_engine.solver.machines.solution import Policy, Solution, solution_for
from vp_engine.solver.progress import Progress


@frozen
class Outlook:
    """A trip, the hand pays to expect if it lasts, and its sample if it had to be simulated."""

    trip: Trip
    handpays: float
    sample: Sample | None = None


@frozen
class Needed:
    """The bankroll for a risk, and its 95% confidence interval if it had to be simulated."""

    coins: int
    interval: tuple[int, int] | None = None


@frozen(slots=False)
class Plan:
    """Play follows a `policy`, or else is perfect. All the hands that a stake buys count as one.

    Trips are exact where they can be, and otherwise simulated `trips` times.
    """

    machine: Machine
    bet: int
    policy: Policy | None = None
    trips: int | None = None

    @cached_property
    def play(self) -> Play:
        return self._solution.following(self.policy)

    @property
    def expected_return(self) -> Fraction:
        """What comes back per coin staked."""
        return (
            Fraction(self.play.expected_return) if self.policy else self._solution.expected_return
        )

    @property
    def variance(self) -> float:
        """That of one line among the others, in squared stakes of a line."""
        return float(self._analysis.variance) if self._analysis else self.play.variance

    @property
    def stake(self) -> Fraction:
        """What a hand costs on average."""
        if not self.machine.feature:
            return Fraction(self.machine.stake(self.bet))
        stakes, visits = self.play.states.stakes, self.play.visits
        average = self.bet * (visits @ stakes) / (visits @ (stakes > 0))
        return Fraction(float(average)).limit_denominator()

    def expected_gain(self, cashback: Fraction, hands: int) -> float:
        """Return what this many hands gain on average, cash back included."""
        return float((self.expected_return + cashback - 1) * self.stake * hands)

    def is_losing(self, cashback: Fraction) -> bool:
        """Tell whether it returns no more than is staked, so that ruin comes in the end."""
        return self.expected_return + cashback <= 1

    def lasting_risk(self, bankroll: int, cashback: Fraction) -> float:
        """Return the chance of ever going broke."""
        if self._payouts is None and self.is_losing(cashback):
            return 1.0
        return lasting_risk(self._exact_payouts(), bankroll, cashback)

    def lasting_bankroll_for(self, risk: float, cashback: Fraction) -> int | None:
        """Return the least bankroll for this risk of ever going broke; None if ruin is certain."""
        require_risk(risk)
        if self._payouts is None and self.is_losing(cashback):
            return None
        return lasting_bankroll_for(self._exact_payouts(), risk, cashback)

    def outlook(self, bankroll: int, hands: int, handpay: int, progress: Progress) -> Outlook:
        """Work out how a trip ends. A hand pay is a payout of `handpay` or more."""
        with suppress(TooLongError):
            if self._payouts:
                trip = exact_trip(self._payouts, bankroll, hands, progress)
                return Outlook(trip, hands * self._payouts.chance_of_at_least(handpay))
        sample = self._sampler(hands).sample(bankroll, handpay, progress)
        return Outlook(sample.trip, sample.handpays, sample)

    def bankroll_for(self, risk: float, hands: int, progress: Progress) -> Needed:
        """Find the least bankroll that keeps the chance of going broke on a trip within `risk`."""
        require_risk(risk)
        with suppress(TooLongError):
            if self._payouts:
                return Needed(exact_bankroll_for(self._payouts, risk, hands, progress))
        low, middle, high = self._sampler(hands, risk).sample(0, 0, progress).bankrolls_for(risk)
        return Needed(middle, (low, high))

    @property
    def _solution(self) -> Solution:
        return solution_for(self.machine, self.bet)

    @cached_property
    def _analysis(self) -> Analysis | None:
        """All that perfect play of a plain machine needs, and far quicker to find than `play`."""
        is_enough = self.machine.is_plain and not self.policy
        return self._solution.solver.analysis() if is_enough else None

    @cached_property
    def _payouts(self) -> Payouts | None:
        if self._analysis:
            return Payouts.of(self._analysis, self.bet)
        return payouts_of(self.play, self.bet)

    def _exact_payouts(self) -> Payouts:
        if self._payouts is None:
            raise InputError(
                "vp can only simulate this machine, so it cannot tell the risk of playing for "
                "ever; give the length of a trip, in hours or hands"
            )
        return self._payouts

    def _sampler(self, hands: int, risk: float = 1) -> Sampler:
        trips = count_trips(hands, self.machine.lines, self.trips, risk)
        return Sampler(self.play, self.bet, hands, trips)
