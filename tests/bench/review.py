"""A review of a long log, against merely checking it."""

import os
from pathlib import Path

from tests.bench.harness import Result, peak_megabytes, race, ratio
from tests.bench.logs import big_log
from tests.support import VP, select, write_log


def run():
    short, long = big_log(10_000), big_log(100_000)
    reviewing, verifying = race([VP, "review", long], [VP, "verify", long], repeat=3)
    yield ratio("review of 100,000 hands, against verify", reviewing, verifying, 2)
    small, large = (peak_megabytes([VP, "review", log]) for log in (short, long))
    yield Result("review's memory, 10,000 and 100,000 hands", f"{small:.0f} and {large:.0f} MB")
    for variant in "stud", "stud7":
        log = Path(os.environ["VP_HOME"], f"{variant}.log")
        write_log(log, 2000, select(variant))
        times = race([VP, "review", log], [VP, "verify", log], repeat=2)
        yield ratio(f"review of 2,000 rounds of {variant}, against verify", *times, 2)
