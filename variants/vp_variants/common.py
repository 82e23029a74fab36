"""The rows and tables that several draw games share."""

from vp_engine.api import (
    PayTable,
    Row,
    flush,
    full_house,
    of_a_kind,
    royal_flush,
    straight,
    straight_flush,
    two_pair,
)

ROYAL_FLUSH = Row("royal_flush", royal_flush())
STRAIGHT_FLUSH = Row("straight_flush", straight_flush())
FOUR_OF_A_KIND = Row("four_of_a_kind", of_a_kind(4))
FULL_HOUSE_TO_THREE = (
    Row("full_house", full_house()),
    Row("flush", flush()),
    Row("straight", straight()),
    Row("three_of_a_kind", of_a_kind(3)),
)
TWO_PAIR = Row("two_pair", two_pair())
JACKS_OR_BETTER = Row("jacks_or_better", of_a_kind(2, "J-A"))
KINGS_OR_BETTER = Row("kings_or_better", of_a_kind(2, "KA"))
NATURAL_ROYAL = Row("natural_royal", royal_flush().natural())
WILD_ROYAL = Row("wild_royal", royal_flush().with_wilds())
FIVE_OF_A_KIND = Row("five_of_a_kind", of_a_kind(5))
STRAIGHT_FLUSH_TO_THREE = (STRAIGHT_FLUSH, FOUR_OF_A_KIND, *FULL_HOUSE_TO_THREE)

WILD_RULES = (
    "It stands for whichever card makes the hand pay the most, even one that you hold. "
    "A natural royal has no wild card in it."
)
HOUSE_AND_FLUSH = ("full_house/flush", "full_house/flush/straight")
"""The shorthand of most games without wild cards: 9/6, or 9/7/5."""


def rows_around(*fours: Row, pair: Row = JACKS_OR_BETTER) -> tuple[Row, ...]:
    """Return the rows of Jacks or Better, with these rows for four of a kind."""
    return (ROYAL_FLUSH, STRAIGHT_FLUSH, *fours, *FULL_HOUSE_TO_THREE, TWO_PAIR, pair)


JACKS_ROWS = rows_around(FOUR_OF_A_KIND)
CLASSIC_PAYS = (400, 50, 25, 8, 5, 4, 3, 2, 1)
ACME_PAYS = tuple(5 * pay for pay in CLASSIC_PAYS)


def casino(name: str, *pays: int, known_as: tuple[str, ...] = (), kind: str = "") -> PayTable:
    """Return a table whose royal pays 250 a coin at bets under 5, as most machines' do."""
    return PayTable(name, pays, short_coin_royal=250, nicknames=known_as, kind=kind)
