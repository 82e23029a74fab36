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


def rows_around(*fours: Row, pair: Row = JACKS_OR_BETTER) -> tuple[Row, ...]:
    """Return the rows of Jacks or Better, with these rows for four of a kind."""
    return (ROYAL_FLUSH, STRAIGHT_FLUSH, *fours, *FULL_HOUSE_TO_THREE, TWO_PAIR, pair)


JACKS_ROWS = rows_around(FOUR_OF_A_KIND)
CLASSIC_PAYS = (400, 50, 25, 8, 5, 4, 3, 2, 1)
ACME_PAYS = tuple(5 * pay for pay in CLASSIC_PAYS)


def casino(name: str, *pays: int) -> PayTable:
    """Return a table whose royal pays 250 a coin at bets under 5, as most machines' do."""
    return PayTable(name, pays, short_coin_royal=250)
