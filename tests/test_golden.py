"""Files saved by released formats. Never edit or remake one: every later vp must open them."""

import json
import shutil

import pytest

from tests.support import (
    ROOT,
    play_hands,
    read_events,
    read_state,
    registry,
    resumed,
    run_json,
    select,
)
from vp_engine.game.events import TAGS, GameChosen
from vp_engine.log import codec

GOLDEN = ROOT / "tests" / "golden"
FORMAT_1 = GOLDEN / "format-1"
LOGS = sorted(GOLDEN.glob("*/*.log"))
each_log = pytest.mark.parametrize("path", LOGS, ids=lambda path: f"{path.parent.name}/{path.stem}")


def json_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@each_log
def test_it_replays_and_verifies_to_the_same_result(path):
    expected = json_lines(path.with_suffix(".expected"))
    actual = run_json("replay", path) + run_json("verify", path)
    for now, then in zip(actual, expected, strict=True):
        assert {key: now[key] for key in then} == then
    # Only the example plugin, which one log uses, is out of reach here.
    assert all("caribbean" in each or "salvaged" in each for each in actual[-1]["remarks"])


@each_log
def test_it_can_be_played_on(path, log_path):
    shutil.copyfile(path, log_path)
    with resumed(log_path) as session:
        play_hands(session, 2)
    assert read_state(log_path) == session.state
    assert log_path.read_bytes().startswith(path.read_bytes())


def test_what_waited_in_an_earlier_format_comes_back(log_path):
    shutil.copyfile(GOLDEN / "format-2" / "many-machines.log", log_path)
    machines = [each for each in read_events(log_path) if type(each) is GameChosen and each.feature]
    with resumed(log_path) as session:
        play_hands(session, session.state.is_open)
        waiting = {each.carried for each in session.state.waiting}
        carried = set()
        for record in machines:
            session.switch(registry().restore(record))
            carried.add(session.state.hand.carried)
    assert waiting
    assert waiting <= carried


def test_every_kind_of_event_is_covered():
    assert {row["type"] for path in LOGS for row in json_lines(path)} == set(TAGS.values())


@each_log
def test_its_events_are_written_as_before_but_for_the_pays(path):
    checksum = 0
    for seq, line in enumerate(path.read_bytes().splitlines(), 1):
        event, time, following, version = codec.decode(line, seq, checksum)
        written, _ = codec.encode(event, seq, time, checksum)
        if version == codec.FORMAT:
            assert written == line
        else:
            then = json.loads(line, object_hook=for_five_coins)
            assert json.loads(written) | {"vp": version, "sum": then["sum"]} == then
        checksum = following


def for_five_coins(fields):
    if "per_coin" in fields:
        fields["five_coins"] = 5 * fields.pop("per_coin")
    return fields


def test_the_pay_table_file():
    pays = select(paytable=str(FORMAT_1 / "table.toml")).record.pays
    assert [pay.per_coin for pay in pays] == [1200, 50, 25, 8, 5, 4, 3, 2, 1]
    assert pays[0].short_coin == 250
