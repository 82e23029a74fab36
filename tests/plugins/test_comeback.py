"""The manual's feature has no solver code, yet gets an exact return and hints.

The figures here come from plain policy iteration over every deal and hold. It takes only the
ordinary game's hold values from vp, and knows the rules of Comeback by itself.
"""

from functools import cache
from itertools import product

import numpy as np
import pytest

from tests.support import registry, select
from vp_engine.coaching.coach import judge_hold
from vp_engine.draw.game import HoldProblem
from vp_engine.plugins.registry import Registry
from vp_engine.poker.cards import parse_cards
from vp_engine.solver.holds import solver_for
from vp_engine.solver.machines.solution import solution_for
from vp_example.comeback import COMEBACK

pytestmark = pytest.mark.slow


def comeback(lines):
    options = {"paytable": "9-6", "lines": str(lines), "feature": "comeback"}
    return Registry(registry(), [COMEBACK]).select("jacks", options).game.machine


def pay_and_win_chance(deals=None):
    """Return, for each hold of each deal, its mean pay in coins and its chance of any win."""
    paying, winning = (
        solver_for(select(paytable=table).game) for table in ("9-6", "-".join("1" * 9))
    )
    deals = paying.deal_classes()[0] if deals is None else paying.encode(deals)
    return 5 * paying.values(deals) / paying.scale, winning.values(deals) / winning.scale


@cache
def kinds_of_hold():
    """Many holds have the same pay and the same chance, and need be valued only once."""
    pays, wins = pay_and_win_chance()
    _, first, kind_of = np.unique(pays + np.pi * wins, return_index=True, return_inverse=True)
    return pays.take(first), wins.take(first), kind_of.reshape(pays.shape)


def next_states(state, win):
    """Yield each state that can follow, with its chance."""
    for wins in product((True, False), repeat=len(state)):
        following = tuple(0 if won else min(n + 1, 3) for won, n in zip(wins, state, strict=True))
        yield following, win ** sum(wins) * (1 - win) ** (len(state) - sum(wins))


def multipliers(state):
    return len(state) + state.count(3)


def hold_values(state, pay, win, worth):
    later = sum(chance * worth[following] for following, chance in next_states(state, win))
    return multipliers(state) * pay + later


@cache
def solve(lines):
    """Return the coins that come back from a hand in the long run, and each state's worth."""
    pay, win, kind_of = kinds_of_hold()
    sizes = solver_for(select(paytable="9-6").game).deal_classes()[1]
    states = list(product(range(4), repeat=lines))
    gain, worth = 0, dict.fromkeys(states, 0)
    while True:
        # gain + worth[state] = the hand's pay + the mean worth of the next state
        matrix, paid = np.eye(len(states)), np.zeros(len(states))
        for row, state in enumerate(states):
            best = hold_values(state, pay, win, worth)[kind_of].argmax(axis=1)
            held = kind_of[np.arange(len(best)), best]
            paid[row] = multipliers(state) * np.average(pay[held], weights=sizes)
            for following, chance in next_states(state, win[held]):
                matrix[row, states.index(following)] -= np.average(chance, weights=sizes)
        matrix[:, 0] = 1  # The first state is worth nothing, so its column serves for the gain.
        before, (gain, *others) = gain, np.linalg.solve(matrix, paid)
        worth = dict(zip(states, [0, *others], strict=True))
        if abs(gain - before) < 1e-11:
            return gain, worth


@pytest.mark.parametrize("lines", [1, 2])
def test_the_return_is_exact(lines):
    returned = solution_for(comeback(lines), 5).expected_return
    assert float(returned) == pytest.approx(solve(lines)[0] / (6 * lines), abs=1e-9)


def test_the_hints_change_with_the_losses_in_a_row():
    hands = [parse_cards(text) for text in ("4c 4d Jh Qh 9s", "4c 9c Tc Jc Jd", "Jc 2d 5h 7s 9c")]
    pays, wins = pay_and_win_chance(hands)
    changed = set()
    for losses in range(4):
        expected = hold_values((losses,), pays, wins, solve(1)[1])
        for cards, values in zip(hands, expected, strict=True):
            best = judge_hold(HoldProblem(comeback(1), 5, cards, (losses,))).best
            assert values[best.mask] == pytest.approx(values.max(), abs=1e-9)
            changed.add((cards, best.mask))
    assert len(changed) > len(hands)
