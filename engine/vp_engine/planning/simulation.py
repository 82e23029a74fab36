"""Many hands of draw poker, really dealt, held and drawn. Memory does not grow with their number.

Arrays have the hands along their last axis.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from hashlib import sha256
from itertools import count
from math import sqrt

import numpy as np
from attrs import Factory, define, evolve, frozen

from vp_engine.draw.game import Machine
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.game.feature_rules import Path
from vp_engine.game.protocol import Game
from vp_engine.poker.cards import HAND_SIZE
from vp_engine.solver.counting.masks import Floats, Indices, Ints
from vp_engine.solver.counting.method import Method
from vp_engine.solver.holds import Strategy, held_masks
from vp_engine.solver.machines.solution import Policy, Solution, solution_for
from vp_engine.solver.problems import require_machine
from vp_engine.solver.progress import Progress, batches, no_progress

Z_95 = 1.959964
"""How many standard deviations either side of the mean hold 95% of a normal distribution."""

_POINTS = 200
_ROUNDING = 1e-12
_LINES_AT_ONCE = 1 << 14
_CARRYING_AT_ONCE = 1 << 12
_WIDE_ROUNDS, _NARROW_ROUND = 30, 8

_Chooser = Callable[[Indices, Indices, Indices], Ints]
"""Takes some hands' numbers, with the state and the roll of each, and returns their masks."""


@frozen
class Simulation:
    """What happened over a run, in coins."""

    hands: int
    staked: int
    paid: int
    variance: float
    """Of one hand's payout in this run, in squared average stakes."""
    path: tuple[tuple[int, int], ...]
    """A few hundred points: hands played, and coins won or lost by then."""

    @property
    def actual_return(self) -> float:
        """What came back per coin staked."""
        return self.paid / max(self.staked, 1)

    def interval(self, variance: float | Fraction | None = None) -> tuple[float, float] | None:
        """Return the 95% confidence interval of the return; None if no spread is known.

        Give the exact variance if it is known: a run without a jackpot understates its own.
        """
        margin = Z_95 * sqrt((self.variance if variance is None else variance) / self.hands)
        middle = self.actual_return
        return (max(middle - margin, 0.0), middle + margin) if margin else None


@define
class Tally:
    """The running totals of a simulation of `goal` hands."""

    goal: int
    hands: int = 0
    _staked: int = 0
    _paid: int = 0
    _products: Floats = Factory(lambda: np.zeros((2, 2)))
    """The sums of stake or payout, times stake or payout."""
    _path: list[tuple[int, int]] = Factory(lambda: [(0, 0)])

    def __attrs_post_init__(self) -> None:
        if self.goal < 1:
            raise InputError("a simulation needs at least one hand")

    def add(self, stakes: Ints, payouts: Ints) -> None:
        """Count some hands, in the order that they were played."""
        stride = max(self.goal // _POINTS, 1)
        gains, before = (payouts - stakes).cumsum(), self._paid - self._staked
        for end in range(stride - self.hands % stride, len(gains) + 1, stride):
            self._path.append((self.hands + end, before + int(gains[end - 1])))
        self.hands += len(gains)
        self._staked += int(stakes.sum())
        self._paid += int(payouts.sum())
        amounts = np.array([stakes, payouts], float)
        self._products += amounts @ amounts.T

    def result(self) -> Simulation:
        """Sum up the run."""
        staked = max(self._staked, 1)
        # The squared distances of each payout from the run's return on its stake.
        distance = np.array([-self._paid / staked, 1])
        scatter = float(distance @ self._products @ distance)
        if scatter <= _ROUNDING * self._products.max():
            scatter = 0.0
        variance = scatter / max(self.hands - 1, 1) * (self.hands / staked) ** 2
        path = dict([*self._path, (self.hands, self._paid - self._staked)])
        return Simulation(self.hands, self._staked, self._paid, variance, tuple(path.items()))


def simulate_machine(
    machine: Machine,
    hands: int,
    bet: int,
    seed: int | None = None,
    policy: Policy | None = None,
    progress: Progress = no_progress,
) -> Simulation:
    """Play on unlimited credit, thousands of hands at a time; perfectly, unless given a policy."""
    tally = Tally(hands)
    solution = solution_for(machine, bet)
    entropy = None if seed is None else int.from_bytes(sha256(str(seed).encode()).digest())
    player = Player(solution, bet, policy, np.random.default_rng(entropy))
    size = _LINES_AT_ONCE // machine.lines if solution.is_exact else _CARRYING_AT_ONCE
    for part in batches(hands, size, progress):
        tally.add(*player.play(part.stop - part.start))
    return tally.result()


class Player:
    """Plays one machine a batch at a time. What the last hand carries opens the next batch."""

    def __init__(
        self, solution: Solution, bet: int, policy: Policy | None, random: np.random.Generator
    ) -> None:
        self._solution, self._bet, self._random = solution, bet, random
        self._strategies = solution.strategies(policy) if policy else None
        self._carried = np.zeros(solution.lines, np.int64)

    def play(self, hands: int) -> tuple[Ints, Ints]:
        """Return each hand's stake and its payout, in coins.

        A hand depends on what the one before carries. So play them all as if nothing waited,
        and play again, on the same cards, those for which that was wrong, until none is.
        """
        arrays, states = self._solution.arrays, self._solution.states
        method = self._solution.solver.method
        if paths := self._solution.paths:
            dealt, spare = _grid(self._random, len(method.rules.deck), paths, hands)
        else:
            dealt, spare = _cards(
                self._random, len(method.rules.deck), HAND_SIZE, states.lines, hands
            )
        has_rolls = arrays.roll_chances.shape[1] > 1
        luck = self._random.random(hands) if has_rolls else np.zeros(hands)
        chances, dealt_rows = arrays.roll_chances, None
        if not arrays.dealt.all():  # There is one state, so the dealt row takes its place.
            chances, dealt_rows = chances * arrays.dealt.T, method.final_rows(dealt)
        choose = self._chooser(dealt.T.astype(np.int64))

        carried = np.zeros((states.lines, hands + 1), np.int64)
        carried[:, 0] = self._carried
        state, rolls = np.zeros((2, hands), np.int64)
        masks, rows = np.full(hands, -1), np.zeros((states.lines, hands), np.uint8)
        due = np.arange(hands + 1) < hands
        for rounds in count():
            # Where a wrong guess never wears off, only the earliest hands are worth playing.
            now = np.flatnonzero(due[:-1])[: hands if rounds < _WIDE_ROUNDS else _NARROW_ROUND]
            if not len(now):
                break
            due[now] = False
            places = carried.take(now, axis=1)
            kinds = places[0] if dealt_rows is None else dealt_rows[now]
            rolls[now] = _roll(chances, kinds, luck[now]) if has_rolls else 0
            state[now] = states.numbers(places.T)
            held = choose(now, state[now], rolls[now])
            changed = now[held != masks[now]]
            masks[now] = held
            cards = dealt.take(changed, axis=1), spare.take(changed, axis=2)
            rows[:, changed] = _draw(method, *cards, masks[changed])
            if not self._solution.is_exact:
                following = arrays.carries.take(arrays.cells(places, rolls[now], rows[:, now]))
                due[now + 1] |= (following != carried.take(now + 1, axis=1)).any(axis=0)
                carried[:, now + 1] = following

        self._carried, places = carried[:, -1], carried[:, :-1]
        pays = arrays.multipliers[..., None] * method.rules.payouts(self._bet)
        stakes = np.rint(states.stakes[state] * self._bet).astype(np.int64)
        return stakes, pays.take(arrays.cells(places, rolls, rows)).sum(axis=0)

    def _chooser(self, deals: Indices) -> _Chooser:
        if self._strategies:
            strategies, used = self._strategies
            masks = np.array([held_masks(strategy, deals) for strategy in strategies])
            return lambda numbers, states, rolls: masks[used[states, rolls], numbers]
        if self._solution.is_exact:
            best = self._solution.solver.best_masks(deals)
            return lambda numbers, _states, _rolls: best[numbers]
        return self._solution.best_holds(deals)


def _roll(chances: Floats, kinds: Indices, luck: Floats) -> Indices:
    """Pick each hand's roll by `chances[kind, roll]`, given its luck from 0 to 1."""
    # Each kind's thresholds lie in a stretch of their own, so that one search serves all.
    starts = 2 * np.arange(len(chances))
    thresholds = chances.cumsum(axis=1)[:, :-1] + starts[:, None]
    places = np.searchsorted(thresholds.ravel(), starts[kinds] + luck, side="right")
    return np.asarray(places - kinds.astype(np.intp) * thresholds.shape[1])


def _draw(method: Method, dealt: Indices, spare: Indices, masks: Ints) -> Indices:
    """Return `[line, hand]`: the row that each line ends in."""
    kept = (masks >> np.arange(HAND_SIZE)[:, None, None] & 1).astype(np.uint8)
    final = kept * dealt[:, None] + (1 - kept) * spare
    return method.final_rows(final.reshape(HAND_SIZE, -1)).reshape(spare.shape[1:])


def _cards(
    random: np.random.Generator, deck_size: int, drawn: int, lines: int, hands: int
) -> tuple[Indices, Indices]:
    """Return the deals `[5, hand]`, and each line's next cards `[drawn, line, hand]`."""
    cards = np.empty((HAND_SIZE + drawn, lines, hands), np.uint8)
    for taken, card in enumerate(cards):
        size = (hands,) if taken < HAND_SIZE else card.shape
        card[:] = random.integers(deck_size - taken, size=size)
    # Each card was picked from those left, so step it over the ones that were picked before it.
    for place in reversed(range(len(cards) - 1)):
        cards[place + 1 :] += cards[place + 1 :] >= cards[place]
    return cards[:HAND_SIZE, 0], cards[HAND_SIZE:]


def _grid(
    random: np.random.Generator, deck_size: int, paths: Sequence[Path], hands: int
) -> tuple[Indices, Indices]:
    """Likewise for lines that are paths, whose next five cards come from one grid."""
    places = np.array(paths).T * HAND_SIZE + np.arange(HAND_SIZE)[:, None]
    dealt, grid = _cards(random, deck_size, int(places.max()) + 1, 1, hands)
    return dealt, grid[places, 0]


def simulate(
    game: Game,
    hands: int,
    bet: int = FULL_BET,
    *,
    seed: int | None = None,
    strategy: Strategy | None = None,
) -> Simulation:
    """Deal, hold and draw this many hands of draw poker; perfectly, unless given a strategy."""
    machine = require_machine(game, bet)
    policy = None if strategy is None else lambda _carried, _roll: strategy
    run = simulate_machine(machine, hands, bet, seed, policy)
    solution = solution_for(machine, bet)
    if policy and solution.is_exact:
        return run  # Nothing else is known of a strategy, which may even be random.
    # The run's own variance leaves out the jackpots that it missed, and luck that runs on.
    if machine.is_plain:
        return evolve(run, variance=float(solution.solver.analysis().variance))
    return evolve(run, variance=solution.following(policy).hand_variance)
