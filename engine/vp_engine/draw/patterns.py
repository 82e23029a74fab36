"""Hand patterns: what a pay row asks of five cards, as data that the solver can read."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import combinations, combinations_with_replacement, product

from attrs import evolve, frozen

from vp_engine.errors import InputError
from vp_engine.poker.cards import HAND_SIZE, RANKS, SUITS, Card, parse_ranks
from vp_engine.poker.ranking import STRAIGHTS

ANY_RANK = "2-A"

Core = tuple[int, ...]
"""Ranks that a hand must contain, with repeats: (11, 11) is a pair of jacks."""


def rank_bits(ranks: Iterable[int]) -> int:
    """Give each rank four bits and set one per copy, so that `&` finds the ranks in common.

    A fifth copy gets no bit: only a wild card can supply it.
    """
    bits = 0
    for rank in ranks:
        shift = len(SUITS) * (rank - RANKS.start)
        bits |= (bits >> shift << 1 | 1) % 16 << shift
    return bits


@frozen(slots=False)
class Pattern:
    """Four conditions that a hand must all meet. Build one with the functions of this module.

    - Its natural cards supply one of the `cores`, but for as many ranks as it has wild cards.
    - If `suits` is not empty, its natural cards all belong to one of them.
    - Its number of wild cards is in `wilds`.
    - It holds no joker, unless the pattern `takes_joker`.
    """

    cores: tuple[Core, ...]
    suits: str = ""
    wilds: range = range(HAND_SIZE + 1)
    takes_joker: bool = True

    def suited(self, suits: str = SUITS) -> "Pattern":
        """Require one suit throughout: any, or one of those named, such as "s" or "dh"."""
        if not suits or not set(suits) <= set(SUITS):
            raise InputError(f"suits are letters from {SUITS!r}, not {suits!r}")
        return evolve(self, suits="".join(suit for suit in SUITS if suit in suits))

    def with_wilds(self, least: int = 1, most: int = HAND_SIZE) -> "Pattern":
        """Require from `least` to `most` wild cards."""
        return evolve(self, wilds=range(least, most + 1))

    def natural(self) -> "Pattern":
        """Allow no wild card."""
        return self.with_wilds(0, 0)

    def without_joker(self) -> "Pattern":
        """Allow no joker, in a game that has other wild cards too."""
        return evolve(self, takes_joker=False)

    @cached_property
    def _core_bits(self) -> list[tuple[Core, int]]:
        return [(core, rank_bits(core)) for core in sorted(self.cores, reverse=True)]

    @cached_property
    def _fewest_repeats(self) -> int:
        return min((len(core) - len(set(core)) for core in self.cores), default=0)

    def match(self, naturals: Sequence[Card], wilds: int, *, joker: bool = False) -> Core | None:
        """Return the highest core that the hand makes, or None if it does not fit."""
        if wilds not in self.wilds or (joker and not self.takes_joker):
            return None
        if self.suits:
            suits = {card.suit for card in naturals}
            if len(suits) > 1 or not suits.issubset(self.suits):
                return None
        ranks = [card.rank for card in naturals]
        if len(ranks) - len(set(ranks)) + wilds < self._fewest_repeats:
            return None  # A shortcut: most hands are too far from a full house to try all 156.
        held = rank_bits(ranks)
        for core, bits in self._core_bits:
            if len(core) - (bits & held).bit_count() <= wilds:
                return core
        return None


def of_a_kind(count: int, ranks: str = ANY_RANK, *, kicker: str = "") -> Pattern:
    """Match `count` cards of one of the ranks, beside a card of another rank from `kicker`."""
    if not 1 <= count <= HAND_SIZE - bool(kicker):
        raise InputError(f"{count} of a kind{' and a kicker' * bool(kicker)} is not a hand")
    return _groups((count, ranks), (1, kicker)) if kicker else _groups((count, ranks))


def two_pair(ranks: str = ANY_RANK) -> Pattern:
    """Match two pairs of different ranks, at least one of them from `ranks`."""
    wanted = set(parse_ranks(ranks))
    pairs = (pair for pair in combinations(RANKS, 2) if wanted.intersection(pair))
    return Pattern(tuple((high, high, low, low) for low, high in pairs))


def full_house(ranks: str = ANY_RANK) -> Pattern:
    """Match three of one of the ranks, and a pair of any other."""
    return _groups((3, ranks), (2, ANY_RANK))


def straight() -> Pattern:
    """Match five ranks in a row. The ace is high or low, and nothing wraps around it."""
    return Pattern(STRAIGHTS)


def flush() -> Pattern:
    """Match five cards of one suit."""
    return Pattern(((),)).suited()


def straight_flush() -> Pattern:
    """Match a straight in one suit."""
    return straight().suited()


def royal_flush() -> Pattern:
    """Match ten to ace in one suit."""
    return Pattern(STRAIGHTS[:1]).suited()


def ranks_where(test: Callable[[tuple[int, ...]], bool]) -> Pattern:
    """Match any hand whose five ranks, from low to high, pass the test."""
    passing = filter(test, combinations_with_replacement(RANKS, HAND_SIZE))
    return Pattern(tuple(ranks[::-1] for ranks in passing))


def _groups(*groups: tuple[int, str]) -> Pattern:
    choices = product(*(sorted(set(parse_ranks(ranks))) for _, ranks in groups))
    return Pattern(
        tuple(
            tuple(rank for rank, (size, _) in zip(ranks, groups, strict=True) for _ in range(size))
            for ranks in choices
            if len(set(ranks)) == len(ranks)
        )
    )
