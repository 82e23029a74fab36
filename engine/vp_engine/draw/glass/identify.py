"""Naming a machine among all the installed games."""

from collections.abc import Sequence

from attrs import frozen

from vp_engine.draw.glass.fits import (
    PLAUSIBLE,
    Fit,
    all_fits,
    distinct,
    fit_of,
    likeliest,
    per_coin,
    references,
)
from vp_engine.draw.glass.glass import Glass
from vp_engine.draw.glass.mismatches import misfits, require_fit
from vp_engine.draw.glass.numbers import pay_in
from vp_engine.draw.glass.reading import doubts
from vp_engine.draw.glass.shorthand import paytable_for, rivals_among, shorthand_fits
from vp_engine.draw.glass.sources import blaming_file, listed_pays, read_glass
from vp_engine.draw.glass.titles import is_called, mentioned
from vp_engine.draw.paytable import TableText
from vp_engine.draw.variant import DrawVariant
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.text import counted, listed, quoted, unknown

_MOST_WORDS = 8


@frozen
class Candidate:
    """A machine that the player may be looking at."""

    fit: Fit
    warnings: tuple[str, ...] = ()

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
        return [Candidate(fit, tuple(doubts(glass, fit))) for fit in fits_of_glass(variants, glass)]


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
    """List the machines that a shorthand may mean. It may have been copied from five coins."""
    fits = []
    for variant in variants:
        if ranked := shorthand_fits(variant, words):
            fits += [ranked[0], *rivals_among(ranked)]
    near = [fit for fit in fits if fit.distance <= PLAUSIBLE]
    if not near and all(word.isdigit() and word[-1] in "05" for word in words) and fits:
        per_coin_words = [str(int(word) // FULL_BET) for word in words]
        return fits_of_shorthand(variants, per_coin_words) if per_coin_words != words else []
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
        return [require_fit(glass, _closest_rows(glass, variants))]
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
            min(misfits(glass, variant.rows_of(table)) for table in references(variant)),
            variant not in named,
        ),
    )


def telling_rows(fit: Fit, others: Sequence[Fit]) -> list[int]:
    """Find the few rows that set a machine apart from others; none if only its deck does."""

    def sharing(place: int) -> list[Fit]:
        row, pay = fit.rows[place], fit.pays[place]
        return [it for it in others if (row, pay) in zip(it.rows, it.pays, strict=True)]

    def commonness(place: int) -> tuple[int, int]:
        return len(sharing(place)), sum(fit.rows[place] in other.rows for other in others)

    places = []
    while others:
        places.append(min(range(len(fit.rows)), key=commonness))
        if len(left := sharing(places[-1])) == len(others):
            return []
        others = left
    return places
