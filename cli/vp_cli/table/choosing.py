"""Answers in the making: the cards picked to hold, and the amount to bet."""

from collections.abc import Iterable

from attrs import define, evolve, field

from vp_engine.errors import InputError
from vp_engine.game.view import CardView, Wager

LONGEST_AMOUNT = 15
# Below each amount, the step that the bet moves by. From the last on, the pattern repeats.
_STEPS = ((10, 1), (50, 5), (100, 10))


@define
class Picker:
    """The holds among `size` cards. Positions count from 1, and the cursor shows once it moves."""

    size: int
    held: set[int] = field(factory=set)
    cursor: int | None = None

    def marked(self, cards: Iterable[CardView]) -> tuple[CardView, ...]:
        return tuple(evolve(card, held=at in self.held) for at, card in enumerate(cards, 1))

    def press(self, key: str) -> bool:
        """Take a key, and tell whether it was one for choosing cards."""
        if key in ("left", "right"):
            step = 1 if key == "right" else -1
            self.cursor = ((self.cursor or int(step < 0)) - 1 + step) % self.size + 1
        elif key in ("up", "down"):
            self.cursor = self.cursor or 1
            self.held ^= {self.cursor}
        elif is_digits(key) and 1 <= int(key) <= self.size:
            self.held ^= {int(key)}
        else:
            return False
        return True


@define
class BetSlip:
    """The amount that would be bet. One that is typed may lie outside the limits."""

    wager: Wager
    chosen: int | None = None
    typed: str = ""

    @property
    def amount(self) -> int:
        if self.typed:
            return int(self.typed)
        return self.wager.offer if self.chosen is None else self.chosen

    def choose(self, amount: int) -> None:
        least, most = self.wager.least, self.wager.most
        if not least <= amount <= most:
            raise InputError(f"a bet is from {least:,} to {most:,} coins, not {amount:,}")
        self.chosen, self.typed = amount, ""

    def press(self, key: str) -> bool:
        """Take a key, and tell whether it was one for changing the bet."""
        if key in ("+", "=", "up", "right"):
            self._move(_step_from(self.amount))
        elif key in ("-", "_", "down", "left"):
            self._move(-_step_from(self.amount - 1))
        elif is_digits(key):
            self.typed = (self.typed + key)[:LONGEST_AMOUNT]
        elif key == "backspace":
            self.typed = self.typed[:-1]
        elif key == "escape":
            self.typed = ""
        else:
            return False
        return True

    def _move(self, step: int) -> None:
        # Land on a round amount: 12 goes up to 15, and down to 10.
        amount = (self.amount // step + 1) * step
        self.choose(min(max(amount, self.wager.least), self.wager.most))


def is_digits(key: str) -> bool:
    """Tell whether a key is a number; `isdigit` alone would pass "²"."""
    return key.isascii() and key.isdigit()


def _step_from(amount: int) -> int:
    return next((step for below, step in _STEPS if amount < below), 0) or 10 * _step_from(
        amount // 10
    )
