"""The deals with one number of wild cards, and what each hold of theirs gives up."""

from collections.abc import Iterator

import numpy as np
from attrs import evolve, frozen

from vp_engine.analysis.charts.deals import Deals, HoldFinder
from vp_engine.analysis.counting.masks import Ints
from vp_engine.analysis.counting.rules import Rules
from vp_engine.analysis.solver import solver_for
from vp_engine.draw.game import DrawGame


@frozen(eq=False)
class Section:
    """Each of `deals` stands for `weights` others.

    Its best hold is worth `bests`, and its holds fall short by `losses[32, N]`, in the solver's
    whole numbers.
    """

    game: DrawGame
    holds: HoldFinder
    wilds: int
    deals: Deals
    weights: Ints
    bests: Ints
    losses: Ints

    def only(self, chosen: Ints) -> "Section":
        """Return the section with just these of its deals."""
        return evolve(
            self,
            deals=self.deals.only(chosen),
            weights=self.weights[chosen],
            bests=self.bests[chosen],
            losses=self.losses.take(chosen, axis=1),
        )


def sections_of(game: DrawGame, bet: int) -> Iterator[Section]:
    """Split all the deals by their wild cards, from the most to none."""
    solver, holds = solver_for(game, bet), HoldFinder(Rules.of(game, bet))
    cards, weights = solver.deal_classes()
    counts = holds.count_wilds(cards.T)
    for wilds in np.unique(counts)[::-1].tolist():
        chosen = counts == wilds
        values = solver.values(cards[chosen]).T
        bests = values.max(axis=0)
        deals = holds.deals(np.ascontiguousarray(cards[chosen].T))
        losses = np.subtract(bests, values, order="C")
        yield Section(game, holds, wilds, deals, weights[chosen], bests, losses)
