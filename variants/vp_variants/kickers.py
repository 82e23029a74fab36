"""The bonus games in which the fifth card beside four of a kind matters."""

from functools import partial

from vp_engine.api import DrawVariant, Row, of_a_kind
from vp_variants.bonus import BONUS_FOURS, FACES_FOURS
from vp_variants.common import HOUSE_AND_FLUSH, casino, rows_around

_ACES_WITH_LOW = Row("four_aces_kicker_2_4", of_a_kind(4, "A", kicker="2-4"), "Four Aces + 2-4")
_ACES_WITH_FACE = Row("four_aces_kicker_j_k", of_a_kind(4, "A", kicker="J-K"), "Four Aces + J-K")
_LOW_WITH_LOW = Row("four_2_4_kicker_a_4", of_a_kind(4, "2-4", kicker="A-4"), "Four 2s-4s + A-4")
_FACES_WITH_HIGH = Row("four_j_k_kicker_j_a", of_a_kind(4, "J-K", kicker="J-A"), "Four Js-Ks + J-A")
_KICKER_ROWS = rows_around(_ACES_WITH_LOW, _LOW_WITH_LOW, *BONUS_FOURS)

_LOW_KICKERS = (
    "The fifth card, the kicker, matters beside four aces, twos, threes or fours: if it is an "
    "ace, two, three or four as well, the hand pays much more."
)
_HIGH_KICKERS = (
    "Four aces, kings, queens or jacks pay much more if the fifth card is one of those ranks too."
)

_kicker_game = partial(DrawVariant, family="Bonus with Kickers", shorthand=HOUSE_AND_FLUSH)

GAMES = (
    _kicker_game(
        name="double-double-bonus",
        title="Double Double Bonus",
        nicknames=("ddb", "double-double", "double-double-bonus-poker"),
        summary="The right kicker beside four of a kind pays more.",
        rules=_LOW_KICKERS,
        rows=_KICKER_ROWS,
        tables=(
            casino("9-6", 800, 50, 400, 160, 160, 80, 50, 9, 6, 4, 3, 1, 1),
            casino("10-6", 800, 50, 400, 160, 160, 80, 50, 10, 6, 4, 3, 1, 1),
            casino("9-5", 800, 50, 400, 160, 160, 80, 50, 9, 5, 4, 3, 1, 1),
            casino("8-5", 800, 50, 400, 160, 160, 80, 50, 8, 5, 4, 3, 1, 1),
            casino("7-5", 800, 50, 400, 160, 160, 80, 50, 7, 5, 4, 3, 1, 1),
            casino("6-5", 800, 50, 400, 160, 160, 80, 50, 6, 5, 4, 3, 1, 1),
        ),
    ),
    _kicker_game(
        name="triple-double-bonus",
        title="Triple Double Bonus",
        nicknames=("tdb", "triple-double", "triple-double-bonus-poker"),
        summary="Four aces and a low kicker pay like a royal.",
        rules=_LOW_KICKERS,
        rows=_KICKER_ROWS,
        tables=(
            casino("9-7", 800, 50, 800, 400, 160, 80, 50, 9, 7, 4, 2, 1, 1, known_as=("full-pay",)),
            casino("9-6", 800, 50, 800, 400, 160, 80, 50, 9, 6, 4, 2, 1, 1),
            casino("9-5", 800, 50, 800, 400, 160, 80, 50, 9, 5, 4, 2, 1, 1),
            casino("8-5", 800, 50, 800, 400, 160, 80, 50, 8, 5, 4, 2, 1, 1),
            casino("7-5", 800, 50, 800, 400, 160, 80, 50, 7, 5, 4, 2, 1, 1),
        ),
    ),
    _kicker_game(
        name="triple-triple-bonus",
        title="Triple Triple Bonus",
        nicknames=("ttb",),
        summary="Four low cards and an ace pay like a royal too.",
        rules=_LOW_KICKERS,
        rows=rows_around(
            _ACES_WITH_LOW,
            Row("four_2_4_kicker_a", of_a_kind(4, "2-4", kicker="A"), "Four 2s-4s + Ace"),
            # An ace is paid by the row above, so the glass leaves it out of this one.
            Row(_LOW_WITH_LOW.name, _LOW_WITH_LOW.pattern, "Four 2s-4s + 2-4"),
            *BONUS_FOURS,
        ),
        tables=(
            casino("9-5", 800, 50, 800, 800, 400, 160, 80, 50, 9, 5, 3, 2, 1, 1),
            casino("8-5", 800, 50, 800, 800, 400, 160, 80, 50, 8, 5, 3, 2, 1, 1),
            casino("7-5", 800, 50, 800, 800, 400, 160, 80, 50, 7, 5, 3, 2, 1, 1),
            casino("6-5", 800, 50, 800, 800, 400, 160, 80, 50, 6, 5, 3, 2, 1, 1),
        ),
    ),
    _kicker_game(
        name="super-double-double-bonus",
        title="Super Double Double Bonus",
        nicknames=("sddb",),
        summary="High kickers pay more, as well as low ones.",
        rules=f"{_LOW_KICKERS} {_HIGH_KICKERS}",
        rows=rows_around(
            _ACES_WITH_LOW, _ACES_WITH_FACE, _LOW_WITH_LOW, _FACES_WITH_HIGH, *BONUS_FOURS
        ),
        tables=(
            casino("8-5", 800, 50, 400, 320, 160, 160, 160, 80, 50, 8, 5, 4, 3, 1, 1),
            casino("7-5", 800, 50, 400, 320, 160, 160, 160, 80, 50, 7, 5, 4, 3, 1, 1),
            casino("6-5", 800, 50, 400, 320, 160, 160, 160, 80, 50, 6, 5, 4, 3, 1, 1),
        ),
    ),
    _kicker_game(
        name="double-double-aces-and-faces",
        title="Double Double Aces and Faces",
        nicknames=("ddaf",),
        summary="Four high cards and a high kicker pay more.",
        rules=_HIGH_KICKERS,
        rows=rows_around(_ACES_WITH_FACE, _FACES_WITH_HIGH, *FACES_FOURS),
        tables=(
            casino("9-6", 800, 50, 400, 160, 160, 80, 50, 9, 6, 4, 3, 1, 1, known_as=("full-pay",)),
            casino("9-5", 800, 50, 400, 160, 160, 80, 50, 9, 5, 4, 3, 1, 1),
            casino("6-5", 800, 50, 400, 160, 160, 80, 50, 6, 5, 4, 3, 1, 1),
        ),
    ),
)
