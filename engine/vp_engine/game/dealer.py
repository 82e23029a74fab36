"""The events that chance decides: making each one, and checking one that a log holds.

The dealer chooses each card at the moment it is shown, so there is nothing to peek at.
"""

import os
from bisect import bisect_right
from collections import Counter
from hashlib import shake_128
from itertools import accumulate
from struct import unpack_from

from vp_engine.errors import IllegalMoveError
from vp_engine.game import events as ev
from vp_engine.game.feature_rules import Roll
from vp_engine.game.paylines import read_draws, spell_draws
from vp_engine.game.protocol import Deal
from vp_engine.game.state import State
from vp_engine.poker.cards import Card, Cards
from vp_engine.text import counted, listed, quoted

_WORD = 8  # bytes; a 64-bit word modulo 54 or less is even to one part in 10**17


def unseen(deck: Cards, seen: Cards) -> list[Card]:
    """List the cards that may still come, in the deck's order."""
    cards = list(deck)
    for card in seen:
        cards.remove(card)
    return cards


def choose(deck: Cards, seen: Cards, count: int, seed: str | None, hand: int) -> Cards:
    """Pick cards evenly from those not seen."""
    return _pick(unseen(deck, seen), _words(seed, hand, len(seen), count))


def choose_for_others(
    deck: Cards, seen: Cards, count: int, seed: str | None, hand: int, lines: int
) -> list[Cards]:
    """Pick cards for each line after the first, from its own copy of those not seen."""
    cards = unseen(deck, seen)
    streams = (f"{hand}:{line}" for line in range(2, lines + 1))
    return [_pick(cards.copy(), _words(seed, stream, len(seen), count)) for stream in streams]


def _roll(weights: list[int], seed: str | None, hand: int) -> int:
    """Pick an index, with odds in proportion to the weights."""
    (word,) = _words(seed, f"{hand}:roll", 0, 1)
    return bisect_right(list(accumulate(weights)), word % sum(weights))


def _pick(cards: list[Card], words: tuple[int, ...]) -> Cards:
    return tuple([cards.pop(word % len(cards)) for word in words])


def _words(seed: str | None, stream: int | str, first: int, count: int) -> tuple[int, ...]:
    """Return random numbers. Those that a seed gives are part of the log format."""
    size = _WORD * (first + count)
    data = os.urandom(size) if seed is None else shake_128(f"{seed}:{stream}".encode()).digest(size)
    return unpack_from(f">{count}Q", data, _WORD * first)


def next_cards(state: State, count: int) -> Cards:
    """Have the dealer choose the next cards."""
    assert state.game is not None
    hand = state.hand
    return choose(state.game.deck, hand.seen, count, state.start.seed, hand.number)


def next_draw(state: State) -> ev.Drew:
    """Replace the discards, on every line."""
    count = _discards(state)
    return ev.Drew(next_cards(state, count), spell_draws(_other_draws(state, count)))


def rolls(state: State) -> tuple[Roll, ...]:
    """Return the ways in which this hand's roll can come out."""
    assert state.game
    assert state.game.feature
    return state.game.feature.state(state.hand.carried[0]).rolls


def next_roll(state: State) -> ev.Rolled:
    """Have the dealer roll."""
    outcomes = rolls(state)
    index = _roll([roll.weight for roll in outcomes], state.start.seed, state.hand.number)
    return ev.Rolled(outcomes[index].name)


def check_roll(state: State, _: object, rolled: ev.Rolled) -> None:
    """Refuse a roll that the feature, or the seed, could not give."""
    names = [roll.name for roll in rolls(state)]
    if rolled.outcome not in names:
        raise IllegalMoveError(f"the roll is {listed(names, 'or')}, not {quoted(rolled.outcome)}")
    if state.start.seed is not None and rolled != (seeded := next_roll(state)):
        raise IllegalMoveError(f"the seed rolls {seeded.outcome}, not {rolled.outcome}")


def check_deal(state: State, deal: Deal, dealt: ev.Dealt) -> None:
    """Refuse cards that the deck, or the seed, could not deal."""
    if dealt.seat != deal.seat:
        raise IllegalMoveError(f"these cards belong to the {deal.seat}, not the {dealt.seat}")
    _check_cards(state, deal.count, dealt.cards)


def check_draw(state: State, _: object, drew: ev.Drew) -> None:
    """Likewise, for each line of a draw."""
    assert state.game is not None
    count = _discards(state)
    _check_cards(state, count, drew.cards)
    if drew.others or state.game.lines > 1:
        _check_other_lines(state, count, drew.others)


def _discards(state: State) -> int:
    hold = state.hand.events[-1]
    assert isinstance(hold, ev.Held)
    return len(state.hand.player) - len(hold.positions)


def _other_draws(state: State, count: int) -> list[Cards]:
    game, hand, seed = state.game, state.hand, state.start.seed
    assert game is not None
    if game.lines == 1:
        return []
    return choose_for_others(game.deck, hand.seen, count, seed, hand.number, game.lines)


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
        unseen(deck, seen + cards)
    except ValueError:
        spent = next(card for card in cards if (seen + cards).count(card) > deck.count(card))
        raise IllegalMoveError(f"the deck has no {spent} left to deal") from None


def _check_other_lines(state: State, count: int, spelt: str) -> None:
    assert state.game is not None
    others = state.game.lines - 1
    try:
        draws = read_draws(spelt, others)
    except KeyError as error:
        raise IllegalMoveError(f"there is no card {quoted(error.args[0])}") from None
    if len(draws) != others or any(len(cards) != count for cards in draws):
        owed = f"{counted(count, 'card')} to each of {counted(state.game.lines, 'line')}"
        raise IllegalMoveError(f"the dealer owes {owed}")
    if state.start.seed is not None:
        pairs = zip(draws, _other_draws(state, count), strict=True)
        for line, (cards, seeded) in enumerate(pairs, 2):
            if cards != seeded:
                raise IllegalMoveError(
                    f"the seed deals line {line} {' '.join(seeded)}, not {' '.join(cards)}"
                )
        return
    left = Counter(unseen(state.game.deck, state.hand.seen))
    for line, cards in enumerate(draws, 2):
        for card in cards:
            if cards.count(card) > left[card]:
                raise IllegalMoveError(f"the deck has no {card} left to deal to line {line}")
