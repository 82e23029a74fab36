import pytest

from tests.engine.stacked import logged, play
from tests.support import read_state, run, run_json, select
from vp_variants.stud import Stud

HAND = "Ks Jh Th 7s 5c"
ULTIMATE_X = ("hint", "--paytable", "8-6", "--feature", "ultimate-x", "--lines", 3, HAND)
MULTI_STRIKE = ("hint", "--paytable", "9-6", "--feature", "multi-strike", "Kh Qd 4c 4s 9h")
STUD = ("hint", "--variant", "stud", "8c 8d Kh 5s 3c")


def test_json_lists_every_hold_best_first():
    (answer,) = run_json("hint", "--paytable", "9-6", *HAND.split())
    values = [hold["ev"] for hold in answer["holds"]]
    assert len(values) == 32
    assert values == sorted(values, reverse=True)
    assert answer["holds"][0]["hold"] == ["Jh", "Th"]
    assert values[0] == pytest.approx(0.4968239285)
    assert answer["chances"]["royal_flush"] == pytest.approx(1 / 16_215)


def test_words_give_the_advice_and_the_chances_in_ascii():
    shown = run("hint", "--paytable", "9-6", HAND, charset="ascii").stdout
    assert "Hold Jh Th: two to a royal flush." in shown
    assert "1 in 16,215" in shown


def test_ties_are_marked():
    assert run("hint", "9c 9d 9h 9s Kc").stdout.count("tied best") == 2


def test_a_short_bet_lowers_the_royal():
    (answer,) = run_json("hint", "--paytable", "9-6", "--bet", 1, "Ah Kh Qh Jh Th")
    assert answer["holds"][0]["ev"] == 250


def test_hands_come_from_standard_input():
    answers = run_json("hint", "--variant", "double-joker", stdin=f"{HAND}\n\nJk Jk 3c 8d Kh\n")
    assert [answer["cards"][0] for answer in answers] == ["Ks", "Jk"]


def test_a_penalty_card_is_named():
    penalised = "hint", "--paytable", "9-6", "Ks Jh Th 6s 5h"
    assert run_json(*penalised)[0]["penalties"] == ["5h"]
    assert run_json("hint", "--paytable", "9-6", HAND)[0]["penalties"] == []
    assert "5h is a penalty card" in run(*penalised, charset="ascii").stdout


@pytest.mark.parametrize("hand", [("hint", "--variant", "ddb", "Ac 3d 9h 7s 5c"), MULTI_STRIKE])
def test_the_answer_stays_on_a_small_terminal(hand, monkeypatch):
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    assert len(run(*hand).stdout.splitlines()) <= 22
    assert len(run(*hand, "--all").stdout.splitlines()) > 32


@pytest.mark.parametrize(
    ("variant", "typed", "read"),
    [
        ("deuces", "W 2 2c wild Ah", "2d 2h 2c 2s Ah"),
        ("deuces", "W-2-Qs-Js-9d", "2c 2d Qs Js 9d"),
        ("jacks", "10 ♥ Ks Qs Js 9d", "Th Ks Qs Js 9d"),
        ("double-joker", "w,W,3c,8d,Kh", "Jk Jk 3c 8d Kh"),
    ],
)
def test_a_wild_card_needs_no_suit(variant, typed, read):
    assert run_json("hint", "--variant", variant, typed)[0]["cards"] == read.split()


def test_multipliers_are_listed_or_summed():
    (answer,) = run_json(*ULTIMATE_X, "--multipliers", "1,12,1")
    assert [answer] == run_json(*ULTIMATE_X, "--multipliers", 14) != run_json(*ULTIMATE_X)
    values = [hold["ev"] for hold in answer["holds"]]
    assert values == sorted(values, reverse=True)
    assert all(0 <= hold["later"] <= hold["ev"] for hold in answer["holds"])


def test_the_stage_and_a_free_ride_change_the_hold():
    flags = ("--stage", 2), ("--stage", 4), ("--stage", 2, "--roll", "Free Ride")
    held = [run_json(*MULTI_STRIKE, *each)[0]["holds"][0]["hold"] for each in flags]
    assert held == [["Kh", "Qd"], ["4c", "4s"], ["4c", "4s"]]


def test_a_log_gives_the_game_and_what_waits(log_path):
    selection = select(paytable="8-6", lines="3", feature="ultimate-x")
    with logged(log_path, selection) as session:
        play(session, "Jc Jd 4c 7h 9s", (1, 2, 3, 4, 5))
    waiting = sum(read_state(log_path).hand.carried)
    assert waiting == 6
    typed = run_json(*ULTIMATE_X, "--multipliers", waiting)
    assert run_json("hint", HAND, "--log", log_path) == typed
    assert run_json(*ULTIMATE_X, "--log", log_path) == typed
    plain = run_json("hint", HAND, "--log", log_path, "--feature", "none")
    assert plain == run_json("hint", HAND, "--paytable", "8-6")


def test_stud_gives_the_odds():
    (answer,) = run_json(*STUD)
    assert answer["win"] == 765_974 / 1_533_939
    assert answer["win"] + answer["draw"] + answer["lose"] == pytest.approx(1)
    assert "The odds favour you" in run(*STUD).stdout
    assert "A bet of 10 expects +4.23 coins." in run(*STUD, "--bet", 10).stdout
    assert "Bet the least" in run("hint", "--variant", "stud", "2c 4d 7h 9s Jc").stdout


def test_seen_cards_leave_the_deck():
    (answer,) = run_json(*STUD, "--seen", "Ah Ad", "--seen", "As")
    assert sum(answer["ways"].values()) == 1_086_008  # Five of 44.


def test_a_game_without_odds_says_so(monkeypatch):
    monkeypatch.setattr(Stud, "odds", lambda *_: None)
    result = run(*STUD)
    assert result.exit_code == 2
    assert "stud does not work out the odds" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("hint", "Ks Jh"), "has 5 cards"),
        (("hint", HAND, "--seen", "2c"), "--seen is for stud"),
        (("hint", HAND, "--bet", 51), "from 1 to 50"),
        (("hint", "W 3c 4c 5c 6c"), "this game has none"),
        (("hint", "2 3c 4c 5c 6c"), "'2' is not a card"),
        (("hint", "--variant", "joker", "W W 4c 5c 6c"), "more wild cards"),
        (("hint", "--variant", "deuces-and-joker", "W 3c 4c 5c 6c"), "write Jk"),
        (("hint", HAND, "--multipliers", 3), "only a machine with a feature"),
        ((*ULTIMATE_X, "--multipliers", "1,5,1"), "is 1, 2, 3, 4, 7, 11 or 12, not 5"),
        ((*ULTIMATE_X, "--multipliers", "4,4,1,1"), "4 lines, but this machine has 3"),
        ((*ULTIMATE_X, "--multipliers", 2), "cannot add up to 2"),
        ((*ULTIMATE_X, "--multipliers", "1,-1,2"), "write them as"),
        ((*ULTIMATE_X, "--stage", 2), "has no stages"),
        ((*ULTIMATE_X, "--roll", "4x"), "nothing is rolled"),
        ((*MULTI_STRIKE, "--stage", 5), "stages 1 to 4"),
        ((*STUD, "--stage", 2), "for draw poker with a feature"),
        ((*STUD, "--seen", "8c"), "'8c' appears 2 times"),
    ],
)
def test_wrong_input_is_refused(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_rolled_multiplier_needs_no_x():
    hint = ("hint", "--feature", "super-times-pay", "Ks Jh Th 6s 5h", "--roll")
    assert run_json(*hint, 4) == run_json(*hint, "4x") != run_json(*hint, 2)


def test_a_certain_roll_may_be_named():
    hint = (*MULTI_STRIKE, "--free-rides", "100,7,6.4")
    assert run_json(*hint, "--roll", "free-ride") == run_json(*hint)


def test_five_coins_in_ultimate_x_earn_nothing():
    hint = "hint", "--variant", "ddb", "--paytable", "9-6", "--feature", "ultimate-x"
    hint += "--multipliers", "1,1,2", "5c 6d 7h 8s 8c"
    (five,), (ten,) = run_json(*hint, "--bet", 5), run_json(*hint)
    assert five["holds"][0]["hold"] == ["8s", "8c"] != ten["holds"][0]["hold"]
    assert not any(hold["later"] for hold in five["holds"])
    assert "Staking 15 coins" in run(*hint, "--bet", 5).stdout
