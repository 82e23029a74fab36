"""The `--strategy` option, of the commands in which vp does the playing."""

import click

from vp_cli.shell.progress import progress
from vp_engine.charts import charts_for
from vp_engine.game.machine import Machine
from vp_engine.solver.machines.solution import Policy

PERFECT = "perfect"

strategy_option = click.option(
    "--strategy",
    "level",
    type=click.Choice([PERFECT, "basic", "simple"], case_sensitive=False),
    default=PERFECT,
    help="In draw poker: play perfectly (the default), or follow that level of `vp chart`.",
)


def policy_for(machine: Machine, bet: int, level: str) -> Policy | None:
    """Make the charts of a level, and return play by them. Perfect play needs none."""
    if level == PERFECT:
        return None
    charts = charts_for(machine, bet, level)
    with progress("Making the chart") as report:
        charts.make_all(report)
    return lambda carried, roll: charts.chart_at(carried, roll).choose


def strategy_words(level: str) -> str:
    """Return "perfect play" or "the simple chart"."""
    return "perfect play" if level == PERFECT else f"the {level} chart"
