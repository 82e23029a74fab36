"""What is a machine's strategy?"""

from collections.abc import Iterator
from functools import cached_property
from math import isclose
from typing import Annotated

from msgspec import Struct, convert, field

from vp_app.document import Block, ChartLines, ChartRow, Details, Document, Link, Section, words
from vp_app.questions.asking import MachineQuestion
from vp_app.questions.parameters import Bet, MeterCoin, Meters, Parameter
from vp_app.questions.small_print import WithMeters, small_print
from vp_app.words.figures import pay_per_coin, percent, staking
from vp_engine.charts import chart as engine
from vp_engine.charts.build import LEVELS
from vp_engine.charts.machine import MachineCharts, charts_for
from vp_engine.coaching.drills.chart_lines import Topics
from vp_engine.game.events import FULL_BET
from vp_engine.plugins.meters import is_multiplied
from vp_engine.solver.counting.rules import Pays
from vp_engine.solver.machines.solution import solution_for
from vp_engine.solver.problems import carried_for
from vp_engine.text import counted, listed

_EXCEPTION = "*"


class SheetLine(Struct):
    """A chart line. An exception has no number. The manual gives the forms of a `rule`."""

    key: str
    section: str
    number: int | None
    text: str
    notes: list[str]
    example: list[str]
    hold: list[str]
    rule: dict[str, object]


class Sheet(WithMeters, kw_only=True):
    """One chart. Its figures are those of the machine, played by all its charts."""

    title: str
    when: str | None = None
    stage: int | None = None
    pays: str
    summary: str
    level: str
    expected_return: float = field(name="return")
    exact: str | None = None
    perfect_return: float
    gives_up: float
    guide: list[str]
    notes: list[str]
    lines: list[SheetLine]


class Chart(MachineQuestion[list[Sheet]]):
    """Make a strategy chart for a pay table: a ranked list of holds, with its exact return.

    Play the first line that fits your hand. `vp simulate --strategy` plays a chart for you.
    """

    level: Annotated[
        str,
        Parameter(
            "choice",
            "Detail",
            "The fewest lines, nearly perfect play, or every exception too.",
            "basic",
            choices=tuple(LEVELS),
        ),
    ]
    stage: Annotated[
        int | None,
        Parameter("count", "Stage", "Show only the chart for this stage of a feature.", least=1),
    ]
    meter: Meters
    coin: MeterCoin
    bet: Bet

    is_printable = True
    examples = (
        "--paytable 9-6 --level simple",
        "--variant deuces --paytable full-pay --html deuces.html",
        "--paytable 8-6 --lines 10 --feature ultimate-x",
        "--paytable 9-6 --feature multi-strike --stage 2",
    )

    @cached_property
    def charts(self) -> MachineCharts:
        machine = self.machine
        self.require_bet(self.selection, self.bet)
        return charts_for(machine, self.bet, self.level)

    @cached_property
    def shown(self) -> list[Pays]:
        at_stage = self.charts.pays_at(carried_for(self.machine, stage=self.stage))
        return [at_stage] if self.stage else list(self.charts.situations)

    def answer(self) -> list[Sheet]:
        charts, shown = self.charts, self.shown
        with self.context.progress("Solving") as report:
            solution_for(self.machine, self.bet).solve(report)
        with self.context.progress("Making the chart") as report:
            summary = _summary(charts, charts.make_all(report))
        return [self._sheet(charts, pays, summary) for pays in shown]

    def tell(self, answer: list[Sheet]) -> Document:
        first, lines = answer[0], list(map(self._lines, self.shown))
        pays: list[Block] = [words(first.pays, tone="soft"), *small_print(self.record)]
        title, body = first.title, [_guide(first, *pays), lines[0]]
        if answer[1:]:
            sheets = zip(answer, lines, strict=True)
            title, body = f"{self._title}s", [Details("The pays", pays)]
            body += (Section(it.title, [_guide(it), rows], is_sheet=True) for it, rows in sheets)
        return self.document(title, self.bet, *body, words(first.summary, tone="strong"))

    def sheets(self, answer: list[Sheet], heading: str) -> list[Section]:
        """Lay each chart out to stand alone on a page, under a heading for the machine."""
        pays = ", ".join(f"{pay.label} {pay.five_coins:,}" for pay in self.record.pays)
        opening = words(f"A full bet pays: {pays}.", tone="soft")
        return [
            Section(
                f"{heading}: {it.when}" if it.when else heading,
                [_guide(it, opening), self._lines(shown), words(it.summary, tone="strong")],
                is_sheet=True,
            )
            for it, shown in zip(answer, self.shown, strict=True)
        ]

    @property
    def _title(self) -> str:
        bet = "" if self.record.feature else f", {staking(self.machine, self.bet)}"
        return f"{self.record.machine_name}{bet}: the {self.level} chart"

    def _sheet(self, charts: MachineCharts, pays: Pays, summary: str) -> Sheet:
        chart, feature = charts.chart(pays), charts.machine.feature
        when = listed(_occasions(charts, pays), "or") if len(charts.situations) > 1 else None
        states = feature.states if feature and feature.ladder and when else ()
        own = (at for at, state in enumerate(states, 1) if charts.pays_at((state.value,)) == pays)
        rows = (f"{pay.label} ({pay_per_coin(pay, self.bet)})" for pay in self.record.base.pays)
        guide = [*filter(None, [" ".join(_about_the_machine(charts, pays))]), *chart.guide]
        return Sheet(
            title=f"{self._title} for {when}" if when else self._title,
            when=when,
            stage=(self.stage or next(own, None)) if states else None,
            pays=f"Pays per coin: {', '.join(rows)}.",
            summary=summary,
            level=self.level,
            expected_return=float(charts.expected_return),
            exact=str(charts.expected_return) if charts.is_exact else None,
            perfect_return=float(charts.perfect_return),
            gives_up=float(charts.gives_up),
            guide=guide,
            notes=[*guide, *dict.fromkeys(note for line in chart.lines for note in line.notes)],
            lines=convert([line.as_json() for line in chart.lines], list[SheetLine]),
        ).with_meters(self.record)

    def _lines(self, pays: Pays) -> ChartLines:
        chart, machine = self.charts.chart(pays), self.context.name_of(self.record)
        # A topic's number names its stage too, as in 4.7.
        topics = Topics(self.machine, self.bet, self.level).lines if self.level != "perfect" else []
        drill = {"chart": self.level} | ({} if self.bet == FULL_BET else {"bet": str(self.bet)})
        links = {
            topic.line.key: Link(
                "Drill this line", "drill", machine, drill | {"focus": topic.number}
            )
            for topic in topics
            if topic.chart is chart
        }
        rows = (
            ChartRow(
                section=line.section,
                mark=str(line.number or _EXCEPTION),
                text=line.text,
                example=line.example,
                kept=line.kept,
                notes=list(line.notes),
                is_exception=line.is_exception,
                link=links.get(line.key),
            )
            for line in chart.lines
        )
        return ChartLines(list(rows))


def _guide(sheet: Sheet, *opening: Block) -> Block:
    summary = "Play the first line that fits. How to read it"
    return Details(summary, [*opening, *map(words, sheet.guide)])


def _occasions(charts: MachineCharts, pays: Pays) -> list[str]:
    """Name a chart's states and rolls as the machine shows them: "Stage 4", "Free Ride"."""
    elsewhere = {
        roll.name
        for other, alike in charts.situations.items()
        if other != pays
        for _, roll in alike
    }
    states, rolls = [], []
    for state, roll in charts.situations[pays]:
        if roll == state.usual_roll:
            states.append(state.label)
        elif charts.pays_at((state.value,)) != pays:
            shown = roll.words or roll.name
            rolls.append(f"{shown} at {state.label}" if roll.name in elsewhere else shown)
    return list(dict.fromkeys((*states, *rolls)))


def _about_the_machine(charts: MachineCharts, pays: Pays) -> Iterator[str]:
    machine = charts.machine
    if machine.is_plain:
        return
    if pays == charts.plain_pays:
        is_own = machine.feature and machine.feature.rows
        title = machine.feature.title if machine.feature else ""
        yield (
            f"This chart is for {title} alone, on any number of lines."
            if is_own
            else "This is the chart of the ordinary single-line game."
        )
    else:
        yield "This chart counts what each hand earns for later hands, as well as what it pays."
    if len(charts.situations) == 1:
        if is_multiplied(machine):
            yield "Use it whatever multipliers are showing."
        return
    if machine.feature and machine.lines > 1:
        order = ", ".join(state.label for state in machine.feature.states)
        yield f"Where your lines differ, go by the one furthest along this list: {order}."
    detours = {
        roll.words or roll.name: _occasions(charts, other)[0]
        for other, alike in charts.situations.items()
        for state, roll in alike
        if other != pays == charts.pays_at((state.value,))
    }
    for shown, when in detours.items():
        yield f'If the deal shows "{shown}", use the chart for {when} instead.'


def _summary(charts: MachineCharts, made: list[engine.Chart]) -> str:
    lines = [line for chart in made for line in chart.lines]
    exceptions = sum(line.is_exception for line in lines)
    size = counted(len(lines) - exceptions, "line")
    if exceptions:
        size += f" and {counted(exceptions, 'exception')} ({_EXCEPTION})"
    if len(made) > 1:
        size += f" in {len(made)} charts"
    earned, perfect = charts.expected_return, charts.perfect_return
    if isclose(earned, perfect, rel_tol=0 if charts.is_exact else 1e-9):
        return f"Return: {percent(earned)} from {size}, which is perfect play."
    against = f"Return: {percent(earned)} from {size}, against {percent(perfect)} for perfect play."
    if not charts.machine.feature:
        return against
    return f"{against} That gives up {percent(perfect - earned)} of all that you stake."
