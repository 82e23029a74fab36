"""Checks on what a plugin declares, so that a slip is reported where it is made."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from attrs import Attribute

from vp_engine.errors import InputError
from vp_engine.game import limits
from vp_engine.game.events import SEATS, GameChosen, Pay
from vp_engine.game.feature_rules import FeatureRules, LineState, Roll
from vp_engine.game.paylines import MOST_ROWS
from vp_engine.poker.cards import HAND_SIZE, RANKS, Card
from vp_engine.text import is_printable

NAME = re.compile(r"[a-z][a-z0-9]*(?:[-_][a-z0-9]+)*")

_Validator = Callable[[Any, "Attribute[Any]", Any], None]


def must_be(what: str, test: Callable[[Any], object]) -> _Validator:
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


def is_name(value: object) -> bool:
    """Tell whether a value is lower-case words, joined by hyphens or underscores."""
    return isinstance(value, str) and bool(NAME.fullmatch(value))


def _name_with(joint: str, called: str) -> _Validator:
    def validate(instance: object, field: "Attribute[Any]", value: object) -> None:
        if not is_name(value):
            mended = joint.join(re.findall(r"[a-z0-9]+", str(value).lower()))
            example = f", such as {mended!r}" if isinstance(value, str) and is_name(mended) else ""
            what = f"lower-case letters, digits and {called}, starting with a letter{example}"
            must_be(what, is_name)(instance, field, value)

    return validate


def some(kind: type, what: str = "") -> _Validator:
    """Make the validator of a tuple or a list of one kind of thing."""
    return must_be(what or f"a tuple of {kind.__name__}s", lambda given: all_are(kind, given))


a_name = _name_with("-", "hyphens")
a_row_name = _name_with("_", "underscores")
a_line = must_be("one line of text", is_line)
prose = must_be("text", is_prose)
a_count = must_be("a whole number of 0 or more", is_whole)
a_function = must_be("a function", callable)
some_cards = some(Card, "a tuple of cards")
some_lines = must_be("a tuple of texts", lambda it: all_are(str, it) and all(map(is_line, it)))


def fault_in_record(game: GameChosen) -> str | None:
    """Say what makes a game impossible to play or to show, or return None if nothing does."""
    if not game.deck or not all_are(Card, game.deck + game.wild):
        return "deck and wild must hold Cards, such as those of parse_cards"
    size = game.round_size
    if size is not None and not (is_whole(size, 1) and size <= len(game.deck)):
        return f"the deck cannot supply one round of {size!r} cards"
    for seat, count in game.seats.items():
        if seat not in SEATS or not is_whole(count, 1) or count > limits.LARGEST_SEAT:
            return f"each seat must be one of {SEATS}, with 1 to {limits.LARGEST_SEAT} cards"
    if not all_are(Pay, game.pays) or not all(map(_is_sound, game.pays)):
        return "pays must hold a Pay(row, label, per_coin) for each row, in whole coins"
    if not all(map(is_line, (game.variant, game.title, *game.options, *game.options.values()))):
        return "a game's names and options must hold no control character"
    return None if game.is_plain else _fault_in_machine(game)


def _fault_in_machine(game: GameChosen) -> str | None:
    if not 1 <= game.lines <= limits.MOST_LINES:
        return f"a machine has 1 to {limits.MOST_LINES} lines"
    if game.seats != {"player": HAND_SIZE} or game.round_size is not None:
        return "lines and features are for draw poker"
    if len(game.pays) > MOST_ROWS:
        return f"lines and features are for games of {MOST_ROWS} pay rows at most"
    return fault_in_feature(game.feature, game.pays, game.lines) if game.feature else None


def fault_in_feature(feature: FeatureRules, pays: tuple[Pay, ...], lines: int) -> str | None:
    """Say what makes a feature's rules impossible to follow, or return None if nothing does."""
    states = feature.states
    values = [state.value for state in states]
    if not 1 <= len(states) <= limits.MOST_STATES:
        return f"it needs 1 to {limits.MOST_STATES} states"
    are_whole = all(_is_within(value, 0, limits.LARGEST_WEIGHT) for value in values)
    if not are_whole or len(set(values)) < len(values):
        return f"each state needs a value of its own, from 0 to {limits.LARGEST_WEIGHT:,}"
    if sum(len(state.every_roll) for state in states) > limits.MOST_ROLLS:
        return f"its states may have {limits.MOST_ROLLS} rolls in all"
    texts = (feature.name, feature.title, *feature.options, *feature.options.values())
    if not all(map(is_line, texts)):
        return "a feature's names and options must hold no control character"
    for state in states:
        if fault := _fault_in_state(state, values, pays):
            return f"in the state {state.value}, {fault}"
    if not states[0].stake:
        return "the first state must have a stake, or the game would cost nothing"
    odds = {tuple((roll.name, roll.weight) for roll in state.rolls) for state in states}
    if lines > 1 and len(odds) > 1:
        return (
            "one roll serves all lines, so every state's rolls need the same names and weights; "
            "or set most_lines=1"
        )
    if feature.has_second_roll and states[1:]:
        return "a second roll is for a feature with one state"
    return _fault_in_rows(feature, pays) or _fault_in_paths(feature, lines)


def _fault_in_rows(feature: FeatureRules, pays: tuple[Pay, ...]) -> str | None:
    five_coins = {pay.row: pay.five_coins for pay in pays}
    for each in feature.rows:
        if five_coins.pop(each.row, None) != each.five_coins or not is_whole(each.replaces):
            return f"a wider row must be one of the game's, once, with its pay; {each.row!r} is not"
        if not is_line(each.called) or not is_line(each.meaning):
            return "a wider row's called and meaning must each be one line of text"
    hands = [ranks for each in feature.rows for ranks in each.ranks]
    if len(hands) > limits.MOST_WIDER_HANDS:
        return f"its rows may take {limits.MOST_WIDER_HANDS} more hands in all"
    if not all(
        len(ranks) == HAND_SIZE and _are_within(ranks, RANKS[0], RANKS[-1]) for ranks in hands
    ):
        return f"each hand of a wider row needs five ranks, from {RANKS[0]} to {RANKS[-1]}"
    return None


def _fault_in_paths(feature: FeatureRules, lines: int) -> str | None:
    if not (paths := feature.paths):
        return None
    last = limits.MOST_GRID_ROWS - 1
    if not all(len(path) == HAND_SIZE and _are_within(path, 0, last) for path in paths):
        return f"each path needs five rows of the grid, from 0 to {last}"
    if not lines <= len(set(paths)) == len(paths) <= limits.MOST_LINES:
        return "each line needs a path of its own"
    if len(set(paths[0])) > 1:
        return "the first path must run straight along the row that the hand is dealt to"
    if feature.states[1:] or feature.states[0].every_roll[1:]:
        return "paths are for a feature with one state and nothing to roll"
    return None


def _fault_in_state(state: LineState, values: list[int], pays: tuple[Pay, ...]) -> str | None:
    rolls = state.every_roll
    if not _is_within(state.stake, 0, limits.LARGEST_LINE_STAKE):
        return f"the stake must be a whole number of coins, from 0 to {limits.LARGEST_LINE_STAKE:,}"
    if not rolls or not _are_within((roll.weight for roll in rolls), 1, limits.LARGEST_WEIGHT):
        return f"there must be rolls, with whole weights from 1 to {limits.LARGEST_WEIGHT:,}"
    texts = (state.label, *(text for roll in rolls for text in (roll.name, roll.words)))
    if not all(map(is_line, texts)):
        return "names, labels and words must each be one line of text"
    for rivals in (state.rolls, *(roll.then + roll.if_dealt for roll in state.rolls)):
        if len({"", *(roll.name for roll in rivals)}) <= len(rivals):
            return "each roll needs a name of its own"
    multipliers = (*state.streak, *(roll.multiplier for roll in rolls))
    if not _are_within(multipliers, 1, limits.LARGEST_MULTIPLIER):
        return f"multipliers must be whole numbers from 1 to {limits.LARGEST_MULTIPLIER}"
    if len(state.queue) > limits.LONGEST_QUEUE:
        return f"a queue may hold {limits.LONGEST_QUEUE} multipliers at most"
    return next(filter(None, (_fault_in_roll(roll, values, pays) for roll in state.rolls)), None)


def _fault_in_roll(roll: Roll, values: list[int], pays: tuple[Pay, ...]) -> str | None:
    rows, seconds = len(pays), roll.then + roll.if_dealt
    if len(roll.carries) != rows + 1:
        return f"carries needs a value for each of the {rows} pay rows, not {len(roll.carries)}"
    for value in roll.carries:
        if not is_whole(value) or value not in values:
            return f"a line carries {value!r}, which is the value of no state"
    for each in (roll, *seconds):
        if len(each.dice) > limits.MOST_DICE or not _are_within(each.dice, 1, limits.DIE_FACES):
            return f"a roll may show {limits.MOST_DICE} dice, each from 1 to {limits.DIE_FACES}"
    if any(each.then or each.if_dealt or each.carries for each in seconds):
        return "a second roll is the last, and carries nothing"
    if strays := {each.name for each in roll.if_dealt} - {pay.row for pay in pays}:
        return f"if_dealt names {min(strays)!r}, which is no pay row"
    return None


def _are_within(values: Iterable[Any], least: int, most: int) -> bool:
    return all(_is_within(value, least, most) for value in values)


def _is_within(value: Any, least: int, most: int) -> bool:
    return is_whole(value, least) and value <= most


def _is_sound(pay: Pay) -> bool:
    amounts = (pay.five_coins, pay.short_coin or 0)
    return is_line(pay.row) and is_line(pay.label) and all(map(is_whole, amounts))
