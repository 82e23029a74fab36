"""Reading on past damage, to save every hand that is sound and to tell which are not."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from attrs import evolve, frozen

from vp_engine.errors import IllegalMoveError, LogError, NewerLogError
from vp_engine.game import events as ev
from vp_engine.game.rules import check_later, check_snapshot
from vp_engine.game.state import State, begin, restore
from vp_engine.history import History, first_state
from vp_engine.log import codec
from vp_engine.log.storage import Storage
from vp_engine.log.writer import LogWriter
from vp_engine.referee import Referee
from vp_engine.text import printable


@frozen
class Salvaged:
    """What a salvage saved. `state` is None if that is nothing."""

    state: State | None
    gaps: tuple[ev.Gap, ...]

    @property
    def hands(self) -> int:
        """How many finished hands the copy holds."""
        return self.state.hands - self.state.lost if self.state else 0


def salvage(
    history: History, target: Storage, progress: Callable[[int, int], None] | None = None
) -> Salvaged:
    """Copy a log to an empty one, with a `Gap` in place of each damaged part; or copy nothing."""
    survey, copy, reader = Survey(history), LogWriter(target, durable=False), history.reader
    lost = 0
    try:
        for event in survey.events():
            # The copy has lost more hands than the log's own checkpoints know of.
            if isinstance(event, ev.Checkpoint):
                if checkpoint := copy.checkpoint(evolve(event.state, lost=lost)):
                    copy.append([checkpoint], survey.time)
                if progress:
                    progress(reader.offset, reader.size)
            elif isinstance(event, ev.Gap) and event.state:
                lost += event.state.hands + 1 - event.first_hand
                copy.append([evolve(event, state=evolve(event.state, lost=lost))], survey.time)
            else:
                copy.append([event], survey.time)
        target.sync()
    except BaseException as error:
        with suppress(OSError):
            target.truncate(0)  # Half a copy would pass for a whole one.
        if isinstance(error, OSError):
            raise LogError(f"{target.name} could not be saved: {error.strerror}.") from error
        raise
    saved = History(target, history.registry)
    saved.skip_to_end()
    return Salvaged(saved.state, tuple(survey.gaps))


class Survey:
    """One pass over a log, which carries on from the first log line that is sound after damage.

    That is the very next event if only junk came between, and otherwise a later checkpoint.
    """

    def __init__(self, history: History) -> None:
        self.gaps: list[ev.Gap] = []
        self.time = ""
        self._reader, self._registry = history.reader, history.registry
        self._referee: Referee | None = None
        self._seq = self._checksum = 0

    @property
    def state(self) -> State | None:
        return self._referee.state if self._referee else None

    def events(self) -> Iterator[ev.Event]:
        """Yield a game that verifies: the sound events, and a `Gap` for each damaged part."""
        gap: ev.Gap | None = None
        is_newer = False
        for line in self._reader.lines():
            before, events = self.state, None
            try:
                events = [self._follow(line)]
            except (codec.BadLineError, codec.NewerFormatError, IllegalMoveError) as error:
                number, hand = self._reader.line_number(), before.hand.number if before else 1
                # One changed byte can look like a later format, but not all the way to the end.
                is_newer = isinstance(error, codec.NewerFormatError) and (is_newer or not gap)
                gap = gap or ev.Gap(number, number, printable(str(error)), hand)
                if checkpoint := self._rejoin(line):
                    yield from [] if before else [checkpoint.state.start]
                    events, gap = [checkpoint], _closed_by(checkpoint.state, gap, before)
                else:
                    gap = evolve(gap, last_line=number)
            if events and gap:
                gap = gap if gap.state else evolve(gap, last_hand=gap.first_hand - 1, coins=0)
                self.gaps.append(gap)
                events.insert(isinstance(events[0], ev.Started), gap)
                gap = None
            yield from events or ()
        if gap and is_newer:
            raise NewerLogError(self._reader.name, gap.first_line, gap.reason)
        if self._reader.torn and not gap:  # It may be all that is left of many hands.
            number, hand = self._reader.line_number(), self.state.hand.number if self.state else 1
            gap = ev.Gap(number, number, "it is unfinished", hand)
        if gap:
            self.gaps.append(gap)
            yield from [gap] if self._referee else []

    def _follow(self, line: bytes) -> ev.Event:
        event, time, checksum, _ = codec.decode(line, self._seq + 1, self._checksum)
        if self._referee:
            self._referee.accept(event)
        else:
            self._referee = Referee(self._registry, first_state(event))
        self._seq, self._checksum, self.time = self._seq + 1, checksum, time
        return event

    def _rejoin(self, line: bytes) -> ev.Checkpoint | None:
        """Carry on from a log line if it ends in a sound checkpoint from later in this game."""
        line = line[max(line.rfind(codec.MAGIC), 0) :]  # The damage may have taken a newline.
        with suppress(ValueError):
            seq, previous = codec.claimed_place(line)
            event, time, checksum, _ = codec.decode(line, seq, previous)
            if isinstance(event, ev.Checkpoint) and seq > self._seq + 1:
                check_snapshot(event.state)
                check_later(self.state or begin(event.state.start), event.state)
                self._referee = Referee(self._registry, restore(event.state))
                self._seq, self._checksum, self.time = seq, checksum, time
                return event
        return None


def _closed_by(after: ev.Snapshot, gap: ev.Gap, before: State | None) -> ev.Gap:
    coins = before.balance + before.hand.stake if before else after.start.bankroll
    return evolve(gap, last_hand=after.hands, coins=after.balance - coins, state=after)
