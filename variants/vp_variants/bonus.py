"""The bonus games: Jacks or Better with richer pays for four of a kind."""

from vp_engine.api import DrawVariant, Row, of_a_kind
from vp_variants.common import JACKS_ROWS, casino, rows_around

_FOUR_ACES = Row("four_aces", of_a_kind(4, "A"))
_BONUS_FOURS = (
    _FOUR_ACES,
    Row("four_2_4", of_a_kind(4, "2-4"), "Four 2s-4s"),
    Row("four_5_k", of_a_kind(4, "5-K"), "Four 5s-Ks"),
)
_BONUS_ROWS = rows_around(*_BONUS_FOURS)
_KICKER_ROWS = rows_around(
    Row("four_aces_kicker_2_4", of_a_kind(4, "A", kicker="2-4"), "Four Aces + 2-4"),
    Row("four_2_4_kicker_a_4", of_a_kind(4, "2-4", kicker="A-4"), "Four 2s-4s + A-4"),
    *_BONUS_FOURS,
)
_KICKER_RULES = (
    "The fifth card, the kicker, matters beside four aces, twos, threes or fours: if it is an "
    "ace, two, three or four as well, the hand pays much more."
)

BONUS = DrawVariant(
    name="bonus",
    title="Bonus Poker",
    summary="Four aces, twos, threes or fours pay extra.",
    rows=_BONUS_ROWS,
    tables=(
        casino("8-5", 800, 50, 80, 40, 25, 8, 5, 4, 3, 2, 1),
        casino("7-5", 800, 50, 80, 40, 25, 7, 5, 4, 3, 2, 1),
        casino("6-5", 800, 50, 80, 40, 25, 6, 5, 4, 3, 2, 1),
    ),
)

BONUS_DELUXE = DrawVariant(
    name="bonus-deluxe",
    title="Bonus Poker Deluxe",
    summary="Any four of a kind pays 80; two pair breaks even.",
    rows=JACKS_ROWS,
    tables=(
        casino("9-6", 800, 50, 80, 9, 6, 4, 3, 1, 1),
        casino("8-6", 800, 50, 80, 8, 6, 4, 3, 1, 1),
        casino("8-5", 800, 50, 80, 8, 5, 4, 3, 1, 1),
    ),
)

DOUBLE_BONUS = DrawVariant(
    name="double-bonus",
    title="Double Bonus",
    summary="Twice the bonus for four of a kind.",
    rows=_BONUS_ROWS,
    tables=(
        casino("10-7", 800, 50, 160, 80, 50, 10, 7, 5, 3, 1, 1),
        casino("9-7", 800, 50, 160, 80, 50, 9, 7, 5, 3, 1, 1),
        casino("9-6", 800, 50, 160, 80, 50, 9, 6, 5, 3, 1, 1),
    ),
)

DOUBLE_DOUBLE_BONUS = DrawVariant(
    name="double-double-bonus",
    title="Double Double Bonus",
    summary="The right kicker beside four of a kind pays more.",
    rules=_KICKER_RULES,
    rows=_KICKER_ROWS,
    tables=(
        casino("9-6", 800, 50, 400, 160, 160, 80, 50, 9, 6, 4, 3, 1, 1),
        casino("10-6", 800, 50, 400, 160, 160, 80, 50, 10, 6, 4, 3, 1, 1),
        casino("9-5", 800, 50, 400, 160, 160, 80, 50, 9, 5, 4, 3, 1, 1),
        casino("8-5", 800, 50, 400, 160, 160, 80, 50, 8, 5, 4, 3, 1, 1),
    ),
)

TRIPLE_DOUBLE_BONUS = DrawVariant(
    name="triple-double-bonus",
    title="Triple Double Bonus",
    summary="Four aces and a low kicker pay like a royal.",
    rules=_KICKER_RULES,
    rows=_KICKER_ROWS,
    tables=(
        casino("9-7", 800, 50, 800, 400, 160, 80, 50, 9, 7, 4, 2, 1, 1),
        casino("9-6", 800, 50, 800, 400, 160, 80, 50, 9, 6, 4, 2, 1, 1),
    ),
)

ACES_AND_FACES = DrawVariant(
    name="aces-and-faces",
    title="Aces and Faces",
    summary="Four aces or four face cards pay extra.",
    rows=rows_around(
        _FOUR_ACES,
        Row("four_j_k", of_a_kind(4, "J-K"), "Four Js-Ks"),
        Row("four_2_10", of_a_kind(4, "2-T"), "Four 2s-10s"),
    ),
    tables=(casino("8-5", 800, 50, 80, 40, 25, 8, 5, 4, 3, 2, 1),),
)

ACES_AND_EIGHTS = DrawVariant(
    name="aces-and-eights",
    title="Aces and Eights",
    summary="Four aces, eights or sevens pay extra.",
    rows=rows_around(
        Row("four_aces_or_eights", of_a_kind(4, "A8"), "Four Aces or 8s"),
        Row("four_sevens", of_a_kind(4, "7")),
        Row("four_other", of_a_kind(4, "2-6 9-K"), "Any Other Four"),
    ),
    tables=(casino("8-5", 800, 50, 80, 50, 25, 8, 5, 4, 3, 2, 1),),
)
