"""Bonus Streak. With --ten-lines, the baseline solves ten lines too, which takes many minutes."""

import os
import shutil
import sys
import time
from itertools import islice
from pathlib import Path
from random import Random

from tests.bench import plain_bonus_streak
from tests.bench.harness import Result, best_seconds, peak_megabytes, race, ratio
from tests.support import VP, select
from vp_app.words.advice import tell_best_hold
from vp_engine.coaching.coach import judge_hold
from vp_engine.coaching.drills.deals import situations
from vp_engine.draw.game import HoldProblem
from vp_engine.solver.machines.solution import solution_for

ORDINARY = [VP, "analyze", "--paytable", "9-6"]
TABLES = {3: "9-5", 5: "9-5", 10: "8-6"}
MOST = {3: 3, 5: 5, 10: 60}


def run():
    for lines in TABLES:
        yield from analysis(lines)
    yield from hints()
    for lines in TABLES:
        hands = 20_000_000 // lines
        rate = hands * lines / race(command("simulate", lines, "--hands", hands), repeat=2)[0]
        yield Result(
            f"vp simulate, {lines} lines", f"{rate:,.0f} lines/s", "1,000,000", rate >= 1e6
        )


def command(name, lines, *more):
    options = "--paytable", TABLES[lines], "--lines", lines, "--feature", "bonus-streak"
    return [VP, name, *options, *more]


def machine_on(lines):
    return select(paytable=TABLES[lines], lines=str(lines), feature="bonus-streak").game.machine


def forget():
    shutil.rmtree(Path(os.environ["VP_HOME"], "cache"), ignore_errors=True)


def analysis(lines):
    analyze, what, rounds = command("analyze", lines), f"vp analyze, {lines} lines", []
    for _ in range(3):
        forget()
        rounds.append(race(ORDINARY, analyze, analyze, repeat=1))
    ordinary, seconds, again = map(min, zip(*rounds, strict=True))
    yield ratio(f"{what} / ordinary", seconds, ordinary, MOST[lines])
    yield ratio(f"{what}, from the cache / ordinary", again, ordinary, 2)
    low, high = solution_for(machine_on(lines)).long_run().bracket
    yield Result(f"{what}, the return's bracket", f"{high - low:.1e}", "1e-7", high - low <= 1e-7)
    if lines == 10:
        forget()
        megabytes = peak_megabytes(analyze)
        yield Result(f"{what}, memory", f"{megabytes:.0f} MB", "under 1 GB", megabytes < 1000)
        vulture = race(command("vulture", lines), repeat=1)[0]
        yield Result(f"vp vulture, {lines} lines, after that", f"{vulture:.1f} s")
    if lines == 5 or (lines == 10 and "--ten-lines" in sys.argv):
        start = time.perf_counter()
        expected = plain_bonus_streak.solve(machine_on(lines))
        baseline = time.perf_counter() - start
        assert low - 3e-6 <= expected <= high + 1e-7
        measured = f"{baseline / seconds:.0f}x as fast ({seconds:.2f} / {baseline:.0f} s)"
        yield Result(f"{what} / baseline", measured)


def hints():
    machine, random = machine_on(10), Random(1)
    problems = [
        HoldProblem(machine, 5, tuple(random.sample(machine.game.deck, 5)), carried)
        for carried, _ in islice(situations(machine, 5, random), 100)
    ]
    slowest = max(best_seconds(lambda p=p: tell_best_hold(judge_hold(p)), 3) for p in problems)
    what = "a hint in words, slowest of 100, 10 lines"
    yield Result(what, f"{slowest * 1000:.1f} ms", "10 ms", slowest <= 0.01)
