import pytest

from tests.support import run, run_json

EIGHT_FIVE = ("progressive", "--paytable", "8-5", "--coin", "25c")


def prose(*arguments):
    return " ".join(run(*arguments, charset="ascii").stdout.split())


def test_the_meter_is_in_dollars():
    (answer,) = run_json(*EIGHT_FIVE, "--meter", "$2,200")
    assert round(answer["return"], 6) == 1.000825
    assert round(4 * answer["break_even"], 2) == 8665.71
    assert all(1000 <= change["meter"] < 2200 for change in answer["changes"])
    assert not answer["next_changes"]


def test_the_report():
    shown = prose(*EIGHT_FIVE, "--meter", 1500, "--cashback", "0.5%")
    for words in (
        "Royal Flush $1,000.00 $1,500.00",
        "Three to a royal flush over a high pair.",
        "before it breaks even",
        "Break-even with 0.5% cash back: Royal Flush at $1,9",
    ):
        assert words in shown


def test_three_meters_named_as_on_the_glass():
    """John Grochowski, in Casino City Times, gives 99.47%."""
    meters = ("4,318", "4 aces w/ 2,3,4=$2,187", "four_2_4_kicker_a_4=833")
    flags = [word for meter in meters for word in ("--meter", meter)]
    (answer,) = run_json("progressive", "--variant", "ddb", "--paytable", "9-6", *flags)
    assert round(answer["return"], 6) == 0.994685
    assert {change["row"] for change in answer["changes"]} > {"royal_flush"}


def test_a_five_coin_pay_on_the_glass_is_taken_exactly(tmp_path):
    rows = "RF 4000,SF 239,4 of a kind 125,FH 45,Flush 30,Straight 20,3 of a kind 15,Two pair 10"
    glass = tmp_path / "glass.txt"
    glass.write_text("\n".join([*rows.split(","), "Jacks or better 5"]))
    (answer,) = run_json("progressive", "--paytable", glass)
    (low,), (high,) = (
        run_json("analyze", "--paytable", f"800-{pay}-25-9-6-4-3-2-1") for pay in (47, 48)
    )
    assert answer["return"] == pytest.approx(0.2 * low["return"] + 0.8 * high["return"], abs=1e-6)
    assert "warnings" not in answer


def test_more_lines_shorten_the_cycle():
    (answer,) = run_json("progressive", "--paytable", "9-6", "--lines", 10)
    assert (round(answer["cycle"]), round(answer["break_even"])) == (4039, 4880)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--meter", 999), "below the table's own pay for Royal Flush, which is $1,000.00"),
        (("--meter", "-5"), "cannot be negative"),
        (("--meter", "nan"), "'nan' is not an amount"),
        (("--meter", "flush="), "'' is not an amount"),
        (("--meter", 10**11), "at most"),
        (("--meter", "bingo=5000"), "no pay row 'bingo'"),
        (("--meter", 2000, "--meter", "royal=3000"), "two meters for Royal Flush"),
        (("--feature", "super-times-pay"), "cannot tell whether Super Times Pay multiplies"),
        (
            ("--feature", "multi-strike", "--meter", "2,200"),
            "the pay table 8800-250-125-40-25-20-15-10-5@5",
        ),
    ],
)
def test_wrong_input_is_refused(arguments, message):
    result = run(*EIGHT_FIVE, *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_break_even_that_the_meter_never_shows():
    shown = " ".join(run("progressive", "--variant", "deuces", "--paytable", "fpdw").stdout.split())
    assert "$2,251.73, which is below where it starts" in shown


def test_several_lines_say_what_they_assume():
    assert "assumes that any line can win the meter" in prose(*EIGHT_FIVE, "--lines", 10)
    assert "any line" not in prose(*EIGHT_FIVE)
    assert "any line can win" in run_json(*EIGHT_FIVE, "--lines", 10)[0]["assumes"][1]


def test_a_meter_may_be_named_in_a_whole_phrase():
    ddb = "progressive", "--variant", "ddb", "--meter"
    (answer,) = run_json(*ddb, "4 aces with a 2, 3, or 4=2100")
    assert (answer["meters"][1]["row"], answer["meters"][1]["meter"]) == (
        "four_aces_kicker_2_4",
        2100,
    )
