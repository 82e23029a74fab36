"""The inks that the canvas draws with, in each theme."""

from functools import cache
from typing import Literal

from rich.style import Style

Ink = Literal[
    "felt", "bar", "panel", "column", "lit", "button", "primary", "text", "strong", "muted",
    "faint", "gold", "good", "bad", "button-edge", "primary-edge", "face", "face-edge", "dull",
    "dull-edge", "back", "back-edge", "black", "red", "blue", "green", "grey", "crown", "wild",
    "advice", "cursor", "coach", "disabled",
]  # fmt: skip
"""One that has a background can also be filled with, and so lie under others."""

Theme = Literal["dark", "light", "no colour"]

_DARK: dict[Ink, str] = {
    "felt": "#dfe6ff on #0b1a5c",
    "bar": "#dfe6ff on #050a26",
    "panel": "#dfe6ff on #070f2e",
    "column": "bold #ffffff on #a3162b",
    "lit": "bold #1a1200 on #ffcf3f",
    "primary": "bold #1a1200 on #ffcf3f",
    "primary-edge": "#ffcf3f",
    "button": "#ffffff on #33489f",
    "button-edge": "#33489f",
    "disabled": "#b9c3ea",
    "text": "#dfe6ff",
    "strong": "bold #ffffff",
    "muted": "#97a5dc",
    "faint": "#35447f",
    "gold": "bold #ffcf3f",
    "good": "#62e59a",
    "bad": "#ff8f8f",
    "coach": "#7fe3ff",
    "face": "on #ffffff",
    "face-edge": "#ffffff",
    "dull": "on #c9ccd6",
    "dull-edge": "#c9ccd6",
    "back": "#f0b9b9 on #a3162b",
    "back-edge": "#ffffff",
    "black": "bold #14141c",
    "red": "bold #cf1124",
    "blue": "bold #1450d8",
    "green": "bold #0a7d33",
    "grey": "#666a78",
    "crown": "#c98f00",
    "cursor": "bold #04222b on #7fe3ff",
    "wild": "bold #ffffff on #9129c9",
    "advice": "bold #ffffff on #0a7d33",
}
_LIGHT: dict[Ink, str] = {
    "felt": "#1d2a24 on #a6d3b2",
    "bar": "#1d2a24 on #f7f4e8",
    "panel": "#1d2a24 on #fffdf4",
    "column": "#10131a on #f8d9d0",
    "primary": "on #ffbb1a",
    "lit": "on #ffbb1a",
    "primary-edge": "#ffbb1a",
    "button": "#ffffff on #3f7d59",
    "button-edge": "#3f7d59",
    "disabled": "#cfe3d6",
    "text": "#1d2a24",
    "strong": "#000000",
    "muted": "#3c5145",
    "faint": "#7ba388",
    "gold": "#663a00",
    "good": "#04541f",
    "bad": "#9c0b17",
    "coach": "#08408a",
    "dull": "on #dfe1e0",
    "dull-edge": "#dfe1e0",
}
# With NO_COLOR, Textual drops the colours; weight and reverse video do their work.
_NO_COLOUR: dict[Ink, str] = {
    **dict.fromkeys(("lit", "primary", "wild", "advice", "cursor"), "bold reverse"),
    "gold": "not bold",
    "faint": "dim",
    "grey": "dim",
}
_CHANGES: dict[Theme, dict[Ink, str]] = {"dark": {}, "light": _LIGHT, "no colour": _NO_COLOUR}


@cache
def style_of(theme: Theme, ink: Ink, ground: Ink) -> Style:
    """Return the style of one ink drawn over another."""
    changes = _CHANGES[theme]
    over, under = (Style.parse(f"{_DARK[name]} {changes.get(name, '')}") for name in (ink, ground))
    return Style(bgcolor=under.bgcolor, reverse=under.reverse) + over
