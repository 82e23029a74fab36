"""A machine and a way of playing it, asked about money. Amounts are in coins."""

from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from math import ceil, lcm

from attrs import frozen

from vp_engine.draw.game import Machine
from vp_engine.errors import InputError
from vp_engine.planning import trips
from vp_engine.planning.payouts import Payouts, payouts_of
from vp_engine.planning.sampling import GridSampler, Sample, Sampler, count_trips
from vp_engine.planning.walk import TooLongError
from vp_engine.solver.holds import Analysis
from vp_engine.solver.machines.long_run import Run
from vp_engine.solver.machines.solution import Policy, Solution, solution_for
from vp_engine.solver.progress import Progress, no_progress


@frozen
class Outlook:
    """A trip, the hand pays to expect if it lasts, and its sample if it had to be simulated."""

    trip: trips.Trip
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
    def solution(self) -> Solution:
        return solution_for(self.machine, self.bet)

    def solve(self, progress: Progress) -> None:
        """Do now, with word of its progress, the slow work that any answer may need."""
        if self.policy is None:
            self.solution.solve(progress)
        else:
            object.__setattr__(self, "_followed", self.solution.following(self.policy, progress))

    @property
    def long_run(self) -> Run:
        return self._followed or self.solution.long_run()

    @property
    def expected_return(self) -> Fraction:
        """What comes back per coin staked."""
        return Fraction((self._followed or self.solution).expected_return)

    @cached_property
    def variance(self) -> float:
        """That of one line among the others, in squared stakes of a line."""
        return float(self._analysis.variance) if self._analysis else self.long_run.variance

    @cached_property
    def stake(self) -> Fraction:
        """What a hand costs on average."""
        if not self.machine.feature:
            return Fraction(self.machine.stake(self.bet))
        stakes, visits = self.long_run.states.stakes, self.long_run.visits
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
        return trips.lasting_risk(self._exact_payouts(), bankroll, cashback)

    def lasting_bankroll_for(self, risk: float, cashback: Fraction) -> int | None:
        """Return the least bankroll for this risk of ever going broke; None if ruin is certain."""
        trips.require_risk(risk)
        if self._payouts is None and self.is_losing(cashback):
            return None
        return trips.lasting_bankroll_for(self._exact_payouts(), risk, cashback)

    def outlook(self, bankroll: int, hands: int, handpay: int, progress: Progress) -> Outlook:
        """Work out how a trip ends. A hand pay is a payout of `handpay` or more."""
        with suppress(TooLongError):
            if self._payouts:
                trip = trips.exact_trip(self._payouts, bankroll, hands, progress)
                return Outlook(trip, hands * self._payouts.chance_of_at_least(handpay))
        sample = self._sampler(hands).sample(bankroll, handpay, progress)
        return Outlook(sample.trip, sample.handpays, sample)

    def bankroll_for(self, risk: float, hands: int, progress: Progress) -> Needed:
        """Find the least bankroll that keeps the chance of going broke on a trip within `risk`."""
        trips.require_risk(risk)
        with suppress(TooLongError):
            if self._payouts:
                return Needed(trips.exact_bankroll_for(self._payouts, risk, hands, progress))
        low, middle, high = self._sampler(hands, risk).sample(0, 0, progress).bankrolls_for(risk)
        return Needed(middle, (low, high))

    @cached_property
    def _followed(self) -> Run | None:
        return self.solution.following(self.policy) if self.policy else None

    @cached_property
    def _analysis(self) -> Analysis | None:
        """All that perfect play of a plain machine needs, and far quicker than a long run."""
        is_enough = self.machine.is_plain and not self.policy
        return self.solution.solver.analysis() if is_enough else None

    @cached_property
    def _payouts(self) -> Payouts | None:
        if self._analysis:
            return Payouts.of(self._analysis, self.bet)
        return payouts_of(self.long_run, self.bet)

    def _exact_payouts(self) -> Payouts:
        if self._payouts is None:
            raise InputError(
                "vp can only simulate this machine, so it cannot tell the risk of playing for "
                "ever; give the length of a trip, in hours or hands"
            )
        return self._payouts

    def _sampler(self, hands: int, risk: float = 1) -> Sampler:
        if self.solution.paths:
            trips = count_trips(hands, self.machine.lines * GridSampler.COST, self.trips, risk)
            return GridSampler(self.solution, self.policy, self.bet, hands, trips)
        trips = count_trips(hands, self.machine.lines, self.trips, risk)
        return Sampler(self.long_run, self.bet, hands, trips)


def trip(
    analysis: Analysis | Run, bets: int, hands: int, progress: Progress = no_progress
) -> trips.Trip:
    """Work out how `hands` hands end, in bets, for a player who starts with `bets` bets."""
    payouts, bet = _in_coins(analysis, bets)
    return trips.exact_trip(payouts, bets * bet, hands, progress).in_bets(bet)


def trip_bankroll_for(
    analysis: Analysis | Run, risk: float, hands: int, progress: Progress = no_progress
) -> int:
    """Return the fewest bets that keep the chance of going broke on a trip within `risk`."""
    payouts, bet = _in_coins(analysis)
    return ceil(Fraction(trips.exact_bankroll_for(payouts, risk, hands, progress), bet))


def risk_of_ruin(analysis: Analysis | Run, bets: int, cashback: float | Fraction = 0) -> float:
    """Return the chance of ever losing `bets` bets. `cashback` is a share of each bet: 0.01."""
    payouts, bet = _in_coins(analysis, bets)
    return trips.lasting_risk(payouts, bets * bet, cashback)


def bankroll_for(
    analysis: Analysis | Run, risk: float, cashback: float | Fraction = 0
) -> int | None:
    """Return the fewest bets that keep the risk of ruin within `risk`; None if ruin is certain."""
    payouts, bet = _in_coins(analysis)
    coins = trips.lasting_bankroll_for(payouts, risk, cashback)
    return coins and ceil(Fraction(coins, bet))


def _in_coins(analysis: Analysis | Run, bets: int | None = None) -> tuple[Payouts, int]:
    """Find the payouts of what `analyze` returns, and the least bet at which they are whole."""
    bet = lcm(*(outcome.pay.denominator for outcome in analysis.outcomes))
    if isinstance(analysis, Analysis):
        payouts = Payouts.of(analysis, bet)
    elif not (analysis.states.stakes % 1).any() and (found := payouts_of(analysis, bet)):
        payouts = found
    else:
        raise InputError("this machine's risk cannot be worked out in whole bets; use vp bankroll")
    if bets is not None:
        trips.require_bets(bets, payouts.stake // bet)
    return payouts, bet
