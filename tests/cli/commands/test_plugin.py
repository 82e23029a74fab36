import os

import pytest

from tests.support import install_plugin, registry, run, run_process


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def check_new(tmp_path):
    """Start a plugin, make one change to it, install it, and return what its check says."""

    def check(*flags, change=("", "")):
        run("plugin", "new", "lucky-7s", *flags)
        source = (tmp_path / "lucky-7s" / "vp_plugin_lucky_7s" / "__init__.py").read_text()
        assert change[0] in source
        install_plugin(tmp_path / "site", "lucky", source.replace(*change))
        path = filter(None, [str(tmp_path / "site"), os.environ.get("PYTHONPATH")])
        done = run_process("plugin", "check", "lucky-7s", env={"PYTHONPATH": os.pathsep.join(path)})
        return done.returncode, " ".join(done.stdout.split())

    return check


def test_a_new_plugin_is_a_package_that_is_ready_to_install(tmp_path):
    assert "pip install -e ./lucky-7s" in run("plugin", "new", "lucky-7s").stdout
    package = tmp_path / "lucky-7s"
    assert 'lucky-7s = "vp_plugin_lucky_7s"' in (package / "pyproject.toml").read_text()
    assert {"__pycache__/", "/dist/"} <= set((package / ".gitignore").read_text().split())


@pytest.mark.parametrize("flags", [[], ["--feature"]], ids=["variant", "feature"])
def test_a_new_plugin_passes_its_checks(check_new, flags):
    status, shown = check_new(*flags)
    assert (status, "passed every check" in shown) == (0, True)
    assert ("skipped" in shown, "more than it takes" in shown) == (False, False)
    assert " returns 9" in shown


def test_a_broken_plugin_is_told_why(check_new):
    status, shown = check_new(change=("800, 75", "800, 5"))
    assert (status, "every four_sevens is paid as" in shown) == (1, True)


def test_a_range_that_is_back_to_front_shows_in_the_figures(check_new):
    _, shown = check_new(change=("J-A", "A-J"))
    assert "(standard) returns 121.92" in shown
    assert "more than it takes" in shown


def test_every_table_is_shown_with_how_often_each_row_comes():
    shown = " ".join(run("plugin", "check", "aces-and-faces").stdout.split())
    assert shown.count(" returns ") == len(registry()["aces-and-faces"].tables)
    assert "(8-5) returns 99.2555% Row Pays With perfect play royal_flush 800 1 in 40," in shown


def test_a_check_that_does_not_apply_is_shown_as_skipped():
    lines = run("plugin", "check", "stud").stdout.splitlines()
    skipped = [line for line in lines if line.startswith("skipped")]
    assert skipped == ["skipped every pay row of a draw game can be hit"]


@pytest.mark.parametrize(
    "name", ["Lucky", "7up", "../x", "a b", "jacks", "hands", "play", "none", "taken"]
)
def test_a_name_that_will_not_do(tmp_path, name):
    (tmp_path / "taken").mkdir()
    result = run("plugin", "new", name)
    assert (result.exit_code, name in result.stderr) == (2, True)
    assert [path.name for path in tmp_path.rglob("*")] == ["taken"]


def test_vps_flags_win_and_variants_says_whose_place_a_plugin_took(tmp_path):
    source = """
from vp_engine.api import CustomVariant, Option, hookimpl
from vp_variants.stud import GAMES

@hookimpl
def vp_variants():
    game = lambda hands: GAMES[0].select({"scoring": hands}).game
    option = Option("hands", "How hands compare.", ("basic", "smart"))
    return [CustomVariant(name="stud", title="Mine", summary="Mine.", game=game, options=(option,))]
"""
    install_plugin(tmp_path, "mine", source)
    env = {"PYTHONPATH": str(tmp_path)}
    assert "From mine, in place of vp's own." in run_process("variants", env=env).stdout
    flags = "--variant", "stud", "--hands", 3, "--option", "hands=smart"
    assert "3 hands of Mine (smart)" in run_process("simulate", *flags, env=env).stdout
