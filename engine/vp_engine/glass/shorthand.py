"""Players' shorthand, such as 9/6: the pays of only those rows that casinos vary."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import evolve

from vp_engine.draw.paytable import PayTable
from vp_engine.game.events import FULL_BET
from vp_engine.glass.fits import PLAUSIBLE, Fit, fit_of, varying_rows
from vp_engine.glass.numbers import pay_in

if TYPE_CHECKING:
    from vp_engine.draw.variant import DrawVariant


def shorthand_fits(variant: "DrawVariant", words: Sequence[str]) -> list[Fit]:
    """List the tables that a shorthand may mean, the likeliest first. 45/30 is 9/6 for 5 coins."""
    form = next((rows for rows in _forms(variant) if len(rows) == len(words)), None)
    if form is None:
        return []
    given = {row: pay_in(word, row) for row, word in zip(form, words, strict=True)}
    fits = _filled_in(variant, given)
    if fits and not any(pay % FULL_BET for pay in given.values()):
        fifths = _filled_in(variant, {row: pay // FULL_BET for row, pay in given.items()})
        if fifths[0].distance < min(PLAUSIBLE, fits[0].distance / 2):
            return [evolve(fit, coins=FULL_BET) for fit in fifths]
    return fits


def _filled_in(variant: "DrawVariant", given: dict[str, int]) -> list[Fit]:
    """Take the other rows from each casino table in turn, the likeliest first.

    A table that departs from the game's first in a row that no shorthand covers, as Loose Deuces
    does, comes after all others: its shorthand is also that of an ordinary table.
    """
    tables = [table for table in variant.tables if table.casino and not table.rows]
    varying = varying_rows(variant)

    def fixed_pays(table: PayTable) -> list[int]:
        return [pay.per_coin for pay in variant.pays_of(table) if pay.row not in varying]

    def fit(table: PayTable) -> Fit:
        pays = [given.get(pay.row, pay.per_coin) for pay in variant.pays_of(table)]
        return fit_of(variant, table, pays)

    return sorted(
        map(fit, tables),
        key=lambda it: (fixed_pays(it.nearest) != fixed_pays(tables[0]), it.distance),
    )


def rivals_among(fits: Sequence[Fit]) -> list[Fit]:
    """Find the game's other tables that a shorthand describes exactly."""
    return [fit for fit in fits[1:] if not fit.distance and fit.pays != fits[0].pays]


def paytable_for(fit: Fit) -> str:
    """Return what selects a reading: a table's name, a shorthand, or else all its pays."""
    if shipped := fit_of(fit.variant, fit.nearest, fit.whole_pays).shipped:
        return shipped.name
    pays = {row.name: str(pay) for row, pay in zip(fit.rows, fit.whole_pays, strict=True)}
    forms = sorted(_forms(fit.variant), key=len)
    for form in forms[:1] + forms[-1:]:
        words = [pays.get(row, "0") for row in form]
        named = fit.variant.table_named("-".join(words))
        fits = shorthand_fits(fit.variant, words)
        if fits and not named and fits[0].pays == fit.whole_pays and not rivals_among(fits):
            return "-".join(words)
    return "-".join(pays.values())


def _forms(variant: "DrawVariant") -> list[list[str]]:
    return [form.split("/") for form in variant.shorthand]
