import os
import re
import signal
import sys

import pytest

from tests.cli.tui.terminal import on_terminal
from tests.support import VP, read_state, write_log
from vp_cli.shell.computer import saved_settings

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
KITTY_KEYBOARD = re.compile(rb"\x1b\[>\d+u")
MAIN_SCREEN, ALTERNATE_SCREEN = b"\x1b[?1049l", b"\x1b[?1049h"


def play(log_path, **options):
    write_log(log_path, 1)
    return on_terminal([VP, "play", "--log", log_path, "--mute"], **options)


@pytest.mark.parametrize("key", ["q", "\x03"])
def test_quitting_restores_the_terminal_and_says_goodbye(log_path, key):
    with play(log_path) as terminal:
        terminal.read_until("BALANCE")
        terminal.send(f" 1  {key}")
        assert MAIN_SCREEN in terminal.read_until("To carry on")
        assert terminal.process.wait(30) == 0
    assert read_state(log_path).hands == 2
    assert not saved_settings().sound


def test_a_signal_restores_the_terminal(log_path):
    with play(log_path) as terminal:
        terminal.read_until("BALANCE")
        terminal.process.send_signal(signal.SIGTERM)
        assert MAIN_SCREEN in terminal.read_until("To carry on")


def test_closing_the_window_ends_the_game(log_path):
    with play(log_path) as terminal:
        terminal.read_until("BALANCE")
        terminal.send(" ")
        terminal.read_until("discard")
        terminal.hang_up()
        terminal.process.wait(30)
    assert read_state(log_path).is_open


def test_a_signal_to_continue_does_not_start_a_running_table_again(log_path):
    with play(log_path) as terminal:
        terminal.read_until("BALANCE")
        terminal.process.send_signal(signal.SIGCONT)
        terminal.send(" ")
        output = terminal.read_until("discard")
        terminal.send("q")
        assert ALTERNATE_SCREEN not in output + terminal.read_until("To carry on")
        assert terminal.process.wait(30) == 0


def test_a_suspended_table_gives_the_terminal_back_and_resumes(log_path):
    with play(log_path) as terminal:
        terminal.read_until("BALANCE")
        terminal.process.send_signal(signal.SIGTSTP)
        terminal.read_until(MAIN_SCREEN.decode())
        assert os.WIFSTOPPED(os.waitpid(terminal.process.pid, os.WUNTRACED)[1])
        terminal.process.send_signal(signal.SIGCONT)
        terminal.read_until("BALANCE")
        terminal.send("q")
        terminal.read_until("To carry on")
        assert terminal.process.wait(30) == 0


def test_a_frame_that_cannot_be_drawn_ends_the_game_without_a_signal(log_path):
    with play(log_path, size=(100, 30), controlling=False) as terminal:
        terminal.read_until("BALANCE")
        terminal.hang_up()
        terminal.process.send_signal(signal.SIGWINCH)
        terminal.process.wait(30)
    assert read_state(log_path).hands == 1


def test_an_empty_no_color_and_a_stale_size_are_ignored_and_the_keyboard_is_left_alone(log_path):
    with play(log_path, NO_COLOR="", COLUMNS="40", LINES="10") as terminal:
        output = terminal.read_until("BALANCE")
    assert KITTY_KEYBOARD.search(output) is None
    # Without colour Textual draws in greys, which are the last 24 of the 256.
    assert any(16 < int(code) < 231 for code in re.findall(rb"48;5;(\d+)", output))


def test_a_byte_that_is_not_text_is_refused_and_the_game_goes_on(log_path):
    with on_terminal([VP, "play", "--log", log_path, "--mute", "--variant", "jacks"]) as terminal:
        terminal.read_until("name?")
        os.write(terminal.descriptor, b"\xeb\xeb")
        terminal.read_until("not UTF-8")
        terminal.send("Bo\r")
        terminal.read_until("Welcome, Bo!")


def test_no_colour_and_ascii_are_obeyed(log_path):
    with play(log_path, NO_COLOR="1", PYTHONIOENCODING="ascii") as terminal:
        output = terminal.read_until("BALANCE")
        terminal.send(" 1")
        output += terminal.read_until("HELD")
    assert not re.search(rb"\\u[0-9a-f]{4}|[\x80-\xff]", output)
    codes = {
        int(code)
        for found in re.findall(rb"\x1b\[([0-9;]+)m", output)
        for code in found.split(b";")
    }
    assert codes <= {0, 1, 2, 7, 39, 49}
