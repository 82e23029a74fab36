"""A real program on a pseudo-terminal. POSIX only."""

import os
import select
import subprocess
import time
from contextlib import contextmanager, suppress

_PATIENCE = 60


class Terminal:
    def __init__(self, process, descriptor):
        self.process = process
        self.descriptor = descriptor

    def send(self, keys):
        os.write(self.descriptor, keys.encode())

    def read(self, seconds):
        """Return the next output, or nothing if there is none in time."""
        if select.select([self.descriptor], [], [], seconds)[0]:
            with suppress(OSError):  # Linux reports the program's end as an error.
                return os.read(self.descriptor, 1 << 16)
        return b""

    def read_until(self, text):
        seen, deadline = b"", time.monotonic() + _PATIENCE
        while text.encode() not in seen:
            more = self.read(max(deadline - time.monotonic(), 0))
            assert more, f"{text!r} never came; the output ended with {seen[-2000:]!r}"
            seen += more
        return seen

    def drain(self, quiet):
        """Read until there has been no output for some seconds; return when the last came."""
        last = time.perf_counter()
        while self.read(quiet):
            last = time.perf_counter()
        return last

    def hang_up(self):
        """Close the terminal's end, but keep its number in use for `on_terminal` to close."""
        with open(os.devnull) as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), self.descriptor)


@contextmanager
def on_terminal(command, size=(80, 24), *, controlling=True, **variables):
    """Run a command. Only a controlling terminal sends it signals, such as for a hang-up."""
    import fcntl
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, size[::-1])
    unwanted = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED", "COLUMNS", "LINES", "COLORTERM")
    environment = {name: value for name, value in os.environ.items() if name not in unwanted}
    process = subprocess.Popen(
        list(map(str, command)),
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=environment | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8", **variables},
        start_new_session=True,
        preexec_fn=lambda: controlling and fcntl.ioctl(0, termios.TIOCSCTTY),  # noqa: PLW1509
    )
    os.close(theirs)
    try:
        yield Terminal(process, ours)
    finally:
        process.kill()
        os.close(ours)
        process.wait()
