"""Lines in and out of a terminal or a pipe."""

import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any

import click

from vp_engine.errors import InputError
from vp_engine.poker.cards import JOKER, SUIT_SYMBOLS, TEN, Card
from vp_engine.text import printable

LONGEST_INPUT = 4096
WIDEST_PROSE = 79


def say(*lines: str) -> None:
    """Print results."""
    sys.stdout.write("".join(f"{line}\n" for line in lines))


def warn(message: str) -> None:
    """Print a warning, a notice or an error on standard error."""
    try:
        sys.stdout.flush()
    finally:
        click.echo(printable(message), err=True)


def say_json(fields: Mapping[str, object]) -> None:
    """Print one JSON object on one line."""
    import json

    say(json.dumps(fields))


def is_interactive() -> bool:
    """Tell whether input and output are a terminal that can show the full-screen table."""
    on_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    return on_terminal and os.getenv("TERM") != "dumb"


def has_colour() -> bool:
    """Tell whether standard output should be coloured."""
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb"


def can_show(characters: str) -> bool:
    """Tell whether standard output's encoding has these characters."""
    try:
        # The full-screen table puts a stand-in with no encoding in the place of standard output.
        characters.encode(getattr(sys.stdout, "encoding", "utf-8") or "ascii")
    except UnicodeError:
        return False
    return True


def has_symbols() -> bool:
    """Tell whether cards can be shown with their suits' symbols."""
    return can_show("♠")


def styled(text: str, **style: Any) -> str:
    """Apply `click.style` where colour is wanted."""
    return click.style(text, **style) if has_colour() else text


def wrapped(text: str, indent: str = "") -> str:
    """Fold paragraphs to the terminal's width."""
    import shutil
    import textwrap

    folder = textwrap.TextWrapper(
        width=max(min(shutil.get_terminal_size().columns - 1, WIDEST_PROSE), 30),
        initial_indent=indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return "\n\n".join(map(folder.fill, text.split("\n\n")))


def card_symbol(card: Card) -> str:
    """Return "10♥"."""
    if card == JOKER:
        return "Joker"
    return ("10" if card.rank == TEN else card[0]) + SUIT_SYMBOLS[card.suit]


def card_text(card: Card) -> str:
    """Return a card as standard output can best show it: "10♥" in red, or plain "Th"."""
    text = card_symbol(card) if has_symbols() else str(card)
    return styled(text, fg="red") if card.suit in ("d", "h") else text


def cards_text(cards: Iterable[Card]) -> str:
    """Return cards in a row."""
    return " ".join(map(card_text, cards))


def columns(rows: Iterable[Iterable[str]], align: str, indent: str = "  ") -> list[str]:
    """Line up cells. `align` has a "<" or a ">" for each column."""
    table = [[(cell, len(click.unstyle(cell))) for cell in row] for row in rows]
    widths = [max(size for _, size in column) for column in zip(*table, strict=True)]

    def padded(cell: str, gap: int, side: str) -> str:
        return cell + " " * gap if side == "<" else " " * gap + cell

    return [
        indent
        + "  ".join(
            padded(cell, width - size, side)
            for (cell, size), width, side in zip(row, widths, align, strict=True)
        ).rstrip()
        for row in table
    ]


def shell_word(word: object) -> str:
    """Quote a path or a value so that it can be pasted into a shell."""
    import shlex

    text = printable(str(word))
    text = os.path.join(os.curdir, text) if text.startswith("-") else text  # noqa: PTH118
    if sys.platform == "win32":
        return f'"{text}"' if " " in text else text
    return shlex.quote(text)


def read_line() -> str | None:
    """Return the next line of input, or None at its end."""
    line = sys.stdin.readline(LONGEST_INPUT)
    if len(line) == LONGEST_INPUT and not line.endswith("\n"):
        while (rest := sys.stdin.readline(LONGEST_INPUT)) and not rest.endswith("\n"):
            pass
        raise InputError(f"a line may have {LONGEST_INPUT - 1:,} characters at most")
    return line.removeprefix("\ufeff").strip() if line else None
