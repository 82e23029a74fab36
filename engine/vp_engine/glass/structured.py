"""Cutting JSON and TOML into lines of cells, as if they were spreadsheets."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from vp_engine.game.events import FULL_BET
from vp_engine.glass.cells import Cells, tidied
from vp_engine.glass.numbers import number_in
from vp_engine.glass.row_names import is_understood
from vp_engine.text import letters_of

MOST_DOTS = 1_000
"""In TOML, since tomllib's memory grows with the square of a key's dotted parts."""
_PAYS_KEY = re.compile(r"pay(?!back)|prize|award|multiplier", re.IGNORECASE)
_BET_KEY = re.compile(r"max|coin|credit|bet|five|5", re.IGNORECASE)
# People write Royal Flush = 4,000, which TOML takes once it is in quotes.
_SPACED_KEY = re.compile(r"^([ \t]*)(\w[\w-]*+(?:[ \t]++[\w-]++)++)(?=[ \t]*=)", re.MULTILINE)
_THOUSANDS = re.compile(r"(?<==)[ \t]*(\d{1,3}(?:,\d{3})+)(?=[ \t]*(?:#|$))", re.MULTILINE)
# Pairs keep a repeated key, and text keeps the zeros of 4.000, which may mean four thousand.
_JSON = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str)


def cells_from_toml(text: str) -> list[Cells]:
    """Make a line of each key and its value, at the top or under [pays]; or raise `ValueError`."""
    if text.count(".") > MOST_DOTS:
        raise ValueError(f"it may have {MOST_DOTS:,} dots at most")
    text = _THOUSANDS.sub(r'"\1"', _SPACED_KEY.sub(r'\1"\2"', text.replace("\u00a0", " ")))
    entries: list[tuple[str, object]] = []
    for key, value in tomllib.loads(text, parse_float=lambda it: it.replace("_", "")).items():
        is_heading = letters_of(key) == "pays" and isinstance(value, dict)
        entries += value.items() if is_heading else [(key, value)]
    return [[key, str(value)] for key, value in entries]


def cells_from_json(text: str) -> list[Cells]:
    """Make a line of each key with its values, and of each record; or raise `ValueError`."""
    cells: list[Cells] = []
    while text := text.lstrip():  # Some apps write one object to a line.
        document, end = _JSON.raw_decode(text)
        cells += _lines("", document)
        text = text[end:]
    return cells


def _lines(key: str, value: object) -> Iterator[Cells]:
    """Walk a value, in which an object is a tuple of pairs."""
    if not isinstance(value, tuple | list) or _is_one_row(key, value):
        yield list(filter(None, (tidied(key), *_scalars(_without_counts(value)))))
        return
    items = _items(value)
    if isinstance(value, tuple):
        yield [tidied(key)]
        items.sort(key=lambda item: not _is_words(item[1]))  # A title goes above its own rows.
    for name, item in items:
        yield from _lines(name, item)


def _is_words(value: object) -> bool:
    return isinstance(value, str) and number_in(tidied(value)) is None


def _without_counts(value: object) -> object:
    """Drop a record's other numbers, such as its id or its hits, if a key names its pays."""
    if not isinstance(value, tuple) or not any(_PAYS_KEY.search(name) for name, _ in value):
        return value
    return tuple(
        (name, item)
        for name, item in value
        if _PAYS_KEY.search(name) or _BET_KEY.search(name) or number_in(str(item)) is None
    )


def _is_one_row(key: str, value: tuple[Any, ...] | list[Any]) -> bool:
    """Tell {"hand": "Flush", "pay": 6} and "Flush": [6, 12] from a whole table."""
    items = _items(value)
    if any(_is_hand(name) or _holds_more(item) for name, item in items):
        return False
    words = [item for _, item in items if isinstance(item, str) and number_in(item) is None]
    return _is_hand(key) or (not key and bool(words) and len(words) < len(items))


def _is_hand(name: str) -> bool:
    return is_understood(tidied(name))


def _holds_more(value: object) -> bool:
    """Tell whether a value is more than a scalar, or one row's pays."""
    return isinstance(value, tuple | list) and (
        len(value) > FULL_BET or any(isinstance(item, tuple | list) for _, item in _items(value))
    )


def _items(value: tuple[Any, ...] | list[Any]) -> list[tuple[str, object]]:
    return list(value) if isinstance(value, tuple) else [("", item) for item in value]


def _scalars(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield tidied(value)
    elif isinstance(value, tuple | list):
        for _, item in _items(value):
            yield from _scalars(item)
