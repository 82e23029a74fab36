"""The arithmetic of lines and features. It needs the log's record alone, and no plugin."""

from collections.abc import Iterable
from string import ascii_letters
from typing import Protocol

from vp_engine.game.events import Pay
from vp_engine.game.feature_rules import FeatureRules
from vp_engine.poker.cards import CARDS, Cards

MOST_ROWS = len(ascii_letters)
_NO_ROW = "-"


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


def multipliers_of(
    machine: HasLines, carried: tuple[int, ...], roll: str | None = None
) -> tuple[int, ...]:
    """Return each line's multiplier, times that of the roll if one is named."""
    if (feature := machine.feature) is None:
        return (1,) * machine.lines
    by_value = {
        state.value: state.multiplier * (state.roll(roll).multiplier if roll else 1)
        for state in map(feature.state, set(carried))
    }
    return tuple([by_value[value] for value in carried])


def payouts_of(
    pays: tuple[Pay, ...], bet: int, rows: Iterable[int], multipliers: Iterable[int]
) -> list[int]:
    """Return what each line pays. A row is an index of `pays`, or one past them for no row."""
    column = [*(pay.at(bet) * bet for pay in pays), 0]
    return [column[row] * multiplier for row, multiplier in zip(rows, multipliers, strict=True)]


def carried_on(
    machine: HasLines, carried: tuple[int, ...], roll: str | None, rows: Iterable[int]
) -> tuple[int, ...]:
    """Return what each line carries to the next hand."""
    if machine.feature is None:
        return ()
    carries = {value: machine.feature.state(value).roll(roll).carries for value in set(carried)}
    return tuple([carries[value][row] for value, row in zip(carried, rows, strict=True)])


def spell_rows(pays: tuple[Pay, ...], rows: Iterable[int]) -> str:
    """Give each line one letter for its row, so that a hundred lines stay small in the log."""
    letters = _letters(pays)
    return "".join([letters[row] for row in rows])


def read_rows(pays: tuple[Pay, ...], spelt: str) -> list[int]:
    """Undo `spell_rows`, or raise `ValueError`."""
    return list(map(_letters(pays).index, spelt))


def spell_draws(draws: list[Cards]) -> str:
    """Write several lines' draws as "Ah2c,Kd9s", or as nothing if no card was drawn."""
    return ",".join(map("".join, draws)) if any(draws) else ""


def read_draws(spelt: str, lines: int) -> list[Cards]:
    """Undo `spell_draws`, or raise `KeyError`."""
    if not spelt:
        return [()] * lines
    return [
        tuple([CARDS[line[start : start + 2]] for start in range(0, len(line), 2)])
        for line in spelt.split(",")
    ]


def _letters(pays: tuple[Pay, ...]) -> str:
    return ascii_letters[: len(pays)] + _NO_ROW
