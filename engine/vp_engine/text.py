"""Small helpers for messages."""

import re
from collections.abc import Iterable

from vp_engine.errors import InputError

# Controls, line separators, direction overrides and lone surrogates.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# How Python holds the bytes of an argument that it could not decode.
_RAW_BYTE = re.compile("[\udc80-\udcff]")
_LONGEST_QUOTE = 40


def printable(text: str) -> str:
    """Spell out every character that a terminal would obey instead of showing."""
    return _UNSAFE.sub(lambda found: ascii(found.group())[1:-1], text)


def is_printable(text: str) -> bool:
    """Tell whether `printable` would leave a text alone."""
    return text.isprintable() or not _UNSAFE.search(text)


def quoted(text: str) -> str:
    """Quote a user's text for a message, harmless and of modest length."""
    short = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
    return f"'{printable(short)}'{' (not UTF-8)' if _RAW_BYTE.search(text) else ''}"


def require_decoded(text: str, what: str) -> None:
    """Refuse to keep a text whose bytes could not all be read."""
    if _RAW_BYTE.search(text):
        raise InputError(f"{what} {quoted(text)} cannot be read; check the terminal's encoding")


def counted(number: int, noun: str) -> str:
    """Return "1 coin" or "1,000 coins"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def spanned(noun: str, first: int, last: int) -> str:
    """Return "hand 3" or "hands 3 to 7"."""
    return f"{noun} {last:,}" if first == last else f"{noun}s {first:,} to {last:,}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """Return "a, b and c"."""
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def sentence(text: str) -> str:
    """Give a phrase its capital, unless it opens with vp's own name, and its full stop."""
    return with_stop(text if text.startswith("vp ") else text[:1].upper() + text[1:])


def with_stop(text: str) -> str:
    """End a text with a full stop, unless it has an ending."""
    return text if text.endswith((".", "!", "?")) else f"{text}."


def letters_of(name: str) -> str:
    """Spell a name without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, name.casefold().replace("&", "and"))) or name


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """Build the error for a mistyped name, with the nearest matches."""
    from difflib import get_close_matches  # Every start of vp imports this module.

    choices = list(known)
    nearest = get_close_matches(name.lower()[:_LONGEST_QUOTE], choices)
    message = f"there is no {kind} {quoted(name)}."
    if nearest:
        message += f" Did you mean {listed(nearest, 'or')}?"
    if len(choices) > len(nearest):
        message += f" Choose from {listed(choices, 'or')}."
    return InputError(message)
