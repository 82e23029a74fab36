"""Strategy charts, worked out from a game's declaration alone."""

from vp_engine.charts.build import LEVELS, build_chart
from vp_engine.charts.chart import NO_LINE, Chart
from vp_engine.charts.lines import ChartLine
from vp_engine.charts.machine import MachineCharts, chart_for, charts_for

__all__ = [
    "LEVELS",
    "NO_LINE",
    "Chart",
    "ChartLine",
    "MachineCharts",
    "build_chart",
    "chart_for",
    "charts_for",
]
