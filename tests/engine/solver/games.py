"""Draw games that no casino offers, to stretch the solver."""

from vp_engine.api import (
    DrawVariant,
    PayTable,
    Row,
    flush,
    full_house,
    of_a_kind,
    ranks_where,
    royal_flush,
    straight,
    straight_flush,
    two_pair,
)

ROWS = (
    (Row("natural_royal", royal_flush().natural()), 800),
    (Row("all_wild", flush().with_wilds(5)), 300),
    (Row("five_of_a_kind", of_a_kind(5)), 60),
    (Row("straight_flush", straight_flush()), 50),
    (Row("aces_with_kicker", of_a_kind(4, "A", kicker="2-4")), 90),
    (Row("four_of_a_kind", of_a_kind(4)), 20),
    (Row("full_house", full_house()), 8),
    (Row("flush", flush()), 6),
    (Row("straight", straight()), 4),
    (Row("suited_pair", of_a_kind(2, "K").suited().with_wilds(1, 2)), 7),
    (Row("all_low", ranks_where(lambda ranks: ranks[-1] <= 6)), 3),
    (Row("two_pair", two_pair("J-A")), 2),
    (Row("high_pair", of_a_kind(2, "K-A")), 1),
)


def make_game(wild="", jokers=0, extra=(), pays=None):
    rows, usual = zip(*extra, *ROWS, strict=True)
    table = PayTable("test", pays or usual)
    variant = DrawVariant(
        name="test", title="Test", summary="", rows=rows, tables=[table], wild=wild, jokers=jokers
    )
    return variant.select().game


SPADE_ROYAL = make_game(extra=[(Row("spade_royal", royal_flush().suited("s")), 4000)])
ONE_EYED_JACKS = make_game(wild="Jh Js")
