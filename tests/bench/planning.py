"""Comparing machines, a progressive, and long trips, each as a whole process."""

from tests.bench.harness import Result, peak_megabytes, race, ratio, seconds_until
from tests.support import VP

FIVE = ("jacks:9-6", "jacks:8-5", "bonus:8-5", "double-bonus:10-7", "ddb:9-6")
TWENTY = (
    *FIVE,
    *(f"jacks:{table}" for table in ("9-5", "8-6", "7-5", "6-5")),
    *(f"bonus:{table}" for table in ("7-5", "6-5")),
    *(f"double-bonus:{table}" for table in ("9-7", "9-6")),
    *(f"ddb:{table}" for table in ("10-6", "9-5", "8-5")),
    *("deuces:full-pay", "deuces:nsud", "aces-and-faces:8-5", "tens:6-5"),
)
TRIP = (VP, "bankroll", "--paytable", "9-6", "--hands", 10_000, "--lines", 10, "--bankroll", 10_000)
TRIP_SECONDS = 3


def run():
    five, twenty = [VP, "compare", *FIVE], [VP, "compare", *TWENTY]
    analyzing, metering = race(
        [VP, "analyze", "--paytable", "9-6"],
        [VP, "progressive", "--paytable", "8-5", "--meter", 8800],
        repeat=5,
    )
    ranking = seconds_until("An hour", five)
    charting, charting_twenty = race(five, twenty, repeat=2)
    yield ratio("the ranking of five machines, against analyze", ranking, analyzing, 2)
    yield ratio("their whole comparison, with five simple charts", charting, analyzing, 4)
    yield ratio("compare of twenty machines, against five", charting_twenty, charting, 5)
    few, many = map(peak_megabytes, (five, twenty))
    yield Result(
        "the memory of twenty", f"{many:.0f} MB", f"at most five's {few:.0f} MB", many <= few
    )
    yield ratio("a progressive with its break-even, against analyze", metering, analyzing, 3)
    exact, simulated = race(TRIP, [*TRIP, "--feature", "ultimate-x"], repeat=2)
    for what, seconds in (
        ("a ten-line trip of 10,000 hands", exact),
        ("that, in Ultimate X", simulated),
    ):
        yield Result(what, f"{seconds:.2f} s", f"at most {TRIP_SECONDS} s", seconds <= TRIP_SECONDS)
