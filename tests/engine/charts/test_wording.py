"""A chart's words, read as a player would with nothing else at hand."""

import re

import numpy as np
import pytest

from tests.engine.charts.games import LATER_GAMES, RELEASED, chart_of, game_named
from tests.engine.charts.interpreter import mask_of
from tests.engine.charts.literal_reader import LiteralReader
from vp_engine.charts.notes import guide_to
from vp_engine.poker.cards import parse_cards

JACKS, DEUCES, DDB = "jacks 9-6", "deuces full-pay", "double-double-bonus 9-6"
TABLES = [
    pytest.param(name, marks=() if name in (JACKS, DEUCES, DDB) else pytest.mark.slow)
    for name in (*RELEASED, *LATER_GAMES)
]


def line_with(name, words, level="basic"):
    return next(line for line in chart_of(name, level).lines if words in line.text.lower())


@pytest.mark.parametrize("level", ["simple", "basic"])
@pytest.mark.parametrize("name", TABLES)
class TestTakenAtFaceValue:
    def test_each_example_fits_its_own_line_first_and_shows_the_whole_hold(self, name, level):
        lines = chart_of(name, level).lines
        reader = LiteralReader(lines, game_named(name))
        for line in lines:
            assert reader.choose(line.example) == (line, tuple(range(line.kept))), line.text

    def test_the_words_make_the_holds_that_the_return_counts(self, name, level):
        chart, game = chart_of(name, level), game_named(name)
        reader, chance = LiteralReader(chart.lines, game), np.random.default_rng(1)
        contests = [deals for line in chart.lines for deals in [*chart.contests(line).values()][:2]]
        deals = chance.permuted(np.vstack([chance.choice(each, 2) for each in contests]), axis=1)
        for deal, mask in zip(deals, chart.choose(deals), strict=True):
            cards = [game.deck[index] for index in deal]
            line, positions = reader.choose(cards)
            assert mask_of(positions) == mask, (cards, line.text)


def test_a_high_card_that_is_named_is_not_counted_again():
    chart = chart_of(DDB, "basic")
    texts = [
        chart.line_of(cards, chart.hold(cards)).text
        for cards in map(parse_cards, ("Ac Kc Qc 5c 9d", "Ac Kc Tc 5c 9d"))
    ]
    assert texts == [
        "Three to a royal flush",
        "Four to a flush with an ace and exactly one other high card",
    ]


@pytest.mark.parametrize(
    ("name", "level", "term", "meaning"),
    [
        (JACKS, "simple", "high pair", "is a pair of jacks, queens, kings or aces"),
        (JACKS, "simple", "low pair", "any pair but jacks, queens, kings or aces"),
        (JACKS, "simple", "high card", "any jack, queen, king or ace"),
        (JACKS, "simple", "to a straight flush", "An ace can be low, in A-2-3-4-5"),
        (JACKS, "perfect", "flush penalty", "A flush penalty is"),
        (DEUCES, "basic", " below ", "the ace is low"),
        (DEUCES, "basic", "gap", "A gap is"),
        (DEUCES, "basic", "open straight", "Do not count a straight with a 2"),
        (DEUCES, "simple", "one pair", "From two pair, keep just the lower pair"),
        (DDB, "basic", " + ", "kicker"),
        (DDB, "basic", "a pair of aces", "From two pair, keep just this pair"),
    ],
)
def test_a_term_is_explained_once_and_where_it_is_first_used(name, level, term, meaning):
    explaining = [line for line in chart_of(name, level).lines if meaning in " ".join(line.notes)]
    assert explaining == [line_with(name, term, level)]


def test_the_tie_rule_comes_first_and_again_where_it_is_worth_money():
    assert "keep the lower cards" in chart_of(JACKS, "simple").guide[-1]
    reminder = line_with(JACKS, "two unsuited high cards", "simple").notes[-1]
    assert re.fullmatch("Given a choice, keep the lowest: J-Q rather than .-A.", reminder)


def test_the_guide_says_which_cards_are_wild():
    assert guide_to(game_named("six wild cards"))[0].startswith(
        "These are wild: sevens and any joker."
    )
    assert guide_to(game_named("one-eyed jacks"))[0].startswith("These are wild: Jh and Js.")


def test_no_wild_card_seems_to_break_a_bound():
    for line in chart_of(DEUCES, "basic").lines:
        assert not (line.wilds and "nothing below" in line.text)


def test_the_example_of_several_hands_is_the_first_of_them():
    line = line_with(DDB, "four 2s-4s + a-4")
    assert line.text.startswith("Four 2s-4s + A-4")
    assert game_named(DDB).score(line.example[: line.kept], (), 5).result == "four_2_4_kicker_a_4"
