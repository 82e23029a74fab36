"""Am I ready? What is learnt and what is weak on one machine, and what the rest would cost."""

from collections.abc import Sequence
from itertools import islice
from operator import attrgetter
from random import Random
from typing import Literal

import numpy as np
from attrs import evolve, frozen

from vp_engine.coaching.drills.deals import situations
from vp_engine.coaching.drills.learning import LEARNT, DrillScore, Learning, Lesson, TestScore
from vp_engine.coaching.drills.syllabus import Syllabus
from vp_engine.draw.game import Machine
from vp_engine.game.events import GameChosen
from vp_engine.planning.plan import Plan
from vp_engine.solver.counting.masks import HOLDS
from vp_engine.solver.holds import name_holds
from vp_engine.solver.machines.solution import solution_for

Status = Literal["learnt", "weak", "started", "new"]
SAMPLE = 20_000
_SITUATIONS = 500


@frozen
class TopicScore:
    """The drills on a chart's line; or, with no `number`, on a kind of hold."""

    number: str | None
    name: str
    score: DrillScore

    @property
    def status(self) -> Status:
        score = self.score
        if score.streak >= LEARNT:
            return "learnt"
        return "weak" if score.right < score.asked else "started" if score.asked else "new"


@frozen
class Leak:
    """A lesson that is still to learn, and the coins that it can be expected to cost a hand."""

    lesson: Lesson
    cost: float


@frozen
class Readiness:
    """Progress with one machine at one bet, by a chart or else by perfect play."""

    record: GameChosen
    bet: int
    chart: str | None
    lines: tuple[TopicScore, ...]
    leaks: tuple[Leak, ...]
    """The costliest first."""
    tests: tuple[TestScore, ...]
    chart_cost: float
    """The coins a hand that the chart itself gives up."""

    @property
    def cost(self) -> float:
        """The coins a hand that the remaining mistakes give up."""
        return sum(leak.cost for leak in self.leaks)

    def tests_like_the_last(self) -> list[TestScore]:
        """List the earlier tests that were set and marked as the latest was."""
        *earlier, last = self.tests
        terms = attrgetter("event.chart", "event.focus", "event.tolerance")
        return [test for test in earlier if terms(test) == terms(last)]

    def with_status(self, status: Status) -> list[TopicScore]:
        return [line for line in self.lines if line.status == status]


def readiness(learning: Learning, syllabus: Syllabus) -> Readiness:
    """Sum up the progress with a syllabus's machine, whatever its focus."""
    syllabus = evolve(syllabus, focus=None)
    record, chart = syllabus.record, syllabus.chart
    subject = learning.subject(record)
    if chart:
        scores = subject.charts.get(chart.level, {})
        lines = [TopicScore(e.number, e.name, scores.get(e.key, DrillScore())) for e in chart.lines]
    else:
        lines = [TopicScore(None, kind, score) for kind, score in sorted(subject.kinds.items())]
    lessons = [lesson for lesson in subject.unlearnt() if syllabus.covers(lesson, syllabus.machine)]
    shares = frequencies(syllabus.machine, syllabus.bet, lessons) if lessons else []
    # As in a trip, all the deals that one stake buys count as one hand.
    plan = Plan(syllabus.machine, syllabus.bet)
    deals = plan.stake / (plan.long_run.average_stake * plan.bet) if plan.machine.feature else 1
    coins = deals * syllabus.bet * syllabus.machine.lines
    leaks = (
        Leak(lesson, coins * _loss_per_hand(lesson, share, subject.hands))
        for lesson, share in zip(lessons, shares, strict=True)
    )
    costliest = tuple(sorted(leaks, key=lambda leak: -leak.cost))
    tests = tuple(test for test in learning.tests if test.strategy == subject.strategy)
    level, cost = (chart.level, float(chart.charts.gives_up * plan.stake)) if chart else (None, 0)
    return Readiness(record, syllabus.bet, level, tuple(lines), costliest, tests, cost)


def _loss_per_hand(lesson: Lesson, share: float, hands: int) -> float:
    """Assume that the mistake is made as often as it has been, whenever it can be made."""
    chances_to_err = lesson.drills + max(hands * share, lesson.misses_in_play)
    return share * lesson.loss / chances_to_err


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
