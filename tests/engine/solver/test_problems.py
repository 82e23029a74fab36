"""Posing a problem from what a machine shows."""

from fractions import Fraction

import pytest

from tests.support import select
from vp_engine.coaching.coach import judge_hold
from vp_engine.poker.cards import parse_cards
from vp_engine.solver.machines.solution import solution_for
from vp_engine.solver.problems import pose


@pytest.mark.parametrize("multipliers", [(1, 1, 2), (4,)])
def test_five_coins_in_ultimate_x_use_the_multipliers_and_earn_none(multipliers):
    machine = select("ddb", paytable="9-6", lines="3", feature="ultimate-x").game.machine
    cards = parse_cards("5c 6d 7h 8s 8c")
    assert judge_hold(pose(machine, 5, cards, multipliers)).best.cards == ("5c", "6d", "7h", "8s")
    problem = pose(machine.without_fee, 5, cards, multipliers)
    best, ordinary = judge_hold(problem).best, judge_hold(pose(machine.game.machine, 5, cards)).best
    assert (best.cards, best.later, problem.stake) == (("8s", "8c"), 0, 15)
    assert best.value == ordinary.value * Fraction(4, 3)
    assert solution_for(problem.machine).is_exact


@pytest.mark.parametrize(
    "feature", [{}, {"feature": "multi-strike"}, {"feature": "super-times-pay"}]
)
def test_other_machines_have_no_fee_to_leave_out(feature):
    machine = select(paytable="9-6", **feature).game.machine
    assert machine.without_fee is None
