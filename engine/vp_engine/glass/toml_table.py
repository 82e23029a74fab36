"""A pay table in TOML."""

import re
import tomllib
from collections.abc import Iterator, Mapping

from vp_engine.draw.paytable import LARGEST_PAY, NOTHING
from vp_engine.errors import InputError
from vp_engine.glass.glass import Glass
from vp_engine.glass.numbers import pay_in
from vp_engine.text import letters_of, printable

MOST_KEY_PARTS = 16
SHORT_COIN = "shortcoinroyal"
_REMARKS = {"name", "title", "paytable", "source"}
_SPACED_KEY = re.compile(r"^([ \t]*)(\w[\w-]*+(?:[ \t]++[\w-]++)++)(?=[ \t]*=)", re.MULTILINE)
_THOUSANDS = re.compile(r"(?<==)[ \t]*(\d{1,3}(?:,\d{3})+)(?=[ \t]*(?:#|$))", re.MULTILINE)
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(
    rf"(?:^[ \t\[]*+|[{{,][ \t]*+)(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{MOST_KEY_PARTS}}}", re.MULTILINE
)


def load_toml(text: str) -> dict[str, object]:
    """Parse TOML, forgiving spaces in a key and commas in a number."""
    if _LONG_KEY.search(text):  # tomllib's memory grows with the square of a key's parts.
        raise InputError(f"a TOML key may have {MOST_KEY_PARTS} dotted parts at most")
    text = _THOUSANDS.sub(r'"\1"', _SPACED_KEY.sub(r'\1"\2"', text.replace("\u00a0", " ")))
    try:
        return tomllib.loads(text, parse_float=_as_written)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"it is not valid TOML: {error}") from error
    except RecursionError as error:
        raise InputError("it is nested too deeply") from error
    except ValueError as error:
        raise InputError("a number in it is too long") from error


def _as_written(number: str) -> str:
    """Keep the zeros of 4.000, which may mean four thousand."""
    return number.replace("_", "")


def glass_from_toml(document: Mapping[str, object]) -> Glass:
    """Read the rows of a document, which are at its top or under [pays]."""
    rows: list[tuple[str, int]] = []
    variant = short_coin = None
    for key, value in _entries(document):
        if letters_of(key) == "variant":
            variant = value if isinstance(value, str) else "?"
        elif letters_of(key) == SHORT_COIN:
            short_coin = _pay(key, value)
        elif letters_of(key) == NOTHING:
            if _pay(key, value):
                raise InputError(f"the pay for {NOTHING} must be 0")
        elif letters_of(key) not in _REMARKS:
            rows.append((key, _pay(key, value)))
    if not rows:
        raise InputError("it has no pays")
    labels, pays = zip(*rows, strict=True)
    return Glass(pays, labels, short_coin_royal=short_coin, variant=variant, is_literal=True)


def _entries(document: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    for key, value in document.items():
        if letters_of(key) == "pays" and isinstance(value, dict):
            yield from value.items()
        else:
            yield key, value


def _pay(row: str, value: object) -> int:
    if isinstance(value, list | dict):
        raise InputError(f"the pay for {printable(row)} must be one number")
    if isinstance(value, int) and abs(value) > LARGEST_PAY**2:
        raise InputError(f"the pay for {printable(row)} is too large")
    return pay_in(str(value), row)
