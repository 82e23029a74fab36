"""How often a lesson's mistake can be made in play."""

from collections.abc import Sequence
from itertools import islice
from random import Random

import numpy as np

from vp_engine.analysis.counting.masks import HOLDS, Indices, over_holds
from vp_engine.analysis.counting.rules import ANY_SUIT, WILD, Rules
from vp_engine.analysis.drills.deals import cards_of, situations
from vp_engine.analysis.drills.learning import Lesson
from vp_engine.analysis.hold_kinds import name_hold
from vp_engine.analysis.machines.solution import solution_for
from vp_engine.draw.game import DrawGame
from vp_engine.game.machine import Machine
from vp_engine.poker.cards import HAND_SIZE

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
    names, kinds = _kinds(machine.game, bet, deals)
    best = kinds[np.arange(SAMPLE), solver.best_of(deals, values)]
    kinds[values == values.max(axis=1, keepdims=True)] = len(names)

    def share(lesson: Lesson) -> float:
        if lesson.best not in names or lesson.chosen not in names:
            return 0
        alike = np.flatnonzero(best == names[lesson.best])
        posing = alike[(kinds[alike] == names[lesson.chosen]).any(axis=1)]
        return float(weights[posing].sum() / weights.sum())

    return list(map(share, lessons))


def _kinds(game: DrawGame, bet: int, deals: Indices) -> tuple[dict[str, int], Indices]:
    """Number the kinds of hold, and return the number of every hold of each deal, `[N, 32]`."""
    rules = Rules.of(game, bet)
    heights = rules.heights()[deals.T]
    # A hold's name depends on its ranks, the suit that it shares, and the wild cards dealt.
    ranks = over_holds(np.add, (HAND_SIZE + 1) ** heights, 0)
    suits = over_holds(np.bitwise_and, rules.suit_bits()[deals.T], ANY_SUIT)
    keys = (ranks * (ANY_SUIT + 1) + suits) * (HAND_SIZE + 1) + (heights == WILD).sum(axis=0)
    _, firsts, inverse = np.unique(keys.T.ravel(), return_index=True, return_inverse=True)
    names: dict[str, int] = {}
    numbers = []
    for deal, mask in zip(deals[firsts // HOLDS].tolist(), (firsts % HOLDS).tolist(), strict=True):
        numbers.append(names.setdefault(name_hold(game, cards_of(game, deal), mask), len(names)))
    return names, np.array(numbers)[inverse].reshape(-1, HOLDS)
