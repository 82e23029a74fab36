"""Valuing the holds of a stream of played hands, a batch at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice

import numpy as np
from msgspec import Struct

from vp_engine.analysis.solver import solver_for
from vp_engine.draw.game import DrawGame
from vp_engine.game.events import FULL_BET, GameChosen, PaidOut
from vp_engine.history import PlayedHand
from vp_engine.poker.cards import Cards

_BATCH = 1024


class GradedHand(Struct, gc=False):
    """A hand of draw poker that was played out. The last four fields are filled in by batches.

    It keeps none of the hand's events, because a batch of those keeps the garbage collector busy.
    """

    number: int
    record: GameChosen
    game: DrawGame
    bet: int
    dealt: Cards
    positions: tuple[int, ...]
    aided: bool
    result: str
    payout: int
    best_mask: int = 0
    best: int = 0
    """The value of the best hold per coin, times `scale`."""
    loss: int = 0
    """What the chosen hold gives up per coin, times `scale`."""
    scale: int = 1

    @property
    def chosen_mask(self) -> int:
        return _mask_keeping(self.positions)


def graded(hands: Iterable[PlayedHand]) -> Iterator[GradedHand | PlayedHand]:
    """Grade the hands of draw poker that were played out, and pass the others on, in order."""
    stream = map(_ready_to_grade, hands)
    while batch := list(islice(stream, _BATCH)):
        # Pays per coin depend on the bet only by whether it is a full one.
        alike: dict[tuple[DrawGame, bool], list[GradedHand]] = defaultdict(list)
        for hand in batch:
            if type(hand) is GradedHand:
                alike[hand.game, hand.bet >= FULL_BET].append(hand)
        for group in alike.values():
            _grade(group)
        yield from batch


def _ready_to_grade(played: PlayedHand) -> GradedHand | PlayedHand:
    hand, record, game, _ = played
    end, held = hand.events[-1], played.positions
    if not isinstance(game, DrawGame) or held is None or type(end) is not PaidOut:
        return played
    cards, aided = played.dealt, played.aided
    return GradedHand(
        hand.number, record, game, hand.stake, cards, held, aided, end.result, end.amount
    )


def _grade(hands: Sequence[GradedHand]) -> None:
    solver = solver_for(hands[0].game, hands[0].bet)
    deals = solver.encode([hand.dealt for hand in hands])
    values, best_masks, rows = solver.values(deals), solver.best_masks(deals), np.arange(len(hands))
    best = values[rows, best_masks]
    losses = best - values[rows, [hand.chosen_mask for hand in hands]]
    grades = zip(hands, best_masks.tolist(), best.tolist(), losses.tolist(), strict=True)
    for hand, mask, value, loss in grades:
        hand.best_mask, hand.best, hand.loss, hand.scale = mask, value, loss, solver.scale


@cache
def _mask_keeping(positions: tuple[int, ...]) -> int:
    return sum(1 << position - 1 for position in positions)
