"""Which holds count as right: the best, a chart's, and those within a tolerance."""

from fractions import Fraction

from attrs import frozen

from vp_engine.coaching.drills.chart_lines import Topic, Topics
from vp_engine.coaching.drills.learning import Lesson
from vp_engine.game.machine import HoldProblem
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
