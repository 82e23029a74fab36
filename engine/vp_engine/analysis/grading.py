"""Valuing the holds of a stream of played hands, a batch at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

import numpy as np

from vp_engine.analysis.solver import solver_for
from vp_engine.draw.game import DrawGame
from vp_engine.game.events import FULL_BET, Abandoned
from vp_engine.history import PlayedHand

_BATCH = 512


class Grade(NamedTuple):
    """The best hold and the chosen one, with their values per coin, times `scale`."""

    best: int
    chosen: int
    scale: int
    best_mask: int
    chosen_mask: int

    @property
    def loss(self) -> Fraction:
        """What the chosen hold gives up per coin."""
        return Fraction(self.best - self.chosen, self.scale)


def graded(hands: Iterable[PlayedHand]) -> Iterator[tuple[PlayedHand, Grade | None]]:
    """Pair each hand with its grade, if it is a hand of draw poker that was played out."""
    stream = iter(hands)
    while batch := list(islice(stream, _BATCH)):
        # Pays per coin depend on the bet only by whether it is a full one.
        alike: dict[tuple[DrawGame, bool], list[PlayedHand]] = defaultdict(list)
        for played in batch:
            if isinstance(played.game, DrawGame) and played.hand.draws and not is_abandoned(played):
                alike[played.game, played.hand.stake >= FULL_BET].append(played)
        grades = {
            played.hand.number: grade
            for (game, _), group in alike.items()
            for played, grade in zip(group, _grades(game, group), strict=True)
        }
        for played in batch:
            yield played, grades.get(played.hand.number)


def is_abandoned(played: PlayedHand) -> bool:
    """Tell whether a hand was given up instead of settled."""
    return type(played.hand.events[-1]) is Abandoned


def _grades(game: DrawGame, hands: Sequence[PlayedHand]) -> Iterator[Grade]:
    solver = solver_for(game, hands[0].hand.stake)
    deals = solver.encode(played.dealt for played in hands)
    values = solver.values(deals)
    masks = [sum([1 << position for position in played.positions or ()]) >> 1 for played in hands]
    best, chosen = values.max(axis=1), values[np.arange(len(hands)), masks]
    scales = [solver.scale] * len(hands)
    best_masks = solver.best_masks(deals).tolist()
    return map(Grade, best.tolist(), chosen.tolist(), scales, best_masks, masks)
