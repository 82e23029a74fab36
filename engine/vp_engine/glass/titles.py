"""Telling which game a pay table's title speaks of."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from vp_engine.text import letters_of

if TYPE_CHECKING:
    from vp_engine.draw.variant import DrawVariant


def _names_of(variant: "DrawVariant") -> tuple[str, ...]:
    return (variant.name, variant.title, *variant.nicknames)


def mentioned(titles: Sequence[str], variants: Sequence["DrawVariant"]) -> list["DrawVariant"]:
    """Find the games that the titles name. A longer name wins: Double Bonus is not Bonus."""
    text = _words(" | ".join(titles))
    names = [list(map(_words, _names_of(variant))) for variant in variants]
    found = set()
    for name in sorted(chain(*names), key=len, reverse=True):
        if name in text:
            found.add(name)
            text = text.replace(name, " | ")
    return [each for each, its in zip(variants, names, strict=True) if found.intersection(its)]


def _words(text: str) -> str:
    words = re.findall(r"[^\W_]+|\|", text.casefold().replace("&", " and "))
    return f" {' '.join(words)} "


def is_called(variant: "DrawVariant", name: str) -> bool:
    """Tell whether a name is a game's."""
    return letters_of(name) in map(letters_of, _names_of(variant))
