"""Checks on the events that no step calls for: the start, a change of game, a drill and so on."""

from collections import Counter

from vp_engine.errors import IllegalMoveError
from vp_engine.game import events as ev
from vp_engine.game.limits import LARGEST_BANKROLL, LONGEST_NAME
from vp_engine.game.paylines import first_values
from vp_engine.game.state import State, snapshot
from vp_engine.game.transitions import evolve
from vp_engine.game.validators import fault_in_record
from vp_engine.text import is_printable, quoted


def check_start(start: ev.Started) -> None:
    """Refuse a first event that no game could have."""
    if len(start.player) > LONGEST_NAME:
        raise IllegalMoveError(f"a name may have {LONGEST_NAME} characters at most")
    check_text(start.player, start.seed)
    if not 1 <= start.bankroll <= LARGEST_BANKROLL:
        raise IllegalMoveError(f"a bankroll is from 1 to {LARGEST_BANKROLL:,} coins")


def check_snapshot(saved: ev.Snapshot) -> None:
    """Refuse a checkpoint's state if it could not be played on or shown."""
    check_start(saved.start)
    check_text(*(each.words for each in saved.waiting))
    _check_game(saved.game)
    _check_carried(saved.game, saved.carried)
    if min(saved.hands, saved.balance, saved.bought, *saved.bets.values()) < 0:
        raise IllegalMoveError("the checkpoint counts hands or coins below zero")
    if Counter(saved.seen) - Counter(saved.game.deck if saved.game else ()):
        raise IllegalMoveError("the checkpoint has seen cards that its deck does not hold")


def check_bookkeeping(state: State, event: ev.Event) -> None:
    """Refuse an event that is not a move, if it is out of place."""
    match event:
        case ev.Started():
            raise IllegalMoveError("the game has already started")
        case ev.GameChosen() | ev.Checkpoint() if state.is_open:
            raise IllegalMoveError("the open hand must be finished first")
        case ev.GameChosen():
            _check_game(event)
            # What waited may have come from a checkpoint, which knows its machine only by a key.
            _check_carried(event, evolve(state, event).hand.carried)
        case ev.Checkpoint():
            if event.state != snapshot(state):
                raise IllegalMoveError("the checkpoint does not agree with the events before it")
            check_snapshot(event.state)
        case ev.Coached() | ev.Abandoned() if not state.is_open:
            raise IllegalMoveError("no hand is open")
        case ev.Coached() if type(state.hand.events[-1]) is ev.Held:
            raise IllegalMoveError("the hold has already been made")
        case ev.Drilled():
            _check_drill(event)
        case ev.Examined():
            _check_test(event)


def check_text(*texts: str | None) -> None:
    """Keep control characters out of every state, so that no front end need fear a log."""
    for text in texts:
        if text and not is_printable(text):
            raise IllegalMoveError(f"the text {quoted(text)} holds a control character")


def check_positions(positions: tuple[int, ...], size: int) -> None:
    """Refuse a hold unless it names cards of the hand, in order."""
    previous = 0
    for position in positions:
        if not 1 <= position <= size:
            raise IllegalMoveError(f"there is no position {position}; they run from 1 to {size}")
        if position <= previous:
            raise IllegalMoveError("held positions must come in order, each once")
        previous = position


def _check_game(game: ev.GameChosen | None) -> None:
    if game and (fault := fault_in_record(game)):
        raise IllegalMoveError(fault)


def _check_carried(game: ev.GameChosen | None, carried: tuple[int, ...]) -> None:
    values = {state.value for state in game.feature.states} if game and game.feature else set()
    if len(carried) != len(first_values(game) if game else ()) or not values.issuperset(carried):
        raise IllegalMoveError("a checkpoint has the lines carry what this machine cannot")


def _check_drill(drill: ev.Drilled) -> None:
    check_text(drill.variant, drill.table, drill.roll, drill.chart, drill.line, drill.tolerance)
    check_positions(drill.positions, len(drill.cards))
    _check_game(drill.game)
    if drill.bet is not None and drill.bet < 1:
        raise IllegalMoveError(f"a drill cannot have a bet of {drill.bet}")


def _check_test(test: ev.Examined) -> None:
    check_text(test.variant, test.table, test.chart, test.focus, test.tolerance)
    _check_game(test.game)
    if not 0 <= test.right <= test.hands:
        raise IllegalMoveError(f"a test cannot have {test.right} of {test.hands} right")
