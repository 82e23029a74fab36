"""The parts of a report. All text in them is plain, and whoever shows it keeps it so."""

from collections.abc import Sequence
from fractions import Fraction

from attrs import frozen

from vp_engine.poker.cards import Cards

Cell = str | Cards
Commands = Sequence[tuple[str, str]]
"""What to type next, each after its caption."""


@frozen
class Table:
    """Rows under a header, if it has one. `align` has a "<" or a ">" for each column."""

    header: tuple[str, ...]
    rows: Sequence[tuple[Cell, ...]]
    align: str
    ends_in_total: bool = False
    hands: tuple[int, ...] = ()
    """If each row is about a hand of the log, their numbers."""
    focus: tuple[str, ...] = ()
    """If each row is about a line of a chart, what to focus on in order to drill it."""


@frozen
class Curve:
    """One line of a plot."""

    xs: Sequence[float]
    ys: Sequence[float]
    label: str


@frozen
class Lines:
    """A plot of coins against hands."""

    title: str
    series: tuple[Curve, ...]


@frozen
class Steps:
    """Gains and losses, each starting where the last one ended; and their total."""

    title: str
    steps: Sequence[tuple[str, Fraction]]
    total: str


@frozen
class Shares:
    """A share from 0 to 1 for each of some labels."""

    title: str
    shares: Sequence[tuple[str, Fraction]]


Block = str | Table | Lines | Steps | Shares
"""`Steps` and `Shares` only picture a table beside them, so text leaves them out."""


@frozen
class Section:
    """Paragraphs, tables and charts under a heading."""

    heading: str
    blocks: Sequence[Block]


@frozen
class Document:
    """A whole report. `highlights` are a few figures, each with its caption, for a page's top."""

    title: str
    opening: str
    highlights: Sequence[tuple[str, str]]
    sections: Sequence[Section]
