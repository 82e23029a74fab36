"""A game in play: each key becomes an intent, or prepares one."""

from collections import deque
from collections.abc import Sequence

from attrs import evolve

from vp_app.cues import Cue
from vp_app.presenter import intents
from vp_app.presenter.intents import Intent
from vp_app.presenter.play import Presenter
from vp_app.presenter.playback import RECENT_HANDS
from vp_app.presenter.telling import FeeWager
from vp_app.presenter.updates import Update
from vp_app.words import voice
from vp_cli.shell.answers import parse_amount
from vp_cli.tui.drawing.controls import Button, ControlPanel, KeyHelp, Meter
from vp_cli.tui.drawing.screen import Caption
from vp_cli.tui.entry import DEAL_KEYS, BetEntry, is_digits
from vp_cli.tui.scenes.dialogs import DIGITS, Confirmation, ReviewBox, TextPrompt
from vp_cli.tui.scenes.game_menu import GameMenu
from vp_cli.tui.scenes.machine import (
    COMMON_KEY_HELP,
    HOLD_KEYS,
    MachineScene,
    captions_for,
    hold_key_help,
    prompt_captions,
)
from vp_cli.tui.window import Window
from vp_engine.game.protocol import Action
from vp_engine.game.view import View

_BET_BUTTONS = {"-": "-", "+": "+", "MAX": "x"}


class PlayScene(MachineScene):
    """The machine, with the presenter behind it."""

    keys = (
        ("space, enter", "deal, draw, or whatever the lit button says"),
        *HOLD_KEYS,
        ("+ -  ↑ ↓", "change the bet; or just type an amount"),
        ("b  x", "bet from a keypad; bet the machine's MAX at once"),
        ("h  c", "get a hint; set the coach to off, after or warn"),
        ("r", "review all the hands in your log"),
        ("g", "change game, pay table, lines or feature"),
    )

    def __init__(self, window: Window, presenter: Presenter, update: Update) -> None:
        assert update.view is not None
        super().__init__(window, presenter.visit.request.registry, update.view, update.held)
        self._presenter = presenter
        self._update = update
        self._recent: deque[tuple[int, int]] | None = None
        self._bet = BetEntry.for_prompt(update.prompt)
        self._action = 0
        visit = presenter.visit
        read = visit.selection.notices if visit.selection else ()
        self.captions = [
            *captions_for(update.messages),
            *prompt_captions(update),
            *(Caption(notice, "muted") for notice in (*read, *visit.notices)),
        ]

    @property
    def is_moving(self) -> bool:
        return super().is_moving or self._recent is None or self._update.is_thinking

    def tick(self) -> None:
        if self._recent is None:  # The first frame need not wait for the graph.
            hands = self._presenter.visit.recent_hands(RECENT_HANDS)
            results = ((played.outcome.amount, played.hand.stake) for played in hands)
            self._recent = deque(results, RECENT_HANDS)
        if self._update.is_thinking:
            update = self._presenter.handle(intents.Refresh())
            if not update.is_thinking or update.messages != self._update.messages:
                self._draw(update)
        super().tick()

    def _on_pick(self, held: tuple[int, ...]) -> None:
        self._presenter.handle(intents.Select(held))

    def _status(self) -> str:
        score = self._update.accuracy
        right = f" · {score.right:,}/{score.decisions:,} right" if score.decisions else ""
        return super()._status() + right

    def _panel(self, shown: View) -> ControlPanel:
        prompt, recent = self._update.prompt, list(self._recent or ())
        # The graph must not give away how a hand ends while its cards are still turning.
        if shown.outcome and (shown.seats, shown.balance) != (self.view.seats, self.view.balance):
            recent = recent[:-1]
        buttons, keys = self._controls(shown)
        keys.append(KeyHelp("space", prompt.button, " "))
        keys += [KeyHelp("h", "hint", "h")] * prompt.has_hint
        keys += [KeyHelp("r", "review", "r")] * (not shown.is_open and bool(recent))
        keys += [KeyHelp("g", "games", "g"), *COMMON_KEY_HELP]
        last_win = next((payout for payout, _ in reversed(recent) if payout), 0)
        gains = [payout - stake for payout, stake in recent]
        return ControlPanel(self._meters(shown, last_win), buttons, keys, gains)

    def _controls(self, shown: View) -> tuple[list[Button], list[KeyHelp]]:
        """Give the buttons and the keys that belong to the decision that is due."""
        prompt, entry = self._update.prompt, self._bet
        if prompt.actions:
            return _action_buttons(prompt.actions, self._action), [KeyHelp("←→", "choose")]
        can_change = entry is not None and entry.wager.least < entry.wager.most
        buttons = [Button(label, key * can_change) for label, key in _BET_BUTTONS.items()]
        keys = list(hold_key_help(self.picker)) if self.picker else []
        if entry and isinstance(entry.wager, FeeWager):
            keys = [KeyHelp("+", "fee", "+") if shown.without_fee else KeyHelp("-", "no fee", "-")]
        elif can_change:
            keys = [KeyHelp("0-9", "bet", "b"), KeyHelp("x", "max", "x")]
        return [*buttons, Button(prompt.button.upper(), " ", is_primary=True)], keys

    def _meters(self, shown: View, last_win: int) -> list[Meter]:
        won = shown.outcome.amount if shown.outcome else 0
        stake = Meter(stake_label(shown), f"{shown.stake:,}", "muted")
        if entry := self._bet:
            figure = f"{entry.wager.stake(entry.amount):,}"
            stake = Meter(stake.label, figure, "gold" if entry.typed else "strong", "b")
        win = Meter("LAST WIN", f"{won or last_win:,}", "gold" if won else "muted")
        return [Meter("BALANCE", f"{shown.balance:,}"), win, stake]

    def _priced(self, shown: View) -> View:
        entry = self._bet
        if entry and isinstance(entry.wager, FeeWager):
            return evolve(shown, without_fee=entry.amount == entry.wager.least)
        if entry is None or entry.wager.fixed_stake is not None:
            return shown
        is_untouched = entry == BetEntry(entry.wager)
        return evolve(shown, bet=(is_untouched and shown.won_at) or entry.within_limits)

    def _on_key(self, key: str) -> None:
        actions = self._update.prompt.actions
        if key in DEAL_KEYS:
            hides_cards = self.view.is_open or voice.is_big_win(self.view)
            if self.window.admits_deal_key(hides_cards=hides_cards):
                self._press_main_button()
        elif key == "g":
            self._choose_game()
        elif key == "r":
            self.window.open(ReviewBox(self.window, self._presenter.visit.host))
        elif key == "h":
            self._send(intents.Hint())
        elif self._bet:
            self._change_bet(self._bet, key)
        elif actions and key in ("left", "right"):
            self._action = (self._action + (1 if key == "right" else -1)) % len(actions)
        elif is_digits(key) and 1 <= int(key) <= len(actions):
            self._send(intents.Act(actions[int(key) - 1].name))

    def _press_main_button(self) -> None:
        prompt = self._update.prompt
        if self._bet:
            may_be_slip = self._bet.by_hold_key and not self.view.is_open
            self._send(intents.Bet(self._bet.amount, check=may_be_slip))
        elif self.picker:
            self._send(intents.Hold(tuple(self.picker.held)))
        elif prompt.actions:
            self._send(intents.Act(prompt.actions[self._action].name))
        elif prompt.step == "game":
            self._choose_game()
        else:
            self._send(intents.Proceed())
            if prompt.step == "shuffle" and self._update.prompt.step == "deal":
                self._send(intents.Proceed())

    def _change_bet(self, entry: BetEntry, key: str) -> None:
        def set_bet(text: str) -> None:
            entry.choose(parse_amount(text) if text else entry.amount)
            self.window.close()
            self._show_bet(entry)

        if key == "x":
            self._send(intents.BetMax())
        elif key == "b":
            least, most = entry.wager.least, entry.wager.most
            question = f"How many coins, from {least:,} to {most:,}?"
            if isinstance(entry.wager, FeeWager):
                question = f"How many coins a line: {most:,} with the fee, or {least:,} without?"
            self.window.open(TextPrompt(self.window, "Your bet", question, DIGITS, set_bet))
        elif entry.press(key):
            self.window.speaker.play(Cue.BET)
            self._show_bet(entry)

    def _show_bet(self, entry: BetEntry) -> None:
        """Tell the presenter of a bet, unless it is half typed or may be a slip."""
        if entry.chosen == entry.within_limits and not entry.by_hold_key:
            update = self._presenter.handle(intents.SetBet(entry.amount))
            if isinstance(entry.wager, FeeWager):
                self._draw(update)

    def _choose_game(self) -> None:
        GameMenu(self.window, self._presenter, self._draw).open()

    def _send(self, intent: Intent) -> None:
        update = self._presenter.handle(intent)
        if isinstance(intent, intents.Bet | intents.BetMax | intents.Confirm):
            self._bet = BetEntry.for_prompt(update.prompt) or self._bet
        self._draw(update)

    def _draw(self, update: Update) -> None:
        view, prompt = update.view, update.prompt
        assert view is not None
        if prompt.step == "confirm":
            self._ask(update)
            return
        if update.happened or type(view.decision) is not type(self.view.decision):
            self._show(view, animate=update.has_new_cards)
            self._bet, self._action = BetEntry.for_prompt(prompt), 0
        if self._recent is not None and view.outcome and update.has_new_cards:
            self._recent.append((view.outcome.amount, view.stake))
        self._update, self.advised = update, update.best_hold or ()
        self.captions = captions_for(update.messages, prompt.button) + prompt_captions(update)
        if update.refusal:
            self.refuse(update.refusal)
        if update.refusal or update.is_warning:
            self.window.speaker.play(Cue.REFUSE)
        if prompt.step == "game" and "abandon" in update.happened:
            self._choose_game()

    def _ask(self, update: Update) -> None:
        lines = *(each.text for each in captions_for(update.messages)), update.prompt.question
        title = f"{update.prompt.button.capitalize()}?"
        self.window.open(Confirmation(self.window, title, "\n".join(lines), self._send))


def stake_label(view: View) -> str:
    """Name what a hand costs, which on one plain line is just the bet."""
    return "BET" if view.game.is_plain else "STAKE"


def _action_buttons(actions: Sequence[Action], cursor: int) -> list[Button]:
    buttons = []
    for index, action in enumerate(actions):
        stake = f" {action.stake:,}" if action.stake else ""
        label = f"{index + 1}: {action.name.upper()}{stake}"
        label = f"▸{label}◂" if index == cursor else f" {label} "
        buttons.append(Button(label, str(index + 1), is_primary=index == cursor))
    return buttons
