"""Start-up, and a lifetime's log."""

import shutil

import attrs
import msgspec

from tests.bench.harness import Result, best_seconds, peak_megabytes, python, race, ratio
from tests.bench.logs import big_log
from tests.support import VP, play_hands, resumed
from vp_engine.game.state import Hand


def bare_json(path):
    return python(
        f"import json\nfor line in open({str(path)!r}, encoding='utf-8'): json.loads(line)"
    )


def play(path):
    # With no input, the game leaves at its first prompt.
    return [VP, "play", "--plain", "--log", path]


def last_ten(path):
    return [VP, "replay", "--last", "10", path]


def hundred_lines(new):
    machine = {"lines": "100", "feature": "ultimate-x", "earns": "2-2-2-12-11-7-4-3-2"}
    hands = 10_000
    path = big_log(hands, seed=1, **machine)
    size = path.stat().st_size / hands
    yield Result("a 100-line hand in the log", f"{size:,.0f} bytes", "at most 2,048", size <= 2048)
    yield ratio("vp play, 10,000 hands of 100 lines / 10 hands", *race(play(path), play(new)), 2)


def hundred_moves(path):
    with resumed(shutil.copy(path, path.with_name("played-on.log"))) as session:
        return best_seconds(lambda: play_hands(session, 50))


def struct_against_attrs():
    """Show why `State` and `Hand` are not attrs classes: reading a hand replaces them 11 times."""
    hand = Hand(1, 1000)
    twin = attrs.make_class("Twin", list(hand.__struct_fields__), frozen=True, slots=True)
    other = twin(*msgspec.structs.astuple(hand))
    quick = best_seconds(lambda: [msgspec.structs.replace(hand, stake=5) for _ in range(10_000)])
    slow = best_seconds(lambda: [attrs.evolve(other, stake=5) for _ in range(10_000)])
    measured = f"{slow / quick:.0f}x ({slow * 100:.1f} / {quick * 100:.2f} microseconds)"
    return Result("replacing a Hand, as an attrs class / as a msgspec struct", measured)


def run():
    small, medium, large = big_log(10), big_log(10_000), big_log(100_000)
    imports, helping, playing = race(
        python("import click, pluggy, attrs"), [VP, "help"], play(small), repeat=21
    )
    yield ratio("vp help / importing click, pluggy and attrs", helping, imports, 2.5)
    yield ratio("vp play to its first prompt / that import", playing, imports, 3)
    for name, command in ("vp play", play), ("vp replay --last 10", last_ten):
        yield ratio(f"{name}, 100,000 hands / 10 hands", *race(command(large), command(small)), 2)

    yield ratio("a move, 100,000 hands / 10,000", hundred_moves(large), hundred_moves(medium), 1.5)
    yield from hundred_lines(small)
    yield struct_against_attrs()

    seeded = big_log(100_000, seed=1)
    verifies = ([VP, "verify", path] for path in (large, seeded, medium))
    full, with_seed, tenth, bare = race(*verifies, bare_json(large), repeat=3)
    yield ratio("vp verify, 100,000 hands / json.loads of each line", full, bare, 5)
    yield ratio("the same, checking every card against a seed", with_seed, bare, 5)
    yield ratio("vp verify, 100,000 hands / 10,000 hands", full, tenth, 10)

    commands = {
        "resume": play,
        "replay": lambda p: [VP, "replay", p],
        "verify": lambda p: [VP, "verify", p],
    }
    for name, command in commands.items():
        less, more = peak_megabytes(command(medium)), peak_megabytes(command(large))
        measured = f"{less:.0f} MB, then {more:.0f} MB"
        met = more < min(100, 1.1 * less)
        yield Result(
            f"memory of {name}, 10,000 and 100,000 hands", measured, "under 100, flat", met
        )
