"""Solving and simulating lines and features."""

import time
from random import Random

from tests.bench import plain_ultimate_x
from tests.bench.harness import Result, best_seconds, peak_megabytes, race, ratio
from tests.support import VP, select
from vp_app.words.advice import tell_best_hold
from vp_engine.coaching.coach import judge_hold
from vp_engine.solver.machines.solution import solution_for
from vp_engine.solver.problems import pose

TEN_LINES = "--variant", "double-double-bonus", "--paytable", "9-6", "--lines", 10
ULTIMATE_X = select("double-double-bonus", paytable="9-6", lines="10", feature="ultimate-x")
MULTI_STRIKE = select(paytable="9-6", feature="multi-strike")


def run():
    yield from ultimate_x()
    yield from multi_strike()
    yield from hints()
    yield from simulation()


def ultimate_x():
    machine, start = ULTIMATE_X.game.machine, time.perf_counter()
    expected = plain_ultimate_x.solve(machine)
    baseline = time.perf_counter() - start
    assert abs(solution_for(machine).expected_return - expected) < 1e-10
    command = [VP, "analyze", *TEN_LINES, "--feature", "ultimate-x"]
    (seconds,), megabytes = race(command, repeat=5), peak_megabytes(command)
    what = "vp analyze, ten-line Ultimate X"
    measured = f"{baseline / seconds:.1f}x as fast ({seconds:.2f} / {baseline:.1f} s)"
    yield Result(f"{what} / baseline", measured, "10x", 10 * seconds <= baseline)
    yield Result(f"{what}, memory", f"{megabytes:.0f} MB", "under 400 MB", megabytes < 400)


def multi_strike():
    ordinary = [VP, "analyze", "--paytable", "9-6"]
    baseline, seconds = race(ordinary, [*ordinary, "--feature", "multi-strike"])
    yield ratio("vp analyze, Multi-Strike / ordinary", seconds, baseline, 3)


def hints():
    random = Random(1)
    for selection in ULTIMATE_X, MULTI_STRIKE:
        machine = selection.game.machine
        problems = [
            pose(machine, 5, tuple(random.sample(machine.game.deck, 5))) for _ in range(100)
        ]
        slowest = max(best_seconds(lambda p=p: tell_best_hold(judge_hold(p)), 3) for p in problems)
        what = f"a hint in words, slowest of 100, {machine.feature.title}"
        yield Result(what, f"{slowest * 1000:.1f} ms", "5 ms", slowest <= 0.005)


def simulation():
    for feature in "none", "super-times-pay", "ultimate-x":
        command = [VP, "simulate", "--json", *TEN_LINES, "--feature", feature, "--hands", 2_000_000]
        rate = 20_000_000 / race(command, repeat=2)[0]
        what = f"vp simulate, ten lines, feature {feature}"
        yield Result(what, f"{rate:,.0f} lines/s", "2,000,000", rate >= 2e6)
