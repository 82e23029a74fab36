"""Naming the holds of many deals at once. Play names one at a time, and so loads no NumPy."""

import numpy as np

from vp_engine.draw.game import DrawGame
from vp_engine.game.events import FULL_BET
from vp_engine.poker.cards import HAND_SIZE, Cards
from vp_engine.solver.counting.masks import Indices, Ints, over_holds
from vp_engine.solver.counting.rules import ANY_SUIT, WILD, Rules
from vp_engine.solver.hold_kinds import name_hold


def name_holds(game: DrawGame, deals: Indices, masks: Ints) -> tuple[list[str], Ints]:
    """List the names of the holds `masks[k, N]` of `deals[N, 5]`, and say which each has."""
    rules = Rules.of(game, FULL_BET)
    heights = rules.heights()[deals.T]
    # A hold's name depends on its ranks, the suit that it shares, and the wild cards dealt.
    ranks = over_holds(np.add, (HAND_SIZE + 1) ** heights, 0)
    suits = over_holds(np.bitwise_and, rules.suit_bits()[deals.T], ANY_SUIT)
    kinds = np.take_along_axis(ranks * (ANY_SUIT + 1) + suits, masks, axis=0)
    keys = kinds * (HAND_SIZE + 1) + (heights == WILD).sum(axis=0)
    _, examples, alike = np.unique(keys.ravel(), return_index=True, return_inverse=True)
    holds = zip(deals[examples % len(deals)].tolist(), masks.take(examples).tolist(), strict=True)
    found = [name_hold(game, cards_of(game, deal), mask) for deal, mask in holds]
    names = sorted(set(found))
    return names, np.searchsorted(names, found)[alike].reshape(masks.shape)


def cards_of(game: DrawGame, deal: list[int]) -> Cards:
    """Return the cards at these indices of the deck."""
    return tuple([game.deck[index] for index in deal])
