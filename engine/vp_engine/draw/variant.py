"""A draw-poker variant, declared as data."""

from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import field, frozen

from vp_engine.draw.game import DrawGame
from vp_engine.draw.paytable import NOTHING, PayTable, Row, require_pay, some_rows
from vp_engine.errors import InputError
from vp_engine.game.events import GameChosen, Pay
from vp_engine.game.validators import a_count, a_line, some, some_lines
from vp_engine.game.variant import Option, Selection, Variant, prices
from vp_engine.poker.cards import JOKER, STANDARD_DECK, parse_cards, require_in_deck
from vp_engine.text import quoted, unknown

PAYTABLE = "paytable"
MOST_JOKERS = 2

_PAYTABLE_HELP = "A pay table: its name, shorthand such as 9/6, its pays, or a file."


@frozen(kw_only=True)
class DrawVariant(Variant):
    """Five-card draw: the standard deck and `jokers`, with the `wild` cards named as text.

    Jokers are always wild. The first table is the default. Each `shorthand` names the rows
    whose pays players quote for a table: "full_house/flush" makes sense of 9/6.
    """

    rows: Sequence[Row] = field(validator=some_rows)
    tables: Sequence[PayTable] = field(validator=some(PayTable, "a list of PayTables"))
    wild: str = field(default="", validator=a_line)
    jokers: int = field(default=0, validator=a_count)
    shorthand: tuple[str, ...] = field(default=(), validator=some_lines)
    _columns: dict[str, tuple[int, ...]] = field(factory=dict, init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if self.jokers > MOST_JOKERS:
            raise InputError(f"{self.name} may have 0 to {MOST_JOKERS} jokers")
        require_in_deck(parse_cards(self.wild), STANDARD_DECK)
        if not self.tables or not self.rows:
            raise InputError(f"{self.name} needs at least one row and one pay table")
        if name := _repeated(n for table in self.tables for n in (table.name, *table.nicknames)):
            raise InputError(f"two pay tables of {self.name} are called {quoted(name)}")
        for rows in self._row_sets():
            self._check_rows([row.name for row in rows])
        for table in self.tables:
            self._columns[table.name] = tuple(pay.five_coins for pay in self.pays_of(table))
        self._check_shorthand()

    def _check_rows(self, names: list[str]) -> None:
        if NOTHING in names:
            raise InputError(f"no row of {self.name} may be named {NOTHING}, as a losing hand is")
        if name := _repeated(names):
            raise InputError(f"two rows of {self.name} are named {name}; each needs its own name")

    def _check_shorthand(self) -> None:
        names = [row.name for row in self.rows]
        for name in "/".join(self.shorthand).split("/") if self.shorthand else ():
            if name not in names:
                raise unknown(f"{self.name} row for the shorthand", name, names)
        if _repeated(str(form.count("/")) for form in self.shorthand):
            raise InputError(f"each shorthand of {self.name} needs a different number of rows")

    @property
    def options(self) -> tuple[Option, ...]:
        return (Option(PAYTABLE, _PAYTABLE_HELP, tuple(table.name for table in self.tables)),)

    @property
    def casino_table(self) -> PayTable:
        """The first table that a casino offers, or else the default."""
        return next((table for table in self.tables if table.casino), self.tables[0])

    def rows_of(self, table: PayTable) -> Sequence[Row]:
        """Return the rows that a table prices."""
        return table.rows or self.rows

    def pays_of(self, table: PayTable) -> tuple[Pay, ...]:
        """Return a table's pays, each with its row."""
        return table.priced(self.rows_of(table))

    def column_of(self, table: PayTable) -> tuple[int, ...]:
        """Return what one of the game's tables pays for five coins, row by row."""
        return self._columns[table.name]

    def is_house(self, pays: Sequence[Pay]) -> bool:
        """Tell whether some pays are those of a table that no casino offers."""
        rows, column = [pay.row for pay in pays], tuple(pay.five_coins for pay in pays)
        tables = (table for table in self.tables if self.column_of(table) == column)
        table = next((it for it in tables if [row.name for row in self.rows_of(it)] == rows), None)
        return table is not None and not table.casino

    def game_of(self, table: PayTable) -> DrawGame:
        """Make the game that pays by a table."""
        return self._game(self.rows_of(table), self.pays_of(table), table.note)

    def table_named(self, typed: str) -> PayTable | None:
        """Find a table by its name or a nickname, however it is spelt."""
        if any(typed.strip().lower() == table.kind.lower() for table in self.tables):
            return None  # "Loose Deuces" stands for several tables, though loose-deuces is one.
        wanted = _spelling(typed)
        for table in self.tables:
            if wanted in map(_spelling, (table.name, *table.nicknames)):
                return table
        return None

    def remark_on(self, record: GameChosen) -> str | None:
        table = self.table_named(record.options.get(PAYTABLE, ""))
        if table is None or prices(self.pays_of(table)) == prices(record.pays):
            return None
        return (
            f"the variant {self.name} has changed its pay table {table.name}, so the recorded pays "
            "could not be checked against it; hands follow the recorded pays"
        )

    def select_pays(self, name: str, rows: Sequence[Row], pays: Sequence[Pay]) -> Selection:
        """Make the game for a player's own pay table."""
        return self._selection(self._game(rows, pays, ""), {PAYTABLE: name})

    def _create(self, options: dict[str, str]) -> Selection:
        table = self.table_named(options[PAYTABLE])
        if table is None:
            names = (each.name for each in self.tables)
            raise unknown(f"{self.name} pay table", options[PAYTABLE], names)
        return self._selection(self.game_of(table), {PAYTABLE: table.name})

    def _recreate(self, record: GameChosen) -> Selection:
        table = self.table_named(record.options.get(PAYTABLE, ""))
        known = {row.name: row for rows in reversed(self._row_sets()) for row in rows}
        known.update((row.name, row) for row in (table.rows if table else ()))
        for pay in record.pays:
            if pay.row not in known:
                raise InputError(f"it no longer has the row {pay.row}")
            require_pay(pay.row, max(pay.per_coin, pay.short_coin or 0))
        rows = [known[pay.row] for pay in record.pays]
        game = self._game(rows, record.pays, table.note if table else "")
        return self._selection(game, record.options)

    def _row_sets(self) -> list[Sequence[Row]]:
        return [self.rows, *(table.rows for table in self.tables if table.rows)]

    def _game(self, rows: Sequence[Row], pays: Sequence[Pay], note: str) -> DrawGame:
        jokers = (JOKER,) * self.jokers
        return DrawGame(
            STANDARD_DECK + jokers, parse_cards(self.wild) + jokers[:1], rows, pays, note
        )


def _spelling(name: str) -> str:
    return "-".join(name.lower().replace("/", " ").replace("_", " ").split())


def _repeated(names: Iterable[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)
