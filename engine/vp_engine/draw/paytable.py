"""Pay rows and pay tables, as a variant declares them."""

from collections.abc import Sequence

from attrs import field, frozen

from vp_engine.draw.patterns import Pattern
from vp_engine.errors import InputError
from vp_engine.game.events import Pay
from vp_engine.game.validators import a_line, a_name, all_are, must_be, prose
from vp_engine.text import quoted

NOTHING = "nothing"
"""The result of a hand that fits no row."""

LARGEST_PAY = 10_000_000
"""Per coin. It keeps the solver's exact sums within 64 bits."""

_SMALL_WORDS = {"a", "of", "or", "with"}


@frozen
class Row:
    """A paying hand. `name` is for logs and files; `label` is for people."""

    name: str = field(validator=a_name)
    pattern: Pattern = field(
        validator=must_be("a pattern, such as flush()", lambda given: isinstance(given, Pattern))
    )
    label: str = field(validator=a_line)

    @label.default
    def _label_from_name(self) -> str:
        words = self.name.split("_")
        return " ".join(word if word in _SMALL_WORDS else word.title() for word in words)


some_rows = must_be("a list of Rows", lambda rows: all_are(Row, rows))


@frozen
class PayTable:
    """Pays per coin, in the order of the variant's rows, or of `rows` if it has its own.

    `short_coin_royal` replaces the first pay at bets of 1 to 4. `note` joins the game's
    opening lines.
    """

    name: str = field(validator=a_line)
    pays: Sequence[int]
    short_coin_royal: int | None = field(default=None, kw_only=True)
    note: str = field(default="", kw_only=True, validator=prose)
    rows: Sequence[Row] = field(default=(), kw_only=True, validator=some_rows)

    def priced(self, rows: Sequence[Row]) -> tuple[Pay, ...]:
        """Pair the pays with their rows, refusing any that make no sense."""
        if len(self.pays) != len(rows):
            raise InputError(
                f"the pay table {quoted(self.name)} has {len(self.pays)} pays, but needs "
                f"{len(rows)}: {', '.join(row.name for row in rows)}"
            )
        short = self.short_coin_royal
        if short is not None:
            require_pay("short_coin_royal", short)
        return tuple(
            Pay(row.name, row.label, require_pay(row.name, pay), None if place else short)
            for place, (row, pay) in enumerate(zip(rows, self.pays, strict=True))
        )


def require_pay(row: str, pay: object) -> int:
    """Return a pay, if it is a whole number of coins within limits."""
    if type(pay) is not int:
        problem = "is not a whole number of coins"
    elif pay < 0:
        problem = "is negative"
    elif pay > LARGEST_PAY:
        problem = f"is too large; the limit is {LARGEST_PAY:,} per coin"
    else:
        return pay
    raise InputError(f"the pay {quoted(str(pay))} for {row} {problem}")
