"""Lines in and out of a terminal or a pipe, alike however and wherever vp was started."""

import errno
import io
import json
import os
import shlex
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, BinaryIO, TextIO

import click

from vp_app.text import card_symbol
from vp_cli.shell import windows
from vp_engine.errors import InputError
from vp_engine.poker.cards import Card
from vp_engine.text import printable

LONGEST_INPUT = 4095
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


def say_json(answer: object) -> None:
    """Print a struct or a mapping as one JSON object on one line."""
    from msgspec import to_builtins  # `vp --help` has no use for it.

    say(json.dumps(to_builtins(answer, enc_hook=str, str_keys=True)))


def obeys_escapes(stream: TextIO) -> bool:
    """Tell whether a stream is a terminal that can colour text and move its cursor."""
    return stream.isatty() and os.getenv("TERM") != "dumb"


def is_interactive() -> bool:
    """Tell whether the full-screen table can be shown. It draws on standard error."""
    return sys.stdin.isatty() and obeys_escapes(sys.stdout) and obeys_escapes(sys.stderr)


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
    has_colour = obeys_escapes(sys.stdout) and not os.environ.get("NO_COLOR")
    return click.style(text, **style) if has_colour else text


def wrapped(text: str, indent: str = "") -> str:
    """Fold paragraphs to the terminal's width."""
    folder = textwrap.TextWrapper(
        width=max(min(shutil.get_terminal_size().columns - 1, WIDEST_PROSE), 30),
        initial_indent=indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return "\n\n".join(map(folder.fill, text.split("\n\n")))


def card_text(card: Card) -> str:
    """Return a card as standard output can best show it: "10♥" in red, or plain "Th"."""
    text = card_symbol(card) if has_symbols() else str(card)
    return styled(text, fg="red") if card.suit in ("d", "h") else text


def cards_text(cards: Iterable[Card]) -> str:
    """Return cards in a row."""
    return " ".join(map(card_text, cards))


def columns(rows: Iterable[Iterable[str]], align: str) -> list[str]:
    """Line up cells. `align` has a "<" or a ">" for each column."""
    table = [[(cell, len(click.unstyle(cell))) for cell in row] for row in rows]
    widths = [max(size for _, size in column) for column in zip(*table, strict=True)]

    def padded(cell: str, size: int, width: int, side: str) -> str:
        gap = " " * (width - size)
        return cell + gap if side == "<" else gap + cell

    cells = (zip(row, widths, align, strict=True) for row in table)
    return ["  " + "  ".join(padded(*it, w, side) for it, w, side in row).rstrip() for row in cells]


def shell_word(word: object) -> str:
    """Quote a path or a value so that it can be pasted into a shell."""
    text = printable(str(word))
    # vp would take these for a flag and for the home folder.
    text = f"{os.curdir}{os.sep}{text}" if text.startswith(("-", "~")) else text
    return windows.quote(text) if sys.platform == "win32" else shlex.quote(text)


def read_line() -> str | None:
    """Return the next line of input, or None at its end."""
    line = next(_lines_of(sys.stdin.buffer), None)
    if line is None:
        return None
    if _is_cut_short(line):
        raise InputError(f"a line may have {LONGEST_INPUT:,} characters at most")
    try:
        return line.decode(sys.stdin.encoding).removeprefix("\ufeff").strip()
    except UnicodeDecodeError as error:
        raise InputError(
            f"what was typed is not {sys.stdin.encoding.upper()} text (it has the byte "
            f"{line[error.start]:#04x}); check the encoding of the terminal or the file"
        ) from None


@lru_cache(maxsize=1)
def _lines_of(stream: BinaryIO) -> Iterator[bytes]:
    """Yield the start of each line. The rest is skipped afterwards, since it may never end."""
    while line := stream.readline(LONGEST_INPUT + 1):
        yield line
        while _is_cut_short(line):
            line = stream.readline(LONGEST_INPUT + 1)


def _is_cut_short(line: bytes) -> bool:
    return len(line) > LONGEST_INPUT and not line.endswith(b"\n")


def prepare_streams() -> None:
    """See that each stream exists, and that printing never fails on a character."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        # A stream that was closed before vp started is None.
        stream = getattr(sys, name) or open(os.devnull, mode)  # noqa: SIM115, PTH123
        if isinstance(stream, io.TextIOWrapper):
            stream = windows.prepared(stream)
            stream.reconfigure(errors="backslashreplace")
        setattr(sys, name, stream)


def is_closed_pipe(error: OSError) -> bool:
    """Tell whether an error only means that vp's reader has gone, as `head` does."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def discard_output() -> None:
    """Keep Python's own last flush from failing again."""
    with suppress(io.UnsupportedOperation):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
