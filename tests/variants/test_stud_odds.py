import random
from collections import Counter
from itertools import combinations
from math import comb

import pytest

from vp_engine.api import STANDARD_DECK, InputError, Odds, parse_cards, rank_hand
from vp_variants.stud_odds import count_showdowns


def brute_force(cards, left, measure):
    ours = measure(rank_hand(cards))
    theirs = (measure(rank_hand(hand)) for hand in combinations(left, len(cards)))
    signs = Counter((ours > other) - (ours < other) for other in theirs)
    return Odds(signs[1], signs[0], signs[-1])


def test_a_fresh_deck():
    cards = parse_cards("8c 8d Kh 5s 3c")
    assert count_showdowns(cards, (), kickers_count=False) == Odds(765_974, 650_163, 117_802)
    assert count_showdowns(cards, (), kickers_count=True) == Odds(1_078_030, 27, 455_882)


def test_seven_cards_meet_every_dealer_hand():
    royal = count_showdowns(parse_cards("As Ks Qs Js Ts 2c 2d"), (), kickers_count=True)
    assert royal == Odds(comb(45, 7) - 3 * comb(40, 2), 3 * comb(40, 2), 0)


@pytest.mark.parametrize("size", [5, 7])
@pytest.mark.parametrize(
    ("ranks", "suits"),
    [("23456789TJQKA", "cdhs"), ("23456789TJQKA", "hs"), ("A2345", "cdhs"), ("A2345678", "dhs")],
)
@pytest.mark.parametrize("deals", [3, pytest.param(60, marks=pytest.mark.slow)])
def test_the_odds_agree_with_brute_force(size, ranks, suits, deals):
    chance = random.Random(f"{size}{ranks}{suits}{deals}")
    pool = [card for card in STANDARD_DECK if card[0] in ranks and card.suit in suits]
    for _ in range(deals):
        dealt = chance.sample(pool, size + 12)
        cards, left = tuple(dealt[:size]), dealt[size:]
        seen = tuple(card for card in STANDARD_DECK if card not in dealt)
        basic, smart = (count_showdowns(cards, seen, kickers_count=k) for k in (False, True))
        assert basic == brute_force(cards, left, lambda ranking: ranking.category)
        assert smart == brute_force(cards, left, lambda ranking: ranking.strength)


def test_the_dealer_needs_a_whole_hand():
    cards = STANDARD_DECK[:5]
    assert count_showdowns(cards, STANDARD_DECK[5:47], kickers_count=True).total == 1
    with pytest.raises(InputError, match="needs 5 cards, but the deck has 4 left"):
        count_showdowns(cards, STANDARD_DECK[5:48], kickers_count=True)
