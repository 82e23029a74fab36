"""Pay rows and pay tables, as a variant declares them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from attrs import evolve, field, frozen

from vp_engine.draw.patterns import Core, Pattern
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET, Pay
from vp_engine.game.feature_rules import WiderRow
from vp_engine.game.validators import a_line, a_row_name, must_be, prose, some, some_lines
from vp_engine.text import listed, quoted

NOTHING = "nothing"
"""The result of a hand that fits no row."""

LARGEST_PAY = 10_000_000
"""Per coin. It keeps the solver's exact sums within 64 bits."""

TABLE_SUFFIXES = (".toml", ".txt", ".csv", ".tsv", ".json", ".html")
"""A pay table's name that ends in one of these can only be meant for a file."""

_SMALL_WORDS = {"a", "of", "or", "with"}


@frozen
class Row:
    """A paying hand. `name` is for logs and files; `label` is for people.

    `nicknames` are other words for it that a machine's glass may show.
    """

    name: str = field(validator=a_row_name)
    pattern: Pattern = field(
        validator=must_be("a pattern, such as flush()", lambda given: isinstance(given, Pattern))
    )
    label: str = field(validator=a_line)
    nicknames: tuple[str, ...] = field(default=(), kw_only=True, validator=some_lines)
    wider: WiderRow | None = field(default=None, kw_only=True)
    """What a feature has added to the row. Only `widened` sets it."""

    @label.default
    def _label_from_name(self) -> str:
        words = str(self.name).split("_")
        return " ".join(word if word in _SMALL_WORDS else word.title() for word in words)

    def widened(self, wider: WiderRow) -> "Row":
        """Return the row that takes a feature's hands too."""
        pattern = evolve(self.pattern, cores=self.pattern.cores + wider.ranks)
        return evolve(self, pattern=pattern, wider=wider)

    def name_for(self, core: Core) -> str:
        """Return what players call a hand that fits only thanks to a feature, or else ""."""
        return self.wider.called if self.wider and core in self.wider.ranks else ""


some_rows = some(Row, "a list of Rows")


@frozen
class PayTable:
    """Pays per coin, by row name or in the order of the variant's rows (or of its own `rows`).

    A pay may be a `Fraction` in fifths, as where five coins win 239. `short_coin_royal` replaces
    the first at bets of 1 to 4. `note` joins the game's opening lines. `nicknames` are what players
    call it. A table that no `casino` offers is never ranked, nor used to recognise a machine. One
    that is sold as a `kind` of its own, such as Loose Deuces, is ranked among that kind alone.
    """

    name: str = field(validator=a_line)
    pays: Sequence[int | Fraction] | Mapping[str, int | Fraction]
    short_coin_royal: int | None = field(default=None, kw_only=True)
    note: str = field(default="", kw_only=True, validator=prose)
    rows: Sequence[Row] = field(default=(), kw_only=True, validator=some_rows)
    nicknames: tuple[str, ...] = field(default=(), kw_only=True, validator=some_lines)
    casino: bool = field(default=True, kw_only=True)
    kind: str = field(default="", kw_only=True, validator=a_line)

    def priced(self, rows: Sequence[Row]) -> tuple[Pay, ...]:
        """Pair the pays with their rows, refusing any that make no sense."""
        pays = self._in_order([row.name for row in rows])
        short = self.short_coin_royal
        if short is not None and isinstance(require_pay("short_coin_royal", short), Fraction):
            raise InputError("short_coin_royal must be a whole number of coins")
        return tuple(
            Pay(row.name, row.label, require_pay(row.name, pay), None if place else short)
            for place, (row, pay) in enumerate(zip(rows, pays, strict=True))
        )

    def _in_order(self, rows: list[str]) -> Sequence[int | Fraction]:
        table = f"the pay table {quoted(self.name)}"
        if not isinstance(self.pays, Mapping):
            if len(self.pays) != len(rows):
                raise InputError(
                    f"{table} has {len(self.pays)} pays, but needs {len(rows)}: {', '.join(rows)}"
                )
            return self.pays
        if extra := [quoted(str(row)) for row in self.pays if row not in rows]:
            raise InputError(f"{table} pays for {listed(extra)}, but its rows are {listed(rows)}")
        if missing := [row for row in rows if row not in self.pays]:
            raise InputError(f"{table} has no pay for {listed(missing)}")
        return [self.pays[row] for row in rows]


class TableText(str):
    """A pay table's name or its very text, as from a web page: it never names a file."""

    __slots__ = ()


def require_pay(row: str, pay: object) -> int | Fraction:
    """Return a pay per coin, if it is within limits and five coins win a whole number."""
    if isinstance(pay, bool) or not isinstance(pay, int | Fraction) or pay * FULL_BET % 1:
        fault = "is not a whole number of coins"
    elif pay < 0:
        fault = "is negative"
    elif pay > LARGEST_PAY:
        fault = f"is too large; the limit is {LARGEST_PAY:,} per coin"
    else:
        return pay
    raise InputError(f"the pay {quoted(str(pay))} for {row} {fault}")
