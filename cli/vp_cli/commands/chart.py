"""`vp chart`."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vp_cli.reports.html import require_page_target, save_page
from vp_cli.shell.console import cards_text, columns, say, say_json, styled, wrapped
from vp_cli.shell.options import UserPath, bet_option, game_command, json_option, require_draw_game
from vp_cli.shell.progress import progress
from vp_engine.plugins.request import GameRequest
from vp_engine.text import printable

if TYPE_CHECKING:
    from vp_cli.reports.chart_sheet import Entry, Sheet

_BESIDE_TEXT = 31  # Columns for a line's number and its example.
_NARROWEST_TEXT = 24


@game_command
@click.option(
    "--level",
    type=click.Choice(["simple", "basic", "perfect"], case_sensitive=False),
    default="basic",
    help="The fewest lines, nearly perfect play (the default), or every exception too.",
)
@click.option("--html", "page", type=UserPath(), help="Save the chart as a page to print.")
@bet_option
@json_option
def chart(request: GameRequest, level: str, page: Path | None, bet: int, as_json: bool) -> None:
    """Make a strategy chart for a pay table: a ranked list of holds, with its exact return.

    Play the first line that fits your hand. `vp simulate --strategy` plays a chart for you.

    \b
    Examples:
      vp chart --paytable 9-6 --level simple
      vp chart --variant deuces --paytable full-pay --html deuces.html
    """
    selection = request.select()
    game = require_draw_game(selection, bet)
    if page:
        require_page_target(page)
    from vp_cli.reports.chart_sheet import page_of, sheet_of
    from vp_cli.results.chart import chart_result
    from vp_engine.analysis.charts import build_chart

    with progress("Making the chart") as report:
        made = build_chart(game, bet, level, report)
    sheet = sheet_of(made, selection.record, game, bet)
    if page:
        save_page(page, page_of(sheet))
    if as_json:
        say_json(chart_result(made, selection.record, game, bet))
    elif page:
        say(sheet.title, wrapped(sheet.summary), f"Saved in {printable(str(page))}.")
    else:
        say(*_text(sheet))


def _text(sheet: "Sheet") -> Iterator[str]:
    yield from (styled(sheet.title, bold=True), wrapped(sheet.pays), "")
    rows = [list(_rows(entries)) for entries in sheet.parts.values()]
    aligned = iter(columns((row for part in rows for row in part), "><<", indent=" "))
    for heading, part in zip(sheet.parts, rows, strict=True):
        if heading:
            yield styled(heading, bold=True)
        yield from (next(aligned) for _ in part)
        yield ""
    yield from (styled(wrapped(sheet.summary), bold=True), "")
    for note in (*sheet.notes, "Each example keeps the cards in brackets."):
        yield "- " + wrapped(note, "  ").lstrip()


def _rows(entries: Sequence["Entry"]) -> Iterator[tuple[str, str, str]]:
    """Fold long lines for a narrow terminal. In a pipe or a file, each stays whole."""
    room = max(shutil.get_terminal_size().columns - _BESIDE_TEXT, _NARROWEST_TEXT)
    for entry in entries:
        first, *rest = textwrap.wrap(
            entry.text,
            room if sys.stdout.isatty() else len(entry.text),
            subsequent_indent="  ",
            break_on_hyphens=False,
        )
        yield entry.mark, first, f"[{cards_text(entry.kept)}] {cards_text(entry.discarded)}"
        yield from (("", more, "") for more in rest)
