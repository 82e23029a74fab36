"""Naming a machine among all the installed games."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from attrs import frozen

from vp_engine.draw.glass.fits import (
    CLOSE,
    PLAUSIBLE,
    Fit,
    all_fits,
    best_fit,
    distinct,
    fit_of,
    is_called,
    likeliest,
    mentioned,
    per_coin,
    references,
)
from vp_engine.draw.glass.glass import Glass
from vp_engine.draw.glass.numbers import pay_in
from vp_engine.draw.glass.reading import (
    doubts,
    how_read,
    machine_name,
    misfits,
    read_table,
    require_fit,
)
from vp_engine.draw.glass.shorthand import paytable_for, rivals_among, shorthand_fits
from vp_engine.draw.glass.sources import blaming_file, listed_pays, read_glass
from vp_engine.draw.variant import DrawVariant
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET, Pay
from vp_engine.text import counted, listed, quoted, unknown

_CLEARLY_NEARER = 0.2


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
    glass = read_glass(typed)
    if glass is None:
        words = listed_pays(typed)
        if fits := _by_shorthand(variants, words) if words else _by_name(variants, typed):
            return list(map(Candidate, fits))
        if not words:
            raise InputError(f"{quoted(typed)} is not a file, a list of pays or a table's name")
        glass = Glass(tuple(pay_in(word, f"row {place}") for place, word in enumerate(words, 1)))
    with blaming_file(typed):
        return [Candidate(fit, tuple(doubts(glass, fit))) for fit in _by_glass(variants, glass)]


def _by_name(variants: Sequence[DrawVariant], typed: str) -> list[Fit]:
    tables = ((variant, variant.table_named(typed)) for variant in variants)
    return [fit_of(variant, table, per_coin(variant, table)) for variant, table in tables if table]


def _by_shorthand(variants: Sequence[DrawVariant], words: Sequence[str]) -> list[Fit]:
    fits = []
    for variant in variants:
        if ranked := shorthand_fits(variant, words):
            fits += [ranked[0], *rivals_among(ranked)]
    near = [fit for fit in fits if fit.distance <= PLAUSIBLE]
    if not near and all(word.isdigit() and word[-1] in "05" for word in words) and fits:
        per_coin_words = [str(int(word) // FULL_BET) for word in words]
        return _by_shorthand(variants, per_coin_words) if per_coin_words != words else []
    if len(variants) == 1:
        return near
    return [fit for fit in near if not fit.distance] or likeliest(distinct(near))


def _by_glass(variants: Sequence[DrawVariant], glass: Glass) -> list[Fit]:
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


def game_for(
    variants: Sequence[DrawVariant], typed: str, usual: DrawVariant | None
) -> tuple[DrawVariant | None, list[str]]:
    """Choose the game for a table that came without one, and warn of any other that it fits.

    A list or a TOML file belongs to the `usual` game whenever it can.
    """
    glass = read_glass(typed)
    if glass is None:
        return _game_for_list(variants, listed_pays(typed) or [], usual)
    if glass.is_literal and glass.variant is None and usual and best_fit(glass, usual):
        return usual, []
    with blaming_file(typed):
        fits = _by_glass(variants, glass)
        tied = [fit for fit in fits if fit.distance == fits[0].distance]
        fit = next((fit for fit in tied if fit.variant is usual), fits[0])
        if len(tied) > 1 and fit.variant is not usual:
            games = listed(_with_sign(each, tied) for each in tied)
            raise InputError(f"it fits {games}; say which game it is")
    if glass.labels and not fit.shipped and glass.variant is None:
        fits = all_fits(glass, variants)  # The rows alone do not tell one joker from two.
    others = [other for other in fits if not other.plays_like(fit)]
    also = listed(_with_sign(other, [fit]) for other in others)
    return fit.variant, [f"It was read as {fit.variant.title}, but also fits {also}."] * bool(
        others
    )


def _with_sign(fit: Fit, fits: Sequence[Fit]) -> str:
    places = telling_rows(fit, [other for other in fits if other is not fit])
    rows = listed(f"{fit.rows[place].label} pays {fit.whole_pays[place]:,}" for place in places)
    return f"{fit.variant.name} (if {rows})" if rows else fit.variant.name


def _game_for_list(
    variants: Sequence[DrawVariant], words: Sequence[str], usual: DrawVariant | None
) -> tuple[DrawVariant | None, list[str]]:
    if not words or (usual and len(words) == len(usual.rows)):
        return usual, []
    fits = _by_shorthand(variants, words)
    ours = shorthand_fits(usual, words) if usual else []
    if not ours:
        games = {fit.variant.name: fit.variant for fit in fits}
        return (fits[0].variant if len(games) == 1 else usual), []
    known = [machine_name(fit) for fit in fits if fit.shipped]
    if ours[0].shipped or not known:
        return usual, []
    warning = (
        f"No game was named, so this is {machine_name(ours[0])}, which is no known table. "
        f"You may mean {listed(known, 'or')}."
    )
    return usual, [warning]


def contradictions(
    variants: Sequence[DrawVariant], typed: str, chosen: DrawVariant
) -> Iterator[str]:
    """Warn of a title that names another game with the same rows."""
    glass = read_glass(typed)
    if glass is None or chosen in (named := mentioned(glass.titles, variants)):
        return
    for variant in named:
        if best_fit(glass, variant):
            yield f"Its title says {variant.title}, but it was read as {chosen.title}."


def other_games(
    variants: Sequence[DrawVariant], typed: str, tried: DrawVariant | None
) -> list[Candidate]:
    """List the machines that a table fits, if the game that was tried cannot read it."""
    with suppress(InputError):
        if tried:
            read_table(tried, typed)
            return []
    with suppress(InputError):
        return [found for found in identify(variants, typed) if found.fit.variant is not tried]
    return []


def misreading(
    variants: Sequence[DrawVariant], chosen: DrawVariant, pays: Sequence[Pay], *, is_named: bool
) -> Candidate | None:
    """Find the machine that some pays per coin are far more likely to have been copied from.

    If the player named the game, another is offered only when that one is out of the question.
    """
    given, rows = tuple(pay.per_coin for pay in pays), [pay.row for pay in pays]
    tables = [t for t in references(chosen) if [row.name for row in chosen.rows_of(t)] == rows]
    as_given = min((fit_of(chosen, t, given) for t in tables), key=lambda fit: fit.distance)
    fit = best_fit(Glass(given), chosen)
    if fit is None or fit.distance > (PLAUSIBLE if is_named else CLOSE):
        fit = next(iter(all_fits(Glass(given), variants)), fit)
    if fit is None or fit.plays_like(as_given):
        return None
    is_likely = fit.shipped or fit.distance <= max(PLAUSIBLE, as_given.distance / 2)
    if not is_likely or fit.distance + _CLEARLY_NEARER > as_given.distance:
        return None
    warning = (
        f"These pays were taken as per coin and in row order, but they "
        f"look like {machine_name(fit)}: {how_read(fit)}."
    )
    return Candidate(fit, (warning,))
