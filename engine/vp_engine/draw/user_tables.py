"""A player's own pay table: a list of pays, or a TOML file as people really save it."""

import codecs
import os
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import Path

from vp_engine.draw.paytable import LARGEST_PAY, NOTHING, PayTable, Row, require_pay
from vp_engine.errors import InputError
from vp_engine.text import listed, printable, quoted, unknown

LARGEST_FILE = 64 * 1024
_SHORT_COIN = "short_coin_royal"
_REMARKS = {"name", "title", "paytable", "source"}
# A dash between two digits separates pays; any other is a minus sign.
_SEPARATOR = re.compile(r"\s*[,/]\s*|(?<=\d)[-–]|\s+[-–]\s+|\s+")
_NUMBER = re.compile(r"[-+]?(\d+|\d{1,3}(,\d{3})+)(\.\d{1,2})?")
_SPACED_KEY = re.compile(r"^([ \t]*)(\w[\w-]*(?:[ \t]+[\w-]+)+)(?=[ \t]*=)", re.MULTILINE)


def read_user_table(typed: str, variant: str, row_sets: Sequence[Sequence[Row]]) -> PayTable | None:
    """Read what was typed as a file or as a list of pays; return None if it is neither.

    A list follows the first set of rows. A file may use any of the sets.
    """
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's version raises for ~nobody)
    if typed.lower().endswith(".toml") or os.path.isfile(path):  # noqa: PTH113 (long names raise)
        try:
            return _from_entries(printable(path.name), _load(path), variant, row_sets)
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
    words = _SEPARATOR.split(typed.strip())
    # Two numbers, such as 9-7, are a mistyped name.
    if len(words) < min(3, len(row_sets[0])) or not any(word.isdigit() for word in words):
        return None
    rows = row_sets[0]
    if len(words) != len(rows):
        names = ", ".join(row.name for row in rows)
        raise InputError(f"{variant} takes {len(rows)} pays, not {len(words)}: {names}")
    pays = [_pay(row.name, word) for row, word in zip(rows, words, strict=True)]
    return PayTable("-".join(map(str, pays)), pays)


def _load(path: Path) -> dict[str, object]:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}") from error
    if len(data) > LARGEST_FILE:
        raise InputError(f"a pay table file may hold {LARGEST_FILE:,} bytes at most")
    text = _decode(data).replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
    try:
        return tomllib.loads(_SPACED_KEY.sub(r'\1"\2"', text))
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid TOML: {error}") from error


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    # Row names and pays are ASCII, so a legacy encoding can only mar a comment or a title.
    return data.decode("utf-8-sig", errors="replace")


def _from_entries(
    name: str, document: Mapping[str, object], variant: str, row_sets: Sequence[Sequence[Row]]
) -> PayTable:
    spellings = {_key(row.label): row.name for rows in row_sets for row in rows}
    spellings |= {_key(row.name): row.name for rows in row_sets for row in rows}
    spellings |= {_SHORT_COIN: _SHORT_COIN, NOTHING: NOTHING}
    given: dict[str, int] = {}
    for typed, value in _entries(document):
        key = _key(typed)
        if key == "variant":
            named = value if isinstance(value, str) else "?"
            if named.strip().lower() != variant:
                raise InputError(f"it is for the variant {quoted(named)}, not {variant}")
        elif key in spellings:
            if spellings[key] in given:
                raise InputError(f"it gives the row {spellings[key]} twice")
            given[spellings[key]] = _pay(typed, value)
        elif key not in _REMARKS:
            raise unknown(f"{variant} row", typed, (row.name for row in row_sets[0]))
    if given.pop(NOTHING, 0):
        raise InputError(f"the pay for {NOTHING} must be 0")
    short = given.pop(_SHORT_COIN, None)
    rows = _rows_for(set(given), row_sets)
    return PayTable(name, [given[row.name] for row in rows], short_coin_royal=short, rows=rows)


def _entries(document: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    for key, value in document.items():
        if _key(key) == "pays" and isinstance(value, dict):
            yield from value.items()
        else:
            yield key, value


def _rows_for(given: set[str], row_sets: Sequence[Sequence[Row]]) -> Sequence[Row]:
    rows = min(row_sets, key=lambda rows: len(given ^ {row.name for row in rows}))
    names = [row.name for row in rows]
    if extra := sorted(given.difference(names)):
        raise InputError(f"{listed(extra)} cannot share a table with the rows {', '.join(names)}")
    if missing := [name for name in names if name not in given]:
        raise InputError(
            f"it has no pay for {listed(missing)}; write 0 for a row that pays nothing"
        )
    return rows


def _key(typed: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", typed.lower()))


def _pay(row: str, value: object) -> int:
    if isinstance(value, str) and _NUMBER.fullmatch(value.strip()):
        value = Decimal(value.strip().replace(",", ""))
    if isinstance(value, list | dict):
        raise InputError(f"the pay for {printable(row)} must be one number")
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        if value > LARGEST_PAY**2 or value < -(LARGEST_PAY**2):
            # Python refuses to print the longest numbers, so this message leaves it out.
            raise InputError(f"the pay for {printable(row)} is too large")
        value = int(value) if value % 1 == 0 else value
    return require_pay(printable(row), value)
