"""A document as one HTML page."""

from html import escape

from vp_app.words.review.document import (
    Block,
    Cell,
    Document,
    Lines,
    Section,
    Shares,
    Steps,
    Table,
)
from vp_cli.reports.html import html_page
from vp_cli.reports.review import svg
from vp_cli.shell.console import card_symbol
from vp_engine.poker.cards import Card

_STYLE = """
:root { --green: #1a7f4b; --amber: #b26a00; }
@media screen and (prefers-color-scheme: dark) { :root { --green: #5fd095; --amber: #f0b04a; } }
body { max-width: 48rem; }
h1 { margin-bottom: .2rem; line-height: 1.2; overflow-wrap: anywhere; }
h1 + p { margin-top: 0; color: var(--soft); }
h2 { margin: 2.4rem 0 .8rem; padding-bottom: .2rem; border-bottom: 2px solid var(--line);
  font-size: 1.25rem; break-after: avoid; }
.highlights { display: grid; grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr));
  gap: .7rem; margin: 1.4rem 0; padding: 0; list-style: none; }
.highlights li { padding: .7rem .8rem; border: 1px solid var(--line); border-radius: .5rem;
  color: var(--soft); font-size: .85rem; }
.highlights b { display: block; color: var(--ink); font-size: 1.35rem; }
.wide { overflow-x: auto; margin: 1rem 0; break-inside: avoid; }
table { width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .35rem .6rem; border-bottom: 1px solid var(--line); text-align: left; }
th { color: var(--soft); font-size: .85rem; font-weight: 600; }
.number { text-align: right; white-space: nowrap; }
.total td { font-weight: 700; border-bottom: 0; }
.cards { white-space: nowrap; }
.card { display: inline-block; min-width: 1.9em; padding: 0 .1em; border: 1px solid var(--line);
  border-radius: .25rem; font-size: .9rem; font-weight: 600; text-align: center; }
figure { margin: 1rem 0; break-inside: avoid; }
figcaption { color: var(--soft); font-size: .85rem; font-weight: 600; }
"""


def as_page(document: Document) -> str:
    """Return the whole page."""
    highlights = "".join(
        f"<li><b>{escape(figure)}</b> {escape(caption)}</li>"
        for figure, caption in document.highlights
    )
    body = [
        f"<h1>{escape(document.title)}</h1>",
        f"<p>{escape(document.opening)}</p>",
        f'<ul class="highlights">{highlights}</ul>',
        *map(_section, document.sections),
    ]
    return html_page(document.title, "\n".join(body), _STYLE + svg.STYLE)


def _section(section: Section) -> str:
    blocks = "\n".join(map(_block, section.blocks))
    return f"<section>\n<h2>{escape(section.heading)}</h2>\n{blocks}\n</section>"


def _block(block: Block) -> str:
    match block:
        case str():
            return f"<p>{escape(block)}</p>"
        case Table():
            return f'<div class="wide">{_table(block)}</div>'
        case Lines():
            chart = svg.lines(block)
        case Steps():
            chart = svg.steps(block)
        case Shares():
            chart = svg.shares(block)
    return f"<figure><figcaption>{escape(block.title)}</figcaption>{chart}</figure>"


def _table(table: Table) -> str:
    def cells(tag: str, row: tuple[Cell, ...]) -> str:
        kinds = (' class="number"' if side == ">" else "" for side in table.align)
        pairs = zip(kinds, row, strict=True)
        return "".join(f"<{tag}{kind}>{_cell(cell)}</{tag}>" for kind, cell in pairs)

    rows = [f"<tr>{cells('td', row)}</tr>" for row in table.rows]
    if table.ends_in_total:
        rows[-1] = f'<tr class="total">{cells("td", table.rows[-1])}</tr>'
    header = [f"<tr>{cells('th', table.header)}</tr>"] if table.header else []
    return "\n".join(["<table>", *header, *rows, "</table>"])


def _cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return escape(cell)
    return f'<span class="cards">{" ".join(map(_card, cell))}</span>'


def _card(card: Card) -> str:
    kind = "card red" if card.suit in ("d", "h") else "card"
    return f'<span class="{kind}">{card_symbol(card)}</span>'
