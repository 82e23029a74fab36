"""A strategy chart, with all that its reader needs."""

from vp_cli.words import voice
from vp_cli.words.figures import percent
from vp_engine.analysis.charts import Chart
from vp_engine.draw.game import DrawGame
from vp_engine.game.events import GameChosen
from vp_engine.text import counted


def chart_result(chart: Chart, record: GameChosen, game: DrawGame, bet: int) -> dict[str, object]:
    """Return a chart as docs/reference/charts.md describes it."""
    pays = ", ".join(f"{pay.label} {pay.at(bet):,}" for pay in game.pays)
    return {
        "title": f"{voice.game_name(record)}, betting {voice.coins(bet)}: the {chart.level} chart",
        "pays": f"Pays per coin: {pays}.",
        "guide": list(chart.notes),
        "summary": _summary(chart),
        "level": chart.level,
        "return": float(chart.expected_return),
        "exact": str(chart.expected_return),
        "perfect_return": float(chart.perfect_return),
        "notes": list(chart.notes),
        "lines": [line.as_json() for line in chart.lines],
    }


def _summary(chart: Chart) -> str:
    exceptions = sum(line.is_exception for line in chart.lines)
    size = counted(len(chart.lines) - exceptions, "line")
    if exceptions:
        size += f" and {counted(exceptions, 'exception')} (*)"
    perfect = f"against {percent(chart.perfect_return)} for perfect play"
    if chart.expected_return == chart.perfect_return:
        perfect = "which is perfect play"
    return f"Return: {percent(chart.expected_return)} from {size}, {perfect}."
