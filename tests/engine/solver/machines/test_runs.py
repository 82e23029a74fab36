"""Each feature's solution against seeded runs: in bulk, and through the real engine."""

from math import sqrt

import numpy as np
import pytest

from tests.engine.solver.machines.features import FEATURES, machine, selection
from tests.engine.stacked import last_hand
from vp_engine.planning.autoplay import AutoPlayer
from vp_engine.planning.simulation import simulate_machine
from vp_engine.session import Session
from vp_engine.solver.machines.solution import solution_for

KINDS = [
    ("none", 3),
    ("super-times-pay", 3),
    ("ultimate-x", 3),
    ("multi-strike", 1),
    ("streak", 2),
    ("doubled", 2),
]
DEVIATIONS = 3.5
STRETCHES = 100


@pytest.mark.parametrize(("feature", "lines"), KINDS)
def test_a_bulk_run_has_the_return_and_the_spread_that_are_due(feature, lines):
    solved, hands = machine(feature, lines), 60_000
    play, run = solution_for(solved).long_run(), simulate_machine(solved, hands, 5, seed=1)
    margin = DEVIATIONS * sqrt(play.hand_variance / hands)
    assert run.actual_return == pytest.approx(play.expected_return, abs=margin)
    assert run.staked / hands == pytest.approx(5 * play.average_stake, rel=0.015)
    stretches = np.diff([balance for _, balance in run.path])
    stake = 5 * play.average_stake
    # The variance of 200 stretches is good to about a tenth.
    assert stretches.var() / (hands / 200) == pytest.approx(play.hand_variance * stake**2, rel=0.3)


def test_a_count_that_never_resets_is_simulated_too():
    paying = machine("every-third", 2, paytable="1-1-1-1-1-1-1-1-1")
    run = simulate_machine(paying, 4200, 5, seed=1)
    assert run.actual_return == pytest.approx(
        float(solution_for(paying).expected_return), abs=0.025
    )
    # In a run of 200 hands the path has every hand, and only each third can pay over 10.
    gains = np.diff([balance for _, balance in simulate_machine(paying, 200, 5, seed=1).path])
    assert set(np.flatnonzero(gains + 20 > 10) % 3) == {2}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("feature", "lines", "hands"),
    [
        ("super-times-pay", 10, 18_000),
        ("ultimate-x", 10, 18_000),
        ("multi-strike", 1, 25_000),
        ("streak", 5, 6_000),
    ],
)
def test_a_long_game_through_the_engine_goes_as_the_solution_says(feature, lines, hands):
    """The return alone is too noisy to show a small fault, so each kind of luck is tried apart.

    All that is counted comes from the engine, and all that is due from the solver. Amounts are
    in bets.
    """
    chosen = selection(feature, lines)
    solution = solution_for(chosen.game.machine)
    play, states = solution.long_run(), solution.states
    session, game = Session.start(None, FEATURES, chosen, seed=1), []
    AutoPlayer(session, 5).play(hands, lambda *_: game.append(last_hand(session)))

    problems = [played.problem for played in game]
    carried, rolled = [each.carried for each in problems], [each.roll for each in problems]
    state, roll = np.transpose(list(map(states.locate, carried, rolled)))
    after = np.append(state[1:], states.index(session.state.hand.carried))
    rows = np.array([played.rows for played in game])
    stakes = np.array([played.hand.stake for played in game]) / 5
    paid = np.array([played.outcome.amount for played in game]) / 5

    # What leaves nothing to chance must agree in every hand.
    places = np.vectorize(solution.arrays.places.get)(carried)
    cells = places, roll[:, None]
    pays = np.array([outcome.pay for outcome in play.outcomes])
    assert (stakes == states.stakes[state]).all()
    assert (paid == (solution.arrays.multipliers[cells] * pays[rows]).sum(axis=1)).all()
    assert (after == states.numbers(solution.arrays.carries[*cells, rows])).all()

    deals = solution.solver.encode(each.cards for each in problems)
    forecast = solution.values(deals, carried, rolled).max(axis=1) / solution.scale
    deal_luck = forecast - play.expected_return * stakes - play.worths[state]
    draw_luck = paid + play.worths[after] - forecast
    shared = play.deal_variance * play.average_stake * states.stakes[states.start]
    assert_averages(paid - play.expected_return * stakes, 0)
    assert_averages(deal_luck, 0)
    assert_averages(draw_luck, 0)
    assert_averages(deal_luck**2, shared)
    assert_averages(draw_luck**2, play.hand_variance * play.average_stake**2 - shared)
    assert_averages(states.multipliers[state, 0], play.visits @ states.multipliers[:, 0])
    for number, chances in enumerate(states.roll_chances.T):
        assert_averages(roll == number, play.visits @ chances)
    for row, chance in enumerate(play.probabilities.values()):
        margin = DEVIATIONS * sqrt(chance / hands) + 1 / hands
        assert (rows == row).mean() == pytest.approx(float(chance), abs=margin)
        if chance * hands > STRETCHES:
            assert_averages((rows == row).mean(axis=1), float(chance))


def assert_averages(amounts, due):
    """Neighbouring hands depend on one another, so the error is judged from long stretches."""
    means = amounts.reshape(STRETCHES, -1).mean(axis=1)
    margin = DEVIATIONS * means.std() / sqrt(STRETCHES)
    assert means.mean() == pytest.approx(due, abs=margin, rel=1e-9)
