"""A draw game with wild cards and a row of its own."""

from vp_engine import api as vp

ONE_EYED = vp.DrawVariant(
    name="one-eyed",
    title="One-Eyed Jacks",
    summary="The jacks of hearts and spades are wild.",
    rules="A Full Court is any five jacks, queens and kings.",
    wild="Jh Js",
    rows=[
        vp.Row("natural_royal", vp.royal_flush().natural()),
        vp.Row("wild_royal", vp.royal_flush()),
        vp.Row("five_of_a_kind", vp.of_a_kind(5)),
        vp.Row("straight_flush", vp.straight_flush()),
        vp.Row("four_of_a_kind", vp.of_a_kind(4)),
        vp.Row("full_court", vp.ranks_where(lambda ranks: set(ranks) <= {11, 12, 13})),
        vp.Row("full_house", vp.full_house()),
        vp.Row("flush", vp.flush()),
        vp.Row("straight", vp.straight()),
        vp.Row("three_of_a_kind", vp.of_a_kind(3)),
        vp.Row("two_pair", vp.two_pair()),
    ],
    tables=[vp.PayTable("standard", [800, 100, 50, 25, 8, 6, 5, 3, 3, 2, 1])],
)
