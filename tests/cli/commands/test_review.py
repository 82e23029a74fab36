import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from tests.engine.stacked import FLUSH_DRAW, HIGH_CARD, WITH_HIGH_CARD, logged, play
from tests.support import (
    named,
    open_history,
    play_hands,
    registry,
    run,
    run_json,
    run_process,
    select,
    write_log,
)
from vp_app.words.review import short_review
from vp_engine.coaching.review import review

NAME = "<script>Bob[/x]"


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    path = tmp_path_factory.mktemp("review") / "mixed.log"
    games = select("deuces", paytable="full-pay"), select("stud"), HIGH_CARD.select(), select()
    with logged(path, variants=WITH_HIGH_CARD, player=NAME, seed=1) as session:
        for selection in games:
            play_hands(session, 20)
            session.switch(selection)
        session.bet(5)
    return path


def column(text, heading, pattern):
    section = text.split(f"\n{heading}\n")[1].split("\n\n")[0]
    return [
        Fraction(found.replace(",", "")) for found in re.findall(pattern, section, re.MULTILINE)
    ]


def test_the_json_keys_are_over_finished_draw_hands_and_add_up(log):
    (found,) = run_json("review", log)
    assert (found["hands"], found["stud"]["hands"], found["total"]["hands"]) == (40, 20, 80)
    exact = {name: Fraction(value) for name, value in found["exact"].items()}
    assert found["net"] == exact["edge"] + exact["deal_luck"] - exact["cost"] + exact["draw_luck"]
    assert {name: found[name] for name in exact} == {name: float(exact[name]) for name in exact}
    assert found["mistakes"] == sum(habit["times"] for habit in found["habits"]) > 0
    assert found["open"]


def test_the_figures_add_up_as_shown(log):
    text = run("review", log).stdout
    *parts, total = column(text, "Luck and skill", r"(-?[\d,]+\.\d\d)")
    assert len(parts) == 4
    assert sum(parts) == total
    for heading in ("Habits", "Accuracy over time"):
        assert sum(column(text, heading, r"([\d,]+\.\d\d)$")) == -parts[2]


def test_what_was_left_out_is_said(log):
    result = run("review", log)
    assert "20 hands of High Card, counted only in the totals" in result.stdout
    assert "Hand 81 is still open." in result.stdout
    assert "high is not installed" in result.stderr


def test_the_text_fits_an_ascii_terminal(log):
    result = run_process("review", log.name, cwd=log.parent, env={"PYTHONIOENCODING": "ascii"})
    assert result.returncode == 0
    assert f"Review of {NAME}'s play" in result.stdout
    assert "\\u" not in result.stdout
    assert max(map(len, result.stdout.splitlines())) <= 80


def test_the_page_has_charts_and_nothing_that_runs_or_loads(log, tmp_path):
    target = tmp_path / "review.html"
    assert run("review", log, "--html", target).exit_code == 0
    page = target.read_text(encoding="utf-8")
    body = ElementTree.fromstring(re.search("<body>.*</body>", page, re.DOTALL)[0])
    assert body.find("h1").text == f"Review of {NAME}'s play"
    assert not re.search(r"<script|src=|href=|url\(|nan", page)
    balance, *others = body.iter("svg")
    assert len(balance.find("polyline").get("points").split()) == 81
    assert [len(chart.findall("rect")) for chart in others] == [5, 4, 4]


def test_a_page_never_replaces_a_log(log):
    before = log.read_bytes()
    assert run("review", log, "--html", log).exit_code == 2
    assert log.read_bytes() == before


@pytest.mark.parametrize(("started", "words"), [(False, "is empty"), (True, "No hand has ended")])
def test_a_log_without_hands(log_path, tmp_path, started, words):
    write_log(log_path, 0) if started else log_path.touch()
    assert words in run("review", log_path, "--html", tmp_path / "page.html").stdout
    (found,) = run_json("review", log_path)
    keys = ("hands", "mistakes", "cost", "edge", "deal_luck", "draw_luck", "net")
    assert [found[key] for key in keys] == [0] * len(keys)


def test_one_perfect_hand(log_path, tmp_path):
    with logged(log_path) as session:
        play(session, FLUSH_DRAW, (1, 3, 4, 5))
    text = run("review", log_path, "--html", tmp_path / "page.html").stdout
    assert "1 of 1 hold right (100.0%). Perfect play!" in text
    assert "Habits" not in text


def test_without_a_log_the_default_one_is_reviewed(vp_home):
    run("play", "--seed", 3, stdin="Al\n5\nall\n")
    assert "vp replay --mistakes" in run("review").stdout
    assert run_json("review") == run_json("review", vp_home / "vp.log")


def test_waiting_multipliers_are_a_part_of_the_sum_as_shown(log_path):
    with logged(log_path, named("ultimate-x")) as session:
        play(session, "2s 5s 7s 9s Ks", (1, 2, 3, 4, 5))
    *parts, total = column(run("review", log_path).stdout, "Luck and skill", r"(-?[\d,]+\.\d\d)")
    (found,) = run_json("review", log_path)
    assert sum(parts) == total == found["net"]
    assert float(parts[4]) == pytest.approx(-found["carried"], abs=0.01) != 0


def test_a_short_review_names_the_costliest_rule(log_path):
    with logged(log_path) as session:
        play(session, FLUSH_DRAW, (1, 2))
    with open_history(log_path, registry()) as history:
        _, holds, _, habit = short_review(review(history))
    assert holds.startswith("You got 0 of 1 hold right")
    assert habit.startswith("Four to a flush beats a low pair: missed once")


def test_a_damaged_log_is_refused(log_path):
    write_log(log_path, 3)
    log_path.write_bytes(log_path.read_bytes().replace(b'"amount":5', b'"amount":6', 1))
    result = run("review", log_path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "damaged at line" in result.stderr
