"""The deals with one number of wild cards, and what each hold of theirs gives up."""

from collections.abc import Iterator
from functools import lru_cache
from math import comb

import numpy as np
from attrs import evolve, field, frozen

from vp_engine.charts.deals import Deals, HoldFinder
from vp_engine.draw.game import DrawGame
from vp_engine.poker.cards import HAND_SIZE, Cards
from vp_engine.solver.counting.masks import HOLDS, Floats, Ints
from vp_engine.solver.counting.method import BATCH
from vp_engine.solver.counting.rules import Rules
from vp_engine.solver.holds import Solver
from vp_engine.solver.progress import batches


@frozen(eq=False)
class Section:
    """Each of `deals` stands for `weights` others.

    Its best hold is worth `bests`, and its holds fall short by `losses[32, N]`, in the solver's
    whole numbers. The best hold of the whole game's average deal is worth `mean`.
    """

    game: DrawGame
    holds: HoldFinder
    wilds: int
    deals: Deals
    weights: Ints
    bests: Ints
    losses: Ints
    mean: float

    @property
    def shares(self) -> Floats:
        """How much of the game's return each deal loses for each unit that it falls short."""
        return self.weights / (self.mean * comb(len(self.game.deck), HAND_SIZE))

    def only(self, chosen: Ints) -> "Section":
        """Return the section with just these of its deals."""
        return evolve(
            self,
            deals=self.deals.only(chosen),
            weights=self.weights[chosen],
            bests=self.bests[chosen],
            losses=self.losses.take(chosen, axis=1),
        )


@frozen
class _Deck:
    """Games that are equal in these have the same classes of deals, whatever they pay."""

    cards: Cards
    wild: frozenset[str]
    like_suits: tuple[str, ...]
    sets_joker_apart: bool
    holds: HoldFinder = field(eq=False)
    solver: Solver = field(eq=False)


def sections_of(game: DrawGame, bet: int, solver: Solver) -> Iterator[Section]:
    """Split all the deals by their wild cards, from the most to none."""
    rules = Rules.of(game, bet)
    holds = HoldFinder(rules)
    deck = _Deck(rules.deck, rules.wild, holds.like_suits, rules.sets_joker_apart(), holds, solver)
    mean = float(abs(solver.expected_return) * solver.scale) or 1
    for wilds, deals, weights in _deals_by_wilds(deck):
        bests, losses = np.empty_like(weights), np.empty((HOLDS, len(deals)), np.int64)
        for part in batches(len(deals), BATCH):
            values = np.ascontiguousarray(solver.values(deals.cards[:, part].T).T)
            bests[part] = values.max(axis=0)
            np.subtract(bests[part], values, out=losses[:, part])
        yield Section(game, holds, wilds, deals, weights, bests, losses, mean)


@lru_cache(maxsize=1)  # For the next machine of a comparison, or the next stage of a feature.
def _deals_by_wilds(deck: _Deck) -> list[tuple[int, Deals, Ints]]:
    cards, weights = deck.solver.deal_classes()
    counts = deck.holds.count_wilds(cards.T)
    parts = {wilds: counts == wilds for wilds in np.unique(counts)[::-1].tolist()}
    return [
        (wilds, deck.holds.deals(np.ascontiguousarray(cards[part].T)), weights[part])
        for wilds, part in parts.items()
    ]
