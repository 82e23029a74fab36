"""The risk of going broke, and a trip in dollars. docs/reference/planning.md has the keys."""

from fractions import Fraction
from math import ceil, isinf
from typing import Any

from attrs import frozen

from vp_app.words.figures import dollars
from vp_engine.errors import InputError
from vp_engine.planning.plan import Plan
from vp_engine.planning.ruin import require_bets
from vp_engine.planning.trips import Trip
from vp_engine.solver.progress import Progress, no_progress

BankrollResult = dict[str, Any]

PERCENTILES = (5, 25, 50, 75, 95)
_CURVE_SHARE = 0.995
_CURVE_POINTS = 80
_NO_FUNDS: BankrollResult = {"risk": 1.0, "bankroll": None, "bets": None}


@frozen(kw_only=True)
class Terms:
    """The money and the time on a machine. With no `hands`, play goes on for ever."""

    coin: Fraction
    cashback: Fraction
    speed: int
    hands: int | None
    handpay: Fraction


def risk_result(
    plan: Plan, terms: Terms, money: Fraction, progress: Progress = no_progress
) -> BankrollResult:
    """Say how a bankroll of `money` dollars fares."""
    stake = terms.coin * plan.machine.stake(plan.bet)
    if money < stake:
        what = "bet" if plan.machine.is_plain else "stake"
        raise InputError(f"{dollars(money)} does not cover one {what} of {dollars(stake)}")
    coins = money // terms.coin
    require_bets(coins // plan.bet)
    result = _funds(plan, terms, money) | _averages(plan, terms)
    if terms.hands:
        return result | _trip(plan, terms, terms.hands, money, progress)
    return result | {"risk": plan.lasting_risk(coins, terms.cashback)}


def needed_result(
    plan: Plan, terms: Terms, risk: float, progress: Progress = no_progress
) -> BankrollResult:
    """Find the least bankroll that keeps within a risk, and say how it fares on a trip."""
    if not terms.hands:
        coins = plan.lasting_bankroll_for(risk, terms.cashback)
        funds = _funds(plan, terms, coins * terms.coin) if coins else _NO_FUNDS
        return {"risk": risk} | funds | _averages(plan, terms)
    needed = plan.bankroll_for(risk, terms.hands, lambda done, total: progress(done, 2 * total))
    money = needed.coins * terms.coin
    result = risk_result(plan, terms, money, lambda done, total: progress(total + done, 2 * total))
    if needed.interval:
        result["intervals"].pop("risk")
        result["intervals"]["bankroll"] = [float(end * terms.coin) for end in needed.interval]
    return result | {"risk": risk}


def _funds(plan: Plan, terms: Terms, money: Fraction) -> BankrollResult:
    return {"bankroll": float(money), "bets": money // (terms.coin * plan.bet)}


def _averages(plan: Plan, terms: Terms) -> BankrollResult:
    """Return what does not depend on the bankroll. A trip is taken to last all its hands."""
    stake, hands = plan.stake * terms.coin, terms.hands
    result: BankrollResult = {
        "hands": hands,
        "return": float(plan.expected_return),
        "stake": float(stake),
        "hourly": plan.expected_gain(terms.cashback, terms.speed) * terms.coin,
    }
    if not hands:
        return result | dict.fromkeys(("coin_in", "handpays", "ahead_with_cashback"))
    return result | {
        "hours": hands / terms.speed,
        "coin_in": float(stake * hands),
        "cashback": float(stake * hands * terms.cashback),
        "expected": plan.expected_gain(terms.cashback, hands) * terms.coin,
    }


def _trip(
    plan: Plan, terms: Terms, hands: int, money: Fraction, progress: Progress
) -> BankrollResult:
    coins, change = divmod(money, terms.coin)
    outlook = plan.outlook(coins, hands, ceil(terms.handpay / terms.coin), progress)
    trip = outlook.trip

    def in_dollars(balance: float) -> float:
        return float(balance * terms.coin + change)

    chances = {
        "risk": trip.risk,
        "ahead": trip.chance_ahead(coins, 0),
        "ahead_with_cashback": trip.chance_ahead(coins, float(terms.cashback)),
    }
    result: BankrollResult = {
        **chances,
        "average": in_dollars(trip.average),
        "average_cashback": trip.hands_played * plan.stake * terms.coin * terms.cashback,
        "handpays": outlook.handpays,
        "percentiles": {share: in_dollars(trip.percentile(share / 100)) for share in PERCENTILES},
        "exact_below": None if isinf(trip.exact_below) else in_dollars(trip.exact_below),
        "curve": [[in_dollars(end), trip.chance_above(end)] for end in _curve_balances(trip)],
        "simulated": None,
    }
    if sample := outlook.sample:
        result["simulated"] = len(sample.needs)
        result["intervals"] = {key: sample.interval(chance) for key, chance in chances.items()}
    return result


def _curve_balances(trip: Trip) -> range:
    low, high = trip.percentile(1 - _CURVE_SHARE), trip.percentile(_CURVE_SHARE)
    return range(low, high + 1, (high - low) // _CURVE_POINTS + 1)
