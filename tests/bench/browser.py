"""The page: a tap's time to the screen, the first load, and the server's memory."""

import subprocess
import tempfile
from pathlib import Path
from statistics import quantiles

from tests.bench.harness import Result, python
from tests.cli.serve.serving import serving
from tests.web.chromium import PHONE, chromium, find_chromium
from tests.web.player import Player

TAPPED_HANDS = 40
LONG_SITTING = 5_000
SETTLED = 1_000
PLAYER = "--name", "Alice", "--paytable", "9-6", "--seed", 1, "--bankroll", 1_000_000, "--mute"

# From the browser's stamp on a tap until the frame after the cards change has been painted.
_STOPWATCH = """() => {
  window.times = [];
  let tapped = null;
  const start = (selector) => (event) => {
    if (event.target.closest(selector)) tapped = event.timeStamp;
  };
  addEventListener("pointerdown", start(".place"), true);
  addEventListener("click", start(".buttons"), true);
  const stop = (since) => setTimeout(() => times.push(performance.now() - since));
  new MutationObserver(() => {
    if (tapped !== null) requestAnimationFrame(stop.bind(null, tapped));
    tapped = null;
  }).observe(document.querySelector(".seats"), { subtree: true, childList: true });
}"""
_WAIT = """(count) => new Promise(function look(done, fail) {
  times.length >= count ? done() : setTimeout(look, 100, done, fail);
  setTimeout(fail, 20_000, new Error(`Tap ${count} changed nothing.`));
})"""
_BYTES = """(size) => performance.getEntries().reduce((sum, each) => sum + (each[size] ?? 0), 0)"""
_SERVER_MODULES = """
import sys
from vp_cli.main import vp
for command in "help", "play", "hint", "serve":
    vp([command, "--help"], standalone_mode=False)
print(sum(name.startswith(("starlette", "uvicorn", "anyio")) for name in sys.modules))
"""


def run():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if find_chromium():
            with chromium() as browser:
                for lines in 1, 100:
                    with serving(folder / f"{lines}.log", *PLAYER, "--lines", lines) as server:
                        yield from _taps(browser, server, lines)
        else:
            yield Result("the page", "not measured: no Chromium", "", False)
        with serving(folder / "long.log", *PLAYER) as server:
            yield _memory(server)
    loaded = int(subprocess.check_output(python(_SERVER_MODULES)).split()[-1])
    yield Result("server modules that other commands load", str(loaded), "none", not loaded)


def _taps(browser, server, lines):
    page = browser.new_page(**PHONE, device_scale_factor=2, reduced_motion="reduce")
    player = Player(page, server.url, by_touch=True)
    player.find(".cabinet")
    if lines == 1:
        sent, unpacked = (page.evaluate(_BYTES, s) for s in ("transferSize", "decodedBodySize"))
        size = f"{sent / 1000:.0f} KB ({unpacked / 1000:.0f} KB unpacked)"
        yield Result("first load", size, "under 200 KB", sent < 200_000)
    cuts = tap_times(player)
    measured = f"{cuts[-1]:.0f} ms (median {cuts[9]:.0f} ms)"
    what = f"tap to screen, 95th percentile, --lines {lines}"
    yield Result(what, measured, "at most 50 ms", cuts[-1] <= 50)
    page.close()


def tap_times(player):
    """Play by touch, and return every fifth percentile of a tap's milliseconds to the screen."""
    page, button, card = player.page, player.find(".buttons .primary"), player.find(".place")
    player.rest()
    page.evaluate(_STOPWATCH)
    places = [each.bounding_box() for each in (button, card, button)] * TAPPED_HANDS
    for count, box in enumerate(places, 1):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.evaluate(_WAIT, count)
        if count % 3 == 0:
            player.rest()  # Or the next deal would be a double tap.
    return quantiles(page.evaluate("times"), n=20)


def _memory(server):
    sizes = []
    for hand in range(1, LONG_SITTING + 1):
        server.send("bet")
        server.send("hold", positions=[1, 2])
        if hand in (SETTLED, LONG_SITTING):
            kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])
            sizes.append(int(kilobytes) / 1024)
    what = f"server memory after {SETTLED:,} and {LONG_SITTING:,} hands"
    measured = "{:.0f} and {:.0f} MB".format(*sizes)
    return Result(what, measured, "within 3%", sizes[1] <= 1.03 * sizes[0])
