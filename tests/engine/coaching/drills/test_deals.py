from itertools import islice
from random import Random

import pytest

from tests.engine.solver.games import ONE_EYED_JACKS, ROWS, SPADE_ROYAL, make_game
from tests.engine.stacked import FLUSH_DRAW, NINE_SIX
from tests.support import named
from vp_engine.coaching.drills.chart_lines import Topics
from vp_engine.coaching.drills.deals import (
    CLOSE,
    disguised,
    has_choice,
    practice_deals,
    ranks_of,
    situations,
    varied,
)
from vp_engine.coaching.drills.syllabus import answer_key
from vp_engine.draw.game import HoldProblem
from vp_engine.errors import InputError
from vp_engine.poker.cards import parse_cards
from vp_engine.solver.hold_kinds import name_hold
from vp_engine.solver.holds import solver_for

JACKS = NINE_SIX.game


@pytest.fixture(scope="module")
def chart():
    return Topics(JACKS.machine, 5, "simple")


def values(game, cards):
    return [hold.value for hold in solver_for(game).holds(cards)]


def test_practice_deals_are_varied_and_never_obvious():
    kinds = set()
    for problem in islice(practice_deals(JACKS.machine, 5, Random(1)), 150):
        cards = problem.cards
        best, *others = solver_for(JACKS).holds(cards)
        is_close = any(CLOSE * best.value <= hold.value < best.value for hold in others)
        assert is_close or set(JACKS.score(cards, (), 5).verdict.winning) - set(best.cards)
        kinds.add(name_hold(JACKS, cards, best.mask))
    assert len(kinds) >= 10
    assert "four to a royal flush" in kinds
    assert not kinds & {"four of a kind", "a made full house", "two pair"}


def test_a_table_that_pays_nothing_still_has_drills():
    game = make_game(pays=[0] * len(ROWS))
    assert len(next(practice_deals(game.machine, 5, Random(1))).cards) == 5


def test_situations_reach_every_stage_and_a_free_ride():
    run = set(islice(situations(named("multi-strike").game.machine, 5, Random(1)), 300))
    assert {carried for carried, _ in run} == {(1,), (2,), (3,), (4,)}
    assert len({roll for carried, roll in run if carried == (1,)}) == 2
    assert {roll for carried, roll in run if carried == (4,)} == {None}


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (JACKS, FLUSH_DRAW),
        (make_game(jokers=2), "Jk Jk Ah Kh 3c"),
        (ONE_EYED_JACKS, "Jh Jc Qc Kc 3s"),
        (SPADE_ROYAL, "Ts Js Qs Qh 3c"),
    ],
)
def test_a_disguise_changes_the_look_and_never_the_answer(game, text):
    cards, random = parse_cards(text), Random(1)
    twins = [disguised(game, cards, random) for _ in range(20)]
    assert len(set(map(frozenset, twins))) > 1
    assert all(values(game, twin) == values(game, cards) for twin in twins)


def test_a_rule_that_fits_no_other_ranks_keeps_them():
    royal = parse_cards("Ts Js Qs Ks As")
    found = varied(JACKS, royal, Random(1), lambda cards: JACKS.row_of(cards, 5) == 0)
    assert ranks_of(found) == ranks_of(royal)
    assert JACKS.row_of(found, 5) == 0


def test_a_round_of_chart_drills_has_one_deal_for_each_line(chart):
    problems = islice(chart.rounds(Random(1)), len(chart.lines))
    assert {answer_key(problem, chart).line for problem in problems} == set(chart.lines)


def test_a_focus_sets_a_line_against_those_above_and_below_it(chart):
    focus = chart.find("low pair")
    keys = [answer_key(problem, chart) for problem in islice(chart.around(focus, Random(1)), 30)]
    assert all(focus in key.lines for key in keys)
    assert {key.line.name for key in keys} == {
        "Low pair",
        "Four to a flush",
        "Three to a royal flush",
    }


def test_a_line_is_found_by_its_number_or_its_words(chart):
    line = chart.find("Low  PAIR")
    assert chart.find(line.number) is chart.find(f"line {line.number}") is line


@pytest.mark.parametrize(
    ("typed", "words"),
    [("pair", "could be line"), ("99", "run from 1 to"), ("0", "no line"), ("", "no line")],
)
def test_a_line_that_cannot_be_told_is_refused(chart, typed, words):
    with pytest.raises(InputError, match=words):
        chart.find(typed)


def test_a_number_that_several_stages_have_is_refused():
    stages = Topics(named("multi-strike").game.machine, 5, "simple")
    with pytest.raises(InputError, match=r"could be line 1\.7 .* 2\.7 "):
        stages.find("7")
    assert stages.find("2.7").number == "2.7"


@pytest.mark.parametrize(
    ("cards", "expected"),
    [("Ts Js Qs Ks As", False), ("4c 4d 4h 9s 9c", False), ("Ks Jh Th 7s 5c", True)],
)
def test_a_dealt_royal_or_full_house_is_no_real_choice(cards, expected):
    assert has_choice(HoldProblem(JACKS.machine, 5, parse_cards(cards))) is expected
