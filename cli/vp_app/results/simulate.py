"""A simulated run, beside what it should have given."""

from typing import Any

from vp_engine.planning.tally import Simulation
from vp_engine.solver.machines.play import Play


def simulate_result(run: Simulation, expected: Play | None) -> dict[str, Any]:
    """Return a run's figures. `expected` is how its way of playing runs, if that is known."""
    return {
        "hands": run.hands,
        "return": run.actual_return,
        "interval": run.interval(expected.hand_variance if expected else None),
        "exact_return": expected.expected_return if expected else None,
        "staked": run.staked,
        "paid": run.paid,
    }
