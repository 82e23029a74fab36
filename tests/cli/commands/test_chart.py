import re
from fractions import Fraction

import pytest

from tests.support import run, run_json, select

DEUCES = ("chart", "--variant", "deuces", "--paytable", "full-pay")
SIMPLE = (*DEUCES, "--level", "simple")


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
        (("--html", "no/such/folder/chart.html"), "there is no folder"),
    ],
)
def test_wrong_calls_say_why(arguments, cause):
    result = run("chart", *arguments)
    assert result.exit_code == 2
    assert cause in result.stderr
