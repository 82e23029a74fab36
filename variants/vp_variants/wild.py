"""The games with wild cards: twos or jokers."""

from vp_engine.api import DrawVariant, PayTable, Row, of_a_kind, royal_flush
from vp_variants.common import (
    ACME_PAYS,
    CLASSIC_PAYS,
    FOUR_OF_A_KIND,
    FULL_HOUSE_TO_THREE,
    JACKS_ROWS,
    STRAIGHT_FLUSH,
    TWO_PAIR,
    casino,
)

_TWOS = "2c 2d 2h 2s"
_NATURAL_ROYAL = Row("natural_royal", royal_flush().natural())
_WILD_ROYAL = Row("wild_royal", royal_flush().with_wilds())
_FOUR_DEUCES = Row("four_deuces", of_a_kind(4).with_wilds(4))
_FIVE_OF_A_KIND = Row("five_of_a_kind", of_a_kind(5))
_LOWER_ROWS = (STRAIGHT_FLUSH, FOUR_OF_A_KIND, *FULL_HOUSE_TO_THREE)

_WILD_RULES = (
    "It stands for whichever card makes the hand pay the most, even one that you hold. "
    "A natural royal has no wild card in it."
)
_DEUCES_RULES = f"Every two is wild. {_WILD_RULES}"
_GENEROUS_NOTE = (
    "These are the Jacks or Better pays, and wild twos make them very generous. "
    "For a casino's game, use --paytable full-pay or --paytable nsud."
)

DEUCES = DrawVariant(
    name="deuces",
    title="Deuces Wild",
    summary="Every two is wild.",
    rules=_DEUCES_RULES,
    wild=_TWOS,
    rows=(_NATURAL_ROYAL, _FOUR_DEUCES, _WILD_ROYAL, _FIVE_OF_A_KIND, *_LOWER_ROWS),
    tables=(
        PayTable("classic", CLASSIC_PAYS, rows=JACKS_ROWS, note=_GENEROUS_NOTE),
        PayTable("acme", ACME_PAYS, rows=JACKS_ROWS, note=_GENEROUS_NOTE),
        casino("full-pay", 800, 200, 25, 15, 9, 5, 3, 2, 2, 1),
        casino("nsud", 800, 200, 25, 16, 10, 4, 4, 3, 2, 1),
        casino("illinois", 800, 200, 25, 15, 9, 4, 4, 3, 2, 1),
        casino("loose", 800, 500, 25, 15, 10, 4, 3, 2, 2, 1),
    ),
)

BONUS_DEUCES = DrawVariant(
    name="bonus-deuces",
    title="Bonus Deuces",
    summary="Wild twos, with extra for five of a kind.",
    rules=_DEUCES_RULES,
    wild=_TWOS,
    rows=(
        _NATURAL_ROYAL,
        Row("four_deuces_with_ace", of_a_kind(5, "A").with_wilds(4), "Four Deuces + Ace"),
        _FOUR_DEUCES,
        Row("five_aces", of_a_kind(5, "A")),
        Row("five_3_5", of_a_kind(5, "3-5"), "Five 3s-5s"),
        Row("five_6_k", of_a_kind(5, "6-K"), "Five 6s-Ks"),
        _WILD_ROYAL,
        *_LOWER_ROWS,
    ),
    tables=(casino("9-4", 800, 400, 200, 80, 40, 20, 25, 9, 4, 4, 3, 1, 1),),
)

JOKER_POKER = DrawVariant(
    name="joker",
    title="Joker Poker",
    summary="One wild joker; it takes kings or better.",
    rules=f"The deck has one joker, which is wild. {_WILD_RULES}",
    jokers=1,
    rows=(
        _NATURAL_ROYAL,
        _FIVE_OF_A_KIND,
        _WILD_ROYAL,
        *_LOWER_ROWS,
        TWO_PAIR,
        Row("kings_or_better", of_a_kind(2, "KA")),
    ),
    tables=(PayTable("full-pay", (800, 200, 100, 50, 20, 7, 5, 3, 2, 1, 1)),),
)

DOUBLE_JOKER = DrawVariant(
    name="double-joker",
    title="Double Joker",
    summary="Two wild jokers; it takes two pair.",
    rules=f"The deck has two jokers, and each is wild. {_WILD_RULES}",
    jokers=2,
    rows=(_NATURAL_ROYAL, _WILD_ROYAL, _FIVE_OF_A_KIND, *_LOWER_ROWS, TWO_PAIR),
    tables=(PayTable("8-5", (800, 100, 50, 25, 8, 5, 4, 3, 2, 1)),),
)
