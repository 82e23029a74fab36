"""Bonus Streak, from its rules to the commands.

The returns are VideoPoker.com's, as listed in GitHub: SteveSanders/payTableApp. A reference figure
comes from a plain solver outside this project.
"""

import pytest

from tests.engine.stacked import logged, play, start
from tests.support import read_state, run, run_json, select
from vp_engine.analysis import analyze, hint

DDB, TDB = "double-double-bonus", "triple-double-bonus"
RETURNS = {
    ("jacks", "9-5", 3): (98.906, 98.90636),
    ("jacks", "8-5", 3): (97.756, None),
    ("jacks", "7-5", 3): (96.606, 96.60567),
    ("jacks", "6-5", 3): (95.456, None),
    ("jacks", "9-5", 5): (98.809, 98.80850),
    ("jacks", "8-5", 5): (97.660, None),
    ("jacks", "7-5", 5): (96.511, 96.51132),
    ("jacks", "6-5", 5): (95.363, None),
    ("jacks", "8-6", 10): (98.749, 98.7494),
    ("bonus", "7-5", 3): (98.463, 98.46311),
    ("bonus", "6-5", 3): (97.313, None),
    ("bonus", "7-5", 5): (98.365, 98.36540),
    ("bonus", "6-5", 5): (97.217, None),
    (DDB, "9-5", 3): (98.409, 98.40905),
    (DDB, "8-5", 3): (97.283, None),
    (DDB, "6-5", 3): (95.055, 95.05532),
    (DDB, "9-5", 5): (98.318, 98.31782),
    (DDB, "8-5", 5): (97.187, None),
    (DDB, "7-5", 5): (96.064, 96.06384),
    (DDB, "6-5", 5): (94.951, None),
    (TDB, "9-6", 3): (99.046, 99.04597),
    (TDB, "9-5", 3): (97.495, None),
    (TDB, "8-5", 3): (96.385, 96.38457),
    (TDB, "7-5", 3): (95.282, None),
    (TDB, "9-6", 5): (98.968, 98.96819),
    (TDB, "9-5", 5): (97.396, None),
    (TDB, "8-5", 5): (96.283, 96.28347),
    (TDB, "7-5", 5): (95.179, None),
}
QUICK = ("jacks", "9-5", 3), (DDB, "6-5", 3)
MACHINE = "--paytable", "9-5", "--feature", "bonus-streak"
THREE_LINES = select(paytable="9-5", feature="bonus-streak", lines="3")
ALL = 1, 2, 3, 4, 5
FULL_HOUSE, FLUSH, TRIPS = "9c 9d 9h 4s 4d", "2h 5h 9h Jh Kh", "9c 9d 9h 4s Kd"
TWO_PAIR = "9c 9d 4h 4s Kd"


@pytest.mark.parametrize(
    ("variant", "table", "lines"),
    [pytest.param(*it, marks=() if it in QUICK else pytest.mark.slow) for it in RETURNS],
)
def test_the_best_return(variant, table, lines):
    best = analyze(select(variant, paytable=table, lines=str(lines), feature="bonus-streak").game)
    (published, reference), (low, high) = RETURNS[variant, table, lines], best.bracket
    assert 100 * best.expected_return == pytest.approx(published, abs=0.0006)
    if reference:  # One falls a millionth short of what both of vp's solvers find.
        assert -5e-5 < 100 * best.expected_return - reference < 1.1e-4
    assert 0 <= high - low <= 1e-7
    assert low - 1e-7 <= sum(row.contribution for row in best.outcomes) <= high + 1e-7


def test_a_streak_is_used_a_hand_at_a_time_and_a_second_makes_the_rest_12():
    session = start(THREE_LINES)
    deals = FULL_HOUSE, TWO_PAIR, TRIPS, TWO_PAIR, TWO_PAIR, FLUSH, *[TWO_PAIR] * 4
    hands = [play(session, cards, ALL) for cards in deals]
    assert [it.lines[2].multiplier for it in hands] == [1, 2, 4, 12, 12, 12, 2, 4, 8, 1]
    assert [it.outcome.amount // 15 for it in hands] == [9, 4, 12, 24, 24, 60, 4, 8, 16, 2]
    assert {it.hand.stake for it in hands} == {30}
    assert session.decision.stake_without_fee is None


def test_streaks_wait_in_the_log_on_their_own_machine(log_path):
    with logged(log_path, THREE_LINES) as session:
        play(session, FLUSH, ALL)
        session.switch(select(paytable="9-5", feature="bonus-streak", lines="5"))
        assert play(session, TWO_PAIR, ALL).lines[0].multiplier == 1
        session.switch(THREE_LINES)
    assert read_state(log_path) == session.state
    (logged_hint,) = run_json("hint", "--log", log_path, TRIPS)
    assert [logged_hint] == run_json("hint", *MACHINE, "--multipliers", "2-4-8,2-4-8,2-4-8", TRIPS)


def test_the_best_hold_depends_on_what_is_to_come_and_not_only_on_the_sum():
    def best(*queues):
        return hint(THREE_LINES.game, "Jc Jd 4c 8c 2c", multipliers=queues)[0].positions

    assert best(12, 12, 12) == (1, 2) != best(1, 1, 1)
    assert best(4, 1, 1) != best((2, 4, 8), (2, 4, 8), (2, 4, 8))


@pytest.mark.parametrize("typed", ["1,2-4-8,12-12", "12x-12x 2 - 4 - 8", "2–4–8/12–12/1"])
def test_multipliers_are_read_as_people_type_them(typed):
    asked = "hint", *MACHINE, "--lines", 3, TRIPS, "--multipliers"
    assert run_json(*asked, typed) == run_json(*asked, "2-4-8,1,12-12")


def test_typed_streaks_give_the_return_of_the_known_ones():
    typed = "/".join(["2-4-8-10-12"] * 4 + ["2-4-8", "2-4-8", "2-4", "1", "1"])
    (answer,) = run_json("analyze", *MACHINE, "--lines", 3, "--streaks", typed)
    assert round(100 * answer["return"], 4) == 98.9064


def test_streaks_of_one_multiplier_are_ultimate_x():
    games = (
        select(paytable="8-6", lines="3", feature=feature, **{option: "2/2/2/12/11/7/4/3/2"}).game
        for feature, option in [("bonus-streak", "streaks"), ("ultimate-x", "earns")]
    )
    assert [round(analyze(game).expected_return, 6) for game in games] == [0.992978] * 2


def test_one_chart_serves_every_state_and_gives_up_little():
    (sheet,) = run_json("chart", *MACHINE, "--lines", 3, "--level", "simple")
    assert 0 < sheet["gives_up"] == pytest.approx(sheet["perfect_return"] - sheet["return"])
    assert sheet["gives_up"] < 0.006
    by_chart = "simulate", *MACHINE, "--lines", 3, "--strategy", "simple", "--hands", 10
    assert run_json(*by_chart)[0]["exact_return"] == pytest.approx(sheet["return"], abs=1e-7)


def test_a_title_selects_it():
    title = "Ultimate X Bonus Streak Triple Play Jacks or Better 9/5"
    (fit,) = run_json("identify", title)
    assert (fit["feature"], fit["lines"], round(fit["return"], 5)) == ("bonus-streak", 3, 0.98906)


def test_it_can_be_compared_and_planned_for():
    machines = "jacks:9-5", "jacks:9-5:3:bonus-streak"
    _, streak = run_json("compare", *machines, "--no-charts")
    (trip,) = run_json("bankroll", *MACHINE, "--lines", 3, "--hands", 100, "--trips", 1000)
    assert trip["expected"] + trip["left_behind"] == pytest.approx(3000 * (streak["return"] - 1))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--lines", 4), "(only on 3 and 5 lines). Give --lines 3, say; or the machine's own with"),
        (("--lines", 10), "knows no streaks"),
        (("--variant", "double-bonus", "--paytable", "9-6", "--lines", 3), "knows no streaks"),
        (("--lines", 11), "10 lines at most"),
        (("--streaks", "2-4/1"), "has 2 streaks, but the streaks take 9"),
        (("--streaks", "2-2-2-2-2-2/2/2/2/2/2/2/1/1"), "5 multipliers at most, but Royal Flush"),
        (("--streaks", "2-4/2/2/2/2-1/2/2/1/1"), "1 stands alone, for no streak, but Flush"),
        (("--streaks", "1/1/2/2/2/2/2/2/2-4"), "give the streaks from the top row down"),
        (("--multipliers", "2-8,1,1"), "never shows 2-8"),
        (("--lines", 3, "--multipliers", "2,4,8,10"), "4 lines, but this machine has 3"),
    ],
)
def test_wrong_input_is_refused(arguments, message):
    result = run("analyze", *MACHINE, *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
