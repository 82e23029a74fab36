import re
from fractions import Fraction

import pytest

from tests.support import registry, run, run_json, select
from vp_app.paper import as_html
from vp_app.questions.asking import Context
from vp_app.questions.chart import Chart
from vp_engine.api import Feature, LineState, Roll
from vp_engine.plugins.registry import Registry

DEUCES = ("chart", "--variant", "deuces", "--paytable", "full-pay")
SIMPLE = (*DEUCES, "--level", "simple")
ULTIMATE_X = ("chart", "--paytable", "8-6", "--lines", "10", "--feature", "ultimate-x")
MULTI_STRIKE = ("chart", "--paytable", "9-6", "--feature", "multi-strike")


def test_json_gives_the_lines_and_the_return_that_the_text_shows():
    (chart,), text = run_json(*SIMPLE), run(*SIMPLE).stdout
    assert chart["return"] == float(Fraction(chart["exact"]))
    assert f"Return: {100 * chart['return']:.4f}% from {len(chart['lines'])} lines" in text
    prose = " ".join(text.split())
    assert all(note in prose for note in chart["notes"])
    for line in chart["lines"]:
        assert f"{line['number']} {line['text']}" in prose
        assert len(line["example"]) == 5
        assert line["example"][: len(line["hold"])] == line["hold"]
    assert re.findall("^With .*", text, re.MULTILINE)[::4] == ["With four deuces", "With no deuces"]
    assert "If a line fits in two ways" in text


@pytest.mark.parametrize("level", ["basic", "perfect"])
def test_a_pipe_gets_80_columns_whatever_the_terminal(level):
    text = run(*DEUCES, "--level", level, env={"COLUMNS": "200"}).stdout
    assert max(map(len, text.splitlines())) <= 80


def test_the_perfect_chart_returns_what_analyze_says():
    (chart,) = run_json("chart", "--paytable", "9-6", "--level", "PERFECT")
    (analysis,) = run_json("analyze", "--paytable", "9-6")
    assert chart["exact"] == analysis["exact"]


def test_cards_are_plain_where_suits_cannot_be_shown():
    result = run(*SIMPLE, charset="ascii")
    assert result.exit_code == 0
    assert "[2c 2d 2h 2s]" in result.stdout


def test_the_page_has_every_line_and_keeps_a_tables_name_as_text(tmp_path):
    table, page = tmp_path / "mine&yours.toml", tmp_path / "chart.html"
    table.write_text("".join(f"{pay.row} = {pay.per_coin}\n" for pay in select().game.pays))
    (chart,) = run_json("chart", "--paytable", table, "--level", "simple", "--html", page)
    html = page.read_text(encoding="utf-8")
    assert re.findall('class="text">(.*?)<', html) == [line["text"] for line in chart["lines"]]
    assert html.count("card kept") == sum(len(line["hold"]) for line in chart["lines"])
    assert "mine&amp;yours" in html
    assert "mine&yours" not in html


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--variant", "stud"), "is for draw poker"),
        (("--level", "expert"), "expert"),
        (("--bet", "51"), "from 1 to 50"),
        (("--stage", "2"), "only a machine with a feature has stages"),
        (("--feature", "multi-strike", "--stage", "5"), "stages 1 to 4"),
        (("--feature", "multi-strike", "--bet", "1"), "leave out --bet"),
        (("--html", "no/such/folder/chart.html"), "there is no folder"),
    ],
)
def test_wrong_calls_say_why(arguments, cause):
    result = run("chart", *arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_several_lines_share_the_ordinary_chart():
    (chart,) = run_json(*SIMPLE, "--lines", "10", "--bet", "1")
    assert "10 lines, betting 1 coin a line" in chart["title"]
    assert chart["guide"][0] == "This is the chart of the ordinary single-line game."
    (analysis,) = run_json("analyze", *DEUCES[1:], "--bet", "1")
    assert chart["perfect_return"] == analysis["return"]


def test_ultimate_x_has_one_chart_and_says_what_it_gives_up():
    (chart,) = run_json(*ULTIMATE_X, "--level", "simple")
    assert chart["perfect_return"] == pytest.approx(0.994220, abs=1e-6)
    assert chart["gives_up"] == pytest.approx(chart["perfect_return"] - chart["return"])
    assert f"gives up {chart['gives_up']:.4%}" in chart["summary"]
    assert "whatever multipliers are showing" in chart["guide"][0]


@pytest.mark.slow
def test_multi_strike_has_a_chart_for_each_stage(tmp_path):
    charts = run_json(*MULTI_STRIKE, "--level", "simple", "--html", tmp_path / "all.html")
    assert [(chart["stage"], chart["when"]) for chart in charts] == [
        (1, "Stage 1"),
        (2, "Stage 2"),
        (3, "Stage 3"),
        (4, "Stage 4 or Free Ride"),
    ]
    assert all('"Free Ride", use the chart for Stage 4' in each["guide"][0] for each in charts[:3])
    assert (tmp_path / "all.html").read_text(encoding="utf-8").count("<article>") == 4
    assert run_json(*MULTI_STRIKE, "--level", "simple", "--stage", 2) == [charts[1]]


@pytest.mark.slow
def test_a_strangers_feature_gets_a_chart_for_each_state_that_needs_one():
    def states(setup):
        wins = [Roll(carries=[2] * len(setup.pays))]
        return [LineState(1, 7, 1, wins, "<Cold>"), LineState(2, 8, 3, label="Hot")]

    heat = Feature(name="heat", title="Heat", summary="", states=states)
    context = Context(Registry(registry(), [heat]))
    question = Chart.read(context, {"level": "simple"}, context.request("jacks:classic:2:heat"))
    charts = question.answer()
    assert [chart.when for chart in charts] == ["<Cold>", "Hot"]
    assert "furthest along this list: <Cold>, Hot" in charts[0].guide[0]
    assert 0 < charts[0].gives_up < 0.003
    assert "for &lt;Cold&gt;</h2>" in as_html(question.tell(charts))
