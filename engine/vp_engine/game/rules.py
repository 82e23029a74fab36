"""The rules, written once: what is `due`, and whether an event answers it.

Play checks each event here before it is saved, and every reader checks it here again.
"""

from collections.abc import Callable
from enum import Enum
from typing import Any

from vp_engine.errors import IllegalMoveError
from vp_engine.game import chance
from vp_engine.game import events as ev
from vp_engine.game.bookkeeping import check_positions, check_text
from vp_engine.game.limits import BUY_IN
from vp_engine.game.paylines import multipliers_of, payouts_of, read_rows, stake_of
from vp_engine.game.protocol import Action, AskAction, AskBet, AskHold, Deal, Game, Settle, Step
from vp_engine.game.state import Hand, State
from vp_engine.text import counted, listed, quoted


class DealerStep(Enum):
    """The steps that the engine knows to be due without asking the game."""

    ROLL = "a roll"
    DRAW = "a draw"
    NEW_DECK = "a new deck"
    BUY_IN = "a buy-in"


Due = Step | DealerStep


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


def _dealer_step(state: State) -> DealerStep | None:
    """Return the step that an open hand needs, if it is not the game's to name."""
    hand = state.hand
    if type(hand.events[-1]) is ev.Held:
        return DealerStep.DRAW
    if hand.carried and hand.roll is None and len(chance.rolls(state)) > 1:
        return DealerStep.ROLL
    return None


def _least_stake(state: State) -> int:
    assert state.game is not None
    return stake_of(state.game, 1, state.hand.carried)


def presumed(state: State, event: ev.Event) -> Due | None:
    """Take a missing game's word for what was due; cards and money can still be checked."""
    if state.is_open and (step := _dealer_step(state)):
        return step
    match event:
        case ev.BetPlaced():
            return AskBet()
        case ev.Dealt(seat, cards):
            return Deal(seat, len(cards))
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


def bet_event(state: State, bet: int) -> ev.BetPlaced:
    """Make the event for a bet on each line."""
    if state.game is None or state.game.is_plain:
        return ev.BetPlaced(bet)
    return ev.BetPlaced(stake_of(state.game, bet, state.hand.carried), bet)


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
    names = {AskBet: "a bet", AskHold: "a hold", AskAction: "an action", Deal: "a deal"}
    return names.get(type(step), "the payout")


def _check_bet(state: State, ask: AskBet, placed: ev.BetPlaced) -> None:
    game, bet = state.game, placed.bet
    assert game is not None
    if game.feature and bet != ev.FULL_BET:
        raise IllegalMoveError(f"{game.feature.title} is played at {ev.FULL_BET} coins a line")
    if bet < ask.least:
        raise IllegalMoveError(f"the smallest bet is {counted(ask.least, 'coin')}")
    if bet > (most := largest_bet(ask, state)):
        if game.is_plain:
            limit = "the largest bet is" if most < state.balance else "the balance is only"
            raise IllegalMoveError(f"{limit} {counted(most, 'coin')}")
        limit = "the largest bet is" if most == ask.most else "the balance covers only"
        raise IllegalMoveError(f"{limit} {counted(most, 'coin')} a line")
    if placed.per_line is None and game.is_plain:
        return
    if placed != (owed := bet_event(state, bet)):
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
    multipliers = multipliers_of(game, hand.carried, hand.roll)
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
    ev.Rolled: (DealerStep.ROLL, chance.check_roll),
    ev.Dealt: (Deal, chance.check_deal),
    ev.Held: (AskHold, _check_hold),
    ev.Drew: (DealerStep.DRAW, chance.check_draw),
    ev.ActionTaken: (AskAction, _check_action),
    ev.PaidOut: (Settle, _check_payout),
    ev.Shuffled: (DealerStep.NEW_DECK, lambda *_: None),
    ev.BoughtIn: (DealerStep.BUY_IN, _check_buy_in),
}
"""The events that answer a step: the step that each answers, and its own check."""
