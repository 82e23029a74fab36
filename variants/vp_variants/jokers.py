"""The games whose only wild cards are jokers."""

from functools import partial

from vp_engine.api import DrawVariant, PayTable
from vp_variants.common import (
    FIVE_OF_A_KIND,
    KINGS_OR_BETTER,
    NATURAL_ROYAL,
    STRAIGHT_FLUSH_TO_THREE,
    TWO_PAIR,
    WILD_ROYAL,
    WILD_RULES,
)

_ROWS_TO_TWO_PAIR = (NATURAL_ROYAL, FIVE_OF_A_KIND, WILD_ROYAL, *STRAIGHT_FLUSH_TO_THREE, TWO_PAIR)
_SHORTHAND = ("four_of_a_kind/full_house", "four_of_a_kind/full_house/flush")

_joker_game = partial(
    DrawVariant,
    family="Joker Poker",
    jokers=1,
    rules=f"The deck has one joker, which is wild. {WILD_RULES}",
    shorthand=_SHORTHAND,
)

GAMES = (
    _joker_game(
        name="joker",
        title="Joker Poker",
        nicknames=("jw", "joker-wild", "jokers-wild", "joker-kings", "kings-or-better"),
        summary="One wild joker; it takes kings or better.",
        rows=(*_ROWS_TO_TWO_PAIR, KINGS_OR_BETTER),
        shorthand=(
            *_SHORTHAND,
            "wild_royal/five_of_a_kind/straight_flush/four_of_a_kind/full_house/flush",
        ),
        tables=(
            PayTable("full-pay", (800, 200, 100, 50, 20, 7, 5, 3, 2, 1, 1)),
            PayTable("15-7", (800, 200, 100, 50, 15, 7, 5, 3, 2, 1, 1)),
            PayTable("40-20-5-4", (800, 200, 100, 40, 20, 5, 4, 3, 2, 1, 1)),
        ),
    ),
    _joker_game(
        name="joker-two-pair",
        title="Joker Poker Two Pair",
        nicknames=("jw2", "joker-wild-two-pair"),
        summary="One wild joker; it takes two pair.",
        rows=_ROWS_TO_TWO_PAIR,
        tables=(
            PayTable("full-pay", (1000, 100, 50, 50, 20, 10, 6, 5, 2, 1)),
            PayTable("atlantic-city", (100, 800, 100, 100, 16, 8, 5, 4, 2, 1)),
        ),
    ),
    _joker_game(
        name="double-joker",
        title="Double Joker",
        nicknames=("dj", "double-joker-poker"),
        summary="Two wild jokers; it takes two pair.",
        rules=f"The deck has two jokers, and each is wild. {WILD_RULES}",
        jokers=2,
        rows=(NATURAL_ROYAL, WILD_ROYAL, FIVE_OF_A_KIND, *STRAIGHT_FLUSH_TO_THREE, TWO_PAIR),
        tables=(
            PayTable("8-5", (800, 100, 50, 25, 8, 5, 4, 3, 2, 1)),
            PayTable("9-5", (800, 100, 50, 25, 9, 5, 4, 3, 2, 1)),
        ),
    ),
)
