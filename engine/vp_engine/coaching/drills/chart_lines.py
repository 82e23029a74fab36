"""The lines of a machine's charts, as things to drill."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from attrs import frozen

from vp_engine.charts.chart import NO_LINE, Chart
from vp_engine.charts.lines import ChartLine
from vp_engine.charts.machine import charts_for
from vp_engine.coaching.drills.deals import Situation, disguised, situations, varied
from vp_engine.draw.game import HoldProblem, Machine
from vp_engine.errors import InputError
from vp_engine.poker.cards import Cards
from vp_engine.solver.counting.masks import Indices
from vp_engine.solver.holds import cards_of
from vp_engine.solver.machines.solution import solution_for
from vp_engine.solver.progress import Progress, no_progress
from vp_engine.text import listed, quoted

NEIGHBOURS = 4
"""A line is drilled against this many of the nearest lines that can fit the same deal."""
_MOST_LISTED = 6


@frozen(eq=False)
class Topic:
    """A line of one of a machine's charts. With a chart for each stage, `number` is like "2.7"."""

    key: str
    """What the log calls it."""
    number: str
    name: str
    line: ChartLine
    chart: Chart
    situation: Situation | None
    """When its chart applies; None if always."""


class Topics:
    """Every line of a machine's charts at one level."""

    def __init__(
        self, machine: Machine, bet: int, level: str, progress: Progress = no_progress
    ) -> None:
        self.machine, self.bet, self.level = machine, bet, level
        self.charts = charts_for(machine, bet, level)
        self.charts.make_all(progress)
        self.lines = list(self._all_lines())

    def find(self, typed: str) -> Topic:
        """Return the line with this number, key or words."""
        wanted = " ".join(typed.lower().split())
        number = wanted.removeprefix("line").strip(" #")
        found = [it for it in self.lines if number in (it.number, str(it.line.number), it.key)]
        found = found or [each for each in self.lines if wanted == each.line.text.lower()]
        if not (found or number.isdigit()):
            found = [each for each in self.lines if wanted in each.name.lower()]
        if len(found) == 1:
            return found[0]
        if found and wanted:
            names = [f"{each.number} ({each.name})" for each in found[:_MOST_LISTED]]
            names += ["others"] * (len(found) > _MOST_LISTED)
            raise InputError(f"{quoted(typed)} could be line {listed(names, 'or')}")
        raise InputError(
            f"the {self.level} chart has no line {quoted(typed)}; "
            f"its lines run from {self.lines[0].number} to {self.lines[-1].number}, "
            f"and vp train --progress --chart {self.level} lists them"
        )

    def chart_of(self, problem: HoldProblem) -> Chart:
        return self.charts.chart_at(problem.carried, problem.roll)

    def lines_of(self, problem: HoldProblem) -> list[Topic | None]:
        """List the line that each of a deal's 32 holds falls under."""
        chart = self.chart_of(problem)
        own = [each for each in self.lines if each.chart is chart]
        deals = solution_for(self.machine, self.bet).solver.encode([problem.cards])
        return [None if at == NO_LINE else own[at] for at in chart.lines_of(deals)[0].tolist()]

    def rounds(self, random: Random) -> Iterator[HoldProblem]:
        """Deal for ever a hand for each line in turn, in a new order each round."""
        run = situations(self.machine, self.bet, random)
        while True:
            for each in random.sample(self.lines, len(self.lines)):
                yield self._problem(each, self._won_by(each, random), run)

    def around(self, focus: Topic, random: Random) -> Iterator[HoldProblem]:
        """Deal for ever hands that fit a line: some that it wins, some that a neighbour wins."""
        run = situations(self.machine, self.bet, random)
        lost = self._contests(focus, won=False)
        while True:
            is_lost = lost and random.random() < 0.5
            cards = self._pick(lost, random) if is_lost else self._won_by(focus, random)
            yield self._problem(focus, cards, run)

    def _won_by(self, each: Topic, random: Random) -> Cards:
        if contests := self._contests(each, won=True):
            return self._pick(contests, random)

        def fits(cards: Cards) -> bool:
            return each.chart.line_of(cards, each.chart.hold(cards)) is each.line

        return varied(self.machine.game, each.line.example, random, fits)

    def _contests(self, each: Topic, *, won: bool) -> list[Indices]:
        """List the deals that a line shares with each of its neighbours below, or above."""
        place = each.chart.lines.index
        contests = each.chart.contests(each.line).items()
        side = (deals for rival, deals in contests if (place(rival) > place(each.line)) == won)
        return list(islice(side, NEIGHBOURS // 2))

    def _pick(self, contests: list[Indices], random: Random) -> Cards:
        game, deals = self.machine.game, random.choice(contests)
        return disguised(game, cards_of(game, deals[random.randrange(len(deals))].tolist()), random)

    def _problem(self, each: Topic, cards: Cards, run: Iterator[Situation]) -> HoldProblem:
        return HoldProblem(self.machine, self.bet, cards, *(each.situation or next(run)))

    def _all_lines(self) -> Iterator[Topic]:
        stages = self._stages()
        for stage, (chart, title, situation) in enumerate(stages, 1):
            prefix = f"{stage}." if len(stages) > 1 else ""
            for line in chart.lines:
                name = ": ".join(filter(None, (title, line.section, line.text)))
                number = f"{prefix}{line.number}"
                yield Topic(prefix + line.key, number, name, line, chart, situation)

    def _stages(self) -> list[tuple[Chart, str, Situation | None]]:
        """List each chart with a title and a situation for it, if there is more than one."""
        feature, by_pays = self.machine.feature, self.charts.situations
        if feature is None or len(by_pays) == 1:
            return [(self.charts.chart_at(), "", None)]
        usual = [(state, state.usual_roll) for state in feature.states]
        stages: dict[object, tuple[Chart, str, Situation | None]] = {}
        for state, roll in usual + [pair for alike in by_pays.values() for pair in alike]:
            carried = (state.value,) * self.machine.lines
            situation = carried, roll.name if len(state.rolls) > 1 else None
            pays, title = self.charts.pays_at(*situation), f"{state.label} {roll.words}".strip()
            stages.setdefault(pays, (self.charts.chart(pays), title, situation))
        return list(stages.values())
