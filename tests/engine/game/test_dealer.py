from collections import Counter
from hashlib import shake_128
from random import Random

import pytest

from vp_engine.game import dealer
from vp_engine.poker.cards import JOKER, STANDARD_DECK

DEALS = 20_000


def chi_squared(counts, cells):
    expected = sum(counts.values()) / cells
    missing = (cells - len(counts)) * expected
    return missing + sum((count - expected) ** 2 / expected for count in counts.values())


@pytest.mark.parametrize("seed", ["1", None])
def test_every_card_is_equally_likely_in_every_place(seed, monkeypatch):
    monkeypatch.setattr(dealer.os, "urandom", Random(0).randbytes)
    deals = []
    for hand in range(DEALS):
        first = dealer.choose(STANDARD_DECK, (), 5, seed, hand)
        deals.append(first + dealer.choose(STANDARD_DECK, first, 5, seed, hand))
    assert all(len(set(cards)) == 10 for cards in deals)
    # Each bound is the one-in-ten-thousand point of the chi-squared distribution.
    for place in range(10):
        assert chi_squared(Counter(cards[place] for cards in deals), 52) < 97.4
    assert chi_squared(Counter(cards[4:6] for cards in deals), 52 * 51) < 2931


def test_without_a_seed_the_cards_do_not_repeat():
    assert len({dealer.choose(STANDARD_DECK, (), 10, None, 1) for _ in range(20)}) == 20


def test_the_seeded_choice_is_the_documented_one():
    stream = shake_128(b"42:7").digest(80)
    deck = list(STANDARD_DECK)
    words = (int.from_bytes(stream[8 * place : 8 * place + 8]) for place in range(10))
    expected = tuple(deck.pop(word % len(deck)) for word in words)
    assert dealer.choose(STANDARD_DECK, (), 10, "42", 7) == expected
    assert dealer.choose(STANDARD_DECK, expected[:4], 6, "42", 7) == expected[4:]


def test_seeing_one_joker_leaves_the_other():
    assert dealer.unseen((JOKER, JOKER), (JOKER,)) == [JOKER]
