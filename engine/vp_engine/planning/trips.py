"""The risk of going broke: on a trip of so many hands, or for a player who never stops.

Whoever goes broke is left with less than a stake, and no hand loses more than that, so nobody can
jump past those balances. The trip is therefore a walk on unlimited credit, less the futures of
those who first arrive at them. Where a stake is the smallest amount in play, the chance of going
broke on hand n from b stakes is simply b / n times that of being exactly b down by then (the
hitting time theorem).
"""

from fractions import Fraction
from functools import cached_property
from math import ceil, exp, inf, log

import numpy as np
from attrs import evolve, frozen

from vp_engine.errors import InputError
from vp_engine.planning.payouts import Payouts
from vp_engine.planning.walk import TooLongError, Walk, first_arrivals
from vp_engine.solver.counting.masks import Floats, Ints
from vp_engine.solver.progress import Progress
from vp_engine.text import counted

LONGEST_TRIP = 10_000_000
SMALLEST_RISK = 1e-9
"""A trip's risk below this cannot be told from rounding."""

_MOST_ENDINGS = 4_000_000  # Ways to go broke, where each must be solved for.
_HALVINGS = 200
_MOST_BETS = 10**15


@frozen(eq=False, slots=False)
class Trip:
    """How a trip ends: with `balances[i]`, which rise, after `staked[i]`, with `chances[i]`."""

    risk: float
    """The chance of going broke."""
    hands_played: float
    """On average."""
    average: float
    """The mean of the final balance."""
    balances: Ints
    staked: Ints
    chances: Floats
    exact_below: float
    """Huge pays are cut short, so a balance from here up means "at least this"."""

    def percentile(self, share: float) -> int:
        """Return the balance that this share of trips do not exceed."""
        place = np.searchsorted(self._at_most[1:], share)
        return self.balances.item(min(int(place), len(self.balances) - 1))

    def chance_above(self, balance: int) -> float:
        """Return the chance of ending with more than this."""
        place = np.searchsorted(self.balances, balance, side="right")
        return min(float(self._at_most[-1] - self._at_most[place]), 1.0)

    def chance_ahead(self, start: float, cashback: float) -> float:
        """Return the chance of ending above `start`, once a share of all stakes is given back."""
        # Rounding must not turn coming out even into coming out ahead.
        back = self.staked * (cashback * (1 - 1e-14))
        return min(float(self.chances[back > start - self.balances].sum()), 1.0)

    def in_bets(self, bet: int) -> "Trip":
        """Count a trip's coins in bets of this many, which need not come out whole."""
        if bet == 1:
            return self
        amounts = ("average", "balances", "staked", "exact_below")
        return evolve(self, **{name: getattr(self, name) / bet for name in amounts})

    @cached_property
    def _at_most(self) -> Floats:
        return np.append(0, self.chances.cumsum())


def exact_trip(payouts: Payouts, bankroll: int, hands: int, progress: Progress) -> Trip:
    """Work out how `hands` stakes end, for a bankroll that covers at least one."""
    unit = payouts.unit
    walk, stake = _walk(payouts, hands, progress, passes=2)
    start = bankroll // unit
    short = np.arange(stake, dtype=np.int64) - start
    broke = _ruin(walk, start, stake)
    waves = walk.wave**hands - walk.spread(broke[::-1], short)
    gains = np.arange(max(-walk.fall, stake - start), walk.rise + 1)
    played = hands - float(broke.sum(axis=1) @ np.arange(hands, -1, -1))
    left, hand = np.nonzero(broke.T)
    return Trip(
        # The last hand, too, can leave too little to play on.
        risk=min(float(broke.sum()), 1.0),
        hands_played=played,
        average=bankroll + played * payouts.stake * float(payouts.expected_return - 1),
        balances=bankroll + unit * np.append(short[left], gains),
        staked=payouts.stake * np.append(hand, np.full(len(gains), hands, np.int64)),
        chances=np.append(broke[hand, left], np.fft.irfft(waves)[gains].clip(0)),
        exact_below=bankroll + unit * walk.exact_below,
    )


def exact_bankroll_for(payouts: Payouts, risk: float, hands: int, progress: Progress) -> int:
    """Return the least bankroll that keeps the chance of going broke on a trip within `risk`."""
    require_risk(risk)
    if risk < SMALLEST_RISK:
        raise InputError(f"a trip's risk must be at least {SMALLEST_RISK:.7%}")
    walk, stake = _walk(payouts, hands, progress, passes=1 + (payouts.stake > payouts.unit))
    starts = np.arange(stake, stake + walk.fall)
    if stake == 1:
        weights = np.append(0, 1 / np.arange(1, hands + 1))[:, None]
    else:
        # Count each walk at its last visit, by the chance of not coming back in the hands left.
        returns = walk.visits(np.arange(stake - 1, -stake, -1))
        weights = first_arrivals(np.ones((hands + 1, stake)), returns)[::-1]
    visits = np.fft.irfft(walk.spread(weights, -np.arange(stake)))[-starts]
    risks = starts * visits if stake == 1 else visits
    return payouts.unit * int(np.append(starts[risks <= risk], stake + walk.fall)[0])


def require_hands(hands: int) -> None:
    """Refuse a trip with no hands, or with more than anyone plays."""
    if not 1 <= hands <= LONGEST_TRIP:
        raise InputError(f"a trip is from 1 to {LONGEST_TRIP:,} hands")


def _walk(payouts: Payouts, hands: int, progress: Progress, passes: int) -> tuple[Walk, int]:
    """Return the walk and the stake, both counted in the payouts' unit."""
    require_hands(hands)
    stake = payouts.stake // payouts.unit
    if stake > 1 and stake * hands > _MOST_ENDINGS:
        raise TooLongError
    gains = payouts.amounts // payouts.unit - stake
    return Walk(gains, payouts.chances, stake, hands, progress, passes), stake


def _ruin(walk: Walk, start: int, stake: int) -> Floats:
    """Return `[hand, left]`: the chance of going broke on each hand, with each amount left."""
    if start - walk.fall >= stake:
        return np.zeros((walk.hands + 1, stake))
    short = np.arange(stake, dtype=np.int64) - start
    if stake == 1:
        broke = walk.visits(short) * start / np.arange(walk.hands + 1).clip(1)[:, None]
    else:
        visits = walk.visits(np.append(short, np.arange(1 - stake, stake)))
        broke = first_arrivals(visits[:, :stake], visits[:, stake:])
    broke[: start // stake] = 0
    return np.asarray(broke.clip(0))


def lasting_risk(payouts: Payouts, bankroll: int, cashback: float | Fraction) -> float:
    """Return the chance of ever having less than a stake.

    The last stake may be lost in part or whole. This takes the least loss that ends play, and so
    errs a little on the safe side, unless every payout is a whole number of stakes.
    """
    loss = (bankroll - payouts.stake) // payouts.unit + 1
    return exp(-loss * _safety(payouts, cashback))


def lasting_bankroll_for(payouts: Payouts, risk: float, cashback: float | Fraction) -> int | None:
    """Return the least bankroll whose `lasting_risk` is within `risk`; None if ruin is certain."""
    require_risk(risk)
    safety = _safety(payouts, cashback)
    if not safety:
        return None
    return payouts.stake + payouts.unit * max(ceil(-log(risk) / safety) - 1, 0)


def require_bets(bets: int, least: int = 1) -> None:
    """Refuse a bankroll that cannot be played."""
    if not least <= bets <= _MOST_BETS:
        raise InputError(f"a bankroll is from {counted(least, 'bet')} to {_MOST_BETS:,}")


def require_risk(risk: float) -> None:
    """Refuse a risk that no bankroll is needed for, or that none can reach."""
    if not 0 < risk < 1:
        raise InputError("a risk must be above 0% and below 100%")


def _safety(payouts: Payouts, cashback: float | Fraction) -> float:
    """Find the rate at which the risk falls with each of the payouts' units in the bankroll.

    If one unit is ever lost with chance exp(-s), then n are lost with chance exp(-s * n).
    That must still hold after one more hand, so the mean of exp(-s * gain) is 1.
    """
    if not 0 <= cashback < 1:
        raise InputError("cash back must be at least 0% and below 100%")
    gains = (payouts.amounts - payouts.stake * float(1 - cashback)) / payouts.unit
    losing = gains < 0
    if not losing.any():
        return inf
    if payouts.expected_return + Fraction(cashback) <= 1:
        return 0.0
    # At the upper limit, one losing payout alone brings the mean up to 1.
    low, high = 0.0, float((np.log(payouts.chances[losing]) / gains[losing]).min())
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        if payouts.chances @ np.expm1(-middle * gains) < 0:
            low = middle
        else:
            high = middle
    return high
