"""A log as a series of moments to step through, read a few hands at a time, and its search."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from attrs import frozen

from vp_app.words import voice
from vp_engine.coaching.coach import mistake_in
from vp_engine.coaching.entries import Answer, PracticeEvents
from vp_engine.errors import InputError
from vp_engine.game import events as ev
from vp_engine.game.layout import build_view
from vp_engine.game.protocol import Game
from vp_engine.game.state import State
from vp_engine.game.view import View
from vp_engine.history import History, PlayedHand
from vp_engine.log.reader import BEGINNING

RECENT_HANDS = 60
"""How far back a graph of the balance goes."""
_PAGE = 200

Sought = Literal["mistake", "big win"]
Entry = PlayedHand | Answer


class Place(NamedTuple):
    """A hand; or with `drill`, one of the drills that were missed after it, counted from 1."""

    hand: int
    drill: int = 0


@frozen
class ReplayedHand:
    """One hand: the machine at each of its decisions and at its end. `played` is None if open."""

    states: list[State]
    game: Game | None
    played: PlayedHand | None


class Playback:
    """A position in a log: a hand, and a step within it."""

    def __init__(self, history: History, first: int) -> None:
        history.skip_to_end()
        state = history.state
        self.hands = state.hands + state.is_open if state else 0
        if not self.hands:
            raise InputError("there is nothing to watch: the log has no hands yet.")
        self._history = history
        self._hands: dict[int, ReplayedHand] = {}
        self.go_to(min(first, self.hands))

    @property
    def hand(self) -> ReplayedHand:
        return self._hands[self.number]

    @property
    def is_last_step(self) -> bool:
        return self.step == len(self.hand.states) - 1

    def view(self) -> View:
        return build_view(self.hand.states[self.step], self.hand.game)

    def gains(self) -> list[int]:
        """List what the recent hands won or lost, up to this moment."""
        numbers = range(max(self.number - RECENT_HANDS, 1), self.number + self.is_last_step)
        return [
            played.gain for n in numbers if n in self._hands and (played := self._hands[n].played)
        ]

    def go_to(self, number: int, *, at_end: bool = False) -> None:
        if not 1 <= number <= self.hands:
            raise InputError(f"the hands run from 1 to {self.hands:,}")
        if not {number, max(number - RECENT_HANDS, 1)} <= self._hands.keys():
            # A salvaged log lacks some hands.
            if not (hands := dict(self._read(max(number - _PAGE, 1), number + _PAGE))):
                raise InputError(f"hand {number:,} was lost to damage")
            self._hands = hands
        self.number = min((n for n in self._hands if n >= number), default=max(self._hands))
        self.step = len(self.hand.states) - 1 if at_end else 0

    def forward(self) -> bool:
        """Take a step, unless this is the end."""
        if not self.is_last_step:
            self.step += 1
        elif self.number < self.hands:
            self.go_to(self.number + 1)
        else:
            return False
        return True

    def back(self) -> None:
        if self.step:
            self.step -= 1
        elif self.number > 1:
            earlier = (number for number in self._hands if number < self.number)
            self.go_to(max(earlier, default=max(self.number - _PAGE, 1)), at_end=True)

    def search(self, sought: Sought, after: Place) -> Iterator[tuple[Place, Entry | None]]:
        """Go through each later hand and missed drill, giving it if sought. A move spoils this."""
        for place, entry in entries_from(self._history, after.hand):
            if place > after:
                yield place, entry if is_sought(entry, sought) else None

    def _read(self, first: int, last: int) -> Iterator[tuple[int, ReplayedHand]]:
        history = self._history
        states: list[State] = []
        before: State | None = None
        for event in history.events(history.reader.shortcut(first - 1)):
            assert history.referee
            state, game = history.referee.state, history.referee.game
            if isinstance(event, ev.Held):
                states.append(state)
            elif isinstance(event, ev.BetPlaced | ev.ActionTaken) and before and before.hand.player:
                states.append(before)
            elif isinstance(event, ev.Gap):
                states = []
            elif isinstance(event, ev.PaidOut | ev.Abandoned):
                yield state.hands, ReplayedHand([*states, state], game, history.last_hand())
                states = []
                if state.hands >= last:
                    return
            before = state
        if before and before.is_open:
            yield before.hand.number, ReplayedHand([*states, before], game, None)


def entries_from(history: History, first: int) -> Iterator[tuple[Place, Entry]]:
    """Yield the hands from number `first` on, and the drills missed after them."""
    start = history.reader.shortcut(first - 1) if first > 1 else BEGINNING
    place = Place(0)
    for entry in PracticeEvents(history.registry).entries(history, history.events(start)):
        if isinstance(entry, PlayedHand):
            place = Place(entry.hand.number)
        elif isinstance(entry, Answer) and entry.is_miss:
            place = Place(place.hand, place.drill + 1)
        else:
            continue
        if place.hand >= first:
            yield place, entry


def is_sought(entry: Entry, sought: Sought) -> bool:
    """Tell whether an entry is a mistake, or a win that was celebrated."""
    if isinstance(entry, Answer):
        return sought == "mistake"
    if sought == "mistake":
        return mistake_in(entry) is not None
    hand, payouts = entry.hand, (line.payout for line in entry.lines)
    return voice.multiple_of(entry.outcome.amount, hand.stake, hand.bet, payouts) >= voice.BIG_WIN


def find(history: History, sought: Sought, start: Place, *, backwards: bool) -> Place | None:
    """Return the nearest such entry after a place, or before it."""
    if not backwards:
        later = (each for each in entries_from(history, start.hand) if each[0] > start)
        return next((place for place, entry in later if is_sought(entry, sought)), None)
    for last in range(start.hand, -1, -_PAGE):
        end = min(start, Place(last + 1))
        page = takewhile(lambda each: each[0] < end, entries_from(history, last - _PAGE + 1))  # noqa: B023
        for place, entry in reversed(list(page)):
            if is_sought(entry, sought):
                return place
    return None
