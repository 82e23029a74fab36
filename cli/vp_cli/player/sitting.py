"""One sitting at a log, from opening it to goodbye: all that the two front ends share."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from attrs import define, field, frozen

from vp_cli.settings import Settings, default_log
from vp_cli.shell.console import shell_word
from vp_cli.words import voice
from vp_engine.errors import InputError, PluginError
from vp_engine.game.limits import BUY_IN
from vp_engine.game.state import State
from vp_engine.game.variant import Selection
from vp_engine.log.writer import LogWriter
from vp_engine.plugins.request import GameRequest
from vp_engine.session import Events, Session, tidy_name
from vp_engine.text import counted, printable, sentence


@frozen
class Newcomer:
    """What the flags say about a new log's player; None where they are silent."""

    name: str | None = None
    bankroll: int | None = None
    seed: int | None = None


@define
class Sitting:
    """A locked log. `session` is None until `begin`, if the log is new.

    `notices` are sentences to show at the start, and `recovered` holds the events that finished
    an interrupted step.
    """

    log: LogWriter
    request: GameRequest
    newcomer: Newcomer
    is_default_log: bool = False
    settings: Settings = field(factory=Settings.load)
    session: Session | None = None
    selection: Selection | None = None
    """The game that the flags ask for, or the default one for a new log."""
    notices: list[str] = field(factory=list)
    recovered: Events = ()
    _opening: State | None = None

    def load(self) -> None:
        """Read the log. Flags that do not fit it are refused before anything is written."""
        if self.newcomer.name is not None:
            tidy_name(self.newcomer.name)
        session = Session.resume(self.log, self.request.registry)
        if session:
            self._require_same_player(session.state)
        if not session or not session.state.game or self.request.is_explicit:
            self.selection = self.request.select(session.state.game if session else None)
        if aside := self.log.repair():
            self.notices.append(voice.set_aside(aside))
        if session:
            self._carry_on(session)

    def begin(self, name: str, selection: Selection | None = None) -> Session:
        """Start a new log, with the game that the flags asked for unless given another."""
        selection = selection or self.selection
        assert selection is not None
        self.session = Session.start(
            self.log,
            self.request.registry,
            selection,
            player=name,
            bankroll=self.newcomer.bankroll or BUY_IN,
            seed=self.newcomer.seed,
        )
        self._opening = self.session.state
        return self.session

    def farewell(self) -> list[str]:
        """Say how the sitting went, and how to come back."""
        if self.session is None or self._opening is None:
            return ["Goodbye! No game was started."]
        before, now = self._opening, self.session.state
        lines = [f"Goodbye, {now.start.player}! You have {voice.coins(now.balance)}."]
        if hands := now.hands - before.hands:
            net = voice.standing(_winnings(now) - _winnings(before))
            lines[0] += f" You played {counted(hands, 'hand')} and finished {net}."
        if now.is_open:
            lines.append("Your open hand will be waiting, just as it is.")
        command = "vp play" if self.is_default_log else f"vp resume {shell_word(self.log.path)}"
        if waiting := self.session.next_game:
            flags = {"variant": waiting.record.variant, **waiting.record.options}
            command += "".join(f" --{name} {shell_word(value)}" for name, value in flags.items())
        return [*lines, f"To carry on: {command}"]

    def _require_same_player(self, state: State) -> None:
        start, flags = state.start, self.newcomer
        if flags.seed is not None and str(flags.seed) != start.seed:
            had = "no seed" if start.seed is None else f"the seed {start.seed}"
            raise InputError(f"this log has {had}; for --seed {flags.seed}, start a new log.")
        if flags.bankroll not in (None, start.bankroll):
            raise InputError(
                f"this log began with a bankroll of {start.bankroll:,}; "
                f"for --bankroll {flags.bankroll}, start a new log."
            )
        if flags.name is not None and tidy_name(flags.name) != start.player:
            self._notice(f"this log belongs to {start.player}, so --name was ignored")

    def _carry_on(self, session: Session) -> None:
        self.session, self._opening = session, session.state
        for remark in session.remarks:
            self._notice(remark)
        with suppress(PluginError):  # The session's next decision reports it.
            self.recovered = session.recover()
        if self.selection and self.selection.record != session.state.game:
            if session.state.game is None:
                session.switch(self.selection)
                return
            session.next_game = self.selection
            if session.state.is_open:
                self._notice(voice.game_unchanged(self.selection.record, is_waiting=True))

    def _notice(self, text: str) -> None:
        self.notices.append(printable(sentence(text)))


def _winnings(state: State) -> int:
    """Count what finished hands have brought, plus a constant."""
    return state.balance + state.hand.stake - state.bought


@contextmanager
def open_sitting(
    path: Path | None, request: GameRequest, newcomer: Newcomer, *, create: bool = True
) -> Iterator[Sitting]:
    """Lock and load a log: the default one if `path` is None."""
    with LogWriter.open(path or default_log(), create=create) as log:
        sitting = Sitting(log, request, newcomer, is_default_log=path is None)
        sitting.load()
        if sitting.session is None:
            sitting.notices.append(voice.new_log(log.path))
        elif path is None:
            sitting.notices.append(printable(f"Your game is saved in {log.path}."))
        yield sitting
