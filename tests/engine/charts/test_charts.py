import json
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from tests.engine.charts.games import LATER_GAMES, LEVELS, RELEASED, chart_of, game_named
from tests.engine.charts.interpreter import Interpreter, mask_of
from tests.support import ROOT
from vp_engine.charts.build import build_chart
from vp_engine.charts.machine import charts_for
from vp_engine.errors import InputError
from vp_engine.solver.holds import solver_for

JACKS, DEUCES = "jacks 9-6", "deuces full-pay"


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def interpreter_of(name, level):
    lines = json.dumps([line.as_json() for line in chart_of(name, level).lines])
    return Interpreter(json.loads(lines), game_named(name))


def cards_of(game, deal):
    return tuple(game.deck[index] for index in deal)


def interpreted_return(name, level):
    """Follow the JSON in every deal. Each order of the cards is as likely, and so is each tie."""
    game, interpreter = game_named(name), interpreter_of(name, level)
    solver = solver_for(game)
    deals, weights = solver.deal_classes()
    total = 0
    for deal, weight, values in zip(
        deals.tolist(), weights.tolist(), solver.values(deals), strict=True
    ):
        _, holds = interpreter.choices(cards_of(game, deal))
        worth = weight * sum(int(values[mask_of(hold)]) for hold in holds)
        total += worth if len(holds) == 1 else Fraction(worth, len(holds))
    return Fraction(total, int(weights.sum()) * solver.scale)


# The Wizard of Odds' charts return 99.46% in 16 lines and 100.71% in about 27; with every
# line but those about penalty cards, 99.5429% and 100.7575%.
@pytest.mark.parametrize(
    ("name", "level", "most_lines", "least_return"),
    [
        (JACKS, "simple", 16, 0.99455),
        (JACKS, "basic", 36, 0.99540),
        (DEUCES, "simple", 28, 1.00705),
        (DEUCES, "basic", 50, 1.00750),
    ],
)
def test_charts_match_the_best_published_ones(name, level, most_lines, least_return):
    chart = chart_of(name, level)
    assert len(chart.lines) <= most_lines
    assert least_return <= chart.expected_return < chart.perfect_return


@pytest.mark.slow
@pytest.mark.parametrize("name", [*RELEASED, *LATER_GAMES])
def test_casino_tables_have_short_and_close_charts(name):
    for level, most_lines, most_lost in ("simple", 35, 0.005), ("basic", 70, 0.0005):
        chart = chart_of(name, level)
        assert len(chart.lines) <= most_lines
        assert 0 < chart.perfect_return - chart.expected_return <= most_lost


@pytest.mark.parametrize(
    ("name", "level"),
    [
        *product([JACKS, DEUCES], LEVELS),
        *(slow(name, level) for name in RELEASED for level in ("simple", "basic")),
        slow("double-double-bonus 9-6", "perfect"),
        slow("joker full-pay", "perfect"),
    ],
)
def test_no_chart_is_longer_or_returns_less_than_in_the_first_release(name, level):
    chart = chart_of(name, level)
    assert len(chart.lines) <= int(RELEASED[name][f"{level} lines"])
    assert round(float(100 * chart.expected_return), 4) >= float(RELEASED[name][f"{level} return"])


@pytest.mark.parametrize(
    "name", [JACKS, DEUCES, slow("double-double-bonus 9-6"), slow("joker full-pay")]
)
def test_the_manual_lists_the_true_sizes_and_returns(name):
    charts = (chart_of(name, level) for level in LEVELS)
    cells = [f"{len(each.lines)} lines, {float(each.expected_return):.4%}" for each in charts]
    row = " | ".join([f"`{name.replace(' ', '` `')}`", *cells])
    assert row in (ROOT / "docs/charts.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("level", ["simple", "basic"])
@pytest.mark.parametrize("name", [JACKS, DEUCES])
def test_the_stated_return_is_that_of_the_holds_chosen(name, level):
    chart, solver = chart_of(name, level), solver_for(game_named(name))
    deals, weights = solver.deal_classes()
    played = solver.outcomes(deals, chart.choose(deals), weights)
    assert played.expected_return == chart.expected_return


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "level"),
    [
        *product([JACKS, DEUCES], LEVELS),
        ("double-double-bonus 9-6", "basic"),
        ("joker full-pay", "simple"),
    ],
)
def test_the_stated_return_is_that_of_following_the_lines(name, level):
    assert interpreted_return(name, level) == chart_of(name, level).expected_return


@pytest.mark.parametrize(
    "name",
    [
        JACKS,
        DEUCES,
        "nothing pays",
        "only a huge royal",
        "six wild cards",
        slow("a royal worth a joker"),
        slow("a row of its own"),
        slow("a royal in spades"),
        slow("double-double-bonus 9-6"),
        slow("joker full-pay"),
        slow("deuces-and-joker full-pay"),
    ],
)
class TestAnyGame:
    def test_the_perfect_chart_plays_every_deal_perfectly(self, name):
        chart, solver = chart_of(name, "perfect"), solver_for(game_named(name))
        deals, weights = solver.deal_classes()
        shuffled = np.random.default_rng(1).permuted(deals, axis=1)
        played = solver.outcomes(shuffled, chart.choose(shuffled), weights)
        assert played.expected_return == chart.expected_return == solver.expected_return

    def test_each_example_is_played_by_its_own_line(self, name):
        interpreter = interpreter_of(name, "perfect")
        for index, line in enumerate(chart_of(name, "perfect").lines):
            assert interpreter.choose(line.example) == (index, tuple(range(line.kept))), line.text

    def test_choose_agrees_with_the_interpreter(self, name):
        game, chart = game_named(name), chart_of(name, "perfect")
        chance = np.random.default_rng(2)
        shuffles = chance.permuted(np.tile(np.arange(len(game.deck)), (500, 1)), axis=1)
        examples = solver_for(game).encode(line.example for line in chart.lines[:300])
        deals = np.vstack([shuffles[:, :5], chance.permuted(examples, axis=1)])
        interpreter = interpreter_of(name, "perfect")
        expected = [mask_of(interpreter.choose(cards_of(game, deal))[1]) for deal in deals]
        assert chart.choose(deals).tolist() == expected


@pytest.mark.slow
def test_wild_cards_that_favour_some_suits_are_charted_exactly():
    name = "one-eyed jacks"
    chart, solver = chart_of(name, "simple"), solver_for(game_named(name))
    deals, weights = solver.deal_classes()
    assert (
        solver.outcomes(deals, chart.choose(deals), weights).expected_return
        == chart.expected_return
    )
    assert chart.perfect_return - chart.expected_return < 0.005


@pytest.mark.parametrize("name", [JACKS, DEUCES])
def test_the_perfect_chart_is_the_basic_one_with_exceptions(name):
    perfect = [line.rule for line in chart_of(name, "perfect").lines if not line.is_exception]
    assert perfect == [line.rule for line in chart_of(name, "basic").lines]


def test_exceptions_speak_of_penalty_cards():
    exceptions = [line.text for line in chart_of(JACKS, "perfect").lines if line.is_exception]
    assert len(exceptions) <= 15
    assert "Unsuited Q-A over suited 10-Q, given a flush penalty" in exceptions


def test_sections_run_from_the_most_wild_cards_to_none():
    chart = chart_of(DEUCES, "simple")
    assert list(chart.sections) == [4, 3, 2, 1, 0]
    assert [line.text for line in chart.sections[4]] == ["Four deuces alone"]
    assert chart.lines[-1].text == "Discard everything"


def test_no_chart_breaks_up_a_big_hand_to_save_a_line():
    for name in JACKS, DEUCES:
        solver = solver_for(game_named(name))
        deals, _ = solver.deal_classes()
        values = solver.values(deals)
        played = values[np.arange(len(deals)), chart_of(name, "simple").choose(deals)]
        assert (values.max(axis=1) - played).max() < solver.scale / 2


def test_a_short_bet_is_charted_for_its_smaller_royal():
    chart = build_chart(game_named(JACKS), 1, "basic")
    assert round(float(chart.perfect_return), 6) == 0.983735
    assert chart.perfect_return - chart.expected_return < 0.0005


def test_pays_in_proportion_give_the_same_chart():
    assert chart_of("jacks acme", "simple").lines == chart_of("jacks classic", "simple").lines


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("a royal worth a joker", "Four to a royal flush, discarding one joker"),
        ("a row of its own", "Four to low hand"),
        ("a royal in spades", "to a royal flush, in spades"),
        ("triple-double-bonus 9-7", "with a kicker of 2, 3, 4 or A"),
        ("deuces-and-joker full-pay", "given the joker"),
    ],
)
def test_a_games_oddities_get_lines_of_their_own(name, words):
    assert any(words in line.text for line in chart_of(name, "perfect").lines)


def test_an_unknown_level_is_refused():
    with pytest.raises(InputError, match="Did you mean basic"):
        charts_for(game_named(JACKS).machine, 5, "basik")
