"""Finding deals that are worth practising, and disguising a deal without changing its answer."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations, product
from random import Random

import numpy as np

from vp_engine.analysis.counting.masks import HOLDS, SIZES, Ints
from vp_engine.analysis.counting.rules import Rules
from vp_engine.analysis.hold_kinds import name_hold
from vp_engine.analysis.solver import Solver, solver_for
from vp_engine.draw.game import DrawGame
from vp_engine.game.events import FULL_BET
from vp_engine.poker.cards import HAND_SIZE, SUITS, Cards, card_of

CLOSE = 0.65
"""A hold of other cards is a rival if it is worth this much of the best hold."""
VERY_CLOSE = 0.95
"""A hold that only adds cards to the best hold, or only drops some, has to be this close."""

_SAMPLE = 20_000
_PER_STRATUM = 32
_PER_DILEMMA = 3
_STRATA_PER_DOUBLING = 8


def practice_deals(game: DrawGame, bet: int, random: Random) -> Iterator[Cards]:
    """Deal for ever hands whose decision is close, or costly to get wrong."""
    solver = solver_for(game, bet)
    while True:
        deals = _varied_deals(solver, len(game.deck), random)
        hands = [tuple(game.deck[index] for index in deal) for deal in deals.tolist()]
        masks = solver.best_masks(deals).tolist()
        kinds = [name_hold(game, cards, mask) for cards, mask in zip(hands, masks, strict=True)]
        sensible = set(kinds)
        dilemmas: dict[tuple[str, str], list[Cards]] = defaultdict(list)
        all_values = solver.values(deals).tolist()
        for cards, mask, kind, values in zip(hands, masks, kinds, all_values, strict=True):
            rivals = (name_hold(game, cards, rival) for rival in _close_holds(mask, values))
            rival = next(filter(sensible.__contains__, rivals), None)
            if rival := rival or _win_given_up(game, bet, cards, mask):
                dilemmas[kind, rival].append(cards)
        chosen = [cards for alike in dilemmas.values() for cards in alike[:_PER_DILEMMA]]
        random.shuffle(chosen)
        yield from chosen or hands  # On some tables every decision is plain.


def disguised(game: DrawGame, cards: Cards, random: Random) -> Cards:
    """Change the order of a deal, and swap those suits that the game treats alike."""
    twins = sorted(_twins(game, cards))
    changed = list(random.choice([twin for twin in twins if set(twin) != set(cards)] or twins))
    in_order = changed.copy()
    while changed == in_order:
        random.shuffle(changed)
    return tuple(changed)


def essence(game: DrawGame, cards: Cards) -> Cards:
    """Return the same cards for a deal and for all its disguises."""
    return min(tuple(sorted(twin)) for twin in _twins(game, cards))


def _twins(game: DrawGame, cards: Cards) -> set[Cards]:
    """Swap like suits in every way."""
    groups = [[SUITS[place] for place in group] for group in Rules.of(game, FULL_BET).like_suits()]
    suits = [suit for group in groups for suit in group]
    swaps = (
        dict(zip(suits, (suit for group in swapped for suit in group), strict=True))
        for swapped in product(*map(permutations, groups))
    )
    return {
        tuple(card_of(card.rank, swap[card.suit]) if card.suit else card for card in cards)
        for swap in swaps
    }


def _varied_deals(solver: Solver, deck_size: int, random: Random) -> Ints:
    """Deal many hands and keep a few of each sort, so that rare decisions get their turn."""
    generator = np.random.default_rng(random.getrandbits(64))
    deals = generator.integers(deck_size, size=(_SAMPLE, HAND_SIZE))
    deals = deals[np.diff(np.sort(deals)).all(axis=1)]
    values = solver.values(deals)
    worth = np.log2(1 + values.max(axis=1) / solver.scale)
    strata = (worth * _STRATA_PER_DOUBLING).astype(np.int64) * HOLDS + SIZES[values.argmax(axis=1)]
    kept = [np.flatnonzero(strata == stratum)[:_PER_STRATUM] for stratum in np.unique(strata)]
    return deals.take(generator.permutation(np.concatenate(kept)), axis=0)


def _close_holds(best: int, values: list[int]) -> list[int]:
    """List the worse holds that come close to the best one, closest first."""
    top = values[best]
    close = (
        mask
        for mask, value in enumerate(values)
        if top * (VERY_CLOSE if mask & best in (mask, best) else CLOSE) <= value < top
    )
    return sorted(close, key=values.__getitem__, reverse=True)


def _win_given_up(game: DrawGame, bet: int, cards: Cards, best: int) -> str | None:
    """Name the row that the deal already makes, if the best hold breaks it up."""
    score = game.score(cards, (), bet)
    discards = (card for place, card in enumerate(cards) if not best >> place & 1)
    return score.result if set(discards) & set(score.verdict.winning) else None
