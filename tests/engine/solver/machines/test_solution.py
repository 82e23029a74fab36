"""Solutions against one another, against every hold, and against plain sums."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import numpy as np
import pytest

from tests.engine.solver.games import SPADE_ROYAL
from tests.engine.solver.machines.features import machine
from vp_engine.api import InputError, LineState, Roll
from vp_engine.coaching.coach import judge_hold
from vp_engine.draw.game import HoldProblem, Machine
from vp_engine.game.feature_rules import FeatureRules
from vp_engine.solver.machines import optimum
from vp_engine.solver.machines.by_count import ByCount
from vp_engine.solver.machines.by_sum import BySum
from vp_engine.solver.machines.contenders import Estimate, Fingerprints, find_contenders
from vp_engine.solver.machines.solution import Solution, solution_for
from vp_engine.solver.problems import pose
from vp_engine.solver.progress import no_progress


def afresh(solution):
    return Solution(solution.solver, solution.lines, solution.feature)


def random_problems(solved, count):
    random = Random(count)
    for _ in range(count):
        carried = random.choice(solution_for(solved).states.carried)
        rolls = solved.feature.state(carried[0]).rolls
        roll = random.choice(rolls).name if rolls[1:] else None
        yield HoldProblem(solved, 5, tuple(random.sample(solved.game.deck, 5)), carried, roll)


KINDS = [("ultimate-x", 3), ("multi-strike", 1), ("streak", 2), ("doubled", 2), ("every-third", 2)]


@pytest.mark.parametrize(("feature", "lines"), KINDS)
def test_a_hold_is_worth_its_pay_and_what_the_engine_carries_on(feature, lines):
    solved = machine(feature, lines)
    solution = solution_for(solved)
    pays = [*(pay.per_coin for pay in solved.game.pays), 0]
    for problem in random_problems(solved, 2):
        hold = solution.holds(problem)[3]
        chances = list(solution.solver.chances(problem.cards, hold.mask).values())
        now = sum(problem.multipliers) * sum(map(prod, zip(chances, pays, strict=True)))
        later = sum(
            float(prod(chances[row] for row in rows))
            * solution.worth(solved.carried_on(problem.carried, problem.roll, rows))
            for rows in product(range(len(pays)), repeat=lines)
        )
        assert (hold.value - hold.later) * lines == now
        assert float(hold.later * 5 * lines) == pytest.approx(later, abs=2e-6)


@pytest.mark.parametrize(("feature", "lines"), KINDS)
def test_batches_and_simulations_hold_as_hints_do(feature, lines):
    solved = machine(feature, lines)
    solution, problems = solution_for(solved), list(random_problems(solved, 150))
    hinted = [solution.holds(problem)[0].mask for problem in problems]
    deals = solution.solver.encode(problem.cards for problem in problems)
    carried, rolls = zip(*((each.carried, each.roll) for each in problems), strict=True)
    assert solution.solver.best_of(deals, solution.values(deals, carried, rolls)).tolist() == hinted
    states, numbers = np.array(list(map(solution.states.locate, carried, rolls))).T
    assert solution.best_holds(deals)(np.arange(len(deals)), states, numbers).tolist() == hinted


@pytest.mark.slow
@pytest.mark.parametrize(("feature", "lines"), [("ultimate-x", 3), ("multi-strike", 1)])
def test_no_hold_of_any_deal_improves_on_the_solution(feature, lines):
    """The mean value of the best of all 32 holds is the return on the stake, plus the worth."""
    solved = machine(feature, lines, paytable="9-6")
    solution = solution_for(solved)
    deals, sizes = solution.solver.deal_classes()
    carried = solved.start
    values = solution.values(deals, [carried] * len(deals), [None] * len(deals)).max(axis=1)
    mean = 5 * np.average(values, weights=sizes) / solution.scale
    rolls = solved.feature.state(carried[0]).rolls
    if rolls[1:]:  # A Free Ride leaves the ordinary game, and the next stage.
        free = rolls[1].weight / sum(roll.weight for roll in rolls)
        mean += free * (float(5 * solution.solver.expected_return + solution.worth((2,))) - mean)
    assert mean == pytest.approx(float(solution.expected_return) * solved.stake(5), abs=1e-6)


@pytest.mark.slow
def test_an_estimate_that_proves_too_tight_gives_way_to_every_hold(monkeypatch):
    solution = solution_for(machine("streak", 2))
    expected, slacks = solution.long_run().worths, []

    def noting(estimate, method, unbeaten=Estimate.unbeaten):
        slacks.append(estimate.slack)
        return unbeaten(estimate, method)

    monkeypatch.setattr(optimum, "SLACKS", (0, np.inf))
    monkeypatch.setattr(Estimate, "unbeaten", noting)
    assert afresh(solution).long_run().worths == pytest.approx(expected, abs=1e-11)
    assert slacks == [0, np.inf]


@pytest.mark.slow
def test_only_deals_with_the_very_same_holds_are_merged():
    solution = solution_for(machine("streak", 2))
    prints = Fingerprints(solution.solver.method)
    everything = Estimate(solution.states, np.zeros(4), np.inf).unbeaten(solution.solver.method)
    marks = np.sort(prints.of(solution.solver.deal_classes()[0].T).T)
    different = set(map(bytes, marks))
    assert len(find_contenders(prints, everything, no_progress).shares) == len(different)


def test_sums_give_the_same_answers_as_counts():
    by_sum = solution_for(machine("doubled", 4))
    by_count = afresh(by_sum)
    by_count._few = ByCount(by_count.arrays, 4)
    assert isinstance(by_sum.states, BySum)
    assert len(by_sum.states) < len(by_count.states)
    for figure in "expected_return", "variance", "deal_variance":
        assert getattr(by_sum.long_run(), figure) == pytest.approx(
            getattr(by_count.long_run(), figure)
        )
    assert float(by_sum.worth((5, 1, 1, 1))) == pytest.approx(float(by_count.worth((2, 2, 2, 2))))


def test_the_variance_of_multi_strike_is_that_of_a_whole_game():
    solved = machine("multi-strike")
    play, pays = solution_for(solved).long_run(), [*(pay.per_coin for pay in solved.game.pays), 0]
    mean = square = 0
    for stage in reversed(solved.feature.states):
        ends = []
        for roll in stage.rolls:
            weights = play.weights[play.states.locate((stage.value,), roll.name)]
            share = roll.weight / sum(each.weight for each in stage.rolls)
            goes_on = np.array(roll.carries) > 1
            won = stage.multiplier * np.array(pays)
            moments = won + goes_on * mean, won**2 + goes_on * (2 * won * mean + square)
            ends.append(share * np.array(moments) @ (weights @ play.chances))
        mean, square = sum(ends)
    assert play.expected_return == pytest.approx(mean / 4)
    assert play.variance == pytest.approx((square - mean**2) / 16)


def test_a_roll_that_serves_every_line_adds_to_their_variance():
    solution = solution_for(machine("super-times-pay", 3))
    line, shared = solution.solver.analysis(), solution.solver.deal_variance
    squares = (1400 + 4 * 17 + 9 * 33 + 16 * 16 + 25 * 24 + 64 * 6 + 100 * 4) / 1500
    plain = float(line.variance) + 2 * shared + 3 * float(line.expected_return) ** 2
    expected = squares * plain / 1.2**2 - 3 * float(solution.expected_return) ** 2
    assert solution.long_run().variance == pytest.approx(expected)
    assert solution.expected_return == line.expected_return * Fraction(1805, 1500) * 5 / 6


def test_a_stage_is_played_perfectly_by_its_adjusted_pays():
    solution = solution_for(machine("multi-strike"))

    def policy(carried, roll):
        return solution.solver.repriced(solution.adjusted_pays(*carried, roll)).best_masks

    best = float(solution.expected_return)
    assert solution.following(policy).expected_return == pytest.approx(best, abs=1e-8)
    assert solution.following(lambda *_: solution.solver.best_masks).expected_return < best - 1e-3
    assert solution.adjusted_pays(1, "free_ride") == solution.solver.method.rules.pays[:-1]


@pytest.mark.slow
def test_a_game_that_favours_a_suit_takes_a_feature():
    losing = Roll(carries=[1] * (len(SPADE_ROYAL.pays) + 1))
    winning = Roll(carries=[2] * len(SPADE_ROYAL.pays) + [1])
    states = LineState(1, 10, 1, [winning]), LineState(2, 0, 2, [losing])
    solution = solution_for(Machine(SPADE_ROYAL, 1, FeatureRules("two", "Two", states)))
    usual = solution.solver.expected_return
    bonus = solution.solver.repriced(
        [round(1000 * (pay.per_coin + 2 * usual)) for pay in SPADE_ROYAL.pays]
    )
    assert float(solution.expected_return) == pytest.approx(bonus.expected_return / 2000, abs=2e-4)


def test_a_solution_outlasts_a_look_at_many_other_tables():
    solved = machine("multi-strike")
    solution = solution_for(solved)
    for royal in range(20):
        solution.solver.repriced([royal] * 9)
    assert solution_for(solved) is solution


def test_threads_share_one_solve():
    solved = machine("streak", 3)
    solution, problem = solution_for(solved), pose(solved, 5, solved.game.deck[:5])
    with ThreadPoolExecutor(3) as pool:
        hinting = pool.submit(judge_hold, problem)
        first, second = pool.map(lambda _: solution.long_run(), range(2))
    assert hinting.result().ranked == solution.holds(problem)
    assert first is second


@pytest.mark.parametrize(
    ("solved", "message"),
    [
        (machine("streak", 100), "too many states to solve; try fewer lines"),
        (machine("ultimate-x", 100, earns="99-2-2-12-11-7-4-3-2"), "too many states"),
        (machine("stuck"), "no one long-run return"),
        (
            machine("ultimate-x", 100, paytable="10000000" + "-1" * 8, earns="12" + "-2" * 8),
            "at most 10,000,000,000 times",
        ),
    ],
)
def test_what_cannot_be_solved_is_refused(solved, message):
    with pytest.raises(InputError, match=message):
        solution_for(solved).long_run()
