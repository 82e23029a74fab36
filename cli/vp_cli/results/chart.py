"""A machine's strategy charts, with all that their reader needs."""

from typing import Any

from vp_cli.words import voice
from vp_cli.words.figures import percent
from vp_engine.analysis.charts import Chart, build_chart
from vp_engine.analysis.counting.method import Progress, unwatched
from vp_engine.game.events import GameChosen
from vp_engine.game.machine import Machine
from vp_engine.text import counted

ChartResult = dict[str, Any]
LineResult = dict[str, Any]

_EXCEPTION = "*"


def chart_results(
    record: GameChosen,
    machine: Machine,
    bet: int,
    level: str,
    stage: int | None = None,
    progress: Progress = unwatched,
) -> list[ChartResult]:
    """Return a machine's charts, or that of one stage, as docs/reference/charts.md describes."""
    chart = build_chart(machine.game, bet, level, progress)
    pays = ", ".join(f"{pay.label} ({pay.at(bet):,})" for pay in machine.game.pays)
    return [
        {
            "title": f"{record.machine_name}, betting {voice.coins(bet)}: the {chart.level} chart",
            "pays": f"Pays per coin: {pays}.",
            "guide": list(chart.guide),
            "summary": _summary(chart),
            "level": chart.level,
            "return": float(chart.expected_return),
            "exact": str(chart.expected_return),
            "perfect_return": float(chart.perfect_return),
            "notes": [
                *chart.guide,
                *dict.fromkeys(note for line in chart.lines for note in line.notes),
            ],
            "lines": [line.as_json() for line in chart.lines],
        }
    ]


def mark_of(line: LineResult) -> str:
    """Return what stands before a line: its number, or a star for an exception."""
    return str(line["number"] or _EXCEPTION)


def _summary(chart: Chart) -> str:
    exceptions = sum(line.is_exception for line in chart.lines)
    size = counted(len(chart.lines) - exceptions, "line")
    if exceptions:
        size += f" and {counted(exceptions, 'exception')} ({_EXCEPTION})"
    perfect = f"against {percent(chart.perfect_return)} for perfect play"
    if chart.expected_return == chart.perfect_return:
        perfect = "which is perfect play"
    return f"Return: {percent(chart.expected_return)} from {size}, {perfect}."
