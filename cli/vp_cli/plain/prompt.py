"""Asking one question until it has a good answer."""

import sys
from collections.abc import Callable
from typing import TypeVar

from vp_cli.shell.console import read_line, say, styled, warn, wrapped
from vp_engine.errors import InputError
from vp_engine.text import printable, sentence

Answer = TypeVar("Answer")


class Leave(Exception):  # noqa: N818 (leaving is no error)
    """The player has quit, or the input has ended."""


def read_answer(question: str) -> str:
    """Show a question and read one line."""
    sys.stdout.write(f"{styled(question, bold=True)} ")
    sys.stdout.flush()
    line = None
    try:
        line = read_line()
    finally:
        # A terminal echoes what is typed; a transcript from a pipe should read the same.
        if line is None or not sys.stdin.isatty():
            say(printable(line or ""))
    if line is None:
        raise Leave
    return line


def ask(
    question: str,
    act: Callable[[str], Answer],
    explanation: str,
    look_up: Callable[[str], bool] = lambda _: False,
) -> Answer:
    """Pass lines to `act` until it takes one without raising `InputError`.

    Help and quitting work at every prompt. `look_up` sees each line first, and returns True if it
    dealt with it.
    """
    while True:
        try:
            line = read_answer(question)
            if line.lower() in ("q", "quit", "exit"):
                raise Leave
            if line.lower() in ("?", "help"):
                say(wrapped(explanation))
            elif not look_up(line):
                return act(line)
        except InputError as error:
            warn(sentence(str(error)))
