"""What keys add up to: the cards picked, the amount to bet, and a deal that is meant."""

from collections.abc import Iterable
from math import inf
from typing import Self

from attrs import define, evolve, field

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


DEAL_KEYS = (" ", "enter")
BOUNCE = 0.015, 0.06
"""Seconds between the two contacts of a bounce. Keys that come closer were typed ahead.

Even keys that arrive together may be stamped 10 ms apart, while other threads take their turns.
"""
REPEAT_GAP = 0.15
"""Seconds. A held key repeats faster than this."""
REPEAT_DELAY = 0.8
"""Seconds. A held key waits less than this before its first repeat."""


class DealKey:
    """A terminal reports no releases, so only timing and the keys in between can tell.

    A press that follows any other input is always meant, which lets a player type ahead.
    """

    def __init__(self) -> None:
        self._presses = 0
        self._gap = inf
        self._pressed = self._admitted = -inf

    def note(self, key: str, time: float) -> None:
        """Call this for every key, not only the deal key."""
        if key in DEAL_KEYS:
            self._presses += 1
            self._gap, self._pressed = time - self._pressed, time
        else:
            self._presses = 0

    def admits(self, *, hides_cards: bool) -> bool:
        """Judge the latest press. One that `hides_cards` would take fresh cards away."""
        is_rapid = self._gap < REPEAT_GAP
        is_soon = self._pressed - self._admitted < REPEAT_DELAY
        if self._presses > 1 and hides_cards and (is_rapid or is_soon):
            return False
        if self._presses > 1 and BOUNCE[0] < self._gap < BOUNCE[1]:
            return False
        if self._presses > 2 and is_rapid:
            return False
        self._admitted = self._pressed
        return True
