"""Strategy charts, worked out from a game's declaration alone."""

from vp_engine.charts.build import LEVELS, build_chart
from vp_engine.charts.chart import Chart
from vp_engine.charts.machine import MachineCharts, charts_for

__all__ = ["LEVELS", "Chart", "MachineCharts", "build_chart", "charts_for"]
