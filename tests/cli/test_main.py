"""vp as a program, whatever it is given for arguments and standard streams."""

import os
import subprocess
import sys

import pytest

from tests.cli.tui.terminal import on_terminal
from tests.support import VP, read_state, run, write_log

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell or terminal")


def run_bytes(*arguments, stdin=b"", **variables):
    """Call the installed command, leaving it to choose its own encodings."""
    env = {**os.environ, "PYTHONIOENCODING": "", "LC_ALL": "C.UTF-8", **variables}
    command = [VP, *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, capture_output=True, env=env, check=False, timeout=60
    )


def test_piped_input_is_utf_8_with_or_without_a_byte_order_mark(log_path):
    run_bytes("play", "--log", log_path, stdin="\ufeffZoë\r\n".encode())
    assert read_state(log_path).start.player == "Zoë"
    assert run_bytes("score", stdin="K♠ K♥ 2c 3c 9d\n".encode()).returncode == 0


def test_an_encoding_that_the_player_chose_is_obeyed(log_path):
    run_bytes("play", "--log", log_path, stdin=b"Zo\xeb\n", PYTHONIOENCODING="latin-1")
    assert read_state(log_path).start.player == "Zoë"


def test_an_answer_that_is_not_utf_8_is_refused_and_the_next_is_heard(log_path):
    result = run("play", "--log", log_path, "--name", "Bo", stdin=b"7\xa0\n5\nall\n")
    assert "not UTF-8 text (it has the byte 0xa0)" in result.stderr
    assert read_state(log_path).last.stake == 5


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_hands_that_are_not_utf_8_are_refused_with_their_line(encoding):
    result = run("score", stdin="Ah\xa0Kh Qh Jh Th\n".encode(encoding))
    assert (result.exit_code, result.stdout) == (2, "")
    assert "line 1: what was typed is not UTF-8 text" in result.stderr


@pytest.mark.parametrize("arguments", [["score", "A\udce9"], ["help", "caf\udce9"]])
def test_an_argument_that_is_not_utf_8_is_refused_with_its_cause(arguments):
    result = run(*arguments)
    assert (result.exit_code, "(not UTF-8)" in result.stderr) == (2, True)


@posix_only
def test_a_line_that_never_ends_is_refused():
    with open("/dev/zero", "rb") as endless:  # noqa: PTH123
        result = subprocess.run(
            [VP, "score"], stdin=endless, capture_output=True, check=False, timeout=60
        )
    assert (result.returncode, b"4,095 characters at most" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "arguments",
    [["--\x1b[2J"], ["play", "--\x1b[2J"], ["play", "\x1b[2J"], ["plugin", "\x1b[2J"]],
    ids=ascii,
)
def test_a_usage_error_spells_out_escapes(arguments):
    result = run(*arguments)
    assert (result.exit_code, "\x1b" in result.stderr) == (2, False)
    assert "\\x1b[2J" in result.stderr
    assert "for help." in result.stderr


def test_a_usage_error_does_not_repeat_all_of_a_huge_argument():
    assert 200 < len(run("play", "--" + "x" * 100_000).stderr) < 400


def test_a_group_with_no_command_shows_its_help():
    assert "\nCommands:\n" in run("plugin").stderr


@pytest.mark.parametrize("name", ["A$$AP", "~", "*", "%PATH%"])
def test_an_argument_is_taken_as_given(log_path, name):
    run_bytes("play", "--log", log_path, "--name", name)
    assert read_state(log_path).start.player == name


@pytest.mark.parametrize("command", ["replay", "--help"])
def test_a_closed_pipe_is_no_failure(log_path, command):
    write_log(log_path)
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        result = subprocess.run(
            [VP, command, log_path], input=b"", stdout=pipe, stderr=subprocess.PIPE, check=False
        )
    assert (result.returncode, result.stderr) == (0, b"")


def test_the_null_device_is_no_terminal(log_path):
    nothing = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run([VP, "play", "--log", log_path], check=True, timeout=60, **nothing)
    assert not log_path.exists()


@posix_only
def test_streams_that_are_closed_do_no_harm(log_path):
    script = '"$0" play --log "$1" --name Bo <&- >&- 2>&-'
    subprocess.run(["sh", "-c", script, VP, log_path], check=True, timeout=60)
    assert read_state(log_path).start.player == "Bo"


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /dev/full")
@pytest.mark.parametrize("words", ["help", "-h"])
def test_a_full_disk_shows_no_traceback(words):
    result = subprocess.run(
        f"'{VP}' {words} >/dev/full", shell=True, capture_output=True, check=False
    )
    assert (result.returncode, result.stderr) == (1, b"Error: No space left on device.\n")


@posix_only
def test_with_errors_sent_elsewhere_the_game_can_still_be_seen(log_path):
    script = '"$0" play --log "$1" --name Bo 2>/dev/null'
    with on_terminal(["sh", "-c", script, VP, log_path]) as terminal:
        terminal.send("5\n")
        assert b"\x1b[?1049h" not in terminal.read_until("Jacks or Better")
