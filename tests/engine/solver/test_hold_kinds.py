import random

import pytest

from vp_engine.plugins.registry import Registry
from vp_engine.poker.cards import parse_cards, parse_ranks
from vp_engine.solver.hold_kinds import high_ranks, name_hold


def game_of(variant, table=None):
    return Registry.installed().select(variant, {"paytable": table} if table else {}).game


@pytest.mark.parametrize(
    ("variant", "held", "thrown", "name"),
    [
        ("jacks", "", "2c 5d 7h 9s Tc", "drawing five new cards"),
        ("jacks", "2h 5h 9h Kh", "5c", "four to a flush"),
        ("jacks", "5h 5c", "2h 9h Kh", "a low pair"),
        ("jacks", "Th Tc", "2h 9h Kh", "a low pair"),
        ("tens", "Th Tc", "2h 9h Kh", "a high pair"),
        ("jacks", "5h 5c Kh", "2h 9h", "a pair with a kicker"),
        ("jacks", "Jh Jc Kh 2h 9h", "", "a pair with three kickers"),
        ("jacks", "5h 5c 9h 9d", "Kh", "two pair"),
        ("jacks", "Th Jh Ah", "3c 4d", "three to a royal flush"),
        ("jacks", "Ah 2h 4h", "9c 9d", "three to a straight flush"),
        ("jacks", "5c 6d 7h 8s", "Kd", "four to an open straight"),
        ("jacks", "Jc Qd Kh As", "3d", "four to an inside straight"),
        ("jacks", "Jc Qd", "3h 5s 8d", "two unsuited high cards"),
        ("jacks", "Jc Qc", "3h 5s 8d", "two suited high cards"),
        ("jacks", "Jc 3h", "Qd 5s 8d", "a high card with a kicker"),
        ("jacks", "2h 5h 9h Kh Qh", "", "a made flush"),
        ("jacks", "2h 5h 9h Kh Qc", "", "five cards that pay nothing"),
        ("deuces", "2c 2d", "5h 9s Kd", "two deuces alone"),
        ("deuces", "2c 2d Kd", "5h 9s", "two deuces with a kicker"),
        ("deuces", "2c 9s 9d", "5h Kd", "three of a kind"),
        ("deuces", "2c 9s 9d 9h 2d", "", "five of a kind"),
        ("deuces", "2c 6s 7s 8s", "Kd", "four to a straight flush"),
        ("deuces", "9s 9d", "2c 5h Kd", "a pair, discarding a deuce"),
        ("joker", "Jk", "3c 6d 9h Qs", "a joker alone"),
    ],
)
def test_holds_are_named_as_players_name_them(variant, held, thrown, name):
    game = game_of(variant, "full-pay" if variant == "deuces" else None)
    mask = (1 << len(parse_cards(held))) - 1
    assert name_hold(game, parse_cards(f"{held} {thrown}"), mask) == name


@pytest.mark.parametrize(
    ("variant", "ranks"), [("jacks", "J-A"), ("tens", "T-A"), ("joker", "KA"), ("bonus-deuces", "")]
)
def test_high_cards_are_those_whose_pair_pays(variant, ranks):
    assert high_ranks(game_of(variant)) == set(parse_ranks(ranks) if ranks else ())


@pytest.mark.parametrize("variant", ["triple-double-bonus", "bonus-deuces", "double-joker"])
def test_every_hold_has_a_short_name_that_ignores_the_order_of_the_cards(variant):
    game, chance = game_of(variant), random.Random(1)
    for _ in range(100):
        cards = tuple(chance.sample(game.deck, 5))
        for mask in range(32):
            name = name_hold(game, cards, mask)
            assert 0 < len(name) <= 60
            assert name == name.lower()
            assert name == name_hold(game, cards[::-1], int(f"{mask:05b}"[::-1], 2))
