"""The rules, written once: what is `due`, and whether an event answers it.

Play checks each event here before it is saved, and every reader checks it here again.
"""

from collections.abc import Callable
from enum import Enum
from typing import Any

from vp_engine.errors import IllegalMoveError
from vp_engine.game import dealer
from vp_engine.game import events as ev
from vp_engine.game.limits import BUY_IN, LARGEST_BANKROLL, LONGEST_NAME
from vp_engine.game.protocol import Action, AskAction, AskBet, AskHold, Deal, Game, Settle, Step
from vp_engine.game.state import State, snapshot
from vp_engine.game.validators import fault_in_record
from vp_engine.poker.cards import Cards
from vp_engine.text import counted, is_printable, listed, quoted


class Chore(Enum):
    """The steps that the engine knows to be due without asking the game."""

    DRAW = "a draw"
    NEW_DECK = "a new deck"
    BUY_IN = "a buy-in"


Due = Step | Chore


def due(state: State, game: Game) -> Due:
    """Return what must happen next."""
    hand = state.hand
    if hand.events:
        return Chore.DRAW if type(hand.events[-1]) is ev.Held else game.step(hand)
    if state.rounds_left == 0:
        return Chore.NEW_DECK
    if not hand.balance:
        return Chore.BUY_IN
    step = game.step(hand)
    if type(step) is AskBet and step.least > largest_bet(step, hand.balance):
        return Chore.BUY_IN
    return step


def presumed(state: State, event: ev.Event) -> Due | None:
    """Take a missing game's word for what was due; cards and money can still be checked."""
    if state.is_open and type(state.hand.events[-1]) is ev.Held:
        return Chore.DRAW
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
            return Settle(result, amount)
        case ev.Shuffled() if not state.is_open:
            return Chore.NEW_DECK
        case ev.BoughtIn() if not state.is_open:
            return Chore.BUY_IN
    return None


def largest_bet(ask: AskBet, balance: int) -> int:
    """Return the most that the player can bet."""
    return balance if ask.most is None else min(ask.most, balance)


def next_cards(state: State, count: int) -> Cards:
    """Have the dealer choose the next cards."""
    assert state.game is not None
    hand = state.hand
    return dealer.choose(state.game.deck, hand.seen, count, state.start.seed, hand.number)


def discards(state: State) -> int:
    """Count the cards that the hold just made throws away."""
    hold = state.hand.events[-1]
    assert isinstance(hold, ev.Held)
    return len(state.hand.player) - len(hold.positions)


def check_start(start: ev.Started) -> None:
    """Refuse a first event that no game could have."""
    if len(start.player) > LONGEST_NAME:
        raise IllegalMoveError(f"a name may have {LONGEST_NAME} characters at most")
    _check_text(start.player, start.seed or "")
    if not 1 <= start.bankroll <= LARGEST_BANKROLL:
        raise IllegalMoveError(f"a bankroll is from 1 to {LARGEST_BANKROLL:,} coins")


def check_move(state: State, step: Due | None, event: ev.Event) -> None:
    """Refuse a move, one of `MOVES`, unless it answers the step that is due."""
    expected, check = MOVES[type(event)]
    if type(step) is not expected and step is not expected:
        name = ev.TAGS[type(event)].replace("_", "-")
        instead = f"{_describe(step)} is due" if step else "the game does not allow one"
        raise IllegalMoveError(f"this is no time for the {name}: {instead}")
    check(state, step, event)


def check_aside(state: State, event: ev.Event) -> None:
    """Refuse one of the events that no step calls for, if it is out of place."""
    match event:
        case ev.Started():
            raise IllegalMoveError("the game has already started")
        case ev.GameChosen() | ev.Checkpoint() if state.is_open:
            raise IllegalMoveError("the open hand must be finished first")
        case ev.GameChosen() if fault := fault_in_record(event):
            raise IllegalMoveError(fault)
        case ev.Checkpoint() if event.state != snapshot(state):
            raise IllegalMoveError("the checkpoint does not agree with the events before it")
        case ev.Coached() | ev.Abandoned() if not state.is_open:
            raise IllegalMoveError("no hand is open")
        case ev.Coached() if type(state.hand.events[-1]) is ev.Held:
            raise IllegalMoveError("the hold has already been made")
        case ev.Drilled():
            _check_text(event.variant, event.table)
            _check_positions(event.positions, len(event.cards))
        case ev.Examined():
            _check_test(event)


def _describe(step: Due) -> str:
    if isinstance(step, Chore):
        return step.value
    names = {AskBet: "a bet", AskHold: "a hold", AskAction: "an action", Deal: "a deal"}
    return names.get(type(step), "the payout")


def _check_text(*texts: str) -> None:
    """Keep control characters out of every state, so that no front end need fear a log."""
    for text in texts:
        if not is_printable(text):
            raise IllegalMoveError(f"the text {quoted(text)} holds a control character")


def _check_test(test: ev.Examined) -> None:
    _check_text(test.variant, test.table)
    if not 0 <= test.right <= test.hands:
        raise IllegalMoveError(f"a test cannot have {test.right} of {test.hands} right")


def _check_bet(state: State, ask: AskBet, bet: ev.BetPlaced) -> None:
    if bet.amount < ask.least:
        raise IllegalMoveError(f"the smallest bet is {counted(ask.least, 'coin')}")
    most = largest_bet(ask, state.balance)
    if bet.amount > most:
        limit = "the largest bet is" if most < state.balance else "the balance is only"
        raise IllegalMoveError(f"{limit} {counted(most, 'coin')}")


def _check_deal(state: State, deal: Deal, dealt: ev.Dealt) -> None:
    if dealt.seat != deal.seat:
        raise IllegalMoveError(f"these cards belong to the {deal.seat}, not the {dealt.seat}")
    _check_cards(state, deal.count, dealt.cards)


def _check_draw(state: State, _: Chore, drew: ev.Drew) -> None:
    _check_cards(state, discards(state), drew.cards)


def _check_cards(state: State, count: int, cards: Cards) -> None:
    assert state.game is not None
    if len(cards) != count:
        raise IllegalMoveError(f"the dealer owes {counted(count, 'card')}, not {len(cards)}")
    deck, seen = state.game.deck, state.hand.seen
    if state.start.seed is not None and count <= len(deck) - len(seen):
        if cards != (seeded := next_cards(state, count)):
            raise IllegalMoveError(f"the seed deals {' '.join(seeded)}, not {' '.join(cards)}")
        return
    try:
        dealer.unseen(deck, seen + cards)
    except ValueError:
        spent = next(card for card in cards if (seen + cards).count(card) > deck.count(card))
        raise IllegalMoveError(f"the deck has no {spent} left to deal") from None


def _check_hold(state: State, _: AskHold, held: ev.Held) -> None:
    _check_positions(held.positions, len(state.hand.player))


def _check_positions(positions: tuple[int, ...], size: int) -> None:
    previous = 0
    for position in positions:
        if not 1 <= position <= size:
            raise IllegalMoveError(f"there is no position {position}; they run from 1 to {size}")
        if position <= previous:
            raise IllegalMoveError("held positions must come in order, each once")
        previous = position


def _check_action(state: State, ask: AskAction, taken: ev.ActionTaken) -> None:
    _check_text(taken.action)
    stakes = {action.name: action.stake for action in ask.actions}
    if taken.action not in stakes:
        raise IllegalMoveError(f"you can {listed(stakes, 'or')}, but not {quoted(taken.action)}")
    stake = counted(stakes[taken.action], "coin")
    if taken.stake != stakes[taken.action]:
        raise IllegalMoveError(f"to {taken.action} stakes {stake}, not {taken.stake:,}")
    if taken.stake > state.balance:
        raise IllegalMoveError(f"to {taken.action} takes {stake}, which is more than the balance")


def _check_payout(_: State, settle: Settle, paid: ev.PaidOut) -> None:
    _check_text(paid.result + paid.words)
    if paid.result != settle.result or paid.amount != settle.payout:
        raise IllegalMoveError(
            f"the rules pay {settle.payout:,} for {settle.result}, "
            f"not {paid.amount:,} for {quoted(paid.result)}"
        )


def _check_buy_in(_state: State, _step: Chore, bought: ev.BoughtIn) -> None:
    if bought.amount != BUY_IN:
        raise IllegalMoveError(f"a buy-in is {BUY_IN:,} coins, not {bought.amount:,}")


MOVES: dict[type[ev.Event], tuple[type[Step] | Chore, Callable[[State, Any, Any], None]]] = {
    ev.BetPlaced: (AskBet, _check_bet),
    ev.Dealt: (Deal, _check_deal),
    ev.Held: (AskHold, _check_hold),
    ev.Drew: (Chore.DRAW, _check_draw),
    ev.ActionTaken: (AskAction, _check_action),
    ev.PaidOut: (Settle, _check_payout),
    ev.Shuffled: (Chore.NEW_DECK, lambda *_: None),
    ev.BoughtIn: (Chore.BUY_IN, _check_buy_in),
}
"""The events that answer a step: the step that each answers, and its own check."""
