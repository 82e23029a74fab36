"""The risk of going broke for a player who never stops. Bankrolls are counted in bets."""

from fractions import Fraction
from math import ceil, exp, expm1, inf, log

from vp_engine.analysis.solver import Analysis
from vp_engine.errors import InputError

_HALVINGS = 200
_MOST_BETS = 10**15


def risk_of_ruin(analysis: Analysis, bets: int, cashback: float | Fraction = 0) -> float:
    """Return the chance of ever losing `bets` bets. `cashback` is a share of each bet: 0.01."""
    require_bets(bets)
    return exp(-bets * _safety(analysis, cashback))


def bankroll_for(analysis: Analysis, risk: float, cashback: float | Fraction = 0) -> int | None:
    """Return the fewest bets that keep the risk of ruin within `risk`; None if ruin is certain."""
    require_risk(risk)
    safety = _safety(analysis, cashback)
    return max(1, ceil(-log(risk) / safety)) if safety else None


def require_bets(bets: int) -> None:
    """Refuse a bankroll that cannot be played."""
    if not 1 <= bets <= _MOST_BETS:
        raise InputError(f"a bankroll is from one bet to {_MOST_BETS:,}")


def require_risk(risk: float) -> None:
    """Refuse a risk that no bankroll is needed for, or that none can reach."""
    if not 0 < risk < 1:
        raise InputError("a risk must be above 0% and below 100%")


def _safety(analysis: Analysis, cashback: float | Fraction) -> float:
    """Find the rate at which the risk falls with each bet of bankroll.

    If one bet is ever lost with chance exp(-s), then n bets are lost with chance exp(-s * n).
    That must still hold after one more hand, so the mean of exp(-s * gain) is 1.
    """
    if not 0 <= cashback < 1:
        raise InputError("cash back must be at least 0% and below 100%")
    gains = [
        (float(outcome.probability), outcome.pay - 1 + float(cashback))
        for outcome in analysis.outcomes
        if outcome.probability
    ]
    chance_of_loss = sum(chance for chance, gain in gains if gain < 0)
    if not chance_of_loss:
        return inf
    if analysis.expected_return + Fraction(cashback) <= 1:
        return 0.0
    # At the upper limit, the losing hands alone bring the mean up to 1.
    low, high = 0.0, -log(chance_of_loss) / float(1 - cashback)
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        if sum(chance * expm1(-middle * gain) for chance, gain in gains) < 0:
            low = middle
        else:
            high = middle
    return high
