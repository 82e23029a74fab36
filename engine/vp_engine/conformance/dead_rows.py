"""Finding the pay rows of a draw game that no hand is ever paid by."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, product

from vp_engine.draw.game import DrawGame
from vp_engine.draw.patterns import Pattern
from vp_engine.game.events import FULL_BET
from vp_engine.poker.cards import HAND_SIZE, JOKER, RANKS, Card, Cards


def dead_rows(game: DrawGame) -> Iterator[str]:
    """Say, for each such row, what is in its way."""
    for index, row in enumerate(game.rows):
        takers: set[int] = set()
        for hand in _hands_fitting(game, row.pattern):
            takers.add(game.row_of(hand, FULL_BET))
            if index in takers:
                break
        else:
            if takers:
                others = ", ".join(game.rows[taker].name for taker in sorted(takers))
                yield f"every {row.name} is paid as {others}; raise its pay, move it up or drop it"
            else:
                yield f"no five cards of this deck fit {row.name}; check its ranks, suits and wilds"


def _hands_fitting(game: DrawGame, pattern: Pattern) -> Iterator[Cards]:
    """Yield a hand of every class that fits a pattern. Hands of one class are paid alike."""
    wilds = tuple(card for card in game.deck if card in game.wild)
    naturals = [card for card in game.deck if card not in game.wild]
    by_rank = {rank: [card for card in naturals if card.rank == rank] for rank in RANKS}
    for count in pattern.wilds:
        if count > min(len(wilds), HAND_SIZE):
            return
        # Jokers end the deck, and a pattern may tell them from other wild cards.
        choices = dict.fromkeys((wilds[:count], wilds[len(wilds) - count :]))
        for ranks in _natural_ranks(pattern, HAND_SIZE - count):
            for cards, chosen in product(_suitings(by_rank, ranks), choices):
                if pattern.match(cards, count, joker=JOKER in chosen) is not None:
                    yield (*cards, *chosen)


def _natural_ranks(pattern: Pattern, size: int) -> Iterator[tuple[int, ...]]:
    tried: set[tuple[int, ...]] = set()
    for core in pattern.cores:
        for rest in combinations_with_replacement(RANKS, HAND_SIZE - len(core)):
            fresh = set(combinations(sorted(core + rest), size)) - tried
            tried |= fresh
            yield from sorted(fresh)


def _suitings(by_rank: dict[int, list[Card]], ranks: tuple[int, ...]) -> Iterator[Cards]:
    """Yield these ranks in each single suit that has them, and once in mixed suits."""
    groups = (combinations(by_rank[rank], ranks.count(rank)) for rank in sorted(set(ranks)))
    met: set[str] = set()
    for choice in product(*groups):
        cards = sum(choice, ())
        suits = {card.suit for card in cards}
        kind = suits.pop() if len(suits) == 1 else "mixed"
        if kind not in met:
            met.add(kind)
            yield cards
