"""What others have published of Double Super Times Pay, Hot Roll, Quick Quads and Spin Poker.

The file's returns are VideoPoker.com's, as listed in GitHub: SteveSanders/payTableApp, or else the
Wizard of Odds's. A reference figure comes from a plain solver outside this project.
"""

import csv
from math import sqrt
from pathlib import Path

import pytest

from tests.support import run_json, select
from vp_engine.analysis import analyze, hint
from vp_engine.solver.machines.solution import solution_for
from vp_variants.features import quick_quads

with Path(__file__).with_name("published-features.csv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file))


def within_last_place(figure):
    """Some published figures were rounded twice."""
    return pytest.approx(float(figure), abs=0.6 * 10 ** -len(figure.partition(".")[2]))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: "{feature} {variant} {table}".format(**row))
def test_the_return(row):
    machine = select(row["variant"], paytable=row["table"], feature=row["feature"]).game.machine
    percent = 100 * float(solution_for(machine).expected_return)
    for figure in filter(None, (row["published"], row["reference"])):
        assert percent == within_last_place(figure)


def test_quick_quads_knows_no_pays_that_a_published_return_does_not_confirm():
    confirmed = {"{variant} {table}".format(**it) for it in ROWS if it["feature"] == "quick-quads"}
    assert set(quick_quads._KNOWN) == confirmed


def test_quick_quads_ends_in_each_row_as_often_as_the_wizard_of_odds_counts():
    ways = {
        "royal_flush": 499_479_060,
        "straight_flush": 2_050_898_292,
        "four_aces": 4_198_382_916,
        "four_2_4": 8_547_691_188 + 15_712_580_868,
        "four_5_k": 28_035_965_772 + 67_124_966_712,
        "full_house": 215_327_009_640,
        "flush": 196_543_103_748,
        "straight": 218_788_333_320,
        "three_of_a_kind": 1_370_336_618_856,
        "two_pair": 2_593_167_713_280,
        "jacks_or_better": 4_179_309_331_284,
        "nothing": 11_033_588_442_264,
    }
    machine = select("bonus", paytable="8-5", feature="quick-quads").game.machine
    chances = solution_for(machine).probabilities
    assert {row: chance * sum(ways.values()) for row, chance in chances.items()} == ways


@pytest.mark.parametrize(
    ("cards", "coins"), [("5c 5d 2h 3s Kc", "11.3191"), ("8c 8d 8h 3s Kc", "40.4255")]
)
def test_quick_quads_keeps_low_cards(cards, coins):
    best, *_ = hint(select(paytable="9-6", feature="quick-quads").game, cards)
    assert (best.positions, 5 * float(best.value)) == ((1, 2, 3, 4), within_last_place(coins))


@pytest.mark.slow
def test_spin_pokers_deviation_on_each_number_of_lines():
    """Both sets of figures were simulated: the Wizard of Odds's, and the reference."""
    published = [4.42, 4.64, 4.82, 5.40, 5.90, 6.25, 6.55, 6.89, 7.28]
    reference = [4.418, 4.614, 4.802, 5.375, 5.870, 6.207, 6.505, 6.842, 7.222]
    games = [select(paytable="9-6", feature="spin", lines=str(n)).game for n in range(1, 10)]
    runs = list(map(analyze, games))
    deviations = [sqrt(run.variance) for run in runs]
    assert deviations == pytest.approx(reference, abs=0.01)
    assert deviations == pytest.approx(published, rel=0.01)
    assert [run.expected_return for run in runs] == pytest.approx([0.995439] * 9, abs=1e-6)


@pytest.mark.parametrize(
    ("title", "feature", "lines", "percent"),
    [
        ("Triple Play Double Super Times Pay, 9/6 Jacks", "double-super-times-pay", 3, "100.05"),
        ("DSTP 9/6 DDB", "double-super-times-pay", 1, "99.48"),
        ("Hot Roll Poker 8/5 Bonus", "hot-roll", 1, "99.166"),
        ("Ten Play Quick Quads 8/5 Bonus Poker", "quick-quads", 10, "99.5495"),
        ("Nine-line Spin Poker 9/6 Jacks or Better", "spin-poker", 9, "99.54"),
    ],
)
def test_a_title_selects_its_feature(title, feature, lines, percent):
    (found,) = run_json("identify", title)
    assert (found["feature"], found["lines"]) == (feature, lines)
    assert 100 * found["return"] == within_last_place(percent)
