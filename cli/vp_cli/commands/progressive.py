"""`vp progressive`."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil

import click
from attrs import evolve

from vp_app.results.progressive import ProgressiveResult, progressive_result
from vp_app.words.figures import dollars, exact_percent, percent
from vp_cli.reports.differences import difference_lines
from vp_cli.shell.amounts import cashback_option, coin_option, read_dollars
from vp_cli.shell.console import columns, say, say_json, styled, wrapped
from vp_cli.shell.options import game_command, json_option, require_machine
from vp_engine.draw.paytable import Row
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.glass.row_names import match_rows
from vp_engine.plugins.request import GameRequest
from vp_engine.text import printable, unknown


@game_command
@click.option(
    "--meter",
    "typed",
    metavar="[ROW=]DOLLARS",
    multiple=True,
    help="What a meter shows: the top row's, unless you name another. Repeat it for each meter.",
)
@coin_option
@cashback_option
@click.option("--all", "everything", is_flag=True, help="List every hold that changes.")
@json_option
def progressive(
    request: GameRequest,
    typed: tuple[str, ...],
    coin: Fraction,
    cashback: Fraction,
    everything: bool,
    as_json: bool,
) -> None:
    """Work out the return at the meters shown, the break-even meter, and the holds that change.

    \b
    Examples:
      vp progressive --paytable 8-5 --coin 25c --meter 2,200
      vp progressive --variant bonus --meter 4,900 --meter "four aces=520"
    """
    selection = evolve(request, takes_exact_pays=True).select()
    machine = require_machine(selection)
    meters = _read_meters(typed, machine.game.rows)
    result = progressive_result(machine, selection.exact_pays, meters, coin, cashback)
    if as_json:
        say_json(result)
        return
    stake = dollars(coin * machine.stake(FULL_BET))
    say(wrapped(f"{printable(selection.record.machine_name)} at {stake} a hand"), "")
    say(*_meters(result), *_changes(result, everything), "", *_verdict(result, cashback))


def _read_meters(typed: Sequence[str], rows: Sequence[Row]) -> dict[int, Fraction]:
    meters: dict[int, Fraction] = {}
    for text in typed:
        name, named, amount = text.rpartition("=")
        row = match_rows([name], rows).get(0) if named else rows[0]
        if row is None:
            raise unknown("pay row", name, (each.label for each in rows))
        if rows.index(row) in meters:
            raise InputError(f"there are two meters for {row.label}; name others as ROW=DOLLARS")
        meters[rows.index(row)] = read_dollars(amount)
    return meters


def _meters(result: ProgressiveResult) -> list[str]:
    rows = [
        (printable(meter["label"]), dollars(meter["reset"]), dollars(meter["meter"]))
        for meter in result["meters"]
    ]
    return columns([("Meter", "Starts at", "Now"), *rows], "<>>")


def _changes(result: ProgressiveResult, everything: bool) -> Iterator[str]:
    labels = {meter["row"]: printable(meter["label"]) for meter in result["meters"]}

    def remark(change: ProgressiveResult) -> str:
        first, last = _reaching(change["meter"]), _reaching(change["last_meter"])
        when = f"at {first}" if first == last else f"between {first} and {last}"
        return f"{when} on the {labels[change['row']]} meter" if len(labels) > 1 else when

    for key, heading in (
        ("changes", "The holds that have changed:"),
        ("next_changes", "The holds that will change before it breaks even:"),
    ):
        if result[key]:
            yield from ("", heading, *difference_lines(result[key], remark, everything=everything))


def _verdict(result: ProgressiveResult, cashback: Fraction) -> Iterator[str]:
    label = printable(result["meters"][0]["label"])
    back = f" with {exact_percent(cashback)} cash back" if cashback else ""
    yield styled(f"Return: {percent(result['return'])}", bold=True) + (
        f", or {percent(result['return'] + cashback)}{back}" if cashback else ""
    )
    if result["changes"]:
        yield f"If you keep the usual holds: {percent(result['usual_return'])}"
    if result["cycle"] is None:
        yield wrapped(f"No hand is paid as {label}, so it has no cycle and no break-even meter.")
        return
    if meter := result["break_even"]:
        remark = ", which is below where it starts" if meter < result["meters"][0]["reset"] else ""
        yield wrapped(f"Break-even{back}: {label} at {_reaching(meter)}{remark}")
    else:
        yield wrapped(f"Break-even{back}: it is ahead whatever {label} pays")
    yield wrapped(f"Cycle: {label} comes once in {result['cycle']:,.0f} hands")


def _reaching(meter: float) -> str:
    """Return the first amount that a meter can show which is no less than this."""
    return dollars(ceil(round(100 * meter, 4)) / 100)
