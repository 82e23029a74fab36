"""Answers in the making: the cards picked to hold, and the amount to bet."""

from collections.abc import Iterable
from typing import Self

from attrs import define, evolve, field

from vp_app.presenter.intents import Bet
from vp_app.presenter.telling import step_bet
from vp_app.presenter.updates import Prompt
from vp_engine.game.view import CardView, Wager

LONGEST_AMOUNT = 15
_UP, _DOWN = ("+", "=", "up", "right"), ("-", "_", "down", "left")


@define
class HoldPicker:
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
class BetEntry:
    """The amount that would be bet. One that is typed may lie outside the limits."""

    wager: Wager
    chosen: int | None = None
    typed: str = ""
    by_hold_key: bool = False
    """Whether it was last changed by one of the keys that also hold cards."""

    @classmethod
    def for_prompt(cls, prompt: Prompt) -> Self | None:
        return cls(prompt.wager) if prompt.wager else None

    @property
    def amount(self) -> int:
        if self.typed:
            return int(self.typed)
        return self.wager.offer if self.chosen is None else self.chosen

    @property
    def within_limits(self) -> int:
        return min(max(self.amount, self.wager.least), self.wager.most)

    def intent(self, *, may_be_slip: bool) -> Bet:
        return Bet(self.amount, check=may_be_slip and self.by_hold_key)

    def choose(self, amount: int) -> None:
        self.chosen, self.typed, self.by_hold_key = amount, "", False

    def press(self, key: str) -> bool:
        """Take a key, and tell whether it was one for changing the bet."""
        if self.wager.least == self.wager.most:
            return False
        if key in _UP + _DOWN:
            self.choose(step_bet(self.wager, self.amount, up=key in _UP))
            self.by_hold_key = key.isalpha()
        elif is_digits(key):
            self.typed, self.by_hold_key = (self.typed + key)[:LONGEST_AMOUNT], True
        elif key == "backspace":
            self.typed = self.typed[:-1]
        elif key == "escape":
            self.typed = ""
        else:
            return False
        return True


def is_digits(key: str) -> bool:
    """Tell whether a key is a number; `isdigit` alone would pass "²"."""
    return key.isascii() and key.isdigit()
