"""Players' shorthand, such as 9/6: the pays of only those rows that casinos vary."""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations

from attrs import evolve

from vp_engine.draw.paytable import PayTable
from vp_engine.draw.variant import DrawVariant
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.glass.fits import Fit, Order, misfits, varying_rows
from vp_engine.glass.rows import Glass
from vp_engine.text import listed

LONGEST_SHORTHAND = 7

Shelf = tuple[DrawVariant, Sequence[PayTable]]
"""A game, and those of its casino tables that the player may mean."""
_Search = Callable[[Shelf, Glass, dict[int, list[int]]], Iterator[Fit]]


def shorthand_fits(shelves: Sequence[Shelf], glass: Glass) -> list[Fit]:
    """Find the known tables that a shorthand describes or, failing that, fill in the other rows."""
    bets = [glass.coins] if glass.coins else [1, FULL_BET]
    columns = {
        coins: [FULL_BET * pay // coins for pay in glass.pays]
        for coins in bets
        if glass.coins or not any(pay % coins for pay in glass.pays)
    }
    searches: tuple[_Search, ...] = (_in_declared_rows, _as_any_run, _filled_in)
    for search in searches:
        if fits := [fit for shelf in shelves for fit in search(shelf, glass, columns)]:
            return [evolve(fit, glass=glass) for fit in fits]
    return []


def _declared(game: DrawVariant, count: int) -> list[int]:
    """Return the places of the rows that a shorthand of this length gives, if the game has one."""
    names = [row.name for row in game.rows]
    forms = (form.split("/") for form in game.shorthand)
    return next(([names.index(row) for row in form] for form in forms if len(form) == count), [])


def _in_declared_rows(shelf: Shelf, glass: Glass, columns: dict[int, list[int]]) -> Iterator[Fit]:
    return _known(shelf, [_declared(shelf[0], len(glass.pays))], columns)


def _as_any_run(shelf: Shelf, glass: Glass, columns: dict[int, list[int]]) -> Iterator[Fit]:
    """Try each run of rows, down and up. One that no casino varies would describe every table."""
    game, count = shelf[0], len(glass.pays)
    runs = [list(range(at, at + count)) for at in range(len(game.rows) - count + 1) if count > 1]
    varying = varying_rows(game)
    runs = [
        run
        for run in runs
        if not game.shorthand or any(game.rows[at].name in varying for at in run)
    ]
    yield from _known(shelf, runs, columns)
    if not glass.is_stated:
        upwards = _known(shelf, [run[::-1] for run in runs], columns)
        yield from (evolve(fit, order=Order.BOTTOM_UP) for fit in upwards)


def _known(shelf: Shelf, runs: list[list[int]], columns: dict[int, list[int]]) -> Iterator[Fit]:
    game, tables = shelf
    for table in tables:
        column = game.column_of(table)
        for coins, given in columns.items():
            if any([column[at] for at in run] == given for run in runs):
                yield Fit(game, table, column, coins=coins)


def _filled_in(shelf: Shelf, glass: Glass, columns: dict[int, list[int]]) -> Iterator[Fit]:
    game, tables = shelf
    places = _declared(game, len(glass.pays))
    if not places or not tables or _disputed(shelf, places):
        return
    known = list(map(game.column_of, tables))
    # A row that every table pays at least as well as another, and some table better, stays so.
    higher = [
        (a, b)
        for a, b in permutations(range(len(game.rows)), 2)
        if all(it[a] >= it[b] for it in known) and any(it[a] > it[b] for it in known)
    ]
    for coins, given in columns.items():
        pays = dict(enumerate(known[0])) | dict(zip(places, given, strict=True))
        if all(pays[a] >= pays[b] for a, b in higher):
            fits = (Fit.of(game, table, list(pays.values())) for table in tables)
            yield evolve(min(fits, key=lambda fit: fit.distance), coins=coins)


def _disputed(shelf: Shelf, places: Sequence[int]) -> list[str]:
    """Name the rows outside a shorthand on which the tables do not agree."""
    game, tables = shelf
    pays = zip(game.rows, *map(game.column_of, tables), strict=True)
    return [
        row.label for at, (row, *its) in enumerate(pays) if at not in places and len({*its}) > 1
    ]


def no_such_shorthand(shelf: Shelf, glass: Glass) -> InputError:
    """Say why a shorthand describes no table of a game."""
    game, typed = shelf[0], "/".join(map(str, glass.pays))
    places = _declared(game, len(glass.pays))
    if not places or not shelf[1]:
        return misfits(game, glass)[1]
    if rows := _disputed(shelf, places):
        cause = f"and its tables differ in {listed(rows)}"
    else:
        labels = listed(game.rows[at].label for at in places)
        cause = f"and as the pays for {labels} it would put the hands out of order"
    return InputError(
        f"{typed} is no known table of {game.title}, {cause}. "
        f"Give every pay: {', '.join(row.label for row in game.rows)}"
    )
