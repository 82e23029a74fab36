"""The deals with one number of wild cards, and what each hold of theirs gives up."""

from collections.abc import Iterator
from math import comb

import numpy as np
from attrs import evolve, frozen

from vp_engine.analysis.charts.deals import Deals, HoldFinder
from vp_engine.analysis.counting.masks import Floats, Ints
from vp_engine.analysis.counting.rules import Rules
from vp_engine.analysis.solver import Solver
from vp_engine.draw.game import DrawGame
from vp_engine.poker.cards import HAND_SIZE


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


def sections_of(game: DrawGame, bet: int, solver: Solver) -> Iterator[Section]:
    """Split all the deals by their wild cards, from the most to none."""
    holds = HoldFinder(Rules.of(game, bet))
    cards, weights = solver.deal_classes()
    mean = float(abs(solver.expected_return) * solver.scale) or 1
    counts = holds.count_wilds(cards.T)
    for wilds in np.unique(counts)[::-1].tolist():
        chosen = counts == wilds
        values = solver.values(cards[chosen]).T
        bests = values.max(axis=0)
        deals = holds.deals(np.ascontiguousarray(cards[chosen].T))
        losses = np.subtract(bests, values, order="C")
        yield Section(game, holds, wilds, deals, weights[chosen], bests, losses, mean)
