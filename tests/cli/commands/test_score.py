import pytest

from tests.support import run, run_json


def test_a_draw_hand_in_one_argument_or_several():
    (several,) = run_json("score", "jc", "J♦", "9s,5h", "3C")
    assert (several["result"], several["payout"]) == ("jacks_or_better", 5)
    assert run_json("score", "JcJd9s5h3c", "--bet", 50)[0]["payout"] == 50


def test_a_losing_hand_says_why():
    assert "A pair of tens; it takes jacks or better" in run("score", "Tc Td 9s 5h 3c").stdout


def test_stud_from_standard_input():
    lines = "2c 2d Ah Ks 9c vs 5c 5d 8h 4s 3c\r\n\r\nAh Kh Qh Jh Th\n"
    showdown, alone = run_json("score", "--variant", "stud", "--scoring", "smart", stdin=lines)
    assert (showdown["result"], showdown["payout"], showdown["category"]) == (
        "dealer",
        0,
        "one_pair",
    )
    assert (alone["category"], len(alone["best"])) == ("straight_flush", 5)
    assert not {"result", "payout"} & set(alone)


def test_seven_cards_show_the_five_that_count():
    said = run("score", "--variant", "stud7", "5c 6d 7d 8d 9d Kd 2s").stdout
    assert "A king-high flush. The five that count: K♦ 9♦ 8♦ 7♦ 6♦." in said


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Ah Kh Qh Jh"], "a hand has 5 cards"),
        (["Ah Kh Qh Jh Zz"], "'Zz' is not a card"),
        (["Ah Ah Qh Jh Th"], "'Ah' appears 2 times"),
        (["Jk Ah Qh Jh Th"], "'Jk' is not in this game's deck"),
        (["Ah Kh Qh Jh Th", "--bet", 51], "from 1 to 50"),
        (["Ah Kh Qh Jh Th", "--vs", "2c 3c 4c 5c 7d"], "no dealer's hand"),
        (["--variant", "stud", "Ah Kh Qh Jh Th", "--vs", "Ah 3c 4c 5c 7d"], "'Ah' appears 2"),
        ([], "line 2: 'oops' is not a card"),
    ],
)
def test_bad_input(arguments, message):
    result = run("score", *arguments, stdin="Ah Kh Qh Jh Th\noops\n")
    assert (result.exit_code, message in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "words",
    [
        ["Ac", "Qd", "9h", "6s", "3c", "--vs", "Kc", "Jd", "8h", "5s", "2c"],
        ["--vs", "Kc Jd 8h 5s 2c", "Ac", "Qd", "9h", "6s", "3c"],
    ],
)
def test_the_dealers_cards_in_one_argument_or_several(words):
    assert (
        run_json("score", "--variant", "stud", *words, "--scoring", "smart")[0]["result"]
        == "player"
    )


def test_a_feature_that_only_changes_rows_can_be_scored():
    flags = "score", "--paytable", "9-6", "8c 8d 8h 5s 3c", "--feature"
    assert "That pays 236 coins, for a gain of 230." in run(*flags, "quick-quads").stdout
    assert run(*flags, "hot-roll").exit_code == 2
