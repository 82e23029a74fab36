"""A document as lines for a terminal or a pipe."""

import shutil
import textwrap
from collections.abc import Sequence
from itertools import zip_longest

import click

from vp_app.words.review.document import Block, Cell, Document, Lines, Table
from vp_cli.shell.console import cards_text, columns, styled, wrapped
from vp_cli.shell.plots import Series, number, plot

# The widths to fold a table's words to, tried in turn until the table fits.
_FOLDS = (1000, 68, 60, 52, 44, 36, 28, 20, 14)


def as_text(document: Document) -> list[str]:
    """Lay a document out."""
    lines = [styled(document.title, bold=True), wrapped(document.opening)]
    for section in document.sections:
        lines += ["", styled(section.heading, bold=True)]
        lines.append("\n\n".join(filter(None, map(_block, section.blocks))))
    return lines


def _block(block: Block) -> str:
    match block:
        case str():
            return wrapped(block, "  ")
        case Table():
            return "\n".join(_table(block))
        case Lines(title, curves):
            series = (Series(curve.xs, curve.ys, curve.label) for curve in curves)
            return plot(*series, title=f"  {title}", x_label="hands", x_tick=_whole)
    return ""


def _table(table: Table) -> list[str]:
    room = shutil.get_terminal_size().columns
    for width in _FOLDS:
        rows = (line for row in (table.header, *table.rows) for line in _folded(row, width))
        lines = columns(rows, table.align)
        # A table without a header holds commands, which must stay whole to be pasted.
        if not table.header or all(len(click.unstyle(line)) <= room for line in lines):
            break
    return lines


def _folded(row: Sequence[Cell], width: int) -> list[tuple[str, ...]]:
    folder = textwrap.TextWrapper(width, subsequent_indent=" ", break_long_words=False)
    cells = (folder.wrap(cell) if isinstance(cell, str) else [cards_text(cell)] for cell in row)
    return list(zip_longest(*cells, fillvalue=""))


def _whole(hands: float) -> str:
    return "" if hands % 1 else number(hands)
