"""A document as lines for a terminal or a pipe."""

from vp_cli.console import cards_text, columns, styled, wrapped
from vp_cli.plots import plot
from vp_cli.reports.document import Block, Cell, Document, Lines, Table


def as_text(document: Document) -> list[str]:
    """Lay a document out."""
    lines = [styled(document.title, bold=True), wrapped(document.opening)]
    for section in document.sections:
        lines += ["", styled(section.heading, bold=True)]
        blocks = filter(None, map(_block, section.blocks))
        lines.append("\n\n".join(blocks))
    return lines


def _block(block: Block) -> str:
    match block:
        case str():
            return wrapped(block, "  ")
        case Table(header, rows, align):
            cells = (map(_cell, row) for row in (header, *rows) if row)
            return "\n".join(columns(cells, align))
        case Lines(title, series):
            return plot(*series, title=f"  {title}", x_label="hands")
    return ""


def _cell(cell: Cell) -> str:
    return cell if isinstance(cell, str) else cards_text(cell) or "nothing"
