"""Analysing and simulating Double Super Times Pay, Hot Roll, Quick Quads and Spin Poker."""

from tests.bench.harness import Result, race, ratio
from tests.support import VP, registry

JACKS, DEUCES = ("--paytable", "9-6"), ("--variant", "deuces", "--paytable", "nsud")
LINES = {"double-super-times-pay": 10, "hot-roll": 10, "quick-quads": 10, "spin-poker": 9}
SIMULATED = 9_000_000


def run():
    for feature, lines in LINES.items():
        title = registry().feature(feature).title
        yield analysis(title, JACKS, feature, 10 if feature == "spin-poker" else 3)
        yield from (simulation(title, feature, count) for count in (1, lines))
    yield analysis("Spin Poker, deuces", DEUCES, "spin-poker", 10)


def analysis(title, game, feature, most):
    ordinary = [VP, "analyze", *game]
    featured = [*ordinary, "--feature", feature, "--lines", LINES[feature]]
    baseline, seconds = race(ordinary, featured, repeat=5)
    return ratio(f"vp analyze, {title} / ordinary", seconds, baseline, most)


def simulation(title, feature, lines):
    machine = *JACKS, "--feature", feature, "--lines", lines
    command = [VP, "simulate", "--json", *machine, "--hands", SIMULATED // lines]
    rate = SIMULATED / race(command, repeat=1)[0]
    what = f"vp simulate, {title}, --lines {lines}"
    return Result(what, f"{rate:,.0f} lines/s", "1,000,000", rate >= 1e6)
