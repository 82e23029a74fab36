"""A log as a series of moments to step through, read a few hands at a time."""

from collections.abc import Iterator

from attrs import frozen

from vp_app.words import voice
from vp_engine.errors import InputError
from vp_engine.game import events as ev
from vp_engine.game.layout import build_view
from vp_engine.game.protocol import Game
from vp_engine.game.state import State
from vp_engine.game.view import View
from vp_engine.history import History, PlayedHand

RECENT_HANDS = 60
"""How far back a graph of the balance goes."""
_PAGE = 200


@frozen
class ReplayedHand:
    """One hand: the table at each of its decisions and at its end. `played` is None if open."""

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
        return [played.gain for n in numbers if (played := self._hands[n].played)]

    def go_to(self, number: int, *, at_end: bool = False) -> None:
        if not 1 <= number <= self.hands:
            raise InputError(f"the hands run from 1 to {self.hands:,}")
        if not {number, max(number - RECENT_HANDS, 1)} <= self._hands.keys():
            self._hands = dict(self._read(max(number - _PAGE, 1), number + _PAGE))
        self.number = number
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
            self.go_to(self.number - 1, at_end=True)

    def hands_ahead(self, *, from_this: bool) -> Iterator[PlayedHand]:
        """Yield the later hands, or this one first. Any move spoils the iterator."""
        return self._history.hands(self.number + (not from_this))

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
            elif isinstance(event, ev.PaidOut | ev.Abandoned):
                yield state.hands, ReplayedHand([*states, state], game, history.last_hand())
                states = []
                if state.hands == last:
                    return
            before = state
        if before and before.is_open:
            yield before.hand.number, ReplayedHand([*states, before], game, None)


def ended_in_big_win(played: PlayedHand) -> bool:
    """Tell whether a hand is one that `voice.is_big_win` would have celebrated."""
    return played.outcome.amount >= voice.BIG_WIN * (played.hand.stake or played.hand.bet) > 0
