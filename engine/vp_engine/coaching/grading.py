"""Valuing the holds of a stream of hands and drills, a batch at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice

import numpy as np
from attrs import frozen

from vp_engine.coaching.entries import Entry, FinishedTest
from vp_engine.draw.game import HoldProblem
from vp_engine.game.events import Abandoned
from vp_engine.history import PlayedHand
from vp_engine.solver.hold_kinds import name_hold
from vp_engine.solver.machines.solution import solution_for
from vp_engine.solver.progress import Progress, no_progress

_BATCH = 1024

_Hold = tuple[HoldProblem, tuple[int, ...]]


@frozen
class Grade:
    """A hold against the best one. A value times the bet, over `scale`, is coins on all lines."""

    problem: HoldProblem
    positions: tuple[int, ...]
    best_mask: int
    best: int
    loss: int
    scale: int

    @property
    def cost(self) -> float:
        """The coins given up on average."""
        return self.loss * self.problem.bet / self.scale

    @cached_property
    def kinds(self) -> tuple[str, str]:
        """What players call the best hold, and the chosen one."""
        game, cards = self.problem.machine.game, self.problem.cards
        chosen = mask_keeping(self.positions)
        return name_hold(game, cards, self.best_mask), name_hold(game, cards, chosen)


def graded(
    entries: Iterable[Entry], progress: Progress = no_progress
) -> Iterator[tuple[Entry, Grade | None]]:
    """Yield each entry in order, with its grade if it is a hold that the solver can judge."""
    stream = iter(entries)
    while batch := list(islice(stream, _BATCH)):
        alike: dict[tuple[int, int], dict[int, _Hold]] = defaultdict(dict)
        for place, entry in enumerate(batch):
            if hold := _hold_in(entry):
                alike[id(hold[0].machine), hold[0].bet][place] = hold
        grades: dict[int, Grade] = {}
        for holds in alike.values():
            grades.update(zip(holds, _grade(list(holds.values()), progress), strict=False))
        yield from zip(batch, map(grades.get, range(len(batch))), strict=True)


@cache
def mask_keeping(positions: tuple[int, ...]) -> int:
    """Return the mask of the hold that keeps these positions, counted from 1."""
    return sum(1 << position - 1 for position in positions)


def _hold_in(entry: Entry) -> _Hold | None:
    if isinstance(entry, FinishedTest):
        return None
    if isinstance(entry, PlayedHand) and type(entry.hand.events[-1]) is Abandoned:
        return None
    problem, positions = entry.problem, entry.positions
    return None if problem is None or positions is None else (problem, positions)


def _grade(holds: Sequence[_Hold], progress: Progress) -> list[Grade]:
    """Grade holds of one machine; or none of them, if it is too large to solve."""
    problems = [problem for problem, _ in holds]
    solution = solution_for(problems[0].machine, problems[0].bet)
    if solution.refusal(progress):
        return []
    values, best_masks = solution.weigh(problems)
    best = values.max(axis=1)
    chosen = values[np.arange(len(holds)), [mask_keeping(positions) for _, positions in holds]]
    rows = zip(holds, best_masks.tolist(), best.tolist(), (best - chosen).tolist(), strict=True)
    return [Grade(*hold, mask, top, loss, solution.scale) for hold, mask, top, loss in rows]
