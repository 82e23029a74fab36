"""Where two strategies part, gathered into kinds of hold that a player can learn."""

from collections.abc import Iterator

import numpy as np
from attrs import frozen

from vp_engine.draw.game import DrawGame
from vp_engine.poker.cards import HAND_SIZE, RANKS, Cards
from vp_engine.solver.counting.masks import Floats, Indices, Ints
from vp_engine.solver.holds import name_holds


@frozen
class Difference:
    """A kind of hold that takes the place of another, with one deal in which it does."""

    name: str
    old_name: str
    ranks: tuple[int, ...]
    """Those that the new hold has in every one of these deals, such as two aces."""
    cards: Cards
    hold: Cards
    old_hold: Cards
    share: float
    """Of all deals."""
    gain: float
    """What making the change adds to the return."""


@frozen(eq=False)
class Switches:
    """In each of `deals[N, 5]`, one mask gives way to another. `gains` are for all such deals."""

    deals: Indices
    old_masks: Ints
    masks: Ints
    shares: Floats
    gains: Floats

    def by_kind(self, game: DrawGame, priority: Floats) -> Iterator[tuple[Difference, Ints]]:
        """Yield each kind of change and its places here. Its example has the highest priority."""
        if not len(self.masks):
            return
        names, (new, old) = name_holds(game, self.deals, np.stack([self.masks, self.old_masks]))
        kinds = new * len(names) + old
        held = _rank_counts(game, self.deals, self.masks)
        order = np.lexsort((-priority, kinds))
        for places in np.split(order, np.flatnonzero(np.diff(kinds[order])) + 1):
            first = places[0]
            deal = self.deals[first]
            difference = Difference(
                name=names[new[first]],
                old_name=names[old[first]],
                ranks=tuple(np.repeat(RANKS, held[places].min(axis=0))[::-1].tolist()),
                cards=_cards(game, deal),
                hold=_cards(game, deal, self.masks[first]),
                old_hold=_cards(game, deal, self.old_masks[first]),
                share=float(self.shares[places].sum()),
                gain=float(self.gains[places].sum()),
            )
            yield difference, places


def _rank_counts(game: DrawGame, deals: Indices, masks: Ints) -> Ints:
    """Return `[N, rank]`: the natural cards that each hold keeps."""
    ranks = np.array([0 if card in game.wild else card.rank for card in game.deck])[deals]
    ranks *= masks[:, None] >> np.arange(HAND_SIZE) & 1
    return np.asarray((ranks[..., None] == np.array(RANKS)).sum(axis=1))


def _cards(game: DrawGame, deal: Indices, mask: int = -1) -> Cards:
    """Return the cards that a mask keeps: the wild ones, and then from high to low."""
    kept = (game.deck[card] for place, card in enumerate(deal.tolist()) if mask >> place & 1)
    return tuple(sorted(kept, key=lambda card: (card not in game.wild, -card.rank, card)))
