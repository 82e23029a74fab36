"""Five-coin pays that do not divide by five.

The oracle is the same game with each pay per coin set to what a whole bet is paid.
"""

from fractions import Fraction
from math import ceil

import pytest
from attrs import evolve

from tests.support import select
from vp_engine import analysis
from vp_engine.charts.machine import charts_for
from vp_engine.coaching.coach import judge_hold
from vp_engine.coaching.entries import Answer
from vp_engine.coaching.grading import graded
from vp_engine.draw.game import DrawGame, HoldProblem, Machine
from vp_engine.game.events import Drilled, Pay
from vp_engine.planning.comparison import compare
from vp_engine.planning.plan import Plan
from vp_engine.planning.progressives import solve_progressive
from vp_engine.planning.sampling import Sampler
from vp_engine.planning.simulation import simulate_machine
from vp_engine.poker.cards import parse_cards
from vp_engine.solver.holds import solver_for
from vp_engine.solver.machines.solution import solution_for
from vp_engine.solver.progress import no_progress

JACKS = select(paytable="9-6").game


def paying(pays):
    return DrawGame(JACKS.deck, JACKS.wild, JACKS.rows, list(pays))


def with_five_coins(**coins):
    return paying(evolve(p, five_coins=coins.get(p.row, p.five_coins)) for p in JACKS.pays)


def times_bet(game, bet):
    return paying(Pay(pay.row, pay.label, pay.payout(bet)) for pay in game.pays)


UNEVEN = with_five_coins(full_house=42, flush=27)
ODD_FLUSH = with_five_coins(straight_flush=239)
PAT_FLUSH = parse_cards("5h 6h 7h 8h 9h")


def test_the_return_of_42_27():
    assert f"{float(analysis.analyze(UNEVEN).expected_return):.4%}" == "98.1959%"


@pytest.mark.parametrize(("bet", "coins"), [(1, 47), (3, 143), (5, 239), (7, 334), (50, 2390)])
def test_every_bet_is_solved_for_the_whole_coins_that_it_wins(bet, coins):
    assert analysis.hint(ODD_FLUSH, "5h 6h 7h 8h 9h", bet)[0].value == Fraction(coins, bet)
    found, oracle = solver_for(ODD_FLUSH, bet), solver_for(times_bet(ODD_FLUSH, bet))
    assert found.expected_return == found.analysis().expected_return == oracle.expected_return / bet
    assert found.analysis().variance == oracle.analysis().variance / bet**2
    assert found.deal_variance == pytest.approx(oracle.deal_variance / bet**2)


def test_the_coach_and_the_review_tell_bets_apart():
    problems = [HoldProblem(ODD_FLUSH.machine, bet, PAT_FLUSH) for bet in (5, 7, 1, 3)]
    event = Drilled("jacks", "", PAT_FLUSH, (1,), False)
    for problem, (_, grade) in zip(
        problems, graded(Answer(event, "", None, each) for each in problems), strict=True
    ):
        choice = judge_hold(problem, (1,))
        assert choice.coins(choice.best.value) == ODD_FLUSH.pays[1].payout(problem.bet)
        assert sum(part for _, part in choice.differences()) == choice.cost
        assert grade.cost == pytest.approx(choice.cost)
    assert solution_for(ODD_FLUSH.machine, 5) is solution_for(ODD_FLUSH.machine, 10)
    assert solution_for(ODD_FLUSH.machine, 5) is not solution_for(ODD_FLUSH.machine, 7)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"lines": "3"},
        {"lines": "2", "feature": "super-times-pay"},
        {"lines": "3", "feature": "ultimate-x"},
        {"feature": "multi-strike"},
    ],
    ids=str,
)
def test_machines_pay_a_fifth_of_those_with_five_times_the_pays(options):
    machine = evolve(select(paytable="9-6", **options).game.machine, game=UNEVEN)
    # Five times the pays give the same holds, if they cost five times as much to win.
    feature = machine.feature and evolve(
        machine.feature, states=tuple(evolve(s, stake=5 * s.stake) for s in machine.feature.states)
    )
    oracle = Machine(times_bet(UNEVEN, 5), machine.lines, feature)
    dearer = 5 if feature else 1
    assert solution_for(machine).expected_return == pytest.approx(
        solution_for(oracle).expected_return * dearer / 5, abs=1e-10
    )
    cards = parse_cards("4c 9c Tc Jc Jd")
    roll = machine.rolls(machine.start)[0].name if feature else None
    found, wanted = (
        judge_hold(HoldProblem(each, 5, cards, each.start, roll)) for each in (machine, oracle)
    )
    assert 5 * found.best.value == pytest.approx(wanted.best.value, abs=1e-6)
    found, wanted = (simulate_machine(each, 3000, 5, seed=1) for each in (machine, oracle))
    assert 5 * found.paid == wanted.paid
    plan = Plan(machine, 5)
    mean = 10**6 + plan.expected_gain(0, 30)
    sample = Sampler(plan.long_run, 5, 30, 1000).sample(10**6, 1, no_progress).trip
    assert abs(sample.percentile(0.5) - mean) < 15 * plan.stake
    if options.get("feature") != "ultimate-x":
        trip = plan.outlook(10**6, 30, 1, no_progress).trip
        assert trip.balances @ trip.chances == pytest.approx(mean, abs=0.05)


def test_a_chart_is_exact():
    found, oracle = (charts_for(g.machine, 5, "simple") for g in (UNEVEN, times_bet(UNEVEN, 5)))
    assert 5 * found.expected_return == oracle.expected_return
    assert found.perfect_return == solver_for(UNEVEN).expected_return


def test_a_trip_in_bets_is_the_trip_in_coins():
    figures, plan = analysis.analyze(UNEVEN), Plan(UNEVEN.machine, 5)
    in_bets, in_coins = analysis.trip(figures, 20, 200), plan.outlook(100, 200, 1, no_progress).trip
    assert in_bets.risk == in_coins.risk
    assert in_bets.percentile(0.9) == in_coins.percentile(0.9) / 5
    coins = plan.bankroll_for(0.05, 200, no_progress).coins
    assert analysis.trip_bankroll_for(figures, 0.05, 200) == ceil(coins / 5)
    bets = analysis.bankroll_for(figures, 0.05, 0.03)
    risks = [analysis.risk_of_ruin(figures, each, 0.03) for each in (bets, bets - 1)]
    assert risks[0] <= 0.05 < risks[1]


def test_a_comparison_and_a_progressive_are_exact():
    _, second = compare([Plan(JACKS.machine, 5), Plan(UNEVEN.machine, 5)])
    borrowed = solver_for(JACKS).analysis().outcomes[:-1]
    due = sum(o.probability * pay.per_coin for o, pay in zip(borrowed, UNEVEN.pays, strict=True))
    assert second.with_strategy_of == pytest.approx((due, 0.981959), abs=1e-6)
    solved = solve_progressive(UNEVEN, [pay.five_coins for pay in UNEVEN.pays], {})
    assert solved.expected_return == pytest.approx(solver_for(UNEVEN).expected_return, abs=1e-12)
