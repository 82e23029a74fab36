"""The meters, buttons and keys that each decision in play calls for."""

from collections import deque
from contextlib import suppress
from pathlib import Path

from vp_cli.table.choosing import BetSlip, Picker
from vp_cli.table.drawing.controls import GRAPHED_HANDS, Button, Console, Hint, Meter
from vp_cli.table.scenes.table import COMMON_HINTS, hold_hints
from vp_engine.errors import LogError
from vp_engine.game.protocol import AskAction, AskHold
from vp_engine.game.view import Pause, Stalled, View, Wager
from vp_engine.history import open_history
from vp_engine.plugins.registry import Registry


class Ledger:
    """What the recent hands won or lost, and the last payout. A buy-in is no gain."""

    def __init__(self) -> None:
        self.gains: deque[int] = deque(maxlen=GRAPHED_HANDS)
        self.last_win = 0

    def recall(self, log: Path, registry: Registry) -> None:
        """Start again from the hands in the log."""
        # A log that was moved while open can still be played, with a shorter graph.
        with suppress(LogError), open_history(log, registry) as history:
            hands = list(history.recent(GRAPHED_HANDS))
            self.gains.clear()
            for played in hands:
                self.note(played.outcome.amount, played.hand.stake)

    def note(self, payout: int, stake: int) -> None:
        self.gains.append(payout - stake)
        self.last_win = payout or self.last_win


def play_console(
    shown: View,
    ledger: Ledger,
    slip: BetSlip | None,
    picker: Picker | None,
    action: int,
    *,
    is_settling: bool,
) -> Console:
    """Lay out the console. `action` is the index of the one under the cursor, if any are due.

    While a hand `is_settling` on the screen, the ledger must not give away how it ends.
    """
    meters = _meters(shown, 0 if is_settling else ledger.last_win, slip)
    gains = list(ledger.gains)[: -1 if is_settling else None]
    games = Hint("g", "games", "g")
    if isinstance(shown.decision, AskAction):
        buttons = _action_buttons(shown.decision, action)
        hints: tuple[Hint, ...] = (Hint("←→", "choose"), Hint("space", "confirm", " "))
    else:
        verb = _verb(shown)
        buttons = [
            *(
                Button(label, key if slip else "")
                for label, key in (("-", "-"), ("+", "+"), ("MAX", "x"))
            ),
            Button(verb.upper(), " ", is_primary=True),
        ]
        hints = hold_hints(picker) if picker else ()
        hints += (Hint("0-9 ↑↓", "amount", "b"), Hint("x", "max", "x")) if slip else ()
        hints += (Hint("space", verb, " "),)
    hints += (Hint("h", "hint", "h"),) if shown.is_open else ()
    return Console(meters, buttons, (*hints, games, *COMMON_HINTS), gains)


def _meters(shown: View, last_win: int, slip: BetSlip | None) -> list[Meter]:
    won = shown.outcome.amount if shown.outcome else 0
    bet = Meter("BET", f"{shown.stake:,}", "muted")
    return [
        Meter("BALANCE", f"{shown.balance:,}"),
        Meter("LAST WIN", f"{won or last_win:,}", "gold" if won else "muted"),
        Meter("BET", f"{slip.amount:,}", "gold" if slip.typed else "strong", "b") if slip else bet,
    ]


def _action_buttons(ask: AskAction, cursor: int) -> list[Button]:
    buttons = []
    for index, action in enumerate(ask.actions):
        label = f"{index + 1}: {action.name.upper()}" + (
            f" {action.stake:,}" if action.stake else ""
        )
        label = f"▸{label}◂" if index == cursor else f" {label} "
        buttons.append(Button(label, str(index + 1), is_primary=index == cursor))
    return buttons


def _verb(view: View) -> str:
    match view.decision:
        case AskHold():
            return "draw"
        case Wager() if view.is_open:
            return "bet"
        case Stalled():
            return "abandon" if view.is_open else "games"
        case Pause.SWITCH:
            return "new game"
        case Pause() as pause:
            return str(pause.value)
    return "deal"
