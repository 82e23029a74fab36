"""Making the standard streams behave alike, however and wherever vp was started."""

import errno
import io
import os
import sys
from contextlib import suppress

from vp_cli.shell import windows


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
