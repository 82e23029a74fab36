"""An answer as people read it. The terminal, HTML and the page each draw one in their own way.

All text in it is plain, and whoever draws it keeps it so.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from vp_app.text import Text
from vp_engine.poker.cards import Cards

Cell = str | Cards
Tone = Literal["plain", "strong", "soft", "line"]
"""A terminal never folds a "line", so that a script or a search finds it whole."""


class Link(Struct, frozen=True):
    """Something to do next, on a machine if it needs one, which is named as in `vp compare`.

    `values` are text, named as the flags of `vp play`, `vp train` or `vp replay`.
    """

    label: str
    action: Literal["play", "drill", "replay", "keep"]
    machine: str = ""
    values: dict[str, str] = {}


class _Block(Struct, frozen=True, tag=True):
    """In JSON, a block's `type` is the name of its class."""


class Paragraph(_Block, frozen=True):
    """Words, with any cards as cards."""

    text: Text
    tone: Tone = "plain"


class Figure(Struct, frozen=True):
    """A number to show large, over its caption."""

    value: str
    caption: str


class Figures(_Block, frozen=True):
    """The answer at a glance. The words say it too, so a terminal leaves these out."""

    figures: list[Figure]


class Grid(_Block, frozen=True):
    """Rows under a header, if it has one. `align` has a "<" or a ">" for each column."""

    header: tuple[str, ...]
    rows: Sequence[tuple[Cell, ...]]
    align: str
    ends_in_total: bool = False
    links: list[Link | None] = []
    """Where each row leads, if any does."""


class Curve(Struct, frozen=True):
    """One line of a plot. Its label, if it has one, goes in the key."""

    xs: list[float]
    ys: list[float]
    label: str = ""


class Plot(_Block, frozen=True):
    """Curves over two axes. A tick reads as its axis's pattern, with the number in place of {}."""

    caption: str
    curves: list[Curve]
    x_label: str = ""
    x_tick: str = "{}"
    y_tick: str = "{}"


class Steps(_Block, frozen=True):
    """Gains and losses, each starting where the last ended, and their total. It pictures a grid."""

    caption: str
    steps: list[tuple[str, float]]
    total: str


class Shares(_Block, frozen=True):
    """A share from 0 to 1 for each of some labels. It pictures a grid."""

    caption: str
    shares: list[tuple[str, float]]


class ChartRow(Struct, frozen=True):
    """A line of a strategy chart. Of its example, the first `kept` cards are held."""

    section: str
    mark: str
    text: str
    example: Cards
    kept: int
    notes: list[str]
    is_exception: bool
    link: Link | None


class ChartLines(_Block, frozen=True):
    """A strategy chart's lines, in order. A new `section` starts under that heading."""

    rows: list[ChartRow]


class Items(_Block, frozen=True):
    """A list. Each item is a few short lines, of which the first leads."""

    items: list[list[Text]]


class Links(_Block, frozen=True):
    """What to do next: buttons on a screen, and commands in a terminal."""

    links: list[Link]


class Details(_Block, frozen=True):
    """Blocks that are folded away under a summary. While they are, `brief` stands in for them.

    Paper shows the blocks. So does a terminal, unless there is a brief and it has a way to unfold.
    """

    summary: str
    blocks: "list[Block]"
    brief: "list[Block]" = []


class Section(_Block, frozen=True):
    """Blocks under a heading. One that is a sheet prints on a page of its own."""

    heading: str
    blocks: "list[Block]"
    is_sheet: bool = False


Block = (
    Paragraph
    | Figures
    | Grid
    | Plot
    | Steps
    | Shares
    | ChartLines
    | Items
    | Links
    | Details
    | Section
)


class Document(Struct, frozen=True):
    """A whole answer. If it is for one machine, its title names that and the bet."""

    title: str
    blocks: list[Block]
    machine: str = ""
    bet: int | None = None
    notes: list[str] = []
    """How the input was read, and what could not be checked."""
    links: list[Link] = []
    """What a screen offers to do next on its machine."""
    paper: str = ""
    """For a screen to save, the whole as an HTML file, if it is one to print."""


def sections(*parts: tuple[str, Iterable[Block]]) -> list[Block]:
    """Make a section of each heading that has any blocks."""
    made = (Section(heading, list(blocks)) for heading, blocks in parts)
    return [section for section in made if section.blocks]


def words(*text: str | Cards, tone: Tone = "plain") -> Paragraph:
    """Make a paragraph."""
    return Paragraph(text, tone)
