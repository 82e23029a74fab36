"""A grid of characters to draw on, which remembers the key that a click on each part stands for."""

import textwrap
from collections.abc import Iterable
from functools import lru_cache

from attrs import frozen
from rich.cells import cell_len, chop_cells, set_cell_size, split_graphemes
from textual.geometry import Region

from vp_cli.tui.drawing.palette import Ink, Theme
from vp_engine.text import printable

Row = tuple[list[str], list[Ink], list[Ink]]
"""One line's characters, their inks, and the inks that lie under them."""

_ASCII = str.maketrans(
    "♣♦♥♠─│╭╮╰╯═║╔╗╚╝░▒★✦·…▸◂←→↑↓▁▂▃▄▅▆▇█▀✓✗×●╱╲", "cdhs-|++++=#####:%**-~><<>^v__.--=##'+x*o/\\"
)
ROUND, DOUBLE, SOLID = "╭─╮│ │╰─╯", "╔═╗║ ║╚═╝", "▗▄▖▐ ▌▝▀▘"


@frozen
class Appearance:
    """What the terminal can show, and how the player likes the deck."""

    symbols: bool = True
    four_colour: bool = False
    theme: Theme = "dark"

    @property
    def solid(self) -> bool:
        """Whether shapes can have solid edges, which would be blots without colour."""
        return self.theme != "no colour" and self.symbols


class Canvas:
    """Whatever falls outside is clipped, and text is only ever text."""

    def __init__(self, width: int, height: int, appearance: Appearance) -> None:
        self.area = Region(0, 0, width, height)
        self.appearance = appearance
        felt: list[Ink] = ["felt"] * width
        self.rows: list[Row] = [([" "] * width, felt[:], felt[:]) for _ in range(height)]
        self._keys: list[tuple[Region, str]] = []

    def fill(self, region: Region, ink: Ink, character: str = " ") -> None:
        x, y, width, height = region.intersection(self.area)
        for line in range(y, y + height):
            self._put(x, line, _cells(character, self.appearance.symbols) * width, ink)
            self.rows[line][2][x : x + width] = [ink] * width

    def write(self, x: int, y: int, text: str, ink: Ink = "text") -> int:
        """Write from a point, and return the column after the text."""
        cells = _cells(text, self.appearance.symbols)
        self._put(x, y, cells, ink)
        return x + len(cells)

    def paint(self, x: int, y: int, text: str, inks: list[Ink], grounds: list[Ink]) -> None:
        """Write narrow characters, each with an ink and a ground of its own, if they all fit."""
        end = x + len(text)
        if x >= 0 and end <= self.area.width and 0 <= y < self.area.height:
            characters, over, under = self.rows[y]
            characters[x:end] = _cells(text, self.appearance.symbols)
            over[x:end], under[x:end] = inks, grounds

    def centre(self, region: Region, text: str, ink: Ink = "text") -> Region:
        """Write in the middle of a region's first line, and return the place taken."""
        text = shorten(text, region.width)
        x = region.x + (region.width - cell_len(text)) // 2
        return Region(x, region.y, self.write(x, region.y, text, ink) - x, 1)

    def write_before(self, right: int, y: int, text: str, ink: Ink = "text") -> int:
        """Write up to a column, and return the column where the text starts."""
        x = right - cell_len(text)
        self.write(x, y, text, ink)
        return x

    def stamp(self, x: int, y: int, picture: Iterable[str], ink: Ink) -> None:
        for down, line in enumerate(picture):
            self.write(x, y + down, line, ink)

    def frame(self, region: Region, ink: Ink, edges: str = ROUND) -> None:
        """Outline a region with the eight outer characters of a three-by-three picture."""
        x, y, width, height = region
        self.write(x, y, edges[0] + edges[1] * (width - 2) + edges[2], ink)
        for line in range(y + 1, y + height - 1):
            self.write(x, line, edges[3], ink)
            self.write(x + width - 1, line, edges[5], ink)
        self.write(x, y + height - 1, edges[6] + edges[7] * (width - 2) + edges[8], ink)

    def fade(self) -> None:
        """Push all that is drawn into the background."""
        for _, inks, grounds in self.rows:
            inks[:] = ["faint"] * len(inks)
            grounds[:] = ["bar"] * len(grounds)

    def bind(self, region: Region, key: str) -> None:
        """Have a click in a region stand for a key."""
        self._keys.append((region, key))

    def key_at(self, x: int, y: int) -> str:
        return next((key for region, key in reversed(self._keys) if region.contains(x, y)), "")

    def _put(self, x: int, y: int, cells: list[str], ink: Ink) -> None:
        start, end = max(x, 0), min(x + len(cells), self.area.width)
        if start >= end or not 0 <= y < self.area.height:
            return
        characters, inks, _ = self.rows[y]
        # Half of a wide character would push the rest of its line out of place.
        if not characters[start]:
            characters[start - 1] = " "
        if characters[end : end + 1] == [""]:
            characters[end] = " "
        characters[start:end] = cells[start - x : end - x]
        characters[start] = characters[start] or " "
        if cells[end - x : end - x + 1] == [""]:
            characters[end - 1] = " "
        inks[start:end] = [ink] * (end - start)


@lru_cache(maxsize=2048)  # Each frame draws much the same texts as the last.
def _cells(text: str, has_symbols: bool) -> list[str]:
    """Split text into columns. A wide character leaves the next one empty."""
    text = printable(text)
    if text.isascii() or all(" " <= each <= "~" or "─" <= each <= "▟" for each in text):
        cells = list(text)
    else:
        spans, _ = split_graphemes(text)
        cells = [c for a, b, size in spans for c in [text[a:b], *[""] * size][:size]]
    if has_symbols:
        return cells
    return [c if len(c := cell.translate(_ASCII)) == 1 and c.isascii() else "?" for cell in cells]


def line_of(region: Region, index: int) -> Region:
    """Return one line of a region; a negative index counts from the bottom."""
    return Region(region.x, (region.bottom if index < 0 else region.y) + index, region.width, 1)


def middle(region: Region, width: int, height: int) -> Region:
    """Return a region of this size, or as near as fits, in the middle of another."""
    width, height = min(width, region.width), min(height, region.height)
    left, top = (region.width - width) // 2, (region.height - height) // 2
    return Region(region.x + left, region.y + top, width, height)


def shorten(text: str, width: int) -> str:
    """Cut text to a width, and show that it was cut."""
    text = printable(text)
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def wrap(text: str, width: int) -> list[str]:
    """Fold text to a width, keeping its own line breaks."""
    lines = []
    for paragraph in map(printable, text.split("\n")):
        # textwrap counts characters, so a wide one is padded with a second while it works.
        padded = "".join("\0" * (cell_len(each) - 1) + each for each in paragraph)
        for line in textwrap.wrap(padded, width, break_on_hyphens=False) or [""]:
            lines += chop_cells(line.replace("\0", ""), width) or [""]
    return lines
