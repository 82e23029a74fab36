"""A plugin written for 1.0.0 keeps working, and so do the logs that 1.0.0 played with it."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support import install_plugin, run, run_json

OLD = Path(__file__).parent / "release_1_0"
each_game = pytest.mark.parametrize("name", ["reds", "super-aces"])


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    install_plugin(tmp_path / "site", "old-plugin", (OLD / "old_plugin.py").read_text())
    monkeypatch.syspath_prepend(tmp_path / "site")


@each_game
def test_it_passes_the_checks(name):
    result = run("plugin", "check", name)
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize(("name", "answers"), [("reds", "h\n\nshow\n"), ("super-aces", "h\n\n")])
def test_its_log_is_checked_in_full_and_plays_on_in_format_3(log_path, name, answers):
    shutil.copy(OLD / f"{name}.jsonl", log_path)
    assert run("resume", log_path, "--coach", "after", stdin=answers).exit_code == 0
    assert [hand["variant"] for hand in run_json("replay", log_path)] == [name] * 3
    for command in "verify", "review":
        result = run(command, log_path)
        assert (result.exit_code, result.stderr) == (0, "")
    assert {json.loads(line)["vp"] for line in log_path.read_bytes().splitlines()} == {1, 3}


def test_its_own_option_keeps_the_flag(log_path):
    run("play", "--variant", "reds", "--lines", 2, "--log", log_path, stdin="Bo\n5\n\nshow\n")
    (hand,) = run_json("replay", log_path)
    assert (hand["bet"], len(hand["final"]), "lines" in hand) == (5, 2, False)


@pytest.mark.parametrize("command", ["analyze", "chart", "bankroll", "train"])
def test_a_game_of_its_own_is_not_taken_for_draw_poker(command):
    result = run(command, "--variant", "reds")
    assert (result.exit_code, "draw poker" in result.stderr) == (2, True)


def test_its_draw_game_gains_lines():
    (one,), (ten,) = (run_json("analyze", "--variant", "super-aces", "--lines", n) for n in (1, 10))
    assert set(one["hands"]) == {"flush", "pair", "nothing"}
    assert (ten["return"], ten["variance"] > one["variance"]) == (
        pytest.approx(one["return"]),
        True,
    )
