"""One visit at a log, from locking it to the last word on how it went."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from attrs import define, evolve, field, frozen

from vp_app.settings import Settings, default_log
from vp_app.words import voice
from vp_engine.errors import InputError, LogError, PluginError
from vp_engine.game.events import GameChosen
from vp_engine.game.limits import BUY_IN
from vp_engine.game.state import State
from vp_engine.game.variant import Selection
from vp_engine.history import PlayedHand, open_history
from vp_engine.log.writer import LogWriter
from vp_engine.plugins.request import GameRequest
from vp_engine.session import Events, Session, tidy_name
from vp_engine.text import counted, printable, sentence


@frozen
class NewPlayer:
    """How a new log should start; None where that has not been said."""

    name: str | None = None
    bankroll: int | None = None
    seed: int | None = None


@define
class Visit:
    """A locked log. `session` is None until `begin`, if the log is new."""

    log: LogWriter
    request: GameRequest
    player: NewPlayer
    settings: Settings = field(factory=Settings.load)
    session: Session | None = None
    selection: Selection | None = None
    """The game that was requested, or the default one for a new log."""
    notices: list[str] = field(factory=list)
    """Sentences about the log, to show at the start. They may name its path."""
    recovered: Events = ()
    """The events that finished an interrupted step."""
    _opening: State | None = None

    def load(self) -> None:
        """Read the log. A request that does not fit it is refused before anything is written."""
        if self.player.name is not None:
            tidy_name(self.player.name)
        self.session = session = Session.resume(self.log, self.request.registry)
        if session:
            self._require_same_player(session.state)
        if not session or not session.state.game or self.request.is_explicit:
            self.selection = self._select(self.request)
        if torn := self.log.repair():
            self.notices.append(voice.set_aside(torn))
        if session:
            self._carry_on(session)

    def select(self, variant: str, options: dict[str, str]) -> Selection:
        """Make a game. What the options leave unsaid stays as it was last played."""
        return self._select(GameRequest(self.request.registry, variant, options))

    def last_played(self, variant: str) -> GameChosen | None:
        """Return the table and machine last chosen in a variant."""
        return self.session.last_played(variant) if self.session else None

    def begin(self, selection: Selection) -> Session:
        """Start a new log."""
        self.session = Session.start(
            self.log,
            self.request.registry,
            selection,
            player=self.player.name or "",
            bankroll=self.player.bankroll or BUY_IN,
            seed=self.player.seed,
        )
        self._opening = self.session.state
        return self.session

    def name_player(self, typed: str) -> None:
        self.player = evolve(self.player, name=tidy_name(typed))

    def recent_hands(self, count: int) -> list[PlayedHand]:
        """Read back the last few hands; none if the log has been moved while open."""
        with suppress(LogError), open_history(self.log.path, self.request.registry) as history:
            return list(history.recent(count))
        return []

    def farewell(self) -> list[str]:
        """Say how the visit went, and what will be waiting."""
        if self.session is None or self._opening is None:
            return ["Goodbye! No game was started."]
        before, now = self._opening, self.session.state
        lines = [f"Goodbye, {now.start.player}! You have {voice.coins(now.balance)}."]
        if hands := now.hands - before.hands:
            net = voice.standing(_winnings(now) - _winnings(before))
            lines[0] += f" You played {counted(hands, 'hand')} and finished {net}."
        if now.is_open:
            lines.append("Your open hand will be waiting, just as it is.")
        return lines + voice.waiting(self.session.view())

    def _select(self, request: GameRequest) -> Selection:
        if self.session is None:
            return request.select()
        variant = request.registry.find(request.variant) if request.variant else None
        last = self.last_played(variant.name) if variant else None
        return request.select(last or self.session.state.game)

    def _require_same_player(self, state: State) -> None:
        start, asked = state.start, self.player
        if asked.seed is not None and str(asked.seed) != start.seed:
            had = "no seed" if start.seed is None else f"the seed {start.seed}"
            raise InputError(f"this log has {had}; for a seed of {asked.seed}, start a new log.")
        if asked.bankroll not in (None, start.bankroll):
            raise InputError(
                f"this log began with {voice.coins(start.bankroll)}; "
                f"for a bankroll of {asked.bankroll:,}, start a new log."
            )
        if asked.name is not None and tidy_name(asked.name) != start.player:
            self._notice(f"this log belongs to {start.player}, so the other name was ignored")

    def _carry_on(self, session: Session) -> None:
        self._opening = session.state
        for remark in session.remarks:
            self._notice(remark)
        with suppress(PluginError):  # The session's next decision reports it.
            self.recovered = session.recover()
        if self.selection and self.selection.record != session.state.game:
            session.next_game = self.selection

    def _notice(self, text: str) -> None:
        self.notices.append(printable(sentence(text)))


def _winnings(state: State) -> int:
    """Count what finished hands have brought, plus a constant."""
    return state.balance + state.hand.stake - state.bought


@contextmanager
def open_visit(
    path: Path | None, request: GameRequest, player: NewPlayer, *, create: bool = True
) -> Iterator[Visit]:
    """Lock and load a log: the default one if `path` is None."""
    with LogWriter.open(path or default_log(create=create), create=create) as log:
        visit = Visit(log, request, player)
        visit.load()
        if visit.session is None:
            visit.notices.append(voice.new_log(log.path))
        elif path is None:
            visit.notices.append(printable(f"Your game is saved in {log.path}."))
        yield visit
