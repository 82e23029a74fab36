"""The exact odds of a stud hand against every hand that the dealer could hold.

The dealer's hands are counted by their ranks, as if no flush existed, and then the flushes are
moved to their proper strength. That is sound up to seven cards, where a hand has at most one
flush and nothing better beside it. A set of ranks is a 13-bit mask. A review counts every round,
so all that does not depend on the deck is put in tables once.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import ceil, comb
from operator import sub

import numpy as np
from numpy.typing import NDArray

from vp_engine.api import STANDARD_DECK, Card, Cards, Category, InputError, Odds

Ints = NDArray[np.int64]
Bits = NDArray[np.uint64]
Pair = tuple[int, int]
Ways = NDArray[np.int16]
"""Seven cards can be suited in 16,384 ways at most, and small numbers multiply faster."""

_SUITS = "cdhs"
_RANKS = 13
_LOW_RANKS = 7
_LOWEST = 2
_FIVE = 5
_WORD = 64
_KICKER_BITS = 2 * _RANKS
_MASKS = np.arange(1 << _RANKS)
_MEMBERS = _MASKS[:, None] >> np.arange(_RANKS) & 1
_COPIES = range(len(_SUITS) + 1)
_CHOOSE = np.array([[comb(supply, count) for count in _COPIES] for supply in _COPIES], np.int16)
_BIT = {card: 1 << _SUITS.index(card.suit) * _RANKS + card.rank - _LOWEST for card in STANDARD_DECK}
# The sum of its cards' digits tells a multiset of ranks from every other.
_DIGITS = [len(_COPIES) ** rank for rank in range(_RANKS)]


def count_showdowns(cards: Cards, seen: Cards, *, kickers_count: bool) -> Odds:
    """Count the dealer's hands that `cards` beat, tie and lose to, with `seen` out of the deck."""
    size, left = len(cards), _BIT.keys() - cards - set(seen)
    if len(left) < size:
        raise InputError(f"the dealer needs {size} cards, but the deck has {len(left)} left")
    hands, flushes = _tables(size)
    ignored = 0 if kickers_count else _KICKER_BITS
    ours = hands.strength(cards) >> ignored
    # The least strength that ties with ours, and the least that beats it.
    limits = ours << ignored, ours + 1 << ignored
    suits = _by_suit(left)
    by_suit = _MEMBERS.take(suits, axis=0)
    supply = by_suit.sum(axis=0)
    by_rank = hands.count_below(limits, supply)
    lifted = flushes.count_lifted(limits, suits, supply - by_suit)
    worse, no_better = map(sub, by_rank, lifted)
    return Odds(worse, no_better - worse, comb(len(left), size) - no_better)


class _Multisets:
    """Every multiset of up to `most` cards from some of the ranks."""

    def __init__(self, ranks: range, most: int) -> None:
        counts = np.zeros((_RANKS, 1), np.int64)
        for rank in ranks:
            grown = np.tile(counts, len(_COPIES))
            grown[rank] = np.repeat(_COPIES, counts.shape[1])
            counts = grown[:, grown.sum(axis=0) <= most]
        self.sizes = counts.sum(axis=0)
        self.keys = _DIGITS @ counts
        self.repeats = np.array([(1 << np.arange(_RANKS)) @ (counts >= n) for n in _COPIES[1:]])
        """The ranks that each holds once or more, twice or more, and so on."""
        self._ranks = np.array(ranks)
        self._choices = np.concatenate([_CHOOSE.take(row, axis=1) for row in counts])
        self._firsts = self._ranks * len(_COPIES)

    def ways(self, supply: Ints) -> Ways:
        """Count the ways to pick each multiset from `supply[..., rank]` cards of each rank."""
        rows = self._firsts + supply.take(self._ranks, axis=-1)
        ways: Ways = self._choices.take(rows, axis=0).prod(axis=-2, dtype=np.int16)
        return ways


class _HandsByRank:
    """Every multiset of one size, weakest first, each as its low ranks and its high ones."""

    def __init__(self, size: int) -> None:
        self._low = low = _Multisets(range(_LOW_RANKS), size)
        self._high = high = _Multisets(range(_LOW_RANKS, _RANKS), size)
        fits = low.sizes[:, None] == size - high.sizes
        lows, highs = np.divmod(np.flatnonzero(fits), len(high.sizes))
        strengths = _rank_strengths(low.repeats[:, lows] | high.repeats[:, highs])
        order = strengths.argsort()
        self._lows, self._highs, self._strengths = lows[order], highs[order], strengths[order]
        keys = low.keys[lows] + high.keys[highs]
        self._by_key: dict[int, int] = dict(zip(keys.tolist(), strengths.tolist(), strict=True))

    def strength(self, cards: Cards) -> int:
        """Rate one hand of this size, flushes included."""
        by_rank = self._by_key[sum(_DIGITS[card.rank - _LOWEST] for card in cards)]
        return max(by_rank, int(_flush_strengths()[max(_by_suit(cards), key=int.bit_count)]))

    def count_below(self, limits: Pair, supply: Ints) -> Pair:
        """Count the hands whose ranks alone are weaker than each limit."""
        first, second = self._strengths.searchsorted(limits).tolist()
        ways = self._low.ways(supply).take(self._lows[:second])
        ways *= self._high.ways(supply).take(self._highs[:second])
        weakest = int(ways[:first].sum(dtype=np.int32))
        return weakest, weakest + int(ways[first:].sum(dtype=np.int32))


class _Flushes:
    """Every hand of one size with a flush: a row for its other cards, a bit for its suited ones."""

    def __init__(self, size: int) -> None:
        self._others = _Multisets(range(_RANKS), size - _FIVE)
        width = _WORD * ceil(comb(_RANKS, size) / _WORD)
        # By the number of other cards. The empty masks that fill a row out are never flushes.
        self._suited = np.zeros((size - _FIVE + 1, width), np.int16)
        for others, row in enumerate(self._suited):
            masks = _MASKS[np.bitwise_count(_MASKS) == size - others]
            row[: len(masks)] = masks
        once, twice, *_ = self._others.repeats[..., None]
        suited = self._suited[self._others.sizes]
        repeats = once | suited, twice | once & suited, twice & suited, np.zeros(1, np.int64)
        self._by_rank = _rank_strengths(repeats).astype(np.int32)
        self._as_flushes = _flush_strengths()[self._suited].astype(np.int32)
        self._within = cache(self._find_within)
        self._lifted = lru_cache(maxsize=64)(self._find_lifted)

    def count_lifted(self, limits: Pair, suits: list[int], supplies: Ints) -> Pair:
        """Count the hands that are weaker than each limit by their ranks, but not as flushes.

        For each suit, `suits` has the ranks that are left in it, and `supplies` the other cards.
        """
        flushable = [suit for suit, ranks in enumerate(suits) if ranks.bit_count() >= _FIVE]
        if not flushable:
            return 0, 0
        possible = np.array([self._within(suits[suit]) for suit in flushable])
        possible = possible.take(self._others.sizes, axis=1)
        flushes = np.bitwise_count(self._lifted(limits)[:, None] & possible)
        ways = self._others.ways(supplies.take(flushable, axis=0)).astype(np.float32)
        # There are too few flushes to outgrow a short float, and floats multiply fastest.
        by_word = ways.ravel() @ flushes.reshape(len(limits), ways.size, -1).astype(np.float32)
        first, second = by_word.sum(axis=1).tolist()
        return int(first), int(second)

    def _find_within(self, mask: int) -> Bits:
        return _packed(self._suited & ~mask == 0)

    def _find_lifted(self, limits: Pair) -> Bits:
        limit = np.array(limits, np.int32).reshape(-1, 1, 1)
        strong = _packed(self._as_flushes >= limit).take(self._others.sizes, axis=1)
        lifted: Bits = _packed(self._by_rank < limit) & strong
        return lifted


@cache
def _tables(size: int) -> tuple[_HandsByRank, _Flushes]:
    return _HandsByRank(size), _Flushes(size)


def _by_suit(cards: Iterable[Card]) -> list[int]:
    """Return the ranks that these cards have in each suit."""
    bits = sum(map(_BIT.__getitem__, cards))
    return [bits >> _RANKS * suit & (1 << _RANKS) - 1 for suit in range(len(_SUITS))]


def _packed(flags: NDArray[np.bool_]) -> Bits:
    return np.packbits(flags, axis=-1).view(np.uint64)


def _rank_strengths(repeats: Iterable[Ints]) -> Ints:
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
