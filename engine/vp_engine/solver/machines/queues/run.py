"""A solved machine of queues: its long run, and its best hold in any state. Amounts are in bets."""

from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np

from vp_engine.game.events import FULL_BET
from vp_engine.game.feature_rules import FeatureRules
from vp_engine.solver.counting.masks import Floats, Indices, Ints
from vp_engine.solver.holds import Solver
from vp_engine.solver.machines.contenders import Contenders, Fingerprints, find_contenders
from vp_engine.solver.machines.long_run import Run
from vp_engine.solver.machines.queues.contests import (
    ROUNDING,
    Prospects,
    Sieve,
    bounds_of,
    starts_of,
)
from vp_engine.solver.machines.queues.figures import Figures
from vp_engine.solver.machines.queues.states import Queues, Tails, Terms
from vp_engine.solver.machines.states import FeatureArrays

_DECIMALS = 9  # Holds that only rounding tells apart must go alike on any processor.


class QueueMachine:
    """What is known of one before it is solved."""

    def __init__(self, solver: Solver, lines: int, feature: FeatureRules) -> None:
        self.solver, self.lines, self._feature = solver, lines, feature
        self.rules = solver.method.rules
        self.pays = np.array(self.rules.pays, float)
        self.arrays = FeatureArrays(feature, self.rules.names)
        self.tails = Tails(self.arrays)
        self.stake = lines * feature.states[0].stake / FULL_BET

    @cached_property
    def states(self) -> Queues:
        return _states(self._feature, self.rules.names, self.lines)

    def prospects(self, deals: Indices) -> Prospects:
        """Return those of all 32 holds of each of `deals[N, 5]` in turn."""
        counts = self.solver.method.hold_counts(deals.T).swapaxes(0, 1).reshape(-1, len(self.pays))
        whole = Prospects.of_chances(counts.astype(float), self.pays, self.tails.groups)
        return Prospects(whole.pays / self.solver.draws, whole.steps / self.solver.draws)

    def sieve(self, bounds: Floats) -> Sieve:
        return Sieve(self.solver.method, self.tails.groups, bounds)

    def contenders(self, bounds: Floats) -> Contenders:
        """Find the holds that may be best, with slopes between `bounds[2, step]`."""
        return find_contenders(Fingerprints(self.solver.method), self.sieve(bounds).unbeaten)


class QueueRun(Run):
    """Play is the best, unless `followed` has one hold for each set of deals."""

    def __init__(
        self, machine: QueueMachine, figures: Figures, followed: Contenders | None = None
    ) -> None:
        self._machine, self._figures, self._followed = machine, figures, followed
        self.rules, self.worths, self.visits = machine.rules, figures.worths, figures.visits
        self.bracket = low, high = tuple(figures.bracket.tolist())
        self.expected_return = (low + high) / 2

    @cached_property
    def states(self) -> Queues:  # type: ignore[override]
        return self._machine.states

    @cached_property
    def chances(self) -> Floats:  # type: ignore[override]
        return self._contenders.chances

    @property
    def average_stake(self) -> float:
        return self._machine.stake

    @property
    def hand_variance(self) -> float:
        return float(self._figures.variance) / self.average_stake**2

    @property
    def variance(self) -> float:
        return self.hand_variance * self._machine.lines

    def _by_row(self) -> tuple[Floats, Floats]:
        return self._figures.chances, self._figures.multiplied

    def later(self, states: Indices, holds: Prospects) -> Floats:
        """Return the mean worth of the next state, for each of some states and its hold."""
        later, chances = np.empty(len(states)), holds.by_group
        for shape, places, profiles in self.states.by_shape(states):
            terms = Terms(chances[places]).of(self.states.shapes[shape])
            later[places] = (self._coefficients[shape][profiles] * terms).sum(axis=1)
        return later

    def holds_at(self, states: Indices, luck: Floats) -> Indices:
        """Return the hold that is made in each state, on a deal picked by luck from 0 to 1."""
        ends, members, prospects = self._sets
        holds = members.take(ends.searchsorted(luck), axis=1)
        return holds.take(self._best(states, prospects.take(holds)))

    def chooser(self, deals: Indices) -> Callable[[Indices, Indices], Ints]:
        """Look at many deals once. The function that comes back takes some of their numbers, with
        a state for each, and returns the best masks.
        """
        masks, holds, sizes = self._machine.sieve(bounds_of(self._slopes)).shortlists(deals)
        starts = starts_of(sizes)

        def choose(numbers: Indices, states: Indices) -> Ints:
            best = starts[numbers]
            some = np.flatnonzero(sizes[numbers] > 1)
            places = _padded(best[some], sizes[numbers[some]])
            best[some] = places.take(self._best(states[some], holds.take(places)))
            return masks[best]

        return choose

    def _best(self, states: Indices, holds: Prospects) -> Indices:
        """Return the place of the best in each column of holds `[k, N]`."""
        low, high = self._slopes.take(states, axis=2)
        leaders = holds.best((low + high) / 2)
        is_open = holds.most_lead(holds.take(leaders[None]), low, high) > ROUNDING
        contested = np.flatnonzero(is_open.any(axis=0))
        is_open.put(leaders[contested], True)
        places = np.flatnonzero(is_open)
        rivals, theirs = holds.take(places), states[places % len(states)]
        values = np.full(is_open.shape, -np.inf)
        now = self.states.multipliers[theirs, 0] * rivals.pays
        values.put(places, (now + self.later(theirs, rivals)).round(_DECIMALS))
        leaders[contested] = values[:, contested].argmax(axis=0) * len(states) + contested
        return leaders

    @cached_property
    def _coefficients(self) -> list[Floats]:
        return [shape.coefficients(self.worths) for shape in self.states.shapes]

    @cached_property
    def _slopes(self) -> Floats:
        return self.states.slopes(self.states.gains(self.worths))

    @cached_property
    def _contenders(self) -> Contenders:
        return self._followed or self._machine.contenders(bounds_of(self._slopes))

    @cached_property
    def _sets(self) -> tuple[Floats, Ints, Prospects]:
        """Where each set of deals ends on the scale of luck, its holds `[k, set]`, and theirs."""
        found = self._contenders
        members = found.holds[_padded(found.starts, found.sizes)]
        prospects = Prospects.of_chances(
            found.chances, self._machine.pays, self._machine.tails.groups
        )
        return found.shares.cumsum()[:-1], members, prospects


@lru_cache(maxsize=2)  # They are large, and do not depend on the pay table.
def _states(feature: FeatureRules, rows: tuple[str, ...], lines: int) -> Queues:
    return Queues(FeatureArrays(feature, rows), lines)


def _padded(starts: Indices, sizes: Indices) -> Indices:
    """Return `[k, run]`: the places in each of some runs. A short run repeats its first."""
    places = np.arange(sizes.max(initial=1))[:, None]
    return np.asarray(starts + places * (places < sizes))
