import weakref
from functools import cache

import pytest

from tests.engine.solver.games import SPADE_ROYAL, make_game
from tests.support import select
from vp_engine.analysis import analyze, hint
from vp_engine.api import Row, royal_flush
from vp_engine.draw.game import Machine
from vp_engine.planning import comparison
from vp_engine.solver.machines import solution


def machine(variant, paytable, **options):
    return select(variant, paytable=paytable, **options).game.machine


def compare(machines, bet):
    return comparison.compare(comparison.plans_for(machines, bet))


@cache
def jacks_and_bonus():
    return compare([machine("jacks", "9-6"), machine("double-double-bonus", "9-6")], 5)


def test_one_games_strategy_on_another():
    """John Grochowski, in Casino City Times, gives 98.51% and 98.61%."""
    table = [[round(100 * each, 4) for each in row.with_strategy_of] for row in jacks_and_bonus()]
    assert table == [[99.5439, 98.5114], [98.6120, 98.9808]]


def test_the_differences_make_up_the_whole_loss():
    bonus = jacks_and_bonus()[1]
    gains = [each.gain for each in bonus.differences]
    assert gains == sorted(gains, reverse=True)
    assert sum(gains) == pytest.approx(bonus.with_strategy_of[1] - bonus.with_strategy_of[0])


def test_a_difference_says_which_ranks_it_needs():
    first = jacks_and_bonus()[1].differences[0]
    assert (first.name, first.ranks, first.old_name) == ("a high pair", (14, 14), "two pair")


def test_each_example_shows_both_games_best_holds():
    games = machine("jacks", "9-6").game, machine("double-double-bonus", "9-6").game
    for each in jacks_and_bonus()[1].differences:
        for game, held in zip(games, (each.old_hold, each.hold), strict=True):
            holds = hint(game, " ".join(each.cards))
            assert held in [hold.cards for hold in holds if hold.value == holds[0].value]


def test_a_strategy_for_other_wild_cards_has_no_meaning():
    jacks, deuces, other = compare(
        [machine("jacks", "9-6"), machine("deuces", "full-pay"), machine("deuces", "nsud")], 5
    )
    assert jacks.with_strategy_of[1:] == (None, None)
    assert (deuces.known, deuces.with_strategy_of[0], other.known) == (None, None, 1)


@pytest.mark.slow
def test_games_that_favour_different_suits():
    heart_royal = make_game(extra=[(Row("heart_royal", royal_flush().suited("h")), 4000)])
    spades, plain = compare([Machine(SPADE_ROYAL), Machine(make_game())], 5)
    assert plain.with_strategy_of[0] < plain.with_strategy_of[1]
    # The ordinary strategy knows no suits, so a quarter of its royals are in spades.
    ordinary = analyze(make_game())
    royal = ordinary.outcomes[0].probability
    extra = royal / 4 * (4000 - ordinary.outcomes[0].pay)
    assert spades.with_strategy_of[1] == pytest.approx(ordinary.expected_return + extra, abs=1e-5)
    spades, hearts = compare([Machine(SPADE_ROYAL), Machine(heart_royal)], 5)
    assert spades.with_strategy_of == pytest.approx(hearts.with_strategy_of[::-1])
    assert spades.with_strategy_of[1] < spades.with_strategy_of[0]


@pytest.mark.slow
def test_lines_and_features():
    plain, times, ultimate = compare(
        [
            machine("jacks", "8-6", lines="3"),
            machine("jacks", "8-6", feature="super-times-pay"),
            machine("jacks", "8-6", lines="3", feature="ultimate-x"),
        ],
        5,
    )
    assert times.with_strategy_of[0] == times.with_strategy_of[1]
    assert (times.known, times.differences) == (0, ())
    assert plain.with_strategy_of[2] is None
    assert ultimate.known is None
    assert 0.95 < ultimate.with_strategy_of[0] < ultimate.with_strategy_of[2] - 0.001


def test_one_machine_is_solved_at_a_time_and_none_twice(monkeypatch):
    solved, find_optimum = [], solution.find_optimum

    def noting(*arguments):
        assert not any(run() for run in solved)
        found = find_optimum(*arguments)
        solved.append(weakref.ref(found.long_run))
        return found

    monkeypatch.setattr(solution, "find_optimum", noting)
    earns = (f"2-2-2-{most}-11-7-4-3-2" for most in (13, 14, 15))
    machines = [select(lines="2", feature="ultimate-x", earns=each).game.machine for each in earns]
    comparison.compare(plans := comparison.plans_for(machines, 5))
    for plan in plans:
        assert plan.stake == 20
        assert plan.variance > plan.expected_return > 0.9
    assert len(solved) == 3


def test_a_dealt_royals_bonus_does_not_swell_what_another_strategy_loses():
    rolled = machine("double-double-bonus", "9-6", feature="double-super-times-pay")
    plain = jacks_and_bonus()[1].with_strategy_of
    ours = compare([machine("jacks", "9-6"), rolled], 5)[1].with_strategy_of
    # Each of two rolls adds 4.01 one time in 15, and five coins of the seven are the bet.
    multiplier = (14 / 15) ** 2 + 2 * 4.01 / 15
    assert ours[1] - ours[0] == pytest.approx((plain[1] - plain[0]) * multiplier * 5 / 7, rel=1e-9)
