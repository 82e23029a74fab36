"""Charts as inline SVG, coloured by the page's style."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from html import escape
from itertools import accumulate

from vp_app.words.figures import figure, floored_percent
from vp_app.words.review.document import Lines, Shares, Steps
from vp_cli.shell.plots import number, padded_span, round_ticks

STYLE = """
svg { display: block; width: 100%; font-size: 13px; }
svg text { fill: var(--soft); }
svg .label { fill: var(--ink); }
svg .rule { stroke: var(--line); }
svg .zero { stroke: var(--soft); }
svg polyline { fill: none; stroke-width: 2; stroke-linejoin: round; }
svg .series-0 { stroke: var(--accent); }
svg .series-1 { stroke: var(--amber); stroke-dasharray: 7 4; }
svg .series-2 { stroke: var(--green); stroke-dasharray: 2 4; }
svg .gain { fill: var(--green); }
svg .loss { fill: var(--red); }
svg .bar { fill: var(--accent); }
"""

_WIDTH = 760
_LETTER = 7.5  # A generous width for one character of a label.
_ROW = 34

Scale = Callable[[float | Fraction], float]


def lines(chart: Lines) -> str:
    """Draw lines over a grid, with a key above it."""
    across = padded_span(x for line in chart.series for x in line.xs)
    up = padded_span(y for line in chart.series for y in line.ys)
    levels = round_ticks(*up, 6)
    left = 12 + _LETTER * max(len(number(level)) for level in levels)
    right, top, bottom = _WIDTH - 30, 40, 300
    x, y = _scale(across, left, right), _scale(up, bottom, top)
    parts = [_text((left + right) / 2, bottom + 40, "hands")]
    for level in levels:
        parts.append(_rule(left, y(level), right, y(level)))
        parts.append(_text(left - 8, y(level) + 4, number(level), "end"))
    whole = (tick for tick in round_ticks(*across, 8) if tick == int(tick))
    parts += (_text(x(tick), bottom + 22, number(tick)) for tick in whole)
    key = left
    for index, line in enumerate(chart.series):
        points = zip(map(x, line.xs), map(y, line.ys), strict=True)
        parts += _polyline(points, index), _polyline([(key, 16), (key + 28, 16)], index)
        parts.append(_text(key + 34, 20, line.label, "start", "label"))
        key += 60 + _LETTER * len(line.label)
    return _svg(chart.title, bottom + 48, parts)


def steps(chart: Steps) -> str:
    """Draw a waterfall: a bar for each step, and one from zero for the total."""
    names = [name for name, _ in chart.steps]
    ends = list(accumulate(coins for _, coins in chart.steps))
    bars = [
        (name, end - coins, end, "gain" if coins >= 0 else "loss")
        for name, (_, coins), end in zip(names, chart.steps, ends, strict=True)
    ]
    bars.append((chart.total, Fraction(), ends[-1], "bar"))
    x, height = (
        _scale(padded_span([0, *map(float, ends)]), 160, _WIDTH - 100),
        _ROW * len(bars) + 12,
    )
    parts = [_rule(x(0), 4, x(0), height - 4, "zero")]
    for row, (name, start, end, kind) in enumerate(bars):
        top, (low, high) = 12 + _ROW * row, sorted((x(start), x(end)))
        parts.append(_text(148, top + 16, name, "end", "label"))
        parts.append(_box(low, top, max(high - low, 1.5), 22, kind))
        parts.append(_text(_WIDTH - 4, top + 16, figure(end - start, signed=True), "end", "label"))
        if row < len(ends):
            parts.append(_rule(x(end), top + 22, x(end), top + _ROW, "zero"))
    return _svg(chart.title, height, parts)


def shares(chart: Shares) -> str:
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
        parts.append(_text(middle, y(share) - 6, floored_percent(share), kind="label"))
        parts.append(_text(middle, bottom + 20, label))
    return _svg(chart.title, bottom + 30, parts)


def _scale(limits: tuple[float, float], start: float, end: float) -> Scale:
    low, high = limits
    return lambda value: start + (float(value) - low) / (high - low) * (end - start)


def _svg(title: str, height: int, parts: Iterable[str]) -> str:
    opening = f'<svg viewBox="0 0 {_WIDTH} {height}" role="img" aria-label="{escape(title)}">'
    return "\n".join([opening, *parts, "</svg>"])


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
