"""A finished chart, and what it says about a deal."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np
from attrs import field, frozen

from vp_engine.charts.deals import Deals, HoldFinder
from vp_engine.charts.lines import ChartLine
from vp_engine.charts.matching import Matcher
from vp_engine.poker.cards import Cards
from vp_engine.solver.counting.masks import HOLDS, Flags, Indices, Ints
from vp_engine.solver.holds import Solver
from vp_engine.solver.progress import batches

NO_LINE = -1
"""Stands in for the index of a line, for a hold that the chart does not name."""

_BATCH = 8192  # Small enough for the working arrays to stay in the processor's cache.


@frozen(slots=False)
class Chart:
    """Lines, by their number of wild cards from the most to none. Play the first that fits.

    `expected_return` is what that returns per coin, exactly, at the pays that it was made for.
    `guide` says how to read the lines.
    A deal in an array is five indices into the deck, and a hold is a mask, as in the solver.
    """

    level: str
    lines: tuple[ChartLine, ...]
    expected_return: Fraction
    perfect_return: Fraction
    guide: tuple[str, ...]
    _solver: Solver = field(eq=False, repr=False)
    _holds: HoldFinder = field(eq=False, repr=False)

    @cached_property
    def sections(self) -> dict[int, Sequence[ChartLine]]:
        """The lines for each number of wild cards."""
        counts = dict.fromkeys(line.wilds for line in self.lines)
        return {wilds: [line for line in self.lines if line.wilds == wilds] for wilds in counts}

    def hold(self, cards: Cards) -> int:
        """Return the chart's hold for one deal."""
        return int(self.choose(self._solver.encode([cards]))[0])

    def line_of(self, cards: Cards, mask: int) -> ChartLine | None:
        """Return the line that a hold falls under. That of the chart's hold is the one to play."""
        index = self.lines_of(self._solver.encode([cards]))[0, mask]
        return None if index == NO_LINE else self.lines[index]

    def choose(self, deals: Indices) -> Ints:
        """Return the chart's hold for each of `deals[N, 5]`."""
        masks = np.empty(len(deals), np.int64)
        for wilds, rows, batch in self._batches(deals):
            masks[rows] = self._matchers[wilds].match(batch).masks
        return masks

    def allowed(self, deals: Indices) -> Flags:
        """Mark `[N, 32]` the chart's hold, and any of the same ranks that lies further right."""
        allowed = np.empty((len(deals), HOLDS), np.bool_)
        for wilds, rows, batch in self._batches(deals):
            allowed[rows] = self._matchers[wilds].match(batch).tied.T
        return allowed

    def lines_of(self, deals: Indices) -> Ints:
        """Return `[N, 32]`: the index of the first line that each hold falls under, or NO_LINE."""
        indices = np.empty((len(deals), HOLDS), np.int64)
        for wilds, rows, batch in self._batches(deals):
            section = self.sections[wilds]
            first = self.lines.index(section[0])
            places = self._matchers[wilds].places(batch).T
            indices[rows] = np.where(places < len(section), first + places, NO_LINE)
        return indices

    def contests(self, line: ChartLine) -> dict[ChartLine, Indices]:
        """Find the deals in which a line and one other are the first two to fit.

        They are listed by that other line, the nearest first, one for each class of like deals.
        """
        index = self.lines.index(line)
        deals, firsts, seconds = self._first_two
        rivals = np.select([firsts == index, seconds == index], [seconds, firsts], NO_LINE)
        found = sorted({*np.unique(rivals)} - {NO_LINE}, key=lambda at: (abs(at - index), at))
        return {self.lines[rival]: deals[rivals == rival] for rival in found}

    @cached_property
    def _first_two(self) -> tuple[Indices, Indices, Indices]:
        """Every class of deals, the first line to fit it, and the next if there is one."""
        deals, _ = self._solver.deal_classes()
        end = len(self.lines)
        indices = self.lines_of(deals).astype(np.int16)
        indices[indices == NO_LINE] = end
        firsts = indices.min(axis=1)
        indices[indices == firsts[:, None]] = end
        seconds = indices.min(axis=1)
        return deals, firsts, np.where(seconds == end, NO_LINE, seconds)

    def _batches(self, deals: Indices) -> Iterator[tuple[int, Ints, Deals]]:
        """Split deals by their number of wild cards. Yield that, some rows, and their deals."""
        counts = self._holds.count_wilds(deals.T)
        for wilds in self.sections:
            section = np.flatnonzero(counts == wilds)
            for part in batches(len(section), _BATCH):
                yield wilds, section[part], self._holds.deals(deals[section[part]].T)

    @cached_property
    def _matchers(self) -> dict[int, Matcher]:
        return {
            wilds: Matcher(self._holds, [line.rule for line in lines])
            for wilds, lines in self.sections.items()
        }
