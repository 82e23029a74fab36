"""Finding the best play of a machine whose lines carry something from hand to hand.

The ordinary strategy gives an estimate of what each value is worth, which rules out nearly every
hold. Policy iteration solves the rest. If the worths that it finds lie within the estimate, no
hold that was ruled out can be better; if not, the estimate gets more slack.
"""

from itertools import count

import numpy as np
from attrs import frozen

from vp_engine.solver.counting.masks import Floats, Ints
from vp_engine.solver.holds import Solver
from vp_engine.solver.machines.by_count import ByCount
from vp_engine.solver.machines.by_sum import BySum
from vp_engine.solver.machines.contenders import Contenders, Estimate, Fingerprints, find_contenders
from vp_engine.solver.machines.long_run import LongRun
from vp_engine.solver.machines.states import FeatureArrays, FewStates
from vp_engine.solver.progress import Progress

SLACKS = (0.04, 0.2, np.inf)
_TOP_BITS = 18
_SETTLED = 1e-11
_MOST_ROUNDS = 50  # It takes three or four. Only rounding could go on for longer.


@frozen(eq=False)
class Optimum:
    """The best play, and the fingerprint of each hold that it ever makes, rising."""

    long_run: LongRun
    fingerprints: Ints

    def find(self, marks: Ints) -> Ints:
        """Return the number of the hold with each fingerprint, or -1 if it is never made."""
        # Few are made, and their top bits rule out the rest far sooner than a search.
        occurs = np.zeros(1 << _TOP_BITS, np.bool_)
        occurs[self.fingerprints >> 64 - _TOP_BITS] = True
        cells = np.flatnonzero(occurs.take(marks >> 64 - _TOP_BITS))
        likely = marks.take(cells)
        found = self.fingerprints.searchsorted(likely)
        holds = np.full(marks.shape, -1)
        holds.put(cells, np.where(self.fingerprints.take(found, mode="clip") == likely, found, -1))
        return holds


def states_of(arrays: FeatureArrays, lines: int) -> FewStates:
    """Return the fewest states that vp can find for a table on this many lines."""
    return BySum(arrays, lines) if arrays.is_additive else ByCount(arrays, lines)


def find_optimum(
    solver: Solver, prints: Fingerprints, states: FewStates, progress: Progress
) -> Optimum:
    """Solve a machine."""
    guess = ordinary_worths(solver, states.arrays)
    worths = states.total(guess)
    for slack in SLACKS:
        estimate = Estimate(states, guess, slack)
        if slack > SLACKS[0] and not estimate.covers(worths):
            continue  # The worths so far already lie outside it.
        contenders = find_contenders(prints, estimate.unbeaten(solver.method), progress)
        best = _iterate(solver, states, contenders, worths)
        worths = best.long_run.worths
        if estimate.covers(worths):
            break
    return best


def ordinary_run(solver: Solver, arrays: FeatureArrays) -> LongRun:
    """Return how a single line runs, for a player who ignores the feature."""
    states = states_of(arrays, 1)
    chances = np.array([list(solver.analysis().probabilities.values())], float)
    weights = np.ones((*states.multipliers.shape, 1))
    return LongRun(solver.method.rules, states, chances, states.terms(chances), weights)


def ordinary_worths(solver: Solver, arrays: FeatureArrays) -> Floats:
    """Return what each value is worth to that player."""
    long_run = ordinary_run(solver, arrays)
    return long_run.worths[long_run.states.of_values()]


def _iterate(solver: Solver, states: FewStates, contenders: Contenders, worths: Floats) -> Optimum:
    rules, chances = solver.method.rules, contenders.chances
    terms, pays = states.terms(chances), chances @ np.array(rules.pays, float)
    for rounds in count(1):
        later = states.coefficients(worths) @ terms.T
        weights = np.zeros((*states.multipliers.shape, len(pays)))
        for here in map(tuple, np.argwhere(states.roll_chances)):
            values = states.multipliers[here] * pays + later[states.profiles[here]]
            weights[here] = contenders.best_shares(values)
        made = weights.any(axis=(0, 1))
        weights = weights.compress(made, axis=2)
        long_run = LongRun(rules, states, chances[made], terms[made], weights)
        change = np.abs(long_run.worths - worths).max()
        if change <= _SETTLED * np.abs(worths).max() or rounds == _MOST_ROUNDS:
            break
        worths = long_run.worths
    return Optimum(long_run, contenders.fingerprints[made])
