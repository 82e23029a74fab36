"""Comparing machines, a progressive, and long trips, each as a whole process."""

from tests.bench.harness import Result, race, ratio
from tests.support import VP

FIVE = ("jacks:9-6", "jacks:8-5", "bonus:8-5", "double-bonus:10-7", "double-double-bonus:9-6")
TRIP = (VP, "bankroll", "--paytable", "9-6", "--hands", 10_000, "--lines", 10, "--bankroll", 10_000)
TRIP_SECONDS = 3


def run():
    analyzing, comparing, metering = race(
        [VP, "analyze", "--paytable", "9-6"],
        [VP, "compare", *FIVE, "--no-charts"],
        [VP, "progressive", "--paytable", "8-5", "--meter", 8800],
        repeat=5,
    )
    (charting,) = race([VP, "compare", *FIVE], repeat=1)
    yield ratio("compare of five machines, against analyze", comparing, analyzing, 4)
    yield ratio("that, making their five simple charts too", charting, analyzing, 4)
    yield ratio("a progressive with its break-even, against analyze", metering, analyzing, 3)
    exact, simulated = race(TRIP, [*TRIP, "--feature", "ultimate-x"], repeat=2)
    for what, seconds in (
        ("a ten-line trip of 10,000 hands", exact),
        ("that, in Ultimate X", simulated),
    ):
        yield Result(what, f"{seconds:.2f} s", f"at most {TRIP_SECONDS} s", seconds <= TRIP_SECONDS)
