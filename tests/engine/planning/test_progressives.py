"""Meters are in coins. Figures with more digits than their source are from a plain solver."""

from fractions import Fraction
from functools import cache

import pytest

from tests.support import select
from vp_engine.analysis import analyze, hint
from vp_engine.planning.progressives import solve_progressive


def solve(variant, paytable, meters, goal=1):
    game = select(variant, paytable=paytable).game
    return solve_progressive(game, [5 * pay.at(5) for pay in game.pays], meters, goal)


@cache
def eight_five():
    return solve("jacks", "8-5", {0: 8800})


def with_royal(coins):
    return select(paytable=f"{coins // 5}-50-25-8-5-4-3-2-1").game


def test_the_break_even_meter():
    """jazbo.com gives 4,880 for 9/6."""
    full_pay = solve("jacks", "9-6", {})
    assert round(full_pay.break_even, 2) == 4879.97
    assert round(1 / full_pay.top_chance) == 40_391
    assert not full_pay.changes
    assert full_pay.next_changes
    assert round(eight_five().break_even, 2) == 8665.71


def test_the_strategy_moves_with_the_meter():
    """The Wizard of Odds gives 100.08%, and 99.68% with the ordinary strategy."""
    assert round(100 * eight_five().expected_return, 4) == 100.0825
    assert round(100 * eight_five().usual_return, 4) == 99.6883
    analysis = analyze(with_royal(8800))
    assert eight_five().top_chance == pytest.approx(float(analysis.outcomes[0].probability))
    gains = sum(change.difference.gain for change in eight_five().changes)
    assert eight_five().usual_return + gains == pytest.approx(float(analysis.expected_return))


def test_each_change_comes_at_its_meter():
    changes = eight_five().changes
    assert [change.first for change in changes] == sorted(change.first for change in changes)
    for change in changes[:: len(changes) // 5]:
        each = change.difference
        for coins, better, worse in (
            (int(change.first) - 5, each.old_hold, each.hold),
            (int(change.first) + 5, each.hold, each.old_hold),
        ):
            values = {
                hold.cards: hold.value for hold in hint(with_royal(coins), " ".join(each.cards))
            }
            assert values[better] > values[worse]


@pytest.mark.slow
def test_a_table_that_is_ahead_breaks_even_below_its_own_pay():
    meter = solve("jacks", "9-6", {}, goal=0.99).break_even
    below, above = (
        analyze(select(paytable=f"{int(meter // 5) + more}-50-25-9-6-4-3-2-1").game)
        for more in (0, 1)
    )
    assert below.expected_return < Fraction(99, 100) < above.expected_return
    assert solve("jacks", "acme", {}).break_even == 0


@pytest.mark.slow
def test_a_hand_takes_the_meter_that_pays_it_most():
    """A royal is a straight flush too."""
    solved = solve("jacks", "9-6", {1: 5000})
    analysis = analyze(select(paytable="800-1000-25-9-6-4-3-2-1").game)
    assert solved.expected_return == pytest.approx(float(analysis.expected_return))
    assert (solved.top_chance, solved.break_even) == (0, None)
