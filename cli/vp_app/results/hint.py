"""The holds of a hand of draw poker, and the odds of a hand of stud."""

from typing import Any

from vp_engine.coaching.coach import HoldChoice
from vp_engine.game.protocol import Odds
from vp_engine.poker.cards import Cards
from vp_engine.solver.holds import Hold
from vp_engine.solver.machines.solution import solution_for


def hint_result(choice: HoldChoice) -> dict[str, Any]:
    """Return all 32 holds, best first, as docs/reference/analysis.md describes."""
    problem, chances = choice.problem, choice.chances(choice.best)
    is_exact = solution_for(problem.machine, problem.bet).is_exact

    def hold_result(hold: Hold) -> dict[str, Any]:
        return {
            "hold": hold.cards,
            "positions": hold.positions,
            "ev": float(hold.value),
            "exact": str(hold.value) if is_exact else None,
            "later": float(hold.later),
            "best": hold.value == choice.best.value,
        }

    return {
        "cards": problem.cards,
        "holds": list(map(hold_result, choice.ranked)),
        "chances": {row: float(chance) for row, chance in chances.items()},
        "penalties": [penalty.card for penalty in choice.penalties(choice.runner_up)],
    }


def odds_result(cards: Cards, odds: Odds) -> dict[str, Any]:
    """Return the chances to win, draw and lose, and the ways that each can happen."""
    ways = {"win": odds.win, "draw": odds.draw, "lose": odds.lose}
    chances = {result: count / odds.total for result, count in ways.items()}
    return {"cards": cards, **chances, "ways": ways}
