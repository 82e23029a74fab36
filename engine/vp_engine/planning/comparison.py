"""Machines side by side: what each returns with another's strategy, and where the holds differ."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np
from attrs import frozen

from vp_engine.draw.game import Machine
from vp_engine.planning.differences import Difference, Switches
from vp_engine.planning.plan import Plan
from vp_engine.poker.cards import HAND_SIZE, SUITS, Card, Cards
from vp_engine.solver.counting.lattice import Lattice
from vp_engine.solver.counting.masks import Flags, Floats, Indices, Ints
from vp_engine.solver.holds import Solver
from vp_engine.solver.progress import Progress, batches, no_progress, stage_of

_Cards = tuple[Cards, frozenset[Card]]
"""A deck and its wild cards. A strategy means nothing with other ones."""

_VALUED_AT_ONCE = 8192
_ALL_ALIKE = [list(range(len(SUITS)))]


@frozen
class Compared:
    """One machine among others. Returns are per coin staked."""

    with_strategy_of: tuple[float | None, ...]
    known: int | None
    """The first machine before this one whose holds can be set against its own."""
    differences: tuple[Difference, ...]
    """From that machine's holds, the costliest first."""


def plans_for(
    machines: Sequence[Machine], bet: int, progress: Progress = no_progress
) -> list[Plan]:
    """Solve each machine in turn, as far as a ranking needs."""
    plans = [Plan(machine, bet) for machine in machines]
    for place, plan in enumerate(plans):
        plan.solve(stage_of(progress, place, len(plans)))
        _ = plan.variance, plan.stake  # Cached while this machine is the one solved.
        progress(place + 1, len(plans))
    return plans


def compare(plans: Sequence[Plan], progress: Progress = no_progress) -> list[Compared]:
    """Play each machine by the strategy of each of the others."""
    entrants = list(map(_Entrant, plans))
    groups: dict[_Cards, list[_Entrant]] = defaultdict(list)
    for entrant in entrants:
        if entrant.has_one_strategy:
            groups[entrant.cards].append(entrant)
    for group in groups.values():
        _set_against_each_other(group)
    results = []
    for entrant in entrants:
        results.append(entrant.among(entrants))
        progress(len(results), len(entrants))
    return results


class _Entrant:
    """A machine. If it has one strategy, `losses` are what others' holds cost it, for a coin."""

    def __init__(self, plan: Plan) -> None:
        self.plan, game = plan, plan.machine.game
        self.cards: _Cards = tuple(game.deck), frozenset(game.wild)
        self.solver = self.plan.solution.solver
        self.has_one_strategy = self.plan.solution.is_exact  # Nothing is carried.
        self.losses: dict[_Entrant, float] = {}
        self.known: _Entrant | None = None
        self.differences: list[Difference] = []

    @property
    def unit(self) -> float:
        """What one of its solver's units adds to its return. A feature scales them all alike."""
        return float(self.plan.solution.leverage() / self.solver.scale)

    def among(self, entrants: Sequence["_Entrant"]) -> Compared:
        place = entrants.index(self.known) if self.known else None
        returns = tuple(map(self._return_with, entrants))
        return Compared(returns, place, tuple(self.differences))

    def _return_with(self, lender: "_Entrant") -> float | None:
        if lender in self.losses or lender.plan.machine == self.plan.machine:
            return float(self.plan.expected_return) - self.losses.get(lender, 0)
        if not lender.has_one_strategy or lender.cards != self.cards:
            return None
        if _suits(lender.solver) not in (_ALL_ALIKE, _suits(self.solver)):
            return None
        strategy = partial(self._borrowed_masks, lender)
        return self.plan.solution.return_following(lambda _carried, _roll: strategy)

    def _borrowed_masks(self, lender: "_Entrant", deals: Indices) -> Ints:
        """Return the lender's holds. Of those that it ties, take the one that is best here."""
        values = np.where(_bests(lender.solver.values(deals)), self.solver.values(deals), -1)
        return self.solver.best_of(deals, values)


def _set_against_each_other(group: Sequence[_Entrant]) -> None:
    """Fill in the losses of machines that have the same cards, and how each differs from the first.

    A few deals are valued at a time on all the machines, so that more of them need no more memory.
    """
    deals, shares = _contested_deals([entrant.solver for entrant in group])
    losses = np.zeros((len(group), len(group)))
    masks, old_masks = np.empty((2, len(group), len(deals)), np.uint8)
    first_losses = np.empty(masks.shape)
    for part in batches(len(deals), _VALUED_AT_ONCE // len(group) + 1):
        values = np.array([entrant.solver.values(deals[part]) for entrant in group])
        masks[:, part] = values.argmax(axis=2)
        tops = np.take_along_axis(values, masks[:, part, None], axis=2)[..., 0]
        for lender, lent in enumerate(values):
            borrowed = np.tile(masks[lender, part], (len(group), 1))
            bests = lent == tops[lender, :, None]
            tied = np.count_nonzero(bests, axis=1) > 1
            borrowed[:, tied] = np.where(bests[tied], values[:, tied], -1).argmax(axis=2)
            lost = tops - np.take_along_axis(values, borrowed[..., None], axis=2)[..., 0]
            losses[:, lender] += lost @ shares[part]
            if not lender:
                old_masks[:, part], first_losses[:, part] = borrowed, lost
    for place, entrant in enumerate(group):
        entrant.losses = dict(zip(group, (losses[place] * entrant.unit).tolist(), strict=True))
        if place:
            at = np.flatnonzero(first_losses[place])
            gains = shares[at] * first_losses[place, at] * entrant.unit
            old, new = (each[place, at].astype(np.int64) for each in (old_masks, masks))
            switches = Switches(deals[at], old, new, shares[at], gains)
            kinds = (kind for kind, _ in switches.by_kind(entrant.plan.machine.game, gains))
            entrant.known, entrant.differences = group[0], sorted(kinds, key=lambda it: -it.gain)


def _bests(values: Ints) -> Flags:
    """Mark the best of each deal's holds, `[N, 32]`."""
    return np.asarray(values == values.max(axis=1, keepdims=True))


def _suits(solver: Solver) -> list[list[int]]:
    return solver.method.rules.like_suits()


def _contested_deals(solvers: Sequence[Solver]) -> tuple[Indices, Floats]:
    """Return the classes of deals that some games hold differently, and their shares of all."""
    finest = max(solvers, key=lambda solver: (len(_suits(solver)), solver.method.partial))
    if all(_suits(solver) in (_ALL_ALIKE, _suits(finest)) for solver in solvers):
        deals, sizes = finest.deal_classes()
    else:  # They favour different suits, so each deal has to stand for itself.
        deals = Lattice(len(finest.method.rules.deck), repeats=False).members[HAND_SIZE].T
        sizes = np.ones(len(deals), np.int64)
    first, contested = _best_masks(solvers[0], deals), np.zeros(len(deals), np.bool_)
    for solver in solvers[1:]:
        contested |= _best_masks(solver, deals) != first
    return deals[contested], sizes[contested] / sizes.sum()


def _best_masks(solver: Solver, deals: Indices) -> Ints:
    if np.array_equal(solver.method.classes()[0].T, deals):
        return solver.method.class_masks(no_progress)  # It has these already.
    return solver.best_masks(deals)
