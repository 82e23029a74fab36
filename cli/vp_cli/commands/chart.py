"""`vp chart`."""

from pathlib import Path

import click

from vp_app.results.chart import chart_results
from vp_cli.reports.chart_page import as_page
from vp_cli.reports.chart_text import as_text
from vp_cli.reports.html import require_page_target, save_page
from vp_cli.shell.console import say, say_json, wrapped
from vp_cli.shell.options import (
    Count,
    UserPath,
    bet_option,
    game_command,
    json_option,
    require_machine,
)
from vp_cli.shell.progress import progress
from vp_engine.charts import LEVELS
from vp_engine.plugins.request import GameRequest
from vp_engine.text import printable


@game_command
@click.option(
    "--level",
    type=click.Choice(list(LEVELS), case_sensitive=False),
    default="basic",
    help="The fewest lines, nearly perfect play (the default), or every exception too.",
)
@click.option(
    "--stage", type=Count(1), metavar="N", help="Show only the chart for this stage of a feature."
)
@click.option("--html", "page", type=UserPath(), help="Save the chart as a page to print.")
@bet_option
@json_option
def chart(
    request: GameRequest, level: str, stage: int | None, page: Path | None, bet: int, as_json: bool
) -> None:
    """Make a strategy chart for a pay table: a ranked list of holds, with its exact return.

    Play the first line that fits your hand. `vp simulate --strategy` plays a chart for you.

    \b
    Examples:
      vp chart --paytable 9-6 --level simple
      vp chart --variant deuces --paytable full-pay --html deuces.html
      vp chart --paytable 8-6 --lines 10 --feature ultimate-x
      vp chart --paytable 9-6 --feature multi-strike --stage 2
    """
    selection = request.select()
    machine = require_machine(selection, bet)
    if page:
        require_page_target(page)
    with progress("Making the chart") as report:
        charts = chart_results(selection.record, machine, bet, level, stage, report)
    if page:
        save_page(page, as_page(charts))
    if as_json:
        for each in charts:
            say_json(each)
    elif page:
        titles = (printable(each["title"]) for each in charts)
        say(*map(wrapped, (*titles, charts[0]["summary"])), f"Saved in {printable(str(page))}.")
    else:
        say(*as_text(charts))
