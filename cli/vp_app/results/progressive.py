"""A machine at the meters that it shows. docs/reference/planning.md has the keys."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from vp_app.results.compare import difference_result
from vp_app.words.figures import dollars
from vp_engine.draw.paytable import LARGEST_PAY
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.game.machine import Machine
from vp_engine.planning.progressives import Change, solve_progressive

ProgressiveResult = dict[str, Any]


def progressive_result(
    machine: Machine,
    exact_pays: Sequence[Fraction],
    meters: Mapping[int, Fraction],
    coin: Fraction,
    cashback: Fraction,
) -> ProgressiveResult:
    """Solve a machine whose `meters`, by row, are in dollars. `exact_pays` may be empty."""
    rows = machine.game.pays
    pays = [int(FULL_BET * pay) for pay in exact_pays or (row.at(FULL_BET) for row in rows)]
    for row, meter in meters.items():
        _require_meter(rows[row].label, meter, pays[row], coin)
    in_coins = {row: meter / coin for row, meter in meters.items()}
    if machine.feature:
        metered = (in_coins.get(row, pay) for row, pay in enumerate(pays))
        table = "-".join(str(round(pay / FULL_BET)) for pay in metered)
        raise InputError(
            f"vp cannot tell whether {machine.feature.title} multiplies a meter, as machines "
            f"differ; if yours does, vp analyze gives its return with --paytable {table}"
        )
    solved = solve_progressive(machine.game, pays, in_coins, float(1 - cashback))

    def in_dollars(changes: Iterable[Change]) -> list[ProgressiveResult]:
        return [
            {"row": rows[each.row].row, "meter": each.first * coin, "last_meter": each.last * coin}
            | difference_result(each.difference)
            for each in changes
        ]

    return {
        "return": solved.expected_return,
        "usual_return": solved.usual_return,
        "break_even": None if solved.break_even is None else solved.break_even * coin,
        "cycle": 1 / (machine.lines * solved.top_chance) if solved.top_chance else None,
        "meters": [
            {
                "row": rows[row].row,
                "label": rows[row].label,
                "reset": float(pays[row] * coin),
                "meter": float(meters.get(row, pays[row] * coin)),
            }
            for row in sorted({0, *meters})
        ],
        "changes": in_dollars(solved.changes),
        "next_changes": in_dollars(solved.next_changes),
    }


def _require_meter(label: str, meter: Fraction, pay: int, coin: Fraction) -> None:
    if meter < pay * coin:
        raise InputError(
            f"a meter of {dollars(meter)} is below the table's own pay for {label}, which is "
            f"{dollars(pay * coin)} at {dollars(coin)} a coin; check --coin and --paytable"
        )
    if meter > FULL_BET * LARGEST_PAY * coin:
        raise InputError(f"a meter may show {dollars(FULL_BET * LARGEST_PAY * coin)} at most")
