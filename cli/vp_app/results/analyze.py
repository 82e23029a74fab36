"""What a machine returns under perfect play."""

from typing import Any

from vp_engine.game.machine import Machine
from vp_engine.game.paylines import multipliers_of
from vp_engine.solver.machines.solution import solution_for
from vp_engine.solver.progress import Progress, no_progress


def analyze_result(
    machine: Machine,
    bet: int,
    carried: tuple[int, ...] | None = None,
    progress: Progress = no_progress,
) -> dict[str, Any]:
    """Return a machine's figures, and the worth of what is `carried` if that is given."""
    solution = solution_for(machine, bet)
    solver = solution.solver
    if machine.is_plain:
        analysis = solver.analysis(progress)
        outcomes, variance = analysis.outcomes, float(analysis.variance)
        shared = solver.deal_variance
    else:
        play = solution.play(progress)
        outcomes, variance, shared = play.outcomes, play.variance, play.deal_variance
    result = {
        "return": float(solution.expected_return),
        "variance": variance,
        "deal_variance": shared,
        "hands": {outcome.row: float(outcome.probability) for outcome in outcomes},
        "contributions": {outcome.row: float(outcome.contribution) for outcome in outcomes},
        "exact": str(solution.expected_return) if solution.is_exact else None,
        "stake": machine.stake(bet),
    }
    if carried is None:
        return result
    total = sum(multipliers_of(machine, carried))
    return result | {
        "multipliers": total,
        "worth": float(solution.worth(carried)),
        "play_off": float(solver.expected_return * total / machine.lines),
    }
