"""The ordinary ranking of poker hands, with no wild cards."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

from attrs import frozen

from vp_engine.errors import InputError
from vp_engine.poker.cards import (
    ACE,
    HAND_SIZE,
    JOKER,
    SUITS,
    Card,
    Cards,
    rank_name,
    rank_plural,
)

# The ranks of each straight, from its top card down; the highest straight comes first.
STRAIGHTS = tuple(
    tuple(rank if rank > 1 else ACE for rank in range(top, top - HAND_SIZE, -1))
    for top in range(ACE, HAND_SIZE - 1, -1)
)


class Category(IntEnum):
    """The kinds of hand, from low to high. A royal flush is the highest straight flush."""

    HIGH_CARD = 0
    ONE_PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9


# The sizes of the groups of equal rank that make each category.
_GROUPS = {
    Category.FIVE_OF_A_KIND: (5,),
    Category.FOUR_OF_A_KIND: (4,),
    Category.FULL_HOUSE: (3, 2),
    Category.THREE_OF_A_KIND: (3,),
    Category.TWO_PAIR: (2, 2),
    Category.ONE_PAIR: (2,),
    Category.HIGH_CARD: (1,),
}
_WORDS = {
    Category.HIGH_CARD: "{top} high",
    Category.ONE_PAIR: "a pair of {tops}",
    Category.TWO_PAIR: "two pair, {tops} and {seconds}",
    Category.THREE_OF_A_KIND: "three {tops}",
    Category.STRAIGHT: "{a} {top}-high straight",
    Category.FLUSH: "{a} {top}-high flush",
    Category.FULL_HOUSE: "a full house, {tops} full of {seconds}",
    Category.FOUR_OF_A_KIND: "four {tops}",
    Category.STRAIGHT_FLUSH: "{a} {top}-high straight flush",
    Category.FIVE_OF_A_KIND: "five {tops}",
}


@frozen
class Ranking:
    """A hand's category, and its best five cards with the most telling first."""

    category: Category
    best: Cards

    @property
    def strength(self) -> int:
        """A number that is larger for a better hand, and equal for a tie."""
        value: int = self.category
        for card in self.best:
            value = value << 4 | card.rank
        return value << 4 * (HAND_SIZE - len(self.best))

    @property
    def made(self) -> Cards:
        """The best cards, less the kickers."""
        return self.best[: sum(_GROUPS.get(self.category, (HAND_SIZE,)))]

    @property
    def words(self) -> str:
        """The hand as a player says it: "a pair of tens"."""
        top = self.best[0].rank
        if self.category is Category.STRAIGHT_FLUSH and top == ACE:
            return "a royal flush"
        name = rank_name(top)
        return _WORDS[self.category].format(
            a="an" if name[0] in "ae" else "a",
            top=name,
            tops=rank_plural(top),
            seconds=rank_plural(self.made[-1].rank),
        )


def rank_hand(cards: Iterable[Card]) -> Ranking:
    """Rank the best five of any number of cards."""
    ordered = sorted(cards, key=lambda card: -card.rank)
    if not ordered or JOKER in ordered:
        raise InputError("only a hand of ordinary cards can be ranked")
    candidates = [_best_groups(ordered)]
    if run := _best_straight(ordered):
        candidates.append(Ranking(Category.STRAIGHT, run))
    for suit in SUITS:
        suited = [card for card in ordered if card.suit == suit]
        if run := _best_straight(suited):
            candidates.append(Ranking(Category.STRAIGHT_FLUSH, run))
        elif len(suited) >= HAND_SIZE:
            candidates.append(Ranking(Category.FLUSH, tuple(suited[:HAND_SIZE])))
    return max(candidates, key=lambda ranking: ranking.strength)


def _best_straight(ordered: Sequence[Card]) -> Cards:
    if len(ordered) < HAND_SIZE:
        return ()
    by_rank = {card.rank: card for card in reversed(ordered)}
    present = set(by_rank)
    ranks = next(filter(present.issuperset, STRAIGHTS), ())
    return tuple(by_rank[rank] for rank in ranks)


def _best_groups(ordered: Sequence[Card]) -> Ranking:
    by_rank: dict[int, list[Card]] = {}
    for card in ordered:
        by_rank.setdefault(card.rank, []).append(card)
    groups = sorted(by_rank.values(), key=len, reverse=True)
    largest, second = len(groups[0]), len(groups[1]) if len(groups) > 1 else 0
    category, sizes = next(
        (category, sizes)
        for category, sizes in _GROUPS.items()
        if largest >= sizes[0] and second >= sum(sizes[1:])
    )
    made = [card for group, size in zip(groups, sizes, strict=False) for card in group[:size]]
    kickers = list(ordered)
    for card in made:
        kickers.remove(card)
    return Ranking(category, (*made, *kickers)[:HAND_SIZE])
