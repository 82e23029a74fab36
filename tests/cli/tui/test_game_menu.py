import re

from tests.cli.tui.driver import playing
from tests.support import read_state


def test_typing_finds_a_game_by_its_nickname(log_path):
    with playing(log_path) as player:
        player.press(*"gzz")
        assert "Nothing has that name" in player.text()
        player.press("enter", "escape", "z", "backspace", *"ddb")
        assert "Deuces" not in player.text()
        player.press("enter", "enter")
    assert read_state(log_path).game.variant == "double-double-bonus"


def test_each_table_shows_its_return_and_the_last_one_used_is_offered(log_path):
    with playing(log_path, "deuces", paytable="nsud") as player:
        player.press(*"gjacks", "enter", "enter", *"gdeuces", "enter")
        player.await_returns()
        assert "▸ nsud 99.73% 5 coins a hand 800-200-25" in player.words()
        player.press("end")
        assert "far more than any casino" in player.words()


def test_the_menu_opens_on_this_machine_however_far_down_its_game_is(log_path):
    with playing(log_path, "joker") as player:
        player.press("g")
        assert "Lines… 1" in player.words()
        player.press("enter")
        assert " Pay table " in player.text()


def test_lines_and_a_feature_by_mouse(log_path):
    with playing(log_path, paytable="8-6") as player:
        player.click("g games", "Feature…", "Ultimate X", "10 lines")
        assert "STAKE" in player.text()
        assert read_state(log_path).game.machine_name.endswith("10 lines, Ultimate X")
        player.click("g games", "Feature…", "None  ", "g games", "Lines…", "50 lines")
    assert read_state(log_path).game.machine_name == "Jacks or Better (8-6), 50 lines"


def test_odds_that_vp_does_not_know_are_asked_for(log_path):
    with playing(log_path, "tens") as player:
        player.click("g games", "Feature…", "Multi-Strike")
        assert "From the glass" in player.text()
        player.press(*"7-7", "enter")
        assert read_state(log_path).game.feature is None
        player.press(*"-6.5", "enter")
    assert read_state(log_path).game.feature.name == "multi-strike"


def test_a_machine_is_named_from_its_glass_and_played(log_path):
    with playing(log_path, "stud") as player:
        player.click("g games", "Enter its pays…")
        player.press(*"4000-250-125-45-30-20-15-10-5", "enter")
        player.await_returns()
        assert "Jacks or Better (9-6) 99.54%" in player.words()
        player.press("enter")
    game = read_state(log_path).game
    assert (game.variant, game.options) == ("jacks", {"paytable": "9-6"})


def test_pays_that_fit_several_machines_ask_which(log_path):
    with playing(log_path) as player:
        player.click("g games", "Enter its pays…")
        player.press(*"Deuces Wild 15/9", "enter")
        assert player.text().count("Deuces Wild (") > 1
        assert read_state(log_path).game.variant == "jacks"
        player.press("enter")
    assert read_state(log_path).game.variant == "deuces"


def test_set_up_shows_the_very_machines_return_and_its_figures_can_be_changed_back(log_path):
    with playing(log_path, paytable="9-6", lines="3") as player:
        player.click("g games", "Feature…")
        player.await_returns()
        assert "Ultimate X 100.45% 30 coins a hand, 10 a line" in player.words()
        player.click("Ultimate X", "enter choose", "g games", "Its figures…")
        usual = read_state(log_path).game
        player.press(*"9-2-2-12-11-7-4-3-2", "enter")
        assert read_state(log_path).game != usual
        player.click("g games", "Its figures…")
        player.press(*["backspace"] * 19, "enter")
    assert read_state(log_path).game == usual


def test_a_machine_where_multipliers_wait_is_a_click_away(log_path):
    with playing(log_path, paytable="8-6", lines="10", feature="ultimate-x", seed=3) as player:
        player.press(*" 23 ")
        left = read_state(log_path)
        player.press(*"gstud", "enter", "enter")
        player.click("g games")
        assert "Where something waits" in player.text()
        player.click("8-6, 10 lines")
    assert read_state(log_path).hand.carried == left.hand.carried != (1,) * 10


def test_streaks_are_asked_for_with_an_example_that_works(log_path):
    with playing(log_path, "deuces", paytable="nsud") as player:
        player.click("g games", "Feature…")
        assert "Quick Quads not available" in player.words()
        player.click("Bonus Streak")
        example = re.search(r"2-4-8/\S+", player.words())[0]
        player.press(*example, "enter")
        assert "Bonus Streak" in player.text().splitlines()[0]
