"""Which holds can be best in which states.

Against a state's pay, ending one group higher is worth a *slope*, which lies between bounds that
the worths give. By the mean value theorem, one hold then leads another by no more than its extra
pay, plus each slope times its extra chance of that step up. So in a block of states with like
slopes, nearly every deal has one best hold, and only the rest are worked out state by state.
"""

from collections.abc import Iterator

import numpy as np
from attrs import frozen

from vp_engine.solver.counting.masks import KEEP_ALL, Flags, Floats, Indices, Ints
from vp_engine.solver.counting.method import Method
from vp_engine.solver.machines.contenders import FEW_DEALS, Contenders, best_in_sets, scrambled
from vp_engine.solver.progress import batches

ROUNDING = 1e-12
_BLOCK = 150_000  # States times contested holds: about what stays in the processor's cache.


@frozen(eq=False)
class Prospects:
    """All that matters of some holds: `pays[...]`, and the chance `steps[step, ...]` of ending
    above each group.
    """

    pays: Floats
    steps: Floats

    @classmethod
    def of_chances(cls, chances: Floats, pays: Floats, groups: Ints) -> "Prospects":
        """Sum up `chances[hold, row]`."""
        return cls(chances @ pays, _is_above(groups) @ chances.T)

    @property
    def by_group(self) -> Floats:
        """[hold, group]"""
        return -np.diff(self.steps.T, prepend=1, append=0)

    def take(self, places: Indices) -> "Prospects":
        """Pick out some of the holds, counting along their last axis first."""
        steps = self.steps.reshape(len(self.steps), -1)
        return Prospects(self.pays.take(places), steps.take(places, axis=1))

    def best(self, slopes: Floats) -> Indices:
        """Return the place of the best in each column of holds `[k, N]`, at these slopes."""
        count = self.pays.shape[1]
        return np.asarray(self.values(slopes).argmax(axis=0) * count + np.arange(count))

    def values(self, slopes: Floats) -> Floats:
        """Return what each hold is worth against its pay, if these were the very slopes."""
        return sum(map(np.multiply, slopes, self.steps), self.pays)

    def most_lead(self, others: "Prospects", low: Floats, high: Floats) -> Floats:
        """Return the most by which each hold can lead another, with slopes between these."""
        lead = self.pays - others.pays
        for least, most, own, other in zip(low, high, self.steps, others.steps, strict=True):
            extra = own - other
            lead += np.maximum(least * extra, most * extra, out=extra)
        return lead


class Sieve:
    """Finds the few holds of any deal that can be best, with slopes between `bounds[2, step]`."""

    def __init__(self, method: Method, groups: Ints, bounds: Floats) -> None:
        self._method, self._bounds = method, bounds
        above = [method.totals_of(rows.astype(np.int64)) for rows in _is_above(groups)]
        self._totals = [(method.totals, method.rules.divisor), *((each, 1) for each in above)]

    def unbeaten(self, kinds: Ints) -> Flags:
        """Mark the holds `[32, N]` that neither of two good ones always beats."""
        return self._sift(self._prospects(kinds))

    def shortlists(self, deals: Indices) -> tuple[Ints, Prospects, Indices]:
        """List those of `deals[N, 5]`, deal by deal: their masks, their prospects, and how many."""
        found = []
        for part in batches(len(deals), FEW_DEALS):
            holds = self._prospects(self._method.kinds(deals[part].T))
            kept = self._sift(holds)
            owners, masks = kept.T.nonzero()
            holds = holds.take(masks * kept.shape[1] + owners)
            found.append((masks, holds.pays, holds.steps, kept.sum(axis=0)))
        masks, pays, steps, sizes = map(np.hstack, zip(*found, strict=True))
        return masks.astype(np.int64), Prospects(pays, steps), sizes

    def _prospects(self, kinds: Ints) -> Prospects:
        means, draws = np.empty((len(self._totals), *kinds.shape)), self._method.weights[KEEP_ALL]
        for mean, (totals, divisor) in zip(means, self._totals, strict=True):
            np.multiply(self._method.hold_sums(kinds, totals), 1 / (draws * divisor), out=mean)
        return Prospects(means[0], means[1:])

    def _sift(self, holds: Prospects) -> Flags:
        low, high = self._bounds
        # The plain best hold beats nearly all, so look again at only those that it does not.
        kept = holds.most_lead(holds.take(holds.best(low)[None]), low, high) >= -ROUNDING
        cells = np.flatnonzero(kept)
        bold = holds.best((low + high) / 2).take(cells % kept.shape[1])
        kept.put(cells, holds.take(cells).most_lead(holds.take(bold), low, high) >= -ROUNDING)
        return kept


@frozen(eq=False)
class Contest:
    """The play in some states. A share `settled[hold]` of all deals has one best hold.

    The other deals are in sets, as in `Contenders`. Each set has a leader: its best hold at the
    middle slopes.
    """

    settled: Floats
    holds: Ints
    sizes: Indices
    shares: Floats
    leaders: Ints

    @classmethod
    def among(cls, contenders: Contenders, prospects: Prospects) -> "Contest":
        """Start from all the contenders. Of holds that always tie, one will do."""
        figures = np.vstack([prospects.pays, prospects.steps]).round(12)
        _, twins = np.unique(figures, axis=1, return_inverse=True)
        sets = np.repeat(np.arange(len(contenders.starts), dtype=np.int64), contenders.sizes)
        holds = contenders.holds[np.lexsort([contenders.holds, sets])]
        _, kept = np.unique(sets * twins.size + twins.ravel()[holds], return_index=True)
        holds, sizes = holds[kept], np.bincount(sets[kept].astype(np.intp))
        return cls(np.zeros(twins.size), holds, sizes, contenders.shares, holds[starts_of(sizes)])

    def within(self, prospects: Prospects, low: Floats, high: Floats) -> "Contest":
        """Drop the holds that cannot be best with these slopes, and join sets that become alike."""
        leaders = best_in_sets(
            prospects.values((low + high) / 2), self.holds, starts_of(self.sizes)
        )
        ahead = leaders.repeat(self.sizes)
        lead = prospects.take(self.holds).most_lead(prospects.take(ahead), low, high)
        kept = (lead > ROUNDING) | (self.holds == ahead)
        holds, sizes = self.holds[kept], np.add.reduceat(kept, starts_of(self.sizes), dtype=np.intp)
        won = np.bincount(leaders.astype(np.intp), self.shares * (sizes == 1), len(self.settled))

        contested = np.flatnonzero(sizes > 1)
        keys = np.add.reduceat(scrambled(holds + 1), starts_of(sizes))[contested]
        _, first, alike = np.unique(keys, return_index=True, return_inverse=True)
        shares, sets = np.bincount(alike, self.shares[contested]).astype(float), contested[first]
        members = (starts_of(sizes)[sets] - starts_of(sizes[sets])).repeat(sizes[sets])
        members += np.arange(len(members))
        return Contest(self.settled + won, holds[members], sizes[sets], shares, leaders[sets])

    def split(
        self, prospects: Prospects, states: Indices, slopes: Floats
    ) -> Iterator[tuple["Contest", Indices]]:
        """Halve some states by their `slopes[2, step, state]`, until little is contested."""
        low, high = bounds_of(slopes)
        contest = self.within(prospects, low, high)
        if len(states) * len(contest.holds) <= _BLOCK or len(states) == 1:
            yield contest, states
            return
        # A slope matters as much as its step is likely.
        widest = ((high - low) * (prospects.steps @ contest.usual)).argmax()
        is_high = np.zeros(len(states), np.bool_)
        is_high[slopes[1, widest].round(6).argsort(kind="stable")[len(states) // 2 :]] = True
        for half in ~is_high, is_high:
            yield from contest.split(prospects, states[half], slopes.compress(half, axis=2))

    @property
    def usual(self) -> Floats:
        """[hold]: the share of deals in which it is made, if every leader wins."""
        leaders = self.leaders.astype(np.intp)
        return self.settled + np.bincount(leaders, self.shares, len(self.settled))


def bounds_of(slopes: Floats) -> Floats:
    """Return `[2, step]`: the least and the greatest of `slopes[2, step, state]`."""
    return np.array([slopes[0].min(axis=1), slopes[1].max(axis=1)])


def _is_above(groups: Ints) -> Flags:
    """Mark `[step, row]`."""
    return np.asarray(groups > np.arange(groups.max())[:, None])


def starts_of(sizes: Indices) -> Indices:
    """Return where each of some runs begins, when they are laid end to end."""
    return np.cumsum(sizes) - sizes
