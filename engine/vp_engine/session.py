"""A game in play. Every action takes one path: decide its events, check them, save them, show."""

import re
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, Self
from unicodedata import normalize

from vp_engine.errors import IllegalMoveError, InputError, LogChangedError, LogError, PluginError
from vp_engine.game import dealer, rules
from vp_engine.game import events as ev
from vp_engine.game.layout import build_view
from vp_engine.game.limits import BUY_IN, LONGEST_NAME
from vp_engine.game.paylines import stake_without_fee
from vp_engine.game.protocol import AskAction, AskBet, AskHold, Deal, Game, Rolling, Settle
from vp_engine.game.state import State, begin, snapshot
from vp_engine.game.variant import Selection, plugin_failure
from vp_engine.game.view import Decision, Pause, Stalled, View, Wager
from vp_engine.history import History
from vp_engine.log.codec import BadLineError
from vp_engine.log.writer import LogWriter
from vp_engine.plugins.registry import Registry
from vp_engine.referee import Referee
from vp_engine.salvage import Survey
from vp_engine.text import listed, printable, require_decoded, spanned

Events = tuple[ev.Event, ...]
_PAUSES = {rules.DealerStep.NEW_DECK: Pause.NEW_DECK, rules.DealerStep.BUY_IN: Pause.BUY_IN}


def tidy_name(typed: str) -> str:
    """Make a typed name into one harmless line, or refuse it if it is too long."""
    require_decoded(typed, "the name")
    name = normalize("NFC", printable(re.sub(r"[ \t\r\n]+", " ", typed).strip()))
    if len(name) > LONGEST_NAME:
        raise InputError(f"a name may have {LONGEST_NAME} characters at most")
    return name or "Player"


class Session:
    """Takes a player's answers to `decision`, and returns the events that each one caused.

    An answer that the rules refuse raises `IllegalMoveError`. A plugin's failure raises
    `PluginError`, after which `decision` is `Stalled`. Neither changes the state or the log.
    A session without a log lives in memory alone.
    """

    def __init__(self, referee: Referee, log: LogWriter | None) -> None:
        self._referee = referee
        self._log = log
        self._searched = False
        self.next_game: Selection | None = None
        """The game that waits for the open hand to end."""

    @classmethod
    def start(
        cls,
        log: LogWriter | None,
        registry: Registry,
        selection: Selection,
        *,
        player: str = "",
        bankroll: int = BUY_IN,
        seed: int | None = None,
    ) -> Self:
        """Begin a game in an empty log."""
        start = ev.Started(tidy_name(player), bankroll, None if seed is None else str(seed))
        rules.check_start(start)
        session = cls(Referee(registry, begin(start)), log)
        session._commit(selection.record, opening=(start,))
        return session

    @classmethod
    def resume(cls, log: LogWriter, registry: Registry) -> Self | None:
        """Load a log without writing to it; None if it is empty. Call `recover` next."""
        history = History(log.storage, registry)
        log.catch_up(history.reader, history.skip_to_end())
        return cls(history.referee, log) if history.referee else None

    @property
    def state(self) -> State:
        return self._referee.state

    @property
    def game(self) -> Game | None:
        """The rules in force; None while `Stalled`."""
        return self._referee.game

    @property
    def remarks(self) -> list[str]:
        """What could not be checked in the log."""
        return self._referee.remarks

    @property
    def decision(self) -> Decision:
        """What the player must decide now."""
        if self.next_game and not self.state.is_open:
            return Pause.SWITCH
        try:
            step = self._referee.due()
        except PluginError as error:
            return Stalled(str(error))
        if isinstance(step, AskBet):
            return self._wager(step)
        if isinstance(step, AskHold | AskAction):
            return step
        return _PAUSES.get(step, Pause.DEAL) if isinstance(step, rules.DealerStep) else Pause.DEAL

    def view(self) -> View:
        """Return the game as the player sees it."""
        decision = self.decision
        return build_view(self.state, self.game, decision)

    def last_played(self, variant: str) -> ev.GameChosen | None:
        """Return the table and machine last chosen in a variant, however long ago."""
        if variant not in self._referee.last_played and self._log and not self._searched:
            self._referee.last_played = self._log.reader.last_games() | self._referee.last_played
            self._searched = True
        return self._referee.last_played.get(variant)

    def unsaved(self) -> str | None:
        """Say what has become of the log and which hands it lacks; None if it is as it was left."""
        try:
            if self._log:
                self._log.require_unchanged()
        except LogChangedError as error:
            return f"{error} {self._account()}"
        return None

    def recover(self) -> Events:
        """Take any automatic steps that a log stopped short of, such as the draw after a hold."""
        return self._commit(None) if self.game else ()

    def bet(self, amount: int, *, without_fee: bool = False) -> Events:
        """Answer a `Wager` with the bet for each line."""
        return self._move(rules.bet_event(self.state, amount, without_fee=without_fee))

    def hold(self, positions: Iterable[int]) -> Events:
        """Answer `AskHold` with the positions to keep, counted from 1."""
        return self._move(ev.Held(tuple(sorted(set(positions)))))

    def act(self, name: str) -> Events:
        """Answer `AskAction`."""
        ask = self._referee.due()
        actions = ask.actions if isinstance(ask, AskAction) else ()
        stake = next((action.stake for action in actions if action.name == name), 0)
        return self._commit(ev.ActionTaken(name, stake))

    def proceed(self) -> Events:
        """Say yes to a `Pause`."""
        if self.next_game and not self.state.is_open:
            return self.switch(self.next_game)
        step = self._referee.due()
        if step is rules.DealerStep.NEW_DECK:
            return self._commit(ev.Shuffled())
        if step is rules.DealerStep.BUY_IN:
            return self._commit(ev.BoughtIn(BUY_IN))
        if event := self._automatic(step):
            return self._commit(event)
        raise IllegalMoveError("the game is waiting for your decision")

    def switch(self, selection: Selection) -> Events:
        """Change game now, or after the open hand. Choosing the current game changes nothing."""
        self.next_game = None
        if selection.record == self.state.game and self.game:
            return ()
        if self.state.is_open:
            self.next_game = selection
            return ()
        return self._commit(selection.record)

    def abandon(self) -> Events:
        """Give up an open hand that is `Stalled`, and its stake."""
        if not isinstance(self.decision, Stalled):
            raise IllegalMoveError("a hand that can be finished cannot be abandoned")
        return self._commit(ev.Abandoned())

    def note_aid(self, aid: Literal["hint", "warning"]) -> Events:
        """Record that the open hand had help. Do so before showing it."""
        event = ev.Coached(aid)
        return () if event in self.state.hand.events else self._commit(event)

    def note_training(self, event: ev.Drilled | ev.Examined) -> Events:
        """Record a drill or a test. The game is untouched, even with a hand open."""
        return self._commit(event)

    def _wager(self, ask: AskBet) -> Wager:
        state = self.state
        assert state.game is not None
        lines, usual = state.game.lines, state.usual_bet
        if usual * lines >= state.balance:  # Accepting the offer must never be all in by surprise.
            usual = min(usual, ev.FULL_BET)
        most = rules.largest_bet(ask, state)
        fixed = state.game.stake(usual, state.hand.carried) if state.game.feature else None
        offer = max(ask.least, min(usual, most))
        return Wager(ask.least, most, offer, lines, fixed, stake_without_fee(state.game))

    def _move(self, event: ev.Event) -> Events:
        self._referee.due()  # Nobody plays on by rules that are missing or broken.
        return self._commit(event)

    def _commit(self, event: ev.Event | None, opening: Events = ()) -> Events:
        """Check an event and all that follows from it, then save them together or not at all."""
        referee, log = self._referee, self._log
        before = referee.state
        try:
            if event and (checkpoint := self._checkpoint()):
                opening = (checkpoint,)
                referee.accept(checkpoint)
            events = self._decide(event)
            if log and events:
                log.append(opening + events)
        except BadLineError as error:
            referee.reset(before)
            fault = f"gave vp something that a log cannot hold: {error}"
            if isinstance(event, ev.GameChosen):  # The game in play is not to blame.
                raise PluginError(f"the variant {event.variant} {fault}") from error
            raise self._blame(fault) from error
        except LogChangedError as error:
            referee.reset(before)
            raise LogChangedError(f"{error} {self._account()} The game has stopped.") from error
        except BaseException:
            referee.reset(before)
            raise
        return events

    def _account(self) -> str:
        """Say which hands the log still holds, now that another program has touched it."""
        log, state = self._log, self.state
        assert log is not None
        if not (last := state.hands + state.is_open):
            return "No hand had been played."
        first, gaps, salvage = 1, [], ""
        with suppress(LogError):
            log.storage.reopen()
            if log.is_all_there():
                return "It still holds every hand that you saw."
            history = History(log.storage, self._referee.registry)
            if history.verify():
                salvage = " It will not open until the rest is salvaged."
            survey = Survey(history)
            deque(survey.events(), maxlen=0)
            if survey.state and survey.state.start == state.start:
                first, gaps = survey.state.hand.number, survey.gaps
        spans = [*((gap.first_hand, gap.last_hand or 0) for gap in gaps), (first, last)]
        lost = listed(spanned("hand", *span) for span in spans if span[0] <= span[1])
        return f"It no longer holds {lost or 'the game just as you played it'}.{salvage}"

    def _checkpoint(self) -> ev.Checkpoint | None:
        state = self.state
        if self._log is None or not self._log.wants_checkpoint or state.is_open:
            return None
        return self._log.checkpoint(snapshot(state))

    def _decide(self, event: ev.Event | None) -> Events:
        referee = self._referee
        events: Events = ()
        if event:
            referee.accept(event)
            events = (event,)
        if isinstance(event, ev.Drilled | ev.Examined):
            return events
        while referee.state.is_open and (event := self._automatic(referee.due())):
            try:
                referee.accept(event)
            except IllegalMoveError as error:
                raise self._blame(f"broke its own rules: {error}") from error
            events += (event,)
        return events

    def _automatic(self, step: rules.Due) -> ev.Event | None:
        """Make the event for a step that needs no decision."""
        state = self.state
        if isinstance(step, Deal):
            return ev.Dealt(step.seat, dealer.next_cards(state, step.count))
        if isinstance(step, Rolling):
            return dealer.next_roll(state, step)
        if step is rules.DealerStep.DRAW:
            return dealer.next_draw(state)
        return self._payout(step) if isinstance(step, Settle) else None

    def _payout(self, settle: Settle) -> ev.PaidOut:
        assert self.game is not None
        assert self.state.game is not None
        try:
            told = self.game.explain(self.state.hand)
            cards = tuple(told.winning), tuple(told.idle), tuple(told.stands_for)
            return ev.PaidOut(settle.result, settle.payout, told.words, *cards, settle.rows)
        except (Exception, SystemExit) as error:
            raise self._referee.dismiss(plugin_failure(self.state.game.variant, error)) from error

    def _blame(self, fault: str) -> PluginError:
        assert self.state.game is not None
        return self._referee.dismiss(PluginError(f"the variant {self.state.game.variant} {fault}"))
