"""Past hands and tests, where a log has a gap or the player's day is not UTC's."""

import time
from unittest.mock import patch

import pytest

from tests.app.memory import MemoryHost, visiting
from tests.support import run, run_json, write_log
from vp_app.words.voice import day_of


def test_stepping_passes_over_a_salvaged_logs_gap_both_ways(log_path, tmp_path):
    write_log(log_path, 450)
    lines, new = log_path.read_bytes().splitlines(keepends=True), tmp_path / "new.log"
    log_path.write_bytes(b"".join([*lines[:30], b"junk\n", *lines[31:]]))
    (report,) = run_json("verify", log_path, "--salvage", new)
    (gap,) = report["salvaged"]["gaps"]
    before, after = gap["first_hand"] - 1, gap["last_hand"] + 1
    with visiting(MemoryHost(data=new.read_bytes())) as page:
        assert page.call("past", hand=before + 1)["hand"] == after
        assert page.call("past", hand=after - 1, backwards=True)["hand"] == before
        found = page.call("past", hand=after, find="mistake", backwards=True)
        assert 0 < found["hand"] <= before


@pytest.fixture
def in_nevada(monkeypatch):
    with monkeypatch.context() as changed:
        changed.setenv("TZ", "PST8")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change its time zone")
@pytest.mark.usefixtures("in_nevada")
def test_an_american_evening_has_its_own_date(log_path):
    evening = "2026-03-02T04:30:00Z"
    assert day_of(evening) == "2026-03-01"
    with patch("vp_engine.log.writer._now", return_value=evening):
        write_log(log_path, 2)
        run("train", "--log", log_path, "--test", 1, "--seed", 1, stdin="none\n")
    for command in (
        ["replay"],
        ["replay", "--mistakes"],
        ["review"],
        ["train", "--progress", "--log"],
    ):
        assert "2026-03-02" not in (said := run(*command, log_path).stdout), command
        assert "2026-03-01" in said or command == ["review"], command
