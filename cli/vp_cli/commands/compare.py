"""`vp compare`."""

import re
import sys
from collections.abc import Iterator, Sequence
from fractions import Fraction
from string import ascii_uppercase

import click
from attrs import evolve

from vp_app.results.compare import CompareResult, compare_results, simple_chart_result
from vp_app.words.figures import dollars, exact_percent, percent
from vp_cli.reports.differences import difference_lines
from vp_cli.shell.amounts import cashback_option, coin_option, speed_option
from vp_cli.shell.console import columns, say, say_json, wrapped
from vp_cli.shell.options import bet_option, game_command, json_option, require_machine
from vp_cli.shell.progress import progress
from vp_engine.draw.variant import PAYTABLE
from vp_engine.errors import InputError
from vp_engine.game.machine import Machine
from vp_engine.game.variant import Selection
from vp_engine.plugins.machines import FEATURE, LINES
from vp_engine.plugins.registry import Registry
from vp_engine.plugins.request import GameRequest, draw_variants
from vp_engine.text import counted, printable, quoted

MOST_MACHINES = len(ascii_uppercase)
_COLUMNS_AT_ONCE = 7
# The colon of a Windows drive, as in jacks:C:\mine.toml, separates nothing.
_COLON = re.compile(r"(?<!:[A-Za-z])(?<!^[A-Za-z]):|:(?![\\/])")


@game_command
@click.argument("names", metavar="MACHINE...", nargs=-1, required=True)
@coin_option
@cashback_option
@speed_option
@bet_option
@click.option(
    "--charts/--no-charts",
    default=None,
    help="Say what each simple chart gives up, which is slow. It is on, unless you ask for --json.",
)
@click.option("--all", "everything", is_flag=True, help="List every hold that differs.")
@json_option
def compare(
    request: GameRequest,
    names: tuple[str, ...],
    coin: Fraction,
    cashback: Fraction,
    speed: int,
    bet: int,
    charts: bool | None,
    everything: bool,
    as_json: bool,
) -> None:
    """Set machines side by side, and play each with the others' strategies.

    A machine is VARIANT:TABLE, then :LINES and :FEATURE if it has them, and :KEY=VALUE for what a
    feature asks. Flags such as --variant and --lines fill in what a machine leaves out. Put first
    the one that you know, to see the holds that differ from its own.

    \b
    Examples:
      vp compare jacks:9-6 bonus:8-5 ddb:9-6 --coin 25c --cashback 0.3%
      vp compare 9/6 8/5 --variant ddb --lines 3
      vp compare jacks:8-6:10 jacks:8-6:10:ultimate-x
    """
    if len(names) > MOST_MACHINES:
        raise InputError(f"vp compares {MOST_MACHINES} machines at most")
    selections = [_select(name, request) for name in names]
    machines = [(each.record, require_machine(each, bet)) for each in selections]
    with progress("Solving") as report:
        results = compare_results(machines, bet, coin, cashback, speed, report)
    if as_json:
        for result, selection, (_, machine) in zip(results, selections, machines, strict=True):
            result["simple_chart"] = _simple_chart(machine, bet) if charts else None
            if any(each.warnings for each in selections):  # Else each line would get them all.
                result["warnings"] = list(selection.warnings)
            say_json(result)
        return
    say(
        *_table(results, cashback, speed),
        *_borrowing(results),
        *_differences(results, speed, everything),
    )
    if charts is not False:
        say("", "With its own simple chart, in place of perfect play:")
        for letter, result, (_, machine) in zip(ascii_uppercase, results, machines, strict=False):
            say(f"  {letter}  {_chart_words(_simple_chart(machine, bet), result['stake'] * speed)}")


def _select(name: str, shared: GameRequest) -> Selection:
    """Make a machine. What its name leaves out comes from the flags."""
    parts = _COLON.split(name)
    if _is_table(parts[0], shared.registry):
        parts.insert(0, "")
    variant, table, *more = [*parts, ""]
    options = {PAYTABLE: table} if table else {}
    for part in filter(None, more):
        key, named, value = part.partition("=")
        if not named:
            key, value = FEATURE if re.search(r"[^\W\d]", part) else LINES, part
        if key in options:
            raise InputError(f"{quoted(name)} gives its {printable(key)} twice")
        options[key] = value
    request = evolve(shared, variant=variant or shared.variant, options=shared.options | options)
    try:
        return request.select()
    except InputError as error:
        if name in str(error):
            raise
        raise InputError(f"in {quoted(name)}, {error}") from error


def _is_table(word: str, registry: Registry) -> bool:
    """Tell whether a word that is no variant is some pays, a file, or the name of a table."""
    is_named = any(variant.table_named(word) for variant in draw_variants(registry))
    return not registry.find(word) and (is_named or bool(re.match(r"\d|.*[./\\]", word)))


def _simple_chart(machine: Machine, bet: int) -> CompareResult:
    sys.stdout.flush()  # What is known already must not wait in a pipe.
    with progress("Making a chart") as report:
        return simple_chart_result(machine, bet, report)


def _table(results: Sequence[CompareResult], cashback: Fraction, speed: int) -> Iterator[str]:
    lettered = list(zip(ascii_uppercase, results, strict=False))
    yield from (f"  {letter}  {printable(result['title'])}" for letter, result in lettered)
    back = f" and {exact_percent(cashback)} cash back" if cashback else ""
    yield from ("", wrapped(f"With perfect play{back}, at {counted(speed, 'hand')} an hour:"))
    rows = [
        (
            letter,
            percent(result["return"]),
            f"{result['variance']:,.2f}",
            dollars(result["stake"]),
            dollars(result["hourly"], signed=True),
        )
        for letter, result in lettered
    ]
    yield from columns([("", "Return", "Variance", "A hand", "An hour"), *rows], "<>>>>")
    if any(result["lines"] > 1 for result in results):
        yield "  With several lines, the variance is of one line, played beside the others."


def _borrowing(results: Sequence[CompareResult]) -> Iterator[str]:
    if len(results) == 1:
        return
    yield from ("", "The return of each, played with the strategy of another:")
    letters = ascii_uppercase[: len(results)]
    returns = [result["with_strategy_of"] for result in results]
    cells = [["-" if each is None else percent(each, 2) for each in row] for row in returns]
    for start in range(0, len(results), _COLUMNS_AT_ONCE):
        part = slice(start, start + _COLUMNS_AT_ONCE)
        rows = [(letter, *row[part]) for letter, row in zip(letters, cells, strict=True)]
        heads = [f"{letter}'s" for letter in letters[part]]
        yield from columns([("", *heads), *rows], "<" + ">" * len(heads))
    if any(None in row for row in returns):
        yield wrapped(
            "A dash marks a strategy that cannot be borrowed: it is for other wild cards, or its "
            "holds turn on its own machine's multipliers or stages.",
            "  ",
        )


def _differences(results: Sequence[CompareResult], speed: int, everything: bool) -> Iterator[str]:
    for letter, result in list(zip(ascii_uppercase, results, strict=False))[1:]:
        yield ""
        if result["differs_from"] is None:
            yield wrapped(f"{letter} has a strategy of its own to learn: see vp chart.")
        else:
            yield from _changes(letter, result, result["stake"] * speed, everything)


def _changes(letter: str, result: CompareResult, coin_in: float, everything: bool) -> list[str]:
    known = ascii_uppercase[result["differs_from"]]
    if not result["differences"]:
        return [f"{letter} is played just as {known} is."]

    def cost(share: float) -> str:
        hourly = dollars(share * coin_in)
        return f"{'under $0.01' if hourly == '$0.00' else hourly} an hour"

    lost = result["return"] - result["with_strategy_of"][result["differs_from"]]
    heading = f"Playing {letter} as if it were {known} costs {cost(lost)}. What to change:"
    lines = difference_lines(
        result["differences"], lambda each: f"worth {cost(each['gain'])}", everything=everything
    )
    return [wrapped(heading), *lines]


def _chart_words(chart: CompareResult, coin_in: float) -> str:
    return (
        f"{percent(chart['return'])} from {counted(chart['lines'], 'line')}; it gives up "
        f"{percent(chart['gives_up'])}, or {dollars(chart['gives_up'] * coin_in)} an hour"
    )
