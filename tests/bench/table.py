"""The real `vp play` on a pseudo-terminal: its first frame, its answer to a key, and its memory."""

import subprocess
import tempfile
import time
from pathlib import Path
from statistics import quantiles

from tests.bench.harness import Result, python, ratio
from tests.cli.tui.terminal import on_terminal
from tests.support import VP, read_state, write_log

_EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("BALANCE")
Empty().run()
"""
_HANDS = 5000
_A_HAND = " 1 "


def run():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        yield _first_frame(home)
        # With animations, later frames could not be told from the one that answers a key.
        (home / "settings.json").write_text('{"animations": false, "sound": false}')
        yield _key_to_screen(home, (80, 24))
        yield _key_to_screen(home, (140, 45))
        yield _key_to_screen(home, (80, 24), lines=100)
        yield _key_to_screen(home, (140, 45), lines=100)
        yield _memory(home)


def _first_frame(home):
    def seconds(command):
        start = time.perf_counter()
        with on_terminal(command, VP_HOME=str(home)) as terminal:
            terminal.read_until("BALANCE")
            return time.perf_counter() - start

    write_log(home / "vp.log", 1000)
    rounds = [(seconds([VP, "play"]), seconds(python(_EMPTY_APP))) for _ in range(21)]
    table, empty = map(min, zip(*rounds, strict=True))
    return ratio("first frame, 1,000 hands / an empty Textual app", table, empty, 1.5)


def _play(home, log, size=(80, 24), lines=1):
    flags = (
        "--name",
        "Alice",
        "--variant",
        "jacks",
        "--seed",
        1,
        "--bankroll",
        100_000,
        "--lines",
        lines,
    )
    return on_terminal([VP, "play", "--log", log, *flags], size, VP_HOME=str(home))


def _key_to_screen(home, size, lines=1):
    times = []
    with _play(home, home / f"{size[0]}-{lines}.log", size, lines) as terminal:
        terminal.read_until("BALANCE")
        terminal.send(_A_HAND)  # The coach solves the machine once, as the first hand is played.
        terminal.drain(1)
        for key in _A_HAND * 70:
            start = time.perf_counter()
            terminal.send(key)
            terminal.read(5)
            times.append(1000 * (terminal.drain(0.04) - start))
    p95 = quantiles(times, n=20)[-1]
    what = f"key to screen at {size[0]}x{size[1]}, {lines} line(s), 95th percentile"
    return Result(what, f"{p95:.0f} ms", "about 50 ms", p95 <= 55)


def _memory(home):
    log = home / "long.log"

    def megabytes_after(hands):
        while read_state(log).hands < hands:
            for _ in range(5):
                terminal.send(f"{_A_HAND}z" * 50)  # After any other key, a deal is meant.
                terminal.read(30)  # It paints once it has caught up.
                terminal.drain(0.1)
        terminal.drain(1)
        report = subprocess.check_output(["ps", "-o", "rss=", "-p", str(terminal.process.pid)])
        return int(report) / 1024

    with _play(home, log) as terminal:
        terminal.read_until("BALANCE")
        early, late = megabytes_after(500), megabytes_after(500 + _HANDS)
    measured = f"{early:.0f} MB, then {late:.0f} MB"
    return Result(f"memory over {_HANDS:,} hands", measured, "within 10%", late <= 1.1 * early)
