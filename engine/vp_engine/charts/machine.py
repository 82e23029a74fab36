"""The charts that a machine needs, and what playing by them returns."""

from collections import defaultdict
from fractions import Fraction
from functools import cached_property, lru_cache

from vp_engine.charts.build import LEVELS, build_chart
from vp_engine.charts.chart import Chart
from vp_engine.draw.game import Machine
from vp_engine.game.feature_rules import LineState, Roll
from vp_engine.solver.counting.rules import Pays
from vp_engine.solver.machines.solution import solution_for
from vp_engine.solver.progress import Progress, no_progress, stage_of
from vp_engine.text import unknown

MOST_CHARTS = 8
"""Nobody would learn more. A feature that calls for more gets only the chart for its start."""

Occasion = tuple[LineState, Roll]


class MachineCharts:
    """One chart for each set of adjusted pays: what each row is worth, later hands included.

    Get one from `charts_for`. A chart is made when it is first needed.
    """

    def __init__(self, machine: Machine, bet: int, level: str) -> None:
        self.machine, self.bet, self.level = machine, bet, level
        self.plain_pays = tuple(pay.at(bet) for pay in machine.game.pays)
        self._solution = solution_for(machine, bet)
        self._charts: dict[Pays, Chart] = {}

    @cached_property
    def situations(self) -> dict[Pays, list[Occasion]]:
        """The pays of each chart, and the states and rolls in which to play by it."""
        if not self.machine.feature:
            return {self.plain_pays: []}
        found: dict[Pays, list[Occasion]] = defaultdict(list)
        every = [(state, roll) for state in self.machine.feature.states for roll in state.rolls]
        for state, roll in sorted(every, key=lambda each: each[1] != each[0].usual_roll):
            found[self._solution.adjusted_pays(state.value, roll.name)].append((state, roll))
        if len(found) > MOST_CHARTS:
            return {next(iter(found)): every}
        return dict(found)

    def chart(self, pays: Pays, progress: Progress = no_progress) -> Chart:
        """Return the chart for one of the keys of `situations`."""
        if pays not in self._charts:
            game = self.machine.game
            self._charts[pays] = build_chart(game, self.bet, self.level, progress, pays)
        return self._charts[pays]

    def make_all(self, progress: Progress = no_progress) -> list[Chart]:
        """Return every chart, in the order of `situations`."""
        stages = enumerate(self.situations)
        return [
            self.chart(pays, stage_of(progress, at, len(self.situations))) for at, pays in stages
        ]

    def chart_at(self, carried: tuple[int, ...] = (), roll: str | None = None) -> Chart:
        """Return the chart to play by. Where lines differ, the state declared last decides."""
        return self.chart(self.pays_at(carried, roll))

    def pays_at(self, carried: tuple[int, ...] = (), roll: str | None = None) -> Pays:
        """Return the pays of that chart. With no `roll`, assume the commonest."""
        if not (feature := self.machine.feature):
            return self.plain_pays
        states = map(feature.state, carried or self.machine.start)
        state = max(states, key=feature.states.index)
        situation = state, state.roll(roll) if roll else state.usual_roll
        return next(pays for pays, alike in self.situations.items() if situation in alike)

    @property
    def perfect_return(self) -> Fraction:
        """What perfect play returns per coin staked."""
        return self._solution.expected_return

    @property
    def gives_up(self) -> Fraction:
        """What playing by the charts loses against that. Rounding cannot make it negative."""
        return max(self.perfect_return - self.expected_return, Fraction())

    @property
    def is_exact(self) -> bool:
        """Whether the returns are exact fractions, and not only as close as a float can be."""
        return self._solution.is_exact

    @cached_property
    def expected_return(self) -> Fraction:
        """What playing by the charts returns per coin staked."""
        if self.is_exact:
            chart = self.chart_at()
            return self._solution.exact_return(chart.expected_return, chart.choose)
        return Fraction(self._solution.return_following(lambda *now: self.chart_at(*now).choose))


@lru_cache(maxsize=16)
def charts_for(machine: Machine, bet: int, level: str) -> MachineCharts:
    """Return the "simple", "basic" or "perfect" charts of a machine at one bet a line."""
    if level not in LEVELS:
        raise unknown("chart level", level, LEVELS)
    return MachineCharts(machine, bet, level)
