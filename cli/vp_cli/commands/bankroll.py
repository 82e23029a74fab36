"""`vp bankroll`."""

from fractions import Fraction

import click
from click.core import ParameterSource

from vp_app.results.bankroll import Terms, needed_result, risk_result
from vp_cli.reports.bankroll import BankrollReport
from vp_cli.shell.amounts import (
    DOLLARS,
    HOURS,
    PERCENT,
    cashback_option,
    coin_option,
    speed_option,
)
from vp_cli.shell.console import say, say_json, warn
from vp_cli.shell.options import Count, bet_option, game_command, json_option, require_machine
from vp_cli.shell.progress import progress
from vp_cli.shell.strategy import policy_for, strategy_option, strategy_words
from vp_engine.errors import InputError
from vp_engine.game.limits import BUY_IN
from vp_engine.planning.plan import Plan
from vp_engine.planning.ruin import require_risk
from vp_engine.planning.sampling import FEWEST_TRIPS, MOST_TRIPS
from vp_engine.planning.trips import require_hands
from vp_engine.plugins.request import GameRequest


@game_command
@click.option(
    "--bankroll",
    "money",
    type=DOLLARS,
    help=f"The money that you start with, instead of {BUY_IN:,} coins' worth.",
)
@coin_option
@click.option("--hours", type=HOURS, metavar="H", help="A trip's length; otherwise, for ever.")
@click.option("--hands", type=Count(1), metavar="N", help="A trip's length, in place of --hours.")
@speed_option
@cashback_option
@click.option("--risk", type=PERCENT, help="Find the bankroll that has this risk of going broke.")
@strategy_option
@click.option(
    "--handpay",
    type=DOLLARS,
    default="$2,000",
    show_default=True,
    help="Count the hands that pay this much or more.",
)
@click.option(
    "--trips",
    type=Count(FEWEST_TRIPS, MOST_TRIPS),
    metavar="N",
    help="How many trips to play, on a machine that has to be simulated.",
)
@bet_option
@json_option
def bankroll(
    request: GameRequest,
    money: Fraction | None,
    coin: Fraction,
    hours: Fraction | None,
    hands: int | None,
    speed: int,
    cashback: Fraction,
    risk: Fraction | None,
    level: str,
    handpay: Fraction,
    trips: int | None,
    bet: int,
    as_json: bool,
) -> None:
    """Plan a trip in dollars and hours, or work out the chance of ever going broke.

    \b
    Examples:
      vp bankroll --paytable 9-6 --coin 25c --hours 8 --bankroll 500
      vp bankroll --paytable 9-6 --coin 25c --hours 8 --lines 3 --risk 5%
      vp bankroll --paytable 9-6 --cashback 1% --risk 1%
    """
    selection = request.select()
    machine = require_machine(selection, bet)
    hands = _length(hands, hours, speed)
    if not handpay:
        raise InputError("a hand pay must be more than $0")
    handpay_source = click.get_current_context().get_parameter_source("handpay")
    if not hands and handpay_source is ParameterSource.COMMANDLINE:
        warn("Hand pays are counted over a trip, so --handpay needs --hours or --hands.")
    if risk is not None:
        require_risk(float(risk))
        if money is not None:
            warn("--risk asks what bankroll is needed, so --bankroll is not used.")
    terms = Terms(coin=coin, cashback=cashback, speed=speed, hands=hands, handpay=handpay)
    plan = Plan(machine, bet, policy_for(machine, bet, level), trips)
    with progress("Working") as report:
        if risk is None:
            result = risk_result(plan, terms, coin * BUY_IN if money is None else money, report)
        else:
            result = needed_result(plan, terms, float(risk), report)
    if trips and not result.get("simulated"):
        warn("Nothing had to be simulated, so --trips is not used.")
    if as_json:
        say_json(result)
        return
    strategy = strategy_words(level)
    say(*BankrollReport(plan, terms, result, risk).lines(selection.record.machine_name, strategy))


def _length(hands: int | None, hours: Fraction | None, speed: int) -> int | None:
    """Return the hands of a trip, or None for play that never stops."""
    if hours is not None:
        if hands is not None:
            raise InputError("give the length of the trip as --hours or as --hands, not both")
        hands = round(hours * speed)
        if not hands:
            raise InputError(f"--hours is too short for one hand, at {speed:,} an hour")
    if hands is not None:
        require_hands(hands)
    return hands
