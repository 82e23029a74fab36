"""What to practise, and how the answers are marked."""

from decimal import Decimal
from fractions import Fraction

from attrs import evolve, frozen

from vp_engine.coaching.drills.chart_lines import Topic, Topics
from vp_engine.coaching.drills.learning import Learning, Lesson, Miss
from vp_engine.coaching.entries import PracticeEvents, practice_bet
from vp_engine.coaching.grading import mask_keeping
from vp_engine.draw.game import HoldProblem, Machine
from vp_engine.game import events as ev
from vp_engine.game.state import State
from vp_engine.plugins.registry import Registry
from vp_engine.solver.hold_kinds import name_hold
from vp_engine.solver.holds import Hold
from vp_engine.solver.machines.solution import solution_for


@frozen
class AnswerKey:
    """How each hold of one deal is marked."""

    problem: HoldProblem
    ranked: tuple[Hold, ...]
    expected: tuple[Hold, ...]
    """The best holds; or, by a chart, the chart's. The first is the one to show."""
    tolerance: Fraction
    lines: tuple[Topic | None, ...] = ()
    """By a chart, the line that each mask falls under."""

    @property
    def line(self) -> Topic | None:
        """The chart's line that applies."""
        return self.line_of(self.expected[0].mask)

    def line_of(self, mask: int) -> Topic | None:
        return self.lines[mask] if self.lines else None

    def hold(self, mask: int) -> Hold:
        return next(hold for hold in self.ranked if hold.mask == mask)

    def shortfall(self, mask: int) -> Fraction:
        """Return the coins by which a hold trails the expected one; less than 0 if it is ahead."""
        hold, problem = self.hold(mask), self.problem
        behind = Fraction() if hold in self.expected else self.expected[0].value - hold.value
        return behind * problem.bet * problem.machine.lines

    def is_right(self, mask: int) -> bool:
        return self.shortfall(mask) <= self.tolerance

    def ways_to_miss(self, lesson: Lesson) -> list[int]:
        """List the masks that would repeat a lesson's mistake here, and be marked wrong."""
        game, cards, best = self.problem.machine.game, self.problem.cards, self.ranked[0].mask
        if name_hold(game, cards, best) != lesson.best:
            return []
        return [mask for mask in lesson.ways_to_miss(game, cards, best) if not self.is_right(mask)]


def answer_key(
    problem: HoldProblem, chart: Topics | None = None, tolerance: Fraction = Fraction()
) -> AnswerKey:
    """Mark a deal's holds by perfect play, or by a chart."""
    solution = solution_for(problem.machine, problem.bet)
    ranked = solution.holds(problem)
    if chart is None:
        best = tuple(hold for hold in ranked if hold.value == ranked[0].value)
        return AnswerKey(problem, ranked, best, tolerance)
    # Where a line fits twice with the same ranks, the chart's choice rests on position alone.
    allowed = chart.chart_of(problem).allowed(solution.solver.encode([problem.cards]))[0]
    expected = tuple(hold for hold in ranked if allowed[hold.mask])
    return AnswerKey(problem, ranked, expected, tolerance, tuple(chart.lines_of(problem)))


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
