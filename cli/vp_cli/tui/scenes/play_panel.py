"""The meters, buttons and keys that each prompt in play calls for."""

from collections.abc import Sequence

from vp_app.presenter.updates import Prompt
from vp_cli.tui.drawing.controls import Button, ControlPanel, KeyHelp, Meter
from vp_cli.tui.entry import BetEntry, HoldPicker
from vp_cli.tui.scenes.machine import COMMON_KEY_HELP, hold_key_help
from vp_engine.game.protocol import Action
from vp_engine.game.view import View

_BET_BUTTONS = {"-": "-", "+": "+", "MAX": "x"}


def play_panel(
    shown: View,
    prompt: Prompt,
    recent: Sequence[tuple[int, int]],
    entry: BetEntry | None,
    picker: HoldPicker | None,
    action: int,
) -> ControlPanel:
    """Lay out the panel, given each recent hand's payout and stake, and the cursor's `action`."""
    can_change = entry is not None and entry.wager.least < entry.wager.most
    if prompt.actions:
        buttons = _action_buttons(prompt.actions, action)
        keys = [KeyHelp("←→", "choose"), KeyHelp("space", prompt.button, " ")]
    else:
        buttons = [Button(label, key * can_change) for label, key in _BET_BUTTONS.items()]
        buttons.append(Button(prompt.button.upper(), " ", is_primary=True))
        keys = list(hold_key_help(picker)) if picker else []
        keys += [KeyHelp("0-9", "bet", "b"), KeyHelp("x", "max", "x")] * can_change
        keys.append(KeyHelp("space", prompt.button, " "))
    keys += [KeyHelp("h", "hint", "h")] * prompt.has_hint
    keys += [KeyHelp("r", "review", "r")] * (not shown.is_open and bool(recent))
    keys += [KeyHelp("g", "games", "g"), *COMMON_KEY_HELP]
    last_win = next((payout for payout, _ in reversed(recent) if payout), 0)
    gains = [payout - stake for payout, stake in recent]
    return ControlPanel(_meters(shown, last_win, entry), buttons, keys, gains)


def stake_label(view: View) -> str:
    """Name what a hand costs, which on one plain line is just the bet."""
    return "BET" if view.game.is_plain else "STAKE"


def _meters(shown: View, last_win: int, entry: BetEntry | None) -> list[Meter]:
    won = shown.outcome.amount if shown.outcome else 0
    label = stake_label(shown)
    if entry is None:
        stake = Meter(label, f"{shown.stake:,}", "muted")
    else:
        figure = f"{entry.wager.stake(entry.amount):,}"
        stake = Meter(label, figure, "gold" if entry.typed else "strong", "b")
    return [
        Meter("BALANCE", f"{shown.balance:,}"),
        Meter("LAST WIN", f"{won or last_win:,}", "gold" if won else "muted"),
        stake,
    ]


def _action_buttons(actions: Sequence[Action], cursor: int) -> list[Button]:
    buttons = []
    for index, action in enumerate(actions):
        stake = f" {action.stake:,}" if action.stake else ""
        label = f"{index + 1}: {action.name.upper()}{stake}"
        label = f"▸{label}◂" if index == cursor else f" {label} "
        buttons.append(Button(label, str(index + 1), is_primary=index == cursor))
    return buttons
