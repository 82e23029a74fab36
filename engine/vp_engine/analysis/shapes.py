"""The deals of a game with four like suits, sorted by how their ranks repeat."""

from collections import Counter
from functools import cache, lru_cache
from math import comb, factorial, perm, prod

import numpy as np
from attrs import frozen

from vp_engine.analysis.masks import Indices, Ints, preferences
from vp_engine.analysis.rules import MULTISETS, WILD
from vp_engine.poker.cards import HAND_SIZE, SUITS


@frozen(eq=False)
class Shape:
    """The multisets of ranks that repeat alike, and the ways to give them suits.

    Cards run from low to high, so the wild ones are last. Each pairing of a suiting with a
    multiset is one class of deals.
    """

    heights: Indices
    """[card, multiset]"""
    nodes: Ints
    """[mask, multiset]: the node in `MULTISETS` of each hold."""
    wilds: int
    suitings: Ints
    """[suiting, natural card]: its suit."""
    by_suit: Ints
    """[suit, suiting]: the mask of the natural cards in that suit."""
    sizes: Ints
    """[suiting]: how many deals each class stands for."""
    masks: Ints
    """The masks, from the least favoured in a tie to the most."""


@lru_cache(maxsize=8)
def shapes_of(supply: tuple[int, ...]) -> list[Shape]:
    """List the shapes of a deck that has `supply[height]` cards of each height."""
    hands = MULTISETS.members[HAND_SIZE]
    hands = hands[:, ways(supply)[MULTISETS.partial :] > 0]
    wilds = (hands == WILD).sum(axis=0)
    rises = (1 << np.arange(HAND_SIZE - 1)) @ (hands[1:] > hands[:-1])
    keys = wilds << HAND_SIZE | rises
    return [_shape(hands[:, keys == key], supply[WILD]) for key in sorted(set(keys.tolist()))]


@lru_cache(maxsize=16)
def ways(supply: tuple[int, ...]) -> Ints:
    """Count the sets of cards that make each node of `MULTISETS`."""
    stock = np.array(supply)
    levels = [np.ones(1, np.int64)]
    for members, parents in zip(MULTISETS.members[1:], MULTISETS.parents[1:], strict=True):
        copies = (members == members[-1]).sum(axis=0)
        levels.append(levels[-1][parents[-1]] * (stock[members[-1]] - copies + 1) // copies)
    return np.concatenate(levels)


def _shape(heights: Indices, wild_cards: int) -> Shape:
    naturals = [height for height in heights[:, 0].tolist() if height != WILD]
    wilds = HAND_SIZE - len(naturals)
    suitings, sizes = _suitings(tuple(map(naturals.index, naturals)))
    in_suit = suitings == np.arange(len(SUITS))[:, None, None]
    return Shape(
        heights=heights,
        nodes=MULTISETS.subsets(heights),
        wilds=wilds,
        suitings=suitings,
        by_suit=in_suit @ (1 << np.arange(len(naturals))),
        sizes=sizes * comb(wild_cards, wilds),
        masks=preferences(heights[:, :1])[:, 0].argsort(),
    )


@cache
def _suitings(ranks: tuple[int, ...]) -> tuple[Ints, Ints]:
    """Find the really different ways to give suits to these ranks, and how often each occurs."""
    examples: dict[tuple[int, ...], tuple[int, ...]] = {}
    counts: Counter[tuple[int, ...]] = Counter()
    for suits in _groupings(len(ranks)):
        holdings = [0] * len(SUITS)
        for rank, suit in zip(ranks, suits, strict=True):
            holdings[suit] |= 1 << rank
        if sum(map(int.bit_count, holdings)) == len(ranks):
            key = tuple(sorted(holdings))
            examples.setdefault(key, suits)
            counts[key] += perm(len(SUITS), len(set(suits)))
    orders = prod(map(factorial, Counter(ranks).values()))
    return np.array([*examples.values()], np.int64), np.array([*counts.values()]) // orders


@cache
def _groupings(cards: int) -> list[tuple[int, ...]]:
    """List the ways to group cards by suit (51 for five), naming suits as they first appear."""
    if not cards:
        return [()]
    return [
        (*suits, suit)
        for suits in _groupings(cards - 1)
        for suit in range(min(len(set(suits)) + 1, len(SUITS)))
    ]
