"""Changing the cards of a deal while it still asks the same question."""

from collections.abc import Callable
from random import Random

from vp_engine.draw.game import DrawGame
from vp_engine.game.events import FULL_BET
from vp_engine.poker.cards import HAND_SIZE, RANKS, SUITS, Cards, card_of
from vp_engine.solver.counting.rules import Rules

_STEPS = 25
_MOST_STEPS = 200


def varied(game: DrawGame, cards: Cards, random: Random, fits: Callable[[Cards], bool]) -> Cards:
    """Walk away from a deal by small changes, keeping each one that `fits`.

    A rare rule may fit no other ranks, and then only the suits and the order change.
    """
    ranks, found = ranks_of(cards), cards
    for step in range(_MOST_STEPS):
        if step >= _STEPS and ranks_of(found) != ranks:
            break
        changed = random.choice(_CHANGES)(game, found, random)
        if all(changed.count(card) <= game.deck.count(card) for card in changed) and fits(changed):
            found = changed
    # The order can decide between holds that tie.
    return twin if fits(twin := disguised(game, found, random)) else found


def disguised(game: DrawGame, cards: Cards, random: Random) -> Cards:
    """Shuffle a deal, and those suits that the game treats alike. Its holds keep their values."""
    swap: dict[str, str] = {}
    for places in Rules.of(game, FULL_BET).like_suits():
        suits = [SUITS[place] for place in places]
        swap.update(zip(suits, random.sample(suits, len(suits)), strict=True))
    swapped = [card_of(card.rank, swap[card.suit]) if card.suit else card for card in cards]
    return tuple(random.sample(swapped, len(swapped)))


def ranks_of(cards: Cards) -> list[int]:
    """List the ranks of some cards, lowest first."""
    return sorted(card.rank for card in cards)


def _replace_card(game: DrawGame, cards: Cards, random: Random) -> Cards:
    place = random.randrange(HAND_SIZE)
    return (*cards[:place], random.choice(game.deck), *cards[place + 1 :])


def _replace_rank(game: DrawGame, cards: Cards, random: Random) -> Cards:
    old, new = random.choice(cards).rank, random.choice(RANKS)
    return _reranked(game, cards, lambda rank: new if rank == old else rank)


def _shift_ranks(game: DrawGame, cards: Cards, random: Random) -> Cards:
    by = random.choice((-3, -2, -1, 1, 2, 3))
    return _reranked(game, cards, lambda rank: RANKS[(rank + by - RANKS.start) % len(RANKS)])


def _reranked(game: DrawGame, cards: Cards, new: Callable[[int], int]) -> Cards:
    return tuple(c if c in game.wild else card_of(new(c.rank), c.suit) for c in cards)


_CHANGES = (_replace_card, _replace_rank, _shift_ranks)
