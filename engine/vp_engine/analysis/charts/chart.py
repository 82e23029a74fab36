"""A finished chart."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np
from attrs import field, frozen

from vp_engine.analysis.charts.deals import Reader
from vp_engine.analysis.charts.follower import Follower
from vp_engine.analysis.charts.lines import Line
from vp_engine.analysis.counting.masks import Indices, Ints

_BATCH = 8192  # Small enough for the working arrays to stay in the processor's cache.


@frozen(slots=False)
class Chart:
    """Lines, by their number of wild cards from the most to none. Play the first that fits.

    `expected_return` is what that returns per coin, exactly; `notes` say how to read the lines.
    """

    level: str
    lines: tuple[Line, ...]
    expected_return: Fraction
    perfect_return: Fraction
    notes: tuple[str, ...]
    _reader: Reader = field(eq=False, repr=False)

    @cached_property
    def sections(self) -> dict[int, Sequence[Line]]:
        """The lines for each number of wild cards."""
        counts = dict.fromkeys(line.wilds for line in self.lines)
        return {wilds: [line for line in self.lines if line.wilds == wilds] for wilds in counts}

    def choose(self, deals: Indices) -> Ints:
        """Return the chart's hold, as a mask, for each of `deals[N, 5]` (indices into the deck)."""
        masks = np.empty(len(deals), np.int64)
        counts = self._reader.count_wilds(deals.T)
        for wilds, follower in self._followers.items():
            section = np.flatnonzero(counts == wilds)
            for start in range(0, len(section), _BATCH):
                batch = section[start : start + _BATCH]
                masks[batch] = follower.follow(self._reader.deals(deals[batch].T)).masks
        return masks

    @cached_property
    def _followers(self) -> dict[int, Follower]:
        return {
            wilds: Follower(self._reader, [line.rule for line in lines])
            for wilds, lines in self.sections.items()
        }
