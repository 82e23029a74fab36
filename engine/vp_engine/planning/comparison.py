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
from vp_engine.solver.machines.solution import solution_for
from vp_engine.solver.progress import Progress, no_progress, stage_of

_Cards = tuple[Cards, frozenset[Card]]
"""A deck and its wild cards. A strategy means nothing with other ones."""

_ALL_ALIKE = [list(range(len(SUITS)))]


@frozen
class Compared:
    """One machine among others. Returns are per coin staked."""

    plan: Plan
    """It has its variance and its stake already, so that no machine is solved twice."""
    with_strategy_of: tuple[float | None, ...]
    known: int | None
    """The first machine before this one whose holds can be set against its own."""
    differences: tuple[Difference, ...]
    """From that machine's holds, the costliest first."""


def compare(
    machines: Sequence[Machine], bet: int, progress: Progress = no_progress
) -> list[Compared]:
    """Play each machine by its own strategy, and by that of each of the others."""
    solvers: dict[_Cards, list[Solver]] = defaultdict(list)
    for machine in machines:
        solvers[_cards(machine)].append(solution_for(machine, bet).solver)
    deals = {cards: _contested_deals(group) for cards, group in solvers.items()}
    entrants = [_Entrant(machine, bet, *deals[_cards(machine)]) for machine in machines]
    results = []
    for place, entrant in enumerate(entrants):
        results.append(entrant.among(entrants, stage_of(progress, place, len(entrants))))
        progress(len(results), len(entrants))
    return results


class _Entrant:
    """A machine, with the deals that not all the machines with its cards hold alike."""

    def __init__(self, machine: Machine, bet: int, deals: Indices, shares: Floats) -> None:
        self._machine, self._deals, self._shares = machine, deals, shares
        self._plan = Plan(machine, bet)
        self._solution = solution_for(machine, bet)
        self._solver = self._solution.solver
        self._has_one_strategy = self._solution.is_exact  # Nothing is carried.
        if self._has_one_strategy:
            self._values = self._solver.values(deals)
            self._bests, self._masks = _bests(self._values), self._values.argmax(axis=1)

    def among(self, entrants: Sequence["_Entrant"], progress: Progress) -> Compared:
        self._plan.solve(progress)
        _ = self._plan.variance, self._plan.stake  # Cached while this machine is the one solved.
        earlier = entrants[: entrants.index(self)] if self._has_one_strategy else []
        known = next((other for other in earlier if self._can_borrow(other)), None)
        differences, place = [], entrants.index(known) if known else None
        if known:
            switches = self._switches_from(known)
            kinds = switches.by_kind(self._machine.game, switches.gains)
            differences = sorted((kind for kind, _ in kinds), key=lambda kind: -kind.gain)
        returns = tuple(map(self._return_with, entrants))
        return Compared(self._plan, returns, place, tuple(differences))

    def _can_borrow(self, lender: "_Entrant") -> bool:
        return lender._has_one_strategy and _cards(lender._machine) == _cards(self._machine)

    def _return_with(self, lender: "_Entrant") -> float | None:
        own = float(self._plan.expected_return)
        if lender._machine == self._machine:
            return own
        if not self._can_borrow(lender):
            return None
        if self._has_one_strategy:
            return own - float(self._switches_from(lender).gains.sum())
        if _suits(lender._solver) not in (_ALL_ALIKE, _suits(self._solver)):
            return None
        strategy = partial(self._borrowed_masks, lender)
        return self._solution.return_following(lambda _carried, _roll: strategy)

    def _borrowed_masks(self, lender: "_Entrant", deals: Indices) -> Ints:
        """Return the lender's holds. Of those that it ties, take the one that is best here."""
        values = np.where(_bests(lender._solver.values(deals)), self._solver.values(deals), -1)
        return self._solver.best_of(deals, values)

    def _switches_from(self, lender: "_Entrant") -> Switches:
        values, places = self._values, np.flatnonzero(self._masks != lender._masks)
        old_masks = np.where(lender._bests[places], values[places], -1).argmax(axis=1)
        losses = values[places, self._masks[places]] - values[places, old_masks]
        places, old_masks, losses = (part[losses > 0] for part in (places, old_masks, losses))
        deals, shares = self._deals[places], self._shares[places]
        gains = shares * losses * float(self._solution.leverage / self._solver.scale)
        return Switches(deals, old_masks, self._masks[places], shares, gains)


def _bests(values: Ints) -> Flags:
    """Mark the best of each deal's holds, `[N, 32]`."""
    return np.asarray(values == values.max(axis=1, keepdims=True))


def _cards(machine: Machine) -> _Cards:
    return tuple(machine.game.deck), frozenset(machine.game.wild)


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
    masks = np.array([_best_masks(solver, deals) for solver in solvers])
    contested = (masks != masks[0]).any(axis=0)
    return deals[contested], sizes[contested] / sizes.sum()


def _best_masks(solver: Solver, deals: Indices) -> Ints:
    if np.array_equal(solver.method.classes()[0].T, deals):
        return solver.method.class_masks(no_progress)  # It has these already.
    return solver.best_masks(deals)
