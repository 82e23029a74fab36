"""Choosing and ordering a section's lines, by local search.

A list of lines costs what it gives up against perfect play, plus a price for the effort of
learning each line. The search makes any small change that lowers the cost, until none does.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from operator import itemgetter

import numpy as np
from attrs import frozen

from vp_engine.charts.candidates import Candidates
from vp_engine.charts.losses import WHOLE_RETURN, SectionLosses
from vp_engine.solver.counting.masks import Floats, Indices, Ints

_NEVER = 2.0**50
_MUCH = 0.0005 * WHOLE_RETURN


@frozen(order=True, cache_hash=True)
class Pick:
    """A line: one of the candidates of one family."""

    family: int
    candidate: int


Picks = tuple[Pick, ...]
LAST = Pick(0, 0)
"""The line that fits every case. It is understood to follow any list of picks."""


@frozen(eq=False)
class _Trial:
    """For each case, the place of the first line that fits and what it gives up; and the cost."""

    places: Indices
    losses: Floats
    cost: float


class ChartSearch:
    """Finds good lines for one section."""

    def __init__(self, losses: SectionLosses) -> None:
        self._losses = losses
        self._fitted: dict[Pick, tuple[Ints, Floats]] = {}
        self._fallback = np.bincount(*self._fit(LAST)).astype(float)
        self._price = 0
        self._trials: dict[Picks, _Trial] = {}

    @property
    def families(self) -> list[Candidates]:
        return [family.candidates for family in self._losses.families]

    def improve(self, picks: Picks, price: int) -> Picks:
        """Improve a list of lines, given the price of a unit of effort."""
        self._price = price
        self._trials.clear()
        cost = self._try(picks).cost
        replace = cache(self._replace)  # The last round repeats much of the one before.
        while True:
            start = cost
            for family in range(1, len(self._losses.families)):
                picks, cost = replace(picks, cost, family, ())
            # Lines whose order is free would otherwise block each other's moves.
            picks = self.by_worth(picks)
            for gone in [*combinations(picks, 1), *_two_of_one_family(picks)]:
                if set(gone) <= set(picks):
                    picks, cost = replace(picks, cost, gone[0].family, gone)
            if cost == start:
                picks, cost = min(self._two_at_once(picks, cost), key=itemgetter(1))
            if cost == start:
                return self.by_worth(picks)

    def by_worth(self, picks: Picks) -> Picks:
        """Rank lines by the mean value of the deals that they play, where the order is free."""
        worth = self._means(picks, self._losses.worths)
        return ranked(picks, self.outranked_by(picks), lambda pick: (-worth[pick], pick))

    def pays(self, picks: Picks) -> dict[Pick, float]:
        """Return what the deals that each line plays would pay as they stand, on average."""
        return self._means(picks, self._losses.pays)

    def outranked_by(self, picks: Picks) -> dict[Pick, set[Pick]]:
        """For each line, return those that must stay above it, since they take cases from it."""
        places = self._try(picks).places
        takers = {pick: np.bincount(places[self._fit(pick)[0]]).nonzero()[0] for pick in picks}
        return {pick: {picks[place] for place in takers[pick]} - {pick} for pick in picks}

    def _means(self, picks: Picks, sums: Floats) -> dict[Pick, float]:
        places = self._try(picks).places
        deals = np.bincount(places, self._losses.weights, len(picks))
        means = np.bincount(places, sums, len(picks)) / np.maximum(deals, 1)
        return dict(zip(picks, np.rint(means).tolist(), strict=False))

    def _fit(self, pick: Pick) -> tuple[Ints, Floats]:
        """Return the cases that a line fits, and what it gives up in each."""
        if pick not in self._fitted:
            family = self._losses.families[pick.family]
            chosen = family.picks[pick.candidate].take(family.slots) > 0
            self._fitted[pick] = family.cases[chosen], family.losses[chosen]
        return self._fitted[pick]

    def _try(self, picks: Picks) -> _Trial:
        """Keep the last two, as most moves leave a list as it was.

        An `lru_cache` of a method would keep the whole search alive until the collector ran.
        """
        trial = self._trials.pop(picks, None) or self._try_afresh(picks)
        self._trials = dict([*self._trials.items()][-1:]) | {picks: trial}
        return trial

    def _try_afresh(self, picks: Picks) -> _Trial:
        places, losses = np.full(len(self._fallback), len(picks), np.int16), self._fallback.copy()
        for place in reversed(range(len(picks))):
            cases, lost = self._fit(picks[place])
            places[cases], losses[cases] = place, lost
        families = self._losses.families
        effort = sum(families[pick.family].candidates.efforts[pick.candidate] for pick in picks)
        return _Trial(places, losses, float(losses.sum() + self._price * effort))

    def _replace(self, picks: Picks, cost: float, family: int, gone: Picks) -> tuple[Picks, float]:
        """Try up to two new lines of a family, anywhere, in place of those that are `gone`."""
        rest = tuple(pick for pick in picks if pick not in gone)
        trial = self._try(rest)
        profits = self._profits(trial, len(rest), family)
        candidate, place = divmod(int(profits.argmax()), profits.shape[1])
        single = (*rest[:place], Pick(family, candidate), *rest[place:])
        profit = profits[candidate, place]
        rivals = [(picks, cost), (rest, trial.cost), (single, trial.cost - profit)]
        splits = self._splits(rest, Pick(family, candidate), profits, trial.cost - cost)
        rivals += [(split, self._try(split).cost) for split in splits]
        return min(rivals, key=itemgetter(1))

    def _splits(self, picks: Picks, wide: Pick, profits: Floats, needed: float) -> Iterator[Picks]:
        """Propose a line with some of its holds in a narrower line further up, if that may pay."""
        candidates = self._losses.families[wide.family].candidates
        covers = candidates.covers
        narrow = np.flatnonzero((covers <= covers[wide.candidate]).all(axis=1))
        lifts = np.maximum.accumulate(profits[narrow], axis=1) - profits[narrow]
        both = profits[wide.candidate] + lifts - self._price * candidates.efforts[narrow, None]
        row, lower = divmod(int(both.argmax()), both.shape[1])
        if both[row, lower] > max(profits.max(), needed):
            upper = int(profits[narrow[row], : lower + 1].argmax())
            part = Pick(wide.family, int(narrow[row]))
            yield (*picks[:upper], part, *picks[upper:lower], wide, *picks[lower:])

    def _two_at_once(self, picks: Picks, cost: float) -> Iterator[tuple[Picks, float]]:
        """Propose no change, and pairs of lines that only save together: three aces, full house.

        A whole family goes in as high as it is needed, and a line below wins some cases back.
        """
        yield picks, cost
        trial = self._try(picks)
        for family in range(1, len(self._losses.families)):
            whole = Pick(family, 0)
            cases, losses = self._fit(whole)
            savings = (trial.losses[cases] - losses).clip(0)
            if whole in picks or savings.sum() < _MUCH:
                continue
            place = int(np.bincount(trial.places[cases], savings).argmax())
            forced = (*picks[:place], whole, *picks[place:])
            if place < len(picks):
                both = self._replace(forced, self._try(forced).cost, picks[place].family, ())
                if both[1] < cost - _MUCH:
                    yield both

    def _profits(self, trial: _Trial, lines: int, family: int) -> Floats:
        """Return `[candidate, place]`: what each line would save in each place, less its price."""
        found = self._losses.families[family]
        slots = found.picks.shape[1]
        cells = trial.places.take(found.cases) * np.intp(slots) + found.slots
        savings = trial.losses.take(found.cases) - found.losses
        saved = np.bincount(cells, savings, (lines + 1) * slots).reshape(-1, slots)
        # There is no point in going above the first line that the family ever beats.
        top = int((saved > 0).any(axis=1).argmax())
        totals = np.full((len(found.picks), lines + 1), -_NEVER)
        # A new line takes over its cases from every line below it.
        totals[:, top:] = np.cumsum((saved[top:] @ found.picks.T)[::-1], axis=0)[::-1].T
        totals -= self._price * found.candidates.efforts[:, None]
        return totals


def ranked(
    picks: Iterable[Pick],
    outranked_by: dict[Pick, set[Pick]],
    key: Callable[[Pick], tuple[float, Pick]],
) -> Picks:
    """Sort lines as nearly as can be, while each stays below those that outrank it."""
    waiting, order = sorted(picks, key=key), []
    while waiting:
        order.append(next(pick for pick in waiting if outranked_by[pick].isdisjoint(waiting)))
        waiting.remove(order[-1])
    return tuple(order)


def _two_of_one_family(picks: Sequence[Pick]) -> Iterator[Picks]:
    return (two for two in combinations(picks, 2) if two[0].family == two[1].family)
