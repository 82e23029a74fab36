"""A strategy chart as a page to print."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from vp_app.results.chart import ChartResult, LineResult, mark_of
from vp_cli.reports.html import html_page
from vp_cli.shell.console import card_symbol
from vp_engine.poker.cards import Card

_LAYOUTS = {"long": 36, "longest": 56}
"""The classes that make a chart more compact in print, and after how many lines and notes."""

_STYLE = """
h1 { font-size: 1.5em; line-height: 1.2; margin: 0 0 .3em; }
h2 { font-size: 1.05em; margin: .8em 0 .2em; color: var(--accent); break-after: avoid; }
p { margin: .3em 0; }
.pays, .notes, .mark { color: var(--soft); }
.pays, .guide, .notes { font-size: .88em; }
.notes { flex-basis: 100%; margin: 0; padding-left: 2.3em; }
.lines { margin: .8em 0; }
article + article { margin-top: 3em; break-before: page; }
.line { display: flex; flex-wrap: wrap; gap: 0 .6em; align-items: center; padding: .2em 0;
  border-bottom: 1px solid var(--line); break-inside: avoid; }
.mark { flex: 0 0 1.4em; text-align: right; }
.text { flex: 1; min-width: 0; overflow-wrap: break-word; }
.exception .text { font-style: italic; padding-left: 1em; }
.cards { display: flex; gap: .15em; font-size: .9em; }
.card { width: 2.7em; text-align: center; white-space: nowrap; border: 1px solid transparent;
  border-radius: .25em; opacity: .65; }
.kept { border-color: currentColor; font-weight: 700; opacity: 1; }
@media screen and (max-width: 32rem) {
  .text { flex-basis: 80%; }
  .cards { margin-left: 2.2em; }
}
@page { margin: 11mm; }
@media print {
  body { font-size: 9.5pt; line-height: 1.2; max-width: none; margin: 0; padding: 0; }
  article + article { margin-top: 0; }
  .guide { display: inline; }
  .lines { margin: .4em 0 0; }
  .long { columns: 2; column-gap: 1.6em; font-size: 8.8pt; }
  .longest { font-size: 7.4pt; }
  .long .line { gap: 0 .4em; padding: .13em 0; }
  .long .card { width: 2.5em; }
  .long h2:first-child { margin-top: 0; }
}
"""


def as_page(charts: Sequence[ChartResult]) -> str:
    """Return a whole page. Each chart without exceptions prints on one sheet of A4 or Letter."""
    body = "\n".join(part for chart in charts for part in _sheet(chart))
    return html_page(charts[0]["title"], f"<main>\n{body}\n</main>", _STYLE)


def _sheet(chart: ChartResult) -> Iterator[str]:
    lines = chart["lines"]
    rows = len(lines) + sum(len(line["notes"]) for line in lines)
    yield f"<article><h1>{escape(chart['title'])}</h1>"
    yield f'<p class="pays">{escape(chart["pays"])}</p>'
    yield f"<p>{escape(chart['summary'])}</p>"
    yield from (f'<p class="guide">{escape(paragraph)}</p>' for paragraph in chart["guide"])
    yield f'<div class="lines {" ".join(name for name, most in _LAYOUTS.items() if rows > most)}">'
    for heading, section in groupby(lines, lambda line: line["section"]):
        if heading:
            yield f"<h2>{escape(heading)}</h2>"
        yield from map(_row, section)
    yield "</div></article>"


def _row(line: LineResult) -> str:
    kept = len(line["hold"])
    cards = "".join(_card(Card(name), place < kept) for place, name in enumerate(line["example"]))
    notes = f'<p class="notes">{escape(" ".join(line["notes"]))}</p>' if line["notes"] else ""
    return (
        f'<div class="line{" exception" * (line["number"] is None)}">'
        f'<span class="mark">{mark_of(line)}</span><span class="text">{escape(line["text"])}</span>'
        f'<span class="cards">{cards}</span>{notes}</div>'
    )


def _card(card: Card, is_kept: bool) -> str:
    classes = f"card{' kept' * is_kept}{' red' * (card.suit in ('d', 'h'))}"
    return f'<span class="{classes}">{card_symbol(card) if card.suit else card}</span>'
