"""`evolve`, which applies one fact to a state, and what a change of game leaves waiting."""

from collections.abc import Callable
from hashlib import shake_128
from typing import Any

from msgspec.structs import replace

from vp_engine.game import events as ev
from vp_engine.game.paylines import carried_after, read_draws, read_rows
from vp_engine.game.state import Hand, State, restore
from vp_engine.poker.cards import Cards
from vp_engine.text import listed

_MOST_LISTED = 5
_KEY_BYTES = 8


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
    waiting = {each.machine: each for each in state.waiting}
    if (left := state.game) and (words := waiting_words(left, state.hand.carried)):
        key = machine_key(left)
        waiting[key] = ev.Waiting(key, state.hand.carried, f"{words} on {left.machine_name}")
    found = waiting.pop(machine_key(event), None) if event.feature else None
    hand = replace(state.hand, seen=(), carried=found.carried if found else event.start)
    return replace(state, hand=hand, game=event, last=None, rounds=(), waiting=(*waiting.values(),))


def _shuffled(state: State, _: ev.Event) -> State:
    return replace(state, hand=replace(state.hand, seen=()), last=None, rounds=())


def _bought_in(state: State, event: ev.BoughtIn) -> State:
    hand = replace(state.hand, balance=state.balance + event.amount)
    lapsed = frozenset(variant for variant, bet in state.bets.items() if bet != ev.FULL_BET)
    return replace(state, hand=hand, bought=state.bought + event.amount, lapsed_bets=lapsed)


def _bet_placed(state: State, event: ev.BetPlaced) -> State:
    hand, game, bet = state.hand, state.game, event.bet
    if game and not hand.stake:
        if state.bets.get(game.variant) != bet:
            state = replace(state, bets={**state.bets, game.variant: bet})
        if game.variant in state.lapsed_bets:
            state = replace(state, lapsed_bets=state.lapsed_bets - {game.variant})
    if event.without_fee:
        hand = replace(hand, without_fee=True)
    return replace(state, hand=_staked(hand, event.amount, event, bet=hand.bet or bet))


def _rolled(state: State, event: ev.Rolled) -> State:
    hand = state.hand
    rolled = {"second_roll" if hand.player else "roll": event.outcome}
    return replace(state, hand=replace(hand, events=(*hand.events, event), **rolled))


def _action_taken(state: State, event: ev.ActionTaken) -> State:
    hand = _staked(state.hand, event.stake, event, bet=state.hand.bet)
    return replace(state, hand=replace(hand, actions=(*hand.actions, event.action)))


def _staked(hand: Hand, coins: int, event: ev.Event, *, bet: int) -> Hand:
    balance, stake = hand.balance - coins, hand.stake + coins
    return replace(hand, balance=balance, stake=stake, bet=bet, events=(*hand.events, event))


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
    assert state.game is not None
    feature, lines = state.game.feature, state.game.lines
    drawn = [event.cards]
    if (takers := (feature and feature.grid_rows) or lines) > 1:
        drawn += read_draws(event.others, takers - 1)
    player, *others = [after_draw(hand.player, hold.positions, cards) for cards in drawn]
    grid: list[Cards] = []
    if feature and (paths := feature.paths):
        dealt_row = paths[0][0]
        grid = [*others[:dealt_row], player, *others[dealt_row:]]
        others = [tuple([grid[row][at] for at, row in enumerate(path)]) for path in paths[1:lines]]
    hand = replace(
        hand,
        player=player,
        others=tuple(others),
        grid=tuple(grid),
        draws=hand.draws + 1,
        seen=hand.seen + event.cards,
        events=(*hand.events, event),
    )
    return replace(state, hand=hand)


def _paid_out(state: State, event: ev.PaidOut) -> State:
    hand, game = state.hand, state.game
    if game is None or game.feature is None:
        return _ended(state, event, event.amount, ())
    rows = read_rows(game.pays, event.rows)
    return _ended(state, event, event.amount, carried_after(game, hand, rows))


def _abandoned(state: State, event: ev.Abandoned) -> State:
    return _ended(state, event, 0, state.game.start if state.game else ())


def _ended(state: State, event: ev.Event, payout: int, carried: tuple[int, ...]) -> State:
    hand = state.hand
    last = replace(hand, balance=hand.balance + payout, events=(*hand.events, event))
    if state.game is None or state.game.round_size is None:
        return replace(state, hand=Hand(hand.number + 1, last.balance, carried=carried), last=last)
    following = Hand(hand.number + 1, last.balance, hand.seen)
    return replace(state, hand=following, last=last, rounds=(*state.rounds, payout - hand.stake))


_APPLY: dict[type[ev.Event], Callable[[State, Any], State]] = {
    ev.GameChosen: _game_chosen,
    ev.Shuffled: _shuffled,
    ev.BoughtIn: _bought_in,
    ev.BetPlaced: _bet_placed,
    ev.Rolled: _rolled,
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
    ev.Gap: lambda state, event: restore(event.state) if event.state else state,
}


def machine_key(record: ev.GameChosen) -> str:
    """Identify a machine with a feature by its figures, however its table was named or typed.

    Checkpoints hold this key, so it is part of the log format.
    """
    assert record.feature is not None
    figures: list[object] = [record.variant, record.lines, record.feature.name]
    figures += [pay.per_coin for pay in record.pays]
    for state in record.feature.states:
        figures += [state.value, state.stake, state.multiplier]
        for roll in state.every_roll:
            figures += [roll.name, roll.weight, roll.multiplier, *roll.carries]
    return shake_128(" ".join(map(str, figures)).encode()).hexdigest(_KEY_BYTES)


def waiting_words(record: ev.GameChosen, carried: tuple[int, ...]) -> str:
    """Say what waits for a machine's next hand, or return "" if nothing does."""
    feature = record.feature
    if feature is None or not (values := [value for value in carried if value != feature.start]):
        return ""
    states = sorted(map(feature.state, values), key=lambda state: -state.multiplier)
    are_multipliers = all(state.label == f"{state.multiplier}x" for state in states)
    labels = listed(state.label for state in states)
    noun = "streak" if feature.has_queues else "multiplier" if are_multipliers else ""
    if len(states) > _MOST_LISTED:
        what = f"{noun + 's' if noun else 'bonuses'} for {len(states)} lines"
    elif noun:
        what = f"{noun}s of {labels}" if states[1:] else f"a {noun} of {labels}"
    else:
        what = labels
    paid_for = "" if record.stake(ev.FULL_BET, carried) else "paid for and "
    return f"{what} {'are' if states[1:] else 'is'} {paid_for}waiting"
