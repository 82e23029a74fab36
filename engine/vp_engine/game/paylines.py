"""The arithmetic and spelling of a hand's lines. It needs the log's record alone, and no plugin."""

from collections.abc import Iterable
from string import ascii_letters

from vp_engine.game.events import FULL_BET, Pay
from vp_engine.game.feature_rules import HasLines, Roll
from vp_engine.game.state import Hand
from vp_engine.poker.cards import JOKER, STANDARD_DECK, Cards

MOST_ROWS = len(ascii_letters)
_NO_ROW = "-"
_CARD_OF = dict(zip(f"{ascii_letters}*", (*STANDARD_DECK, JOKER), strict=True))
_LETTER_OF = {card: letter for letter, card in _CARD_OF.items()}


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


def multipliers_in(machine: HasLines, hand: Hand) -> tuple[int, ...]:
    """Return each line's multiplier in a hand, as far as it has been rolled."""
    return machine.multipliers(hand.carried, hand.roll, hand.second_roll)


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


def carried_after(machine: HasLines, hand: Hand, rows: Iterable[int]) -> tuple[int, ...]:
    """Return what each line carries out of a hand. Without the fee, nothing is earned."""
    if hand.without_fee:
        return machine.start
    return machine.carried_on(hand.carried, hand.roll, rows)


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
