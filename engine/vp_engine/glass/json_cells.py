"""Cutting JSON into lines of cells, as if it were a spreadsheet."""

import json
import re
from collections.abc import Iterator
from typing import Any

from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.glass.cells import Cells, tidied
from vp_engine.glass.numbers import number_in
from vp_engine.glass.row_names import is_understood

_PAYS_KEY = re.compile(r"pay(?!back)|prize|award|multiplier", re.IGNORECASE)
_BET_KEY = re.compile(r"max|coin|credit|bet|five|5", re.IGNORECASE)
_NEXT_RECORD = re.compile(r"\}\s*\{")


def cells_from_json(text: str) -> list[Cells]:
    """Make a line of each key with its values, and of each record in a list, at any depth."""
    if len(records := _NEXT_RECORD.split(text)) > 1:  # Some apps write one object to a line.
        text = f"[{'},{'.join(records)}]"
    try:
        # Pairs keep a repeated key, and text keeps the zeros of 4.000.
        document = json.loads(text, object_pairs_hook=tuple, parse_int=str, parse_float=str)
        return list(_lines("", document))
    except ValueError as error:
        raise InputError(f"it is not valid JSON: {error}") from error
    except RecursionError as error:
        raise InputError("it is nested too deeply") from error


def _lines(key: str, value: object) -> Iterator[Cells]:
    """Walk a value, in which an object is a tuple of pairs."""
    if not isinstance(value, tuple | list) or _is_one_row(key, value):
        yield list(filter(None, (tidied(key), *_scalars(_without_counts(value)))))
        return
    for name, item in _items(value):
        yield from _lines(name, item)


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
