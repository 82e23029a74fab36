from collections import Counter
from itertools import combinations_with_replacement

import pytest

from tests.engine.stacked import FLUSH_DRAW, play, start
from tests.support import registry, select
from vp_engine.errors import InputError, MissingOptionError
from vp_engine.poker.cards import RANKS, SUITS, card_of, parse_cards
from vp_engine.solver.hold_kinds import name_hold


def quick_quads(variant="bonus", paytable="8-5", **options):
    return select(variant, paytable=paytable, feature="quick-quads", **options)


def quads(selection):
    return [row.five_coins for row in selection.record.feature.rows]


def test_every_set_of_ranks_is_paid_by_the_rule():
    game, ordinary = quick_quads().game, select("bonus", paytable="8-5").game
    for ranks in combinations_with_replacement(RANKS, 5):
        (top, copies), *_ = Counter(ranks).most_common()
        if copies < 5:
            cards = tuple(card_of(rank, SUITS[at % 4]) for at, rank in enumerate(ranks))
            rest = sum(1 if rank == 14 else rank for rank in ranks if rank != top)
            is_four = copies == 4 or (copies == 3 and rest == top <= 10)
            four = 500 if top == 14 else 300 if top <= 4 else 230
            due = four if is_four else ordinary.score(cards, (), 5).payout
            assert game.score(cards, (), 5).payout == due, cards


def test_a_line_costs_six_coins_and_all_five_cards_of_a_quick_quad_win():
    session = start(quick_quads("jacks", "9-6"))
    outcome = play(session, "4c 4d 4h 2s 2c", range(1, 6)).outcome
    assert (session.state.balance, len(outcome.winning)) == (1000 - 6 + 236, 5)
    assert outcome.words.endswith("a quick quad, paid as Four of a Kind")


@pytest.mark.parametrize(
    ("cards", "mask", "name"),
    [
        ("8c 8d 8h 5s 3c", 0b11111, "a quick quad"),
        ("8c 8d 5h 3s Kc", 0b01111, "four to a quick quad"),
        ("8c 8d 8h As Kc", 0b01111, "four to a quick quad"),
        ("8c 8d 8h 9s Kc", 0b01111, "three of a kind with a kicker"),
        ("8c 8d 8h 8s Kc", 0b01111, "four of a kind"),
        (FLUSH_DRAW, 0b11101, "four to a flush"),
    ],
)
def test_what_a_hold_is_called(cards, mask, name):
    assert name_hold(quick_quads().game.machine.game, parse_cards(cards), mask) == name


@pytest.mark.parametrize(
    "typed",
    ["1200-600-250", "1,200-600-250", "1,200, 600, 250", "1200,600,250", "1200 600 250"],
)
def test_the_pays_as_people_type_them(typed):
    assert quads(quick_quads(quads=typed)) == [1200, 600, 250]


def test_the_sixth_coin_may_pay_less_than_five_would():
    assert quads(quick_quads("bonus-deluxe", "8-6", quads="300")) == [300]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"quads": "500-300"}, "has 2 numbers.* take 3: Four Aces, Four 2s-4s, Four 5s-Ks"),
        ({"quads": "235-300-500"}, "Four Aces cannot pay less than Four 2s-4s.* top row down"),
        ({"quads": "100-60-46"}, "not 100 for six.* not the pay for each coin"),
        ({"quads": "500-300-23.5"}, "must be whole"),
        ({"variant": "double-double-bonus", "paytable": "9-6"}, "which of .* is the kicker"),
        ({"variant": "triple-double-bonus", "paytable": "9-6", "quads": "1"}, "is the kicker"),
        ({"variant": "deuces", "paytable": "nsud"}, "not played with wild cards"),
    ],
)
def test_a_machine_that_cannot_be_is_refused_with_the_cause(options, message):
    with pytest.raises(InputError, match=message):
        quick_quads(**options)


@pytest.mark.parametrize(
    ("variant", "table", "question"),
    [
        ("jacks", "8-6", r"\(8-6\)\. .* --quads, for Four of a Kind"),
        ("bonus", "6-5", "--quads, joined by hyphens, in this order: Four Aces, Four 2s-4s"),
    ],
)
def test_pays_that_no_published_return_confirms_are_asked_for(variant, table, question):
    with pytest.raises(MissingOptionError, match=question):
        quick_quads(variant, table)


def test_the_sixth_coins_pays_go_with_the_feature():
    current = quick_quads(quads="600-300-230").record
    assert registry().select(None, {}, current).record == current
    dropped = registry().select(None, {"feature": "none"}, current).record
    assert dropped == select("bonus", paytable="8-5").record
    assert quads(registry().select(None, {"lines": "3"}, current)) == [600, 300, 230]
