"""What to practise, and how the answers are marked."""

from decimal import Decimal
from fractions import Fraction

from attrs import evolve, frozen

from vp_engine.coaching.drills.answers import PracticeEvents, practice_bet
from vp_engine.coaching.drills.chart_lines import Topic, Topics
from vp_engine.coaching.drills.learning import Learning, Lesson, Miss
from vp_engine.coaching.drills.marking import AnswerKey, answer_key
from vp_engine.coaching.grading import mask_keeping
from vp_engine.game import events as ev
from vp_engine.game.machine import HoldProblem, Machine
from vp_engine.game.state import State
from vp_engine.plugins.registry import Registry


@frozen
class Syllabus:
    """A machine and a bet, marked by a chart or else by perfect play."""

    record: ev.GameChosen
    machine: Machine
    bet: int
    chart: Topics | None = None
    focus: Topic | None = None
    tolerance: Decimal = Decimal()
    other_games: bool = False
    """Whether mistakes made in play on other machines come back too."""

    def key(self, problem: HoldProblem) -> AnswerKey:
        return answer_key(problem, self.chart, Fraction(self.tolerance))

    def key_of(self, miss: Miss, machine: Machine) -> AnswerKey:
        """Mark a past mistake's deal. A chart is for one bet, so by a chart it is at that bet."""
        problem = miss.problem(machine)
        return self.key(evolve(problem, bet=self.bet) if self.chart else problem)

    def covers(self, lesson: Lesson, machine: Machine) -> bool:
        """Tell whether a lesson's mistake is one by this marking, and missed or took any focus."""
        if self.chart is None and not self.tolerance:
            return True  # Without solving a machine that may never be drilled.
        key = self.key_of(lesson.latest, machine)
        held = mask_keeping(lesson.latest.positions)
        is_in_focus = self.focus is None or self.focus in (key.line, key.line_of(held))
        return is_in_focus and held in key.ways_to_miss(lesson)


def last_syllabus(learning: Learning, state: State, registry: Registry) -> Syllabus | None:
    """Return the machine last drilled, with the chart that it was last drilled by."""
    record = learning.last_drilled
    if record is None or (machine := PracticeEvents(registry).machine(record)) is None:
        return None
    bet, level = practice_bet(state, record), learning.subject(record).chart
    return Syllabus(record, machine, bet, Topics(machine, bet, level) if level else None)
