"""One visit at a log, from locking it to the last word on how it went."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy

from attrs import define, evolve, field, frozen

from vp_app.host import Host
from vp_app.presenter.choices import CHOICES, Choices
from vp_app.settings import SETTINGS, Settings
from vp_app.words import voice
from vp_engine.draw.game import MAX_BET, machine_of
from vp_engine.errors import IllegalMoveError, InputError, LogError, PluginError, VpError
from vp_engine.game.events import FULL_BET, GameChosen
from vp_engine.game.limits import BUY_IN
from vp_engine.game.state import State
from vp_engine.game.variant import Selection
from vp_engine.history import PlayedHand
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

    host: Host
    log: LogWriter
    request: GameRequest
    player: NewPlayer
    settings: Settings
    choices: Choices
    session: Session | None = None
    selection: Selection | None = None
    """The game that was requested, or the default one for a new log."""
    notices: list[str] = field(factory=list)
    """Sentences about the log, to show at the start. They may name its path."""
    recovered: Events = ()
    """The events that finished an interrupted step."""
    first_bet: int | None = None
    """One to put on show as soon as a bet is due."""
    _opening: State | None = None
    _saved: Choices | None = None
    _is_failure_told: bool = False

    def load(self) -> None:
        """Read the log. A request that does not fit it is refused before anything is written."""
        if self.player.name is not None:
            tidy_name(self.player.name)
        self.session = session = Session.resume(self.log, self.request.registry)
        if session:
            self._require_same_player(session.state)
        else:  # All other choices were made at a log that has gone.
            name = self.choices.name
            self.choices = Choices.load(self.host.stash_of_log(CHOICES), afresh=True)
            if self.player.name is None and name:
                self.name_player(name)
        if not self.playing or self.request.is_explicit:
            self.selection = self.select(self.request)
        if torn := self.log.repair():
            self.notices.append(voice.set_aside(torn))
        if session:
            self._carry_on(session)

    def save_choices(self) -> None:
        """Keep the choices for the next visit, if they have changed."""
        if self.session:
            waiting = self.session.next_game
            self.choices.name, self.choices.next_game = None, waiting.record if waiting else None
        if self.choices != self._saved:
            self.choices.save()
            self._saved = copy(self.choices)

    @property
    def untold_failure(self) -> str:
        """Why settings or choices were not saved, until the player has been told."""
        return "" if self._is_failure_told else self.settings.failure or self.choices.failure

    def tell_failure(self) -> str:
        reason, self._is_failure_told = self.untold_failure.lower(), True
        return printable(
            f"vp could not save your settings and choices ({reason}), so they last only until it "
            "stops. Your hands are still saved."
        )

    def ask_for_bet(self, amount: int) -> None:
        """Note a first bet, unless the machine that is to be played takes no such bet."""
        session = self.session
        wanted = (session and session.next_game) or self.selection
        machine = machine_of(wanted.game if wanted else session.game if session else None)
        if machine and machine.feature:
            full = machine.stake(FULL_BET) // machine.lines
            if amount != full and not (machine.without_fee and amount == FULL_BET):
                other = f", or {FULL_BET} without the fee" * bool(machine.without_fee)
                raise InputError(f"{machine.feature.title} takes {full} coins a line{other}")
            amount = amount if machine.without_fee else FULL_BET
        elif machine and amount > MAX_BET:
            raise InputError(f"the largest bet is {voice.coins(MAX_BET)}")
        self.first_bet = amount

    @property
    def playing(self) -> GameChosen | None:
        return self.session.state.game if self.session else None

    def begin(self, selection: Selection) -> None:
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

    def name_player(self, typed: str) -> None:
        if self.session:
            raise IllegalMoveError(f"this log belongs to {self.session.state.start.player}")
        self.player = evolve(self.player, name=tidy_name(typed))
        self.choices.name = self.player.name

    def recent_hands(self, count: int) -> list[PlayedHand]:
        """Read back the last few hands; none if the log has been moved while open."""
        with suppress(LogError), self.host.history() as history:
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
        if gone := self.session.unsaved():
            return [*lines, printable(gone)]
        self.save_choices()
        if self.untold_failure:
            lines.append(self.tell_failure())
        if now.is_open:
            lines.append("Your open hand will be waiting, just as it is.")
        if waiting := self.session.next_game:
            lines.append(voice.game_waits(waiting.record))
        return lines + voice.waiting(self.session.view())

    def select(self, request: GameRequest) -> Selection:
        """Make a game. What the request leaves unsaid stays as it was last played."""
        if self.session is None:
            return request.select()
        variant = request.registry.find(request.variant) if request.variant else None
        last = self.session.last_played(variant.name) if variant else None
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
        wanted = self.selection
        if wanted is None and self.choices.next_game:
            with suppress(VpError):  # Its plugin may have gone since.
                wanted = self.request.registry.restore(self.choices.next_game)
        if wanted and wanted.record != session.state.game:
            session.next_game = wanted

    def _notice(self, text: str) -> None:
        self.notices.append(printable(sentence(text)))


def _winnings(state: State) -> int:
    """Count what finished hands have brought, plus a constant."""
    return state.balance + state.hand.stake - state.bought


@contextmanager
def open_visit(
    host: Host, request: GameRequest, player: NewPlayer, *, create: bool = True
) -> Iterator[Visit]:
    """Hold and load a host's log."""
    with LogWriter(host.hold_log(create=create)) as log:
        settings = Settings.load(host.stash(SETTINGS))
        choices = Choices.load(host.stash_of_log(CHOICES))
        visit = Visit(host, log, request, player, settings, choices, saved=copy(choices))
        visit.load()
        if visit.session is None:
            visit.notices.append(voice.new_log(log.name))
        try:
            yield visit
        finally:
            visit.save_choices()
