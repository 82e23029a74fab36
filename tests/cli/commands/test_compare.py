from html import unescape

import pytest

from tests.support import registry, run, run_json


def test_a_line_for_each_machine():
    deuces, jacks = run_json(
        "compare", "deuces:nsud", "job:9-6:3", "--cashback", 0.5, "--speed", 800
    )
    assert (deuces["variant"], deuces["paytable"]) == ("deuces", "nsud")
    assert round(deuces["hourly"], 2) == 9.13
    assert jacks["with_strategy_of"] == [None, jacks["return"]]
    assert jacks["variance"] == pytest.approx(19.514676 + 2 * 1.966389, abs=1e-5)
    assert (jacks["stake"], jacks["simple_chart"]) == (15, None)


def test_the_report():
    result = run("compare", "jacks:9-6", "ddb:9-6", "--coin", "25c", "--no-charts", charset="ascii")
    shown = " ".join(result.stdout.split())
    for words in "A 99.5439% 19.51 $1.25 -$3.42", "A 99.54% 98.51%", "as if it were A costs $2.77":
        assert words in shown
    assert max(map(len, result.stdout.splitlines())) < 80


@pytest.mark.slow
def test_what_the_simple_chart_gives_up():
    (chart,) = run_json("chart", "--paytable", "9-6", "--level", "simple")
    gives_up = chart["perfect_return"] - chart["return"]
    (answer,) = run_json("compare", "jacks:9-6", "--charts")
    assert answer["simple_chart"]["gives_up"] == pytest.approx(gives_up)
    assert f"gives up {gives_up:.4%}" in run("compare", "jacks:9-6").stdout


def test_a_feature_with_no_lines_and_with_its_own_option():
    (answer,) = run_json("compare", "jacks:8-5:multi-strike:free-rides=7.7,7,6.4")
    assert (answer["lines"], answer["feature"], answer["stake"]) == (1, "multi-strike", 20)


@pytest.mark.parametrize(
    ("machines", "message"),
    [
        ((), "Missing argument"),
        (("jacks",) * 27, "26 machines at most"),
        (("jacks:9-6:101",), "1 to 100 lines"),
        (("jacks:9-6:3:5",), "gives its lines twice"),
        (("jacks:9-6:3:ultimat",), "Did you mean ultimate-x"),
        ((r"jacks:C:\mine.toml:3",), r"C:\mine.toml"),
        ((r"C:\mine.toml:3",), r"C:\mine.toml"),
        (("jacks:9-6", "bonus:nine"), "in 'bonus:nine', there is no"),
        ((":::",), "':::'"),
        (("jacks:9-6:10:ultimate-x:earns=",), "earns"),
        (("jacks:9-6:coin=25",), "could mean 25c or $25.00"),
        (("jacks:9-6:coin=1:coin=5",), "gives its coin twice"),
        (("jacks:9-6:speed=0",), "in 'jacks:9-6:speed=0', it must be at least 1"),
        (("jacks:9-6:name=\x1b[2J",), "one line of 60 characters"),
        (("jacks:9-6", "--hours", 4), "--hours goes with --html"),
        (("stud",), "for draw poker"),
    ],
)
def test_wrong_input_is_refused(machines, message):
    result = run("compare", *machines)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_flags_fill_in_what_a_machine_leaves_out():
    answers = run_json("compare", "9/6", "9/5:5", "jacks:8/5", "--variant", "ddb", "--lines", 3)
    assert [(each["variant"], each["paytable"], each["lines"]) for each in answers] == [
        ("double-double-bonus", "9-6", 3),
        ("double-double-bonus", "9-5", 5),
        ("jacks", "8-5", 3),
    ]
    assert not any("warnings" in each for each in answers)


def test_a_five_coin_column_is_the_same_machine():
    named, typed = run_json("compare", "jacks:9-6", "4000-250-125-45-30-20-15-10-5")
    assert named["return"] == typed["return"]


def test_the_nickname_of_a_table_can_stand_alone():
    (answer,) = run_json("compare", "fpdw", "--variant", "deuces")
    assert (answer["variant"], answer["paytable"]) == ("deuces", "full-pay")


@pytest.mark.parametrize("call", ["compare", "bankroll --variant", "progressive --variant"])
def test_real_money_means_a_casinos_table(call):
    (answer,) = run_json(*call.split(), "deuces")
    table = next(table for table in registry()["deuces"].tables if table.casino)
    (casino,) = run_json("analyze", "--variant", "deuces", "--paytable", table.name)
    assert answer["return"] == pytest.approx(casino["return"])
    assert answer["return"] < 1.01


def test_each_machine_has_its_own_terms_and_the_flags_fill_in_the_rest():
    own = "jacks:8-5:coin=$1:cashback=0.5%:speed=1,000:meter=8,800:name=Bar: left"
    usual, bar = run_json("compare", "jacks:9-6", own, "--coin", "25c", "--cashback", "0.1%")
    terms = [[it[key] for key in ("name", "coin", "cashback", "speed")] for it in (usual, bar)]
    assert terms == [[None, 0.25, 0.001, 600], ["Bar: left", 1, 0.005, 1000]]
    assert round(bar["return"], 6) == 1.000825
    assert bar["hourly"] == pytest.approx((bar["return"] - 0.995) * 5000)
    shown = " ".join(run("compare", "jacks:9-6", own, "--no-charts").stdout.split())
    assert shown.index("B 100.0825%") < shown.index("A 99.5439%")
    assert "0.5% cash back, 1,000 hands an hour" in shown


def test_the_trip_pack(tmp_path):
    page, name = tmp_path / "trip.html", "<script>Sam's & Co</script>"
    machines = "jacks:7-5:coin=5c", f"jacks:8-5:meter=2,200:name={name}"
    trip = "--coin", "25c", "--hours", 2, "--risk", "10%"
    answers = run_json("compare", *machines, *trip, "--html", page)
    metered = "--paytable", "8-5", "--meter", 2200, "--strategy", "simple"
    (alone,) = run_json("bankroll", *metered, *trip)
    assert answers[1]["bankroll"] == alone["bankroll"]
    html = page.read_text(encoding="utf-8")
    assert "<script" not in html
    front, best, worst = map(unescape, html.split("<article>"))
    assert f"1. {name}" in best
    assert "2. Jacks or Better (7-5)" in worst
    assert all("Low pair" in sheet for sheet in (best, worst))
    for words in f"${alone['bankroll']:,.2f}", "Full House pays 40 (8 a coin) and Flush pays 25":
        assert words in front


def test_a_packs_chart_is_for_the_table_that_it_ranks(tmp_path):
    run("compare", "jacks", "--hours", 1, "--html", page := tmp_path / "trip.html")
    front, sheet = page.read_text(encoding="utf-8").split("<article>")
    assert "Jacks or Better (9-6)" in front
    assert "Full House 45, Flush 30" in sheet
    assert "against 99.5439% for perfect play" in sheet
