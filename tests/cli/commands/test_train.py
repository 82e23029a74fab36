import pytest

from tests.engine.stacked import (
    FLUSH_DRAW,
    HIGH_CARD,
    WITH_HIGH_CARD,
    deal,
    logged,
    play,
)
from tests.support import play_hands, read_events, read_state, run, run_json, select, write_log
from vp_engine.game.events import Drilled


def train(log, *flags, stdin=""):
    result = run("train", "--log", log, "--seed", 1, *flags, stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return result


def test_drills_leave_the_game_the_open_hand_and_the_statistics_alone(log_path):
    with logged(log_path) as session:
        play(session, FLUSH_DRAW, (1, 2))
        deal(session, "2c 4d 7h 9s Jc")
    (before,) = run_json("review", log_path)
    result = train(log_path, "--variant", "deuces", stdin="all\nhold 1\nq\n")
    assert "Drill 3: Deuces Wild" in result.stdout
    assert "Your mistake" not in result.stdout
    assert read_state(log_path) == session.state
    (after,) = run_json("review", log_path)
    assert after.pop("training")["drills"] == before.pop("training")["drills"] + 2
    assert after == before


def test_the_dialogue_helps_refuses_and_explains(log_path):
    with logged(log_path) as session:
        play(session, FLUSH_DRAW, (1, 2), bet=2)
    result = train(log_path, stdin="?\npays\n7\nall\n")
    assert "There is no position 7" in result.stderr
    for words in ("(9-6), betting 2", "hold 2 4", "At a bet of 2", "Not quite. Four to a flush"):
        assert words in result.stdout
    (drilled,) = (event for event in read_events(log_path) if isinstance(event, Drilled))
    assert (drilled.origin, drilled.positions, drilled.right) == (1, (), False)


def test_without_a_log_the_default_one_is_started(vp_home):
    result = run("train", "--name", "Ada", "--paytable", "9-6", "--test", 2, stdin="all\nall\n")
    assert "starts a new one" in result.stderr
    assert "Hand 2 of 2" in result.stdout
    state = read_state(vp_home / "vp.log")
    assert (state.start.player, state.game.options) == ("Ada", {"paytable": "9-6"})


def test_a_seed_repeats_the_drills_and_is_not_the_logs(tmp_path):
    first, second = (train(tmp_path / name, stdin="all\n" * 5).stdout for name in "ab")
    assert first == second
    assert read_state(tmp_path / "a").start.seed is None


@pytest.mark.parametrize("selection", [select("stud"), HIGH_CARD.select()])
def test_a_log_in_a_game_without_drills_falls_back_to_the_default(log_path, selection):
    write_log(log_path, 1, selection, variants=WITH_HIGH_CARD)
    result = train(log_path, stdin="all\n")
    assert "There are no drills for" in result.stderr
    assert "Drill 2: Jacks or Better" in result.stdout
    assert read_state(log_path).game == selection.record


@pytest.mark.parametrize(
    "flags",
    [
        ("--variant", "stud"),
        ("--test", 0),
        ("--name", "x" * 300),
        ("--tolerance", "-1"),
        ("--tolerance", "nan"),
        ("--chart", "perfect"),
        ("--paytable", "9-6", "--chart", "simple", "--focus", "99"),
        ("--json",),
    ],
)
def test_a_wrong_call_leaves_no_log(log_path, flags):
    assert run("train", "--log", log_path, *flags).exit_code == 2
    assert not log_path.exists()


def test_a_torn_write_is_set_aside_before_drills_are_saved(log_path):
    write_log(log_path, 2)
    last_line = log_path.read_bytes().splitlines()[-1]
    with log_path.open("ab") as file:
        file.write(last_line[:20])
    assert "set aside" in train(log_path, stdin="all\n").stderr
    assert isinstance(read_events(log_path)[-1], Drilled)


@pytest.mark.slow
def test_a_test_by_the_chart_shows_in_the_progress_and_the_review(log_path):
    flags = "--paytable", "9-6", "--chart", "simple", "--test", 3
    ended = train(log_path, *flags, stdin="hold 1\n" * 3).stdout
    assert "These will come back in your drills:\n  Hand 1, " in ended
    (dollar,) = run_json("train", "--log", log_path, "--progress")
    (quarter,) = run_json("train", "--log", log_path, "--progress", "--coin", "25c", "--speed", 300)
    assert dollar["hourly_cost"] == pytest.approx(8 * quarter["hourly_cost"]) != 0
    assert sum(line["asked"] for line in dollar["lines"]) == 3
    assert [(test["hands"], test["chart"]) for test in dollar["tests"]] == [(3, "simple")]
    assert run_json("review", log_path)[0]["training"]["progress"] == dollar
    for shown in (train(log_path, "--progress"), run("review", log_path)):
        assert "Lines of the simple chart" in shown.stdout
        assert dollar["tests"][0]["time"][:10] in shown.stdout
        assert max(map(len, shown.stdout.splitlines())) <= 80


def test_the_misses_of_a_test_join_the_mistakes_of_a_replay(log_path):
    with logged(log_path) as session:
        play(session, FLUSH_DRAW, (1, 2))
    train(log_path, "--chart", "simple", "--test", 3, stdin="hold 1\n" * 3)
    missed = [e.cards for e in read_events(log_path) if isinstance(e, Drilled) and not e.right]
    hand, *drills = run_json("replay", log_path, "--mistakes", "--drills")
    assert run_json("replay", log_path, "--mistakes") == [hand]
    assert hand["hand"] == 1
    assert [tuple(drill["dealt"]) for drill in drills] == missed != []
    told = run("replay", log_path, "--mistakes").stdout
    assert told.count("Coach: The chart plays line") == len(missed)
    assert len(run_json("replay", log_path)) == 1


def test_a_machine_too_large_to_solve_spoils_no_other_games_drills_or_review(log_path):
    huge = select(paytable="9-6", lines="100", feature="ultimate-x", earns="99-2-2-12-11-7-4-3-2")
    with logged(log_path, bankroll=10_000) as session:
        play(session, FLUSH_DRAW, (1, 2))
        session.switch(huge)
        play_hands(session, 1)
    assert [game["judged"] for game in run_json("review", log_path)[0]["games"]] == [1, 0]
    assert "too many states to solve" in run("train", "--log", log_path).stderr
    assert "Your mistake" in train(log_path, "--lines", 1, "--feature", "none").stdout
