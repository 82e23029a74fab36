from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vp_cli.shell.answers import parse_amount, parse_choice, parse_hold, parse_yes
from vp_engine.errors import InputError
from vp_engine.poker.cards import parse_cards

HAND = parse_cards("Kh Jk 2c Jk Th")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        *(
            (text, (2, 4))
            for text in ("1 3 5", "135", "1,3,5", "5, 31", "Kh 2c 10h", "kh2cT♥", "1 2c 5")
        ),
        *((text, (1, 2, 3, 4, 5)) for text in ("", "none", "NONE", "hold all")),
        *((text, ()) for text in ("all", "All", "keep none")),
        *((text, (1, 3)) for text in ("hold 1 3", "KEEP Kh,2c", "hold13", "discard 245")),
        ("Jk", (1, 3, 4, 5)),
        ("joker joker", (1, 3, 5)),
    ],
)
def test_discards(text, kept):
    assert parse_hold(text, HAND) == kept


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("6", "no position 6"),
        ("10", "no position 0"),
        ("1 1", "named twice"),
        ("11", "named twice"),
        ("1 Kh", "named twice"),
        ("As", "'As' is not in your hand"),
        ("-1", "neither a position nor a card"),
        ("²", "neither a position nor a card"),
        ("hold", "say which cards"),
        (",", "names no card"),
    ],
)
def test_bad_discards(text, message):
    with pytest.raises(InputError, match=message):
        parse_hold(text, HAND)


@pytest.mark.parametrize(
    ("text", "amount"), [("5", 5), ("$5", 5), ("$5.00", 5), ("1,000", 1000), ("5 coins", 5)]
)
def test_amounts(text, amount):
    assert parse_amount(text) == amount


@pytest.mark.parametrize("text", ["2.5", "2,5", "abc", "1e2", "5 5", "1_0", "$"])
def test_bad_amounts(text):
    with pytest.raises(InputError, match="not a whole number"):
        parse_amount(text)


def test_choices():
    choices = ["raise", "raise twice", "fold"]
    assert [parse_choice(text, choices) for text in ("Raise", "f", "2")] == [
        "raise",
        "fold",
        "raise twice",
    ]
    for text in ("", "r", "4"):
        with pytest.raises(InputError, match="raise, raise twice or fold"):
            parse_choice(text, choices)


@given(st.text(alphabet="0123456 ,$.KhJk2cTholdkeepnay♥", max_size=12) | st.text())
def test_any_answer_is_read_or_refused(text):
    with suppress(InputError):
        kept = parse_hold(text, HAND)
        assert list(kept) == sorted(set(kept) & {1, 2, 3, 4, 5})
    with suppress(InputError):
        assert type(parse_amount(text)) is int
    with suppress(InputError):
        assert parse_yes(text, default=True) in (True, False)
