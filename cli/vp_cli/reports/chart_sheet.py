"""A strategy chart set out for people, and as a page to print."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape

from attrs import frozen

from vp_cli.reports.html import html_page
from vp_cli.shell.console import card_symbol
from vp_cli.words import voice
from vp_cli.words.figures import percent
from vp_engine.analysis.charts import Chart, Line
from vp_engine.analysis.hold_kinds import spelt, wild_noun
from vp_engine.draw.game import DrawGame
from vp_engine.game.events import GameChosen
from vp_engine.poker.cards import Cards
from vp_engine.text import counted, printable

_EXCEPTION = "*"
_LAYOUTS = {"long": 30, "longest": 44}
"""The classes that make a chart more compact in print, and after how many rows."""

_STYLE = """
h1 { font-size: 1.5em; line-height: 1.2; margin: 0 0 .3em; }
h2 { font-size: 1.05em; margin: .8em 0 .2em; color: var(--accent); break-after: avoid; }
p { margin: .3em 0; }
.pays, ul, .mark { color: var(--soft); }
.pays, ul { font-size: .88em; }
ul { padding-left: 1.2em; }
main { margin: .8em 0; }
.line { display: flex; gap: .6em; align-items: center; padding: .2em 0;
  border-bottom: 1px solid var(--line); break-inside: avoid; }
.mark { flex: 0 0 1.4em; text-align: right; }
.text { flex: 1; min-width: 0; overflow-wrap: break-word; }
.exception .text { font-style: italic; padding-left: 1em; }
.cards { display: flex; gap: .15em; font-size: .9em; }
.card { width: 2.7em; text-align: center; white-space: nowrap; border: 1px solid transparent;
  border-radius: .25em; opacity: .65; }
.kept { border-color: currentColor; font-weight: 700; opacity: 1; }
@media screen and (max-width: 32rem) {
  .line { flex-wrap: wrap; }
  .text { flex-basis: 80%; }
  .cards { margin-left: 2.2em; }
}
@page { margin: 11mm; }
@media print {
  body { font-size: 9.5pt; line-height: 1.2; max-width: none; margin: 0; padding: 0; }
  ul { font-size: 7.4pt; margin: 0; }
  .long { columns: 2; column-gap: 1.6em; font-size: 8.8pt; }
  .longest { font-size: 7.4pt; }
  .long .line { gap: .4em; padding: .13em 0; }
  .long .card { width: 2.5em; }
  .long h2:first-child { margin-top: 0; }
}
"""


@frozen
class Entry:
    """A line as it is shown. Its `mark` is its number, or a star for an exception."""

    mark: str
    text: str
    kept: Cards
    discarded: Cards


@frozen
class Sheet:
    """The words of a chart, safe to print. A game with no wild cards has one part, unheaded."""

    title: str
    pays: str
    parts: Mapping[str, Sequence[Entry]]
    summary: str
    notes: Sequence[str]


def sheet_of(chart: Chart, record: GameChosen, game: DrawGame, bet: int) -> Sheet:
    """Put a chart into words."""
    title = f"{voice.game_name(record)}, betting {voice.coins(bet)}: the {chart.level} chart"
    pays = ", ".join(f"{pay.label} {pay.at(bet):,}" for pay in game.pays)
    parts = {
        f"With {spelt(wilds, wild_noun(game))}" if game.wild else "": list(_entries(lines))
        for wilds, lines in chart.sections.items()
    }
    return Sheet(
        printable(title), printable(f"Pays per coin: {pays}."), parts, _summary(chart), chart.notes
    )


def page_of(sheet: Sheet) -> str:
    """Return a whole page. A chart without exceptions prints on one sheet of A4 or Letter."""
    rows = [
        row
        for heading, entries in sheet.parts.items()
        for row in (*[f"<h2>{escape(heading)}</h2>"] * bool(heading), *map(_row, entries))
    ]
    notes = (*sheet.notes, "Each example keeps the cards in boxes.")
    layout = " ".join(name for name, most in _LAYOUTS.items() if len(rows) > most)
    body = [
        f"<h1>{escape(sheet.title)}</h1>",
        f'<p class="pays">{escape(sheet.pays)}</p>',
        f"<p>{escape(sheet.summary)}</p>",
        f'<main class="{layout}">',
        *rows,
        "</main>",
        f"<ul>{''.join(f'<li>{escape(note)}</li>' for note in notes)}</ul>",
    ]
    return html_page(sheet.title, "\n".join(body), _STYLE)


def _entries(lines: Sequence[Line]) -> Iterator[Entry]:
    for line in lines:
        mark = str(line.number or _EXCEPTION)
        kept, discarded = line.example[: line.kept], line.example[line.kept :]
        yield Entry(mark, printable(line.text), kept, discarded)


def _summary(chart: Chart) -> str:
    exceptions = sum(line.is_exception for line in chart.lines)
    size = counted(len(chart.lines) - exceptions, "line")
    if exceptions:
        size += f" and {counted(exceptions, 'exception')} ({_EXCEPTION})"
    perfect = f"against {percent(chart.perfect_return)} for perfect play"
    if chart.expected_return == chart.perfect_return:
        perfect = "which is perfect play"
    return f"Return: {percent(chart.expected_return)} from {size}, {perfect}."


def _row(entry: Entry) -> str:
    cards = "".join(
        f'<span class="card{kept}{" red" * (card.suit in ("d", "h"))}">'
        f"{card_symbol(card) if card.suit else card}</span>"
        for kept, group in ((" kept", entry.kept), ("", entry.discarded))
        for card in group
    )
    return (
        f'<div class="line{" exception" * (entry.mark == _EXCEPTION)}">'
        f'<span class="mark">{entry.mark}</span><span class="text">{escape(entry.text)}</span>'
        f'<span class="cards">{cards}</span></div>'
    )
