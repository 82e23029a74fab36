"""How often a lesson's mistake can be made in play."""

from collections.abc import Sequence
from itertools import islice
from random import Random

import numpy as np

from vp_engine.coaching.drills.deals import situations
from vp_engine.coaching.drills.learning import Lesson
from vp_engine.game.machine import Machine
from vp_engine.solver.bulk_holds import name_holds
from vp_engine.solver.counting.masks import HOLDS
from vp_engine.solver.machines.solution import solution_for

SAMPLE = 20_000
_SITUATIONS = 500


def frequencies(machine: Machine, bet: int, lessons: Sequence[Lesson]) -> list[float]:
    """Estimate for each lesson the share of deals that pose it. The sample is always the same."""
    solution = solution_for(machine, bet)
    solver = solution.solver
    classes, sizes = solver.deal_classes()
    # Valuable deals are sampled more and weigh less, since rare ones hold the costly mistakes.
    boosts = solver.values(classes).max(axis=1) / solver.scale + 0.1
    shares = sizes * boosts / (sizes @ boosts)
    picked = np.searchsorted(shares.cumsum(), (np.arange(SAMPLE) + 0.5) / SAMPLE)
    deals, weights = classes[picked], 1 / boosts[picked]
    run = list(islice(situations(machine, bet, Random(0)), _SITUATIONS))
    carried, rolls = zip(*run * (SAMPLE // _SITUATIONS), strict=True)
    values = solution.values(deals, carried, rolls)
    names, kinds = name_holds(machine.game, deals, np.arange(HOLDS)[:, None].repeat(SAMPLE, 1))
    best = kinds[solver.best_of(deals, values), np.arange(SAMPLE)]
    kinds[values.max(axis=1) == values.T] = len(names)

    def share(lesson: Lesson) -> float:
        if lesson.best not in names or lesson.chosen not in names:
            return 0
        alike = np.flatnonzero(best == names.index(lesson.best))
        posing = alike[(kinds[:, alike] == names.index(lesson.chosen)).any(axis=0)]
        return float(weights[posing].sum() / weights.sum())

    return list(map(share, lessons))
