"""Checks on what a plugin declares, so that a slip is reported where it is made."""

import re
from collections.abc import Callable
from typing import Any

from attrs import Attribute

from vp_engine.errors import InputError
from vp_engine.game.events import SEATS, GameChosen, Pay
from vp_engine.game.limits import LARGEST_SEAT
from vp_engine.poker.cards import Card
from vp_engine.text import is_printable

NAME = re.compile(r"[a-z][a-z0-9]*(?:[-_][a-z0-9]+)*")


def must_be(
    what: str, test: Callable[[Any], object]
) -> "Callable[[Any, Attribute[Any], Any], None]":
    """Make an attrs validator whose message says what the field must be."""

    def validate(instance: object, field: "Attribute[Any]", value: object) -> None:
        if not test(value):
            raise InputError(
                f"{type(instance).__name__}'s {field.alias} must be {what}, not {value!r}"
            )

    return validate


def is_whole(value: object, least: int = 0) -> bool:
    """Tell whether a value is an integer of at least some size."""
    return type(value) is int and value >= least


def is_line(value: object) -> bool:
    """Tell whether a value is text with no control character."""
    return isinstance(value, str) and is_printable(value)


def is_prose(value: object) -> bool:
    """Tell whether a value is text with no control character but newlines."""
    return isinstance(value, str) and is_printable(value.replace("\n", " "))


def all_are(kind: type, values: object) -> bool:
    """Tell whether a value is a tuple or a list of one kind of thing."""
    return isinstance(values, tuple | list) and all(isinstance(each, kind) for each in values)


a_name = must_be(
    "lower-case letters, digits and hyphens", lambda name: is_line(name) and NAME.fullmatch(name)
)
a_line = must_be("one line of text", is_line)
prose = must_be("text", is_prose)
a_count = must_be("a whole number of 0 or more", is_whole)
some_cards = must_be("a tuple of cards", lambda cards: all_are(Card, cards))


def fault_in_record(game: GameChosen) -> str | None:
    """Say what makes a game impossible to play or to show, or return None if nothing does."""
    if not game.deck or not all_are(Card, game.deck + game.wild):
        return "deck and wild must hold Cards, such as those of parse_cards"
    size = game.round_size
    if size is not None and not (is_whole(size, 1) and size <= len(game.deck)):
        return f"the deck cannot supply one round of {size!r} cards"
    for seat, count in game.seats.items():
        if seat not in SEATS or not is_whole(count, 1) or count > LARGEST_SEAT:
            return f"each seat must be one of {SEATS}, with 1 to {LARGEST_SEAT} cards"
    if not all_are(Pay, game.pays) or not all(map(_is_sound, game.pays)):
        return "pays must hold a Pay(row, label, per_coin) for each row, in whole coins"
    if not all(map(is_line, (game.variant, game.title, *game.options, *game.options.values()))):
        return "a game's names and options must hold no control character"
    return None


def _is_sound(pay: Pay) -> bool:
    amounts = (pay.per_coin, pay.short_coin or 0)
    return is_line(pay.row) and is_line(pay.label) and all(map(is_whole, amounts))
