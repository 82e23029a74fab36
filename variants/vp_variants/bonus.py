"""The bonus games: Jacks or Better with richer pays for four of a kind of some ranks."""

from functools import partial

from vp_engine.api import DrawVariant, Row, of_a_kind
from vp_variants.common import HOUSE_AND_FLUSH, JACKS_ROWS, KINGS_OR_BETTER, casino, rows_around

_FOUR_ACES = Row("four_aces", of_a_kind(4, "A"))
_FOUR_LOW = Row("four_2_4", of_a_kind(4, "2-4"), "Four 2s-4s")
_FOUR_FACES = Row("four_j_k", of_a_kind(4, "J-K"), "Four Js-Ks")
BONUS_FOURS = (_FOUR_ACES, _FOUR_LOW, Row("four_5_k", of_a_kind(4, "5-K"), "Four 5s-Ks"))
FACES_FOURS = (_FOUR_ACES, _FOUR_FACES, Row("four_2_10", of_a_kind(4, "2-T"), "Four 2s-10s"))
_BONUS_ROWS = rows_around(*BONUS_FOURS)

_bonus_game = partial(DrawVariant, family="Bonus Poker", shorthand=HOUSE_AND_FLUSH)

GAMES = (
    _bonus_game(
        name="bonus",
        title="Bonus Poker",
        nicknames=("bp",),
        summary="Four aces, twos, threes or fours pay extra.",
        rows=_BONUS_ROWS,
        tables=(
            casino("8-5", 800, 50, 80, 40, 25, 8, 5, 4, 3, 2, 1, known_as=("full-pay",)),
            casino("7-5", 800, 50, 80, 40, 25, 7, 5, 4, 3, 2, 1),
            casino("6-5", 800, 50, 80, 40, 25, 6, 5, 4, 3, 2, 1),
        ),
    ),
    _bonus_game(
        name="bonus-deluxe",
        title="Bonus Poker Deluxe",
        nicknames=("bpd", "bdlx"),
        summary="Any four of a kind pays 80; two pair breaks even.",
        rows=JACKS_ROWS,
        tables=(
            casino("9-6", 800, 50, 80, 9, 6, 4, 3, 1, 1, known_as=("full-pay",)),
            casino("8-6", 800, 50, 80, 8, 6, 4, 3, 1, 1),
            casino("8-5", 800, 50, 80, 8, 5, 4, 3, 1, 1),
            casino("7-5", 800, 50, 80, 7, 5, 4, 3, 1, 1),
            casino("6-5", 800, 50, 80, 6, 5, 4, 3, 1, 1),
        ),
    ),
    _bonus_game(
        name="double-bonus",
        title="Double Bonus",
        nicknames=("db", "double-bonus-poker"),
        summary="Twice the bonus for four of a kind.",
        rows=_BONUS_ROWS,
        tables=(
            casino("10-7", 800, 50, 160, 80, 50, 10, 7, 5, 3, 1, 1, known_as=("full-pay",)),
            casino("9-7", 800, 50, 160, 80, 50, 9, 7, 5, 3, 1, 1),
            casino("9-6", 800, 50, 160, 80, 50, 9, 6, 5, 3, 1, 1),
            casino("9-6-4", 800, 50, 160, 80, 50, 9, 6, 4, 3, 1, 1),
            casino("8-5", 800, 50, 160, 80, 50, 8, 5, 4, 3, 1, 1),
        ),
    ),
    _bonus_game(
        name="super-double-bonus",
        title="Super Double Bonus",
        nicknames=("sdb",),
        summary="Double Bonus, with extra for four face cards too.",
        rows=rows_around(
            _FOUR_ACES, _FOUR_FACES, _FOUR_LOW, Row("four_5_10", of_a_kind(4, "5-T"), "Four 5s-10s")
        ),
        tables=(
            casino("9-5", 800, 80, 160, 120, 80, 50, 9, 5, 4, 3, 1, 1, known_as=("full-pay",)),
            casino("8-5", 800, 80, 160, 120, 80, 50, 8, 5, 4, 3, 1, 1),
            casino("7-5", 800, 80, 160, 120, 80, 50, 7, 5, 4, 3, 1, 1),
            casino("6-5", 800, 80, 160, 120, 80, 50, 6, 5, 4, 3, 1, 1),
        ),
    ),
    _bonus_game(
        name="triple-bonus",
        title="Triple Bonus",
        nicknames=("tb", "triple-bonus-poker"),
        summary="Three times the bonus; it takes kings or better.",
        rows=rows_around(*BONUS_FOURS, pair=KINGS_OR_BETTER),
        tables=(
            casino("11-7", 800, 50, 240, 120, 75, 11, 7, 4, 3, 1, 1, known_as=("full-pay",)),
            casino("10-7", 800, 50, 240, 120, 75, 10, 7, 4, 3, 1, 1),
            casino("9-7", 800, 50, 240, 120, 75, 9, 7, 4, 3, 1, 1),
        ),
    ),
    _bonus_game(
        name="triple-bonus-plus",
        title="Triple Bonus Plus",
        nicknames=("tbp", "triple-bonus-poker-plus"),
        summary="Four aces pay 240, and a straight flush 100.",
        rows=_BONUS_ROWS,
        tables=(
            casino("9-5", 800, 100, 240, 120, 50, 9, 5, 4, 3, 1, 1, known_as=("full-pay",)),
            casino("8-5", 800, 100, 240, 120, 50, 8, 5, 4, 3, 1, 1),
            casino("7-5", 800, 100, 240, 120, 50, 7, 5, 4, 3, 1, 1),
            casino("6-5", 800, 100, 240, 120, 50, 6, 5, 4, 3, 1, 1),
        ),
    ),
    _bonus_game(
        name="super-aces",
        title="Super Aces",
        nicknames=("sa", "super-aces-bonus"),
        summary="Four aces pay 400, whatever the fifth card.",
        rows=_BONUS_ROWS,
        tables=(
            casino("8-5", 800, 60, 400, 80, 50, 8, 5, 4, 3, 1, 1, known_as=("full-pay",)),
            casino("7-5", 800, 60, 400, 80, 50, 7, 5, 4, 3, 1, 1),
            casino("6-5", 800, 60, 400, 80, 50, 6, 5, 4, 3, 1, 1),
        ),
    ),
    _bonus_game(
        name="white-hot-aces",
        title="White Hot Aces",
        nicknames=("wha",),
        summary="Four aces pay 240, and a straight flush 80.",
        rows=_BONUS_ROWS,
        tables=(
            casino("9-5", 800, 80, 240, 120, 50, 9, 5, 4, 3, 1, 1, known_as=("full-pay",)),
            casino("8-5", 800, 80, 240, 120, 50, 8, 5, 4, 3, 1, 1),
            casino("7-5", 800, 80, 240, 120, 50, 7, 5, 4, 3, 1, 1),
            casino("6-5", 800, 80, 240, 120, 50, 6, 5, 4, 3, 1, 1),
        ),
    ),
    _bonus_game(
        name="royal-aces",
        title="Royal Aces Bonus",
        nicknames=("rab",),
        summary="Four aces pay like a royal; it takes a pair of aces.",
        rows=rows_around(*BONUS_FOURS, pair=Row("pair_of_aces", of_a_kind(2, "A"))),
        tables=(
            casino("9-6", 800, 100, 800, 80, 50, 9, 6, 4, 3, 1, 1),
            casino("9-5", 800, 100, 800, 80, 50, 9, 5, 4, 3, 1, 1),
            casino("10-5", 800, 100, 800, 80, 50, 10, 5, 4, 3, 1, 1),
        ),
    ),
    _bonus_game(
        name="aces-and-faces",
        title="Aces and Faces",
        nicknames=("af",),
        summary="Four aces or four face cards pay extra.",
        rows=rows_around(*FACES_FOURS),
        tables=(
            casino("8-5", 800, 50, 80, 40, 25, 8, 5, 4, 3, 2, 1, known_as=("full-pay",)),
            casino("7-5", 800, 50, 80, 40, 25, 7, 5, 4, 3, 2, 1),
            casino("10-8-6", 800, 50, 80, 40, 25, 10, 8, 6, 3, 1, 1),
        ),
    ),
    _bonus_game(
        name="aces-and-eights",
        title="Aces and Eights",
        nicknames=("a8",),
        summary="Four aces, eights or sevens pay extra.",
        rows=rows_around(
            Row("four_aces_or_eights", of_a_kind(4, "A8"), "Four Aces or 8s"),
            Row("four_sevens", of_a_kind(4, "7")),
            Row("four_other", of_a_kind(4, "2-6 9-K"), "Any Other Four", nicknames=("4 2-6, 9-K",)),
        ),
        tables=(casino("8-5", 800, 50, 80, 50, 25, 8, 5, 4, 3, 2, 1, known_as=("full-pay",)),),
    ),
)
