import subprocess
import sys

import pytest

from tests.support import registry, run, run_json, run_process, select
from vp_app.words import manual
from vp_cli.commands import command_names
from vp_engine.plugins.request import draw_variants
from vp_engine.poker.cards import parse_cards
from vp_engine.poker.ranking import rank_hand

NAMES = [variant.name for variant in registry()]


def test_a_bare_vp_is_friendly():
    result = run()
    assert (result.exit_code, result.stderr) == (0, "")
    assert "vp play" in result.stdout


def test_help_leads_with_play_replay_and_help_and_names_everything():
    text = run("help").stdout
    commands = [line.split()[1] for line in text.splitlines() if line.startswith("  vp ")]
    assert commands[:3] == ["play", "replay", "help"]
    assert set(commands) == set(command_names())
    assert {*NAMES, *registry().features} <= set(text.replace(",", " ").split())


@pytest.mark.parametrize(
    "topic", [*command_names(), *manual.PAGES, *registry().features, "deuces", "sddb", "stud"]
)
def test_every_topic_fits_the_screen(topic):
    result = run("help", topic)
    assert result.exit_code == 0
    assert 40 < max(map(len, result.stdout.splitlines())) <= 100


def test_a_variants_help_has_its_tables_and_their_returns():
    text = " ".join(run("help", "jacks").stdout.split())
    assert "classic 96.3718% acme 481.8589% 9-6 99.5439%" in text
    assert "table called acme" in text


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("nsud", "nsud is a pay table of deuces"),
        ("full-pay", "full-pay is a pay table of jacks, tens"),
        ("ddb", "To play: vp play --variant double-double-bonus"),
        ("Ultimate X", "To play: vp play --feature ultimate-x"),
        ("hint", "The default is jacks."),
        ("play", "The default is the log's game, or else jacks."),
    ],
)
def test_a_topic_by_any_of_its_names(topic, words):
    assert words in " ".join(run("help", topic).stdout.split())


def test_no_games_note_names_a_flag():
    notes = [table.note for game in draw_variants(registry()) for table in game.tables]
    assert "--" not in " ".join([*notes, select("stud").game.note])
    assert "far more than any casino's" in select("deuces").game.note


def test_the_example_hands_are_in_order():
    strengths = [rank_hand(parse_cards(cards)).strength for _, cards, _ in manual.HAND_RANKS]
    assert strengths == sorted(strengths, reverse=True)
    assert len({strength >> 20 for strength in strengths}) == 9


@pytest.mark.parametrize(
    ("arguments", "nearest"), [(["help", "duces"], "deuces"), (["analyse"], "analyze")]
)
def test_a_mistyped_name_gets_the_nearest(arguments, nearest):
    result = run(*arguments)
    assert (result.exit_code, f"Did you mean {nearest}" in result.stderr) == (2, True)


def test_variants():
    stud = next(row for row in run_json("variants") if row["name"] == "stud")
    assert (stud["provider"], stud["options"]) == ("vp-poker", {"scoring": ["basic", "smart"]})
    assert "--paytable classic, acme, 9-6" in run("variants").stdout
    assert "Deuces Wild\n  deuces (dw): Deuces Wild\n" in run("variants").stdout


def test_version_through_python_dash_m():
    output = subprocess.check_output([sys.executable, "-m", "vp_cli", "--version"], text=True)
    assert output.startswith("vp 1.")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("vp rep", ["replay"]),
        ("vp play --variant stu", ["stud", "stud7"]),
        ("vp play --variant deuces --paytable n", ["nsud"]),
        ("vp play --variant dw --paytable n", ["nsud", "near the bar.csv"]),
        ("vp help han", ["hands"]),
    ],
)
def test_shell_completion(words, expected, tmp_path):
    if "dw" in words:
        (tmp_path / "near the bar.csv").touch()
    assert completions(words, tmp_path) == [f"plain,{word}" for word in expected]


def test_the_shell_completes_a_pay_tables_path(tmp_path):
    assert completions("vp play --paytable ./", tmp_path) == ["file,./"]


def completions(words, folder):
    env = {
        "_VP_COMPLETE": "bash_complete",
        "COMP_WORDS": words,
        "COMP_CWORD": str(words.count(" ")),
    }
    return run_process(env=env, cwd=folder).stdout.splitlines()


@pytest.mark.parametrize(
    "command",
    ["help", "play --name A", "play --name A --paytable 900-50-25-9-6-4-3-2-1", "score AhKhQhJhTh"],
)
def test_quick_commands_import_nothing_heavy(command):
    imported = run_process(*command.split(), env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.split()
    assert "click" in imported
    assert not {"numpy", "rich", "textual", "plotext", "miniaudio"} & set(imported)
