"""Money, percentages and other numbers as people type them, and the options that take them."""

import re
from collections.abc import Callable
from fractions import Fraction
from string import ascii_lowercase
from typing import Any

import click

from vp_app.words.figures import MOST_DIGITS
from vp_cli.shell.options import Count
from vp_engine.errors import InputError
from vp_engine.text import quoted, with_stop

USUAL_SPEED = 600
FASTEST = 100_000

# A comma only marks thousands, so "0,25" and "0,250" are refused and never misread.
_NUMBER = re.compile(r"(\d+|[1-9]\d{0,2}(,\d{3})+|(?=\.\d))(\.\d+)?", re.ASCII)
_CENT = Fraction(1, 100)
_CENTS = dict.fromkeys(("c", "¢", "cent", "cents"), _CENT)
_DOLLARS = dict.fromkeys(("", "$", "dollar", "dollars", "usd"), Fraction(1))
_UNITS = {"k": Fraction(1000), **_DOLLARS, **_CENTS}
_COINS = {"penny": "1c", "nickel": "5c", "dime": "10c", "quarter": "25c", "dollar": "1"}


def read_dollars(typed: str) -> Fraction:
    """Read "$1,250", "2k", "0.25", "25c" or "quarter" as dollars."""
    text = typed.strip().lower()
    text = _COINS.get(text.removesuffix("s"), text)
    digits = text.rstrip(f"$¢{ascii_lowercase}")
    unit = _UNITS.get(text[len(digits) :])
    example = "an amount such as $200 or 25c"
    if unit is None or (unit == _CENT and digits.startswith("$")):
        raise InputError(f"{quoted(typed)} is not {example}")
    dollars = _read(digits.removeprefix("$"), typed, example) * unit
    if unit == _CENT and 0 < dollars < _CENT:
        raise InputError(f"{quoted(typed)} is less than one cent; a quarter is 25c or 0.25")
    return dollars


def read_percent(typed: str) -> Fraction:
    """Read "0.5%" or "0.5" as the share 1/200."""
    return _read(typed.strip().strip("%"), typed, "an amount such as 1% or 0.5%") / 100


def read_number(typed: str) -> Fraction:
    """Read "2.5" or "1,000"."""
    return _read(typed, typed, "a number such as 4 or 2.5")


def read_hours(typed: str) -> Fraction:
    """Read "2.5", "4h" or "8 hours"."""
    digits = re.sub(r"(?i)(h|hrs?|hours?)$", "", typed.strip())
    return _read(digits, typed, "a number of hours such as 4 or 2.5")


def _read(digits: str, typed: str, example: str) -> Fraction:
    digits = digits.strip()
    if not _NUMBER.fullmatch(digits):
        why = ": it cannot be negative" if re.match(r"[-−]\$?[\d.]", digits) else ""
        raise InputError(f"{quoted(typed)} is not {example}{why}")
    digits = digits.replace(",", "")
    if max(map(len, digits.split("."))) > MOST_DIGITS:
        raise InputError(f"{quoted(typed)} has more than {MOST_DIGITS} digits")
    return Fraction(digits)


class Amount(click.ParamType[Fraction]):
    """A value that is read exactly, as a `Fraction`. Its name is shown in the help."""

    def __init__(self, name: str, read: Callable[[str], Fraction]) -> None:
        self.name, self._read = name, read

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> Fraction:
        try:
            return self._read(str(value))
        except InputError as error:
            self.fail(with_stop(str(error)), param, ctx)


def _read_coin(typed: str) -> Fraction:
    coin = read_dollars(typed)
    if coin < _CENT:
        raise InputError("a coin must be worth at least $0.01")
    return coin


def _read_cashback(typed: str) -> Fraction:
    share = read_percent(typed)
    if share >= 1:
        raise InputError("cash back must be below 100%")
    return share


DOLLARS = Amount("dollars", read_dollars)
PERCENT = Amount("percent", read_percent)
NUMBER = Amount("number", read_number)
HOURS = Amount("hours", read_hours)

coin_option = click.option(
    "--coin",
    type=Amount("dollars", _read_coin),
    default="$1",
    show_default=True,
    help="What a coin is worth, such as 25c.",
)
cashback_option = click.option(
    "--cashback",
    type=Amount("percent", _read_cashback),
    default="0",
    help="The share of each stake that the casino gives back, such as 0.5%.",
)
speed_option = click.option(
    "--speed",
    type=Count(1, FASTEST),
    metavar="HANDS",
    default=USUAL_SPEED,
    show_default=True,
    help="The hands that you play in an hour.",
)
