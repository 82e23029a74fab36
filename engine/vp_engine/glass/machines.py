"""The one reader of machines: it finds one, several or none."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from attrs import evolve, frozen

from vp_engine.draw.feature import Feature
from vp_engine.draw.paytable import PayTable, TableText
from vp_engine.draw.variant import DrawVariant
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET, Pay
from vp_engine.glass.amounts import is_a_name, split_coin
from vp_engine.glass.fits import (
    CLOSE,
    PLAUSIBLE,
    Fit,
    Order,
    fits_in,
    is_foreign,
    misfits,
    require_no_slip,
    require_whole,
)
from vp_engine.glass.rows import Glass
from vp_engine.glass.shorthand import LONGEST_SHORTHAND, no_such_shorthand, shorthand_fits
from vp_engine.glass.sources import file_named, glass_from_list, glasses_in, text_in
from vp_engine.glass.titles import Title, Titles
from vp_engine.text import counted, listed, printable, quoted, unknown, with_stop

_MOST_POINTERS = 3
_SEE_ALSO = re.compile(r"\W*see also", re.IGNORECASE)
_A_RETURN = re.compile(r"(?<!\S)\(?\d{2,3}(?:\.\d+)? ?%\)?,?(?!\S)")  # 9/6 Jacks (99.54%)


@frozen
class Reading:
    """A machine that the player may mean: its pays, and the feature and lines of its title."""

    fit: Fit
    feature: str | None = None
    lines: int | None = None
    file_name: str = ""


class Reader:
    """Reads a table's name, a title, shorthand, pays, pasted text or a file."""

    def __init__(self, games: Sequence[DrawVariant], features: Iterable[Feature]) -> None:
        self._games = games
        self._titles = Titles(games, features)

    def read(
        self,
        typed: str,
        game: DrawVariant | None = None,
        *,
        column: str | None = None,
        usual: DrawVariant | None = None,
    ) -> list[Reading]:
        """List the machines that fit, the likeliest first, or say why there is none.

        `game` is the one that the player named. `usual` takes a list that is like no glass.
        """
        if game and column is None and (table := game.table_named(typed)):
            return [Reading(Fit(game, table, game.column_of(table)))]
        path = file_named(typed)
        name = printable(path.name) if path else ""
        try:
            readings = []
            for glass, title in self._glasses(text_in(path or typed), game, path):
                feature, lines = title.machine()
                if column is not None and not glass.pays:
                    raise InputError("a column goes with pays, and not with a table's name")
                stated = glass if column is None else glass.for_coins(column)
                fits = self._fits(stated, title, game, usual)
                readings += [Reading(fit, feature, lines, name) for fit in fits]
        except InputError as error:
            raise InputError(f"{path}: {error}") if path else error from None
        return [
            each
            for at, each in enumerate(readings)
            if not any(_is_same(each, earlier) for earlier in readings[:at])
        ]

    def spell(self, game: DrawVariant, pays: Sequence[Pay], *, at_any_bet: bool = False) -> str:
        """Return the shortest text that reads as these pays, at five coins or `at_any_bet`."""
        column = {pay.row: pay.five_coins for pay in pays}
        fives, ones = _spelt(column.values()), _spelt(pay.payout(1) for pay in pays)
        whole = _spelt(pay // FULL_BET for pay in column.values())
        tables = (table for table in game.tables if game.column_of(table) == (*column.values(),))
        forms = (form.split("/") for form in sorted(game.shorthand, key=len))
        short = (_spelt(column.get(row, 0) // FULL_BET for row in form) for form in forms)
        names = (table.name for table in tables)
        for text in (*names, *short, whole, f"{whole}@1", fives, f"{fives}@5"):
            with suppress(InputError):
                first, *others = self.read(TableText(text), game)
                if not others and _prices(first.fit.pays(), at_any_bet) == _prices(
                    pays, at_any_bet
                ):
                    return text
        return f"{fives}@5+{ones}@1"

    def _glasses(
        self, text: str, game: DrawVariant | None, path: Path | None
    ) -> list[tuple[Glass, Title]]:
        """Turn a text into rows and titles. Of several tables, keep those of the game named."""
        if not text:
            raise InputError("it has no pays" if path else "give the machine's name or its pays")
        if glass := glass_from_list(text):
            return [(evolve(glass, is_literal=not path), Title({}))]
        if is_a_name(text):
            title = self._titles.read(_A_RETURN.sub("", split_coin(text)[0]))
            rest = re.sub(r"^[\W_]+|[\W_]+$", "", title.rest)
            if title["unknown"] or not rest:
                return [(Glass(), title)]
            if "%" not in rest and (glass := glass_from_list(rest)):
                return [(evolve(glass, is_literal=False), evolve(title, rest=rest))]
            if not path and len(re.findall(r"\d+", text)) <= FULL_BET:
                raise _no_such_table(text, game, self._games)
        glasses = glasses_in(text, is_toml=path is not None and path.suffix.lower() == ".toml")
        texts = ([it for it in glass.titles if not _SEE_ALSO.match(it)] for glass in glasses)
        titles = [self._titles.read(*each) for each in texts]
        if len(glasses) > 1 and not all(title["game"] for title in titles):
            # Its titles may stand below their tables, so only the pays can tell them apart.
            titles = [Title({**title.names, "game": []}) for title in titles]
        found = [
            (glass, Title({**title.names, "table": []}))
            for glass, title in zip(glasses, titles, strict=True)
        ]
        if game and len(found) > 1:
            own = [it for it in found if game in self._named_by(*it)]
            return own or [it for it in found if fits_in(game, it[0])] or found
        return found

    def _named_by(self, glass: Glass, title: Title) -> list[DrawVariant]:
        """List the games that a glass says it is for."""
        if glass.variant is not None:
            stated = self._titles.read(glass.variant)
            if len(stated["game"]) != 1 or re.search(r"\w", stated.rest):
                raise unknown("variant", glass.variant, (game.name for game in self._games))
            title = stated
        return [
            game
            for game in self._games
            if game.name in title["game"] or any(it.kind in title["kind"] for it in game.tables)
        ]

    def _fits(
        self, glass: Glass, title: Title, game: DrawVariant | None, usual: DrawVariant | None
    ) -> list[Fit]:
        named = self._named_by(glass, title)
        if game and named and game not in named and not _is_harmless(game, named, glass):
            raise InputError(f"it is for {listed(it.title for it in named)}, not {game.title}")
        try:
            games = [game] if game else named
            is_short = len(glass.pays) <= LONGEST_SHORTHAND and not glass.labels
            if is_short and all(len(it.rows) != len(glass.pays) for it in games or self._games):
                return self._from_few_words(glass, title, games)
            fits = self._from_column(glass, games, usual, is_sure=bool(game or glass.variant))
            is_far = fits[0].distance > PLAUSIBLE and not (glass.labels or glass.is_stated)
            if is_far and not fits[0].shipped and self._is_known(glass):
                raise InputError(f"these pays are unlike any of {fits[0].game.title}")
        except InputError as error:
            if game and (others := self._others_with(glass, title)):
                raise InputError(f"{with_stop(str(error))} It fits {others}.") from None
            raise
        require_whole(fits[0])
        if not (fits[0].shipped or glass.is_stated or glass.is_literal or self._is_known(glass)):
            require_no_slip(fits[0])
        return fits

    def _from_few_words(self, glass: Glass, title: Title, named: list[DrawVariant]) -> list[Fit]:
        """Read a table's name or a shorthand."""
        games = named or self._games
        shelves = [(game, _tables_meant(game, title)) for game in games]
        if not glass.pays:
            is_asked = named or title["table"]
            fits = [Fit(g, it, g.column_of(it)) for g, its in shelves for it in its if is_asked]
        elif len(named) == 1 and (own := [it for it in shelves[0][1] if it.name == title.rest]):
            fits = [Fit(named[0], own[0], named[0].column_of(own[0]))]
        else:
            fits = shorthand_fits(
                [(g, [t for t in its if not t.rows]) for g, its in shelves], glass
            )
        fits = [fit for fit in fits if fit.shipped is fit.nearest or not title["table"]]
        if fits:
            return sorted(fits, key=lambda fit: (fit.distance, bool(fit.nearest.kind)))
        if title["table"]:
            typed = " ".join([*title["table"], title.rest]).strip()
            raise _no_such_table(typed, next(iter(named), None), games)
        if not glass.pays:
            raise InputError("give the machine's game and pays too, as in 9/6 Jacks")
        if named:
            raise no_such_shorthand(shelves[0], glass)
        raise InputError(f"no installed game has a table {_spelt(glass.pays)}; give every pay")

    def _from_column(
        self, glass: Glass, named: list[DrawVariant], usual: DrawVariant | None, *, is_sure: bool
    ) -> list[Fit]:
        """Read a pay for every row. A title that does not fit may be that of the game's family."""
        games = named
        found = [fits for game in games if (fits := fits_in(game, glass))]
        if not found and not is_sure:
            families = {game.title for game in named}
            is_open = not named or glass.is_literal or not any(" " in it for it in glass.titles)
            games = [game for game in self._games if is_open or game.family in families]
            found = [its for game in games if (its := fits_in(game, glass))]
            found = [its for its in found if its[0].nearest.casino or not its[0].nearest.rows]
        if not found:
            closest = min(named or self._games, key=lambda game: misfits(game, glass)[0])
            error = misfits(closest, glass)[1]
            if not named and (not glass.labels or is_foreign(glass)):
                raise InputError(f"no installed game has {counted(len(glass.pays), 'pay')}")
            raise error if is_sure else InputError(f"as {closest.title}, {error}")
        if games is named and len(found) == 1:
            return found[0]
        return _likeliest(found, glass, usual)

    def _is_known(self, glass: Glass) -> bool:
        return any(fit.shipped for game in self._games for fit in fits_in(game, glass))

    def _others_with(self, glass: Glass, title: Title) -> str:
        """Name the games that have the table which the one asked for lacks."""
        with suppress(InputError):
            fits = [fit for fit in self._fits(glass, title, None, None) if fit.shipped]
            return listed(f"{it.game.title} ({it.nearest.name})" for it in fits[:_MOST_POINTERS])
        return ""


def _likeliest(found: list[list[Fit]], glass: Glass, usual: DrawVariant | None) -> list[Fit]:
    """Choose among the readings of several games. The numbers must show the game, or list them."""
    found.sort(key=lambda fits: (not fits[0].shipped, fits[0].distance, fits[0].game is not usual))
    own = next((fits for fits in found if fits[0].game is usual), None)
    near = [fits for fits in found if fits[0].shipped or fits[0].is_near]
    if own and glass.is_literal and (glass.is_stated or (not near and own[0].is_literal)):
        is_anothers = near and near[0][0].plays_like(own[0])
        return near[0] if is_anothers else own
    has_names = glass.labels and not is_foreign(glass)
    rivals = near or [fits for fits in found if has_names or fits[0].distance <= PLAUSIBLE]
    if not rivals:
        games = listed((fits[0].game.name for fits in found), "or")
        raise InputError(
            f"these {len(glass.pays)} pays are unlike any known table. Check them, give the rows' "
            f"names, or say which game it is: {games}"
        )
    best, kept = rivals[0][0], [rivals[0]]
    for fits in rivals[1:]:
        fit = fits[0]
        is_close = fit.distance <= best.distance + CLOSE or (has_names and not near)
        # A known table has no rival in one that is out of order, or pays more than any known.
        is_lesser = fit.order.value <= max(best.order.value, Order.BY_SIZE.value) and all(
            pay < known for _, pay, known in fit.changes()
        )
        if is_close and (is_lesser or not best.shipped) and not _is_among(fit, kept):
            kept.append(fits)
    if len(kept) == 1 and not near and not has_names:
        odd = listed(f"{pay:,} for {row.label}" for row, pay, _ in best.changes())
        raise InputError(
            f"these pays are nearest to {best.game.title}, which does not usually pay {odd} at "
            "five coins, so it may be another game. Give the rows' names, or say which game it is"
        )
    return [fit for fits in kept for fit in fits]


def _is_among(fit: Fit, kept: list[list[Fit]]) -> bool:
    return any(fit.plays_like(fits[0]) for fits in kept)


def _is_same(one: Reading, other: Reading) -> bool:
    is_alike = (one.feature, one.lines) == (other.feature, other.lines)
    return is_alike and one.fit.plays_like(other.fit)


def _is_harmless(game: DrawVariant, named: list[DrawVariant], glass: Glass) -> bool:
    """Tell whether a title of another game leaves no doubt: the rows are named, the deck alike."""
    if glass.variant is not None or not glass.labels:
        return any(game.family == it.title for it in named) and bool(glass.pays[LONGEST_SHORTHAND:])
    return glass.is_literal or all(
        game.family == it.title or (game.wild, game.jokers) == (it.wild, it.jokers) for it in named
    )


def _tables_meant(game: DrawVariant, title: Title) -> list[PayTable]:
    if title["table"]:
        tables = [table for name in title["table"] if (table := game.table_named(name))]
    else:
        tables = [table for table in game.tables if table.casino]
    return [table for table in tables if not title["kind"] or table.kind in title["kind"]]


def _no_such_table(
    typed: str, game: DrawVariant | None, games: Sequence[DrawVariant]
) -> InputError:
    if game:
        return unknown(f"{game.name} pay table", typed, (table.name for table in game.tables))
    names = {table.name for each in games for table in each.tables}
    near = get_close_matches(typed.lower(), names, n=1, cutoff=0.8)
    advice = "Give its game and pays, as in 9/6 Jacks, or every pay on its glass"
    advice = f"Did you mean {near[0]}?" if near else advice
    return InputError(f"{quoted(typed)} is no machine that vp knows. {advice}")


def _spelt(pays: Iterable[int]) -> str:
    return "-".join(map(str, pays))


def _prices(pays: Iterable[Pay], at_any_bet: bool) -> list[object]:
    return [(pay.row, pay.five_coins, at_any_bet and pay.payout(1)) for pay in pays]
