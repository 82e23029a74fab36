"""From a game to its chart."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from math import comb

import numpy as np
from attrs import evolve, frozen

from vp_engine.charts.candidates import LINE_EFFORT, candidates_for
from vp_engine.charts.chart import Chart
from vp_engine.charts.deals import SectionDeals, sections_of
from vp_engine.charts.layout import lay_out, line_from, phrase_of
from vp_engine.charts.lines import ChartLine
from vp_engine.charts.losses import WHOLE_RETURN, tabulate_losses
from vp_engine.charts.matching import Matcher, Matches
from vp_engine.charts.notes import explained, guide_to, illustrated
from vp_engine.charts.penalty_lines import with_exceptions
from vp_engine.charts.search import ChartSearch, Pick, Picks
from vp_engine.draw.game import DrawGame
from vp_engine.poker.cards import HAND_SIZE
from vp_engine.solver.hold_kinds import spelt, wild_noun
from vp_engine.solver.holds import solver_for
from vp_engine.solver.progress import Progress, no_progress


@frozen
class _Level:
    """A line must add a share of the whole return: the last of `prices`, or more to stay short.

    Searching at a higher price first settles the main lines before the details can get in the way.
    """

    prices: tuple[float, ...]
    most_lines: int
    exceptions: bool = False


_BASIC = _Level((1.5e-6,), 70)
LEVELS = {
    "simple": _Level((7e-4, 1.7e-4), 35),
    "basic": _BASIC,
    "perfect": evolve(_BASIC, exceptions=True),
}
_STAGES = 3


def build_chart(
    game: DrawGame,
    bet: int,
    level: str,
    progress: Progress = no_progress,
    pays: Sequence[int | Fraction] | None = None,
) -> Chart:
    """Work out the "simple", "basic" or "perfect" chart of a game at one bet.

    Other `pays`, one for each row, change what the rows are worth but not which hands fit them.
    """
    solver = solver_for(game, bet).repriced(pays) if pays else solver_for(game, bet)
    perfect = solver.expected_return
    sections = list(sections_of(game, bet, solver))
    searches = [ChartSearch(tabulate_losses(part, list(candidates_for(part)))) for part in sections]
    progress(1, _STAGES)
    found = _search(searches, LEVELS[level])
    progress(2, _STAGES)
    lines: list[ChartLine] = []
    lost = Fraction()
    for section, search, picks in zip(sections, searches, found, strict=True):
        written = _write(section, search, picks, LEVELS[level])
        matches = Matcher(section.holds, [line.rule for line in written]).match(section.deals)
        lines += illustrated(section, written, matches)
        lost += _lost(section, matches) / (solver.scale * comb(len(game.deck), HAND_SIZE))
    finished = tuple(_presented(game, lines))
    holds = sections[0].holds
    return Chart(level, finished, perfect - lost, perfect, guide_to(game), solver, holds)


def _search(searches: Sequence[ChartSearch], level: _Level) -> list[Picks]:
    """Search every section, raising the price of a line until the chart is short enough."""

    def improved(found: Sequence[Picks], price: float) -> list[Picks]:
        unit = int(price * WHOLE_RETURN / LINE_EFFORT)
        return [search.improve(old, unit) for search, old in zip(searches, found, strict=True)]

    found: list[Picks] = [() for _ in searches]
    for price in level.prices:
        found = improved(found, price)
    while sum(map(len, map(lay_out, searches, found))) > level.most_lines:
        price *= 2
        found = improved(found, price)
    return found


def _write(
    section: SectionDeals, search: ChartSearch, picks: Picks, level: _Level
) -> list[ChartLine]:
    drafts = lay_out(search, picks)
    if not level.exceptions:
        return [line_from(section.wilds, draft) for draft in drafts]
    wholes = [Pick(family, 0) for family in range(len(search.families))]
    phrases = [phrase_of(search, pick) for pick in dict.fromkeys((*wholes, *picks))]
    return list(with_exceptions(section, drafts, phrases))


def _presented(game: DrawGame, lines: Sequence[ChartLine]) -> Iterator[ChartLine]:
    """Give the lines their capitals, numbers, headings and notes."""
    numbers = count(1)
    for line in explained(game, lines):
        yield evolve(
            line,
            text=line.text[:1].upper() + line.text[1:],
            number=None if line.is_exception else next(numbers),
            section=f"With {spelt(line.wilds, wild_noun(game))}" if game.wild else "",
        )


def _lost(section: SectionDeals, matches: Matches) -> Fraction:
    """Add up a section's losses. Cards come in any order, so tied holds share a deal evenly."""
    tied = matches.tied
    costly = np.flatnonzero((tied & (section.losses > 0)).any(axis=0))
    tied = tied[:, costly]
    sums, shares = (section.losses[:, costly] * tied).sum(axis=0), tied.sum(axis=0)
    lost = sums.astype(object) * section.weights[costly].astype(object)
    ways = np.unique(shares).tolist()
    return sum((Fraction(lost[shares == way].sum(), way) for way in ways), Fraction())
