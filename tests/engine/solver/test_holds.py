"""The solver against brute force, and its two methods against each other."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import numpy as np
import pytest

from tests.engine.solver.games import ONE_EYED_JACKS, ROWS, SPADE_ROYAL, make_game
from tests.support import select
from vp_engine.api import InputError, Row, flush, of_a_kind, parse_cards
from vp_engine.draw.paytable import LARGEST_PAY
from vp_engine.solver.counting.rules import DrawRules
from vp_engine.solver.counting.textbook import Textbook
from vp_engine.solver.holds import Solver, solver_for

JACKS = select(paytable="9-6").game
DEUCES = select("deuces", paytable="full-pay").game
DECKS = {
    "no wilds": {},
    "a joker": {"jokers": 1},
    "wild sevens": {"wild": "7c 7d 7h 7s"},
    "six wilds": {"wild": "2c 2d 2h 2s", "jokers": 2},
    "jokers set apart": {
        "wild": "2c 2d 2h 2s",
        "jokers": 2,
        "extra": [(Row("three_deuces", of_a_kind(4).with_wilds(3).without_joker()), 0)],
    },
    "eight wilds": {"wild": "2c 2d 2h 2s Ac Ad Ah As"},
}
LOPSIDED = {
    "one-eyed jacks": {"wild": "Jh Js"},
    "red flushes, five wilds": {
        "wild": "2c 9d 9h",
        "jokers": 2,
        "extra": [(Row("red_flush", flush().suited("dh")), 0)],
    },
}


def random_game(name):
    deck = (DECKS | LOPSIDED)[name]
    chance = random.Random(name)
    count = len(ROWS) + len(deck.get("extra", ()))
    return make_game(**deck, pays=[chance.choice([0, 1, 2, 3, 7, 50, 900]) for _ in range(count)])


def random_hands(game, count):
    """Deal from a few ranks or suits, with all the wild cards, so that rare rows come up."""
    chance = random.Random(count)
    for _ in range(count):
        ranks, suits = chance.choice(
            [(range(10, 15), "hs"), ((2, 13, 14), "cdhs"), (range(15), "h")]
        )
        pool = [c for c in game.deck if c in game.wild or (c.rank in ranks and c.suit in suits)]
        yield tuple(chance.sample(chance.choice([pool, pool, game.deck]), 5))


def brute_chances(game, cards, mask):
    held = tuple(card for place, card in enumerate(cards) if mask >> place & 1)
    rest = (Counter(game.deck) - Counter(cards)).elements()
    counts = Counter(game.row_of(held + drawn, 5) for drawn in combinations(rest, 5 - len(held)))
    return [Fraction(counts[row], counts.total()) for row in range(len(game.rows) + 1)]


def check_against_brute_force(game, cards, masks):
    solver = solver_for(game)
    values = {hold.mask: hold.value for hold in solver.holds(cards)}
    for mask in masks:
        chances = brute_chances(game, cards, mask)
        assert list(solver.chances(cards, mask).values()) == chances, (cards, mask)
        pays = zip(game.pays, chances, strict=False)
        assert values[mask] == sum(pay.per_coin * chance for pay, chance in pays), (cards, mask)


@pytest.mark.parametrize("deck", DECKS | LOPSIDED)
def test_holds_agree_with_brute_force(deck):
    game = random_game(deck)
    for number, cards in enumerate(random_hands(game, 6)):
        masks = [mask for mask in range(32) if mask.bit_count() >= 3]
        check_against_brute_force(game, cards, [*masks, 17] if number < 2 else masks)


@pytest.mark.slow
@pytest.mark.parametrize("deck", DECKS | LOPSIDED)
def test_all_32_holds_agree_with_brute_force(deck):
    game = random_game(deck)
    for cards in random_hands(game, 2):
        check_against_brute_force(game, cards, range(32))


@pytest.mark.parametrize("deck", DECKS)
def test_the_quick_method_agrees_with_the_textbook(deck):
    game = random_game(deck)
    quick, textbook = solver_for(game), Solver(Textbook(DrawRules.of(game, 5)))
    deals = quick.encode(random_hands(game, 500))
    assert (quick.values(deals) == textbook.values(deals)).all()
    assert (quick.method.final_rows(deals.T) == textbook.method.final_rows(deals.T)).all()
    assert quick.expected_return == textbook.expected_return


@pytest.mark.parametrize("deck", DECKS)
def test_the_analysis_plays_as_the_hints_do(deck):
    game = random_game(deck)
    solver = solver_for(game)
    deals, weights = solver.deal_classes()
    analysis = solver.analysis()
    assert weights.sum() == comb(len(game.deck), 5)
    assert analysis == solver.outcomes(deals, solver.best_masks(deals), weights)
    assert analysis.expected_return == solver.expected_return
    assert sum(analysis.probabilities.values()) == 1


@pytest.mark.parametrize(
    "game", [SPADE_ROYAL, pytest.param(ONE_EYED_JACKS, marks=pytest.mark.slow)]
)
def test_lopsided_classes_stand_for_all_deals(game):
    solver = solver_for(game)
    every_deal = Textbook(DrawRules.of(make_game(wild="2c 3d 4h"), 5)).classes()[0].T
    assert len(every_deal) == comb(52, 5) > 3 * len(solver.deal_classes()[0])
    total = sum(
        int(solver.values(part).max(axis=1).sum()) for part in np.array_split(every_deal, 99)
    )
    assert solver.expected_return == Fraction(total, len(every_deal) * solver.scale)


@pytest.mark.parametrize(
    ("game", "cards", "expected"),
    [
        (JACKS, "Ks Jh Th 7s 5c", [("Jh Th", 0.4968239285), ("Ks Jh", 0.4861547949)]),
        (JACKS, "Ks Jh Th 6s 5h", [("Ks Jh", 0.4861547949), ("Jh Th", 0.4841196423)]),
        (JACKS, "Ts 9c 8d 5c 2h", [("", 0.3584340707), ("Ts", 0.3297171530)]),
        (
            JACKS,
            "9c 9d 9h 9s Kc",
            [("9c 9d 9h 9s Kc", 25), ("9c 9d 9h 9s", 25), ("9c 9d 9h Kc", 3.3829787234)],
        ),
        (
            DEUCES,
            "5h 5s 8c 8d Kc",
            [("8c 8d", 0.5613320999), ("5h 5s", 0.5613320999), ("5h 5s 8c 8d", 0.5106382979)],
        ),
    ],
)
def test_known_hands_and_the_order_of_ties(game, cards, expected):
    holds = solver_for(game).holds(parse_cards(cards))[: len(expected)]
    assert [(" ".join(hold.cards), round(float(hold.value), 10)) for hold in holds] == expected


def test_best_masks_are_the_first_holds():
    game = random_game("six wilds")
    solver, hands = solver_for(game), list(random_hands(game, 200))
    firsts = [solver.holds(cards)[0].mask for cards in hands]
    assert solver.best_masks(solver.encode(hands)).tolist() == firsts


def test_a_hold_names_its_cards_and_positions():
    best = solver_for(JACKS).holds(parse_cards("Ks Jh Th 7s 5c"))[0]
    assert (best.mask, best.positions, best.cards) == (0b00110, (2, 3), ("Jh", "Th"))


def test_the_largest_pays_stay_exact():
    steps = [10, 10, 9, 9, 10, 8, 10, 9, 7, 10, 10, 10, 10]
    factor = LARGEST_PAY // 10
    small, large = (
        solver_for(make_game("2c 2d 2h 2s", jokers=2, pays=[step * times for step in steps]))
        for times in (1, factor)
    )
    assert large.expected_return == factor * small.expected_return
    assert large.analysis().variance == factor**2 * small.analysis().variance


def test_other_pays_leave_each_hand_in_its_row():
    solver = solver_for(DEUCES)
    suits_cost = solver.repriced([0, 200, 0, 15, 0, 5, 3, 0, 2, 1])
    deals, sizes = solver.deal_classes()
    best = suits_cost.values(deals).max(axis=1)
    assert suits_cost.expected_return == Fraction(int(sizes @ best), comb(52, 5) * solver.scale)
    cards = parse_cards("2c 9h Th Jh Qh")
    assert suits_cost.chances(cards, 31)["straight_flush"] == 1
    assert suits_cost.values(solver.encode([cards]))[0, 31] == 0


def test_equal_games_share_a_solver():
    assert solver_for(select(paytable="9/6").game, 10) is solver_for(JACKS)
    assert solver_for(JACKS, 4) is not solver_for(JACKS)


def test_two_jokers_get_places_of_their_own():
    solver = solver_for(select("double-joker").game)
    assert solver.encode([parse_cards("Jk 2c Jk 2d As")]).tolist() == [[52, 0, 53, 1, 51]]
    assert solver.values(solver.encode([])).shape == (0, 32)


@pytest.mark.parametrize(
    ("cards", "message"),
    [("Ah Ah 2c 3c 4c", "appears 2 times"), ("Jk Ah 2c 3c 4c", "not in"), ("Ah", "has 5 cards")],
)
def test_impossible_hands_are_refused(cards, message):
    with pytest.raises(InputError, match=message):
        solver_for(JACKS).holds(parse_cards(cards))
