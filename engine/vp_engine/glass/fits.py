"""Which game a glass belongs to, and how its numbers are to be read.

Each reading is compared with the game's casino tables. The one that lies nearest is the likeliest.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from fractions import Fraction
from math import gcd, log
from typing import TYPE_CHECKING

from attrs import frozen

from vp_engine.draw.paytable import PayTable, Row
from vp_engine.game.events import FULL_BET, Pay
from vp_engine.glass.glass import Glass
from vp_engine.glass.row_names import is_understood, match_rows
from vp_engine.glass.titles import mentioned

if TYPE_CHECKING:
    from vp_engine.draw.variant import DrawVariant

PLAUSIBLE = 3.5
"""The greatest distance at which pays are still taken for a game's."""
CLOSE = 0.5
"""Readings whose distances differ by less than this cannot be told apart."""
_USUAL_CHANGE, _ODD_CHANGE = 0.25, 0.75
_SMALLEST_JACKPOT = 50
_COMMON_SHORT_ROYAL = 250


class Order(Enum):
    """How bare numbers lie against the rows. The value is the distance that it adds."""

    ROWS = 0.0
    BOTTOM_UP = 0.05
    BY_SIZE = 0.1
    MIXED = 0.3


@frozen
class Fit:
    """One reading of a glass: a game's rows, and the exact pay per coin of each."""

    variant: "DrawVariant"
    nearest: PayTable
    pays: tuple[Fraction, ...]
    distance: float
    coins: int = 1
    order: Order = Order.ROWS
    places: tuple[int, ...] = ()
    """Where each row stood on the glass."""
    assumes_royal: bool = False
    """Whether the glass showed only the short-coin royal, so that the full one is `nearest`'s."""

    @property
    def rows(self) -> Sequence[Row]:
        return self.variant.rows_of(self.nearest)

    @property
    def whole_pays(self) -> tuple[int, ...]:
        return tuple(map(round, self.pays))

    @property
    def shipped(self) -> PayTable | None:
        """The game's own table with these very pays."""
        tables = (each for each in self.variant.tables if self.variant.rows_of(each) == self.rows)
        return next((each for each in tables if per_coin(self.variant, each) == self.pays), None)

    def changes(self) -> list[tuple[Row, Fraction, int]]:
        """List each row that pays otherwise than in the nearest table, with both pays."""
        rows = zip(self.rows, self.pays, per_coin(self.variant, self.nearest), strict=True)
        return [(row, pay, usual) for row, pay, usual in rows if pay != usual]

    def plays_like(self, other: "Fit") -> bool:
        """Tell whether two readings are one machine under two names."""
        ours, theirs = (
            (fit.variant.wild, fit.variant.jokers, dict(zip(fit.rows, fit.pays, strict=True)))
            for fit in (self, other)
        )
        return ours == theirs


def per_coin(variant: "DrawVariant", table: PayTable) -> tuple[int, ...]:
    """Return a table's pays in the order of its rows."""
    return tuple(pay.per_coin for pay in variant.pays_of(table))


def known_tables(variant: "DrawVariant") -> list[PayTable]:
    """List the casino tables, and the first table of any set of rows that has none."""
    tables = [table for table in variant.tables if table.casino]
    for table in variant.tables:
        if all(variant.rows_of(each) != variant.rows_of(table) for each in tables):
            tables.append(table)
    return tables


def varying_rows(variant: "DrawVariant") -> list[str]:
    """Name the rows that casinos vary, which are those of the game's shorthand."""
    return "/".join(variant.shorthand).split("/")


def fit_of(variant: "DrawVariant", table: PayTable, pays: Sequence[int]) -> Fit:
    """Take pays at their word: per coin, in the order of a table's rows."""
    distance = _distance(variant, variant.pays_of(table), pays)
    return Fit(variant, table, tuple(map(Fraction, pays)), distance)


def _distance(variant: "DrawVariant", known: Sequence[Pay], pays: Sequence[float]) -> float:
    """Measure how unlike a table some pays are. Casinos vary some rows, and raise jackpots."""
    varying = varying_rows(variant)
    total = 0.0
    for usual, pay in zip(known, pays, strict=True):
        if pay != usual.per_coin:
            is_usual = usual.row in varying or pay > usual.per_coin >= _SMALLEST_JACKPOT
            total += _USUAL_CHANGE if is_usual else _ODD_CHANGE
            total += abs(log((pay + 0.5) / (usual.per_coin + 0.5)))
    return total


def best_fit(glass: Glass, variant: "DrawVariant") -> Fit | None:
    """Return the likeliest reading of a glass as this game, if its rows allow any."""
    fits = (fit for table in known_tables(variant) for fit in _readings(glass, variant, table))
    return min(fits, key=lambda fit: fit.distance, default=None)


def all_fits(glass: Glass, variants: Iterable["DrawVariant"]) -> list[Fit]:
    """Read a glass as each game that it could be, the nearest first. Its title narrows them."""
    fits = [fit for variant in variants if (fit := best_fit(glass, variant))]
    fits = [fit for fit in fits if glass.labels or fit.distance <= PLAUSIBLE]
    named = mentioned(glass.titles, [fit.variant for fit in fits])
    fits = [fit for fit in fits if (fit.variant in named if named else fit.nearest.casino)]
    return distinct(fits)


def distinct(fits: Iterable[Fit]) -> list[Fit]:
    """Sort readings, and keep one name for each machine."""
    kept: list[Fit] = []
    for fit in sorted(fits, key=lambda fit: fit.distance):
        if not any(map(fit.plays_like, kept)):
            kept.append(fit)
    return kept


def likeliest(fits: Sequence[Fit]) -> list[Fit]:
    """Keep the readings that are about as near as the first.

    A known table has no rival in one that would pay more than any known of its game.
    """
    return [
        fit
        for fit in fits
        if fit.distance <= fits[0].distance + CLOSE
        and (not fits[0].shipped or all(pay < usual for _, pay, usual in fit.changes()))
    ]


def places_of_rows(glass: Glass, rows: Sequence[Row]) -> list[int] | None:
    """Find each row's place on a glass; return None unless it pays just these hands, once each."""
    found = match_rows(glass.labels, rows)
    places = {row.name: place for place, row in found.items()}
    strays = [place for place in range(len(glass.labels)) if place not in found]
    if any(
        glass.is_literal or (glass.pays[at] and is_understood(glass.labels[at])) for at in strays
    ):
        return None
    return [places[row.name] for row in rows] if len(found) == len(places) == len(rows) else None


def _readings(glass: Glass, variant: "DrawVariant", table: PayTable) -> Iterator[Fit]:
    rows = variant.rows_of(table)
    named = places_of_rows(glass, rows) if glass.labels else None
    if named is None and (glass.labels or len(glass.pays) != len(rows)):
        return
    known = variant.pays_of(table)
    full, short = known[0].per_coin, known[0].short_coin or _COMMON_SHORT_ROYAL
    for coins in _possible_bets(glass, named or range(len(rows))):
        may_be_short = coins < FULL_BET and short < full and not glass.short_coin_royal
        for top in (full, short) if may_be_short else (full,):
            usual = [top, *(pay.per_coin for pay in known[1:])]
            orders = {Order.ROWS: named} if named else _orders(glass.pays, usual)
            for order, places in orders.items():
                column = [glass.pays[place] for place in places]
                if is_short := top != full and column[0] == top * coins:
                    column[0] = full * coins
                away = _distance(variant, known, [pay / coins for pay in column]) + order.value
                pays = tuple(Fraction(pay, coins) for pay in column)
                yield Fit(variant, table, pays, away, coins, order, tuple(places), is_short)


def _possible_bets(glass: Glass, places: Sequence[int]) -> list[int]:
    """List the bets that a column could be for. Only a five-coin pay need not divide evenly."""
    if glass.coins:
        return [glass.coins]
    common = gcd(*(glass.pays[place] for place in places))
    bets = [coins for coins in range(1, FULL_BET) if not common % coins]
    return [*bets, FULL_BET, common] if common > FULL_BET else [*bets, FULL_BET]


def _orders(given: Sequence[int], usual: Sequence[int]) -> dict[Order, list[int]]:
    """Place bare numbers against the rows: as they come, in reverse, and largest to largest."""
    places = list(range(len(given)))
    falling = sorted(places, key=lambda place: -given[place])
    rows = sorted(places, key=lambda row: -usual[row])
    is_sorted = sorted(given) in (list(given), list(reversed(given)))
    by_size = [falling[rows.index(row)] for row in places]
    return {
        Order.ROWS: places,
        Order.BOTTOM_UP: places[::-1],
        Order.BY_SIZE if is_sorted else Order.MIXED: by_size,
    }
