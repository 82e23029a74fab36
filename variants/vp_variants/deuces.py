"""The games in which every two is wild."""

from functools import partial

from vp_engine.api import DrawVariant, PayTable, Row, of_a_kind
from vp_variants.common import (
    ACME_PAYS,
    CLASSIC_PAYS,
    FIVE_OF_A_KIND,
    JACKS_ROWS,
    NATURAL_ROYAL,
    STRAIGHT_FLUSH_TO_THREE,
    WILD_ROYAL,
    WILD_RULES,
    casino,
)

_FOUR_DEUCES = Row("four_deuces", of_a_kind(4).with_wilds(4), nicknames=("Four Wilds",))
_WITH_ACE = Row("four_deuces_with_ace", of_a_kind(5, "A").with_wilds(4), "Four Deuces + Ace")
_BONUS_ROWS = (
    NATURAL_ROYAL,
    _WITH_ACE,
    _FOUR_DEUCES,
    Row("five_aces", of_a_kind(5, "A")),
    Row("five_3_5", of_a_kind(5, "3-5"), "Five 3s-5s"),
    Row("five_6_k", of_a_kind(5, "6-K"), "Five 6s-Ks"),
    WILD_ROYAL,
    *STRAIGHT_FLUSH_TO_THREE,
)

_SHORTHAND = (
    "five_of_a_kind/straight_flush",
    "wild_royal/five_of_a_kind/straight_flush",
    "five_of_a_kind/straight_flush/four_of_a_kind/full_house/flush",
    "wild_royal/five_of_a_kind/straight_flush/four_of_a_kind/full_house/flush",
)
_BONUS_SHORTHAND = (
    "straight_flush/four_of_a_kind",
    "straight_flush/four_of_a_kind/full_house",
    "straight_flush/four_of_a_kind/full_house/flush",
    "wild_royal/straight_flush/four_of_a_kind/full_house/flush",
)
_GENEROUS_NOTE = (
    "This table pays far more than any casino's: it has the Jacks or Better pays, and wild twos "
    "too. For a casino's game, choose the table called full-pay or nsud."
)

_loose = partial(casino, kind="Loose Deuces")
_double = partial(casino, kind="Double Deuces")
_triple = partial(casino, kind="Triple Deuces")
_deuces_game = partial(
    DrawVariant, family="Deuces Wild", wild="2c 2d 2h 2s", rules=f"Every two is wild. {WILD_RULES}"
)

GAMES = (
    _deuces_game(
        name="deuces",
        title="Deuces Wild",
        nicknames=("dw",),
        summary="Every two is wild.",
        rows=(NATURAL_ROYAL, _FOUR_DEUCES, WILD_ROYAL, FIVE_OF_A_KIND, *STRAIGHT_FLUSH_TO_THREE),
        shorthand=_SHORTHAND,
        tables=(
            PayTable("classic", CLASSIC_PAYS, rows=JACKS_ROWS, note=_GENEROUS_NOTE, casino=False),
            PayTable("acme", ACME_PAYS, rows=JACKS_ROWS, note=_GENEROUS_NOTE, casino=False),
            casino("full-pay", 800, 200, 25, 15, 9, 5, 3, 2, 2, 1, known_as=("fpdw",)),
            casino("nsud", 800, 200, 25, 16, 10, 4, 4, 3, 2, 1, known_as=("nsu", "not-so-ugly")),
            casino("illinois", 800, 200, 25, 15, 9, 4, 4, 3, 2, 1, known_as=("airport",)),
            _loose("loose", 800, 500, 25, 15, 10, 4, 3, 2, 2, 1, known_as=("loose-deuces",)),
            casino("colorado", 800, 200, 25, 16, 13, 4, 3, 2, 2, 1),
            casino("20-12-10", 800, 200, 20, 12, 10, 4, 4, 3, 2, 1),
            _double("double", 800, 400, 25, 16, 11, 4, 3, 2, 2, 1, known_as=("double-deuces",)),
            _loose("loose-17-10", 800, 500, 25, 17, 10, 4, 3, 2, 2, 1),
            _loose("loose-15-8", 800, 500, 25, 15, 8, 4, 3, 2, 2, 1),
            casino("25-15-11", 800, 200, 25, 15, 11, 4, 4, 3, 2, 1),
            _triple("triple", 800, 600, 20, 10, 8, 4, 3, 2, 2, 1, known_as=("four-deuces-600",)),
            _loose("loose-12-8", 800, 500, 25, 12, 8, 4, 3, 2, 2, 1),
            _double("double-15-10", 800, 400, 25, 15, 10, 4, 3, 2, 2, 1),
            casino("20-12-9", 800, 200, 20, 12, 9, 4, 4, 3, 2, 1),
            casino("20-10-8-4-4-3", 800, 200, 20, 10, 8, 4, 4, 3, 2, 1),
            casino("short-pay", 800, 200, 25, 15, 10, 4, 3, 2, 2, 1),
        ),
    ),
    _deuces_game(
        name="bonus-deuces",
        title="Bonus Deuces",
        nicknames=("bdw", "bonus-deuces-wild", "deuces-wild-bonus"),
        summary="Wild twos, with extra for five of a kind.",
        rows=_BONUS_ROWS,
        shorthand=_BONUS_SHORTHAND,
        tables=(
            casino("9-4", 800, 400, 200, 80, 40, 20, 25, 9, 4, 4, 3, 1, 1, known_as=("full-pay",)),
            casino("13-4", 800, 400, 200, 80, 40, 20, 25, 13, 4, 3, 3, 1, 1),
            casino("10-4", 800, 400, 200, 80, 40, 20, 25, 10, 4, 3, 3, 1, 1),
            casino("12-4", 800, 400, 200, 80, 40, 20, 25, 12, 4, 3, 2, 1, 1),
            casino("10-4-3-2", 800, 400, 200, 80, 40, 20, 25, 10, 4, 3, 2, 1, 1),
        ),
    ),
    _deuces_game(
        name="double-bonus-deuces",
        title="Double Bonus Deuces",
        nicknames=("dbdw", "double-bonus-deuces-wild"),
        summary="Wild twos; five aces pay 160.",
        rows=_BONUS_ROWS,
        shorthand=_BONUS_SHORTHAND,
        tables=(
            casino("12-4", 800, 400, 200, 160, 50, 20, 25, 12, 4, 3, 2, 1, 1),
            casino("9-4", 800, 400, 200, 160, 50, 20, 25, 9, 4, 3, 2, 1, 1),
            casino("20-9-4-3-2", 800, 400, 200, 160, 50, 20, 20, 9, 4, 3, 2, 1, 1),
        ),
    ),
    _deuces_game(
        name="super-bonus-deuces",
        title="Super Bonus Deuces",
        nicknames=("sbdw", "super-bonus-deuces-wild"),
        summary="Wild twos; five of a kind with one two pays 160.",
        rows=(
            NATURAL_ROYAL,
            _WITH_ACE,
            _FOUR_DEUCES,
            WILD_ROYAL,
            Row("five_of_a_kind_one_deuce", of_a_kind(5).with_wilds(1, 1), "Five with One Deuce"),
            FIVE_OF_A_KIND,
            *STRAIGHT_FLUSH_TO_THREE,
        ),
        shorthand=_SHORTHAND,
        tables=(
            casino("15-10", 800, 400, 200, 25, 160, 15, 10, 4, 3, 2, 2, 1),
            casino("15-9", 800, 400, 200, 25, 160, 15, 9, 4, 3, 2, 2, 1),
            casino("12-9", 800, 400, 200, 25, 160, 12, 9, 4, 3, 2, 2, 1),
            casino("25-10-8", 800, 400, 200, 25, 160, 10, 8, 4, 3, 2, 2, 1),
            casino("20-10-8", 800, 400, 200, 20, 160, 10, 8, 4, 3, 2, 2, 1),
            casino("8-6", 800, 400, 200, 20, 160, 8, 6, 4, 3, 2, 2, 1),
        ),
    ),
    _deuces_game(
        name="deuces-and-joker",
        title="Deuces and Joker Wild",
        nicknames=("djw", "deuces-joker"),
        summary="Wild twos and a joker; all five pay 2,000.",
        rules=(
            f"Every two is wild, and so is the deck's one joker. {WILD_RULES} Four deuces takes "
            "all four twos: the joker is not one."
        ),
        jokers=1,
        rows=(
            Row("five_wilds", of_a_kind(5).with_wilds(5), nicknames=("Four Deuces + Joker",)),
            NATURAL_ROYAL,
            Row(_FOUR_DEUCES.name, _FOUR_DEUCES.pattern.without_joker()),
            WILD_ROYAL,
            FIVE_OF_A_KIND,
            *STRAIGHT_FLUSH_TO_THREE,
        ),
        shorthand=_SHORTHAND[-1:],
        tables=(PayTable("full-pay", (2000, 800, 25, 12, 9, 6, 3, 3, 3, 2, 1)),),
    ),
)
