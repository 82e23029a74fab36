"""A game in play: each key answers the session's decision, or prepares an answer."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve

from vp_cli.player.sitting import Sitting
from vp_cli.shell.answers import parse_amount
from vp_cli.sound import Cue
from vp_cli.table import deal_key
from vp_cli.table.choosing import BetSlip, is_digits
from vp_cli.table.drawing.controls import Console
from vp_cli.table.drawing.machine import Remark
from vp_cli.table.host import Host
from vp_cli.table.motion import is_big_win
from vp_cli.table.scenes.dialogs import DIGITS, Confirmation, Prompt
from vp_cli.table.scenes.menus import GameMenus
from vp_cli.table.scenes.play_console import Ledger, play_console
from vp_cli.table.scenes.table import HOLD_KEYS, TableScene, tell_advice, tell_hand
from vp_cli.words import voice
from vp_engine.game import events as ev
from vp_engine.game.protocol import AskAction, AskHold
from vp_engine.game.variant import Selection
from vp_engine.game.view import Pause, Stalled, View, Wager
from vp_engine.session import Events, Session

if TYPE_CHECKING:
    from vp_cli.player.coaching import Coach
    from vp_cli.words.advice import Advice

_CARD_EVENTS = ev.Dealt | ev.Drew | ev.PaidOut
_ENDINGS = ev.PaidOut | ev.Abandoned


class Play(TableScene):
    """The table, with a session behind it."""

    keys = (
        ("space, enter", "deal, draw, or whatever the lit button says"),
        *HOLD_KEYS,
        ("+ -  ↑ ↓", "change the bet; or just type an amount"),
        ("b  x", "bet from a keypad; bet the most at once"),
        ("h  c", "get a hint; set the coach to off, after or warn"),
        ("g", "change game or pay table"),
    )

    def __init__(self, host: Host, sitting: Sitting, session: Session) -> None:
        events = sitting.recovered
        if session.decision is Pause.SWITCH and not events:
            events = session.proceed()
        super().__init__(host, sitting.request.registry, session.view())
        self._session = session
        self._ledger = Ledger()
        self._unread_log: Path | None = sitting.log.path
        self._slip: BetSlip | None = None
        self._action = 0
        self._prepare()
        is_new_game = not session.state.hands or ev.GameChosen in map(type, events)
        self.talk = [
            Remark(voice.greeting(session.state), "strong"),
            *(tell_hand(self.view) if sitting.recovered else ()),
            *(self._note() if is_new_game else ()),
            *self._prompt(),
            *(Remark(notice, "muted") for notice in sitting.notices),
        ]

    @cached_property
    def _coach(self) -> "Coach":
        from vp_cli.player.coaching import Coach  # The first frame need not wait for it.

        return Coach(self._session, self.host.settings)

    def tick(self) -> bool:
        if self._unread_log:  # The first frame need not wait for the graph.
            self._ledger.recall(self._unread_log, self.registry)
            self._unread_log = None
        return super().tick()

    def refuse(self, reason: str) -> None:
        if isinstance(self._session.decision, Stalled) and self._session.view() != self.view:
            self._update(())
        else:
            super().refuse(reason)

    def _console(self, shown: View) -> Console:
        is_settling = shown.outcome is not None and (shown.seats, shown.balance) != (
            self.view.seats,
            self.view.balance,
        )
        return play_console(
            shown, self._ledger, self._slip, self.picker, self._action, is_settling=is_settling
        )

    def _priced(self, shown: View) -> View:
        if self._slip is None:
            return shown
        wager = self._slip.wager
        return evolve(shown, bet=min(max(self._slip.amount, wager.least), wager.most))

    def _take(self, key: str) -> None:
        decision = self.view.decision
        if key in deal_key.KEYS:
            is_weighty = self.view.is_open or is_big_win(self.view.outcome, self.view.stake)
            if self.host.admits_deal_key(is_weighty=is_weighty):
                self._go()
        elif key == "g":
            self._choose_game()
        elif key == "h":
            self._advise(self._coach.hint())
        elif self._slip:
            self._change_bet(self._slip, key)
        elif isinstance(decision, AskAction):
            self._choose_action(decision, key)

    def _go(self) -> None:
        session = self._session
        match self.view.decision:
            case Wager() if self._slip:
                # A refused amount is gone, so that the next digit starts afresh.
                amount, self._slip.typed = self._slip.amount, ""
                self._bet(amount)
            case AskHold() if self.picker:
                if warning := self._coach.warning(self.picker.held):
                    self._advise(warning, "Change your hold, or press DRAW again to go ahead.")
                else:
                    self._update(session.hold(self.picker.held))
            case AskAction(actions):
                self._update(session.act(actions[self._action].name))
            case Stalled():
                self._get_unstuck()
            case Pause.NEW_DECK:
                self._update(session.proceed())
                if session.decision is Pause.DEAL:
                    self._update(session.proceed())
            case _:
                self._update(session.proceed())

    def _change_bet(self, slip: BetSlip, key: str) -> None:
        wager = slip.wager
        if key == "x" and wager.most == self.view.balance:
            question = f"That is all you have: {voice.coins(wager.most)}. Are you sure?"
            self.host.open(
                Confirmation(self.host, "All in?", question, lambda: self._bet(wager.most))
            )
        elif key == "x":
            self._bet(wager.most)
        elif key == "b":
            question = f"How many coins, from {wager.least:,} to {wager.most:,}?"
            self.host.open(Prompt(self.host, "Your bet", question, DIGITS, self._set_bet))
        elif slip.press(key):
            self.host.speaker.play(Cue.BET)

    def _set_bet(self, text: str) -> None:
        assert self._slip is not None
        self._slip.choose(parse_amount(text) if text else self._slip.amount)
        self.host.close()

    def _bet(self, amount: int) -> None:
        assert self._slip is not None
        self._slip.choose(amount)
        if warning := self._coach.bet_warning(amount):
            self._advise(warning, "Change your bet, or press BET again to go ahead.")
        else:
            self._update(self._session.bet(amount))

    def _choose_action(self, ask: AskAction, key: str) -> None:
        if key in ("left", "right"):
            self._action = (self._action + (1 if key == "right" else -1)) % len(ask.actions)
        elif is_digits(key) and 1 <= int(key) <= len(ask.actions):
            self._update(self._session.act(ask.actions[int(key) - 1].name))

    def _choose_game(self) -> None:
        GameMenus(self.host, self.registry, self.view.game, self._switch).open()

    def _switch(self, selection: Selection) -> None:
        if events := self._session.switch(selection):
            self._update(events)
            return
        is_waiting = self._session.next_game is not None
        self.host.toast(voice.game_unchanged(selection.record, is_waiting=is_waiting))
        if not self.view.is_open:
            self._update(())

    def _get_unstuck(self) -> None:
        if not self.view.is_open:
            self._choose_game()
            return

        def abandon() -> None:
            self._update(self._session.abandon())
            if isinstance(self.view.decision, Stalled):
                self._choose_game()

        stake = f" and its {voice.coins(self.view.stake)}" if self.view.stake else ""
        question = f"Give up the open hand{stake}? If not, it waits until its plugin works again."
        self.host.open(Confirmation(self.host, "Abandon the hand?", question, abandon))

    def _advise(self, advice: "Advice", warning: str = "") -> None:
        headline, *details = tell_advice(advice, "bad" if warning else "coach")
        self.talk = [headline, *([Remark(warning, "strong")] if warning else []), *details]
        self.advised = advice.positions or ()
        if warning:
            self.host.speaker.play(Cue.REFUSE)

    def _update(self, events: Events) -> None:
        """Show what came of a move."""
        has_cards = any(isinstance(event, _CARD_EVENTS) for event in events)
        self._show(self._session.view(), is_news=has_cards)
        if self.view.outcome and any(isinstance(event, _ENDINGS) for event in events):
            self._ledger.note(self.view.outcome.amount, self.view.stake)
        self._prepare()
        self.talk = [remark for event in events for remark in self._announce(event)]
        self.talk += tell_hand(self.view) if has_cards else []
        self.talk += self._prompt()
        if has_cards:
            self.talk += tell_advice(self._coach.comment() or self._coach.odds_note())

    def _prepare(self) -> None:
        decision = self.view.decision
        self._slip = BetSlip(decision) if isinstance(decision, Wager) else None
        self._action = 0

    def _announce(self, event: ev.Event) -> list[Remark]:
        match event:
            case ev.GameChosen():
                return [Remark(voice.game_changed(event), "strong"), *self._note()]
            case ev.BoughtIn(amount):
                return [Remark(voice.bought_in(amount), "strong")]
            case ev.Abandoned():
                return tell_hand(self.view)
        return []

    def _note(self) -> list[Remark]:
        game = self._session.game
        return [Remark(game.note)] if game and game.note else []

    def _prompt(self) -> list[Remark]:
        """Say what is due, where the buttons do not say enough."""
        view, is_quiet = self.view, self.host.settings.coach == "off"
        match view.decision:
            case AskHold() if view.hand_number <= 3:
                return [Remark("Choose the cards to hold; the rest are thrown away.", "muted")]
            case Wager(least, most) if view.is_open and is_quiet:
                return [Remark(f"How much? Type any bet from {least:,} to {most:,}.", "muted")]
            case Pause.NEW_DECK:
                return [Remark(voice.deck_summary(view.rounds))]
            case Pause.BUY_IN:
                return [Remark(voice.buy_in_offer(view.balance))]
            case Stalled(reason):
                return [Remark(f"This game cannot go on: {reason}.", "bad")]
        return []
