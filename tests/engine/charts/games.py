"""Games to make charts for: the built-in ones, and some that a stranger might write."""

import csv
from functools import cache
from pathlib import Path

from tests.support import select
from vp_engine.api import PayTable, Row, ranks_where, royal_flush
from vp_engine.charts.build import build_chart
from vp_engine.draw.game import DrawGame
from vp_engine.poker.cards import JOKER, STANDARD_DECK, parse_cards
from vp_variants.common import JACKS_ROWS

LEVELS = ("simple", "basic", "perfect")
NINE_SIX = (800, 50, 25, 9, 6, 4, 3, 2, 1)
with Path(__file__).with_name("release-1.0.0.csv").open(encoding="utf-8") as file:
    RELEASED = {row["table"]: row for row in csv.DictReader(file)}
"""The line counts and returns, in percent, of the charts that vp 1.0.0 made."""
LATER_GAMES = [
    "royal-aces 9-6",
    "triple-triple-bonus 9-5",
    "super-double-double-bonus 8-5",
    "super-bonus-deuces 15-10",
    "joker-two-pair full-pay",
    "deuces-and-joker full-pay",
    "bonus 8-5 quick-quads",
]
"""Those of the other games whose rows ask something new of a chart."""


def _strangers(pays, rows=JACKS_ROWS, wild="", jokers=0):
    wilds = parse_cards(wild) + (JOKER,) * bool(jokers)
    priced = PayTable("odd", pays).priced(rows)
    return DrawGame(STANDARD_DECK + (JOKER,) * jokers, wilds, rows, priced)


STRANGERS = {
    "nothing pays": _strangers((0,) * 9),
    "only a huge royal": _strangers((10_000_000, *[0] * 8)),
    "six wild cards": _strangers((100, 9, 4, 3, 3, 2, 1, 0, 0), wild="7c 7d 7h 7s", jokers=2),
    "a royal worth a joker": _strangers(
        (8000, *NINE_SIX[1:]),
        (Row("natural_royal", royal_flush().natural()), *JACKS_ROWS[1:]),
        jokers=1,
    ),
    "a row of its own": _strangers(
        (*NINE_SIX, 4), (*JACKS_ROWS, Row("low_hand", ranks_where(lambda ranks: ranks[-1] <= 7)))
    ),
    "a royal in spades": _strangers(
        (4000, *NINE_SIX), (Row("spade_royal", royal_flush().suited("s")), *JACKS_ROWS)
    ),
    "one-eyed jacks": _strangers((400, 50, 15, 5, 4, 3, 2, 1, 0), wild="Jh Js"),
}


@cache
def game_named(name):
    if name in STRANGERS:
        return STRANGERS[name]
    variant, table, *feature = name.split()
    return select(variant, paytable=table, feature=(*feature, "none")[0]).game.machine.game


@cache
def chart_of(name, level):
    return build_chart(game_named(name), 5, level)
