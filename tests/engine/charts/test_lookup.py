"""What drills ask of a chart."""

import numpy as np
import pytest

from tests.engine.charts.games import chart_of, game_named
from vp_engine.poker.cards import parse_cards
from vp_engine.solver.holds import solver_for

JACKS, DEUCES = "jacks 9-6", "deuces full-pay"


def line_named(chart, text):
    return next(line for line in chart.lines if line.text == text)


def test_each_hold_falls_under_the_line_that_names_it():
    chart, cards = chart_of(JACKS, "simple"), parse_cards("5h 5c 8h Jh 2h")
    assert chart.hold(cards) == 0b11101
    texts = [chart.line_of(cards, mask).text for mask in (0b11101, 0b00011, 0b01000, 0)]
    assert texts == ["Four to a flush", "Low pair", "One high card", "Discard everything"]
    assert chart.line_of(cards, 0b01011) is None


@pytest.mark.parametrize("name", [JACKS, DEUCES])
def test_the_charts_hold_falls_under_the_line_to_play(name):
    chart = chart_of(name, "perfect")
    for line in chart.lines:
        assert chart.line_of(line.example, chart.hold(line.example)) == line


def test_only_the_lowest_cards_of_a_line_are_allowed():
    solver = solver_for(game_named(JACKS))
    deals = solver.encode([parse_cards("Jc Qh Jd 4s 7s"), parse_cards("2c 6d Jh Qs Kc")])
    assert np.argwhere(chart_of(JACKS, "simple").allowed(deals)).tolist() == [[0, 5], [1, 12]]


def test_a_line_is_set_against_its_neighbours_on_both_sides():
    chart = chart_of(JACKS, "simple")
    low_pair = line_named(chart, "Low pair")
    contests = chart.contests(low_pair)
    assert [line.text for line in contests][:2] == ["Four to a flush", "Four to an open straight"]
    for rival, deals in contests.items():
        both = sorted(map(chart.lines.index, (low_pair, rival)))
        for indices in chart.lines_of(deals[:50]).tolist():
            assert sorted(set(indices) - {-1})[:2] == both


def test_lines_are_numbered_straight_through_and_exceptions_are_not():
    lines = chart_of(DEUCES, "perfect").lines
    numbers = [line.number for line in lines if not line.is_exception]
    assert numbers == list(range(1, len(numbers) + 1))
    assert {line.number for line in lines if line.is_exception} == {None}


def test_a_key_names_one_rule_for_good():
    simple, basic = (chart_of(JACKS, level) for level in ("simple", "basic"))
    assert line_named(simple, "Low pair").key == line_named(basic, "Low pair").key == "9f0644b9df94"
    lines = chart_of(DEUCES, "perfect").lines
    assert len({line.key for line in lines}) == len(lines)
