"""Cutting text, CSV and JSON into lines of cells."""

import csv
import io
import json
import re
from collections.abc import Iterator
from itertools import zip_longest
from statistics import mode
from typing import Any

from vp_engine.draw.glass.numbers import number_in, split_pays
from vp_engine.draw.glass.row_names import is_understood
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET

Cells = list[str]

LONGEST_LABEL = 200
_MOST_CELLS_IN_A_ROW = 4
"""Of those that name a hand. A line with more is the heading of a table that lies on its side."""
_DELIMITERS = {"\t": r"\S[ ]*\t+[ ]*\S", ";": ";", "|": r"\|", ",": r"\D,|, *[^\d\s]"}
_UNITS = re.compile(r"[$€£]|(?<=\d) ?(?:coins?|credits?|x|for (?:1|one))\b", re.IGNORECASE)
_AFTERWORD = re.compile(r"(?<=\d)\s+(?:#.*|\([^()]*\))$")
_NUMBER = re.compile(r"\d+(?:[,.'’\u2009\u202f]\d{3}(?!\d)|[ \u00a0\ufffd]0\d\d(?!\d))*(?:\.\d+)?")
_LETTER = re.compile(r"[^\W\d_]")
_ONE_CELL = re.compile(rf"{_LETTER.pattern}|^\d{{1,3}},\d{{3}}$")
_NEXT_RECORD = re.compile(r"\}\s*\{")
_NEXT_ROW = re.compile(r"(?<=\d)\s?[,;/]\s?(?=(?:\d[ -]?)?[^\W\d]{2})")


def cells_from_text(text: str) -> list[Cells]:
    """Cut lines at their delimiter or, if they have none, between their words and their pays."""
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) == 1:
        lines = _NEXT_ROW.split(lines[0])
    numbered = [line for line in lines if re.search(r"\d", line)]
    for delimiter, pattern in _DELIMITERS.items():
        if 2 * sum(bool(re.search(pattern, line)) for line in numbered) > len(numbered):
            rows = _upright(_delimited("\n".join(lines), delimiter))
            if any(_has_pay(row) for row in rows):
                return rows
    return _undelimited(lines)


def _delimited(text: str, delimiter: str) -> list[Cells]:
    rows = []
    for row in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True):
        cells: Cells = []
        for cell in filter(None, map(_tidied, row)):
            if delimiter == "," and cells and re.fullmatch(r"0\d\d", cell):
                cells[-1] += f",{cell}"  # 4,000 without its quotes
            else:
                cells.append(cell)
        rows.append(cells)
    return rows


def _tidied(cell: str) -> str:
    return _UNITS.sub("", cell[:LONGEST_LABEL]).strip().strip("*")


def _has_pay(row: Cells) -> bool:
    return len(row) > 1 and any(number_in(cell) is not None for cell in row)


def _upright(rows: list[Cells]) -> list[Cells]:
    """Turn a table whose hands run across the top."""
    for place, row in enumerate(rows):
        if sum(map(is_understood, row)) > _MOST_CELLS_IN_A_ROW:
            # From the right, since the corner cell may be empty.
            across = (reversed(each) for each in rows[place:] if each is row or _has_pay(each))
            turned = [list(filter(None, column)) for column in zip_longest(*across)]
            return rows[:place] + turned[::-1]
    return rows


def _undelimited(lines: list[str]) -> list[Cells]:
    if 2 * sum(not _LETTER.search(line) for line in lines) >= len(lines):
        bare = (line.strip(" \t,;") for line in lines)
        return [[it] if _ONE_CELL.search(it) else split_pays(it) for it in bare]
    lines = [_AFTERWORD.sub("", _tidied(line)) for line in lines]
    ends = [_numbers_ending(line) for line in lines]
    if 2 * sum(map(bool, ends)) < sum(bool(_NUMBER.match(line)) for line in lines):
        return [re.split(r"(?<=\d)[\s.:=-]*\s", line, maxsplit=1) for line in lines]  # Pays first.
    # A label may end in numbers too, as "4 aces with 2, 3, 4" does.
    width = mode([len(numbers) for numbers in ends if numbers] or [1])
    return [_cut(line, numbers, width) for line, numbers in zip(lines, ends, strict=True)]


def _numbers_ending(line: str) -> list[re.Match[str]]:
    """Find the numbers that follow a line's last letter."""
    last_letter = max((found.end() for found in _LETTER.finditer(line)), default=0)
    return list(_NUMBER.finditer(line, last_letter))


def _cut(line: str, numbers: list[re.Match[str]], width: int) -> Cells:
    if len(numbers) != width and re.search(r"\d[-/]\d+\W*$", line):
        return [line]  # A title, such as Jacks or Better 9/6
    if len(numbers) <= width and not _LETTER.search(line):
        return [number[0] for number in numbers]
    pays = numbers[-width:]
    label = line[: pays[0].start()] if pays else line
    return [label.rstrip(" \t.:=-–—_…·\ufffd"), *(pay[0] for pay in pays)]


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
        yield list(filter(None, (_tidied(key), *_scalars(value))))
        return
    for name, item in _items(value):
        yield from _lines(name, item)


def _is_one_row(key: str, value: tuple[Any, ...] | list[Any]) -> bool:
    """Tell {"hand": "Flush", "pay": 6} and "Flush": [6, 12] from a whole table."""
    items = _items(value)
    if any(_is_hand(name) or _holds_more(item) for name, item in items):
        return False
    words = [item for _, item in items if isinstance(item, str) and number_in(item) is None]
    return _is_hand(key) or (not key and bool(words) and len(words) < len(items))


def _is_hand(name: str) -> bool:
    return is_understood(_tidied(name))


def _holds_more(value: object) -> bool:
    """Tell whether a value is more than a scalar, or one row's pays."""
    return isinstance(value, tuple | list) and (
        len(value) > FULL_BET or any(isinstance(item, tuple | list) for _, item in _items(value))
    )


def _items(value: tuple[Any, ...] | list[Any]) -> list[tuple[str, object]]:
    return list(value) if isinstance(value, tuple) else [("", item) for item in value]


def _scalars(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield _tidied(value)
    elif isinstance(value, tuple | list):
        for _, item in _items(value):
            yield from _scalars(item)
