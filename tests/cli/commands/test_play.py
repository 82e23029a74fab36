import signal
import subprocess
import sys

import pytest

from tests.support import VP, read_state, run, run_process, write_log


def test_the_installed_command_plays_through_a_pipe(tmp_path):
    folder = tmp_path / "mes parties d'été"
    folder.mkdir()
    home = {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)}
    log = "~/mes parties d'été/Zoë.log"
    result = run_process("play", "--log", log, stdin="Zoë 李\r\n$5\r\n1 2\r\n", env=home)
    assert result.returncode == 0
    assert "Goodbye, Zoë 李!" in result.stdout
    assert "\x1b" not in result.stdout
    assert read_state(folder / "Zoë.log").hands == 1


def test_a_coach_that_is_off_leaves_numpy_alone():
    code = (
        "import sys; from vp_cli.main import vp\n"
        "vp(['play', '--name', 'A'], standalone_mode=False)\n"
        "sys.exit('vp_app.presenter.coach' not in sys.modules or 'numpy' in sys.modules)"
    )
    answers = b"5\n1 2\ngame stud\ny\n50\n"
    done = subprocess.run(
        [sys.executable, "-c", code], input=answers, capture_output=True, check=False
    )
    assert done.returncode == 0, done.stderr


def test_an_ascii_terminal_gets_letters(log_path):
    arguments = ("play", "--log", log_path, "--seed", 4, "--name", "李")
    result = run_process(*arguments, stdin="5\n", env={"PYTHONIOENCODING": "ascii"})
    assert "1 [8d]  2 [Ts]" in result.stdout
    assert result.returncode == 0


def test_the_default_log_is_in_vp_home(vp_home):
    run("play", stdin="Bo\n5\n")
    again = run("play")
    assert str(vp_home / "vp.log") in again.stderr
    assert "To carry on: vp play" in again.stdout
    goodbye = run("resume", stdin="\n5\n").stdout
    assert f"saved in {vp_home / 'vp.log'}\nTo go over your play: vp review\n" in goodbye
    assert read_state(vp_home / "vp.log").is_open


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--variant duces", "Did you mean deuces"),
        ("--paytable clasic", "Did you mean"),
        ("--scoring smart", "no jacks option 'scoring'"),
        ("--option paytabel=9-6", "Did you mean paytable"),
        ("--option oops", "KEY=VALUE"),
        ("--paytabel 9-6", "--paytable"),
        ("--bankroll 0", "--bankroll"),
        ("--name " + "x" * 201, "200 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_call_leaves_no_file(log_path, flags, message):
    result = run("play", "--log", log_path, *flags.split(), stdin="Bo\n5\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert not log_path.exists()


def test_leaving_at_the_name_leaves_no_file(log_path):
    assert run("play", "--log", log_path).exit_code == 0
    assert not log_path.exists()


@pytest.mark.parametrize("flag", ["--seed", "--bankroll"])
def test_a_log_keeps_its_seed_and_bankroll(log_path, flag):
    write_log(log_path)
    torn = log_path.read_bytes() + b'{"vp":1,"se'
    log_path.write_bytes(torn)
    result = run("play", "--log", log_path, flag, 7)
    assert (result.exit_code, log_path.read_bytes()) == (2, torn)
    assert f"for a {flag[2:]} of 7, start a new log" in result.stderr
    agreed = run("play", "--log", log_path, "--seed", 1, "--bankroll", 1000)
    assert agreed.exit_code == 0
    assert "unfinished write, now set aside in" in agreed.stderr


@pytest.mark.parametrize("command", [["play", "--log"], ["resume"], ["replay"], ["verify"]])
def test_what_is_not_a_log_is_never_touched(tmp_path, command):
    notes = tmp_path / "notes.txt"
    notes.write_text("Dear diary")
    cases = {notes: "not a vp log", tmp_path: "is a folder", notes / "x.log": "there is no"}
    if command[0] != "play":
        cases[tmp_path / "missing.log"] = "there is no log"
    for path, message in cases.items():
        result = run(*command, path, stdin="Bo\n5\n")
        assert (result.exit_code, result.stdout) == (2, "")
        assert message in result.stderr
    assert (list(tmp_path.iterdir()), notes.read_text()) == ([notes], "Dear diary")


def test_an_empty_file_starts_a_new_game(log_path):
    log_path.touch()
    run("resume", log_path, stdin="Bo\n")
    assert read_state(log_path).start.player == "Bo"


def test_a_hostile_name_is_harmless_everywhere(log_path):
    played = run("play", "--log", log_path, "--name", '\x1b[2J"Bob[/x]"\n{0}', stdin="5\n\n")
    for text in (played.output, run("replay", log_path).output, run("verify", log_path).output):
        assert '\\x1b[2J"Bob[/x]" {0}' in text
        assert "\x1b" not in text


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_says_goodbye(log_path):
    command = [VP, "play", "--log", log_path, "--name", "Bo"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    # A test run in the background passes on an ignored SIGINT.
    default = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, text=True, **pipes, **default) as game:
        while "Jacks or Better  " not in game.stdout.readline():
            assert game.poll() is None
        game.send_signal(signal.SIGINT)
        assert "Goodbye, Bo!" in game.stdout.read()
    assert game.returncode == 0


@pytest.mark.parametrize("typed", ["", "5", "6", "18"])
def test_a_fixed_stake_may_be_typed_as_it_was_told(typed, log_path):
    machine = "--paytable", "9-6", "--lines", 3, "--feature", "stp"
    run("play", "--log", log_path, "--name", "Al", *machine, stdin=f"{typed}\n")
    assert read_state(log_path).hand.stake == 18
