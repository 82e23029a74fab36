"""A document as one HTML file to print, which can load and run nothing."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import singledispatch
from html import escape
from importlib.resources import files
from itertools import accumulate, groupby

from vp_app import document as doc
from vp_app.text import card_symbol
from vp_app.words.figures import figure, floored_percent, number, padded_span, round_ticks
from vp_engine.poker.cards import Card

# Every release begins its reports so, and knows an earlier one by it.
OPENING = (
    '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
    '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
)
_LAYOUTS = {"long": 36, "longest": 56}
"""The classes that make a chart more compact in print, and after how many lines and notes."""
_WIDTH = 760
_LETTER = 7.5  # A generous width for one character of a label.
_ROW = 34

Scale = Callable[[float | Fraction], float]


def as_html(document: doc.Document) -> str:
    """Return the whole file. A chart without exceptions prints on one sheet of A4 or Letter."""
    style = files("vp_app").joinpath("paper.css").read_text(encoding="utf-8")
    title = escape(document.title)
    return (
        f"{OPENING}<title>{title}</title>\n<style>\n{style}</style>\n</head>\n"
        f"<body>\n<h1>{title}</h1>\n{_blocks(document.blocks)}\n</body>\n</html>\n"
    )


def _blocks(blocks: Sequence[doc.Block]) -> str:
    return "\n".join(map(_block, blocks))


@singledispatch
def _block(block: doc.Block) -> str:
    """Draw a block. Those that take more than a line are registered below."""
    match block:
        case doc.Paragraph(text, tone):
            return f'<p class="{tone}">{_prose(text)}</p>'
        case doc.Figures(figures):
            shown = (f"<li><b>{escape(it.value)}</b> {escape(it.caption)}</li>" for it in figures)
            return f'<ul class="highlights">{"".join(shown)}</ul>'
        case doc.Items(items):
            shown = (f"<li>{'<br>'.join(map(_prose, item))}</li>" for item in items)
            return f"<ul>{''.join(shown)}</ul>"
        case doc.Details():
            return f'<div class="folded">{_blocks(block.blocks)}</div>'
        case doc.Section(heading, blocks, is_sheet):
            tag = "article" if is_sheet else "section"
            title = heading and f"<h2>{escape(heading)}</h2>"
            return f"<{tag}>\n{title}\n{_blocks(blocks)}\n</{tag}>"
    return ""  # Paper has no use for links.


@_block.register
def _grid(grid: doc.Grid) -> str:
    def cells(tag: str, row: tuple[doc.Cell, ...]) -> str:
        kinds = (' class="number"' if side == ">" else "" for side in grid.align)
        pairs = zip(kinds, row, strict=True)
        return "".join(f"<{tag}{kind}>{_prose([cell])}</{tag}>" for kind, cell in pairs)

    rows = [f"<tr>{cells('td', row)}</tr>" for row in grid.rows]
    if grid.ends_in_total:
        rows[-1] = f'<tr class="total">{cells("td", grid.rows[-1])}</tr>'
    header = [f"<tr>{cells('th', grid.header)}</tr>"] if grid.header else []
    return "\n".join(['<div class="wide"><table>', *header, *rows, "</table></div>"])


@_block.register
def _chart_lines(chart: doc.ChartLines) -> str:
    length = len(chart.rows) + sum(len(row.notes) for row in chart.rows)
    layout = " ".join(name for name, most in _LAYOUTS.items() if length > most)
    parts = [f'<div class="lines {layout}">']
    for heading, rows in groupby(chart.rows, lambda row: row.section):
        parts += f"<h3>{escape(heading)}</h3>" if heading else "", *map(_chart_row, rows)
    return "\n".join([*parts, "</div>"])


def _chart_row(row: doc.ChartRow) -> str:
    cards = "".join(_card(card, place < row.kept) for place, card in enumerate(row.example))
    notes = f'<p class="notes">{escape(" ".join(row.notes))}</p>' if row.notes else ""
    return (
        f'<div class="line{" exception" * row.is_exception}">'
        f'<span class="mark">{escape(row.mark)}</span><span class="text">{escape(row.text)}</span>'
        f'<span class="example">{cards}</span>{notes}</div>'
    )


def _prose(text: Iterable[doc.Cell]) -> str:
    return "".join(
        escape(it)
        if isinstance(it, str)
        else f'<span class="cards">{" ".join(map(_card, it))}</span>'
        for it in text
    )


def _card(card: Card, is_kept: bool = False) -> str:
    classes = f"card{' kept' * is_kept}{' red' * (card.suit in ('d', 'h'))}"
    return f'<span class="{classes}">{card_symbol(card) if card.suit else card}</span>'


@_block.register
def _plot(chart: doc.Plot) -> str:
    """Draw lines over a grid, with a key above it."""
    across = padded_span(x for line in chart.curves for x in line.xs)
    up = padded_span(y for line in chart.curves for y in line.ys)
    levels = round_ticks(*up, 6)
    left = 12 + _LETTER * max(len(chart.y_tick.format(number(level))) for level in levels)
    right, top, bottom = _WIDTH - 30, 40, 300
    x, y = _scale(across, left, right), _scale(up, bottom, top)
    parts = [_text((left + right) / 2, bottom + 40, chart.x_label)]
    for level in levels:
        parts.append(_rule(left, y(level), right, y(level)))
        parts.append(_text(left - 8, y(level) + 4, chart.y_tick.format(number(level)), "end"))
    whole = (tick for tick in round_ticks(*across, 8) if tick == int(tick))
    parts += (_text(x(tick), bottom + 22, chart.x_tick.format(number(tick))) for tick in whole)
    key = left
    for index, line in enumerate(chart.curves):
        points = zip(map(x, line.xs), map(y, line.ys), strict=True)
        parts.append(_polyline(points, index))
        if line.label:
            parts.append(_polyline([(key, 16), (key + 28, 16)], index))
            parts.append(_text(key + 34, 20, line.label, "start", "label"))
        key += 60 + _LETTER * len(line.label)
    return _svg(chart.caption, bottom + 48, parts)


@_block.register
def _steps(chart: doc.Steps) -> str:
    """Draw a waterfall: a bar for each step, and one from zero for the total."""
    ends = list(accumulate(coins for _, coins in chart.steps))
    bars = [
        (name, end - coins, end, "gain" if coins >= 0 else "loss")
        for (name, coins), end in zip(chart.steps, ends, strict=True)
    ]
    bars.append((chart.total, 0, ends[-1], "bar"))
    x, height = _scale(padded_span([0, *ends]), 160, _WIDTH - 100), _ROW * len(bars) + 12
    parts = [_rule(x(0), 4, x(0), height - 4, "zero")]
    for row, (name, start, end, kind) in enumerate(bars):
        top, (low, high) = 12 + _ROW * row, sorted((x(start), x(end)))
        parts.append(_text(148, top + 16, name, "end", "label"))
        parts.append(_box(low, top, max(high - low, 1.5), 22, kind))
        change = figure(Fraction(end - start), signed=True)
        parts.append(_text(_WIDTH - 4, top + 16, change, "end", "label"))
        if row < len(ends):
            parts.append(_rule(x(end), top + 22, x(end), top + _ROW, "zero"))
    return _svg(chart.caption, height, parts)


@_block.register
def _shares(chart: doc.Shares) -> str:
    """Draw a column for each share, on a scale from 0 to 100%."""
    left, bottom = 48, 190
    y, slot = _scale((0, 1), bottom, 28), (_WIDTH - left) / len(chart.shares)
    parts = []
    for level in (Fraction(quarter, 4) for quarter in range(5)):
        parts.append(_rule(left, y(level), _WIDTH, y(level)))
        parts.append(_text(left - 8, y(level) + 4, f"{level * 100}%", "end"))
    for place, (label, share) in enumerate(chart.shares):
        middle = left + slot * (place + 0.5)
        parts.append(_box(middle - slot * 0.3, y(share), slot * 0.6, bottom - y(share), "bar"))
        shown = floored_percent(Fraction(str(share)))
        parts.append(_text(middle, y(share) - 6, shown, kind="label"))
        parts.append(_text(middle, bottom + 20, label))
    return _svg(chart.caption, bottom + 30, parts)


def _scale(limits: tuple[float, float], start: float, end: float) -> Scale:
    low, high = limits
    return lambda value: start + (float(value) - low) / (high - low) * (end - start)


def _svg(title: str, height: int, parts: Iterable[str]) -> str:
    opening = f'<svg viewBox="0 0 {_WIDTH} {height}" role="img" aria-label="{escape(title)}">'
    caption = f"<figure><figcaption>{escape(title)}</figcaption>"
    return "\n".join([caption, opening, *parts, "</svg></figure>"])


def _text(x: float, y: float, words: str, anchor: str = "middle", kind: str = "tick") -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f'<text class="{kind}" {place}>{escape(words)}</text>'


def _rule(x1: float, y1: float, x2: float, y2: float, kind: str = "rule") -> str:
    return f'<line class="{kind}" x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}"/>'


def _box(x: float, y: float, width: float, height: float, kind: str) -> str:
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return f'<rect class="{kind}" x="{x:.1f}" y="{y:.1f}" {size} rx="2"/>'


def _polyline(points: Iterable[tuple[float, float]], index: int) -> str:
    places = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline class="series-{index}" points="{places}"/>'
