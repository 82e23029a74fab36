"""Strategy charts, worked out from a game's declaration alone."""

from vp_engine.analysis.charts.build import LEVELS, build_chart
from vp_engine.analysis.charts.chart import NO_LINE, Chart
from vp_engine.analysis.charts.lines import Line

__all__ = ["LEVELS", "NO_LINE", "Chart", "Line", "build_chart"]
