import pytest

from tests.support import read_state, run, run_json, select
from vp_engine.charts.build import build_chart
from vp_engine.session import Session
from vp_variants.stud import Stud


def test_json_sets_the_run_beside_the_exact_return():
    (answer,) = run_json("simulate", "--paytable", "9-6", "--hands", "20,000", "--seed", 1)
    low, high = answer["interval"]
    assert answer["hands"] == 20_000
    assert answer["return"] == answer["paid"] / 100_000
    assert answer["exact_return"] == pytest.approx(0.995439, abs=1e-6)
    assert high - low == pytest.approx(2 * 1.96 * (19.5147 / 20_000) ** 0.5, rel=1e-3)


@pytest.mark.parametrize("hands", [1, 300])
def test_words_and_a_plot_survive_ascii(hands):
    shown = run("simulate", "--hands", hands, charset="ascii").stdout
    for words in "95% confidence interval", "96.3718%", "** this run":
        assert words in shown


def test_a_chart_is_compared_with_its_own_return():
    (answer,) = run_json("simulate", "--paytable", "9-6", "--hands", 500, "--strategy", "simple")
    chart = build_chart(select(paytable="9-6").game, 5, "simple")
    assert answer["exact_return"] == pytest.approx(float(chart.expected_return), abs=1e-12)
    assert answer["exact_return"] < 0.995439


@pytest.mark.parametrize("variant", ["jacks", "double-joker", "stud", "stud7"])
def test_a_log_verifies(variant, log_path):
    (answer,) = run_json("simulate", "--variant", variant, "--hands", 30, "--log", log_path)
    state = read_state(log_path)
    assert (state.hands, state.is_open) == (30, False)
    assert state.balance == 1000 + state.bought + answer["paid"] - answer["staked"]


@pytest.mark.parametrize("feature", ["none", "ultimate-x", "super-times-pay"])
def test_lines_and_features_are_played_in_bulk_and_into_a_log(feature, log_path):
    machine = "--paytable", "8-6", "--lines", 3, "--feature", feature
    (exact,) = run_json("analyze", *machine)
    (bulk,) = run_json("simulate", *machine, "--hands", 1000, "--seed", 1)
    (logged,) = run_json("simulate", *machine, "--hands", 10, "--seed", 1, "--log", log_path)
    assert bulk["exact_return"] == logged["exact_return"] == pytest.approx(exact["return"])
    assert (bulk["staked"], logged["staked"]) == (1000 * exact["stake"], 10 * exact["stake"])
    assert read_state(log_path).balance == 1000 + logged["paid"] - logged["staked"]


def test_one_hand_of_stud_has_no_interval():
    one_hand = "simulate", "--variant", "stud", "--hands", 1
    assert run_json(*one_hand)[0]["interval"] is None
    assert "interval" not in run(*one_hand).stdout


def test_a_log_is_never_replaced(log_path):
    log_path.write_text("mine")
    result = run("simulate", "--hands", 5, "--log", log_path)
    assert (result.exit_code, log_path.read_text()) == (2, "mine")


def test_ctrl_c_leaves_a_good_log(log_path, monkeypatch):
    def hold(session, positions, usual=Session.hold):
        if session.state.hands == 3:
            raise KeyboardInterrupt
        return usual(session, positions)

    monkeypatch.setattr(Session, "hold", hold)
    result = run("simulate", "--hands", 50, "--log", log_path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert read_state(log_path).hands == 3


def test_only_a_game_without_odds_gets_a_warning(monkeypatch):
    stud = ("simulate", "--variant", "stud", "--hands", 6)
    assert "no strategy" not in run(*stud).stderr
    monkeypatch.setattr(Stud, "odds", lambda *_: None)
    assert "vp has no strategy for stud" in run(*stud).stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ("--hands", 0),
        ("--hands", 5, "--bet", 51),
        ("--hands", 5, "--variant", "stud", "--strategy", "basic"),
    ],
)
def test_a_wrong_call_makes_no_log(arguments, log_path):
    assert run("simulate", *arguments, "--log", log_path).exit_code == 2
    assert not log_path.exists()


def test_the_report_says_that_a_stage_is_a_hand():
    shown = run("simulate", "--feature", "multi-strike", "--hands", 10).stdout
    assert "Each stage counts as a hand." in " ".join(shown.split())
