"""The events that chance decides: making each one, and checking one that a log holds.

The dealer chooses each card at the moment it is shown, so there is nothing to peek at.
"""

import os
from bisect import bisect_right
from collections import Counter
from hashlib import shake_128
from itertools import accumulate, chain
from struct import unpack_from

from vp_engine.errors import IllegalMoveError
from vp_engine.game import events as ev
from vp_engine.game.feature_rules import Roll
from vp_engine.game.paylines import first_roll, read_draws, spell_draws
from vp_engine.game.protocol import Deal, Rolling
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


def _roll(weights: list[int], seed: str | None, hand: int, turn: int) -> int:
    """Pick an index, with odds in proportion to the weights."""
    (word,) = _words(seed, f"{hand}:roll", turn, 1)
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


def rolls_due(state: State) -> tuple[Roll, ...]:
    """Return the outcomes of the roll that chance owes an open hand now, if it owes one."""
    game, hand = state.game, state.hand
    assert game
    if not hand.player:
        outcomes = game.rolls(hand.carried)
        return outcomes if hand.roll is None and len(outcomes) > 1 else ()
    first = first_roll(game, hand) if hand.draws and hand.second_roll is None else None
    return first.then if first else ()


def next_roll(state: State, step: Rolling) -> ev.Rolled:
    """Have the dealer roll."""
    weights, hand = [roll.weight for roll in step.outcomes], state.hand
    return ev.Rolled(step.outcomes[_roll(weights, state.start.seed, hand.number, hand.draws)].name)


def check_roll(state: State, step: Rolling, rolled: ev.Rolled) -> None:
    """Refuse a roll that the feature, or the seed, could not give."""
    names = [roll.name for roll in step.outcomes]
    if rolled.outcome not in names:
        raise IllegalMoveError(f"the roll is {listed(names, 'or')}, not {quoted(rolled.outcome)}")
    is_by_cards = state.hand.player and not state.hand.draws
    if state.start.seed is None or is_by_cards:
        return
    if rolled != (seeded := next_roll(state, step)):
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
    if state.game.feature and (rows := state.game.feature.grid_rows):
        _check_grid(state, count, rows, drew)
    elif drew.others or state.game.lines > 1:
        _check_other_lines(state, count, drew.others)


def _discards(state: State) -> int:
    hold = state.hand.events[-1]
    assert isinstance(hold, ev.Held)
    return len(state.hand.player) - len(hold.positions)


def _other_draws(state: State, count: int) -> list[Cards]:
    game, hand, seed = state.game, state.hand, state.start.seed
    assert game is not None
    if game.feature and (rows := game.feature.grid_rows):
        cards = next_cards(state, count * rows)
        return [cards[count * row : count * (row + 1)] for row in range(1, rows)]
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


def _read_others(spelt: str, count: int, takers: int, taker: str) -> list[Cards]:
    """Read `count` cards for each of some lines or rows but the first."""
    try:
        draws = read_draws(spelt, takers - 1)
    except KeyError as error:
        raise IllegalMoveError(f"there is no card {quoted(error.args[0])}") from None
    if len(draws) != takers - 1 or any(len(cards) != count for cards in draws):
        owed = f"{counted(count, 'card')} to each of {counted(takers, taker)}"
        raise IllegalMoveError(f"the dealer owes {owed}")
    return draws


def _check_grid(state: State, count: int, rows: int, drew: ev.Drew) -> None:
    others = _read_others(drew.others, count, rows, "row")
    _check_cards(state, count * rows, tuple(chain(drew.cards, *others)))


def _check_other_lines(state: State, count: int, spelt: str) -> None:
    assert state.game is not None
    draws = _read_others(spelt, count, state.game.lines, "line")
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
