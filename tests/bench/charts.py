"""How long a chart takes to make, and how fast one plays."""

import numpy as np

from tests.bench.harness import Result, best_seconds, race
from tests.support import VP, registry, select
from vp_engine.api import DrawVariant
from vp_engine.charts.build import build_chart

MOST_SECONDS = 5
DEALS = 1_000_000


def run():
    for level in "simple", "basic", "perfect":
        yield from whole_process(level)
    yield with_feature("ultimate-x", "8-6", lines=10)
    yield with_feature("multi-strike", "9-6", lines=1)
    yield playing()


def whole_process(level):
    """Try the first casino table of every variant, then time the slowest with care."""
    commands = [
        [VP, "chart", "--level", level, "--variant", variant.name, "--paytable", casino(variant)]
        for variant in registry()
        if isinstance(variant, DrawVariant)
    ]
    trials = race(*commands, repeat=1)
    slowest = commands[int(np.argmax(trials))]
    seconds = min(max(trials), *race(slowest, repeat=2))
    yield Result(f"vp chart, {level}, median of {len(trials)} games", f"{np.median(trials):.1f} s")
    yield Result(
        f"vp chart, {level}, slowest ({slowest[-3]})",
        f"{seconds:.1f} s",
        f"about {MOST_SECONDS} s at most",
        seconds <= MOST_SECONDS,
    )


def casino(variant):
    return next(table.name for table in variant.tables if table.casino)


def with_feature(feature, table, lines):
    flags = ["--feature", feature, "--paytable", table, "--lines", str(lines)]
    (seconds,) = race([VP, "chart", *flags], repeat=2)
    return Result(f"vp chart, basic, {feature}", f"{seconds:.1f} s")


def playing():
    game = select("jacks", paytable="9-6").game
    chart = build_chart(game, 5, "basic")
    decks = np.tile(np.arange(len(game.deck), dtype=np.uint8), (DEALS, 1))
    deals = np.random.default_rng(1).permuted(decks, axis=1)[:, :5].astype(np.int64)
    seconds = best_seconds(lambda: chart.choose(deals), repeat=3)
    return Result("playing by a chart", f"{DEALS / seconds:,.0f} deals a second")
