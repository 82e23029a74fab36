"""The dollar figures come from an independent solver."""

import pytest

from tests.support import registry, run, run_json, select
from vp_app.questions import asking

ULTIMATE_X = "vulture", "--variant", "tdb", "--paytable", "9-6", "--feature", "ux", "--coin", "25c"
STREAK = "vulture", "--variant", "ddb", "--paytable", "6-5", "--feature", "bonus-streak"
QUARTERS = *STREAK, "--lines", 3, "--coin", "25c"


def test_ultimate_x_is_one_hand_at_five_coins_and_needs_no_earns():
    (answer,) = run_json(*ULTIMATE_X, "--multipliers", "1,2,4")
    assert (answer["play"], answer["bet"], round(100 * answer["return"], 2)) == (True, 5, 229.03)
    assert answer["worth"] == pytest.approx(3.75 * (answer["return"] - 1))
    first_line = run(*ULTIMATE_X, "--multipliers", "1,2,4").stdout.splitlines()[0]
    assert first_line == "Play one hand at 5 coins a line, with no fee: it is worth $4.84."


@pytest.mark.parametrize("typed", ["4x 2x", "2-4", "4,1,2", "x2/x4"])
def test_lines_that_are_left_out_have_none(typed):
    (answer,) = run_json(*ULTIMATE_X, "--lines", 3, "--multipliers", typed)
    assert round(answer["worth"], 2) == 4.84


@pytest.mark.parametrize(
    ("typed", "worth"), [("1,1,1", 0), ("4,1,1", 2.68), ("4", 2.68), ("1,2-4-8", 10.79)]
)
def test_bonus_streak_is_played_for_as_long_as_it_pays(typed, worth):
    (answer,) = run_json(*QUARTERS, "--multipliers", typed)
    assert (answer["play"], round(answer["worth"], 2), answer["bet"]) == (worth > 0, worth, 10)
    assert answer["return"] < 1  # So a look at the next hand alone passes over it.
    first_line = run(*QUARTERS, "--multipliers", typed).stdout.splitlines()[0]
    assert first_line.startswith("Play at 10 coins a line" if worth else "Do not play")
    assert not worth or f"${worth}" in first_line


def test_the_rule_of_thumb_is_set_against_waiting_for_a_hand_that_pays():
    (answer,) = run_json(*QUARTERS)
    rule, other = answer["rule"], answer["next_hand_rule"]
    assert (rule["measure"], rule["least"], rule["missed"], rule["wasted"]) == ("count", 1, 0, 0)
    assert (other["least"], other["wasted"]) == (7, 0)
    (passed,) = run_json(*QUARTERS, "--multipliers", other["passes_over"])
    assert passed["worth"] == other["passed_worth"] > 0
    assert "Play when any multiplier is on show" in run(*QUARTERS).stdout


def test_a_poor_table_needs_more_than_any_multiplier():
    poor = "vulture", "--paytable", "100-20-10-5-4-3-2-1-1", "--feature", "ux", "--lines", 10
    least = run_json(*poor)[0]["rule"]["least"]
    verdicts = [run_json(*poor, "--multipliers", f"{n - 9},1")[0] for n in (least - 1, least)]
    assert [each["play"] for each in verdicts] == [False, True]


def test_a_machine_that_always_pays_is_worth_what_the_multipliers_add():
    machine = "--paytable", "9-6", "--feature", "bonus-streak", "--multipliers", "4,1,1"
    (answer,), (analysis,) = run_json("vulture", *machine), run_json("analyze", *machine)
    assert (answer["endless"], answer["worth"]) == (True, analysis["worth"])
    assert analysis["return"] > 1


def test_a_screen_takes_a_machine_with_no_feature_for_ultimate_x():
    context = asking.Context(registry(), playing=select("tdb", paytable="9-6").record)
    document = asking.ask("vulture", {"multipliers": "1,2,4", "coin": "25c"}, context)
    assert "$4.84" in document.title
    assert "Ultimate X" in document.notes[0]
    assert document.machine == "triple-double-bonus:9-6:3"
    context.playing = select(paytable="9-5", lines="3", feature="bonus-streak").record
    field, _ = asking.form_of("vulture", context).parameters
    assert (field.most, field.choices[0], "2-4-8" in field.choices) == (3, "1", True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((*ULTIMATE_X, "--lines", 3, "--multipliers", 4), "one line's multiplier, or the sum"),
        ((*ULTIMATE_X, "--lines", 3, "--multipliers", "2,2,2,2"), "4 lines, but this machine has"),
        ((*ULTIMATE_X, "--multipliers", "2-4,1,1"), "no streak like 2-4"),
        ((*ULTIMATE_X, "--multipliers", "0,2,1"), "from 1, for none"),
        ((*QUARTERS, "--multipliers", "2-8"), "never shows 2-8"),
        ((*QUARTERS, "--multipliers", "4,8,10,12"), "join one line's as in 2-4-8"),
        ((*STREAK, "--multipliers", "4,1"), "--streaks"),
        (("vulture", "--multipliers", "1,2,4"), "--feature ultimate-x"),
        (("vulture", "--feature", "stp"), "no multipliers wait"),
        (("vulture", "--variant", "joker", "--feature", "multi-strike"), "no multipliers wait"),
        (("vulture", "--variant", "stud"), "for draw poker"),
    ],
)
def test_wrong_input_is_refused(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
