"""Pays as people write them."""

import re
from decimal import Decimal

from vp_engine.draw.paytable import LARGEST_PAY, require_pay
from vp_engine.errors import InputError
from vp_engine.text import printable, quoted

_GROUPED = r"\d{1,3}(?:[,'’\s\ufffd]\d{3})+"
_NUMBER = re.compile(
    rf"(?P<whole>[-+]?(?:{_GROUPED}|\d+))(?:[.,](?P<part>\d{{1,2}})|\.(?P<long_part>\d+))?"
)
_EXPONENT = re.compile(r"[-+]?\d+(?:[.,]\d+)?[eE][-+]?\d\d?")
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")
# A dash between two digits separates pays; any other is a minus sign.
_DASH_OR_SLASH = re.compile(r"\s*/\s*|(?<=\d)[-–—]|\s+[-–—]\s+")
# Every separator but a comma with no space beside it.
_SEPARATOR = re.compile(rf"\s*;\s*|\s+,\s*|,\s+|{_DASH_OR_SLASH.pattern}|\s+")
_THOUSANDS = re.compile(r"(?:[1-9]\d{0,2}|[1-9]\d?,\d{3}),\d{3}(?:\.\d+)?$")
# Among spaces, 800,200 is two pays.
_FEW_THOUSANDS = re.compile(r"[1-9]\d?(?:,\d{3})+(?:\.\d+)?$")
_MAYBE_TWO_PAYS = re.compile(r"[1-9]\d\d,[1-9]\d\d")
_CERTAIN_THOUSANDS = re.compile(r"(?<=\d)[,'’\s](?=0\d\d(?!\d))")
# In 800 050 025, the zeros only fill the width.
_PADDED = re.compile(r"(?:\d{3}|\b0\d?)[,\s]0(?!00)\d\d\b")


def number_in(word: str) -> Decimal | None:
    """Read "4,000", "4 000", "4E+03" or "2.5"; return None for anything but a number."""
    if _EXPONENT.fullmatch(word.strip()):
        return Decimal(word.replace(",", "."))
    found = _NUMBER.fullmatch(word.strip())
    if found is None:
        return None
    whole = re.sub(r"[^-\d]", "", found["whole"])
    return Decimal(f"{whole}.{found['part'] or found['long_part'] or 0}")


def pay_in(word: str, row: str) -> int:
    """Read a row's pay, or say why it is not one."""
    row = printable(row)
    if _DOTTED_THOUSANDS.fullmatch(word.strip()):
        raise InputError(
            f"the pay {quoted(word)} for {row} can be read two ways, as a dot may mark "
            "thousands or decimals; write it without the dot"
        )
    number = number_in(word)
    if number is not None and abs(number) > LARGEST_PAY**2:
        # Python refuses to print the longest numbers, so this message leaves it out.
        raise InputError(f"the pay for {row} is too large")
    return int(require_pay(row, word if number is None or number % 1 else int(number)))


def split_pays(typed: str) -> list[str]:
    """Split a list such as 800-50-25. A comma marks thousands where it cannot be separating."""
    text = typed.strip()
    if not _PADDED.search(text):
        text = _CERTAIN_THOUSANDS.sub("", text)
    words = _SEPARATOR.split(text)
    if len(words) == 1:
        return text.split(",")
    thousands = _THOUSANDS if _DASH_OR_SLASH.search(text) else _FEW_THOUSANDS
    return [pay for word in words for pay in ([word] if thousands.match(word) else word.split(","))]


def listed_pays(typed: str) -> tuple[int, ...]:
    """Read a list of pays or a shorthand."""
    words = split_pays(" ".join(typed.split()))
    if joined := next(filter(_MAYBE_TWO_PAYS.fullmatch, words), None):
        raise InputError(f"{quoted(joined)} may be one pay or two; write it without the comma")
    return tuple(pay_in(word, f"row {place}") for place, word in enumerate(words, 1))
