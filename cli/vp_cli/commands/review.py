"""`vp review`."""

from pathlib import Path

import click

from vp_cli.reports.html import require_page_target, save_page
from vp_cli.shell.console import say, say_json, shell_word, warn
from vp_cli.shell.options import UserPath, installed, json_option
from vp_cli.shell.progress import progress
from vp_engine.history import open_history
from vp_engine.text import sentence


@click.command()
@click.argument("log", type=UserPath())
@click.option("--html", type=UserPath(), help="Also write the review as a page, with charts.")
@json_option
def review(log: Path, html: Path | None, as_json: bool) -> None:
    """Go over a log: mistakes, their cost, and luck.

    Every hold is weighed against the best one, and every stud bet against its odds. The result
    is split into the table's edge, the luck of the deal, mistakes and the luck of the draw.

    \b
    Examples:
      vp review alice.log
      vp review alice.log --html alice.html
    """
    from vp_cli.reports.review.fields import review_fields
    from vp_cli.reports.review.page import as_page
    from vp_cli.reports.review.telling import tell_review
    from vp_cli.reports.review.text import as_text
    from vp_engine.analysis.review import reviewer

    if html:
        require_page_target(html)
    with open_history(log, installed()) as history, progress("Reviewing") as report:
        findings = reviewer.review(history, report)
    document = tell_review(findings, shell_word(log))
    if html:
        save_page(html, as_page(document))
    if as_json:
        say_json(review_fields(findings))
    else:
        say(*as_text(document))
    for remark in findings.remarks:
        warn(sentence(remark))
    if html:
        warn(f"The page is saved in {html}.")
