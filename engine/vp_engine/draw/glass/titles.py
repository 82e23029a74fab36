"""Telling which game a pay table's title speaks of."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from vp_engine.text import letters_of

if TYPE_CHECKING:
    from vp_engine.draw.variant import DrawVariant


def _names_of(variant: "DrawVariant") -> tuple[str, ...]:
    return (variant.name, variant.title, *variant.nicknames)


def mentioned(titles: Sequence[str], variants: Sequence["DrawVariant"]) -> list["DrawVariant"]:
    """Find the games with the longest name in the titles: Double Bonus is not Bonus."""
    text = _words(" | ".join(titles))
    lengths = [
        max((len(name) for name in map(_words, _names_of(variant)) if name in text), default=0)
        for variant in variants
    ]
    return [each for each, size in zip(variants, lengths, strict=True) if 0 < size == max(lengths)]


def _words(text: str) -> str:
    words = re.findall(r"[^\W_]+|\|", text.casefold().replace("&", " and "))
    return f" {' '.join(words)} "


def is_called(variant: "DrawVariant", name: str) -> bool:
    """Tell whether a name is a game's."""
    return letters_of(name) in map(letters_of, _names_of(variant))
