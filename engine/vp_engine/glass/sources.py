"""From what a player gave, be it a file's name or its very text, to its `Glass`es."""

import os
import re
from pathlib import Path
from statistics import mode
from typing import BinaryIO

import webencodings
from attrs import evolve

from vp_engine.draw.paytable import TABLE_SUFFIXES, TableText
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.glass.cells import cells_from_text, without_markup
from vp_engine.glass.numbers import listed_pays, number_in, split_pays
from vp_engine.glass.rows import Glass, glass_from_toml, glasses_from_cells
from vp_engine.glass.structured import cells_from_json, cells_from_toml

LARGEST_TABLE = 64 * 1024
"""In bytes of a file, or characters of pasted text."""
_LONGEST_LIST = 15
"""So few numbers cannot be two columns of a real game's rows."""
_LEAST_FIVE_COIN_ROYAL = 1_250
_JSON_START = re.compile(r'\{|\[\s*[\[{"\d]')
_DECORATION = re.compile(r"^[ \t]*+(?://|```).*|\x1b\[[\d;]*m", re.MULTILINE)
# 4000-239-...-5@5, and after it perhaps +250-50-...-1@1.
_STATED_COLUMN = re.compile(r"([^@]+)@(\d+)(?:\+([^@]+)@1)?")
# Royal flush 250 (4,000 when five coins are played), or the same as a footnote.
_ROYAL_NOTE = re.compile(
    r"(royal[^()\n;]{0,60}?) *\(([^()\n]{1,80})\)|^[ \t]*+(?:[*†]|note\b)([^|\n]*royal.{1,99})$",
    re.IGNORECASE | re.MULTILINE,
)
_AMOUNT = re.compile(r"\d{1,2}[,. ]\d{3}|\d{3,}")
_FEW_COINS = re.compile(r"less|fewer|under|below|short|otherwise|\b(?:1|one)\b.{1,9}\b(?:4|four)\b")
_FIVE_COINS = re.compile(r"max|full|\b(?:five|5)(?:th)?\b")


def file_named(typed: str) -> Path | None:
    """Return the file that a player means, if they mean one."""
    if isinstance(typed, TableText):
        return None
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's version raises for ~nobody)
    is_file = os.path.isfile(path)  # noqa: PTH113 (Path's version raises for a long name)
    return path if is_file or typed.lower().endswith(TABLE_SUFFIXES) else None


def text_in(source: Path | str) -> str:
    """Return the text of a file, or a text itself, unless it is too long."""
    if isinstance(source, Path):
        try:
            with source.open("rb") as file:
                source = read_text(file)
        except OSError as error:
            raise InputError(f"it cannot be read: {error.strerror}") from error
    if len(source) > LARGEST_TABLE:
        raise InputError(f"a pay table may hold {LARGEST_TABLE:,} characters at most")
    if "\0" in source:
        raise InputError("it is not text; save it as CSV or as plain text")
    return _DECORATION.sub("", "\n".join(source.splitlines())).strip()


def read_text(file: BinaryIO) -> str:
    """Read a table's bytes, and turn them into text as a browser would."""
    data = file.read(LARGEST_TABLE + 1)
    if len(data) > LARGEST_TABLE:
        raise InputError(f"a pay table may hold {LARGEST_TABLE:,} bytes at most")
    text: str = webencodings.decode(data, "utf-8")[0]
    return text


def glass_from_list(text: str) -> Glass | None:
    """Read a list of pays or a shorthand; return None if this is neither."""
    if re.search(r"[\[{]|[^\W\d]{2}", text) or not re.search(r"\d", text) or _is_grid(text):
        return None
    if stated := _STATED_COLUMN.fullmatch(text):
        pays, ones = listed_pays(stated[1]), listed_pays(stated[3]) if stated[3] else ()
        if ones and len(ones) != len(pays):
            raise InputError("its columns do not have the same number of pays")
        return Glass(pays, is_literal=True, one_coin_pays=ones).for_coins(stated[2])
    return Glass(listed_pays(text), is_literal=True)


def _is_grid(numbers: str) -> bool:
    """Tell several columns, upright or on their side, from one list that runs over some lines."""
    widths = [len(split_pays(line.strip(" ,;"))) for line in numbers.splitlines() if line.strip()]
    if sum(widths) <= _LONGEST_LIST:
        return False
    if len(widths) > FULL_BET:
        return mode(widths) > 1
    return len(widths) > 1 and len(set(widths)) == 1 and widths[0] > FULL_BET


def glasses_in(text: str, *, is_toml: bool) -> list[Glass]:
    """Read each table in TOML or JSON or, if it is neither, in HTML, CSV or plain text."""
    is_json = _JSON_START.match(text)
    try:
        cells = cells_from_json(text) if is_json else cells_from_toml(text)
    except (ValueError, RecursionError) as error:
        if not (is_json or is_toml):
            return _from_plain_text(without_markup(text))
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise InputError(f"it is not valid {'JSON' if is_json else 'TOML'}: {cause}") from error
    return glasses_from_cells(cells) if is_json else [glass_from_toml(cells)]


def _from_plain_text(text: str) -> list[Glass]:
    royals: dict[str, int | None] = {}

    def take_note(found: re.Match[str]) -> str:
        note = (found[2] or found[3]).lower()
        amounts = [int(number_in(it.replace(".", ",")) or 0) for it in _AMOUNT.findall(note)]
        if len(amounts) != 1 or not (_FEW_COINS.search(note) or _FIVE_COINS.search(note)):
            return found[0]
        if _FEW_COINS.search(note):
            royals["short_coin_royal"] = amounts[0]
        else:
            is_per_coin = amounts[0] < _LEAST_FIVE_COIN_ROYAL or re.search("for.1|per|a coin", note)
            royals["five_coin_royal"] = amounts[0] * (FULL_BET if is_per_coin else 1)
        return found[1] or ""

    glasses = glasses_from_cells(cells_from_text(_ROYAL_NOTE.sub(take_note, text)))
    return [
        evolve(
            glass,
            short_coin_royal=royals.get("short_coin_royal", glass.short_coin_royal),
            five_coin_royal=royals.get("five_coin_royal"),
        )
        for glass in glasses
    ]
