"""The exact odds of a stud hand against every hand that the dealer could hold.

The dealer's hands are counted by their ranks, as if no flush existed, and then the flushes are
moved to their proper strength. That is sound up to seven cards, where a hand has at most one
flush and nothing better beside it. A set of ranks is a 13-bit mask.
"""

from functools import cache
from itertools import chain, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from vp_engine.api import STANDARD_DECK, Cards, Category, InputError, Odds

Ints = NDArray[np.int64]

_SUITS = "cdhs"
_RANKS = 13
_LOWEST = 2
_FIVE = 5
_MASKS = np.arange(1 << _RANKS)
_KICKER_BITS = 2 * _RANKS


def count_showdowns(cards: Cards, seen: Cards, *, kickers_count: bool) -> Odds:
    """Count the dealer's hands that `cards` beat, tie and lose to, with `seen` out of the deck."""
    size = len(cards)
    left = _grid(tuple(set(STANDARD_DECK).difference(cards, seen)))
    if left.sum() < size:
        raise InputError(f"the dealer needs {size} cards, but the deck has {left.sum()} left")
    ignored = 0 if kickers_count else _KICKER_BITS
    ours = _strength(cards) >> ignored

    def tally(strengths: Ints, ways: Ints) -> Ints:
        theirs, ways = strengths.ravel() >> ignored, ways.ravel()
        return np.array([ways @ (theirs < ours), ways @ (theirs == ours), ways @ (theirs > ours)])

    by_rank = left.sum(axis=0)
    counts = tally(_strengths_by_rank(size), _ways(size, by_rank))
    for suited in range(_FIVE, size + 1):
        flushes, as_ranks = _flushes(suited, size - suited)
        possible = (flushes & ~_mask(left)[:, None] == 0).astype(np.int64)
        others = np.array([_ways(size - suited, by_rank - suit) for suit in left])
        ways = possible.T @ others
        counts += tally(_flush_strengths()[flushes], ways.sum(axis=1)) - tally(as_ranks, ways)
    return Odds(*counts.tolist())


def _grid(cards: Cards) -> Ints:
    """Mark some cards in a table of suits by ranks."""
    grid = np.zeros((len(_SUITS), _RANKS), np.int64)
    grid[[_SUITS.index(card.suit) for card in cards], [card.rank - _LOWEST for card in cards]] = 1
    return grid


def _mask(grid: NDArray[np.bool_] | Ints) -> Ints:
    return grid @ (1 << np.arange(_RANKS))


def _strength(cards: Cards) -> int:
    grid = _grid(cards)
    repeats = _mask(grid.sum(axis=0) > np.arange(len(_SUITS))[:, None])
    return int(max(_rank_strengths(repeats), *_flush_strengths()[_mask(grid)]))


@cache
def _multisets(size: int) -> tuple[Ints, Ints, Ints]:
    """List the multisets of ranks as columns.

    Return each card's rank, how many of that rank came before it, and in how many orders each
    multiset's equal ranks can be picked.
    """
    every = list(combinations_with_replacement(range(_RANKS), size))
    ranks = np.fromiter(chain.from_iterable(every), np.int64).reshape(len(every), size).T.copy()
    earlier = np.zeros_like(ranks)
    for place in range(1, size):
        earlier[place] = (earlier[place - 1] + 1) * (ranks[place] == ranks[place - 1])
    return ranks, earlier, (earlier + 1).prod(axis=0)


def _ways(size: int, supply: Ints) -> Ints:
    """Count the ways to pick each multiset from `supply[rank]` cards of each rank."""
    ranks, earlier, orders = _multisets(size)
    picks = np.ones_like(orders)
    for rank, taken in zip(ranks, earlier, strict=True):
        picks *= supply.take(rank) - taken
    return picks // orders


def _repeats(held: Ints, size: int) -> list[Ints]:
    """Add each multiset to the `held` ranks; return the ranks held once or more, twice..."""
    once, twice, thrice, four = held, *np.zeros((3, 1), np.int64)
    for bit in 1 << _multisets(size)[0]:
        once, twice, thrice, four = (
            once | bit,
            twice | once & bit,
            thrice | twice & bit,
            four | thrice & bit,
        )
    return [once, twice, thrice, four]


@cache
def _strengths_by_rank(size: int) -> Ints:
    return _rank_strengths(_repeats(np.zeros(1, np.int64), size))


@cache
def _flushes(suited: int, others: int) -> tuple[Ints, Ints]:
    """List the sets of suited ranks, and their strengths by rank alone beside the other cards."""
    flushes = _MASKS[np.bitwise_count(_MASKS) == suited]
    return flushes, _rank_strengths(_repeats(flushes[:, None], others))


def _rank_strengths(repeats: Ints | list[Ints]) -> Ints:
    """Rate hands by ranks alone: the category, the ranks that make it, then the kickers."""
    once, twice, thrice, four = repeats
    top, run = _highest(), _straights()[once]
    three, pairs = top[1][thrice], top[2][twice]
    beside_three = top[1][twice & ~three]
    two_pair = pairs != top[1][twice]
    strengths = _rated(Category.HIGH_CARD, top[_FIVE][once])
    for made, strength in (
        (twice, _rated(Category.ONE_PAIR, pairs, top[3][once & ~pairs])),
        (two_pair, _rated(Category.TWO_PAIR, pairs, top[1][once & ~pairs])),
        (three, _rated(Category.THREE_OF_A_KIND, three, top[2][once & ~three])),
        (run, _rated(Category.STRAIGHT, run)),
        (three * beside_three, _rated(Category.FULL_HOUSE, three, beside_three)),
        (four, _rated(Category.FOUR_OF_A_KIND, four, top[1][once & ~four])),
    ):
        strengths = np.where(made, strength, strengths)
    return strengths


@cache
def _flush_strengths() -> Ints:
    """Rate the ranks of one suit; fewer than five are worth nothing."""
    flushes = _rated(Category.FLUSH, _highest()[_FIVE]) * (np.bitwise_count(_MASKS) >= _FIVE)
    return np.where(_straights(), _rated(Category.STRAIGHT_FLUSH, _straights()), flushes)


def _rated(category: Category, made: Ints, kickers: Ints | int = 0) -> Ints:
    return category << _KICKER_BITS | made << _RANKS | kickers


@cache
def _highest() -> list[Ints]:
    """For n from 0 to 5, the highest n ranks of each mask."""
    top_rank = 1 << np.frexp(_MASKS)[1] >> 1
    kept = [np.zeros_like(_MASKS)]
    for _ in range(_FIVE):
        kept.append(kept[-1] | top_rank[_MASKS ^ kept[-1]])
    return kept


@cache
def _straights() -> Ints:
    """For each mask, a bit that marks its highest straight, or 0."""
    with_low_ace = _MASKS << 1 | _MASKS >> _RANKS - 1
    starts = np.bitwise_and.reduce([with_low_ace >> step for step in range(_FIVE)])
    highest: Ints = _highest()[1][starts]
    return highest
