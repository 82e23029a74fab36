from random import Random

import pytest
from textual import events

from tests.cli.tui.driver import key_event, playing
from tests.support import read_events, read_state, write_log
from vp_app.cues import Cue, Win
from vp_app.settings import Settings
from vp_cli.shell.computer import saved_settings
from vp_engine.errors import LogError
from vp_engine.game import events as ev
from vp_engine.log.writer import LogWriter

MOVES = ev.BetPlaced | ev.Held | ev.ActionTaken
LOSING_SEED = 2
"""Drawing five new cards loses the first hand."""
DRAW_GAMES = ["jacks", "bonus-deuces", "double-joker", "super-double-double-bonus"]


def moves(path):
    return [event for event in read_events(path) if isinstance(event, MOVES)]


@pytest.mark.parametrize("variant", DRAW_GAMES)
def test_each_draw_game_by_keys_and_by_mouse_with_its_pays_in_view(log_path, variant):
    with playing(log_path, variant) as player:
        player.press("+", " ", "1", "3", "enter")
        player.click("▐ - ▌", "DEAL", "2 discard", "5 discard", "DRAW")
        screen = player.text()
    assert moves(log_path) == [ev.BetPlaced(6), ev.Held((1, 3)), ev.BetPlaced(5), ev.Held((2, 5))]
    state = read_state(log_path)
    assert f" {state.balance:,} " in screen
    assert all(pay.label in screen for pay in state.game.pays)


@pytest.mark.parametrize(("variant", "rounds"), [("stud", 5), ("stud7", 3)])
def test_a_deck_of_stud_by_keys_and_by_mouse(log_path, variant, rounds):
    with playing(log_path, variant) as player:
        player.click("DEAL", "─ BET ─", " 2 ", " 7 ", "OK", "BET")
        assert f"{rounds - 1} rounds left" in player.text()
        player.wait()
        player.type(" 130 " * (rounds - 1))
        assert "That was the deck" in player.words()
        player.click("NEW DECK")
        assert "You have" in player.text()
    assert moves(log_path) == [ev.BetPlaced(27), *[ev.BetPlaced(130)] * (rounds - 1)]
    assert ev.Shuffled() in read_events(log_path)


def test_the_arrow_keys_choose_cards(log_path):
    with playing(log_path) as player:
        player.press(" ", "right", "up", "right", "up", "down", "left", "left", "up")
        assert "▸5  HELD◂" in player.text()
        player.press("enter")
    assert moves(log_path)[-1] == ev.Held((1, 5))


def test_keys_and_clicks_sent_at_once_are_taken_in_order_even_through_menus(log_path):
    with playing(log_path, settings=Settings()) as player:
        player.press(" ")
        player.wait()
        second, fourth, again = map(player.click_event, ("2 discard", "4 discard", "4 discard"))
        later = map(key_event, (" ", *"gdeuces", "enter", "enter", "7", " ", "y", "3", " "))
        player.send(key_event("1"), second, fourth, again, *later, gap=0)
    assert moves(log_path)[1:] == [ev.Held((1, 2)), ev.BetPlaced(7), ev.Held((3,))]
    assert read_state(log_path).game.variant == "deuces"


def test_a_bounced_deal_key_keeps_the_hand(log_path):
    with playing(log_path) as player:
        player.click("DEAL")
        player.click("DRAW", gap=0.1)
        assert moves(log_path) == [ev.BetPlaced(5)]
        assert "That was quick" in player.text()
        player.press(" ", gap=1)
    assert moves(log_path)[-1] == ev.Held(())


@pytest.mark.parametrize(("gap", "is_dealt"), [(0, True), (0.01, True), (0.02, False), (0.2, True)])
def test_a_bounced_draw_key_leaves_the_result_on_show(log_path, gap, is_dealt):
    with playing(log_path) as player:
        player.press(" ", "1", " ")
        player.press(" ", gap=gap)
    assert read_state(log_path).is_open == is_dealt


def test_a_double_click_on_draw_leaves_the_result_on_show(log_path):
    with playing(log_path) as player:
        player.press(" ", "1")
        player.click("DRAW")
        player.click("DEAL", gap=0.12)
    assert moves(log_path) == [ev.BetPlaced(5), ev.Held((1,))]


def test_a_buy_in_is_no_gain_on_the_graph(log_path):
    with playing(log_path, seed=LOSING_SEED, bankroll=5) as player:
        player.press(" ", "y", " ", " ", " ", " ")
        assert f"LAST 2: {read_state(log_path).balance - 1005:+}" in player.text()


def test_a_name_with_wide_letters_folds_between_words(log_path):
    with playing(log_path, name="[b]Al 漢字🎰") as player:
        assert "Good luck!" in player.words()


@pytest.mark.parametrize("variant", ["jacks", "stud"])
def test_a_held_deal_key_deals_once(log_path, variant):
    with playing(log_path, variant) as player:
        player.press(" ")
        player.press(" ", gap=0.66)
        player.type(" " * 60, gap=0.04)
    state = read_state(log_path)
    assert (state.hands, state.is_open) == (0, True)


def test_a_first_run_by_mouse_alone(log_path):
    with playing(log_path, None, name=None) as player:
        player.click(" B ", " O ", " X ", "Delete", " B ", "OK", "Deuces Wild  ", "nsud  ")
        assert "Welcome, Bob!" in player.text()
        player.click("? help")
        assert "Every two is wild" in player.words()
        player.click("esc close", "q quit")
        assert player.has_left
    state = read_state(log_path)
    assert (state.start.player, state.game.options) == ("Bob", {"paytable": "nsud"})


def test_leaving_at_the_first_question_starts_no_game(log_path):
    with playing(log_path, None, name=None) as player:
        player.press("q", "escape")
        assert player.has_left
    assert not log_path.exists() or not log_path.read_bytes()


def test_a_name_is_only_text(log_path):
    with playing(log_path, name=None) as player:
        player.press(*"[/x] 山田", "enter")
        assert "Welcome, [/x] 山田!" in player.text()


def test_a_refused_bet_says_why_and_changes_nothing(log_path):
    with playing(log_path) as player:
        player.type("51 ")
        assert "The largest bet is 50 coins." in player.text()
        player.press("b", "z", "enter")
        assert "'z' is not a whole number" in player.text()
        player.press("escape", " ")
    assert moves(log_path) == [ev.BetPlaced(5)]


@pytest.mark.parametrize("keys", ["24", ["right", "up"], "1"])
def test_hold_keys_pressed_between_hands_cannot_change_the_bet_unseen(log_path, keys):
    with playing(log_path, paytable="9-6") as player:
        player.press(*keys, " ")
        assert "Change your bet from 5 to" in player.words()
        assert ("pays 250 a coin" in player.words()) == (keys == "1")
        player.press(" ", " ")
    assert moves(log_path) == [ev.BetPlaced(5)]


def test_alt_with_a_key_does_nothing(log_path):
    with playing(log_path) as player:
        player.send(events.Key("alt+x", "x"))
    assert moves(log_path) == []


def test_a_hint_is_offered_only_where_there_is_one(log_path):
    with playing(log_path) as player:
        assert "h hint" not in player.text()
        player.press(" ")
        assert "h hint" in player.text()


def test_a_hint_arrives_by_itself_and_holds_are_scored(log_path):
    with playing(log_path, feature="super-times-pay", in_background=True) as player:
        player.press(" ", " ", " ", "h")
        while "Coach: Hold" not in player.text():
            assert "One moment" in player.text()
            player.wait()
        assert "0/1 right" in player.text()


def test_the_review_goes_over_the_whole_log(log_path):
    write_log(log_path, 8)
    with playing(log_path, None) as player:
        player.click("r review")
        while "Going over" in player.text():
            player.wait()
        assert "8 hands played" in player.words()


def test_pays_that_look_misread_are_the_first_thing_said(log_path):
    with playing(log_path, paytable="4000-250-125-45-30-20-15-10-5") as player:
        assert "Jacks or Better (9-6)" in player.words()


def test_a_tally_is_priced_at_the_bet_that_won_it(log_path):
    with playing(log_path, lines="100", bankroll=500) as player:
        player.press(" ", "y", "2", "4", " ")
        assert "Pays for a bet of 5" in player.text()
        player.press("-")
        assert "Pays for a bet of 1" in player.text()


def test_the_bet_stays_in_view_with_the_largest_bankroll(log_path):
    with playing(log_path, "stud7", bankroll=10**12) as player:
        player.press(*" 500000000000  333333333333")
        assert "─ BET ─" in player.text()


def test_the_pays_follow_the_bet(log_path):
    with playing(log_path, paytable="9-6") as player:
        assert "4,000" in player.text()
        player.press("-")
        assert "Royal Flush 1,000" in player.words()


def test_max_bet_asks_only_when_it_is_all_in(log_path):
    with playing(log_path, bankroll=60, seed=LOSING_SEED) as player:
        player.press("x", " ", "x")
        assert "All in?" in player.text()
        player.press("enter")
        assert moves(log_path) == [ev.BetPlaced(50), ev.Held(())]
        player.press("x", "y")
    assert read_state(log_path).balance == 0


def test_a_player_with_no_coins_can_buy_in(log_path):
    with playing(log_path, bankroll=5, seed=LOSING_SEED) as player:
        player.press(" ", "y", " ")
        assert "out of coins" in player.text()
        player.click("BUY IN")
    assert read_state(log_path).balance == 1000


def test_a_game_chosen_in_a_hand_starts_after_it(log_path):
    with playing(log_path) as player:
        player.press(" ", "1", "g")
        player.click("Five-Card Stud", "smart  ")
        assert "starts after this hand" in player.text()
        player.click("DRAW", "NEW GAME")
        assert "Ranks and kickers break ties" in player.words()
    assert moves(log_path)[-1] == ev.Held((1,))
    assert read_state(log_path).game.options == {"scoring": "smart"}


def test_the_menu_keeps_a_table_of_the_players_own(log_path):
    with playing(log_path, paytable="900-50-25-9-6-4-3-2-1") as player:
        player.press("g", "enter", "enter")
        assert "is the game already" in player.text()


def test_a_resumed_log_shows_its_hand_and_its_graph_and_takes_new_flags(log_path):
    write_log(log_path, 8)
    with playing(log_path, None) as player:
        assert "Welcome back" in player.text()
        assert "LAST 8:" in player.text()
    with playing(log_path, "stud") as player:
        assert "DEALER" in player.text()


def test_the_coach_hints_warns_and_comments(log_path):
    with playing(log_path, settings=Settings(coach="warn", animations=False)) as player:
        player.press(" ", "1", " ")
        assert "✓ BEST" in player.text()
        player.press(" ", gap=0.05)
        assert moves(log_path) == [ev.BetPlaced(5)]
        player.press("h")
        assert "Coach: Hold" in player.text()
        player.press(" ", "e")
        assert "The best gains on" in player.words()
    assert {ev.Coached("warning"), ev.Coached("hint"), ev.Held((1,))} <= {
        event for event in read_events(log_path) if isinstance(event, ev.Coached | ev.Held)
    }


def test_the_coach_gives_the_odds_in_stud(log_path):
    with playing(log_path, "stud") as player:
        player.press("c", " ")
        assert "Coach: The odds" in player.text()


def test_settings_change_at_once_and_are_remembered(log_path):
    with playing(log_path) as player:
        dark = player.strips()
        player.press("s", "m", "o")
        player.click("Theme", "Four-colour", "Coach", "Animations", "esc back")
        player.wait()
        player.settle()
        assert [strip.text for strip in player.strips()] == [strip.text for strip in dark]
        assert player.strips() != dark
        assert (player.app.window.speaker.effects, player.app.window.speaker.music) == (False, True)
    assert saved_settings() == Settings("after", False, True, "light", True, True)


def test_each_move_has_its_sound(log_path):
    with playing(log_path, paytable="acme", seed=LOSING_SEED) as player:
        player.type("+ 11 ")
        assert player.sounds == [Cue.BET, Cue.DEAL, Cue.HOLD, Cue.RELEASE, Cue.DRAW, Cue.LOSS]
        for _ in range(10):
            player.press(" ", "1", "2", " ")
        assert Win in map(type, player.sounds)


def test_cards_turn_over_in_time_or_at_the_next_key(log_path):
    with playing(log_path, settings=Settings()) as player:
        player.press(" ")
        assert "discard" not in player.text()
        player.wait(0.12)
        assert player.text().count("discard") == 2
        player.press("5", gap=0)
        assert "5  HELD" in player.text()


def test_a_big_win_counts_up_sparkles_and_survives_a_bounce(log_path):
    with playing(log_path, paytable="400-50-25-25-25-25-25-25-25", settings=Settings()) as player:
        player.press(" ", " ")
        player.wait(0.5)
        assert "✦" in player.text()
        assert "1,120" not in player.text()
        player.press(" ", gap=0)
        assert "1,120" in player.text()
    assert not read_state(log_path).is_open


def test_a_missing_audio_device_is_mentioned_once_for_a_moment(log_path):
    with playing(log_path) as player:
        player.app.window.speaker._on_silence("No sound today.")
        player.wait(1)
        assert "No sound today." in player.text()
        player.wait()
        assert "No sound today." not in player.text()
    with playing(log_path, settings=saved_settings()) as player:
        player.app.window.speaker._on_silence("No sound today.")
        player.wait(1)
        assert "No sound today." not in player.text()


def test_a_small_window_says_so_and_takes_no_bets(log_path):
    with playing(log_path) as player:
        before = player.text()
        player.resize(60, 20)
        assert "too small" in player.text()
        player.press(" ")
        player.resize(80, 24)
        assert player.text() == before


def test_a_log_that_cannot_be_written_ends_the_app_and_is_raised(log_path, monkeypatch):
    def fail(*_):
        raise LogError("the disk is full")

    with playing(log_path) as player:
        monkeypatch.setattr(LogWriter, "append", fail)
        player.press(" ")
        assert player.has_left
    monkeypatch.setattr(player.app, "run", lambda: None)
    with pytest.raises(LogError, match="disk is full"):
        player.app.play()


@pytest.mark.parametrize("seed", range(3))
def test_random_keys_and_clicks_leave_a_sound_log(log_path, seed):
    chance = Random(seed)
    keys = [*"      12345690+-bcegghmnosxy?²", "enter", "escape", "escape", "backspace", "end"]
    keys += ["left", "right", "up", "down", "pagedown"]
    with playing(log_path, bankroll=40, settings=Settings()) as player:
        for _ in range(500):
            x, y = chance.randrange(80), chance.randrange(23)  # The footer could quit.
            click = events.MouseDown(None, x, y, 0, 0, 1, False, False, False)
            event = click if chance.random() < 0.3 else key_event(chance.choice(keys))
            player.send(event, gap=chance.choice((0, 0.2, 1)))
        assert player.app.is_running
    assert read_state(log_path).hands > 3
