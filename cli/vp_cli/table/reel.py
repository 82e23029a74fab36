"""A log as a strip of moments to step through, read a few hands at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from vp_cli.table.drawing.controls import GRAPHED_HANDS
from vp_engine.errors import InputError
from vp_engine.game import events as ev
from vp_engine.game.protocol import Game
from vp_engine.game.state import State
from vp_engine.game.view import View, build_view
from vp_engine.history import History, PlayedHand

_PAGE = 200


class Take(NamedTuple):
    """One hand: the table at each of its decisions and at its end. `played` is None if open."""

    states: list[State]
    game: Game | None
    played: PlayedHand | None


class Reel:
    """A position in a log: a hand, and a step within it."""

    def __init__(self, history: History, first: int) -> None:
        history.skip_to_end()
        state = history.state
        self.hands = state.hands + state.is_open if state else 0
        if not self.hands:
            raise InputError("there is nothing to watch: the log has no hands yet.")
        self._history = history
        self._takes: dict[int, Take] = {}
        self.go_to(min(first, self.hands))

    @property
    def take(self) -> Take:
        return self._takes[self.number]

    @property
    def is_last_step(self) -> bool:
        return self.step == len(self.take.states) - 1

    def view(self) -> View:
        return build_view(self.take.states[self.step], self.take.game)

    def gains(self) -> list[int]:
        """List what the recent hands won or lost, up to this moment."""
        numbers = range(max(self.number - GRAPHED_HANDS, 1), self.number + self.is_last_step)
        return [played.gain for n in numbers if (played := self._takes[n].played)]

    def go_to(self, number: int, *, at_end: bool = False) -> None:
        if not 1 <= number <= self.hands:
            raise InputError(f"the hands run from 1 to {self.hands:,}")
        if not {number, max(number - GRAPHED_HANDS, 1)} <= self._takes.keys():
            self._takes = dict(self._read(max(number - _PAGE, 1), number + _PAGE))
        self.number = number
        self.step = len(self.take.states) - 1 if at_end else 0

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
            self.go_to(self.number - 1, at_end=True)

    def hands_ahead(self, *, from_this: bool) -> Iterator[PlayedHand]:
        """Yield the later hands, or this one first. Moving the reel spoils the iterator."""
        return self._history.hands(self.number + (not from_this))

    def _read(self, first: int, last: int) -> Iterator[tuple[int, Take]]:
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
            elif isinstance(event, ev.PaidOut | ev.Abandoned):
                yield state.hands, Take([*states, state], game, history.last_hand())
                states = []
                if state.hands == last:
                    return
            before = state
        if before and before.is_open:
            yield before.hand.number, Take([*states, before], game, None)
