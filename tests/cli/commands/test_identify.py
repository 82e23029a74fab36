"""`vp identify`, and how every command reads a pay table."""

import shlex

import pytest

from tests.support import registry, run, run_json
from vp_app.questions.asking import Context, ask
from vp_app.questions.identify import table_return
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


@pytest.mark.parametrize("pays", ["8/6", "9/5", "10/5", "9/7", "7/7"])
def test_the_rank_is_that_of_solving_every_table(pays):
    (fit,) = run_json("identify", pays, "--variant", "jacks")
    jacks = registry()["jacks"]
    returns = {it.name: float(table_return(jacks, it)) for it in jacks.tables if it.casino}
    returns[fit["paytable"]] = fit["return"]
    ranked = sorted(returns, key=returns.get, reverse=True)
    assert (fit["tables"], fit["best"]) == (len(ranked), ranked[0])
    assert ranked[fit["rank"] - 1] == fit["paytable"]
    assert fit["shortfall"] == pytest.approx(returns[ranked[0]] - fit["return"])


def test_bare_numbers_that_may_be_another_games_are_refused():
    odd = "800-50-100-50-25-8-5-4-3-2-1"
    assert "may be another game. Give the rows' names" in run("identify", odd).stderr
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
    flags = shlex.split(run("identify", *typed.split()).stdout.split("vp train")[1].splitlines()[0])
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
        ("\x1b[2Jwhat", r"'\x1b[2Jwhat'"),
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
        ask("identify", {"pays": str(tmp_path / "glass.txt")}, Context(registry()))


@pytest.mark.parametrize(
    ("variant", "typed", "read", "expected"),
    [
        ("jacks", FIVE_COINS, "5 coins", 0.995439),
        ("jacks", "1-2-3-4-6-9-25-50-800", "from the bottom up", 0.995439),
        ("jacks", "250-50-25-9-6-4-3-2-1", "the pays for 1 coin", 0.995439),
        ("db", "800-160-80-50-50-10-7-5-3-1-1", "Double Bonus (10-7)", 1.001725),
    ],
)
def test_a_casinos_glass_is_read_as_that_and_says_so(variant, typed, read, expected):
    flags = ("--variant", variant, "--paytable", typed)
    assert read in run(*ROYAL, *flags).stderr
    assert round(run_json("analyze", *flags)[0]["return"], 6) == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Deuces Wild 15/11", 0.999569),
        ("Deuces Wild 9/5", 1.007620),
        ("Double Bonus 5/7/9", 0.991065),
        ("4000-239-125-45-25-20-15-10-5", None),
        ("Ultimate X 9/6 DDB", None),
    ],
)
def test_its_answer_given_back_to_analyze_has_the_same_return(typed, expected):
    fit = run_json("identify", typed)[0]
    flags = "--variant", fit["variant"], "--paytable", fit["paytable"], "--lines", fit["lines"]
    (analysis,) = run_json("analyze", *flags, "--feature", fit["feature"] or "none")
    assert analysis["return"] == fit["return"]
    assert expected in (None, round(fit["return"], 6))


def test_a_trip_on_the_five_coin_column():
    trip = "--coin", "25c", "--hours", 8, "--risk", "5%"
    assert run_json("bankroll", "--paytable", FIVE_COINS, *trip)[0]["bankroll"] == 440


def test_a_table_is_ranked_among_its_own_kind():
    (fit,) = run_json("identify", "nsud")
    assert registry()["deuces"].table_named(fit["best"]).kind == ""


def test_a_features_figures_are_never_borrowed():
    result = run(
        "analyze", "--variant", "deuces", "--paytable", "nsud", "--feature", "multi-strike"
    )
    assert (result.exit_code, "--free-rides" in result.stderr) == (2, True)


@pytest.mark.parametrize("typed", ["9-6", "1200-50-25-8-5-4-3-2-1", "800-50-80-9-6-4-3-1-1"])
def test_a_sound_table_draws_no_word(typed):
    assert run(*ROYAL, "--paytable", typed).stderr == ""
    assert "warnings" not in run_json(*ROYAL, "--paytable", typed)[0]


def test_toml_with_five_coin_pays_is_read_as_the_glass(tmp_path):
    rows = zip(registry()["jacks"].rows, FIVE_COINS.split("-"), strict=True)
    (tmp_path / "a.toml").write_text("".join(f"{row.name} = {pay}\n" for row, pay in rows))
    assert run_json(*ROYAL, "--paytable", tmp_path / "a.toml")[0]["payout"] == 4000
    assert run_json(*ROYAL, "--paytable", tmp_path / "a.toml", "--column", 1)[0]["payout"] == 20_000


def test_play_says_how_it_read_the_pays():
    assert "as Jacks or Better (9-6)" in run("play", "--name", "A", "--paytable", FIVE_COINS).stderr


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("nsud", "Deuces Wild (nsud)"),
        ("800-160-80-50-50-10-7-5-3-1-1", "Double Bonus (10-7)"),
        ("9/7/5", "Double Bonus (9-7)"),
    ],
)
def test_another_games_table_selects_that_game(typed, name):
    result = run(*ROYAL, "--paytable", typed)
    assert (result.exit_code, name in result.stderr) == (0, True)


def test_a_table_given_as_the_variant():
    assert "but a pay table of deuces" in run(*ROYAL, "--variant", "nsud").stderr


def test_a_feature_that_changes_a_row_leaves_its_tables_rank_alone():
    glass = "identify", "8/5", "--variant", "jacks"
    (plain,), (quick,) = run_json(*glass), run_json(*glass, "--feature", "quick-quads")
    assert (quick["rank"], quick["best"]) == (4, "9-6")
    assert (quick["shortfall"], quick["rows"]) == (plain["shortfall"], plain["rows"])
    assert "9-6 (99.54%)" in run(*glass, "--feature", "quick-quads").stdout
