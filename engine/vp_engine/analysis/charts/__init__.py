"""Strategy charts, worked out from a game's declaration alone."""

from vp_engine.analysis.charts.build import build_chart
from vp_engine.analysis.charts.chart import Chart
from vp_engine.analysis.charts.lines import Line

__all__ = ["Chart", "Line", "build_chart"]
