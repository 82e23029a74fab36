"""A screen as an SVG that needs no particular font.

Textual's own export links to a web font and leaves seams between block characters. Here blocks
and lines are shapes, as a modern terminal draws them, and each word is pinned to its cells.
"""

import re
from collections import defaultdict
from html import escape
from itertools import groupby

from rich.cells import cell_len

WIDTH, HEIGHT, MARGIN = 10, 20, 12
_TERMINAL = "#14161f"
_WORD = re.compile("[^ ─-▟]+")
_FONTS = "'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono',monospace"
# The quarters that each block fills: upper left, upper right, lower left, lower right.
_QUARTERS = {block: bits for bits, block in enumerate(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█") if bits}
_EIGHTHS = {block: eighths for eighths, block in enumerate("▁▂▃▄▅▆▇", 1)}
_LINES = {
    "─": "m0 10h10",
    "│": "m5 0v20",
    "╭": "m10 10q-5 0-5 5v5",
    "╮": "m0 10q5 0 5 5v5",
    "╰": "m10 10q-5 0-5-5v-5",
    "╯": "m0 10q5 0 5-5v-5",
}


def to_svg(strips, title):
    grounds, blocks, shades, lines = (defaultdict(list) for _ in range(4))
    texts = []
    for row, strip in enumerate(strips):
        x, y = 0, row * HEIGHT
        for text, style, _ in strip:
            ink, ground = _colours(style)
            grounds[ground].append(_box(x, y, cell_len(text) * WIDTH, HEIGHT))
            texts += (_word(x, y, found, ink, style.bold) for found in _WORD.finditer(text))
            for character, run in groupby(text):
                count = len(list(run))
                step = cell_len(character) * WIDTH
                places = [x + step * index for index in range(count)]
                if character == "░":
                    shades[ink].append(_box(x, y, count * WIDTH, HEIGHT))
                elif character in _QUARTERS or character in _EIGHTHS:
                    blocks[ink] += _block(character, places, y)
                elif character in _LINES:
                    lines[ink] += (f"M{left} {y}{_LINES[character]}" for left in places)
                x += step * count
    width, height = strips[0].cell_length * WIDTH + 2 * MARGIN, len(strips) * HEIGHT + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"',
            f'viewBox="{-MARGIN} {-MARGIN} {width} {height}" role="img">',
            f"<title>{escape(title)}</title>",
            f'<rect x="{-MARGIN}" y="{-MARGIN}" width="{width}" height="{height}" rx="10"',
            f'fill="{_TERMINAL}"/>',
            '<g shape-rendering="crispEdges">',
            *_paths(grounds, 'fill="{}"'),
            *_paths(blocks, 'fill="{}"'),
            *_paths(shades, 'fill="{}" opacity=".2"'),
            "</g>",
            *_paths(lines, 'fill="none" stroke="{}" stroke-width="1.4"'),
            f'<g font-family="{_FONTS}" font-size="16.5" text-anchor="middle">',
            *texts,
            "</g></svg>\n",
        ]
    )


def _colours(style):
    ink, ground = (
        fallback if colour is None or colour.is_default else colour.get_truecolor().hex
        for colour, fallback in ((style.color, "#d0d0d0"), (style.bgcolor, _TERMINAL))
    )
    return (ground, ink) if style.reverse else (ink, ground)


def _box(x, y, width, height):
    return f"M{x} {y:g}h{width}v{height:g}h-{width}z"


def _block(character, places, y):
    if eighths := _EIGHTHS.get(character):
        height = HEIGHT * eighths / 8
        return [_box(places[0], y + HEIGHT - height, len(places) * WIDTH, height)]
    boxes = []
    for half in range(2):
        filled, top = _QUARTERS[character] >> 2 * half & 3, y + half * HEIGHT // 2
        if filled == 3:
            boxes.append(_box(places[0], top, len(places) * WIDTH, HEIGHT // 2))
        elif filled:
            shift = (filled - 1) * WIDTH // 2
            boxes += (_box(left + shift, top, WIDTH // 2, HEIGHT // 2) for left in places)
    return boxes


def _word(x, y, found, ink, is_bold):
    width = cell_len(found[0]) * WIDTH
    middle = x + cell_len(found.string[: found.start()]) * WIDTH + width // 2
    style = ' font-weight="bold"' * bool(is_bold) + f' textLength="{width}"' * (len(found[0]) > 1)
    return f'<text x="{middle}" y="{y + 16}" fill="{ink}"{style}>{escape(found[0])}</text>'


def _paths(shapes, attributes):
    return [f'<path {attributes.format(ink)} d="{"".join(d)}"/>' for ink, d in shapes.items()]
