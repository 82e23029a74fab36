"""`vp identify`, and what every command says of a pay table that it may have misread."""

import shlex

import pytest

from tests.support import registry, run, run_json
from vp_app.results.identify import identify_text
from vp_app.results.tables import tables_result
from vp_engine.errors import InputError

ROYAL = ("score", "AhKhQhJhTh")
FIVE_COINS = "4000-250-125-45-30-20-15-10-5"


def machines(*arguments, **how):
    return [(fit["variant"], fit["paytable"]) for fit in run_json("identify", *arguments, **how)]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (FIVE_COINS, [("jacks", "9-6")]),
        ("1 2 3 4 6 9 25 50 250", [("jacks", "9-6")]),
        ("800-160-80-50-50-10-7-5-3-1-1", [("double-bonus", "10-7")]),
        ("800-50-25-9-7-4-3-2-1", [("jacks", "9-7")]),
        ("800,50,80,40,25,8,5,4,3,2,1", [("bonus", "8-5"), ("aces-and-faces", "8-5")]),
        ("800-50-25-6-5-4-3-2-1", [("jacks", "6-5"), ("tens", "6-5")]),
        ("800-50-25-9-6-4-3-2-1 --variant tens", [("tens", "9-6")]),
        ("25/16/10/4/4/3", [("deuces", "nsud")]),
        ("45/30 --variant job", [("jacks", "9-6")]),
        ("45/35/25", [("double-bonus", "9-7")]),
        ("9/6 Jacks or Better", [("jacks", "9-6")]),
        ("deuces full pay", [("deuces", "full-pay")]),
        ("250 200 100 50 20 7 5 3 2 1 1", [("joker", "full-pay")]),
        ("fpdw", [("deuces", "full-pay")]),
    ],
)
def test_it_names_every_machine_that_fits(typed, expected):
    assert machines(*typed.split()) == expected


def test_a_paste_on_standard_input():
    assert machines(stdin=FIVE_COINS.replace("-", "\r\n").encode("utf-16")) == [("jacks", "9-6")]


def test_the_rank_and_the_cost_of_an_hour():
    (fit,) = run_json("identify", "8/5", "--variant", "jacks", "--coin", "25c", "--speed", 800)
    assert (fit["rank"], fit["tables"], fit["best"]) == (4, 6, "9-6")
    assert fit["hourly_cost"] == pytest.approx((0.995439 - 0.972984) * 1000, abs=0.01)


@pytest.mark.parametrize("pays", ["8/6", "9/5", "10/5", "9/7", "5/4", "7/7"])
def test_the_rank_is_that_of_solving_every_table(pays):
    (fit,) = run_json("identify", pays, "--variant", "jacks")
    tables = (table for table in tables_result(registry()["jacks"]) if table["casino"])
    returns = {table["name"]: table["return"] for table in tables}
    returns[fit["paytable"]] = fit["return"]
    ranked = sorted(returns, key=returns.get, reverse=True)
    assert (fit["tables"], fit["best"]) == (len(ranked), ranked[0])
    assert ranked[fit["rank"] - 1] == fit["paytable"]
    assert fit["shortfall"] == pytest.approx(returns[ranked[0]] - fit["return"])


def test_bare_numbers_that_may_be_another_games_are_called_a_guess():
    odd = "800-50-100-50-25-8-5-4-3-2-1"
    assert "is a guess, since the rows have no names" in run("identify", odd).stderr
    assert run("identify", odd, "--variant", "bonus").stderr == ""
    assert run("identify", "1200-50-25-9-7-4-3-2-1").stderr == ""


def test_it_says_what_it_passed_over():
    rows = zip(registry()["jacks"].rows, FIVE_COINS.split("-"), strict=True)
    glass = "".join(f"{row.label} {pay}\n" for row, pay in rows) + "Lucky Seven 777"
    assert "5 coins, passing over 'Lucky Seven':" in run("identify", stdin=glass).stdout


def test_it_says_which_row_tells_games_apart():
    text = run("identify", "800-50-80-40-25-8-5-4-3-2-1").stdout
    assert "if Four 2s-4s pays 40" in text
    assert "if Four Js-Ks pays 40" in text


def test_the_command_that_it_prints_selects_the_machine():
    typed = "1000 250 125 70 45 30 20 15 10 5 --variant deuces"
    flags = shlex.split(run("identify", *typed.split()).stdout.split("vp train")[1])
    assert (
        run_json("analyze", *flags)[0]["return"]
        == run_json("identify", *typed.split())[0]["return"]
    )


def test_a_meter_is_taken_exactly():
    """John Grochowski, Casino City Times: 99.47%."""
    fit, _ = run_json("identify", "4,318-250-2,187-833-800-400-250-45-30-20-15-5-5")
    assert (fit["variant"], round(fit["return"], 6)) == ("double-double-bonus", 0.994685)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1-2-3-4-5-6-7-8", "no installed game has 8 pays"),
        ("7-7-7-7-7-7-7-7-7", "unlike any known table"),
        ("9/6 --variant stud", "no pay tables"),
        ("missing.csv", "cannot be read"),
        ("\x1b[2Jwhat", r"'\x1b[2Jwhat' is not a file"),
        ("", "give the machine's pays"),
    ],
)
def test_what_it_cannot_name(typed, message):
    result = run("identify", *typed.split())
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_the_pages_text_is_never_a_file(tmp_path):
    (tmp_path / "glass.txt").write_text(FIVE_COINS)
    assert machines(tmp_path / "glass.txt") == [("jacks", "9-6")]
    with pytest.raises(InputError):
        identify_text(registry(), str(tmp_path / "glass.txt"))


@pytest.mark.parametrize(
    ("variant", "typed", "advice"),
    [
        ("jacks", FIVE_COINS, "5 coins. That machine returns 99.54%. For it, use --variant jacks"),
        ("jacks", "1-2-3-4-6-9-25-50-800", "from the bottom up"),
        ("jacks", "250-50-25-9-6-4-3-2-1", "the pays for 1 coin"),
        ("db", "800-160-80-50-50-10-7-5-3-1-1", "100.17%. For it, use --variant double-bonus"),
        ("deuces", "800-100-50-25-8-5-4-3-2-1", "--variant double-joker --paytable 8-5"),
    ],
)
def test_a_list_keeps_its_meaning_but_warns(variant, typed, advice):
    flags = ("--variant", variant, "--paytable", typed)
    result = run(*ROYAL, *flags)
    assert advice in result.output.splitlines()[-1]
    assert advice in result.stderr
    assert advice in run_json(*ROYAL, *flags)[0]["warnings"][0]


@pytest.mark.parametrize("typed", ["9-6", "1200-50-25-8-5-4-3-2-1", "800-50-80-9-6-4-3-1-1"])
def test_a_sound_table_draws_no_word(typed):
    assert run(*ROYAL, "--paytable", typed).stderr == ""
    assert "warnings" not in run_json(*ROYAL, "--paytable", typed)[0]


def test_toml_with_five_coin_pays_keeps_its_meaning_but_warns(tmp_path):
    rows = zip(registry()["jacks"].rows, FIVE_COINS.split("-"), strict=True)
    (tmp_path / "a.toml").write_text("".join(f"{row.name} = {pay}\n" for row, pay in rows))
    (scored,) = run_json(*ROYAL, "--paytable", tmp_path / "a.toml")
    assert (scored["payout"], "--paytable 9-6" in scored["warnings"][0]) == (20_000, True)


def test_play_warns_last():
    result = run("play", "--name", "A", "--paytable", FIVE_COINS)
    assert result.output.splitlines()[-1].startswith("Warning: These pays")


@pytest.mark.parametrize(
    ("typed", "flags"),
    [
        ("nsud", "--variant deuces --paytable nsud"),
        ("800-160-80-50-50-10-7-5-3-1-1", "--variant double-bonus --paytable 10-7"),
    ],
)
def test_another_games_table_points_to_it(typed, flags):
    result = run(*ROYAL, "--paytable", typed)
    assert (result.exit_code, flags in result.stderr) == (2, True)


def test_another_games_shorthand_gets_the_flags_for_it():
    result = run(*ROYAL, "--paytable", "9/7/5")
    assert "Use --variant double-bonus --paytable 9-7 for that." in result.stderr


def test_a_table_given_as_the_variant():
    assert "but a pay table of deuces" in run(*ROYAL, "--variant", "nsud").stderr
