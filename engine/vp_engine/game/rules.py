"""The rules, written once: what is `due`, and whether an event answers it.

Play checks each event here before it is saved, and every reader checks it here again.
"""

from collections import Counter
from collections.abc import Callable
from enum import Enum
from typing import Any

from vp_engine.errors import IllegalMoveError
from vp_engine.game import dealer
from vp_engine.game import events as ev
from vp_engine.game.limits import BUY_IN, LARGEST_BANKROLL, LONGEST_NAME
from vp_engine.game.paylines import (
    first_roll,
    multipliers_in,
    payouts_of,
    read_rows,
    stake_without_fee,
)
from vp_engine.game.protocol import (
    Action,
    AskAction,
    AskBet,
    AskHold,
    Deal,
    Game,
    Rolling,
    Settle,
    Step,
)
from vp_engine.game.state import Hand, State, snapshot
from vp_engine.game.transitions import evolve
from vp_engine.game.validators import fault_in_record
from vp_engine.text import counted, is_printable, listed, quoted


class DealerStep(Enum):
    """The steps that the engine knows to be due without asking the game."""

    DRAW = "a draw"
    NEW_DECK = "a new deck"
    BUY_IN = "a buy-in"


Due = Step | DealerStep
_STEP_NAMES = {
    AskBet: "a bet",
    AskHold: "a hold",
    AskAction: "an action",
    Deal: "a deal",
    Rolling: "a roll",
}


def due(state: State, game: Game) -> Due:
    """Return what must happen next."""
    hand = state.hand
    if hand.events:
        return _dealer_step(state) or game.step(hand)
    if state.rounds_left == 0:
        return DealerStep.NEW_DECK
    if not hand.balance and _least_stake(state):  # A stage that is paid for needs no coins.
        return DealerStep.BUY_IN
    step = game.step(hand)
    if type(step) is AskBet and step.least > largest_bet(step, state):
        return DealerStep.BUY_IN
    return step


def _dealer_step(state: State) -> DealerStep | Rolling | None:
    """Return the step that an open hand needs, if it is not the game's to name."""
    hand = state.hand
    if type(hand.events[-1]) is ev.Held:
        return DealerStep.DRAW
    if hand.carried and (outcomes := dealer.rolls_due(state)):
        return Rolling(outcomes)
    return None


def _least_stake(state: State) -> int:
    assert state.game is not None
    return state.game.stake(1, state.hand.carried)


def presumed(state: State, event: ev.Event) -> Due | None:
    """Take a missing game's word for what was due; cards and money can still be checked."""
    if state.is_open and (step := _dealer_step(state)):
        return step
    match event:
        case ev.BetPlaced():
            return AskBet()
        case ev.Dealt(seat, cards):
            return Deal(seat, len(cards))
        case ev.Rolled() if state.game and (first := first_roll(state.game, state.hand)):
            is_just_dealt = type(state.hand.events[-1]) is ev.Dealt
            return Rolling(first.if_dealt) if first.if_dealt and is_just_dealt else None
        case ev.Held():
            return AskHold()
        case ev.ActionTaken(action, stake) if stake >= 0:
            return AskAction((Action(action, stake),))
        case ev.PaidOut(result, amount) if state.is_open and amount >= 0:
            return Settle(result, amount, rows=event.rows)
        case ev.Shuffled() if not state.is_open:
            return DealerStep.NEW_DECK
        case ev.BoughtIn() if not state.is_open:
            return DealerStep.BUY_IN
    return None


def largest_bet(ask: AskBet, state: State) -> int:
    """Return the most that the player can bet on each line."""
    assert state.game is not None
    if state.game.feature:
        return ev.FULL_BET if _least_stake(state) <= state.balance else 0
    affordable = state.balance // state.game.lines
    return affordable if ask.most is None else min(ask.most, affordable)


def bet_event(state: State, bet: int, *, without_fee: bool = False) -> ev.BetPlaced:
    """Make the event for a bet on each line."""
    if without_fee:
        if state.game is None or (stake := stake_without_fee(state.game)) is None:
            raise IllegalMoveError("this machine has no fee that can be left out")
        return ev.BetPlaced(stake, bet, without_fee=True)
    if state.game is None or state.game.is_plain:
        return ev.BetPlaced(bet)
    return ev.BetPlaced(state.game.stake(bet, state.hand.carried), bet)


def check_move(state: State, step: Due | None, event: ev.Event) -> None:
    """Refuse a move, one of `MOVES`, unless it answers the step that is due."""
    expected, check = MOVES[type(event)]
    if type(step) is not expected and step is not expected:
        name = ev.TAGS[type(event)].replace("_", "-")
        instead = f"{_describe(step)} is due" if step else "the game does not allow one"
        raise IllegalMoveError(f"this is no time for the {name}: {instead}")
    check(state, step, event)


def _describe(step: Due) -> str:
    if isinstance(step, DealerStep):
        return step.value
    return _STEP_NAMES.get(type(step), "the payout")


def _check_bet(state: State, ask: AskBet, placed: ev.BetPlaced) -> None:
    game, bet = state.game, placed.bet
    assert game is not None
    if game.feature and bet != ev.FULL_BET:
        raise IllegalMoveError(f"{game.feature.title} takes five coins a line, and any fee")
    if bet < ask.least:
        raise IllegalMoveError(f"the smallest bet is {counted(ask.least, 'coin')}")
    if bet > (most := largest_bet(ask, state)):
        if game.is_plain:
            limit = "the largest bet is" if most < state.balance else "the balance is only"
            raise IllegalMoveError(f"{limit} {counted(most, 'coin')}")
        limit = "the largest bet is" if most == ask.most else "the balance covers only"
        raise IllegalMoveError(f"{limit} {counted(most, 'coin')} a line")
    if placed.per_line is None and game.is_plain and not placed.without_fee:
        return
    if placed != (owed := bet_event(state, bet, without_fee=placed.without_fee)):
        stake = counted(owed.amount, "coin")
        raise IllegalMoveError(f"a bet of {bet:,} on this machine stakes {stake}")


def _check_hold(state: State, _: AskHold, held: ev.Held) -> None:
    check_positions(held.positions, len(state.hand.player))


def _check_action(state: State, ask: AskAction, taken: ev.ActionTaken) -> None:
    check_text(taken.action)
    stakes = {action.name: action.stake for action in ask.actions}
    if taken.action not in stakes:
        raise IllegalMoveError(f"you can {listed(stakes, 'or')}, but not {quoted(taken.action)}")
    stake = counted(stakes[taken.action], "coin")
    if taken.stake != stakes[taken.action]:
        raise IllegalMoveError(f"to {taken.action} stakes {stake}, not {taken.stake:,}")
    if taken.stake > state.balance:
        raise IllegalMoveError(f"to {taken.action} takes {stake}, which is more than the balance")


def _check_payout(state: State, settle: Settle, paid: ev.PaidOut) -> None:
    check_text(paid.result + paid.words)
    if paid.result != settle.result or paid.amount != settle.payout:
        raise IllegalMoveError(
            f"the rules pay {settle.payout:,} for {settle.result}, "
            f"not {paid.amount:,} for {quoted(paid.result)}"
        )
    assert state.game is not None
    if paid.rows or not state.game.is_plain:
        if paid.rows != settle.rows:
            raise IllegalMoveError(
                f"the lines make the rows {settle.rows}, not {quoted(paid.rows)}"
            )
        _check_lines_paid(state.game, state.hand, paid)


def _check_lines_paid(game: ev.GameChosen, hand: Hand, paid: ev.PaidOut) -> None:
    """Check the amount by the recorded pays and multipliers, which takes no plugin."""
    if game.is_plain or not hand.draws:
        raise IllegalMoveError("only lines that have drawn are paid by their rows")
    multipliers = multipliers_in(game, hand)
    try:
        total = sum(payouts_of(game.pays, hand.bet, read_rows(game.pays, paid.rows), multipliers))
    except ValueError:
        raise IllegalMoveError("the payout must name one pay row for each line") from None
    if paid.amount != total:
        raise IllegalMoveError(f"the lines pay {total:,}, not {paid.amount:,}")


def _check_buy_in(_state: State, _step: DealerStep, bought: ev.BoughtIn) -> None:
    if bought.amount != BUY_IN:
        raise IllegalMoveError(f"a buy-in is {BUY_IN:,} coins, not {bought.amount:,}")


MOVES: dict[type[ev.Event], tuple[type[Step] | DealerStep, Callable[[State, Any, Any], None]]] = {
    ev.BetPlaced: (AskBet, _check_bet),
    ev.Rolled: (Rolling, dealer.check_roll),
    ev.Dealt: (Deal, dealer.check_deal),
    ev.Held: (AskHold, _check_hold),
    ev.Drew: (DealerStep.DRAW, dealer.check_draw),
    ev.ActionTaken: (AskAction, _check_action),
    ev.PaidOut: (Settle, _check_payout),
    ev.Shuffled: (DealerStep.NEW_DECK, lambda *_: None),
    ev.BoughtIn: (DealerStep.BUY_IN, _check_buy_in),
}
"""The events that answer a step: the step that each answers, and its own check."""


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
    hands = saved.hands, saved.lost, saved.hands - saved.lost
    if min(*hands, saved.balance, saved.bought, *saved.bets.values()) < 0:
        raise IllegalMoveError("the checkpoint counts hands or coins below zero")
    if Counter(saved.seen) - Counter(saved.game.deck if saved.game else ()):
        raise IllegalMoveError("the checkpoint has seen cards that its deck does not hold")


def check_later(before: State, after: ev.Snapshot) -> None:
    """Refuse a state that no hands could have led to."""
    if after.start != before.start or after.hands < before.hands or after.bought < before.bought:
        raise IllegalMoveError("the game after the gap is not a later state of the one before it")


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
        case ev.Gap():
            _check_gap(state, event)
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
    if len(carried) != len(game.start if game else ()) or not values.issuperset(carried):
        raise IllegalMoveError("a checkpoint has the lines carry what this machine cannot")


def _check_gap(state: State, gap: ev.Gap) -> None:
    check_text(gap.reason)
    if gap.first_hand != state.hand.number:
        raise IllegalMoveError(f"the gap must begin at hand {state.hand.number:,}")
    if after := gap.state:
        check_snapshot(after)
        check_later(state, after)
        if after.hands - after.lost != state.hands - state.lost:
            raise IllegalMoveError("the gap miscounts the hands that were lost")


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
