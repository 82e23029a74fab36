"""Naming a machine among all the installed games."""

from collections.abc import Sequence
from fractions import Fraction

from attrs import frozen

from vp_engine.draw.paytable import TableText
from vp_engine.draw.variant import DrawVariant
from vp_engine.errors import InputError
from vp_engine.glass.fits import (
    PLAUSIBLE,
    Fit,
    all_fits,
    distinct,
    fit_of,
    known_tables,
    likeliest,
    per_coin,
    varying_rows,
)
from vp_engine.glass.glass import Glass
from vp_engine.glass.mismatches import misfits, require_fit
from vp_engine.glass.numbers import pay_in
from vp_engine.glass.reading import doubts, how_read
from vp_engine.glass.shorthand import paytable_for, rivals_among, shorthand_fits
from vp_engine.glass.sources import blaming_file, listed_pays, read_glass
from vp_engine.glass.titles import is_called, mentioned
from vp_engine.text import counted, listed, quoted, unknown

_MOST_WORDS = 8


@frozen
class Candidate:
    """A machine that the player may be looking at."""

    fit: Fit
    warnings: tuple[str, ...] = ()
    glass: Glass | None = None

    @property
    def read(self) -> str:
        """How its numbers were read."""
        return how_read(self.fit, self.glass)

    @property
    def paytable(self) -> str:
        """What selects it."""
        return paytable_for(self.fit)


def identify(variants: Sequence[DrawVariant], typed: str) -> list[Candidate]:
    """List the machines that a file, a pasted table, some pays or a name fit, likeliest first."""
    variants, typed = _narrowed(variants, typed)
    glass = read_glass(typed)
    if glass is None:
        words = listed_pays(typed)
        if fits := fits_of_shorthand(variants, words) if words else _by_name(variants, typed):
            return list(map(Candidate, fits))
        if not words:
            raise InputError(f"{quoted(typed)} is not a file, a list of pays or a table's name")
        glass = Glass(tuple(pay_in(word, f"row {place}") for place, word in enumerate(words, 1)))
    with blaming_file(typed):
        fits = fits_of_glass(variants, glass)
    warnings = [list(doubts(glass, fit)) for fit in fits]
    if len(variants) > 1:
        warnings[0] += guess_warnings(glass, fits[0])
    return [Candidate(fit, tuple(its), glass) for fit, its in zip(fits, warnings, strict=True)]


def guess_warnings(glass: Glass, fit: Fit) -> list[str]:
    """Warn if bare numbers differ from a game's as casinos' tables of it do not.

    Those raise the royal, and vary the rows of the shorthand. Other changes suggest another game.
    """
    if glass.labels or glass.variant or mentioned(glass.titles, [fit.variant]):
        return []
    varying = varying_rows(fit.variant)
    odd = [
        f"{round(pay):,} for {row.label}"
        for row, pay, usual in fit.changes()
        if row != fit.rows[0] and not (row.name in varying and pay <= usual + 1)
    ]
    warning = (
        f"{fit.variant.title} is a guess, since the rows have no names and it does not usually pay "
        f"{listed(odd)}. If the glass has other rows, it is another game, with another return."
    )
    return [warning] if odd else []


def _narrowed(variants: Sequence[DrawVariant], typed: str) -> tuple[Sequence[DrawVariant], str]:
    """Take the game out of "9/6 Jacks" or "Deuces Wild NSUD"."""
    words = typed.split()
    for cut in range(1, len(words)) if len(words) <= _MOST_WORDS else ():
        first, last = " ".join(words[:cut]), " ".join(words[cut:])
        for name, table in (first, last), (last, first):
            for variant in variants:
                if is_called(variant, name) and (listed_pays(table) or variant.table_named(table)):
                    return [variant], TableText(table)
    return variants, typed


def _by_name(variants: Sequence[DrawVariant], typed: str) -> list[Fit]:
    tables = ((variant, variant.table_named(typed)) for variant in variants)
    return [fit_of(variant, table, per_coin(variant, table)) for variant, table in tables if table]


def fits_of_shorthand(variants: Sequence[DrawVariant], words: Sequence[str]) -> list[Fit]:
    """List the machines that a shorthand may mean."""
    fits = []
    for variant in variants:
        if ranked := shorthand_fits(variant, words):
            fits += [ranked[0], *rivals_among(ranked)]
    near = [fit for fit in fits if fit.distance <= PLAUSIBLE]
    if len(variants) == 1:
        return near
    return [fit for fit in near if not fit.distance] or likeliest(distinct(near))


def fits_of_glass(variants: Sequence[DrawVariant], glass: Glass) -> list[Fit]:
    """List the machines that a glass may be, or say why there is none."""
    if len(variants) == 1:
        return [require_fit(glass, variants[0])]
    if glass.variant is not None:
        return [require_fit(glass, _variant_called(variants, glass.variant))]
    if fits := likeliest(all_fits(glass, variants)):
        return fits
    if glass.labels:
        closest = _closest_rows(glass, variants)
        try:
            return [require_fit(glass, closest)]
        except InputError as error:
            raise InputError(f"it fits no installed game. As {closest.title}, {error}") from error
    count = counted(len(glass.pays), "pay")
    if alike := [each.name for each in variants if len(each.rows) == len(glass.pays)]:
        raise InputError(
            f"these {count} are unlike any known table. Check them, give the rows' names, or say "
            f"which game it is: {listed(alike, 'or')}"
        )
    raise InputError(f"no installed game has {count}; give every row of one column")


def _variant_called(variants: Sequence[DrawVariant], name: str) -> DrawVariant:
    for variant in variants:
        if is_called(variant, name):
            return variant
    raise unknown("variant", name, (variant.name for variant in variants))


def _closest_rows(glass: Glass, variants: Sequence[DrawVariant]) -> DrawVariant:
    named = mentioned(glass.titles, variants)
    return min(
        variants,
        key=lambda variant: (
            min(misfits(glass, variant.rows_of(table)) for table in known_tables(variant)),
            variant not in named,
        ),
    )


def telling_rows(fit: Fit, others: Sequence[Fit]) -> list[int]:
    """Find the few rows that set a machine apart from others; none if only its deck does."""

    rivals = [{row.name: pay for row, pay in zip(it.rows, it.pays, strict=True)} for it in others]

    def sharing(place: int) -> list[dict[str, Fraction]]:
        return [pays for pays in rivals if pays.get(fit.rows[place].name) == fit.pays[place]]

    def commonness(place: int) -> tuple[int, int]:
        return len(sharing(place)), sum(fit.rows[place].name in pays for pays in rivals)

    places = []
    while rivals:
        places.append(min(range(len(fit.rows)), key=commonness))
        if len(left := sharing(places[-1])) == len(rivals):
            return []
        rivals = left
    return places
