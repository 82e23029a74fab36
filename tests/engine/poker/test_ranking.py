from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vp_engine.poker.cards import RANKS, STANDARD_DECK, SUITS, card_of, parse_cards
from vp_engine.poker.ranking import Category, rank_hand


def hand_classes(size):
    """Yield one hand of each class, with the number of hands in the class.

    A class is a multiset of ranks, and which of them, if five or more, share a suit.
    """
    for ranks in combinations_with_replacement(RANKS, size):
        counts = Counter(ranks)
        if max(counts.values()) > 4:
            continue
        ways = prod(comb(4, count) for count in counts.values())
        for length in range(5, len(counts) + 1):
            for suited in combinations(counts, length):
                rest = counts - Counter(suited)
                flushes = 4 * prod(comb(3, count) for count in rest.values())
                ways -= flushes
                others = [card_of(r, SUITS[i]) for r, count in rest.items() for i in range(count)]
                yield [card_of(rank, "s") for rank in suited] + others, flushes
        yield [card_of(rank, SUITS[place % 4]) for place, rank in enumerate(ranks)], ways


def census(size):
    totals = Counter()
    for cards, ways in hand_classes(size):
        ranking = rank_hand(cards)
        totals[ranking.category + (ranking.words == "a royal flush")] += ways
    return [totals[place] for place in range(9, -1, -1)]


def test_five_card_counts():
    # From the UCI Poker Hand data set.
    assert census(5) == [4, 36, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]
    assert len({rank_hand(cards).strength for cards, _ in hand_classes(5)}) == 7462


def test_seven_card_counts():
    # From Wikipedia, "Poker probability".
    assert census(7) == [
        *(4324, 37260, 224848, 3473184, 4047644),
        *(6180020, 6461620, 31433400, 58627800, 23294460),
    ]


@pytest.mark.parametrize(
    ("cards", "best", "words"),
    [
        ("Jc Jd 8h 8s 6c 6d 4h", "Jc Jd 8h 8s 6c", "two pair, jacks and eights"),
        ("9c 9d 9h 5s 5c 5d Kh", "9c 9d 9h 5s 5c", "a full house, nines full of fives"),
        ("5c 6d 7d 8d 9d Kd 2s", "Kd 9d 8d 7d 6d", "a king-high flush"),
        ("Ah 5h 6h 7h 8h 9h Ts", "9h 8h 7h 6h 5h", "a nine-high straight flush"),
        ("4d Ac 3s 5h 2c", "5h 4d 3s 2c Ac", "a five-high straight"),
        ("Qh Kd Ah 2h 3h", "Ah Kd Qh 3h 2h", "ace high"),
        ("6c 6d", "6c 6d", "a pair of sixes"),
    ],
)
def test_best_five(cards, best, words):
    ranking = rank_hand(parse_cards(cards))
    assert (ranking.best, ranking.words) == (parse_cards(best), words)


def test_kickers_are_not_part_of_what_is_made():
    ranking = rank_hand(parse_cards("9c Kd 9h 4s 2c"))
    assert (ranking.category, ranking.made) == (Category.ONE_PAIR, ("9c", "9h"))


@given(st.permutations(STANDARD_DECK))
def test_seven_cards_are_as_strong_as_their_best_five(deck):
    fives = combinations(deck[:7], 5)
    assert rank_hand(deck[:7]).strength == max(rank_hand(five).strength for five in fives)
