"""The few holds that can ever be best, out of the millions that there are.

A hold matters only by its chance of each row, so holds are told apart by a fingerprint of those
chances: their mean of a fixed random 64-bit number for each row.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

import numpy as np
from attrs import frozen

from vp_engine.solver.counting.masks import HOLDS, KEEP_ALL, Flags, Floats, Indices, Ints
from vp_engine.solver.counting.method import BATCH, Method
from vp_engine.solver.machines.states import FewStates
from vp_engine.solver.progress import Progress, batches, no_progress

FEW_DEALS = BATCH // 4
"""So few that several sums for each of their holds stay in the processor's cache."""

_STEPS = 1 << 24  # Worths are counted in this many steps, from a line's worst row to its best.
_LEVELS = 1 << 40
_ROUNDING = 1e-9

Unbeaten = Callable[[Ints], Flags]
"""Takes the kinds of some deals' holds `[32, N]`, and marks those that may be best."""


class Fingerprints:
    """Tells holds apart by their chances. Deals are columns here: `deals[5, N]`."""

    def __init__(self, method: Method) -> None:
        self.method = method
        random = Random(0)
        self.salts = np.array([random.getrandbits(63) for _ in method.rules.pays], np.int64)
        self.totals = method.totals_of(self.salts)

    def of(self, deals: Indices) -> Ints:
        """Return `[32, N]`: the fingerprint of each hold."""
        return self.method.hold_sums(self.method.kinds(deals), self.totals)

    def of_strategies(self, masks: Ints) -> tuple[Ints, Floats, Ints]:
        """List the different holds in `masks[strategy, class of deals]`: their fingerprints, their
        `chances[hold, row]`, and `[strategy, class of deals]`: which of them is made.
        """
        deals, sizes = self.method.classes()
        parts = batches(len(sizes), BATCH)
        marks = np.hstack(
            [np.take_along_axis(self.of(deals[:, part]), masks[:, part], axis=0) for part in parts]
        )
        fingerprints, first, holds = np.unique(marks, return_index=True, return_inverse=True)
        chances = self.chances(deals[:, first % len(sizes)], masks.take(first))
        return fingerprints, chances, holds.reshape(marks.shape)

    def chances(self, deals: Indices, masks: Indices) -> Floats:
        """Return `[N, row]`: how one hold of each deal ends."""
        counts = [
            self.method.hold_counts(deals[:, part])[masks[part], np.arange(len(masks[part]))]
            for part in batches(len(masks), BATCH // 8)
        ]
        return np.asarray(np.vstack(counts) / self.method.weights[KEEP_ALL])


@frozen(eq=False)
class Estimate:
    """A guess at what each value is worth on a line, and the share by which it may be out."""

    states: FewStates
    worths: Floats
    slack: float

    def covers(self, true_worths: Floats) -> bool:
        """Tell whether the states that can follow each hand differ as much as was guessed."""
        if self.slack == np.inf:
            return True
        guessed = self.states.total(self.worths)
        rounding = _ROUNDING * np.abs(true_worths).max()
        for following in self.states.successors():
            worst = following[guessed[following].argmin()]
            gains = guessed[following] - guessed[worst]
            errors = true_worths[following] - true_worths[worst] - gains
            if (np.abs(errors) > self.slack * gains + rounding).any():
                return False
        return True

    def unbeaten(self, method: Method) -> Unbeaten:
        """Drop each hold that another beats in every state, so long as the estimate holds."""
        if self.slack == np.inf:
            return lambda kinds: np.ones(kinds.shape, np.bool_)
        gains = [(method.totals_of(steps), weight) for steps, weight in self._gains()]
        return partial(_unbeaten, method, gains, self.slack)

    def _gains(self) -> Iterator[tuple[Ints, float]]:
        """List what each row can gain for a line's later hands, and the least that pay counts for
        beside it. In any state, a hold's value is a sum of these and of more pay.
        """
        arrays = self.states.arrays
        gains = self.worths[arrays.carries].reshape(arrays.multipliers.size, -1)
        gains -= gains.min(axis=1, keepdims=True)
        least: dict[tuple[int, ...], float] = {}
        for gain, multiplier in zip(gains, arrays.multipliers.flat, strict=True):
            if step := gain.max() / _STEPS:
                steps = tuple(np.rint(gain / step).astype(np.int64).tolist())
                least[steps] = min(least.get(steps, np.inf), multiplier / step)
        for steps, weight in least.items():
            yield np.array(steps, np.int64), weight


@frozen(eq=False)
class Contenders:
    """The holds that may be best, for each set of deals that has the same ones.

    Set `i` is a share `shares[i]` of all deals. Its holds start at `holds[starts[i]]`.
    """

    fingerprints: Ints
    """[hold], rising."""
    chances: Floats
    """[hold, row]"""
    holds: Ints
    starts: Indices
    shares: Floats

    @property
    def sizes(self) -> Indices:
        """[set]: how many holds it has."""
        return np.diff(self.starts, append=len(self.holds))

    def best_shares(self, values: Floats) -> Floats:
        """Return the share of deals in which each hold is best, if they have these values."""
        best = best_in_sets(values, self.holds, self.starts)
        return np.asarray(np.bincount(best.astype(np.intp), self.shares, len(values)), float)


def best_in_sets(values: Floats, holds: Ints, starts: Indices) -> Ints:
    """Return the hold with the greatest of `values[hold]`, in each run of `holds`."""
    # Holds that only rounding tells apart go by their numbers, and so alike on any processor.
    count, step = len(values), (np.abs(values).max() or 1) / _LEVELS
    ranks = np.rint(values / step).astype(np.int64) * count + np.arange(count)
    return np.asarray(np.maximum.reduceat(ranks[holds], starts) % count)


def find_contenders(
    prints: Fingerprints, unbeaten: Unbeaten, progress: Progress = no_progress
) -> Contenders:
    """Sort all deals into sets, by their unbeaten holds."""
    method = prints.method
    deals, sizes = method.classes()
    kept = np.empty((HOLDS, len(sizes)), np.bool_)
    keys = np.zeros(len(sizes), np.uint64)
    for part in batches(len(sizes), FEW_DEALS, progress):
        kinds = method.kinds(deals[:, part])
        kept[:, part] = unbeaten(kinds)
        cells = np.flatnonzero(kept[:, part])
        marks = method.hold_sums(kinds, prints.totals).take(cells)
        np.add.at(keys[part], cells % kinds.shape[1], scrambled(marks))

    _, first, sets = np.unique(keys, return_index=True, return_inverse=True)
    owners, masks = np.nonzero(kept[:, first].T)
    examples = deals[:, first]
    marks = np.hstack([prints.of(examples[:, part]) for part in batches(len(first), BATCH)])
    marks = marks[masks, owners]
    fingerprints, one, holds = np.unique(marks, return_index=True, return_inverse=True)
    chances = prints.chances(examples[:, owners[one]], masks[one])
    starts = np.flatnonzero(np.diff(owners, prepend=-1))
    return Contenders(fingerprints, chances, holds, starts, np.bincount(sets, sizes) / sizes.sum())


def scrambled(marks: Ints) -> Indices:
    """Mix the bits as SplitMix64 does. Different holds often have the same plain sum."""
    bits = marks.astype(np.uint64)
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
        bits = (bits ^ bits >> shift) * factor
    return bits ^ bits >> 31


def _unbeaten(
    method: Method, gains: Sequence[tuple[Ints, float]], slack: float, kinds: Ints
) -> Flags:
    """Mark the holds `[32, N]` that, at their best, can match one good hold at its worst."""
    pays = method.hold_sums(kinds, method.totals) / method.rules.divisor
    laters = [(method.hold_sums(kinds, totals) / weight) for totals, weight in gains]
    good = sum(laters[:1], pays).argmax(axis=0), np.arange(kinds.shape[1])
    pays -= pays[good]
    kept: Flags = pays >= 0
    for later in laters:
        # A hold that pays less does best in the state where pay counts for least.
        kept |= (1 + slack) * later + pays >= (1 - slack) * later[good]
    return kept
