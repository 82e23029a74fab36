"""Reading what a player types at each prompt."""

import re
from collections.abc import Sequence
from typing import TypeVar

from vp_engine.errors import InputError
from vp_engine.poker.cards import Cards, parse_cards
from vp_engine.text import listed, quoted

Choice = TypeVar("Choice", bound=str)

HOLD_HELP = (
    "Name the cards to throw away, by position (1 3 5) or by name (Kh 2c); 'all' throws them all, "
    "and 'none' or Enter keeps them all. To name the cards to keep instead, start with 'hold': "
    "hold 2 4."
)
_AMOUNT = re.compile(r"\$?\s*(-?(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+))(?:\.00)?(?:\s*coins?)?")
_VERB = re.compile(r"(hold|keep|discard)(?![a-z])[\s:]*", re.IGNORECASE)


def parse_amount(text: str) -> int:
    """Read "5", "$5" or "1,000"."""
    if found := _AMOUNT.fullmatch(text.strip().lower()):
        return int(found[1].replace(",", ""))
    raise InputError(f"{quoted(text)} is not a whole number of coins")


def parse_yes(text: str, *, default: bool) -> bool:
    """Read a yes or a no; an empty line is the default."""
    word = text.lower().rstrip(".!")
    if word in ("y", "yes", "yeah", "yep", "ok", "okay", "sure"):
        return True
    if word in ("n", "no", "nope"):
        return False
    if word:
        raise InputError(f"{quoted(text)} is neither yes nor no")
    return default


def parse_choice(text: str, choices: Sequence[Choice]) -> Choice:
    """Read one of the choices: its name, the start of its name, or its number."""
    word = text.lower()
    exact = [each for place, each in enumerate(choices, 1) if word in (each.lower(), str(place))]
    matches = exact or [each for each in choices if word and each.lower().startswith(word)]
    if not exact and len(matches) != 1:
        raise InputError(f"please answer {listed(choices, 'or')}")
    return matches[0]


def parse_hold(text: str, hand: Cards) -> tuple[int, ...]:
    """Read the cards to discard, or after "hold" or "keep" to keep; return the positions kept."""
    verb = _VERB.match(text)
    keeping = verb is not None and verb[1].lower() != "discard"
    rest = text[verb.end() :] if verb else text
    if verb and not rest:
        raise InputError(f"say which cards to {verb[1].lower()}, or 'all' or 'none'")
    named = _positions(rest, hand)
    return tuple(place for place in range(1, len(hand) + 1) if (place in named) == keeping)


def _positions(text: str, hand: Cards) -> set[int]:
    if text.lower() in ("", "none", "nothing"):
        return set()
    if text.lower() == "all":
        return set(range(1, len(hand) + 1))
    named: list[int] = []
    words = text.replace(",", " ").split()
    if not words:
        raise InputError(f"{quoted(text)} names no card")
    for word in words:
        if word.isascii() and word.isdigit():
            named += (_position(int(digit), hand, named) for digit in word)
        else:
            named += _card_positions(word, hand, named)
    return set(named)


def _position(position: int, hand: Cards, named: list[int]) -> int:
    if not 1 <= position <= len(hand):
        raise InputError(f"there is no position {position}; they run from 1 to {len(hand)}")
    if position in named:
        raise InputError(f"position {position} is named twice")
    return position


def _card_positions(word: str, hand: Cards, named: list[int]) -> list[int]:
    try:
        cards = parse_cards(word)
    except InputError:
        raise InputError(f"{quoted(word)} is neither a position nor a card") from None
    found: list[int] = []
    for card in cards:
        places = [place for place, held in enumerate(hand, 1) if held == card]
        free = [place for place in places if place not in named + found]
        if not free:
            raise InputError(f"{quoted(card)} is {'named twice' if places else 'not in your hand'}")
        found.append(free[0])
    return found
