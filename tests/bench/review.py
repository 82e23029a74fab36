"""A review of a long log, against merely checking it; and starting drills on one."""

import os
import shutil
from pathlib import Path

from tests.bench.harness import Result, peak_megabytes, race, ratio
from tests.bench.logs import big_log
from tests.support import VP, select, write_log


def train(path):
    # With no input, the drills end at their first prompt.
    return [VP, "train", "--plain", "--log", path]


def run():
    home = Path(os.environ["VP_HOME"])
    tiny, short, long = big_log(10), big_log(10_000), big_log(100_000)
    reviewing, verifying = race([VP, "review", long], [VP, "verify", long], repeat=3)
    yield ratio("review of 100,000 hands, against verify", reviewing, verifying, 2)
    small, large = (peak_megabytes([VP, "review", log]) for log in (short, long))
    yield Result("review's memory, 10,000 and 100,000 hands", f"{small:.0f} and {large:.0f} MB")
    for variant, most in ("stud", 3), ("stud7", 5):
        log = home / f"{variant}.log"
        write_log(log, 2000, select(variant))
        times = race([VP, "review", log], [VP, "verify", log], repeat=3)
        yield ratio(f"review of 2,000 rounds of {variant}, against verify", *times, most)
    shutil.rmtree(home / "cache", ignore_errors=True)
    first, usual = race(train(long), train(tiny))  # Neither is answered, so nothing is cached.
    yield ratio("vp train to its first drill, 100,000 unread hands / 10 hands", first, usual, 2)
    (reading,) = race([*train(long), "--progress"], repeat=1)
    yield Result("reading those hands, which a player does not wait for", f"{reading:.1f} s")
    later, usual = race(train(long), train(tiny))
    yield ratio("vp train to its first drill, once they have been read", later, usual, 2)
