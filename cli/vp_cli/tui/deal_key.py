"""Telling a deliberate press of the deal key from a bounce, or from a key that is held down."""

from math import inf

KEYS = (" ", "enter")
BOUNCE = 0.015, 0.06
"""Seconds between the two contacts of a bounce. Keys that come closer were typed ahead.

Even keys that arrive together may be stamped 10 ms apart, while other threads take their turns.
"""
DOUBLE_CLICK = 0.3
"""Seconds."""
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
        if key in KEYS:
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


class Clicks:
    """Spots the second half of a double click, where it would do what nobody meant."""

    def __init__(self) -> None:
        self._last = (-1, -1), "", -inf

    def admits(self, place: tuple[int, int], key: str, time: float) -> bool:
        """Refuse it on the deal button, and on a button that has just taken another's place."""
        last_place, last_key, last_time = self._last
        self._last = place, key, time
        is_double = place == last_place and time - last_time < DOUBLE_CLICK
        return not is_double or (key == last_key and key not in KEYS)
