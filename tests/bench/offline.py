"""The offline app, in a Chromium that keeps its storage on disk: start-up, size and memory."""

import gzip
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.bench.browser import LONG_SITTING, PLAYER, SETTLED, tap_times
from tests.bench.harness import Result, ratio
from tests.bench.logs import big_log
from tests.cli.serve.serving import serving
from tests.web.chromium import PHONE, chromium, find_chromium, with_profile
from tests.web.hosts import StaticHost
from tests.web.player import Player
from vp_web.site.build import PYODIDE, build, wheel_flags

ROUNDS = 5
LINK = "?machine=jacks:9-6&name=Alice&seed=1&bankroll=1000000"
DEVICE = PHONE | {"device_scale_factor": 2, "reduced_motion": "reduce"}

# Pyodide as npm has it, in a worker, from the browser's cache; and NumPy from its wheel.
_BARE = {
    "index.html": """<script>
      new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => {
        (window.marks ??= {})[data] = performance.now();
      };
    </script>""",
    "worker.js": """
      import { loadPyodide } from "./pyodide.mjs";
      const wheel = fetch("numpy.whl").then((it) => it.arrayBuffer());
      const pyodide = await loadPyodide();
      postMessage("python");
      const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
      pyodide.unpackArchive(await wheel, "zip", { extractDir });
      pyodide.runPython("import numpy");
      postMessage("numpy");
    """,
}
# Notes when each thing first shows, and asks for a hint as soon as a player could.
_MARKS = """
  window.marks = {};
  const find = (selector) => document.querySelector(selector);
  const press = (label) => [...document.querySelectorAll(".buttons button:enabled")]
    .find((it) => it.textContent.toLowerCase().startsWith(label))?.click();
  const watch = setInterval(() => {
    if (find(".cabinet")) marks.drawn ??= performance.now();
    if (!find("#screen:not([inert]) .cabinet")) return;
    marks.ready ??= performance.now();
    if (!find(".place[aria-disabled=false]")) return press("deal");
    marks.asked ??= press("hint") ?? true;
    if (!find(".place.best")) return;
    marks.hint = performance.now();
    clearInterval(watch);
  }, 10);
"""
_PUT_LOG = """async () => {
  const root = await navigator.storage.getDirectory();
  const file = await (await root.getFileHandle("vp.log", { create: true })).createWritable();
  await document.querySelector("input").files[0].stream().pipeTo(file);
}"""
_PLAY = """async (hands) => {
  const { game } = await import(new URL("../page/game.js", document.querySelector("script").src));
  for (let hand = 0; hand < hands; hand++) {
    await game.move({ type: "bet" });
    await game.move({ type: "hold", positions: [1, 2] });
  }
}"""


def run():
    if not (find_chromium() and PYODIDE.exists()):
        yield Result("the offline app", "not measured: no Chromium or Pyodide", "", False)
        return
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        build(site := folder / "site", [])
        yield _download(site)
        _add_bare_start(site / "bare")
        with closing(StaticHost(site)) as server:
            for measure in _starts, _long_log, _taps, _memory:
                with with_profile(browser, folder / measure.__name__, **DEVICE) as profile:
                    yield from measure(profile, server.url, folder)


def _download(site):
    files = (path.read_bytes() for path in site.rglob("*") if path.is_file())
    size = sum(min(len(data), len(gzip.compress(data, 6))) for data in files) / 1e6
    return Result("the whole download, with gzip", f"{size:.2f} MB", "at most 10 MB", size <= 10)


def _add_bare_start(folder):
    shutil.copytree(PYODIDE, folder)
    pip = sys.executable, "-m", "pip", "download", *wheel_flags(), "--dest", folder, "numpy"
    subprocess.run(pip, check=True, capture_output=True)
    next(folder.glob("numpy-*.whl")).rename(folder / "numpy.whl")
    for name, text in _BARE.items():
        (folder / name).write_text(text)


def _install(profile, url):
    with profile.new_page() as page:
        player = Player(page, url + LINK, by_touch=True)
        player.find(".cabinet")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        page.goto("about:blank")


def _visit(profile, url, last):
    """Return the seconds to each mark, from the start of navigation."""
    with profile.new_page() as page:
        page.add_init_script(_MARKS)
        page.goto(url)
        page.wait_for_function("(last) => marks[last]", arg=last, polling=250, timeout=0)
        marks = page.evaluate("marks")
        page.goto("about:blank")
    return {name: time / 1000 for name, time in marks.items()}


def _best(visits):
    return {name: min(visit[name] for visit in visits) for name in visits[0]}


def _starts(profile, url, _):
    _install(profile, url)
    turns = [
        _visit(profile, f"{url}bare/", "numpy") | _visit(profile, url, "hint")
        for _ in range(ROUNDS)
    ]
    best = _best(turns)
    yield Result("a second visit, to the machine drawn", f"{best['drawn'] * 1000:.0f} ms")
    what = "that, to a hand that can be dealt, against a bare start"
    yield ratio(what, best["ready"], best["python"], 1.3)
    yield ratio("the first hint, against a bare start with NumPy", best["hint"], best["numpy"], 1.3)


def _long_log(profile, url, _):
    _install(profile, url)
    times = {0: [], 100_000: []}
    for hands in [*times] * ROUNDS:
        with profile.new_page() as page:
            page.goto(f"{url}bare/README.md/")
            page.set_content("<input type=file>")
            page.set_input_files("input", big_log(hands))
            page.evaluate(_PUT_LOG)
        times[hands].append(_visit(profile, url, "ready")["ready"])
    what = "opening a log of 100,000 hands, against a new one"
    yield ratio(what, min(times[100_000]), min(times[0]), 1.5)


def _taps(profile, url, folder):
    _install(profile, url)
    with serving(folder / "served.log", *PLAYER) as server, profile.new_page() as page:
        served = tap_times(Player(page, server.url, by_touch=True))
    player = Player(profile.new_page(), url, by_touch=True, wiring="navigator.storage.persist = 0;")
    player.find("#screen:not([inert])")
    _heaps(player.page)  # Both workers have started.
    offline = tap_times(player)
    for name, cut in ("median", 9), ("95th percentile", -1):
        what = f"a tap to the screen, against vp serve: {name}"
        yield ratio(what, offline[cut] / 1000, served[cut] / 1000, 1)


def _memory(profile, url, _):
    player = Player(page := profile.new_page(), url + LINK, by_touch=True)
    player.find(".cabinet")
    for address in "chart?level=perfect", "analyze?machine=ddb:9-6:10:ultimate-x":
        player.go(address)
        player.sees("Ultimate X" if "ultimate" in address else "perfect chart", "article")
    size = _heaps(page)
    what = "Python's memory, with a chart and ten-line Ultimate X"
    yield Result(what, f"{size:.0f} MB", "at most 250 MB", size <= 250)
    player.go("play")
    sizes = {"that": [], "the tab's whole process": []}
    for hands in SETTLED, LONG_SITTING - SETTLED:
        page.evaluate(_PLAY, hands)
        for found, size in zip(
            sizes.values(), (_heaps(page), _process(profile, page)), strict=True
        ):
            found.append(size)
    for name, (early, late) in sizes.items():
        what = f"{name}, after {SETTLED:,} and {LONG_SITTING:,} hands"
        yield Result(what, f"{early:.0f} and {late:.0f} MB", "within 3%", late <= 1.03 * early)


def _heaps(page):
    """Add up the workers' WebAssembly memories, which never shrink."""
    heap = """async () => {
      while (!self.pyodide) await new Promise((done) => setTimeout(done, 100));
      await new Promise((done) => setTimeout(done, 100));
      return pyodide._module.HEAP8.length;
    }"""
    return sum(worker.evaluate(heap) for worker in page.workers) / 2**20


def _process(profile, page):
    """Return all that the browser's largest renderer holds, with its own code and Python's."""
    page.request_gc()
    found = profile.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    ids = ",".join(str(it["id"]) for it in found["processInfo"] if it["type"] == "renderer")
    return max(map(int, subprocess.check_output(["ps", "-o", "rss=", "-p", ids]).split())) / 1024
