"""The arithmetic of lines and features. It needs the log's record alone, and no plugin."""

from collections.abc import Iterable
from string import ascii_letters
from typing import Protocol

from vp_engine.game.events import FULL_BET, Pay
from vp_engine.game.feature_rules import FeatureRules, LineState, Roll
from vp_engine.game.state import Hand
from vp_engine.poker.cards import JOKER, STANDARD_DECK, Cards

MOST_ROWS = len(ascii_letters)
_NO_ROW = "-"
_CARD_OF = dict(zip(f"{ascii_letters}*", (*STANDARD_DECK, JOKER), strict=True))
_LETTER_OF = {card: letter for letter, card in _CARD_OF.items()}


class HasLines(Protocol):
    """A `Machine`, or the `GameChosen` that records one."""

    @property
    def lines(self) -> int: ...

    @property
    def feature(self) -> FeatureRules | None: ...


def first_values(machine: HasLines) -> tuple[int, ...]:
    """Return what the lines carry when nothing waits."""
    return (machine.feature.start,) * machine.lines if machine.feature else ()


def stake_of(machine: HasLines, bet: int, carried: tuple[int, ...]) -> int:
    """Return all that a hand costs."""
    if machine.feature is None:
        return machine.lines * bet
    stakes = {state.value: state.stake for state in machine.feature.states}
    return sum([stakes[value] for value in carried])


def stake_without_fee(machine: HasLines) -> int | None:
    """Return what a hand costs that uses the waiting multipliers and earns none, if any may.

    A machine takes one if its lines carry single multipliers, for a fee, and nothing is rolled.
    """
    feature = machine.feature
    if feature is None or feature.ladder or feature.has_queues:
        return None
    states = feature.states
    are_multipliers = 1 < len(states) == len({state.multiplier for state in states})
    has_plain_fee = all(state.stake > FULL_BET and len(state.rolls) == 1 for state in states)
    return machine.lines * FULL_BET if are_multipliers and has_plain_fee else None


def multipliers_of(
    machine: HasLines, carried: tuple[int, ...], roll: str | None = None, second: str | None = None
) -> tuple[int, ...]:
    """Return each line's multiplier, times that of the roll if it is named or certain."""
    if (feature := machine.feature) is None:
        return (1,) * machine.lines
    by_value = {value: _multiplier(feature.state(value), roll, second) for value in set(carried)}
    return tuple([by_value[value] for value in carried])


def _multiplier(state: LineState, roll: str | None, second: str | None) -> int:
    if roll is None and len(state.rolls) > 1:
        return state.multiplier
    first = state.roll(roll)
    return state.multiplier * (first.second(second) if second else first).multiplier


def multipliers_in(machine: HasLines, hand: Hand) -> tuple[int, ...]:
    """Return each line's multiplier in a hand, as far as it has been rolled."""
    return multipliers_of(machine, hand.carried, hand.roll, hand.second_roll)


def first_roll(machine: HasLines, hand: Hand) -> Roll | None:
    """Return the roll that came with a hand's cards, if it has a feature and has been dealt."""
    if machine.feature is None or not hand.player:
        return None
    return machine.feature.state(hand.carried[0]).roll(hand.roll)


def payouts_of(
    pays: tuple[Pay, ...], bet: int, rows: Iterable[int], multipliers: Iterable[int]
) -> list[int]:
    """Return what each line pays. A row is an index of `pays`, or one past them for no row."""
    column = [*(pay.payout(bet) for pay in pays), 0]
    return [column[row] * multiplier for row, multiplier in zip(rows, multipliers, strict=True)]


def carried_on(
    machine: HasLines, carried: tuple[int, ...], roll: str | None, rows: Iterable[int]
) -> tuple[int, ...]:
    """Return what each line carries to the next hand."""
    if machine.feature is None:
        return ()
    carries = {value: machine.feature.state(value).roll(roll).carries for value in set(carried)}
    return tuple([carries[value][row] for value, row in zip(carried, rows, strict=True)])


def carried_after(machine: HasLines, hand: Hand, rows: Iterable[int]) -> tuple[int, ...]:
    """Return what each line carries out of a hand. Without the fee, nothing is earned."""
    if hand.without_fee:
        return first_values(machine)
    return carried_on(machine, hand.carried, hand.roll, rows)


def spell_rows(pays: tuple[Pay, ...], rows: Iterable[int]) -> str:
    """Give each line one letter for its row, so that a hundred lines stay small in the log."""
    letters = _letters(pays)
    return "".join([letters[row] for row in rows])


def read_rows(pays: tuple[Pay, ...], spelt: str) -> list[int]:
    """Undo `spell_rows`, or raise `ValueError`."""
    return list(map(_letters(pays).index, spelt))


def spell_draws(draws: list[Cards]) -> str:
    """Give each drawn card one letter too, as in "Ya,TF"; or write nothing if none was drawn."""
    if not any(draws):
        return ""
    return ",".join(["".join([_LETTER_OF[card] for card in cards]) for cards in draws])


def read_draws(spelt: str, lines: int) -> list[Cards]:
    """Undo `spell_draws`, or raise `KeyError`."""
    if not spelt:
        return [()] * lines
    return [tuple([_CARD_OF[letter] for letter in line]) for line in spelt.split(",")]


def _letters(pays: tuple[Pay, ...]) -> str:
    return ascii_letters[: len(pays)] + _NO_ROW
