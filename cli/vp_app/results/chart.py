"""A machine's strategy charts, with all that their reader needs."""

from collections.abc import Iterator
from math import isclose
from typing import Any

from vp_app.words import voice
from vp_app.words.figures import percent
from vp_engine.charts import Chart, MachineCharts, charts_for
from vp_engine.charts.machine import Pays, usual_roll
from vp_engine.game.events import GameChosen
from vp_engine.game.machine import Machine
from vp_engine.solver.problems import carried_for
from vp_engine.solver.progress import Progress, no_progress
from vp_engine.text import counted, listed

ChartResult = dict[str, Any]
LineResult = dict[str, Any]

_EXCEPTION = "*"


def chart_results(
    record: GameChosen,
    machine: Machine,
    bet: int,
    level: str,
    stage: int | None = None,
    progress: Progress = no_progress,
) -> list[ChartResult]:
    """Return a machine's charts, or that of one stage, as docs/reference/charts.md describes."""
    charts = charts_for(machine, bet, level)
    at_stage = charts.pays_at(carried_for(machine, stage=stage))
    shown = list(charts.situations) if stage is None else [at_stage]
    made = charts.make_all(progress)
    shared = {
        "pays": _pays(charts),
        "summary": _summary(charts, made),
        "level": level,
        "return": float(charts.expected_return),
        **({"exact": str(charts.expected_return)} if charts.is_exact else {}),
        "perfect_return": float(charts.perfect_return),
        "gives_up": float(charts.gives_up),
    }
    return [_heading(record, charts, pays, stage) | shared | _body(charts, pays) for pays in shown]


def mark_of(line: LineResult) -> str:
    """Return what stands before a line: its number, or a star for an exception."""
    return str(line["number"] or _EXCEPTION)


def _heading(
    record: GameChosen, charts: MachineCharts, pays: Pays, stage: int | None
) -> ChartResult:
    bet = f", betting {voice.coins(charts.bet)}{' a line' * (charts.machine.lines > 1)}"
    title = f"{record.machine_name}{'' if record.feature else bet}: the {charts.level} chart"
    if len(charts.situations) == 1:
        return {"title": title}
    heading: ChartResult = {"when": listed(_occasions(charts, pays), "or")}
    if (feature := charts.machine.feature) and feature.ladder:
        stages = enumerate(feature.states, 1)
        own = (number for number, state in stages if charts.pays_at((state.value,)) == pays)
        heading["stage"] = stage or next(own, None)
    return {"title": f"{title} for {heading['when']}"} | heading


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
        if roll == usual_roll(state):
            states.append(state.label)
        elif charts.pays_at((state.value,)) != pays:
            words = roll.words or roll.name
            rolls.append(f"{words} at {state.label}" if roll.name in elsewhere else words)
    return list(dict.fromkeys((*states, *rolls)))


def _pays(charts: MachineCharts) -> str:
    rows = (f"{pay.label} ({pay.at(charts.bet):,})" for pay in charts.machine.game.pays)
    return f"Pays per coin: {', '.join(rows)}."


def _body(charts: MachineCharts, pays: Pays) -> ChartResult:
    chart = charts.chart(pays)
    guide = [*filter(None, [" ".join(_about_the_machine(charts, pays))]), *chart.guide]
    return {
        "guide": guide,
        "notes": [*guide, *dict.fromkeys(note for line in chart.lines for note in line.notes)],
        "lines": [line.as_json() for line in chart.lines],
    }


def _about_the_machine(charts: MachineCharts, pays: Pays) -> Iterator[str]:
    machine = charts.machine
    if machine.is_plain:
        return
    if pays == charts.plain_pays:
        yield "This is the chart of the ordinary single-line game."
    else:
        yield "This chart counts what each hand earns for later hands, as well as what it pays."
    if len(charts.situations) == 1:
        if machine.feature:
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
    for words, when in detours.items():
        yield f'If the deal shows "{words}", use the chart for {when} instead.'


def _summary(charts: MachineCharts, made: list[Chart]) -> str:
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
