"""`vp bankroll`."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import click
from attrs import frozen

from vp_cli.shell.console import columns, say, say_json, warn, wrapped
from vp_cli.shell.options import Count, bet_option, game_command, json_option, require_draw_game
from vp_cli.shell.plots import Series, number, plot
from vp_cli.shell.progress import progress
from vp_cli.words import voice
from vp_cli.words.figures import percent
from vp_engine.errors import InputError
from vp_engine.game.limits import BUY_IN
from vp_engine.plugins.request import GameRequest
from vp_engine.text import counted, printable, quoted

if TYPE_CHECKING:
    from vp_engine.analysis.solver import Analysis
    from vp_engine.analysis.trips import Trip

_DECIMAL = re.compile(r"(\d{1,12}|\d{1,3}(,\d{3}){1,3}|(?=\.\d))(\.\d{1,12})?")
_SPREAD = {
    5: "A bad trip",
    25: "A poor one",
    50: "A typical one",
    75: "A good one",
    95: "A great one",
}
_CENT = Fraction(1, 100)
_PLOTTED = 0.995
_PLOT_POINTS = 150

_Command = Callable[..., None]


def _amount(*names: str, metavar: str, **settings: Any) -> Callable[[_Command], _Command]:
    """Declare an option that is read exactly, and may carry its unit: $1,200.50 or 0.5%."""
    unit, example = ("$", "200 or 0.25") if metavar == "DOLLARS" else ("%", "1 or 0.5")

    def read(_ctx: click.Context, _param: click.Parameter, typed: str | None) -> Fraction | None:
        if typed is None:
            return None
        digits = typed.strip().strip(unit)
        if not _DECIMAL.fullmatch(digits):
            raise click.BadParameter(f"{quoted(typed)} is not an amount such as {example}.")
        return Fraction(digits.replace(",", ""))

    return click.option(*names, metavar=metavar, callback=read, **settings)


@frozen
class _Machine:
    """A game with money on it. `stake` is one bet in dollars; `cashback` is a share of it."""

    analysis: "Analysis"
    stake: Fraction
    cashback: Fraction


@frozen
class _Answer:
    """One answer, as JSON and in words."""

    fields: dict[str, object]
    words: str
    trip: "Trip | None" = None


@game_command
@_amount(
    "--bankroll",
    "money",
    metavar="DOLLARS",
    help=f"The money that you start with, instead of {BUY_IN:,} coins' worth.",
)
@_amount("--coin", metavar="DOLLARS", default="1", show_default=True, help="What a coin is worth.")
@click.option("--hands", type=Count(1), metavar="N", help="A trip's length; otherwise, for ever.")
@_amount("--cashback", metavar="PERCENT", default="0", help="The share of each bet given back.")
@_amount("--risk", metavar="PERCENT", help="Find the bankroll that has this risk of going broke.")
@bet_option
@json_option
def bankroll(
    request: GameRequest,
    money: Fraction | None,
    coin: Fraction,
    hands: int | None,
    cashback: Fraction,
    risk: Fraction | None,
    bet: int,
    as_json: bool,
) -> None:
    """Work out the chance of going broke with perfect play, on a trip or for ever.

    \b
    Examples:
      vp bankroll --paytable 9-6 --bankroll 200 --coin 0.25 --hands 1600
      vp bankroll --paytable 9-6 --cashback 1 --risk 1
    """
    selection = request.select()
    game = require_draw_game(selection, bet)
    if coin < _CENT:
        raise InputError("a coin must be worth at least $0.01")
    if cashback >= 100:
        raise InputError("cash back must be below 100%")
    if risk is not None and money is not None:
        warn("--risk asks what bankroll is needed, so --bankroll is not used.")
    from vp_engine.analysis.solver import solver_for

    with progress("Solving") as report:
        machine = _Machine(solver_for(game, bet).analysis(report), coin * bet, cashback / 100)
    money = coin * BUY_IN if money is None else money
    if risk is not None:
        answer = _needed(machine, float(risk / 100), hands)
    elif money < machine.stake:
        raise InputError(f"{_dollars(money)} does not cover one bet of {_dollars(machine.stake)}")
    else:
        answer = _on_a_trip(machine, money, hands) if hands else _for_ever(machine, money)
    if as_json:
        say_json(answer.fields | {"hands": hands})
        return
    say(wrapped(f"{printable(voice.game_name(selection.record))} {_terms(machine)}"), "")
    say(wrapped(answer.words))
    if answer.trip:
        say("", *_spread(answer.trip, machine.stake, money % machine.stake))


def _needed(machine: _Machine, risk: float, hands: int | None) -> _Answer:
    from vp_engine.analysis.ruin import bankroll_for
    from vp_engine.analysis.trips import trip_bankroll_for

    with progress("Working") as report:
        bets = (
            trip_bankroll_for(machine.analysis, risk, hands, report)
            if hands
            else bankroll_for(machine.analysis, risk, machine.cashback)
        )
    if bets is None:
        words = f"No bankroll is enough. {_certain_ruin(machine)}"
        return _Answer({"risk": 1.0, "bankroll": None, "bets": None}, words)
    money = bets * machine.stake
    return _Answer(
        {"risk": risk, "bankroll": float(money), "bets": bets},
        f"To keep the risk of going broke within {100 * risk:g}% "
        f"{f'over {_hands(hands)}' if hands else 'for ever'}, you need {_funds(money, bets)}.",
    )


def _for_ever(machine: _Machine, money: Fraction) -> _Answer:
    from vp_engine.analysis.ruin import risk_of_ruin

    bets = money // machine.stake
    risk = risk_of_ruin(machine.analysis, bets, machine.cashback)
    words = f"With {_funds(money, bets)}, the chance of ever going broke is "
    return _Answer(
        {"risk": risk, "bankroll": float(money), "bets": bets},
        words + (f"100%. {_certain_ruin(machine)}" if risk == 1 else f"{_chance(risk)}."),
    )


def _on_a_trip(machine: _Machine, money: Fraction, hands: int) -> _Answer:
    from vp_engine.analysis.ruin import risk_of_ruin
    from vp_engine.analysis.trips import trip

    bets, change = divmod(money, machine.stake)
    with progress("Working") as report:
        outcome = trip(machine.analysis, bets, hands, report)
    average = outcome.average * machine.stake + change
    ahead = outcome.chance_above(bets)
    words = (
        f"With {_funds(money, bets)}, the chance of going broke within {_hands(hands)} is "
        f"{_chance(outcome.risk)}. The chance of ending ahead is {_chance(ahead)}, and on average "
        f"you end with {_dollars(average)}."
    )
    if machine.cashback:
        back = outcome.hands_played * machine.stake * machine.cashback
        words += f" Cash back comes after the trip, and adds {_dollars(back)} on average."
    if risk_of_ruin(machine.analysis, bets, machine.cashback) == 1:
        words += "\n\nIn the long run, ruin is certain: the game returns no more than you bet."
    spread = {
        share: float(outcome.percentile(share / 100) * machine.stake + change) for share in _SPREAD
    }
    fields = {"risk": outcome.risk, "bankroll": float(money), "bets": bets}
    extras = {"ahead": ahead, "average": average, "percentiles": spread}
    return _Answer({**fields, **extras}, words, outcome)


def _spread(trip: "Trip", stake: Fraction, change: Fraction) -> list[str]:
    rows = [("", "Percentile", "Ends with")]
    for share, name in _SPREAD.items():
        bets = trip.percentile(share / 100)
        more = " or more" if bets >= trip.exact_below else ""
        rows.append((name, f"{share}th", _dollars(bets * stake + change) + more))
    low, high = trip.percentile(1 - _PLOTTED), trip.percentile(_PLOTTED)
    balances = range(low, high + 1, (high - low) // _PLOT_POINTS + 1)
    curve = Series(
        [float(bets * stake + change) for bets in balances],
        [100 * trip.chance_above(bets) for bets in balances],
    )
    picture = plot(
        curve,
        title="The chance of ending with more than each amount",
        x_tick=lambda amount: f"${number(amount)}",
        y_tick=lambda chance: f"{number(chance)}%",
    )
    return [*columns(rows, "<>>"), "", picture]


def _terms(machine: _Machine) -> str:
    terms = (
        f"at {_dollars(machine.stake)} a hand returns {percent(machine.analysis.expected_return)} "
        "with perfect play"
    )
    total = machine.analysis.expected_return + machine.cashback
    return f"{terms}, or {percent(total)} with cash back." if machine.cashback else f"{terms}."


def _certain_ruin(machine: _Machine) -> str:
    short = percent(1 - machine.analysis.expected_return)
    return (
        "Ruin is certain in the long run, because the game returns no more than you bet. "
        f"It would take more than {short} cash back to change that. For one trip, add --hands."
    )


def _hands(hands: int) -> str:
    return counted(hands, "hand")


def _funds(money: Fraction, bets: int) -> str:
    return f"{_dollars(money)} ({counted(bets, 'bet')})"


def _dollars(amount: float | Fraction) -> str:
    return f"${float(amount):,.2f}"


def _chance(chance: float) -> str:
    text = percent(chance, 3)
    return {"0.000%": "under 0.001%", "100.000%": "over 99.999%"}.get(text, text)
