from collections import Counter

import pytest

from tests.support import run, run_json

FULL_PAY = ("bankroll", "--paytable", "9-6")
TRIP = (*FULL_PAY, "--coin", "0.25", "--hands", 1600)
ULTIMATE_X = ("bankroll", "--paytable", "8-6", "--lines", 3, "--feature", "ultimate-x")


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
        (("--coin-in", 500, "--hours", 2), "as --hours or as --coin-in, not both"),
        (("--coin-in", 0), "more than $0"),
        (("--coin-in", 10**11), "a trip is from 1 to"),
        (("--risk", "0.05"), "could mean 0.05% or 5%"),
        (("--coin", "0,25"), "'0,25' is not an amount"),
        (("--coin", "0.001"), "at least $0.01"),
        (("--cashback", 100), "below 100%"),
        (("--risk", 0), "above 0%"),
        (("--risk", 100), "below 100%"),
        (("--hands", 10**30), "a trip is from 1 to"),
        (("--hours", 10**9), "a trip is from 1 to"),
        (("--hours", 0), "too short for one hand"),
        (("--hours", "-1"), "cannot be negative"),
        (("--hours", 1, "--hands", 600), "not both"),
        (("--speed", 0), "at least 1"),
        (("--handpay", 0), "more than $0"),
        (("--bankroll", 14, "--lines", 3), "does not cover one stake of $15.00"),
        (("--variant", "stud"), "for draw poker"),
    ],
)
def test_wrong_input_is_refused(arguments, message):
    result = run("bankroll", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_trip_in_dollars_and_hours():
    trip = ("bankroll", "--variant", "deuces", "--paytable", "nsud", "--cashback", "0.5%")
    (answer,) = run_json(*trip, "--speed", 800, "--hours", 2.5, "--bankroll", "$1,250")
    assert (answer["hands"], answer["coin_in"], answer["cashback"]) == (2000, 10_000, 50)
    assert round(answer["hourly"], 2) == 9.13
    assert answer["expected"] == pytest.approx(2.5 * answer["hourly"])
    assert answer["ahead"] < answer["ahead_with_cashback"] < 1 - answer["risk"]
    shown = prose(*trip, "--speed", 800, "--hours", 2.5)
    for words in "it makes $9.13 an hour", "Coin-in $10,000.00", "Cash back +$50.00", "2.5 hours":
        assert words in shown


def test_hand_pays_are_counted_over_all_lines():
    def handpays(*arguments):
        return run_json(*FULL_PAY, "--hands", 100, *arguments)[0]["handpays"]

    assert handpays() == handpays("--handpay", 4000) == pytest.approx(100 / 40_390.55)
    assert handpays("--handpay", "4000.01") == handpays("--coin", "25c") == 0
    # It takes two royals, and most of those are dealt.
    assert 100 / 649_740 < handpays("--coin", "25c", "--lines", 3) < 100 / 100_000


@pytest.mark.slow
def test_a_charts_play():
    (chart,) = run_json("chart", "--paytable", "9-6", "--level", "simple")
    (perfect,), (simple,) = run_json(*TRIP), run_json(*TRIP, "--strategy", "simple")
    assert simple["return"] == pytest.approx(chart["return"], abs=1e-6)
    assert simple["hourly"] < perfect["hourly"]


@pytest.mark.parametrize("risk", ["0.000001", "99.99999999"])
def test_a_risk_is_repeated_as_typed(risk):
    assert f"within {risk}% for ever" in prose(*FULL_PAY, "--cashback", 1, "--risk", risk)


def test_a_simulated_trip_says_so_and_gives_intervals():
    trip = (*ULTIMATE_X, "--hands", 50, "--trips", 2000)
    (answer,) = run_json(*trip, "--bankroll", 500)
    low, high = answer["intervals"]["risk"]
    assert low < answer["risk"] < high
    assert (answer["simulated"], answer["coin_in"]) == (2000, 50 * 30)
    shown = prose(*trip, "--risk", 5)
    assert "you need about $" in shown
    assert "2,000 simulated trips" in shown


def test_play_for_ever_cannot_be_simulated():
    assert run_json(*ULTIMATE_X)[0]["risk"] == 1
    assert "give the length of a trip" in run(*ULTIMATE_X, "--cashback", 1).stderr


def test_a_game_of_multi_strike_is_one_hand():
    (answer,) = run_json(*FULL_PAY, "--feature", "multi-strike", "--hands", 100)
    assert (answer["coin_in"], answer["simulated"]) == (2000, None)


@pytest.mark.parametrize(
    "arguments", [("--handpay", 1200), ("--trips", 5000), ("--trips", 5000, "--hands", 10)]
)
def test_a_flag_that_is_not_used_is_named(arguments):
    assert arguments[0] in run(*FULL_PAY, *arguments).stderr
    assert not run(*FULL_PAY, *arguments[2:]).stderr


def test_a_trip_in_coin_in_is_the_hands_that_reach_it():
    quarters = (*FULL_PAY, "--coin", "25c", "--bankroll", 200)
    assert run_json(*quarters, "--coin-in", "$2,000") == run_json(*quarters, "--hands", 1600)
    (answer,) = run_json(*quarters, "--lines", 3, "--coin-in", 1000)
    assert (answer["hands"], answer["coin_in"]) == (267, 1001.25)


def test_free_play_is_worth_its_return_and_earns_no_cash_back():
    trip = (*TRIP, "--cashback", "1%", "--bankroll", 200)
    (plain,), (free,) = run_json(*trip), run_json(*trip, "--free-play", "$100")
    assert free["expected"] - plain["expected"] == pytest.approx(100 * plain["return"])
    assert (free["free_play_worth"], free["free_hands"]) == (pytest.approx(99.5439, abs=1e-4), 80)
    assert all(free[key] == plain[key] for key in ("hands", "coin_in", "cashback", "bankroll"))
    assert "Free play +$99.54" in prose(*trip, "--free-play", 100)


@pytest.mark.parametrize("cash", [0, 2, 5])
def test_the_chances_with_free_play_are_those_of_playing_it_out(cash):
    """Follow every way that three free hands and four of the player's own can go, in bets."""
    (table,) = run_json("analyze", "--paytable", "9-6")
    odds = list(zip([800, 50, 25, 9, 6, 4, 3, 2, 1, 0], table["hands"].values(), strict=True))
    ways = Counter({(cash, 0): 1.0})
    for is_free in [True] * 3 + [False] * 4:
        earlier, ways = ways, Counter()
        for (money, staked), so_far in earlier.items():
            for pay, chance in odds if is_free or money else [(1, 1)]:
                cost = not is_free
                ways[money + pay - cost, staked + (cost and money > 0)] += so_far * chance
    trip = "--hands", 4, "--free-play", 15, "--bankroll", 5 * cash, "--cashback", "40%"
    (answer,) = run_json(*FULL_PAY, *trip)
    for key, measure in {
        "risk": lambda money, _: money == 0,
        "ahead": lambda money, _: money > cash,
        "ahead_with_cashback": lambda money, staked: money + 0.4 * staked > cash,
        "average": lambda money, _: 5 * money,
        "average_cashback": lambda _, staked: 2 * staked,
    }.items():
        assert answer[key] == pytest.approx(sum(it * measure(*end) for end, it in ways.items()))


def test_free_play_lessens_the_bankroll_needed_as_far_as_nothing():
    (some,) = run_json(*TRIP, "--risk", "5%", "--free-play", 100)
    (longer,) = run_json(*FULL_PAY, "--coin", "25c", "--hands", 1680, "--risk", "5%")
    assert some["bankroll"] == longer["bankroll"] - 100
    assert run_json(*TRIP, "--risk", "5%", "--free-play", 2000)[0]["bankroll"] == 0
    for_ever = *FULL_PAY, "--cashback", "1%", "--risk", "1%", "--free-play"
    assert run_json(*for_ever, 1000)[0]["bankroll"] == 36_280 - 990
    assert "you need $0.00 (0 bets) and the free play" in prose(*for_ever, 50_000)


@pytest.mark.parametrize("feature", ["ultimate-x", "bonus-streak"])
def test_a_trip_starts_with_no_multipliers_and_leaves_its_last_behind(feature):
    machine = "--paytable", "9-6", "--lines", 3, "--feature", feature
    (trip,) = run_json("bankroll", *machine, "--hands", 1, "--bankroll", 1000)
    assert trip["expected"] == pytest.approx(trip["average"] - 1000)
    # One hand with no multiplier stakes 30 coins, and pays back nearly all of 15.
    assert -16.5 < trip["expected"] < -14.5


@pytest.mark.parametrize("name", ["9/6 Jacks 25c", "quarter 9/6 Jacks", "$.25 9/6 job (99.54%)"])
def test_a_coin_in_a_machines_name_is_its_coin(name):
    (trip,) = run_json("bankroll", "--paytable", name, "--hours", 1)
    (compared,) = run_json("compare", name)
    assert (trip["stake"], compared["stake"]) == (1.25, 1.25)
    assert run_json("bankroll", "--paytable", name, "--coin", "5c")[0]["stake"] == 0.25
    (fit,) = run_json("identify", name.replace("9/6", "8/5"))
    assert fit["hourly_cost"] == pytest.approx(16.84, abs=0.005)
