import json
from contextlib import nullcontext

import pytest

from tests.support import read_state, run, run_json, write_log
from vp_cli.commands import asking
from vp_engine.log import reader


@pytest.fixture
def damaged(log_path):
    write_log(log_path)
    lines = log_path.read_bytes().splitlines(keepends=True)
    lines[11] = lines[11].replace(b'"amount":', b'"amount":9')
    log_path.write_bytes(b"".join(lines))
    return log_path.read_bytes()


def test_a_sound_log(log_path):
    state = write_log(log_path)
    (report,) = run_json("verify", log_path)
    assert (
        report.items()
        >= {"ok": True, "player": "Alice", "hands": 3, "balance": state.balance}.items()
    )
    assert "line" not in report
    assert "is sound" in run("verify", log_path).stdout


def test_a_long_check_reports_its_progress(log_path, monkeypatch):
    write_log(log_path, 450)
    reports = []
    monkeypatch.setattr(reader, "BLOCK", 10_000)
    monkeypatch.setattr(asking, "progress", lambda _: nullcontext(lambda *it: reports.append(it)))
    assert run("verify", log_path).exit_code == 0
    size = log_path.stat().st_size
    assert 0 < reports[0][0] < reports[1][0] < size
    assert reports[-1] == (size, size)


def test_a_damaged_log(log_path, damaged):
    result = run("verify", log_path, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["ok"], report["line"], report["hands"]) == (1, False, 12, 1)
    assert "--salvage NEW" in result.stderr
    assert log_path.read_bytes() == damaged


def test_salvage_writes_a_playable_log(log_path, damaged, tmp_path):
    new = tmp_path / "new.log"
    assert run("verify", log_path, "--salvage", new).exit_code == 0
    assert new.read_bytes().splitlines()[:11] == damaged.splitlines()[:11]
    assert run("resume", new, stdin="5\n\n").exit_code == 0
    assert read_state(new).hands == 3
    for existing in (new, log_path):
        assert run("verify", log_path, "--salvage", existing).exit_code == 2
    assert (read_state(new).hands, log_path.read_bytes()) == (3, damaged)


def test_a_torn_tail_is_reported_and_left(log_path):
    write_log(log_path)
    torn = log_path.read_bytes()[:-9]
    log_path.write_bytes(torn)
    result = run("verify", log_path)
    assert (result.exit_code, log_path.read_bytes()) == (0, torn)
    assert "unfinished write" in result.stderr


def test_salvage_saves_the_hands_after_a_gap_and_says_which_are_lost(log_path, tmp_path):
    state, new = write_log(log_path, 450), tmp_path / "new.log"
    lines = log_path.read_bytes().splitlines(keepends=True)
    log_path.write_bytes(b"".join([*lines[:3], b"junk\n", *lines[4:]]))
    (report,) = run_json("verify", log_path, "--salvage", new)
    (gap,) = report["salvaged"]["gaps"]
    assert (gap["first_line"], gap["first_hand"]) == (4, 1)
    assert 0 < report["salvaged"]["hands"] == 450 - gap["last_hand"]
    assert report["salvaged"]["balance"] == state.balance
    assert f"damage lost {gap['last_hand']}" in " ".join(run("verify", new).stdout.split())
    held = report["salvaged"]["hands"]
    assert f"{held} hands played" in run("review", new).stdout
    assert run_json("review", new)[0]["total"]["hands"] == held
    lost = run("replay", new, "--hand", 1)
    assert (lost.exit_code, lost.stdout, "lost to damage" in lost.stderr) == (2, "", True)
