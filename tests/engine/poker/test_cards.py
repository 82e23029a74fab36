import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vp_engine.errors import InputError
from vp_engine.poker.cards import (
    JOKER,
    STANDARD_DECK,
    Card,
    parse_cards,
    parse_ranks,
    require_in_deck,
)


@pytest.mark.parametrize(
    "typed",
    [
        "Th As",
        "10h,AS",
        "thas",
        "10♥ A♠",
        "T♡, a♤",
        "10♥\ufe0fA♠\ufe0f",
        "  10H\tas ",
        "\ufeffTh As",
        "Th-As",
        "10h \u2013 As.",
        "Th/As",
        "Th; As",
        "[Th] [As]",
        "['Th', 'As']",
        "10 ♥ A ♠",
        "10-h A-s",
        "♥10 ♠A",
        "10❤\ufe0f A♠",
        "🂺🂡",
        "Ten of Hearts, ace of spades",
        "\uff34\uff48\u3000\uff21\uff53",
    ],
)
def test_cards_are_read_as_people_type_them(typed):
    assert parse_cards(typed) == ("Th", "As")


def test_jokers():
    assert parse_cards("Jk JOKER jkJh") == (JOKER, JOKER, JOKER, "Jh")
    assert parse_cards("WW-🃏 Jkr As🃏") == (JOKER, JOKER, JOKER, "As", JOKER)


@pytest.mark.parametrize("text", ["-", "...", "A-K-Q-J-9", "AKQJ9s", "A K Q s", "♠ A ♠ K", "🂬"])
def test_what_names_no_certain_cards_is_refused(text):
    with pytest.raises(InputError, match="is not a card"):
        parse_cards(text)


@given(
    st.lists(st.sampled_from((*STANDARD_DECK, JOKER)), max_size=7), st.sampled_from(["", *" -,/"])
)
def test_cards_read_back_whatever_is_between_them(cards, gap):
    assert parse_cards(gap.join(cards)) == parse_cards(gap.join(cards).upper()) == tuple(cards)


@pytest.mark.parametrize("word", ["Xx", "1h", "11h", "A", "Ahh", "AAhh", "h"])
def test_an_unknown_card_is_quoted(word):
    with pytest.raises(InputError, match=f"'{word}' is not a card"):
        parse_cards(f"Kd {word} 2c")


@given(st.text(alphabet="23456789TJQKAcdhsjk10♠ ,\x1b", max_size=12) | st.text())
def test_any_text_gives_cards_or_a_harmless_error(text):
    try:
        cards = parse_cards(text)
    except InputError as error:
        message = str(error)
    else:
        message = " ".join(cards)
        assert parse_cards(message) == cards
    assert "\x1b" not in message


def test_a_card_is_one_unchangeable_object():
    card = Card("Th")
    assert (card.rank, card.suit) == (10, "h")
    assert copy.deepcopy(card) is card
    assert pickle.loads(pickle.dumps(card)) is card
    with pytest.raises(AttributeError):
        card.rank = 14


@pytest.mark.parametrize(
    ("text", "ranks"),
    [("A", (14,)), ("A8", (14, 8)), ("a-4", (14, 2, 3, 4)), ("10-Q, 2", (10, 11, 12, 2))],
)
def test_ranks(text, ranks):
    assert parse_ranks(text) == ranks


@pytest.mark.parametrize("text", ["", "X", "K-2", "2-"])
def test_bad_ranks(text):
    with pytest.raises(InputError):
        parse_ranks(text)


def test_more_copies_than_the_deck_holds():
    require_in_deck([JOKER, JOKER], (*STANDARD_DECK, JOKER, JOKER))
    with pytest.raises(InputError, match="'Jk' is not in this game's deck"):
        require_in_deck([JOKER], STANDARD_DECK)
    with pytest.raises(InputError, match="'Ah' appears 2 times"):
        require_in_deck(parse_cards("Ah Ah"), STANDARD_DECK)
