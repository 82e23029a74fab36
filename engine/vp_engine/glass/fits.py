"""How a full column of pays is to be read in one game.

Each reading is compared with the game's casino tables. The one that lies nearest is the likeliest.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from fractions import Fraction
from math import gcd, log

from attrs import evolve, field, frozen

from vp_engine.draw.paytable import PayTable, Row
from vp_engine.draw.variant import DrawVariant
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET, Pay
from vp_engine.glass.row_names import is_hand, is_understood, match_rows, meaning
from vp_engine.glass.rows import Glass
from vp_engine.text import counted, letters_of, listed, quoted, unknown

CLOSE, NEAR, PLAUSIBLE = 0.5, 1.5, 3.5
"""Distances: too little to choose by; as casinos' tables differ; the most for one game's pays."""
_LIKE_NO_GLASS = 2 * PLAUSIBLE  # Further than a glass with a slip or two in it.
_USUAL_CHANGE, _ODD_CHANGE = 0.25, 0.75
_SMALLEST_JACKPOT = 250
_COMMON_SHORT_ROYAL = 250
_SLIP = 3
"""A pay that is this many times the usual, or this many times less, is probably mistyped."""
_FEWEST_FOREIGN_NAMES = 3
# A jackpot, or four of a kind as "Aces", "2s-4s" or "AAAA".
_PRIZE = re.compile(
    r"jackpot|progressive|meter|prize|\b(?:high|aces|faces|deuces|\d'?s)\b|(\w)\1{3}", re.IGNORECASE
)


class Order(Enum):
    """How bare numbers lie against the rows: the distance that it adds, and its words."""

    ROWS = 0.0, ""
    BOTTOM_UP = 0.05, "from the bottom up"
    BY_SIZE = 0.1, "in order of size"
    MIXED = 0.3, "with the rows in another order"


@frozen(eq=False)
class Fit:
    """One reading of a glass: a game, and the five-coin `column` for the rows of `nearest`."""

    game: DrawVariant
    nearest: PayTable
    column: tuple[int, ...]
    distance: float = 0
    glass: Glass = field(factory=Glass)
    coins: int = 1
    order: Order = Order.ROWS
    places: tuple[int, ...] = ()
    """Where each row stood on a glass that had them all."""
    assumes_royal: bool = False
    """Whether the glass showed only the short-coin royal, so that the full one is `nearest`'s."""

    @classmethod
    def of(cls, game: DrawVariant, table: PayTable, column: Sequence[int]) -> "Fit":
        """Measure how unlike a table some pays are. Casinos vary some rows, and raise jackpots."""
        total, varying = 0.0, varying_rows(game)
        for row, pay, usual in zip(game.rows_of(table), column, game.column_of(table), strict=True):
            if pay != usual:
                is_usual = row.name in varying or pay > usual >= _SMALLEST_JACKPOT
                total += _USUAL_CHANGE if is_usual else _ODD_CHANGE
                total += abs(log((pay + FULL_BET / 2) / (usual + FULL_BET / 2)))
        return cls(game, table, tuple(column), total)

    @property
    def rows(self) -> Sequence[Row]:
        return self.game.rows_of(self.nearest)

    @property
    def shipped(self) -> PayTable | None:
        """The game's own table with this very column."""
        tables = (each for each in self.game.tables if self.game.column_of(each) == self.column)
        return next((each for each in tables if self.game.rows_of(each) == self.rows), None)

    @property
    def is_literal(self) -> bool:
        """Whether it takes every number as it stands: per coin, and in the order of the rows."""
        given = tuple(FULL_BET * self.glass.pays[place] for place in self.places)
        return self.order is Order.ROWS and given == self.column

    @property
    def is_near(self) -> bool:
        """Whether its numbers alone show the game: only a meter, or a common row, is a little off.

        A change in a row for some ranks, such as four aces, suggests a game that vp lacks.
        """
        usual = self.game.column_of(self.nearest)
        column = (min(self.column[0], usual[0]), *self.column[1:])
        changed = (row for row, _, _ in self.changes() if row is not self.rows[0])
        return Fit.of(self.game, self.nearest, column).distance <= NEAR and all(
            len(meaning(row.label) - {"wild"}) == 1 for row in changed
        )

    def changes(self) -> list[tuple[Row, int, int]]:
        """List each row that pays otherwise than in the nearest table, with both pays."""
        rows = zip(self.rows, self.column, self.game.column_of(self.nearest), strict=True)
        return [(row, pay, usual) for row, pay, usual in rows if pay != usual]

    def plays_like(self, other: "Fit") -> bool:
        """Tell whether two readings are one machine under two names."""
        ours, theirs = (
            (fit.game.wild, fit.game.jokers, dict(zip(fit.rows, fit.column, strict=True)))
            for fit in (self, other)
        )
        return ours == theirs

    def telling_rows(self, others: "Sequence[Fit]") -> list[int]:
        """Find the few rows that set it apart from others; none if only its deck does."""
        rivals = [
            {row.name: pay for row, pay in zip(it.rows, it.column, strict=True)} for it in others
        ]

        def sharing(place: int) -> list[dict[str, int]]:
            return [
                pays for pays in rivals if pays.get(self.rows[place].name) == self.column[place]
            ]

        def commonness(place: int) -> tuple[int, int]:
            return len(sharing(place)), sum(self.rows[place].name in pays for pays in rivals)

        places = []
        while rivals:
            places.append(min(range(len(self.rows)), key=commonness))
            if len(left := sharing(places[-1])) == len(rivals):
                return []
            rivals = left
        return places

    def pays(self) -> tuple[Pay, ...]:
        """Price the rows, with what they pay at bets of 1 to 4 where that differs."""
        ones: list[int | None] = [self._short_coin_royal(), *[None] * len(self.rows[1:])]
        if self.glass.one_coin_pays:
            ones = [self.glass.one_coin_pays[place] for place in self.places]
        return tuple(
            Pay(
                row.name, row.label, Fraction(pay, FULL_BET), one if one != pay / FULL_BET else None
            )
            for row, pay, one in zip(self.rows, self.column, ones, strict=True)
        )

    def _short_coin_royal(self) -> int | None:
        """Take the glass's word for it or else, on a casino's glass, the usual."""
        glass, table = self.glass, self.shipped or self.nearest
        if glass.short_coin_royal is not None or (glass.is_literal and self.is_literal):
            return glass.short_coin_royal
        if self.assumes_royal or (glass.five_coin_royal and self.coins < FULL_BET):
            return glass.pays[self.places[0]] // self.coins
        return table.short_coin_royal if self.column[0] >= self.game.column_of(table)[0] else None

    def how_read(self) -> str:
        """Return "the pays for 5 coins, from the bottom up", and what was assumed or left out."""
        is_column = self.coins > 1 or self.assumes_royal
        royal = f"taking {self.rows[0].label} to pay the usual {self.column[0]:,} for five"
        unused = _some(_unused(self))
        parts = (
            f"the pays for {counted(self.coins, 'coin')}" if is_column else "the pays per coin",
            self.order.value[1],
            royal * self.assumes_royal,
            unused and f"passing over {unused}",
        )
        return ", ".join(filter(None, parts))


def varying_rows(game: DrawVariant) -> list[str]:
    """Name the rows that casinos vary, which are those of the game's shorthand."""
    return "/".join(game.shorthand).split("/")


def fits_in(game: DrawVariant, glass: Glass) -> list[Fit]:
    """Read a glass as one game's: not at all, in the one way that it allows, or in two."""
    tables = [table for table in game.tables if table.casino]
    for table in game.tables:  # A table with rows of its own needs them named, or vouched for.
        is_new = all(game.rows_of(each) != game.rows_of(table) for each in tables)
        tables += [table] * (is_new and bool(glass.labels or glass.is_stated or not table.rows))
    readings = (fit for table in tables for fit in _readings(game, table, glass))
    fits = sorted(readings, key=lambda fit: fit.distance)
    literal = next((fit for fit in fits if fit.is_literal), None)
    if glass.coins or not literal:
        return fits[:1]
    best = fits[0]
    if literal.shipped or best.column == literal.column:
        is_both = glass.labels and not glass.is_literal and best.shipped and best is not literal
        return [literal, best] if is_both else [*_with_five_coin_royal(literal), literal]
    if glass.labels and not glass.is_literal:
        return [best]
    if best.distance > max(PLAUSIBLE, min(literal.distance / 2, _LIKE_NO_GLASS)):
        return [literal]
    rival = next(fit for fit in fits if fit.column != best.column)
    if best.order is Order.MIXED:
        is_plain = best.shipped and literal.distance > PLAUSIBLE
    else:
        is_sure = best.is_near if best.order is Order.BY_SIZE else best.distance <= PLAUSIBLE
        is_plain = best.shipped or (is_sure and best.distance + CLOSE <= rival.distance)
    return [best] if is_plain else [best, rival if rival.distance <= PLAUSIBLE else literal]


def _with_five_coin_royal(fit: Fit) -> list[Fit]:
    """Allow for 4000-50-25-9-6, which has the royal for five coins and the rest for one."""
    usual = fit.game.column_of(fit.nearest)[0]
    if fit.shipped or fit.column[0] != FULL_BET * usual or fit.distance > PLAUSIBLE:
        return []
    column = (usual, *fit.column[1:])
    return [evolve(fit, column=column, distance=Fit.of(fit.game, fit.nearest, column).distance)]


def _readings(game: DrawVariant, table: PayTable, glass: Glass) -> Iterator[Fit]:
    rows, usual = game.rows_of(table), game.column_of(table)
    short = table.short_coin_royal or _COMMON_SHORT_ROYAL
    for order, places in _orders(glass, rows, usual, short):
        given = [glass.pays[place] for place in places]
        for coins in [glass.coins] if glass.coins else _possible_bets(given):
            columns = {tuple(FULL_BET * pay // coins for pay in given): False}
            rest = next(iter(columns))[1:]
            if coins < FULL_BET and glass.five_coin_royal:
                columns = {(glass.five_coin_royal, *rest): False}
            elif given[0] == short * coins < usual[0] * coins / FULL_BET and coins < FULL_BET:
                columns[usual[0], *rest] = True
            for column, assumes in columns.items():
                if not assumes or not (glass.is_stated or glass.short_coin_royal):
                    away = Fit.of(game, table, column).distance + order.value[0]
                    yield Fit(game, table, column, away, glass, coins, order, places, assumes)


def _possible_bets(pays: Sequence[int]) -> list[int]:
    """List the bets that a column could be for. Only a five-coin pay need not divide evenly."""
    common = gcd(*pays)
    bets = [coins for coins in range(1, FULL_BET) if not common % coins]
    return [*bets, FULL_BET, common] if common > FULL_BET else [*bets, FULL_BET]


def _orders(
    glass: Glass, rows: Sequence[Row], usual: Sequence[int], short: int
) -> Iterator[tuple[Order, tuple[int, ...]]]:
    """Find each row's place on a glass: by its name, or else in each order that it may have."""
    found = match_rows(glass.labels, rows)
    named = {row.name: place for place, row in found.items()}
    strays = [place for place in range(len(glass.labels)) if place not in found]
    if len(found) == len(named) == len(rows):
        is_extra = (glass.pays[at] and is_understood(glass.labels[at]) for at in strays)
        if not any(is_extra) and not (strays and glass.is_literal):
            yield Order.ROWS, tuple(named[row.name] for row in rows)
    elif len(glass.pays) == len(rows) and (not glass.labels or is_foreign(glass)):
        known = {place: row for place, row in found.items() if len(meaning(row.label)) == 1}
        for order, places in _bare_orders(glass, usual, short):
            if all(rows[places.index(place)] is row for place, row in known.items()):
                yield order, places


def _bare_orders(
    glass: Glass, usual: Sequence[int], short: int
) -> Iterator[tuple[Order, tuple[int, ...]]]:
    """Place bare numbers against the rows: as they come, in reverse, and largest to largest."""
    places = tuple(range(len(usual)))
    yield Order.ROWS, places
    if glass.is_stated:
        return
    yield Order.BOTTOM_UP, places[::-1]
    rows = sorted(places, key=lambda row: -usual[row])
    short_royal = short * min(glass.pays)  # It heads the glass, though other rows may pay more.
    for given in glass.pays, tuple(usual[0] if it == short_royal else it for it in glass.pays):
        falling = sorted(places, key=given.__getitem__, reverse=True)
        is_sorted = any(sorted(it) in ([*it], [*it[::-1]]) for it in (given, glass.pays))
        ranked = tuple(falling[rows.index(row)] for row in places)
        yield Order.BY_SIZE if is_sorted else Order.MIXED, ranked


def is_foreign(glass: Glass) -> bool:
    """Tell whether a glass names its rows in words that vp does not know."""
    unknown_names = sum(not is_hand(label) for label in glass.labels)
    return not glass.is_literal and unknown_names >= _FEWEST_FOREIGN_NAMES


def require_whole(fit: Fit) -> None:
    """Refuse a glass that pays for more than its game does."""
    glass, game = fit.glass, fit.game
    among_rows = glass.labels[min(fit.places, default=0) : max(fit.places, default=0)]
    if paying := [
        it for it in _unused(fit) if it in among_rows or is_hand(it) or _PRIZE.search(it)
    ]:
        raise InputError(
            f"{game.title} has no row for {_some(paying)}, so vp cannot count that pay. If it is "
            "one of the rows' meters, put it in that row's place; if it pays nothing, take it out"
        )
    notes = (it for it in glass.titles if "royal" in meaning(it) and re.search(r"\d{3}", it))
    if fit.assumes_royal and (note := next(notes, None)):
        raise InputError(f"vp cannot tell what {quoted(note)} means; give the five-coin column")


def require_no_slip(fit: Fit) -> None:
    """Refuse pays that look mistyped, or that leave out the stake as "to 1" odds do."""
    game = fit.game
    for row, pay, usual in fit.changes():
        is_slip = usual >= _SLIP * pay > 0 or (
            _SMALLEST_JACKPOT > usual > 0 and pay >= _SLIP * usual
        )
        if is_slip or (fit.distance > PLAUSIBLE and row is fit.rows[-1]):
            raise InputError(
                f"{row.label} reads as {pay:,} for five coins, where {game.title} usually pays "
                f"{usual:,}. Correct it or, if it is right, say so with --column {fit.coins}"
            )


def _unused(fit: Fit) -> list[str]:
    """List the possible rows that proved to be neither a row of the game nor its title."""
    used = [label for place, label in enumerate(fit.glass.labels) if place in fit.places]
    title = letters_of(fit.game.title)
    return [it for it in fit.glass.possible_rows if it not in used and title not in letters_of(it)]


def _some(labels: Sequence[str]) -> str:
    return listed(map(quoted, labels[:3]))


def misfits(game: DrawVariant, glass: Glass) -> tuple[int, InputError]:
    """Count the ways in which a glass does not have a game's rows, and name the chief one."""
    rows = game.rows
    if not glass.labels or is_foreign(glass):
        sizes = listed((str(form.count("/") + 1) for form in game.shorthand), "or")
        return abs(len(rows) - len(glass.pays)), InputError(
            f"{game.name} takes {len(rows)} pays, not {len(glass.pays)}: "
            f"{', '.join(row.name for row in rows)}{sizes and f'. Its shorthand takes {sizes}'}"
        )
    found = match_rows(glass.labels, rows)
    names = [row.name for row in found.values()]
    strays = [label for place, label in enumerate(glass.labels) if place not in found]
    missing = [row.name for row in rows if row.name not in names]
    count = len(strays) + len(missing)
    if twice := [name for name in names if names.count(name) > 1]:
        return count, InputError(f"it gives the row {twice[0]} twice")
    if strays and glass.is_literal:
        return count, unknown(f"{game.name} row", strays[0], (row.name for row in rows))
    if wrong := list(filter(is_understood, strays)):
        labels = listed(row.label for row in rows)
        return count, InputError(f"it has {_some(wrong)}, but the rows of {game.name} are {labels}")
    advice = "write 0 for a row that pays nothing"
    hands = [it for it in glass.titles if is_hand(it) and letters_of(it) != letters_of(game.title)]
    if unread := list(dict.fromkeys(hands or glass.possible_rows))[-3:]:
        advice = f"{_some(unread)} could not be read as a row with its pay"
    return count, InputError(f"it has no pay for {listed(missing)}; {advice}")
