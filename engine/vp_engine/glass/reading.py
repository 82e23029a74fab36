"""A player's own pay table for one game, with an account of how it was read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from attrs import frozen

from vp_engine.draw.paytable import PayTable
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.glass.fits import PLAUSIBLE, Fit, Order, per_coin
from vp_engine.glass.glass import Glass
from vp_engine.glass.mismatches import miscount, require_fit
from vp_engine.glass.numbers import pay_in
from vp_engine.glass.row_names import is_hand
from vp_engine.glass.shorthand import paytable_for, rivals_among, shorthand_fits
from vp_engine.glass.sources import blaming_file, listed_pays, read_glass
from vp_engine.text import counted, letters_of, listed, quoted, unknown

if TYPE_CHECKING:
    from vp_engine.draw.variant import DrawVariant

_ODD_RATIO = 3
"""A pay that is this many times the usual, or this many times less, is probably a slip."""
# A jackpot, or four of a kind as "Aces", "2s-4s" or "AAAA".
_PRIZE = re.compile(
    r"jackpot|progressive|meter|prize|\b(?:high|aces|faces|deuces|\d'?s)\b|(\w)\1{3}", re.IGNORECASE
)
_MAYBE_TWO_PAYS = re.compile(r"\d{3},\d{3}")
_ORDERS = {
    Order.BOTTOM_UP: "from the bottom up",
    Order.BY_SIZE: "in order of size",
    Order.MIXED: "with the rows in another order",
}


@frozen
class Reading:
    """A table to play, and what `Selection` tells of it."""

    table: PayTable
    notices: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    exact_pays: tuple[Fraction, ...] = ()


def read_table(variant: "DrawVariant", typed: str) -> Reading:
    """Read a file, a pasted table, a list of pays or a shorthand."""
    if glass := read_glass(typed):
        with blaming_file(typed):
            return _from_glass(variant, glass)
    words = listed_pays(typed) or []
    if len(words) == len(variant.rows):
        pays = [pay_in(word, row.name) for word, row in zip(words, variant.rows, strict=True)]
        joined = filter(_MAYBE_TWO_PAYS.fullmatch, words)
        warnings = tuple(f"{word} was read as one pay, not two." for word in joined)
        return Reading(PayTable(spelt(pays), pays), warnings=warnings)
    if fits := shorthand_fits(variant, words):
        return _from_shorthand(words, fits)
    if len(words) > 2:
        raise miscount(variant, words)
    raise unknown(f"{variant.name} pay table", typed, (table.name for table in variant.tables))


def spelt(pays: Iterable[int]) -> str:
    """Return pays as a list that can be typed."""
    return "-".join(map(str, pays))


def machine_name(fit: Fit) -> str:
    """Return "Jacks or Better (9-6)"."""
    return f"{fit.variant.title} ({paytable_for(fit)})"


def how_read(fit: Fit, glass: Glass | None = None) -> str:
    """Return "the pays for 5 coins, from the bottom up", and any lines of a glass left unused."""
    is_column = fit.coins > 1 or fit.assumes_royal
    column = f"the pays for {counted(fit.coins, 'coin')}" if is_column else "the pays per coin"
    unused = _some(_unused(glass, fit)) if glass else ""
    parts = column, _ORDERS.get(fit.order), unused and f"passing over {unused}"
    return ", ".join(filter(None, parts))


def _from_shorthand(words: Sequence[str], fits: Sequence[Fit]) -> Reading:
    fit, typed = fits[0], "/".join(words)
    for row, pay, usual in fit.changes():
        if pay >= _ODD_RATIO * usual > 0:
            raise InputError(
                f"as shorthand, {typed} would pay {pay} a coin for {row.label}. "
                f"In full, {miscount(fit.variant, words)}"
            )
    name = spelt(pay_in(word, typed) // fit.coins for word in words)
    if fit.variant.table_named(name):
        name = spelt(fit.whole_pays)
    short = fit.nearest.short_coin_royal
    table = fit.shipped or PayTable(name, fit.whole_pays, short_coin_royal=short)
    machine = f"{fit.variant.title} ({table.name})"
    warnings = [
        f"{typed} was read as {machine}, but also describes its table "
        f"{rival.nearest.name}, where {_difference(rival, fit)}."
        for rival in rivals_among(fits)
    ]
    if fit.coins > 1:
        warnings.append(f"{typed} was read as {how_read(fit)}.")
    notice = f"Read {typed} as {machine}, which pays {spelt(fit.whole_pays)}."
    return Reading(table, (notice,), tuple(warnings))


def _difference(fit: Fit, other: Fit) -> str:
    pays = zip(fit.rows, fit.pays, other.pays, strict=True)
    return next(f"{row.label} pays {ours}, not {its}" for row, ours, its in pays if ours != its)


def _from_glass(variant: "DrawVariant", glass: Glass) -> Reading:
    fit = require_fit(glass, variant)
    if glass.is_literal:
        pays = [glass.pays[place] for place in fit.places]
        name, short = glass.file_name or spelt(pays), glass.short_coin_royal
        return Reading(PayTable(name, pays, short_coin_royal=short, rows=fit.rows))
    short, table = _short_coin_royal(glass, fit), fit.shipped
    if table is None or table.short_coin_royal != short:
        name = glass.file_name or spelt(fit.whole_pays)
        table = PayTable(name, fit.whole_pays, short_coin_royal=short, rows=fit.rows)
    rows = "named rows" if glass.labels else "bare numbers"
    notice = (
        f"Read {glass.file_name or 'the table'} as {machine_name(fit)}: "
        f"{len(fit.rows)} {rows}, with {how_read(fit, glass)}."
    )
    exact = () if fit.pays == fit.whole_pays else fit.pays
    return Reading(table, (notice,), tuple(doubts(glass, fit)), exact)


def _short_coin_royal(glass: Glass, fit: Fit) -> int | None:
    """Take the glass's word for it or else, if its royal is the usual one, the usual."""
    if glass.short_coin_royal is not None:
        return glass.short_coin_royal
    if smallest := _one_coin_pays(glass, fit):
        return None if smallest[0] == fit.pays[0] else smallest[0]
    is_usual = fit.pays[0] == per_coin(fit.variant, fit.nearest)[0]
    return (fit.shipped or fit.nearest).short_coin_royal if is_usual else None


def _one_coin_pays(glass: Glass, fit: Fit) -> list[int]:
    if not glass.one_coin_pays:
        return []
    return [glass.one_coin_pays[place] for place in fit.places]


def doubts(glass: Glass, fit: Fit) -> Iterator[str]:
    """Say each way in which a reading may not be what was meant."""
    top, as_given = fit.rows[0], tuple(glass.pays[place] for place in fit.places)
    if fit.assumes_royal:
        yield (
            f"These are {how_read(fit)}, which do not show what {top.label} pays at "
            f"{FULL_BET} coins; it was taken to be the usual {FULL_BET * fit.whole_pays[0]:,}."
        )
    elif not glass.coins and fit.coins not in (1, FULL_BET):
        yield f"Every pay divides by {fit.coins}, so these were read as {how_read(fit)}."
    for table in fit.variant.tables if fit.coins > 1 and not glass.coins else ():
        if per_coin(fit.variant, table) == as_given:
            yield f"These were taken for {how_read(fit)}; per coin, they are {table.name}."
    if fit.distance > PLAUSIBLE:
        yield f"These pays are unlike any known table of {fit.variant.title}; check them."
    elif fit.order is not Order.ROWS and not fit.shipped:
        yield f"The rows have no names, so they were taken to pay {spelt(fit.whole_pays)}."
    else:
        yield from _odd_pays(fit)
    smallest = _one_coin_pays(glass, fit)
    for row, one, pay in list(zip(fit.rows, smallest, fit.pays, strict=False))[1:]:
        if one != pay:
            yield (
                f"{row.label} pays {one:,} for one coin but {int(pay * fit.coins):,} for "
                f"{fit.coins}; the second was taken for every bet."
            )
    among_rows = glass.labels[min(fit.places) : max(fit.places)]
    unused = _unused(glass, fit)
    if paying := [it for it in unused if it in among_rows or is_hand(it) or _PRIZE.search(it)]:
        yield f"{fit.variant.title} has no row for {_some(paying)}; it was left out."


def _odd_pays(fit: Fit) -> Iterator[str]:
    """Point out a typing slip, or a royal in other units than the rest."""
    for row, pay, usual in fit.changes():
        if pay >= _ODD_RATIO * usual or usual >= _ODD_RATIO * pay:
            yield (
                f"{row.label} was read as {round(pay):,} a coin, where the nearest known table "
                f"pays {usual:,}; check it."
            )


def _unused(glass: Glass, fit: Fit) -> list[str]:
    """List the possible rows that proved to be neither a row of the game nor its title."""
    used = [label for place, label in enumerate(glass.labels) if place in fit.places]
    title = letters_of(fit.variant.title)
    return [it for it in glass.possible_rows if it not in used and title not in letters_of(it)]


def _some(labels: Sequence[str]) -> str:
    return listed(map(quoted, labels[:3]))
