"""Jacks or Better, and the games that only change its pays or its lowest pair."""

from functools import partial

from vp_engine.api import DrawVariant, PayTable, Row, of_a_kind
from vp_variants.common import (
    ACME_PAYS,
    CLASSIC_PAYS,
    FOUR_OF_A_KIND,
    HOUSE_AND_FLUSH,
    JACKS_ROWS,
    casino,
    rows_around,
)

_CLASSIC_NOTE = (
    "This table reads 2000-250-125-40-25-20-15-10-5 as the pays for five coins, so a high pair "
    "breaks even. The table called acme pays those figures for every coin."
)
_ACME_NOTE = (
    "This table pays the five-coin figures for every coin, far more than any casino would. "
    "On the table called classic, a high pair only breaks even."
)

_jacks_game = partial(DrawVariant, family="Jacks or Better", shorthand=HOUSE_AND_FLUSH)

GAMES = (
    _jacks_game(
        name="jacks",
        title="Jacks or Better",
        nicknames=("job", "jb"),
        summary="The classic: a pair of jacks or better pays.",
        rules=(
            "No card is wild. The lowest paying hand is a pair of jacks, queens, kings or aces; "
            "a pair of tens or lower pays nothing."
        ),
        rows=JACKS_ROWS,
        tables=(
            PayTable("classic", CLASSIC_PAYS, note=_CLASSIC_NOTE, casino=False),
            PayTable("acme", ACME_PAYS, note=_ACME_NOTE, casino=False),
            casino("9-6", 800, 50, 25, 9, 6, 4, 3, 2, 1, known_as=("full-pay",)),
            casino("9-5", 800, 50, 25, 9, 5, 4, 3, 2, 1),
            casino("8-6", 800, 50, 25, 8, 6, 4, 3, 2, 1),
            casino("8-5", 800, 50, 25, 8, 5, 4, 3, 2, 1),
            casino("7-5", 800, 50, 25, 7, 5, 4, 3, 2, 1),
            casino("6-5", 800, 50, 25, 6, 5, 4, 3, 2, 1),
        ),
    ),
    _jacks_game(
        name="tens",
        title="Tens or Better",
        nicknames=("tob", "10s-or-better"),
        summary="A pair of tens pays too; a full house pays less.",
        rows=rows_around(FOUR_OF_A_KIND, pair=Row("tens_or_better", of_a_kind(2, "T-A"))),
        tables=(casino("6-5", 800, 50, 25, 6, 5, 4, 3, 2, 1, known_as=("full-pay",)),),
    ),
    _jacks_game(
        name="all-american",
        title="All American",
        nicknames=("aa", "usa-poker"),
        summary="Straights and flushes pay as much as a full house.",
        rows=JACKS_ROWS,
        shorthand=(*HOUSE_AND_FLUSH, "four_of_a_kind/full_house/flush/straight"),
        tables=(
            casino("full-pay", 800, 200, 40, 8, 8, 8, 3, 1, 1),
            casino("35-8-8-8", 800, 200, 35, 8, 8, 8, 3, 1, 1),
            casino("30-8-8-8", 800, 200, 30, 8, 8, 8, 3, 1, 1),
            casino("25-8-8-8", 800, 200, 25, 8, 8, 8, 3, 1, 1),
        ),
    ),
)
