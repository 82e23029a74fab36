"""The meters, buttons and keys that each decision in play calls for."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from vp_cli.table.choosing import BetSlip, Picker
from vp_cli.table.drawing.controls import GRAPHED_HANDS, Button, Console, Hint, Meter
from vp_cli.table.scenes.table import COMMON_HINTS, hold_hints
from vp_engine.errors import LogError
from vp_engine.game import events as ev
from vp_engine.game.protocol import AskAction, AskHold
from vp_engine.game.state import State
from vp_engine.game.view import Pause, Stalled, View, Wager
from vp_engine.history import open_history
from vp_engine.plugins.registry import Registry


class Ledger:
    """The recent balances, and the last payout."""

    def __init__(self, balance: int) -> None:
        self.balances = deque([balance], maxlen=GRAPHED_HANDS)
        self.last_win = 0

    def recall(self, log: Path, registry: Registry, state: State) -> None:
        """Start again from the hands in the log."""
        # A log that was moved while open can still be played, with a shorter graph.
        with suppress(LogError), open_history(log, registry) as history:
            hands = list(history.hands(state.hands - GRAPHED_HANDS + 1))
            self.balances.clear()
            self.balances.append(state.start.bankroll)
            for played in hands:
                self.note((played.outcome,), played.hand.balance)

    def note(self, events: Sequence[ev.Event], balance: int) -> None:
        if events and isinstance(events[-1], ev.PaidOut):
            self.balances.append(balance)
            self.last_win = events[-1].amount or self.last_win


def play_console(
    shown: View, ledger: Ledger, slip: BetSlip | None, picker: Picker | None, action: int
) -> Console:
    """Lay out the console. `action` is the index of the one under the cursor, if any are due."""
    meters = _meters(shown, ledger, slip)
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
    return Console(meters, buttons, (*hints, games, *COMMON_HINTS), ledger.balances)


def _meters(shown: View, ledger: Ledger, slip: BetSlip | None) -> list[Meter]:
    won = shown.outcome.amount if shown.outcome else 0
    # While a win counts up, the ledger already has the whole of it.
    is_counting = shown.outcome is not None and shown.balance < ledger.balances[-1]
    win = won if won or is_counting else ledger.last_win
    bet = Meter("BET", f"{shown.stake:,}", "muted")
    return [
        Meter("BALANCE", f"{shown.balance:,}"),
        Meter("LAST WIN", f"{win:,}", "gold" if won else "muted"),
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
