import pytest

from tests.support import run, run_json

FULL_PAY = ("bankroll", "--paytable", "9-6")
TRIP = (*FULL_PAY, "--coin", "0.25", "--hands", 1600)


def prose(*arguments):
    return " ".join(run(*arguments, charset="ascii").stdout.split())


def test_a_trip():
    (answer,) = run_json(*TRIP, "--bankroll", "$200")
    assert answer["risk"] == pytest.approx(0.08153, abs=1e-5)
    assert answer["bankroll"] == 200
    shown = prose(*TRIP, "--bankroll", 200)
    for words in "is 8.153%", "ruin is certain", "A typical one 50th $152.50", "***":
        assert words in shown


def test_loose_change_is_kept_but_cannot_be_bet():
    (even,), (odd,) = (run_json(*TRIP, "--bankroll", money) for money in (200, 201))
    assert odd["risk"] == even["risk"]
    assert odd["average"] == pytest.approx(even["average"] + 1)


def test_dollars_are_read_exactly():
    (answer,) = run_json(*FULL_PAY, "--bankroll", ".3", "--coin", "0.1", "--bet", 1)
    assert answer["bets"] == 3


def test_the_bankroll_for_a_risk():
    assert run_json(*FULL_PAY, "--cashback", 1, "--risk", "1%")[0]["bankroll"] == 7256 * 5
    assert run_json(*TRIP, "--risk", 8.16)[0]["bankroll"] == 200
    assert "you need $200.00 (160 bets)" in prose(*TRIP, "--risk", 8.16)


def test_for_ever_with_cash_back():
    (answer,) = run_json(*FULL_PAY, "--cashback", 1, "--bankroll", "36,280")
    assert answer["risk"] == pytest.approx(0.01, abs=1e-5)


def test_cash_back_comes_after_a_trip():
    assert "Cash back comes after the trip, and adds $20.00" in prose(
        *TRIP, "--cashback", 1, "--bankroll", 9000
    )


def test_certain_ruin_is_said_plainly():
    assert run_json(*FULL_PAY)[0]["risk"] == 1
    assert "Ruin is certain" in prose(*FULL_PAY)
    assert run_json(*FULL_PAY, "--risk", 1)[0]["bankroll"] is None
    assert "No bankroll is enough" in prose(*FULL_PAY, "--risk", 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--bankroll", 4), "$4.00 does not cover one bet of $5.00"),
        (("--bankroll", "nan"), "'nan' is not an amount"),
        (("--bankroll", -5), "'-5' is not an amount"),
        (("--coin", "0,25"), "'0,25' is not an amount"),
        (("--coin", "0.001"), "at least $0.01"),
        (("--cashback", 100), "below 100%"),
        (("--risk", 0), "above 0%"),
        (("--risk", 100), "below 100%"),
        (("--hands", 10**30), "a trip is from 1 to"),
        (("--variant", "stud"), "for draw poker"),
    ],
)
def test_wrong_input_is_refused(arguments, message):
    result = run("bankroll", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
