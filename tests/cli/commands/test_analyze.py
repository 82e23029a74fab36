import pytest

from tests.support import run, run_json, run_process


def test_json():
    (answer,) = run_json("analyze", "--paytable", "800-50-25-9-6-4-3-2-1")
    assert answer["return"] == pytest.approx(0.995439, abs=1e-6)
    assert answer["variance"] == pytest.approx(19.51, abs=0.01)
    assert sum(answer["hands"].values()) == pytest.approx(1)
    assert list(answer["hands"])[::9] == ["royal_flush", "nothing"]


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("9-6", "1 in 40,391"),
        ("9-6", "Return: 99.5439% (an edge of 0.4561% to the house)"),
        ("acme", "to you"),
        ("0-50-25-9-6-4-3-2-1", "never"),
        ("0-0-0-0-0-0-0-0-0", "Return: 0.0000%"),
    ],
)
def test_words(table, words):
    assert words in run("analyze", "--paytable", table).stdout


def test_the_variance_is_that_of_one_line_among_them():
    one, ten = (run_json("analyze", "--paytable", "9-6", "--lines", n)[0] for n in (1, 10))
    assert ten["exact"] == one["exact"]
    assert ten["deal_variance"] == pytest.approx(one["deal_variance"]) == pytest.approx(1.966389)
    assert ten["variance"] == pytest.approx(one["variance"] + 9 * one["deal_variance"])


def test_multipliers_left_on_the_screen():
    (plain,) = run_json("analyze", "--paytable", "8-6")
    machine = "analyze", "--paytable", "8-6", "--feature", "ultimate-x"
    (listed,) = run_json(*machine, "--multipliers", "1,1,12")
    assert [listed] == run_json(*machine, "--lines", 3, "--multipliers", 14)
    assert listed["play_off"] == pytest.approx(plain["return"] * 14 / 3)
    assert (round(listed["return"], 6), listed["exact"]) == (0.992978, None)
    # Playing on can use them at least as well as the best hold with none waiting does.
    assert 5 * 11 * 0.95 < listed["worth"] < 5 * 11 * plain["return"]
    assert "they return 459.1659%" in " ".join(
        run(*machine, "--multipliers", "1x 12x 1x").stdout.split()
    )


def test_a_stage_cannot_be_played_off():
    result = run("analyze", "--feature", "multi-strike", "--multipliers", 4)
    assert (result.exit_code, "no multipliers to play off" in result.stderr) == (2, True)


def test_stud_has_no_pay_table_to_analyze():
    result = run("analyze", "--variant", "stud")
    assert result.exit_code == 2
    assert "for draw poker" in result.stderr


def test_it_loads_nothing_that_it_does_not_need():
    result = run_process("analyze", env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "numpy" in loaded
    assert loaded.isdisjoint({"plotext", "textual", "vp_engine.session"})


@pytest.mark.parametrize(
    ("flags", "figures"),
    [
        ("--paytable 8-6 --lines 3 --feature ultimate-x", "Full House earns 12x, Flush earns 11x"),
        ("--paytable 9-6 --feature multi-strike", "Free Ride at Stage 1 on 7.7% of deals"),
        ("--paytable 9-6 --feature super-times-pay", "10x on 0.2667% of deals"),
    ],
)
def test_a_feature_shows_the_figures_used(flags, figures):
    assert figures in " ".join(run("analyze", *flags.split()).stdout.split())


@pytest.mark.parametrize(
    "call",
    ["analyze", "chart", "bankroll", "simulate --hands 9", "compare jacks", "hint AhKhQhJh2c"],
)
def test_a_bet_that_leaves_out_a_fee_is_refused(call):
    result = run(*call.split(), "--paytable", "9-6", "--feature", "super-times-pay", "--bet", 5)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "stakes 6 coins a line, its fee included; leave out --bet" in result.stderr


def test_five_coins_is_the_bet_of_each_stage_of_a_ladder():
    ladder = "analyze", "--paytable", "9-6", "--feature", "multi-strike"
    assert run_json(*ladder, "--bet", 5) == run_json(*ladder)


@pytest.mark.parametrize("call", [["analyze"], ["hint", "9h Th Jh Qh 2c"]])
def test_an_uneven_five_coin_pay_is_shown_exactly(call):
    assert " 47.8 " in run(*call, "--paytable", "4000-239-125-45-30-20-15-10-5").stdout


def test_several_machines_are_refused_with_the_flags_for_each():
    result = run("analyze", "--variant", "deuces", "--paytable", "15/9")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.count("--paytable") > 1
