import re
import subprocess
from itertools import pairwise

import pytest

from tests.support import MACHINES, VP, answer, named, resumed, run, run_json, select, write_log
from vp_engine.log import writer


def test_a_story_not_a_dump(log_path):
    write_log(log_path, 1, select("deuces"), seed=4)
    lines = run("replay", log_path).stdout.splitlines()
    assert lines[0] == "Alice sat down with 1,000 coins, in a game with the seed 4."
    assert lines[4:9] == [
        "Hand 1",
        "  Bet 5. Dealt 8♦ 10♠ 7♠ Q♠ 9♦.",
        "  Held 8♦ 10♠, and drew Q♣ 7♣ 4♣.",
        "  Finished with 8♦ 10♠ Q♣ 7♣ 4♣.",
        "  Queen high; it takes jacks or better. That costs 5 coins. Balance 995.",
    ]
    assert "In 1 hand: 0 won, 0 broke even and 1 lost." in lines[-2]


def test_json_keys(log_path):
    write_log(log_path, 1)
    with resumed(log_path) as session:
        session.switch(select("stud7"))
        answer(session)
        answer(session)
    draw, stud = run_json("replay", log_path)
    shared = {"hand", "variant", "bet", "dealt", "result", "payout", "balance"}
    assert shared | {"held", "final"} <= set(draw)
    assert draw["held"] == draw["dealt"][:2] == draw["final"][:2]
    assert shared <= set(stud)
    assert (stud["hand"], len(stud["dealer"]), "held" in stud) == (2, 7, False)
    assert stud["balance"] == draw["balance"] - stud["bet"] + stud["payout"]


def test_json_has_each_line(log_path):
    write_log(log_path, 12, named("ultimate-x"))
    hands = run_json("replay", log_path)
    for hand, following in pairwise(hands):
        lines = hand["lines"]
        assert (hand["bet"], hand["payout"]) == (30, sum(line["payout"] for line in lines))
        assert [line["final"][:2] for line in lines] == [hand["held"]] * 3
        assert all((line["result"] == "nothing") == (not line["payout"]) for line in lines)
        earned = [line["next_multiplier"] for line in lines]
        assert earned == [line["multiplier"] for line in following["lines"]]
    assert max(line["multiplier"] for hand in hands for line in hand["lines"]) > 1


@pytest.mark.parametrize(
    ("options", "patterns"),
    [
        (MACHINES["ultimate-x"], ["3 lines, Ultimate X", r"Line 3: .*; earns \d+x", r"at \dx: "]),
        (MACHINES["super-times-pay"], ["for a stake of 12", r"Every win pays \dx"]),
        (MACHINES["multi-strike"], ["Stage 1. Bet 20", "Stage 2. Already paid for", "Free Ride"]),
        ({"lines": "100"}, [r"Two Pair on \d+ lines: ", r"\d+ of the 100 lines won"]),
    ],
)
def test_the_story_of_a_machine(log_path, options, patterns):
    write_log(log_path, 40, select(**options))
    story = run("replay", log_path).stdout
    assert [pattern for pattern in patterns if not re.search(pattern, story)] == []
    assert "Line 11" not in story


def test_the_story_ends_with_what_waits(log_path):
    write_log(log_path, 1, select(feature="multi-strike", **{"free-rides": "100-0-0"}))
    assert run("replay", log_path).stdout.endswith("Stage 2 is paid for and waiting.\n")


def test_the_default_log_is_read_when_none_is_named():
    assert "there is no log at" in run("replay").stderr.lower()
    run("play", "--name", "A", stdin="\n\n")
    assert len(run_json("replay")) == run_json("verify")[0]["hands"] == 1


def test_some_hands_are_the_same_as_in_the_whole(log_path, monkeypatch):
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 20)
    state = write_log(log_path, 30)
    whole = run_json("replay", log_path)
    for number in (1, 4, 5, 17, 30):
        assert run_json("replay", log_path, "--hand", number) == [whole[number - 1]]
        assert run_json("replay", log_path, "--last", number) == whole[-number:]
    assert run_json("replay", log_path, "--last", 99) == whole
    assert f"Alice has {state.balance:,} coins." in run("replay", log_path, "--hand", 2).stdout


def test_only_the_mistakes(log_path):
    write_log(log_path, 30, hold=lambda cards: [n for n, c in enumerate(cards, 1) if c.rank > 10])
    shown = run_json("replay", log_path, "--mistakes")
    assert 0 < len(shown) == run_json("review", log_path)[0]["mistakes"] < 30
    assert run("replay", log_path, "--mistakes").stdout.count("Coach:") == len(shown)


def test_an_open_hand_is_reported_and_never_advanced(log_path):
    write_log(log_path, 2)
    log_path.write_bytes(b"".join(log_path.read_bytes().splitlines(keepends=True)[:-2]))
    before = log_path.read_bytes()
    assert "Hand 2 is still open" in run("replay", log_path).stdout
    assert len(run_json("replay", log_path)) == 1
    assert "still open" in run("replay", log_path, "--hand", 2).stderr
    assert log_path.read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--hand 4", "there is no hand 4; the log has 3 hands"),
        ("--last 0", "--last"),
        ("--hand 1 --last 1", "not both"),
        ("--watch", "needs a terminal"),
    ],
)
def test_a_wrong_call(log_path, flags, message):
    write_log(log_path)
    result = run("replay", log_path, *flags.split())
    assert (result.exit_code, message in result.stderr) == (2, True)


@pytest.mark.parametrize("flags", ["", "--hand 1", "--last 1", "--json"])
def test_damage_anywhere_is_refused(log_path, flags):
    write_log(log_path)
    lines = log_path.read_text().splitlines(keepends=True)
    lines[7] = lines[7].replace('"amount":5', '"amount":1')
    log_path.write_text("".join(lines))
    result = run("replay", log_path, *flags.split())
    assert (result.exit_code, "damaged at line 8" in result.stderr) == (1, True)


def test_a_closed_pipe_ends_quietly(log_path):
    write_log(log_path, 2000)
    command = [VP, "replay", log_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as replay:
        replay.stdout.readline()
        replay.stdout.close()
        assert replay.stderr.read() == b""
    assert replay.returncode == 0
