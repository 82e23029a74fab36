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


def test_stud_has_no_pay_table_to_analyze():
    result = run("analyze", "--variant", "stud")
    assert result.exit_code == 2
    assert "for draw poker" in result.stderr


def test_it_loads_nothing_that_it_does_not_need():
    result = run_process("analyze", env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "numpy" in loaded
    assert loaded.isdisjoint({"plotext", "textual", "vp_engine.session"})
