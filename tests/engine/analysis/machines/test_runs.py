"""Each feature's solution against seeded runs: in bulk, and through the real engine."""

from collections import Counter
from math import sqrt

import numpy as np
import pytest

from tests.engine.analysis.machines.features import FEATURES, machine, selection
from tests.engine.analysis.stacked import last_hand
from vp_engine.analysis.autoplay import AutoPlayer
from vp_engine.analysis.machines.solution import solution_for
from vp_engine.analysis.simulation import simulate_machine
from vp_engine.session import Session

KINDS = [
    ("none", 3),
    ("super-times-pay", 3),
    ("ultimate-x", 3),
    ("multi-strike", 1),
    ("streak", 2),
    ("doubled", 2),
]
DEVIATIONS = 3.5


@pytest.mark.parametrize(("feature", "lines"), KINDS)
def test_a_bulk_run_has_the_return_and_the_spread_that_are_due(feature, lines):
    solved, hands = machine(feature, lines), 60_000
    play, run = solution_for(solved).play(), simulate_machine(solved, hands, 5, seed=1)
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
    ("feature", "lines"),
    [("super-times-pay", 10), ("ultimate-x", 10), ("multi-strike", 1), ("streak", 5)],
)
def test_a_long_game_through_the_engine_goes_as_the_solution_says(feature, lines):
    chosen, hands = selection(feature, lines), 4000
    play = solution_for(chosen.game.machine).play()
    session = Session.start(None, FEATURES, chosen, seed=1)
    rows, multipliers = Counter(), []

    def count(*_):
        played = last_hand(session)
        rows.update(played.rows)
        multipliers.append(sum(played.problem.multipliers))

    run = AutoPlayer(session, 5).play(hands, count)
    margin = DEVIATIONS * sqrt(play.hand_variance / hands)
    assert run.actual_return == pytest.approx(play.expected_return, abs=margin)
    usual = play.visits @ (play.states.multipliers * play.states.roll_chances).sum(axis=1)
    assert np.mean(multipliers) == pytest.approx(usual, rel=0.05)
    for row, chance in enumerate(play.probabilities.values()):
        margin = DEVIATIONS * sqrt(chance / hands) + 1 / hands
        assert rows[row] / (hands * lines) == pytest.approx(float(chance), abs=margin)
