"""`vp review`."""

from fractions import Fraction
from pathlib import Path

import click

from vp_app.results.review import review_result
from vp_app.words.review.document import Commands
from vp_app.words.review.pace import Pace
from vp_app.words.review.telling import tell_review
from vp_cli.reports.html import require_page_target, save_page
from vp_cli.reports.review.page import as_page
from vp_cli.reports.review.text import as_text
from vp_cli.shell.amounts import coin_option, speed_option
from vp_cli.shell.computer import default_log
from vp_cli.shell.console import say, say_json, shell_word, warn
from vp_cli.shell.options import UserPath, installed, json_option
from vp_cli.shell.progress import progress
from vp_engine.coaching.review import reviewer
from vp_engine.history import open_history
from vp_engine.text import sentence


@click.command()
@click.argument("log", type=UserPath(), required=False)
@click.option("--html", type=UserPath(), help="Also write the review as a page, with charts.")
@coin_option
@speed_option
@json_option
def review(log: Path | None, html: Path | None, coin: Fraction, speed: int, as_json: bool) -> None:
    """Go over a log: mistakes, their cost, and luck.

    Every hold is weighed against the best one, and every stud bet against its odds. The result
    is split into the table's edge, the luck of the deal, mistakes and the luck of the draw.
    Without LOG, it goes over the game that vp play keeps for you.

    \b
    Examples:
      vp review
      vp review alice.log --html alice.html
    """
    if html:
        require_page_target(html)
    with open_history(log or default_log(), installed()) as history, progress("Reviewing") as bar:
        findings = reviewer.review(history, bar)
    pace = Pace(coin, speed)
    document = tell_review(findings, pace, _next_commands(log))
    if html:
        save_page(html, as_page(document))
    if as_json:
        say_json(review_result(findings, pace))
    else:
        say(*as_text(document))
    for remark in findings.remarks:
        warn(sentence(remark))
    if html:
        warn(f"The page is saved in {html}.")


def _next_commands(log: Path | None) -> Commands:
    replay = f"vp replay {shell_word(log)}" if log else "vp replay"
    train = f"vp train --log {shell_word(log)}" if log else "vp train"
    return [("To see why:", f"{replay} --mistakes"), ("To practise them:", train)]
