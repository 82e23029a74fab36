import pytest

from tests.support import run, run_json
from vp_variants.stud import Stud

HAND = "Ks Jh Th 7s 5c"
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


def test_stud_gives_the_odds():
    (answer,) = run_json(*STUD)
    assert answer["win"] == 765_974 / 1_533_939
    assert answer["win"] + answer["draw"] + answer["lose"] == pytest.approx(1)
    assert "The odds favour you" in run(*STUD).stdout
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
        ((*STUD, "--seen", "8c"), "'8c' appears 2 times"),
    ],
)
def test_wrong_input_is_refused(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
