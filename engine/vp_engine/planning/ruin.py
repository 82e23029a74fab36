"""The risk of going broke for a player who never stops."""

from fractions import Fraction
from math import ceil, exp, inf, log

import numpy as np

from vp_engine.errors import InputError
from vp_engine.planning.payouts import Payouts
from vp_engine.text import counted

_HALVINGS = 200
_MOST_BETS = 10**15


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
