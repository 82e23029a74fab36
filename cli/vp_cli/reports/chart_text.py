"""A strategy chart for a terminal or a pipe."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

import click

from vp_app.results.chart import ChartResult, LineResult, mark_of
from vp_cli.shell.console import cards_text, styled, wrapped
from vp_engine.poker.cards import Card
from vp_engine.text import printable

_PIPE_WIDTH = 80
_NARROWEST = 40
_GAP = 2


def as_text(charts: Sequence[ChartResult]) -> Iterator[str]:
    """Set out a machine's charts one after another, above the return that they share."""
    for chart in charts:
        yield styled(_prose(chart["title"]), bold=True)
        if chart is charts[0]:
            yield _prose(chart["pays"])
        yield ""
        for paragraph in chart["guide"]:
            yield from (_prose(paragraph), "")
        yield from _lines(chart["lines"])
    yield styled(_prose(charts[0]["summary"]), bold=True)


def _prose(text: str) -> str:
    return wrapped(printable(text))


def _lines(lines: Sequence[LineResult]) -> Iterator[str]:
    """Give each line its words whole if they fit, and its example beside them or else below."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPE_WIDTH
    margin = max(len(mark_of(line)) for line in lines) + 1
    indent = " " * (margin + _GAP)
    width = max(width, _NARROWEST)
    column = min(
        len(indent) + max(len(line["text"]) for line in lines) + _GAP,
        width - max(len(click.unstyle(_example(line))) for line in lines),
    )
    for heading, section in groupby(lines, lambda line: line["section"]):
        if heading:
            yield styled(heading, bold=True)
        for line in section:
            mark = f"{mark_of(line):>{margin}}".ljust(len(indent))
            rows = _folded(line["text"], width, mark, indent + "  ")
            beside = rows.pop() if len(rows[-1]) + _GAP <= column else ""
            yield from (*rows, beside.ljust(column) + _example(line))
            for note in line["notes"]:
                rows = _folded(note, min(width, _PIPE_WIDTH), indent + "  - ", indent + "    ")
                yield from (styled(row, dim=True) for row in rows)
        yield ""


def _folded(text: str, width: int, first: str, later: str) -> list[str]:
    return textwrap.wrap(
        printable(text),
        width,
        initial_indent=first,
        subsequent_indent=later,
        break_on_hyphens=False,
    )


def _example(line: LineResult) -> str:
    cards, kept = [*map(Card, line["example"])], len(line["hold"])
    return f"[{cards_text(cards[:kept])}] {cards_text(cards[kept:])}".rstrip()
