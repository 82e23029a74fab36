"""What `vp identify`, the table's menu and the page say of a machine's glass. This loads NumPy."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypedDict

from vp_app.results.tables import return_of, standing_of
from vp_engine.draw.paytable import TableText
from vp_engine.draw.variant import DrawVariant
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.glass.fits import Fit
from vp_engine.glass.identify import Candidate, identify, telling_rows
from vp_engine.glass.reading import machine_name
from vp_engine.plugins.registry import Registry
from vp_engine.plugins.request import draw_variants
from vp_engine.text import listed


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
    if not typed.strip():
        raise InputError("give the machine's pays, such as 800-50-25-9-6-4-3-2-1")
    games = draw_variants(registry)
    if variant:
        if not isinstance(game := registry[variant], DrawVariant):
            raise InputError(f"{game.title} has no pay tables to identify")
        games = [game]
    found = identify(games, typed)
    return [_described(each, [other.fit for other in found if other is not each]) for each in found]


def _described(machine: Candidate, others: Sequence[Fit]) -> FitResult:
    fit, game = machine.fit, machine.fit.variant
    standing = standing_of(fit)
    return {
        "variant": game.name,
        "title": game.title,
        "paytable": machine.paytable,
        "name": machine_name(fit),
        "return": float(return_of(fit)),
        "known": fit.shipped is not None,
        "read": machine.read,
        "rows": [
            {"row": row.name, "label": row.label, "pay": _number(pay), "five_coins": _five(pay)}
            for row, pay in zip(fit.rows, fit.pays, strict=True)
        ],
        "rank": standing.rank,
        "tables": standing.tables,
        "best": standing.best or machine.paytable,
        "shortfall": float(standing.shortfall),
        "check": _check(fit, others) if others else "",
        "warnings": list(machine.warnings),
    }


def _check(fit: Fit, others: Sequence[Fit]) -> str:
    """Say what on the glass would show that it is this machine."""
    rows = [
        f"{fit.rows[at].label} pays {_number(fit.pays[at]):,} ({_five(fit.pays[at]):,} for five)"
        for at in telling_rows(fit, others)
    ]
    if not rows:
        return f"It is this one if the glass says {fit.variant.title}. {fit.variant.summary}"
    return f"It is this one if {listed(rows)}."


def _number(pay: Fraction) -> float:
    return int(pay) if pay.denominator == 1 else float(pay)


def _five(pay: Fraction) -> int:
    return round(FULL_BET * pay)
