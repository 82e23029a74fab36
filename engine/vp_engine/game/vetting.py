"""Catching a game that asks for the impossible, in words that tell its author what to fix."""

from vp_engine.game.events import SEATS
from vp_engine.game.limits import MOST_EVENTS_IN_A_HAND
from vp_engine.game.protocol import Action, AskAction, AskBet, AskHold, Deal, Settle
from vp_engine.game.rules import DealerStep, largest_bet
from vp_engine.game.state import State
from vp_engine.game.validators import all_are, is_line, is_whole


def fault_in(step: object, state: State) -> str | None:
    """Say why a step cannot be taken in this state, or return None if it can."""
    match step:
        case DealerStep():
            return None
        case _ if len(state.hand.events) >= MOST_EVENTS_IN_A_HAND:
            return f"its hand has no end after {MOST_EVENTS_IN_A_HAND:,} events; return Settle"
        case AskBet():
            return _in_bet(step, state)
        case AskHold():
            return _in_hold(state)
        case AskAction():
            return _in_actions(step, state)
        case Deal():
            return _in_deal(step, state)
        case Settle():
            return _in_settle(step, state)
    return f"step returned {step!r}; return AskBet, AskHold, AskAction, Deal or Settle"


def _cards_left(state: State) -> int:
    return len(state.game.deck) - len(state.hand.seen) if state.game else 0


def _in_bet(ask: AskBet, state: State) -> str | None:
    if not is_whole(ask.least, 1) or not (ask.most is None or is_whole(ask.most)):
        return f"{ask!r} needs whole numbers of coins, from 1 up"
    if ask.least > largest_bet(ask, state):
        return f"no bet answers {ask!r} with a balance of {state.balance}; check hand.balance first"
    return None


def _in_hold(state: State) -> str | None:
    if not state.hand.player:
        return "AskHold came before the player had cards; Deal them first"
    if _cards_left(state) < len(state.hand.player):
        return "the deck has too few cards left for a draw; raise round_size"
    return None


def _in_actions(ask: AskAction, state: State) -> str | None:
    if not all_are(Action, ask.actions) or not all(
        is_line(action.name) and is_whole(action.stake) for action in ask.actions
    ):
        return f"{ask!r} needs a tuple of Actions, each with a name and a whole stake of 0 or more"
    if not is_line(ask.prompt):
        return f"the prompt of {ask!r} must be one line of text"
    if len({action.name.lower() for action in ask.actions}) < len(ask.actions):
        return f"two actions in {ask!r} share a name"
    if all(action.stake > state.balance for action in ask.actions):
        return (
            f"a balance of {state.balance} affords none of {ask!r}; offer one that stakes nothing"
        )
    return None


def _in_deal(deal: Deal, state: State) -> str | None:
    seats = state.game.seats if state.game else {}
    if deal.seat not in list(seats):
        return f"{deal!r} names a seat that is not in Game.seats; the seats are {SEATS}"
    if not is_whole(deal.count, 1) or deal.count > _cards_left(state):
        return f"{deal!r} cannot be dealt from the {_cards_left(state)} cards that are left"
    if len(getattr(state.hand, deal.seat)) + deal.count > seats[deal.seat]:
        return f"{deal!r} overfills a seat that Game.seats gives {seats[deal.seat]} cards"
    return None


def _in_settle(settle: Settle, state: State) -> str | None:
    if not state.is_open:
        return "Settle came before anything had happened; start with AskBet or Deal"
    if not is_line(settle.result) or not is_whole(settle.payout):
        return f"{settle!r} needs a result's name and a whole payout of 0 or more"
    return None
