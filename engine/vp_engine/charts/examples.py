"""What a section's deals show about each line: an example, and the slips to warn of."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from attrs import evolve

from vp_engine.charts.conditions import Ranks
from vp_engine.charts.deals import SUITINGS, UNFIT, ranks_of
from vp_engine.charts.lines import ChartLine
from vp_engine.charts.playing import Plays
from vp_engine.charts.section import Section
from vp_engine.charts.terms import dashed, has_low_ace
from vp_engine.solver.counting.masks import KEEP_ALL, SIZES, Flags, Indices, Ints

_WORTH_A_REMINDER = 1e-5  # Of the whole return.


def illustrated(section: Section, lines: Sequence[ChartLine], plays: Plays) -> Iterator[ChartLine]:
    """Give each line its example and its reminder. Drop any line that plays no deal."""
    deals = _PlayedDeals(section, plays)
    by_line = np.argsort(plays.places, kind="stable")
    for line, own in zip(
        lines, np.split(by_line, np.cumsum(np.bincount(plays.places))), strict=False
    ):
        if len(own):
            reminder = None if line.is_exception else deals.reminder(line, own)
            yield evolve(deals.with_example(line, own), notes=(reminder,) if reminder else ())


class _PlayedDeals:
    """The deals of a section, with the hold that the chart makes in each."""

    def __init__(self, section: Section, plays: Plays) -> None:
        self._section = section
        self._masks = plays.masks
        self._deals = np.arange(len(section.deals))
        self._losses = section.losses[self._masks, self._deals]
        self._fitting = plays.fitting
        self._has_choice = np.asarray((self._fitting & ~plays.tied).any(axis=0))
        self._distractions = [
            plays.order.min(axis=0) // UNFIT,  # Of the hands on one line, show the first.
            self._losses,
            self._holding(self._masks, has_low_ace),
            (plays.order < plays.order.max(axis=0)).sum(axis=0),  # Holds that any line names.
            -section.weights,
        ]
        self._splits_two_pair = (
            (SIZES[self._masks] == 2)
            & self._holding(self._masks, _has_one_pair)
            & self._holding(KEEP_ALL ^ self._masks, _has_one_pair)
        )

    def with_example(self, line: ChartLine, own: Ints) -> ChartLine:
        """Give a line the plainest of its own deals, with the held cards first."""
        for distraction in self._distractions:
            own = own[distraction[own] == distraction[own].min()]
        deal, game = own[len(own) // 2], self._section.game
        mask = int(self._masks[deal])
        cards = sorted(
            (not mask >> place & 1, game.deck[index] not in game.wild, index)
            for place, index in enumerate(self._section.deals.cards[:, deal].tolist())
        )
        example = tuple(game.deck[index] for _, _, index in cards)
        return evolve(line, example=example, kept=mask.bit_count())

    def reminder(self, line: ChartLine, own: Ints) -> str | None:
        """Say which cards to keep, if a line's own deals leave room for a costly doubt."""
        if self._splits_two_pair[own].any() and "two pair" not in line.text:
            both_fit = self._has_choice[own] & self._splits_two_pair[own]
            return f"From two pair, keep just {'the lower' if both_fit.any() else 'this'} pair."
        own = own[self._has_choice[own]]
        fitting = self._fitting[:, own]
        extra = (self._section.losses[:, own] - self._losses[own]) * fitting
        costs = extra / fitting.sum(axis=0) * self._section.shares[own]
        if costs.sum() < _WORTH_A_REMINDER:
            return None
        worst, column = np.unravel_index(costs.argmax(), costs.shape)
        nodes = self._section.deals.codes[[self._masks[own[column]], worst], own[column]]
        lower, higher = (dashed(ranks_of(node)) for node in (nodes // SUITINGS).tolist())
        return f"Given a choice, keep the lowest: {lower} rather than {higher}."

    def _holding(self, masks: Indices, test: Callable[[Ranks], bool]) -> Flags:
        """Test the ranks of one hold in each deal."""
        nodes = self._section.deals.codes[masks, self._deals] // SUITINGS
        passes = np.zeros(UNFIT, np.bool_)
        for node in np.flatnonzero(np.bincount(nodes)).tolist():
            passes[node] = test(ranks_of(node))
        return passes[nodes]


def _has_one_pair(ranks: Ranks) -> bool:
    return len(set(ranks)) == len(ranks) - 1
