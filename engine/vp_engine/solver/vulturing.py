"""Multipliers that someone has left on a machine: what they are worth, and a rule to spot them.

Where lines carry queues, the fee must be paid, and the question is when to leave. Otherwise one
hand without the fee uses the multipliers up, so a machine with no feature can stand for any such.
"""

from enum import Enum
from fractions import Fraction
from math import floor

import numpy as np
from attrs import evolve, frozen

from vp_engine.draw.game import Machine
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.game.limits import LARGEST_MULTIPLIER
from vp_engine.solver.counting.masks import Floats
from vp_engine.solver.machines.solution import QueueSolution, solution_for
from vp_engine.solver.problems import Shown, carried_for, one_each, require_no_more
from vp_engine.solver.progress import Progress, no_progress, stage_of

ENOUGH = 0.02
"""A rule is worth learning if its mistakes cost no more than this share of all that there is."""

_DECIMALS = 9  # No verdict may turn on rounding, which differs from one processor to another.

Queues = tuple[tuple[int, ...], ...]


@frozen
class Appraisal:
    """What the multipliers on show are worth. Amounts are in coins, over all lines."""

    shown: Queues
    gain: float
    """From playing a hand, and going on while that pays."""
    bet: int
    """On each line, with any fee."""
    first_return: Fraction
    """What the first hand pays back for each coin staked, with the ordinary game's holds."""
    is_endless: bool = False
    """Whether the machine always pays. If so, `gain` is what they add to an empty one."""

    @property
    def play(self) -> bool:
        return self.gain > 0 or self.is_endless


class Measure(Enum):
    """What a rule of thumb looks at, the easiest first."""

    COUNT = "count"
    """How many multipliers are on show."""
    NEXT = "next"
    """The sum of the next hand's multipliers, where a line without one counts 1."""
    TOTAL = "total"
    """The sum of all the multipliers on show."""


@frozen
class RuleOfThumb:
    """Play when the measure comes to `least` or more.

    What it misses is counted over machines that are left at any moment of a long run.
    """

    measure: Measure
    least: int
    missed: float = 0
    """What it passes over, as a share of the worth of all the machines."""
    wasted: float = 0
    """What it loses on machines that are not worth playing, as a share of the same."""
    passes_over: Queues = ()
    """The machine that it costs most to keep passing over."""
    passed_worth: float = 0
    """What that one is worth, in coins."""


def appraise(machine: Machine, multipliers: Shown, progress: Progress = no_progress) -> Appraisal:
    """Work out what to do on finding these multipliers. Lines that are left out have none."""
    ordinary, lines = solution_for(machine).solver.expected_return, machine.lines
    if (solution := _with_queues(machine)) is None:
        shown = _one_hand(multipliers, lines)
        rate = ordinary * sum(shown) / lines
        return Appraisal(tuple(zip(shown)), float((rate - 1) * FULL_BET * lines), FULL_BET, rate)
    carried, arrays = carried_for(machine, multipliers), solution.arrays
    queues = tuple(arrays.queues[arrays.places[value]] for value in carried)
    stake = machine.stake(FULL_BET)
    rate = ordinary * FULL_BET * sum(queue[0] for queue in queues) / stake
    if (gains := _gains(solution, progress)) is None:
        return Appraisal(queues, float(solution.worth(carried)), stake // lines, rate, True)
    return Appraisal(queues, float(gains[solution.states.index(carried)]), stake // lines, rate)


def rule_of_thumb(machine: Machine, progress: Progress = no_progress) -> RuleOfThumb:
    """Find the easiest rule that is worth learning, or else the best that there is."""
    if (solution := _with_queues(machine)) is None:
        least = _paying_sum(machine, FULL_BET * machine.lines)
        if least > machine.lines + 1:
            return RuleOfThumb(Measure.NEXT, least)
        return RuleOfThumb(Measure.COUNT, int(least > machine.lines))
    if (gains := _gains(solution, progress)) is None:
        return RuleOfThumb(Measure.COUNT, 0)
    rules = (_weighed(solution, gains, measure) for measure in Measure)
    return min(rules, key=lambda it: max(round(it.missed + it.wasted, _DECIMALS), ENOUGH))


def next_hand_rule(machine: Machine, progress: Progress = no_progress) -> RuleOfThumb | None:
    """Where later hands count too, weigh the rule of playing only if the next pays by itself."""
    if (solution := _with_queues(machine)) is None or (gains := _gains(solution, progress)) is None:
        return None
    return _weighed(solution, gains, Measure.NEXT, _paying_sum(machine, machine.stake(FULL_BET)))


def _paying_sum(machine: Machine, stake: int) -> int:
    """Return the least sum of multipliers at which one hand returns more than its stake."""
    ordinary = solution_for(machine).solver.expected_return
    if not ordinary:
        raise InputError("this machine pays nothing, whatever its multipliers")
    return floor(stake / (FULL_BET * ordinary)) + 1


def _with_queues(machine: Machine) -> QueueSolution | None:
    if machine.feature is None or machine.without_fee:
        return None
    if not isinstance(solution := solution_for(machine), QueueSolution):
        raise InputError(f"in {machine.feature.title}, no multipliers wait for the next player")
    return solution


def _one_hand(multipliers: Shown, lines: int) -> list[int]:
    shown = one_each(multipliers)
    require_no_more(len(shown), lines)
    if len(shown) == 1 < lines:
        raise InputError(
            f"{shown[0]:,} could be one line's multiplier, or the sum of all {lines}; "
            f"give them line by line, as in {min(shown[0], 12)},1"
        )
    if not all(1 <= each <= LARGEST_MULTIPLIER for each in shown):
        raise InputError(f"a multiplier is from 1, for none, to {LARGEST_MULTIPLIER}")
    return shown + [1] * (lines - len(shown))


def _gains(solution: QueueSolution, progress: Progress) -> Floats | None:
    """Return each state's `gain`, or None if the machine is worth playing for ever."""
    if round(solution.long_run(stage_of(progress, 0, 2)).expected_return, _DECIMALS) >= 1:
        return None
    return (solution.leaving(stage_of(progress, 1, 2)) * FULL_BET).round(_DECIMALS)


def _weighed(
    solution: QueueSolution, gains: Floats, measure: Measure, least: int | None = None
) -> RuleOfThumb:
    """Find how wrong a rule goes; by default, at the `least` where it goes least wrong."""
    states, queues = solution.states, solution.arrays.queues
    shown = [[each for each in queue if each > 1] for queue in queues]
    by_value = {
        Measure.COUNT: list(map(len, shown)),
        Measure.NEXT: [queue[0] for queue in queues],
        Measure.TOTAL: list(map(sum, shown)),
    }
    scores = states.total(np.array(by_value[measure], np.intp))
    shares = solution.long_run().visits * gains
    shares /= shares.clip(0).sum() or 1
    if least is None:
        skipped = np.r_[0, np.bincount(scores, shares).cumsum()].round(_DECIMALS)
        least = int(np.flatnonzero(skipped == skipped.min())[-1])
    missed, wasted = (shares * (scores < least)).clip(0), (-shares * (scores >= least)).clip(0)
    rule = RuleOfThumb(measure, least, float(missed.sum()), float(wasted.sum()))
    if not rule.missed:
        return rule
    worst = (missed / rule.missed).round(_DECIMALS).argmax()
    passed = tuple(queues[place] for place in states.examples[worst, ::-1].tolist())
    return evolve(rule, passes_over=passed, passed_worth=float(gains[worst]))
