import io

import pytest

from vp_cli.shell import progress as module
from vp_cli.shell.progress import progress


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(module, "monotonic", lambda: now[0])
    return now


def test_quick_work_shows_nothing(clock, capsys):
    with progress("Working") as report:
        report(1, 2)
        clock[0] = 2
        report(2, 2)
    assert capsys.readouterr() == ("", "")


def test_a_pipe_gets_nothing(clock, capsys):
    with progress("Working") as report:
        for second in range(10):
            clock[0] = second
            report(second, 10)
    assert capsys.readouterr() == ("", "")


def test_a_terminal_gets_a_bar_and_its_cursor_back(clock, monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stderr", terminal)
    monkeypatch.setenv("TERM", "xterm")

    def interrupted():
        with progress("Bob[/x]") as report:
            clock[0] = 2
            report(1, 4)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    shown = terminal.getvalue()
    assert "Bob[/x]" in shown
    assert "25%" in shown
    assert shown.rindex("\x1b[?25h") > shown.rindex("\x1b[?25l")
