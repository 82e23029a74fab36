"""Timing for the benchmarks. Machines are noisy, so compare best times from one run."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

# A child's peak memory starts at its parent's, so a small process does the measuring.
_MEASURE = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(usage.ru_maxrss)
sys.exit(status != 0)
"""


class Result(NamedTuple):
    """One line of the report. `met` is None where there is no target."""

    what: str
    measured: str
    target: str = ""
    met: bool | None = None


def python(code):
    return [sys.executable, "-c", code]


def best_seconds(function, repeat=5):
    """Return the shortest time that a call took."""
    return min(_seconds(function) for _ in range(repeat))


def race(*commands, repeat=9):
    """Run commands in turn, with no input, and return each one's shortest time."""
    rounds = [[_seconds(lambda c=command: _run(c)) for command in commands] for _ in range(repeat)]
    return [min(times) for times in zip(*rounds, strict=True)]


def seconds_until(words, command, repeat=5):
    """Return the shortest time that a command took to print some words."""

    def once():
        start = time.perf_counter()
        words_of = list(map(str, command))
        with subprocess.Popen(words_of, stdout=subprocess.PIPE, env=_environment()) as child:
            next(line for line in child.stdout if words.encode() in line)
            seconds = time.perf_counter() - start
            child.kill()
        return seconds

    return min(once() for _ in range(repeat))


def peak_megabytes(command):
    """Return the most memory that a command held."""
    peak = int(_run([*python(_MEASURE), *command], stdout=subprocess.PIPE).stdout)
    return peak / (1024**2 if sys.platform == "darwin" else 1024)


def ratio(what, seconds, baseline, most):
    """Report a time against the most that it may be, as a multiple of a baseline."""
    measured = f"{seconds / baseline:.2f}x ({seconds * 1000:,.0f} / {baseline * 1000:,.0f} ms)"
    return Result(what, measured, f"at most {most}x", seconds <= most * baseline)


def _seconds(function):
    start = time.perf_counter()
    function()
    return time.perf_counter() - start


def _environment():
    # Installed programs have their bytecode cached, and buffer their output.
    unwanted = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
    return {name: value for name, value in os.environ.items() if name not in unwanted}


def _run(command, stdout=subprocess.DEVNULL):
    return subprocess.run(
        list(map(str, command)),
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
        env=_environment(),
        check=True,
    )
