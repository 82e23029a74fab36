"""Saying why a pay table is not one of some game's."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from vp_engine.draw.paytable import Row
from vp_engine.errors import InputError
from vp_engine.glass.fits import Fit, best_fit, known_tables
from vp_engine.glass.glass import Glass
from vp_engine.glass.row_names import is_hand, is_understood, match_rows
from vp_engine.glass.titles import is_called
from vp_engine.text import listed, quoted, unknown

if TYPE_CHECKING:
    from vp_engine.draw.variant import DrawVariant


def require_fit(glass: Glass, variant: "DrawVariant") -> Fit:
    """Return the likeliest reading of a glass as this game, or say why there is none."""
    if glass.variant is not None and not is_called(variant, glass.variant):
        raise InputError(f"it is for the variant {quoted(glass.variant)}, not {variant.name}")
    if fit := best_fit(glass, variant):
        return fit
    if not glass.labels:
        raise miscount(variant, list(map(str, glass.pays)))
    row_sets = [variant.rows_of(table) for table in known_tables(variant)]
    raise _mismatch(glass, variant, min(row_sets, key=lambda rows: misfits(glass, rows)))


def misfits(glass: Glass, rows: Sequence[Row]) -> int:
    """Count the labels that are not among some rows, and the rows that have no label."""
    found = match_rows(glass.labels, rows)
    return len(glass.labels) - len(found) + len(rows) - len({row.name for row in found.values()})


def _mismatch(glass: Glass, variant: "DrawVariant", rows: Sequence[Row]) -> InputError:
    found = match_rows(glass.labels, rows)
    names = [row.name for row in found.values()]
    strays = [label for place, label in enumerate(glass.labels) if place not in found]
    if twice := [name for name in names if names.count(name) > 1]:
        return InputError(f"it gives the row {twice[0]} twice")
    if strays and glass.is_literal:
        return unknown(f"{variant.name} row", strays[0], (row.name for row in rows))
    if wrong := [quoted(label) for label in strays if is_understood(label)]:
        return InputError(
            f"it has {listed(wrong[:3])}, but the rows of {variant.name} are "
            f"{listed(row.label for row in rows)}"
        )
    missing = listed(row.name for row in rows if row.name not in names)
    advice = "write 0 for a row that pays nothing"
    hands = [text for text in glass.titles if is_hand(text) and not is_called(variant, text)]
    if unread := list(dict.fromkeys(hands or glass.possible_rows))[-3:]:
        advice = f"{listed(map(quoted, unread))} could not be read as a row with its pay"
    return InputError(f"it has no pay for {missing}; {advice}")


def miscount(variant: "DrawVariant", words: Sequence[str]) -> InputError:
    """Build the error for a list of the wrong length."""
    names = ", ".join(row.name for row in variant.rows)
    sizes = listed((str(form.count("/") + 1) for form in variant.shorthand), "or")
    shorthand = f". Its shorthand takes {sizes}" if sizes else ""
    joined = next((f". {quoted(word)} counts as one pay" for word in words if "," in word), "")
    return InputError(
        f"{variant.name} takes {len(variant.rows)} pays, not {len(words)}: "
        f"{names}{joined or shorthand}"
    )
