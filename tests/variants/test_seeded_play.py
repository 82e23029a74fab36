"""Long seeded games, in bulk and through the engine, against what the solver says is due."""

from math import sqrt

import numpy as np
import pytest
from attrs import evolve

from tests.engine.solver.machines.features import FLAT
from tests.engine.solver.machines.test_runs import DEVIATIONS, assert_averages
from tests.engine.stacked import last_hand, start
from tests.support import select
from vp_engine.planning.autoplay import AutoPlayer
from vp_engine.planning.simulation import simulate_machine
from vp_engine.solver.machines.solution import solution_for

JACKS = {"paytable": FLAT}
DEUCES = {"variant": "deuces", "paytable": "12-11-10-9-8-4-4-3-2-1", "column": "1"}
MACHINES = [
    {"feature": "double-super-times-pay", "lines": "3", **JACKS},
    {"feature": "hot-roll", "lines": "2", **DEUCES},
    {"feature": "quick-quads", "lines": "3", "quads": "100", **JACKS},
    {"feature": "spin-poker", "lines": "9", **JACKS},
]
MORE = [
    {"feature": "double-super-times-pay", "lines": "1", **DEUCES},
    {"feature": "spin-poker", "lines": "5", **DEUCES},
]
NAME = "{0[feature]} {0[lines]}".format


@pytest.mark.parametrize("options", MACHINES + MORE, ids=NAME)
def test_in_bulk(options):
    machine, hands = select(**options).game.machine, 150_000
    due, run = solution_for(machine).long_run(), simulate_machine(machine, hands, 5, seed=1)
    margin = DEVIATIONS * sqrt(due.hand_variance / hands)
    assert run.actual_return == pytest.approx(due.expected_return, abs=margin)
    # Rare large multipliers make a run's own variance good to about 4%, and otherwise to 1%.
    tolerance = 0.12 if machine.feature.has_second_roll else 0.03
    assert run.variance == pytest.approx(due.hand_variance, rel=tolerance)
    assert run.staked == hands * machine.stake(5)


def test_in_bulk_a_dealt_row_brings_its_multiplier():
    """A royal is too rare to show, so here it is two pair that brings 20."""
    machine = select(**MACHINES[0]).game.machine
    (state,) = machine.feature.states
    rolls = [
        evolve(roll, if_dealt=[evolve(it, name="two_pair") for it in roll.if_dealt])
        for roll in state.rolls
    ]
    common = evolve(machine, feature=evolve(machine.feature, states=(evolve(state, rolls=rolls),)))
    due, run = solution_for(common).long_run(), simulate_machine(common, 150_000, 5, seed=1)
    margin = DEVIATIONS * sqrt(due.hand_variance / 150_000)
    assert run.actual_return == pytest.approx(due.expected_return, abs=margin)
    assert due.expected_return - solution_for(machine).expected_return > 3 * margin


@pytest.mark.slow
@pytest.mark.parametrize("options", MACHINES, ids=NAME)
def test_through_the_engine(options):
    """The return alone is too noisy to show a small fault, so each kind of luck is tried apart."""
    selection, hands, game = select(**options), 6000, []
    solution, session = solution_for(selection.game.machine), start(selection, seed=1)
    AutoPlayer(session, 5).play(hands, lambda *_: game.append(last_hand(session)))
    due, stake = solution.long_run(), selection.game.machine.stake(5)
    assert {played.hand.stake for played in game} == {stake}
    paid = np.array([played.outcome.amount for played in game]) / stake
    values, _ = solution.weigh([played.problem for played in game])
    forecast = 5 * values.max(axis=1) / solution.scale / stake
    assert_averages(forecast, due.expected_return)
    assert_averages(paid - forecast, 0)
    assert_averages((paid - due.expected_return) ** 2, due.hand_variance)
    times = np.array([played.lines[0].multiplier for played in game])
    assert_averages(times, float(solution.leverage()) * stake / 5 / solution.lines)
    rows = np.array([played.rows for played in game])
    for row, chance in enumerate(map(float, due.probabilities.values())):
        margin = DEVIATIONS * sqrt(chance / hands) + 1 / hands
        assert (rows == row).mean() == pytest.approx(chance, abs=margin)
