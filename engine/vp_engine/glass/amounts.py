"""Money, percentages and numbers as people type them. One with two readings is refused."""

import re
from fractions import Fraction
from string import ascii_lowercase

from vp_engine.errors import InputError
from vp_engine.text import quoted

MOST_DIGITS = 12
"""Before the decimal point, and after it."""

_NUMBER = re.compile(r"(0|[1-9]\d*|[1-9]\d{0,2}(,\d{3})+|(?=\.\d))(\.\d+)?", re.ASCII)
_DECIMAL_COMMA = re.compile(r"\d{1,9},\d{1,3}", re.ASCII)
_THOUSANDS_POINT = re.compile(r"[1-9]\d{0,2}\.\d{3}", re.ASCII)
_LEFT_BY_A_SHELL = re.compile(r"(,\d{3}|0\d)[\d,.]*", re.ASCII)  # Of $2,200 and $500.
_CENT = Fraction(1, 100)
_CENTS = dict.fromkeys(("c", "¢", "cent", "cents"), _CENT)
_DOLLARS = dict.fromkeys(("", "$", "dollar", "dollars", "usd"), Fraction(1))
_UNITS = {"k": Fraction(1000), **_DOLLARS, **_CENTS}
_COINS = {"penny": "1c", "nickel": "5c", "dime": "10c", "quarter": "25c", "dollar": "1"}
_LONGEST_NAME = 200
_COIN_IN_A_NAME = re.compile(
    r"(?<!\S)((?<!\d )\$(?:0?\.\d\d|(?:1|2|5|10|25|100)(?:\.00)?)|\d\d? ?(?:c|¢|cents?)"
    r"|(?:penny|nickel|dime|quarter|dollar)s?),?(?!\S)",
    re.IGNORECASE,
)
_SUFFIX = re.compile(r"\.[a-zA-Z]{2,4}$")  # A file's name says nothing of its machine.
_COMMONER_IN_CENTS = "25", "50"
# A bare number is a percentage. In these ranges, it is as likely to be meant as a share of 1.
_DOUBTFUL_CASHBACK = Fraction("0.0001"), Fraction("0.03")
_DOUBTFUL_RISK = Fraction("0.01"), Fraction("0.25")


def read_dollars(typed: str) -> Fraction:
    """Read "$1,250", "2k", "0.25", "25c" or "quarter" as dollars."""
    text = typed.strip().lower()
    text = _COINS.get(text.removesuffix("s"), text)
    digits = text.rstrip(f"$¢{ascii_lowercase}")
    unit = _UNITS.get(text[len(digits) :])
    example = "an amount such as $200 or 25c"
    if _LEFT_BY_A_SHELL.fullmatch(text):
        example += "; in a shell, put a dollar sign in single quotes"
    if unit is None or (unit == _CENT and digits.startswith("$")):
        raise InputError(f"{quoted(typed)} is not {example}")
    digits = digits.removeprefix("$").strip()
    if unit == 1 and _THOUSANDS_POINT.fullmatch(digits):
        raise _two_readings(typed, spelt_dollars(Fraction(digits)), f"${digits.replace('.', ',')}")
    dollars = _read(digits, typed, example, "${}" if unit == 1 else "{}") * unit
    if unit == _CENT and 0 < dollars < _CENT:
        raise InputError(f"{quoted(typed)} is less than one cent; a quarter is 25c or 0.25")
    return dollars


def read_coin(typed: str) -> Fraction:
    """Read what a coin is worth, in dollars."""
    if (bare := typed.strip()) in _COMMONER_IN_CENTS:
        raise _two_readings(typed, f"{bare}c", f"${bare}.00")
    if (coin := read_dollars(typed)) < _CENT:
        raise InputError("a coin must be worth at least $0.01")
    return coin


def is_a_name(text: str) -> bool:
    """Tell whether text is short enough to be a machine's name, and not its glass."""
    return "\n" not in text and len(text) <= _LONGEST_NAME


def split_coin(name: str) -> tuple[str, str]:
    """Part "25c 9/6 Jacks" into the rest of the name, and its coin if it has just one."""
    may_have = is_a_name(name) and name.count("$") < 2 and not _SUFFIX.search(name)
    coins = _COIN_IN_A_NAME.findall(name) if may_have else []
    return (_COIN_IN_A_NAME.sub("", name), coins[0]) if len(coins) == 1 else (name, "")


def read_percent(typed: str, doubtful: tuple[Fraction, Fraction] | None = None) -> Fraction:
    """Read "0.5%" or "0.5" as the share 1/200. One in the `doubtful` range needs its sign."""
    digits = typed.strip().strip("%")
    percent = _read(digits, typed, "an amount such as 1% or 0.5%", "{}%")
    if doubtful and doubtful[0] <= percent <= doubtful[1] and "%" not in typed:
        raise _two_readings(typed, f"{spelt(percent)}%", f"{spelt(100 * percent)}%")
    return percent / 100


def read_cashback(typed: str) -> Fraction:
    """Read the share of each stake that comes back."""
    if (share := read_percent(typed, _DOUBTFUL_CASHBACK)) >= 1:
        raise InputError("cash back must be below 100%")
    return share


def read_risk(typed: str) -> Fraction:
    """Read a chance of going broke."""
    return read_percent(typed, _DOUBTFUL_RISK)


def read_number(typed: str) -> Fraction:
    """Read "2.5" or "1,000"."""
    return _read(typed, typed, "a number such as 4 or 2.5")


def read_hours(typed: str) -> Fraction:
    """Read "2.5", "4h" or "8 hours"."""
    digits = re.sub(r"(?i)(h|hrs?|hours?)$", "", typed.strip())
    return _read(digits, typed, "a number of hours such as 4 or 2.5")


def spelt(amount: Fraction, least_decimals: int = 0) -> str:
    """Write an amount that was typed, with every decimal that it had: "2,200" or "0.003"."""
    whole, part = divmod(round(amount * 10**MOST_DIGITS), 10**MOST_DIGITS)
    decimals = f"{part:0{MOST_DIGITS}}".rstrip("0").ljust(least_decimals, "0")
    return f"{whole:,}.{decimals}".removesuffix(".")


def spelt_dollars(dollars: Fraction) -> str:
    """Write money so that `read_dollars` reads it back: "25c", "$2,200" or "$546.75"."""
    if dollars < 1:
        return f"{spelt(100 * dollars)}c"
    decimals = 0 if dollars.denominator == 1 else 2 if (100 * dollars).denominator == 1 else 4
    return f"${spelt(dollars, decimals)}"


def _read(digits: str, typed: str, example: str, pattern: str = "{}") -> Fraction:
    digits = digits.strip()
    if not _NUMBER.fullmatch(digits):
        if _DECIMAL_COMMA.fullmatch(digits):
            readings = (spelt(Fraction(digits.replace(",", mark))) for mark in (".", ""))
            raise _two_readings(typed, *map(pattern.format, readings))
        why = ": it cannot be negative" if re.match(r"[-−]\$?[\d.]", digits) else ""
        raise InputError(f"{quoted(typed)} is not {example}{why}")
    digits = digits.replace(",", "")
    if max(map(len, digits.split("."))) > MOST_DIGITS:
        raise InputError(f"{quoted(typed)} has more than {MOST_DIGITS} digits")
    return Fraction(digits)


def _two_readings(typed: str, *readings: str) -> InputError:
    return InputError(
        f"{quoted(typed)} is not an amount that vp can be sure of: it could mean "
        f"{' or '.join(readings)}; write the one that you mean"
    )
