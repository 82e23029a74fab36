"""The solver, the stud odds and the simulation."""

import numpy as np

from tests.bench.harness import Result, best_seconds, peak_megabytes, python, race, ratio
from tests.bench.plain_textbook import PlainTextbook
from tests.engine.solver.games import ONE_EYED_JACKS, SPADE_ROYAL
from tests.support import VP, registry, select
from vp_engine.api import DrawVariant, parse_cards
from vp_engine.solver.counting.by_rank import ByRank
from vp_engine.solver.counting.rules import DrawRules
from vp_engine.solver.counting.textbook import Textbook
from vp_engine.solver.holds import Solver, solver_for

IMPORTS = python("import click, pluggy, attrs, numpy")
JACKS = select(paytable="9-6").game


def run():
    yield from whole_process()
    yield from one_more_table()
    yield from one_hand()
    yield from stud()
    yield from simulation()


def whole_process():
    """Try every table briefly, then time the slowest with care."""
    commands = [
        [VP, "analyze", "--variant", variant.name, "--paytable", table.name]
        for variant in registry()
        if isinstance(variant, DrawVariant)
        for table in variant.tables
    ]
    trials = race(*commands, repeat=2)
    slowest = [commands[place] for place in np.argsort(trials)[-3:]]
    baseline, *times = race(IMPORTS, *slowest)
    yield ratio(f"vp analyze, slowest of {len(commands)} tables / imports", max(times), baseline, 2)
    megabytes = max(map(peak_megabytes, slowest))
    yield Result("vp analyze, memory", f"{megabytes:.0f} MB", "under 150 MB", megabytes < 150)


def solving_time(method, game, expected):
    """Time a solver that has cached nothing about these pays."""

    def solve():
        assert Solver(method(DrawRules.of(game, 5))).expected_return == expected

    return best_seconds(solve, 15 if method is ByRank else 5)


def speed_up(seconds, baseline):
    return f"{baseline / seconds:.1f}x as fast ({seconds * 1000:.1f} / {baseline * 1000:.0f} ms)"


def one_more_table():
    plain = PlainTextbook(JACKS)
    expected, baseline = plain.expected_return(), best_seconds(plain.expected_return)
    quick, tuned = (solving_time(method, JACKS, expected) for method in (ByRank, Textbook))
    what = "one more table"
    yield Result(what, f"{quick * 1000:.1f} ms", "35 ms", quick <= 0.035)
    yield Result(f"{what} / baseline", speed_up(quick, baseline), "20x", 20 * quick <= baseline)
    yield Result(f"{what} / vp's own textbook method", speed_up(quick, tuned))
    for name, game in ("a royal in spades", SPADE_ROYAL), ("one-eyed jacks", ONE_EYED_JACKS):
        plain = PlainTextbook(game)
        seconds = solving_time(Textbook, game, plain.expected_return())
        same_game = best_seconds(plain.expected_return)
        yield ratio(f"{name} / baseline on that game", seconds, same_game, 1.5)
        yield Result(f"{name} / baseline on 9-6", f"{seconds / baseline:.2f}x")


def one_hand():
    cards = parse_cards("Ks Jh Th 7s 5c")
    solver, plain = solver_for(JACKS), PlainTextbook(JACKS)
    totals = plain.totals()

    def textbook_values():
        return plain.values(totals, plain.sets.subsets(np.sort(solver.encode([cards])).T))

    holds = best_seconds(lambda: solver.holds(cards), 500)
    values = best_seconds(lambda: solver.values(solver.encode([cards])), 500)
    baseline = best_seconds(textbook_values, 500)
    yield Result("32 holds, as sorted fractions", f"{holds * 1e6:.0f} us", "200 us", holds <= 2e-4)
    yield Result(
        "32 values / baseline with its sums ready",
        f"{values / baseline:.2f}x ({values * 1e6:.0f} / {baseline * 1e6:.0f} us)",
    )


def stud():
    game, cards = select("stud7", scoring="smart").game, parse_cards("8c 8d Kh 5s 3c 2d Ts")
    seconds = best_seconds(lambda: game.odds(cards, ()))
    yield Result("stud odds, seven cards", f"{seconds * 1000:.1f} ms", "300 ms", seconds <= 0.3)


def simulation():
    short, long = ([VP, "simulate", "--json", "--hands", hands] for hands in (500_000, 5_000_000))
    rate = 5_000_000 / race(long, repeat=2)[0]
    yield Result("vp simulate, whole process", f"{rate:,.0f} hands/s", "1,000,000", rate >= 1e6)
    before, after = peak_megabytes(short), peak_megabytes(long)
    growth = f"{before:.0f} MB, then {after:.0f} MB"
    yield Result("vp simulate, memory at 10x the hands", growth, "flat", after < 1.1 * before)
