"""All that vp knows of a machine: its return, what waiting values are worth, and its holds."""

from collections.abc import Callable, Sequence
from copy import copy
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from math import prod
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from vp_engine.draw.game import HoldProblem, Machine
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.game.feature_rules import FeatureRules
from vp_engine.solver.counting.masks import HOLDS, Floats, Indices, Ints
from vp_engine.solver.counting.rules import DrawRules, Pays
from vp_engine.solver.holds import Hold, Solver, Strategy, held_masks, solver_of
from vp_engine.solver.machines.contenders import Fingerprints
from vp_engine.solver.machines.long_run import LongRun, Run
from vp_engine.solver.machines.optimum import Optimum, find_optimum, ordinary_run, states_of
from vp_engine.solver.machines.paths import covariance
from vp_engine.solver.machines.states import FeatureArrays, FewStates, States
from vp_engine.solver.progress import Progress, batches, no_progress

if TYPE_CHECKING:
    from vp_engine.solver.machines.queues.run import QueueRun

Carried = tuple[int, ...]
Policy = Callable[[Carried, str | None], Strategy]
"""Takes what the lines carry and the name of the roll, and returns the strategy to follow.

Where lines carry queues, it is asked once: nobody could learn a strategy for each state.
"""

LARGEST_WIN = 10**10
"""In bets, over all lines. It keeps the values of holds within 64 bits."""

_MOST_QUEUES = 12  # On more lines, only a feature with few values can be solved, as any other is.
_VALUED_AT_ONCE = 128
_THOUSANDTHS = 1000

_latest: dict["Solution", Optimum] = {}
"""One machine at most. On a hundred lines, an optimum takes over 100 MB."""


class _Gist:
    """The small part of a long run, which is all that hints and reviews need."""

    def __init__(self, run: LongRun) -> None:
        self.expected_return, self.worths = run.expected_return, run.worths
        self.coefficients, self.probabilities = run.coefficients, run.probabilities


class Solution:
    """Answers for one machine, from any thread. Get one from `solution_for`."""

    def __init__(self, solver: Solver, lines: int, feature: FeatureRules | None) -> None:
        self.solver, self.lines, self.feature = solver, lines, feature
        self.scale, self._rules = solver.scale, solver.method.rules
        self.arrays = FeatureArrays(feature, self._rules.names)
        self.is_exact = not self.arrays.carries.any()
        """Whether nothing is carried on. Otherwise worths are found in floats, and then rounded."""
        self.paths = feature.paths[:lines] if feature and lines > 1 else ()
        """Those of the lines, if they share the cards of a grid."""
        self._rolls_twice = bool(feature and feature.has_second_roll)
        self._lock = Lock()
        self._plain_run: LongRun | None = None
        self._gist: _Gist | None = None
        self._refusal: InputError | None = None

    @property
    def states(self) -> States:
        return self._few

    @property
    def takes_long(self) -> bool:
        """Whether its first answer would take so long that it should wait to be asked for."""
        return False

    @property
    def is_solvable(self) -> bool:
        """Whether holds can be valued. Finding out solves the machine."""
        return self.refusal(no_progress) is None

    @property
    def expected_return(self) -> Fraction:
        """What the best play returns per coin staked."""
        if self.feature is None:
            return self.solver.expected_return
        if not self.is_exact:
            return Fraction(self._solved().expected_return)
        return self._exact_return

    def leverage(self, dealt: str = "") -> Fraction:
        """Where nothing is carried, say what the fee and the rolls multiply an ordinary return by.

        A deal that already makes the row `dealt` may bring a roll of its own.
        """
        if self.feature is None:
            return Fraction(1)
        state = self.feature.states[0]
        rolled = sum(roll.weight * roll.mean_multiplier(dealt) for roll in state.rolls)
        total = sum(roll.weight for roll in state.rolls)
        return Fraction(state.multiplier * rolled * FULL_BET, total * state.stake)

    def exact_return(self, ordinary: Fraction, strategy: Strategy) -> Fraction:
        """Where nothing is carried, find a strategy's return from its `ordinary` one."""
        total = ordinary * self.leverage()
        for row, name in enumerate(self._rules.names):
            if extra := self.leverage(name) - self.leverage():
                deals, sizes = self.solver.deal_classes()
                if (dealt := self._dealt_rows == row).any():
                    made = self.solver.outcomes(deals[dealt], strategy(deals[dealt]), sizes[dealt])
                    share = Fraction(int(sizes[dealt].sum()), int(sizes.sum()))
                    total += extra * share * made.expected_return
        return total

    @property
    def probabilities(self) -> dict[str, Fraction]:
        """The chance of each row on one line, under the best play."""
        return (self.solver.analysis() if self.is_exact else self._solved()).probabilities

    def worth(self, carried: Carried) -> Fraction:
        """Return the coins that waiting values are worth, beyond a fresh start."""
        if len(self.arrays.values) == 1:
            return Fraction()
        bets = self._solved().worths[self.states.index(carried)]
        return Fraction(round(bets * self.scale), self.scale) * FULL_BET

    def solve(self, progress: Progress) -> None:
        """Do whatever slow work the worths and the holds need, unless it is done."""
        if not self.is_exact and self._gist is None:
            self.long_run(progress)

    def refusal(self, progress: Progress) -> InputError | None:
        """Do the same, but return the reason if it cannot be done."""
        try:
            if self.feature and self._refusal is None:
                self.solve(progress)
                self._solved()
        except InputError as error:
            self._refusal = error
        return self._refusal

    def long_run(self, progress: Progress = no_progress) -> Run:
        """Return how the machine runs under the best play."""
        if not self.is_exact:
            return self._optimum(progress).long_run
        if self._plain_run is None:
            self._plain_run = self._playing([self.solver.method.class_masks(progress)], 0)
        return self._plain_run

    def following(self, policy: Policy | None, progress: Progress = no_progress) -> Run:
        """Return how the machine runs for a player who follows a policy, or else plays best."""
        if policy is None:
            return self.long_run(progress)
        deals, _ = self.solver.deal_classes()
        strategies, used = self.strategies(policy)
        return self._playing([held_masks(strategy, deals) for strategy in strategies], used)

    def return_following(self, policy: Policy) -> float:
        """Return just the `expected_return` of that."""
        return self.following(policy).expected_return

    def strategies(self, policy: Policy) -> tuple[list[Strategy], Ints]:
        """List a policy's different strategies, and say which it follows in `[state, roll]`."""
        places: dict[Strategy, int] = {}
        used = np.zeros_like(self.states.multipliers)
        for state, carried in enumerate(self._few.carried):
            names = self.arrays.roll_names[self.states.examples[state, 0]]
            for roll, name in enumerate(names):
                strategy = policy(carried if self.feature else (), name if names[1:] else None)
                used[state, roll] = places.setdefault(strategy, len(places))
        return list(places), used

    def values(
        self, deals: Indices, carried: Sequence[Carried], rolls: Sequence[str | None]
    ) -> Ints:
        """Return `[N, 32]`: what each hold brings over all lines, now and later.

        They are in bets, times `scale`. `carried` and `rolls` have an entry for each deal.
        """
        now, later = self._values(deals, carried, rolls)
        return now + later

    def weigh(self, problems: Sequence[HoldProblem]) -> tuple[Ints, Ints]:
        """Return the `values` of some problems, and the best mask of each."""
        deals = self.solver.encode([each.cards for each in problems])
        values = self.values(deals, [p.carried for p in problems], [p.roll for p in problems])
        return values, self.solver.best_of(deals, values)

    def holds(self, problem: HoldProblem) -> tuple[Hold, ...]:
        """List all 32 holds, best first. Values are for each coin bet on a line."""
        if self.feature is None:
            return self.solver.holds(problem.cards)
        deals, scale = self.solver.encode([problem.cards]), self.scale * self.lines
        if self._rolls_twice:
            times, over = problem.mean_multiplier.as_integer_ratio()
            exact = [value * times for value in self.solver.values(deals)[0].tolist()]
            return self.solver.rank(problem.cards, deals[0], exact, self.scale * over)
        (now,), (later,) = self._values(deals, [problem.carried], [problem.roll])
        values, parts = (now + later).tolist(), [Fraction(part, scale) for part in later.tolist()]
        return self.solver.rank(problem.cards, deals[0], values, scale, parts)

    def best_holds(self, deals: Indices) -> Callable[[Indices, Indices, Indices], Ints]:
        """Look at many deals once, for a machine that carries something.

        The function that comes back takes some of their numbers, with a state and a roll for
        each, and returns the best masks.
        """
        solved = self._optimum(no_progress)
        holds = solved.find(self._prints.of(deals.T))
        # A hold that is never made is numbered -1, and so gets the last of these pays.
        pays, later = np.append(solved.long_run.pays, -np.inf).take(holds), solved.long_run.later

        def choose(numbers: Indices, states: Indices, rolls: Indices) -> Ints:
            values = self.states.multipliers[states, rolls] * pays.take(numbers, axis=1)
            profiles = self.states.profiles[states, rolls]
            values += later.take(profiles * later.shape[1] + holds.take(numbers, axis=1))
            return self.solver.best_of(deals[numbers], values.T)

        return choose

    def adjusted_pays(self, value: int, roll: str | None) -> Pays:
        """Return the pays of the ordinary game whose strategy suits a line that carries a value.

        Where only the sum of the multipliers matters, one set of pays serves every state. A fair
        machine multiplies pay by its stake on average, and a multiplier is worth about a bet.
        """
        arrays, pays = self.arrays, np.array(self._rules.pays, float)
        here = arrays.places.get(value, 0), arrays.roll_number(arrays.places.get(value, 0), roll)
        carries = arrays.carries[here]
        if (carries == carries[0]).all():
            return self._rules.pays[:-1]
        if arrays.is_additive:
            worths = (arrays.multipliers * arrays.roll_chances).sum(axis=1)
            adjusted = arrays.stakes[0] / FULL_BET * pays + worths[carries]
        else:
            adjusted = arrays.multipliers[here] * pays + self._line_worths[carries]
        return _in_whole_numbers(adjusted)

    @cached_property
    def _few(self) -> FewStates:
        self._require_small_wins()
        return states_of(self.arrays, self.lines)

    def _require_small_wins(self) -> None:
        most = LARGEST_WIN // self._rules.divisor
        if max(self._rules.pays) * int(self.arrays.multipliers.max()) * self.lines > most:
            raise InputError(f"vp solves machines that pay at most {most:,} times the bet")

    @cached_property
    def _exact_return(self) -> Fraction:
        return self.exact_return(self.solver.expected_return, self.solver.best_masks)

    @cached_property
    def _dealt_rows(self) -> Indices:
        """The row that each class of deals makes as it stands."""
        return self.solver.method.final_rows(self.solver.method.classes()[0])

    @cached_property
    def _prints(self) -> Fingerprints:
        return Fingerprints(self.solver.method)

    @property
    def _line_worths(self) -> Floats:
        alone = _solution(self._rules, 1, self.feature)
        return alone._solved().worths[alone.states.of_values()]

    def _optimum(self, progress: Progress) -> Optimum:
        with self._lock:
            if (found := _latest.get(self)) is None:
                _latest.clear()
                found = find_optimum(self.solver, self._prints, self._few, progress)
                _latest[self] = found
                self._gist = _Gist(found.long_run)
        return found

    def _solved(self) -> _Gist | Run:
        return self._gisted()

    def _gisted(self) -> _Gist:
        self._gist = self._gist or _Gist(self._optimum(no_progress).long_run)
        return self._gist

    def _playing(self, masks: list[Ints], used: Ints | int) -> LongRun:
        """Play each class of deals by `masks[used[state, roll]]`."""
        _, sizes = self.solver.method.classes()
        _, chances, holds = self._prints.of_strategies(np.array(masks))
        states = self._few
        used = np.broadcast_to(used, states.multipliers.shape)
        if self.arrays.dealt.all():
            counts = np.array([np.bincount(made, sizes, len(chances)) for made in holds])
            weights = counts[used] / sizes.sum()
        else:
            states, weights = self._by_dealt_row(holds, sizes, used[0])
        shared = partial(self._covariance, masks[0]) if self.paths else None
        return LongRun(self._rules, states, chances, states.terms(chances), weights, shared)

    def _by_dealt_row(self, holds: Ints, sizes: Ints, used: Ints) -> tuple[FewStates, Floats]:
        """Give each roll just the deals that it can come with, and its chance among all hands."""
        shape = len(self._rules.pays), int(holds.max()) + 1
        cells = self._dealt_rows.astype(np.int64) * shape[1] + holds
        counts = np.array([np.bincount(it, sizes, prod(shape)).reshape(shape) for it in cells])
        counts = np.einsum("rd,rdh->rh", self.arrays.dealt, counts[used])
        states, totals = copy(self._few), counts.sum(axis=1)
        states.roll_chances = states.roll_chances * totals / sizes.sum()
        return states, (counts / totals.clip(1)[:, None])[None]

    def _covariance(self, masks: Ints) -> float:
        multiplier = int(self.arrays.multipliers[0, 0])
        return multiplier**2 * covariance(self.solver.method, masks, self.paths)

    def _values(
        self, deals: Indices, carried: Sequence[Carried], rolls: Sequence[str | None]
    ) -> tuple[Ints, Ints]:
        pays = self.solver.values(deals)
        later = np.zeros_like(pays)
        if self.feature is None:
            return self.lines * pays, later
        if self._rolls_twice:
            (state,), rows = self.feature.states, self.solver.method.final_rows(deals.T)
            dealt = list(zip(rolls, map(self._rules.names.__getitem__, rows), strict=True))
            means = {it: float(state.roll(it[0]).mean_multiplier(it[1])) for it in set(dealt)}
            times = np.array([self.lines * state.multiplier * means[it] for it in dealt])
            return np.rint(times[:, None] * pays).astype(np.int64), later
        cases = list(zip(carried, rolls, strict=True))
        numbers = {case: self.states.locate(*case) for case in set(cases)}
        here = tuple(np.array([numbers[case] for case in cases], np.int64).reshape(-1, 2).T)
        if not self.is_exact:
            for part in batches(len(deals), _VALUED_AT_ONCE):
                worths = self._later(deals[part], *(numbers[part] for numbers in here))
                later[part] = np.rint(worths * self.scale)
        return self.states.multipliers[here][:, None] * pays, later

    def _later(self, deals: Indices, states: Ints, rolls: Ints) -> Floats:
        """Return `[N, 32]`: the worth of the next state. Like holds are valued once, and so tie."""
        counts = self.solver.method.hold_counts(deals.T).reshape(HOLDS * len(deals), -1)
        marks = counts @ self._prints.salts
        _, first, holds = np.unique(marks, return_index=True, return_inverse=True)
        terms = self._few.terms(counts[first] / self.solver.draws)
        worths = self._gisted().coefficients[self._few.profiles[states, rolls]] @ terms.T
        return np.take_along_axis(worths, holds.reshape(HOLDS, -1).T, axis=1)


class QueueSolution(Solution):
    """That of a machine whose lines carry queues, which has far too many states for a matrix."""

    def __init__(self, solver: Solver, lines: int, feature: FeatureRules) -> None:
        from vp_engine.solver.machines.queues.solving import QueueSolver  # Few machines need it.

        super().__init__(solver, lines, feature)
        self._queues = QueueSolver(solver, lines, feature)
        self._alone = Solution(solver, 1, feature)
        self._run: QueueRun | None = None
        self._leaving: Floats | None = None

    @property
    def states(self) -> States:
        return self._queues.states

    @property
    def takes_long(self) -> bool:
        return self._run is None and self._queues.takes_long

    def long_run(self, progress: Progress = no_progress) -> "QueueRun":
        with self._lock:
            if self._run is None:
                self._require_small_wins()
                self._run = self._queues.best(progress)
        return self._run

    def leaving(self, progress: Progress = no_progress) -> Floats:
        """Return `[state]`, in bets: the gain from one more hand, and from going on while it pays.

        It is for a machine that loses in the long run.
        """
        with self._lock:
            if self._leaving is None:
                self._leaving = self._queues.leaving(progress)
        return self._leaving

    def following(self, policy: Policy | None, progress: Progress = no_progress) -> Run:
        if policy is None:
            return self.long_run(progress)
        deals, _ = self.solver.deal_classes()
        return self._queues.following(held_masks(self._strategy(policy), deals), progress)

    def return_following(self, policy: Policy) -> float:
        # With one strategy for every state, each line fares as it would alone.
        strategy = self._strategy(policy)
        return self._alone.return_following(lambda *_: strategy)

    def strategies(self, policy: Policy) -> tuple[list[Strategy], Ints]:
        return [self._strategy(policy)], np.zeros_like(self.states.multipliers)

    def best_holds(self, deals: Indices) -> Callable[[Indices, Indices, Indices], Ints]:
        choose = self.long_run().chooser(deals)
        return lambda numbers, states, _rolls: choose(numbers, states)

    def adjusted_pays(self, value: int, roll: str | None) -> Pays:
        return self._steady_pays

    @cached_property
    def _steady_pays(self) -> Pays:
        """What each row is worth to a line, over all that it carries in the long run."""
        run = ordinary_run(self.solver, self.arrays)
        states, pays = run.states, np.array(self._rules.pays, float)
        later = run.worths[states.of_values()][self.arrays.carries[states.examples[:, 0], 0]]
        return _in_whole_numbers(run.visits @ (states.multipliers * pays + later))

    def _strategy(self, policy: Policy) -> Strategy:
        return policy((self.arrays.values[0],) * self.lines, None)

    def _solved(self) -> Run:
        return self.long_run()

    def _later(self, deals: Indices, states: Ints, rolls: Ints) -> Floats:
        holds = self._queues.prospects(deals)
        return self.long_run().later(states.repeat(HOLDS), holds).reshape(-1, HOLDS)


def _in_whole_numbers(worths: Floats) -> Pays:
    """Turn what each row is worth into pays, which leave out the last row: that for nothing."""
    pays = worths[:-1] - worths[-1]
    is_whole = np.allclose(pays, np.rint(pays), rtol=0)
    return tuple(map(round, pays * (1 if is_whole else _THOUSANDTHS)))


@lru_cache(maxsize=16)  # Or each hint would build and hash the rules again.
def solution_for(machine: Machine, bet: int = FULL_BET) -> Solution:
    """Return the solution of a machine. Like machines share one, which works when first asked."""
    return _solution(DrawRules.of(machine.game, bet), machine.lines, machine.feature)


@lru_cache(maxsize=16)
def _solution(rules: DrawRules, lines: int, feature: FeatureRules | None) -> Solution:
    if feature and lines <= _MOST_QUEUES and FeatureArrays(feature, rules.names).has_queues:
        return QueueSolution(solver_of(rules), lines, feature)
    return Solution(solver_of(rules), lines, feature)
