"""What `vp identify`, the table's menu and the page say of a machine's glass. This loads NumPy."""

from typing import TypedDict

from vp_app.results.tables import standing_of
from vp_engine.draw.paytable import TableText
from vp_engine.draw.variant import DrawVariant
from vp_engine.plugins.registry import Registry
from vp_engine.plugins.request import GameRequest, Match
from vp_engine.solver.holds import solver_for


class RowResult(TypedDict):
    """A row as it was read."""

    row: str
    label: str
    pay: float
    five_coins: int


FitResult = TypedDict(
    "FitResult",
    {
        "variant": str,
        "title": str,
        "paytable": str,
        "name": str,
        "return": float,
        "known": bool,
        "read": str,
        "rows": list[RowResult],
        "rank": int,
        "tables": int,
        "best": str,
        "shortfall": float,
        "check": str,
        "warnings": list[str],
    },
)


def identify_text(registry: Registry, text: str, variant: str | None = None) -> list[FitResult]:
    """Name the machines that typed or pasted pays fit. The text is never a file's name."""
    return identify_result(registry, TableText(text), variant)


def identify_result(registry: Registry, typed: str, variant: str | None) -> list[FitResult]:
    """Name the machines that some pays or a file fit, the likeliest first."""
    request = GameRequest(registry, variant, {"paytable": typed})
    return [_described(registry, match) for match in request.matches()]


def _described(registry: Registry, match: Match) -> FitResult:
    game, table = registry[match.variant], match.options["paytable"]
    assert isinstance(game, DrawVariant)
    selection = GameRequest(registry, match.variant, {"paytable": table}).select()
    assert selection.game.machine
    own = solver_for(selection.game.machine.game).expected_return
    standing = standing_of(game, own, match.rivals)
    return {
        "variant": game.name,
        "title": game.title,
        "paytable": table,
        "name": match.name,
        "return": float(own),
        "known": match.known,
        "read": match.read,
        "rows": [
            {
                "row": it.row,
                "label": it.label,
                "pay": float(it.per_coin),
                "five_coins": it.five_coins,
            }
            for it in selection.record.pays
        ],
        "rank": standing.rank,
        "tables": standing.tables,
        "best": standing.best or table,
        "shortfall": float(standing.shortfall),
        "check": match.check,
        "warnings": [],
    }
