"""Figures for lines and features.

The returns are VideoPoker.com's and the Wizard of Odds's, and the standard deviations the Wizard
of Odds's. Digits beyond those published come from an independent solver.
"""

from math import sqrt

import pytest

from tests.engine.solver.machines.features import machine
from vp_engine.poker.cards import parse_cards
from vp_engine.solver.machines.solution import solution_for
from vp_engine.solver.problems import pose

DDB = "double-double-bonus"


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("variant", "table", "variance", "shared"),
    [
        ("jacks", "9-6", pytest.approx(19.514676, abs=1e-6), 1.966389),
        (DDB, "9-6", pytest.approx(41.984981, abs=1e-6), 4.809024),
        # Tied holds move this variance in its third decimal.
        ("deuces", "full-pay", pytest.approx(25.837524, abs=0.005), 3.140049),
    ],
)
def test_lines_share_the_variance_of_the_deal(variant, table, variance, shared):
    solution = solution_for(machine("none", 5, variant, table))
    play, alone = solution.long_run(), solution.solver
    assert play.deal_variance == pytest.approx(shared, abs=1e-6)
    assert alone.deal_variance == pytest.approx(play.deal_variance, abs=1e-10)
    assert play.variance - 4 * play.deal_variance == variance
    assert solution.expected_return == alone.expected_return


@pytest.mark.parametrize(
    ("lines", "deviation"),
    [(1, 4.42), slow(3, 4.84), slow(5, 5.23), slow(10, 6.10), slow(50, 10.76), (100, 14.64)],
)
def test_the_standard_deviation_of_a_line(lines, deviation):
    play = solution_for(machine("none", lines, paytable="9-6")).long_run()
    assert round(sqrt(play.variance), 2) == deviation


@pytest.mark.parametrize(
    ("feature", "lines", "variant", "table", "percent"),
    [
        slow("ultimate-x", 3, "jacks", "8-6", 99.2978),
        slow("ultimate-x", 5, "jacks", "8-6", 99.4008),
        ("ultimate-x", 10, "jacks", "8-6", 99.4220),
        slow("ultimate-x", 3, DDB, "9-6", 99.7261),
        slow("ultimate-x", 5, DDB, "9-6", 99.7928),
        ("ultimate-x", 10, DDB, "9-6", 99.8663),
        ("ultimate-x", 3, "deuces", "illinois", 99.1282),
        slow("ultimate-x", 5, "deuces", "illinois", 99.2657),
        slow("ultimate-x", 10, "deuces", "illinois", 99.4362),
        slow("multi-strike", 1, "deuces", "full-pay", 100.8805),
        ("multi-strike", 1, "jacks", "9-6", 99.7918),
        slow("multi-strike", 1, "bonus", "8-5", 99.3746),
    ],
)
def test_the_best_return(feature, lines, variant, table, percent):
    solution = solution_for(machine(feature, lines, variant, table))
    assert round(100 * float(solution.expected_return), 4) == percent
    parts = sum(outcome.contribution for outcome in solution.long_run().outcomes)
    assert float(parts) == pytest.approx(float(solution.expected_return), abs=1e-12)


@pytest.mark.parametrize(("variant", "percent"), [("jacks", 99.82), (DDB, 99.26)])
def test_super_times_pay(variant, percent):
    solution = solution_for(machine("super-times-pay", 3, variant, "9-6"))
    assert round(100 * float(solution.expected_return), 2) == percent


@pytest.mark.parametrize(("total", "held"), [(10, "4c 9c Tc Jc"), (30, "Jc Jd")])
def test_the_best_hold_depends_on_the_sum_of_the_multipliers(total, held):
    ten_lines = machine("ultimate-x", 10, DDB, "9-6")
    problem = pose(ten_lines, 5, parse_cards("4c 9c Tc Jc Jd"), [total])
    assert solution_for(ten_lines).holds(problem)[0].cards == parse_cards(held)


def test_one_strategy_for_every_sum():
    solution = solution_for(machine("ultimate-x", 10, paytable="8-6"))
    pays = solution.adjusted_pays(12, None)
    assert pays == (2 * 800 + 6, 106, 52, 27, 22, 14, 9, 6, 3) == solution.adjusted_pays(1, None)
    play = solution.following(lambda *_: solution.solver.repriced(pays).best_masks)
    assert round(100 * play.expected_return, 4) == 99.3833
