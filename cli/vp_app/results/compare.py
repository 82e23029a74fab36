"""Machines side by side. docs/reference/planning.md has the keys."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from vp_engine.charts import charts_for
from vp_engine.game.events import GameChosen
from vp_engine.game.machine import Machine
from vp_engine.planning.comparison import compare
from vp_engine.planning.differences import Difference
from vp_engine.poker.cards import rank_letter
from vp_engine.solver.progress import Progress, no_progress

CompareResult = dict[str, Any]
DifferenceResult = dict[str, Any]


def compare_results(
    machines: Sequence[tuple[GameChosen, Machine]],
    bet: int,
    coin: Fraction,
    cashback: Fraction,
    speed: int,
    progress: Progress = no_progress,
) -> list[CompareResult]:
    """Return a result for each machine, in the order given."""
    compared = compare([machine for _, machine in machines], bet, progress)
    results = []
    for (record, machine), entry in zip(machines, compared, strict=True):
        plan = entry.plan
        results.append(
            {
                "variant": record.variant,
                "paytable": record.options.get("paytable"),
                "lines": machine.lines,
                "feature": machine.feature.name if machine.feature else None,
                "title": record.machine_name,
                "return": float(plan.expected_return),
                "variance": plan.variance,
                "stake": float(plan.stake * coin),
                "hourly": plan.expected_gain(cashback, speed) * coin,
                "with_strategy_of": list(entry.with_strategy_of),
                "differs_from": entry.known,
                "differences": list(map(difference_result, entry.differences)),
            }
        )
    return results


def simple_chart_result(machine: Machine, bet: int, progress: Progress) -> CompareResult:
    """Say what a machine's simple chart returns. Making one is far slower than all the rest."""
    charts = charts_for(machine, bet, "simple")
    lines = sum(len(chart.lines) for chart in charts.make_all(progress))
    return {
        "return": float(charts.expected_return),
        "gives_up": float(charts.gives_up),
        "lines": lines,
    }


def difference_result(difference: Difference) -> DifferenceResult:
    """Describe one kind of hold that takes the place of another."""
    return {
        "name": difference.name,
        "old_name": difference.old_name,
        "ranks": list(map(rank_letter, difference.ranks)),
        "cards": list(difference.cards),
        "hold": list(difference.hold),
        "old_hold": list(difference.old_hold),
        "share": difference.share,
        "gain": difference.gain,
    }
