"""From what a player gave, be it a list, a file's name or a pasted table, to a `Glass`."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mode
from typing import BinaryIO

import webencodings
from attrs import evolve

from vp_engine.draw.paytable import TABLE_SUFFIXES, TableText
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.glass.cells import cells_from_text
from vp_engine.glass.columns import glass_from_cells
from vp_engine.glass.glass import Glass
from vp_engine.glass.html_text import text_of_html
from vp_engine.glass.json_cells import cells_from_json
from vp_engine.glass.numbers import split_pays
from vp_engine.glass.toml_table import glass_from_toml, load_toml
from vp_engine.text import printable

LARGEST_TABLE = 64 * 1024
"""In bytes of a file, or characters of pasted text."""
_LONGEST_LIST = 15
"""So few numbers cannot be two columns of a real game's rows."""
_COMMENT = re.compile(r"^[ \t]*+(?://|```).*", re.MULTILINE)
_CLOSING_TAG = re.compile(r"</\w+>")
_JSON_START = re.compile(r'\s*(?:\{|\[\s*[\[{"\d])')


def read_glass(typed: str) -> Glass | None:
    """Read a file or a pasted table; return None for a name or a list of pays."""
    if path := _file_named(typed):
        with blaming_file(typed):
            return _from_file(path)
    is_table = "\n" in typed.strip() or len(re.findall(r"\d+", typed)) > FULL_BET
    return _from_text(typed) if is_table and listed_pays(typed) is None else None


def listed_pays(typed: str) -> list[str] | None:
    """Split a list of pays or a shorthand; return None if this is neither."""
    _require_size(typed)
    if re.search(r"[\[{]|[^\W\d]{2}", typed) or _is_grid(typed):
        return None
    words = split_pays(" ".join(typed.split()))
    return words if any(word.isdigit() for word in words) else None


def _is_grid(numbers: str) -> bool:
    """Tell several columns, upright or on their side, from one list that runs over some lines."""
    widths = [len(split_pays(line.strip(" ,;"))) for line in numbers.splitlines() if line.strip()]
    if sum(widths) <= _LONGEST_LIST:
        return False
    if len(widths) > FULL_BET:
        return mode(widths) > 1
    return len(widths) > 1 and len(set(widths)) == 1 and widths[0] > FULL_BET


@contextmanager
def blaming_file(typed: str) -> Iterator[None]:
    """Put the name of the file, if the player gave one, before any complaint about it."""
    try:
        yield
    except InputError as error:
        if path := _file_named(typed):
            raise InputError(f"{path}: {error}") from error
        raise


def _file_named(typed: str) -> Path | None:
    if isinstance(typed, TableText):
        return None
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's version raises for ~nobody)
    is_file = os.path.isfile(path)  # noqa: PTH113 (Path's version raises for a long name)
    return path if is_file or typed.lower().endswith(TABLE_SUFFIXES) else None


def _from_file(path: Path) -> Glass:
    try:
        with path.open("rb") as file:
            text = read_text(file)
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}") from error
    glass = _from_text(text, is_toml=path.suffix.lower() == ".toml")
    return evolve(glass, file_name=printable(path.name))


def read_text(file: BinaryIO) -> str:
    """Read a table's bytes, and turn them into text as a browser would."""
    data = file.read(LARGEST_TABLE + 1)
    if len(data) > LARGEST_TABLE:
        raise InputError(f"a pay table may hold {LARGEST_TABLE:,} bytes at most")
    text: str = webencodings.decode(data, "utf-8")[0]
    return text


def _from_text(text: str, *, is_toml: bool = False) -> Glass:
    """Read TOML, JSON, HTML, CSV or plain text."""
    _require_size(text)
    text = _COMMENT.sub("", re.sub(r"\r\n?", "\n", text))
    try:
        document = load_toml(text)
    except InputError:
        if is_toml:
            raise
    else:
        return glass_from_toml(document)
    if "\0" in text:
        raise InputError("it is not text; save it as CSV or as plain text")
    if _JSON_START.match(text):
        return glass_from_cells(cells_from_json(text))
    text = text_of_html(text) if _CLOSING_TAG.search(text) else text
    return glass_from_cells(cells_from_text(text))


def _require_size(text: str) -> None:
    if len(text) > LARGEST_TABLE:
        raise InputError(f"a pay table may hold {LARGEST_TABLE:,} characters at most")
