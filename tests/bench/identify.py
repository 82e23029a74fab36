"""Naming a machine, against analysing one."""

from tests.bench.harness import race, ratio
from tests.support import VP

GLASSES = {
    "one game": ("4000-250-125-45-30-20-15-10-5", "jacks", "9-6"),
    "two games": ("800-400-160-160-80-50-50-9-6-4-3-1-1", "double-double-bonus", "9-6"),
    "seven wild tables": ("800-200-25-16-10-4-4-3-2-1", "deuces", "nsud"),
    "a shorthand of 14 games": ("8/5", "jacks", "8-5"),
}


def run():
    for what, (pays, variant, table) in GLASSES.items():
        analyze = [VP, "analyze", "--variant", variant, "--paytable", table]
        baseline, seconds = race(analyze, [VP, "identify", pays])
        yield ratio(f"vp identify, {what} / vp analyze", seconds, baseline, 2)
