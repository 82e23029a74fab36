"""Many hands of draw poker, really dealt, held and drawn. Memory does not grow with their number.

Arrays have the hands along their last axis.
"""

from collections.abc import Callable
from hashlib import sha256
from itertools import count

import numpy as np

from vp_engine.game.machine import Machine
from vp_engine.planning.tally import Simulation, Tally
from vp_engine.poker.cards import HAND_SIZE
from vp_engine.solver.counting.masks import Floats, Indices, Ints
from vp_engine.solver.counting.method import Method
from vp_engine.solver.holds import held_masks
from vp_engine.solver.machines.solution import Policy, Solution, solution_for
from vp_engine.solver.progress import Progress, batches, no_progress

_LINES_AT_ONCE = 1 << 14
_CARRYING_AT_ONCE = 1 << 12
_WIDE_ROUNDS, _NARROW_ROUND = 30, 8

_Chooser = Callable[[Indices, Indices, Indices], Ints]
"""Takes some hands' numbers, with the state and the roll of each, and returns their masks."""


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
    player = _Player(solution, policy, np.random.default_rng(entropy))
    size = _LINES_AT_ONCE // machine.lines if solution.is_exact else _CARRYING_AT_ONCE
    for part in batches(hands, size, progress):
        stakes, pays = player.play(part.stop - part.start)
        tally.add(np.rint(stakes * bet).astype(np.int64), pays * bet)
    return tally.result()


class _Player:
    """Plays one machine a batch at a time. What the last hand carries opens the next batch."""

    def __init__(
        self, solution: Solution, policy: Policy | None, random: np.random.Generator
    ) -> None:
        self._solution, self._random = solution, random
        self._strategies = solution.strategies(policy) if policy else None
        self._carried = np.zeros(solution.lines, np.int64)

    def play(self, hands: int) -> tuple[Floats, Ints]:
        """Return each hand's stake and its pay, in bets.

        A hand depends on what the one before carries. So play them all as if nothing waited,
        and play again, on the same cards, those for which that was wrong, until none is.
        """
        table, states = self._solution.table, self._solution.states
        method = self._solution.solver.method
        dealt, spare = _cards(self._random, len(method.rules.deck), states.lines, hands)
        has_rolls = table.roll_chances.shape[1] > 1
        luck = self._random.random(hands) if has_rolls else np.zeros(hands)
        thresholds = table.roll_chances.cumsum(axis=1)[:, :-1].T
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
            rolls[now] = (luck[now] >= thresholds[:, places[0]]).sum(axis=0)
            state[now] = states.numbers(places.T)
            held = choose(now, state[now], rolls[now])
            changed = now[held != masks[now]]
            masks[now] = held
            cards = dealt.take(changed, axis=1), spare.take(changed, axis=2)
            rows[:, changed] = _draw(method, *cards, masks[changed])
            if not self._solution.is_exact:
                following = table.carries.take(table.cells(places, rolls[now], rows[:, now]))
                due[now + 1] |= (following != carried.take(now + 1, axis=1)).any(axis=0)
                carried[:, now + 1] = following

        self._carried, places = carried[:, -1], carried[:, :-1]
        pays = table.multipliers[..., None] * method.rules.pays
        return states.stakes[state], pays.take(table.cells(places, rolls, rows)).sum(axis=0)

    def _chooser(self, deals: Indices) -> _Chooser:
        if self._strategies:
            strategies, used = self._strategies
            masks = np.array([held_masks(strategy, deals) for strategy in strategies])
            return lambda numbers, states, rolls: masks[used[states, rolls], numbers]
        if self._solution.is_exact:
            best = self._solution.solver.best_masks(deals)
            return lambda numbers, _states, _rolls: best[numbers]
        return self._solution.best_holds(deals)


def _draw(method: Method, dealt: Indices, spare: Indices, masks: Ints) -> Indices:
    """Return `[line, hand]`: the row that each line ends in."""
    kept = (masks >> np.arange(HAND_SIZE)[:, None, None] & 1).astype(np.uint8)
    final = kept * dealt[:, None] + (1 - kept) * spare
    return method.final_rows(final.reshape(HAND_SIZE, -1)).reshape(spare.shape[1:])


def _cards(
    random: np.random.Generator, deck_size: int, lines: int, hands: int
) -> tuple[Indices, Indices]:
    """Return the deals `[5, hand]`, and each line's next five cards `[5, line, hand]`."""
    cards = np.empty((2 * HAND_SIZE, lines, hands), np.uint8)
    for taken, card in enumerate(cards):
        card[:] = random.integers(
            deck_size - taken, size=hands if taken < HAND_SIZE else card.shape
        )
    # Each card was picked from those left, so step it over the ones that were picked before it.
    for place in reversed(range(len(cards) - 1)):
        cards[place + 1 :] += cards[place + 1 :] >= cards[place]
    return cards[:HAND_SIZE, 0], cards[HAND_SIZE:]
