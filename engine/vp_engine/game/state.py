"""The state of a game, and `evolve`, which applies one fact to it. No rules live here.

`Hand` and `State` are msgspec structs because each event replaces them, and msgspec does that
many times faster than attrs.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from vp_engine.game import events as ev
from vp_engine.poker.cards import Cards


class Hand(Struct, frozen=True, gc=False):
    """The hand in play: all that a game needs in order to name its next step."""

    number: int
    balance: int
    """What the player has left to stake."""
    seen: Cards = ()
    """Every card shown since the deck was fresh, this hand's included."""
    stake: int = 0
    player: Cards = ()
    dealer: Cards = ()
    board: Cards = ()
    draws: int = 0
    actions: tuple[str, ...] = ()
    events: tuple[ev.Event, ...] = ()


class State(Struct, frozen=True, gc=False):
    """What a log's events add up to."""

    start: ev.Started
    hand: Hand
    """The open hand, or the next one if it has no events yet."""
    game: ev.GameChosen | None = None
    last: Hand | None = None
    """The hand that has just ended, while its cards still lie on the table."""
    bought: int = 0
    bets: dict[str, int] = {}
    """The last opening bet in each variant."""
    rounds: tuple[int, ...] = ()
    """Coins won or lost in each round of a deck that is played down."""

    @property
    def balance(self) -> int:
        return self.hand.balance

    @property
    def hands(self) -> int:
        """How many hands have ended."""
        return self.hand.number - 1

    @property
    def is_open(self) -> bool:
        return bool(self.hand.events)

    @property
    def rounds_left(self) -> int | None:
        """How many more rounds the deck can supply, or None if each hand has a fresh deck."""
        if self.game is None or self.game.round_size is None:
            return None
        hand = self.hand
        shown = len(hand.player + hand.dealer + hand.board)
        owed = max(self.game.round_size - shown, 0) if hand.events else 0
        return max(len(self.game.deck) - len(hand.seen) - owed, 0) // self.game.round_size


def begin(start: ev.Started) -> State:
    """Return the state after a log's first event."""
    return State(start, Hand(1, start.bankroll))


def snapshot(state: State) -> ev.Snapshot:
    """Record a state between hands."""
    return ev.Snapshot(
        start=state.start,
        game=state.game,
        hands=state.hands,
        balance=state.balance,
        bought=state.bought,
        bets=state.bets,
        seen=state.hand.seen,
        rounds=state.rounds,
    )


def restore(saved: ev.Snapshot) -> State:
    """Undo `snapshot`."""
    hand = Hand(saved.hands + 1, saved.balance, saved.seen)
    return State(saved.start, hand, saved.game, None, saved.bought, saved.bets, saved.rounds)


def evolve(state: State, event: ev.Event) -> State:
    """Return the state after one more event."""
    return _APPLY[type(event)](state, event)


def after_draw(cards: Cards, held: tuple[int, ...], drawn: Cards) -> Cards:
    """Return a hand with the drawn cards in the places of those not held."""
    final = list(drawn)
    for position in held:
        final.insert(position - 1, cards[position - 1])
    return tuple(final)


def _game_chosen(state: State, event: ev.GameChosen) -> State:
    return replace(_shuffled(state, event), game=event)


def _shuffled(state: State, _: ev.Event) -> State:
    return replace(state, hand=replace(state.hand, seen=()), last=None, rounds=())


def _bought_in(state: State, event: ev.BoughtIn) -> State:
    hand = replace(state.hand, balance=state.balance + event.amount)
    return replace(state, hand=hand, bought=state.bought + event.amount)


def _bet_placed(state: State, event: ev.BetPlaced) -> State:
    bets, game = state.bets, state.game
    if game and not state.hand.stake and bets.get(game.variant) != event.amount:
        bets = {**bets, game.variant: event.amount}
    return replace(state, hand=_staked(state.hand, event.amount, event), bets=bets)


def _action_taken(state: State, event: ev.ActionTaken) -> State:
    hand = _staked(state.hand, event.stake, event)
    return replace(state, hand=replace(hand, actions=(*hand.actions, event.action)))


def _staked(hand: Hand, coins: int, event: ev.Event) -> Hand:
    events = (*hand.events, event)
    return replace(hand, balance=hand.balance - coins, stake=hand.stake + coins, events=events)


def _dealt(state: State, event: ev.Dealt) -> State:
    hand = state.hand
    seat = {event.seat: getattr(hand, event.seat) + event.cards}
    hand = replace(hand, seen=hand.seen + event.cards, events=(*hand.events, event), **seat)
    return replace(state, hand=hand)


def _noted(state: State, event: ev.Event) -> State:
    return replace(state, hand=replace(state.hand, events=(*state.hand.events, event)))


def _drew(state: State, event: ev.Drew) -> State:
    hand = state.hand
    hold = hand.events[-1]
    assert isinstance(hold, ev.Held)
    hand = replace(
        hand,
        player=after_draw(hand.player, hold.positions, event.cards),
        draws=hand.draws + 1,
        seen=hand.seen + event.cards,
        events=(*hand.events, event),
    )
    return replace(state, hand=hand)


def _paid_out(state: State, event: ev.PaidOut) -> State:
    return _ended(state, event, event.amount)


def _abandoned(state: State, event: ev.Abandoned) -> State:
    return _ended(state, event, 0)


def _ended(state: State, event: ev.Event, payout: int) -> State:
    hand = state.hand
    last = replace(hand, balance=hand.balance + payout, events=(*hand.events, event))
    if state.game is None or state.game.round_size is None:
        return replace(state, hand=Hand(hand.number + 1, last.balance), last=last)
    following = Hand(hand.number + 1, last.balance, hand.seen)
    return replace(state, hand=following, last=last, rounds=(*state.rounds, payout - hand.stake))


_APPLY: dict[type[ev.Event], Callable[[State, Any], State]] = {
    ev.GameChosen: _game_chosen,
    ev.Shuffled: _shuffled,
    ev.BoughtIn: _bought_in,
    ev.BetPlaced: _bet_placed,
    ev.Dealt: _dealt,
    ev.Held: _noted,
    ev.Drew: _drew,
    ev.ActionTaken: _action_taken,
    ev.Coached: _noted,
    ev.PaidOut: _paid_out,
    ev.Abandoned: _abandoned,
    ev.Drilled: lambda state, _: state,
    ev.Examined: lambda state, _: state,
    ev.Checkpoint: lambda _, event: restore(event.state),
}
