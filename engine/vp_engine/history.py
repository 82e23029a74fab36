"""Reading a log back: every event is checked against its checksum and the rules on the way."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice

from attrs import frozen

from vp_engine.draw.game import HoldProblem, problem_of
from vp_engine.errors import IllegalMoveError, LogLineError
from vp_engine.game import events as ev
from vp_engine.game.layout import LineResult, line_results
from vp_engine.game.paylines import carried_after, read_rows
from vp_engine.game.protocol import Game
from vp_engine.game.rules import check_snapshot, check_start
from vp_engine.game.state import Hand, State, begin, restore
from vp_engine.game.view import outcome_of
from vp_engine.log.reader import BEGINNING, LogReader, Position
from vp_engine.log.storage import Storage
from vp_engine.plugins.registry import DISTRIBUTION, Registry
from vp_engine.poker.cards import Cards
from vp_engine.referee import Referee
from vp_engine.text import counted, printable

_EVENTS_PER_REPORT = 1_000


@frozen
class PlayedHand:
    """A hand that has ended. `game` is None if its plugin is missing."""

    hand: Hand
    record: ev.GameChosen
    game: Game | None
    time: str

    @property
    def outcome(self) -> ev.PaidOut:
        outcome = outcome_of(self.hand)
        assert outcome is not None
        return outcome

    @property
    def gain(self) -> int:
        return self.outcome.amount - self.hand.stake

    @property
    def dealt(self) -> Cards:
        """The player's cards before any draw."""
        return self.hand.dealt

    @property
    def problem(self) -> HoldProblem | None:
        """The hold that the hand asked for, if the solver can judge it."""
        return problem_of(self.game, self.hand)

    @property
    def lines(self) -> tuple[LineResult, ...]:
        """How each line came out, if there were several or a feature."""
        return line_results(self.record, self.hand)

    @property
    def rows(self) -> list[int]:
        """The index of each of those lines' pay rows, or one past them for no row."""
        return read_rows(self.record.pays, self.outcome.rows)

    @property
    def carried_on(self) -> tuple[int, ...]:
        """With a feature, the value that each line carries to its next hand."""
        if not self.outcome.rows:
            return self.record.start
        return carried_after(self.record, self.hand, self.rows)

    @property
    def positions(self) -> tuple[int, ...] | None:
        """The positions of the first hold, if there was one."""
        for event in self.hand.events:
            if type(event) is ev.Held:
                return event.positions
        return None

    @property
    def aided(self) -> bool:
        """Whether the player had a hint or a warning."""
        return ev.Coached in map(type, self.hand.events)


class History:
    """A log's events, folded. `state` follows the reading, and is None until a game starts."""

    def __init__(self, storage: Storage, registry: Registry) -> None:
        self.reader = LogReader(storage)
        self.registry = registry
        self.referee: Referee | None = None

    @property
    def state(self) -> State | None:
        return self.referee.state if self.referee else None

    @property
    def remarks(self) -> list[str]:
        """What could not be checked, and what the log lacks."""
        remarks = list(self.referee.remarks) if self.referee else []
        if self.state and (lost := self.state.lost):
            remarks.append(
                f"this log was salvaged, and lacks {counted(lost, 'hand')}, which the balance "
                "and the hands' numbers still count"
            )
        if torn := self.reader.torn:
            remarks.append(
                f"the log ends in an unfinished write of {counted(torn, 'byte')}, which was "
                "ignored; vp play will set it aside"
            )
        return remarks

    def events(self, start: Position = BEGINNING) -> Iterator[ev.Event]:
        """Yield each event, after applying it to `state`."""
        self.referee = None
        events = self.reader.events(start)
        try:
            if (first := next(events, None)) is None:
                return
            self.referee = referee = Referee(self.registry, first_state(first, start))
            yield first
            for event in events:
                referee.accept(event)
                yield event
        except IllegalMoveError as error:
            raise self.reader.damage(f"{error}{self._plugin_hint()}") from error

    def hands(self, first: int = 1) -> Iterator[PlayedHand]:
        """Yield the hands that have ended, from number `first` on."""
        for event in self.events(self.reader.shortcut(first - 1) if first > 1 else BEGINNING):
            if type(event) in (ev.PaidOut, ev.Abandoned):
                played = self.last_hand()
                if played.hand.number >= first:
                    yield played

    def last_hand(self) -> PlayedHand:
        """Return the hand that the latest event ended."""
        assert self.referee
        state = self.referee.state
        assert state.last
        assert state.game
        return PlayedHand(state.last, state.game, self.referee.game, printable(self.reader.time))

    def recent(self, count: int) -> Iterator[PlayedHand]:
        """Yield the last few hands, quickly however long the log is."""
        self.skip_to_end()
        return self.hands(self.state.hands - count + 1 if self.state else 1)

    def skip_to_end(self) -> Position:
        """Reach the final state by way of the last checkpoint; return where reading began."""
        start = self.reader.shortcut()
        deque(self.events(start), maxlen=0)
        return start

    def verify(self, progress: Callable[[int, int], None] | None = None) -> LogLineError | None:
        """Read with no shortcut, to the end or to the first bad line; return that line's error."""
        events = self.events()
        try:
            while deque(islice(events, _EVENTS_PER_REPORT), maxlen=1):
                if progress:
                    progress(self.reader.offset, self.reader.size)
        except LogLineError as error:
            return error
        return None

    def _plugin_hint(self) -> str:
        """Offer the way out, in case a plugin changed its rules and kept its revision."""
        if not self.referee or not self.referee.game or not self.referee.state.game:
            return ""
        provider = self.registry.providers[self.referee.state.game.variant]
        if provider == DISTRIBUTION:
            return ""
        return (
            f". Its checksum is right, so {provider} may have changed a rule without raising its "
            "revision: install the version that the log was played with, or set VP_PLUGINS=none "
            "to read it without the plugin"
        )


def first_state(event: ev.Event, start: Position = BEGINNING) -> State:
    """Return the state after the event that reading begins with."""
    if isinstance(event, ev.Checkpoint) and start != BEGINNING:
        check_snapshot(event.state)
        return restore(event.state)
    if not isinstance(event, ev.Started):
        raise IllegalMoveError("a log must begin with a start event")
    check_start(event)
    return begin(event)
