"""Trips played out at random, for machines whose chances cannot be worked out exactly.

No cards are dealt. Each hand picks a roll and a hold as often as the strategy makes them, and then
each line picks its row by that hold's exact chances. Only lines that share cards need real ones.
"""

from collections.abc import Callable, Iterator
from math import ceil, floor, inf, sqrt
from typing import TYPE_CHECKING, cast

import numpy as np
from attrs import frozen
from numpy.random import Generator

from vp_engine.errors import InputError
from vp_engine.planning.simulation import Z_95, Player
from vp_engine.planning.trips import Trip, require_hands
from vp_engine.solver.counting.masks import Floats, Indices, Ints
from vp_engine.solver.machines.long_run import LongRun, Run
from vp_engine.solver.machines.solution import Policy, Solution
from vp_engine.solver.progress import Progress, batches

if TYPE_CHECKING:
    from vp_engine.solver.machines.queues.run import QueueRun

FEWEST_TRIPS, MOST_TRIPS = 1_000, 1_000_000
MOST_LINES = 2 * 10**9
"""In all the hands of all the trips."""

_USUAL_TRIPS, _USUAL_LINES = 20_000, 5 * 10**7
_RUINS = 20  # A bankroll for a risk rests on at least this many trips that it fails.
_LINES_AT_ONCE = 30_000
_DECIMALS = 13


@frozen(eq=False)
class Sample:
    """Many trips from one bankroll. Amounts are in coins."""

    trip: Trip
    needs: Ints
    """The least bankroll that would have seen each trip through, in rising order."""
    handpays: float
    """In a whole trip, on average."""
    left_behind: float
    """The mean worth of the multipliers that wait at the end of a whole trip."""

    def interval(self, chance: float) -> tuple[float, float]:
        """Return the 95% confidence interval of a chance that this sample gave (Wilson's)."""
        pull = Z_95**2 / len(self.needs)
        middle = (chance + pull / 2) / (1 + pull)
        margin = sqrt(pull * (chance * (1 - chance) + pull / 4)) / (1 + pull)
        return max(middle - margin, 0.0), min(middle + margin, 1.0)

    def bankrolls_for(self, risk: float) -> tuple[int, int, int]:
        """Return the bankroll for a risk, between the ends of its 95% confidence interval."""
        trips = len(self.needs)
        place = trips - 1 - floor(trips * risk)
        margin = ceil(Z_95 * sqrt(trips * risk * (1 - risk)))
        low, middle, high = self.needs.take([place - margin, place, place + margin], mode="clip")
        return int(low), int(middle), int(high)


def count_trips(hands: int, lines: int, wanted: int | None, risk: float = 1) -> int:
    """Choose how many trips to play: a few seconds' worth, or enough to see this risk."""
    require_hands(hands)
    usual = min(max(_USUAL_LINES // (hands * lines), FEWEST_TRIPS), _USUAL_TRIPS)
    trips = max(wanted or usual, ceil(_RUINS / risk))
    if trips > MOST_TRIPS or trips * hands * lines > MOST_LINES:
        fewer = "a larger risk" if trips > (wanted or usual) else "fewer trips" if wanted else ""
        raise InputError(
            f"this machine has to be simulated, and {trips:,} trips of {hands:,} hands are too "
            f"many; try {f'{fewer} or ' if fewer else ''}fewer hands"
        )
    return trips


class Sampler:
    """Plays trips on one machine, by one strategy. The same question gets the same answer."""

    def __init__(self, long_run: Run, bet: int, hands: int, trips: int) -> None:
        self._long_run, self._bet, self._hands, self._trips = long_run, bet, hands, trips
        states = long_run.states
        self._holds = _holds_of(long_run)
        self._draws = _Aliases(long_run.chances)
        self._stakes = np.rint(bet * states.stakes).astype(np.int64)
        self._payouts = states.arrays.multipliers[..., None] * long_run.rules.payouts(bet)

    def sample(self, bankroll: int, handpay: int, progress: Progress) -> Sample:
        """Play the trips, and count the stakes that bring back `handpay` or more."""
        random = np.random.default_rng(0)
        groups = ceil(self._trips * self._long_run.states.lines / _LINES_AT_ONCE)
        parts = []
        for part in batches(self._trips, ceil(self._trips / groups)):
            size = part.stop - part.start
            players = _Players(size, bankroll, self._hands, handpay)
            for done, hand in enumerate(self._deal(size, random)):
                if not players.play(*hand):
                    break
                played = part.start * self._hands + size * min(done, self._hands)
                progress(played, self._trips * self._hands)
            parts.append(players.totals)
        return self._sum_up(bankroll, *np.hstack(parts))

    def _deal(self, size: int, random: Generator) -> Iterator[tuple[Ints, Ints, Ints, Ints]]:
        """For ever, yield each trip's stake and payout, and then its next state and stake."""
        states, holds = self._long_run.states, len(self._long_run.chances)
        places = np.zeros((states.lines, size), np.int64)
        state = np.full(size, states.start)
        while True:
            stake = self._stakes.take(state)
            roll, hold = np.divmod(self._holds(state, random).astype(np.int64), holds)
            cells = states.arrays.cells(places, roll, self._draws.draw(hold, states.lines, random))
            payout = self._payouts.take(cells).sum(axis=0)
            places = states.arrays.carries.take(cells)
            state = states.numbers(places.T)
            yield stake, payout, state, self._stakes.take(state)

    def _sum_up(self, bankroll: int, *totals: Ints) -> Sample:
        balances, staked, played, last, needs, handpays, final = totals
        order = balances.argsort(kind="stable")
        # This is the mean balance, less the luck of the sample.
        edge = staked.mean() * (self._long_run.expected_return - 1)
        worths = self._bet * self._long_run.worths
        trip = Trip(
            risk=float((needs > bankroll).mean()),
            hands_played=float(played.mean()),
            average=float(bankroll + edge - worths[last].mean()),
            balances=balances[order],
            staked=staked[order],
            chances=np.full(self._trips, 1 / self._trips),
            exact_below=inf,
        )
        return Sample(trip, np.sort(needs), float(handpays.mean()), float(worths[final].mean()))


class GridSampler(Sampler):
    """Plays trips with real cards, on a machine whose lines are paths over a grid."""

    COST = 8
    """Each of its lines takes about as long as this many that are only sampled."""

    def __init__(
        self, solution: Solution, policy: Policy | None, bet: int, hands: int, trips: int
    ) -> None:
        super().__init__(solution.following(policy), bet, hands, trips)
        self._solution, self._policy = solution, policy

    def _deal(self, size: int, random: Generator) -> Iterator[tuple[Ints, Ints, Ints, Ints]]:
        player = Player(self._solution, self._bet, self._policy, random)
        while True:
            stake, payout = player.play(size)
            yield stake, payout, np.zeros_like(stake), stake


def _holds_of(long_run: Run) -> Callable[[Indices, Generator], Indices]:
    """Return what picks a hold for each of some states. Each roll has a run of their numbers."""
    if isinstance(long_run, LongRun):
        dealt = long_run.states.roll_chances[..., None] * long_run.weights
        aliases = _Aliases(dealt.reshape(len(dealt), -1))
        return lambda states, random: aliases.draw(states, 1, random)[0]
    holds_at = cast("QueueRun", long_run).holds_at
    return lambda states, random: holds_at(states, random.random(len(states)))


class _Players:
    """The running totals of some trips. The last three go on as if on unlimited credit."""

    def __init__(self, size: int, bankroll: int, hands: int, handpay: int) -> None:
        self._bankroll, self._hands, self._handpay = bankroll, hands, handpay
        self.totals = np.zeros((7, size), np.int64)
        """Each trip's balance, stakes, hands and last state; need, hand pays and final state."""
        self.totals[0] = bankroll
        self._gains, self._stakes_made, self._won = np.zeros((3, size), np.int64)
        self._going = np.ones(size, np.bool_)

    def play(self, stake: Ints, payout: Ints, state: Ints, next_stake: Ints) -> bool:
        """Count one more hand of each trip, and tell whether any trip goes on."""
        balances, staked, played, last, needs, handpays, final = self.totals
        going, is_paid, is_over = self._going, stake > 0, next_stake > 0
        np.maximum(needs, stake - self._gains, out=needs, where=going)
        solvent = going & (needs <= self._bankroll)
        self._gains += payout - stake
        np.maximum(needs, next_stake - self._gains, out=needs, where=going)
        np.add(self._gains, self._bankroll, out=balances, where=solvent)
        np.copyto(last, state, where=solvent)
        np.copyto(final, state, where=going)
        staked += stake * solvent
        played += is_paid & solvent
        self._won += payout
        handpays += going & is_over & (self._won >= self._handpay)
        self._won *= ~is_over
        self._stakes_made += is_paid
        going &= ~is_over | (self._stakes_made < self._hands)
        return bool(going.any())


class _Aliases:
    """Draws from many distributions at once, given `chances[distribution, outcome]`.

    This is Walker's method: each of as many equal cells as there are outcomes is split between two.
    """

    def __init__(self, chances: Floats) -> None:
        count, self._cells = chances.shape
        # Chances that only rounding tells apart must fall in the same order on any processor.
        outcomes = chances.round(_DECIMALS).argsort(axis=1, kind="stable")
        shares = np.take_along_axis(chances, outcomes, axis=1) * self._cells
        aliases, each = outcomes.copy(), np.arange(count)
        least, most = np.zeros(count, np.int64), np.full(count, self._cells - 1)
        # The likeliest outcome fills up the others' cells, until it is short itself.
        for _ in range(self._cells - 1):
            is_short = shares[each, most] < 1
            filled = np.where(is_short, most, least)
            most -= is_short
            least += ~is_short
            aliases[each, filled] = outcomes[each, most]
            shares[each, most] -= 1 - shares[each, filled]
        self._splits = shares + np.arange(self._cells)
        self._pairs = np.stack([outcomes, aliases], axis=2).astype(np.min_scalar_type(-self._cells))

    def draw(self, distributions: Indices, times: int, random: Generator) -> Indices:
        """Return `[time, i]`: outcomes of `distributions[i]`."""
        points = random.random((times, len(distributions)))
        points *= self._cells
        cells = points.astype(np.int64)
        cells += distributions * self._cells
        is_alias = points >= self._splits.take(cells)
        cells *= 2
        cells += is_alias
        return self._pairs.take(cells)
