"""Charts for lines and features. Each return is worked out again here, by plain arithmetic."""

import numpy as np
import pytest

from tests.engine.charts.games import chart_of
from tests.support import select
from vp_engine.api import LineState, Roll
from vp_engine.charts.machine import charts_for
from vp_engine.draw.game import Machine
from vp_engine.game.feature_rules import FeatureRules
from vp_engine.solver.holds import solver_for


def machine_of(paytable, **options):
    return select(paytable=paytable, **options).game.machine


def endings(machine, chart):
    """Return the chance of each row, and what a hand pays on average, by one chart."""
    solver = solver_for(machine.game)
    deals, weights = solver.deal_classes()
    played = solver.outcomes(deals, chart.choose(deals), weights)
    return np.array([float(c) for c in played.probabilities.values()]), played.expected_return


def test_ultimate_x_has_one_chart_with_the_published_return():
    machine = machine_of("8-6", lines="10", feature="ultimate-x")
    charts = charts_for(machine, 5, "perfect")
    assert len(charts.situations) == 1
    assert charts.chart_at((12,) * 10) is charts.chart_at()
    # The Wizard of Odds gives 99.38%, and 99.42% for the best play.
    assert round(float(charts.expected_return), 6) == 0.993833
    assert round(float(charts.perfect_return), 6) == 0.994220
    chances, pay = endings(machine, charts.chart_at())
    multiplier = chances @ [7, 7, 3, 12, 11, 7, 4, 3, 2, 1]
    assert charts.expected_return == pytest.approx(multiplier * pay / 2, abs=1e-11)


@pytest.mark.slow
def test_multi_strike_has_a_chart_for_each_stage_and_the_last_serves_a_free_ride():
    machine = machine_of("9-6", feature="multi-strike")
    charts = charts_for(machine, 5, "simple")
    stages = [charts_for(machine, 5, "simple").chart_at((stage,)) for stage in (1, 2, 3, 4)]
    assert charts.make_all() == stages
    assert stages[3].lines == chart_of("jacks 9-6", "simple").lines != stages[0].lines
    assert charts.chart_at((1,), "free_ride") is stages[3]
    _, ordinary = endings(machine, stages[3])
    worth = 8 * ordinary
    for chart, times, free in zip(stages[2::-1], (4, 2, 1), (0.064, 0.07, 0.077), strict=True):
        chances, pay = endings(machine, chart)
        unaided = times * pay + (1 - chances[-1]) * worth
        worth = free * (times * ordinary + worth) + (1 - free) * unaided
    assert charts.expected_return == pytest.approx(worth / 4, abs=1e-11)
    assert 0 < charts.perfect_return - charts.expected_return < 0.002


def test_super_times_pay_scales_the_ordinary_chart():
    charts = charts_for(machine_of("9-6", lines="3", feature="super-times-pay"), 5, "simple")
    ordinary = chart_of("jacks 9-6", "simple")
    assert [chart.lines for chart in charts.make_all()] == [ordinary.lines]
    boost = (14 + 4.05) / 15 * 5 / 6
    assert charts.expected_return == pytest.approx(ordinary.expected_return * boost, abs=1e-12)


def streak(longest, lines):
    """Every win adds one to the line's multiplier."""
    states = [
        LineState(wins, 9, 1 + wins, [Roll(carries=[*[min(wins + 1, longest)] * 9, 0])])
        for wins in range(longest + 1)
    ]
    return Machine(machine_of("9-6").game, lines, FeatureRules("streak", "Streak", tuple(states)))


def test_where_lines_differ_the_furthest_on_chooses_the_chart():
    charts = charts_for(streak(2, 2), 5, "simple")
    assert len(charts.situations) == 3
    assert charts.pays_at((0, 2)) == charts.pays_at((2, 2)) != charts.pays_at((0, 0))


def test_a_feature_that_calls_for_too_many_charts_gets_one():
    charts = charts_for(streak(20, 1), 5, "simple")
    assert list(charts.situations) == [charts.pays_at((0,))] == [charts.pays_at((20,))]
