import pytest

from tests.cli.tui.driver import playing, watching
from tests.support import open_history, registry, run, select, write_log
from vp_app.words.voice import BIG_WIN
from vp_cli.tui import watch_log
from vp_engine.coaching.coach import mistake_in
from vp_engine.errors import InputError


@pytest.fixture(scope="module")
def long_log(tmp_path_factory):
    path = tmp_path_factory.mktemp("watch") / "long.log"
    write_log(path, 700, select("deuces"))
    return path


def numbers(path, matches):
    with open_history(path, registry()) as history:
        return [played.hand.number for played in history.hands() if matches(played)]


def search(player, key):
    player.press(key)
    while "Looking for" in player.text():
        player.wait()


def test_stepping_shows_each_hold_and_each_result_and_writes_nothing(long_log):
    before = long_log.read_bytes()
    with watching(long_log) as player:
        first = player.text()
        assert first.count("HELD") == 2
        player.press("right")
        assert player.text() != first
        player.click("NEXT")
        assert "hand 2 of 700" in player.text()
        player.click("BACK", "BACK", "BACK")
        assert player.text() == first
    assert long_log.read_bytes() == before


def test_going_to_a_hand(long_log):
    with watching(long_log, 650) as player:
        player.press("g", *"701", "enter")
        assert "run from 1 to 700" in player.text()
        player.press(*["backspace"] * 3, *"300", "enter", "up")
        assert "hand 299 of" in player.text()
        player.press("end", " ", " ")
        assert "end of the log" in player.text()


def test_auto_play_runs_until_a_key_stops_it(long_log):
    with watching(long_log) as player:
        player.click("AUTO")
        for _ in range(4):
            player.wait()
        player.click("STOP")
        stopped = player.text()
        player.wait()
        assert player.text() == stopped
        assert "hand 1 of" not in stopped


def test_jumping_to_each_big_win(long_log):
    wins = numbers(long_log, lambda played: played.outcome.amount >= BIG_WIN * played.hand.stake)
    assert wins
    with watching(long_log) as player:
        for number in wins:
            search(player, "w")
            assert f"hand {number} of" in player.text()
        search(player, "w")
        assert "no big win after this hand" in player.text()


def test_jumping_to_a_mistake_shows_the_better_hold(long_log):
    with watching(long_log) as player:
        for number in numbers(long_log, mistake_in)[:5]:
            search(player, "n")
            assert f"hand {number} of" in player.text()
            assert "Coach:" in player.text()


def test_stud_hides_the_dealers_cards_until_the_bet(log_path):
    write_log(log_path, 2, select("stud"))
    with watching(log_path) as player:
        assert "░" in player.text()
        player.press("right")
        assert "░" not in player.text()


def test_an_open_hand_stays_open(log_path):
    with playing(log_path) as player:
        player.press(" ")
    with watching(log_path) as player:
        assert "still open" in player.text()


def test_a_log_without_hands_is_refused(log_path):
    write_log(log_path, 0)
    with (
        open_history(log_path, registry()) as history,
        pytest.raises(InputError, match="no hands yet"),
    ):
        watch_log(history, first_hand=1, mute=False)


def test_missed_drills_are_among_the_mistakes(log_path):
    write_log(log_path, 1)
    run("train", "--log", log_path, "--test", 1, "--seed", 1, stdin="none\n")
    with watching(log_path) as player:
        player.press("right")
        search(player, "n")
        assert "A drill of Jacks or Better" in player.text()
        assert "Coach: Drawing five new cards beats" in player.text()
        search(player, "n")
        assert "no mistake after" in player.text()
        player.press("left")
        assert "hand 1 of 1" in player.text()
