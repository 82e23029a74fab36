import ast
import os
import subprocess
import sys

import pytest

from vp_cli.shell.console import shell_word
from vp_cli.shell.windows import quote

EXIT_WITH_THE_CONSOLES_MODE = """
import ctypes, msvcrt, os, sys
from vp_cli.shell.windows import prepared
kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
screen = open(os.open("CONOUT$", os.O_RDWR), "w")
handle = ctypes.c_void_p(msvcrt.get_osfhandle(screen.fileno()))
kernel.SetConsoleMode(handle, 3)
assert prepared(screen).isatty()
kernel.GetConsoleMode(handle, ctypes.byref(mode))
sys.exit(mode.value)
"""


@pytest.mark.parametrize(
    ("text", "for_cmd", "for_powershell"),
    [
        (r"C:\Zoë\9-6.log", r"C:\Zoë\9-6.log", r"C:\Zoë\9-6.log"),
        ("Tom&Jerry.log", '"Tom&Jerry.log"', '"Tom&Jerry.log"'),
        ("1,2;(3)", '"1,2;(3)"', '"1,2;(3)"'),
        ("my games\\", '"my games\\\\"', '"my games\\\\"'),
        ("Bo's $(x).log", '"Bo\'s $(x).log"', "'Bo''s $(x).log'"),
        ("a%PATH%b", '"a"^%"PATH"^%"b"', '"a%PATH%b"'),
        ("", '""', '""'),
    ],
)
def test_a_word_is_quoted_for_the_shell_in_use(monkeypatch, text, for_cmd, for_powershell):
    monkeypatch.setenv("PROMPT", "$P$G")
    assert quote(text) == for_cmd
    monkeypatch.delenv("PROMPT")
    assert quote(text) == for_powershell


@pytest.mark.parametrize("name", ["Tom&Jerry.log", "a b^c", "A$$AP's", "(x);y", "-x", "~x"])
def test_the_system_shell_hands_back_what_was_quoted(monkeypatch, name):
    monkeypatch.setenv("PROMPT", "$P$G")
    echo = f'{shell_word(sys.executable)} -c "import sys; print(sys.argv[1:])" {shell_word(name)}'
    (word,) = ast.literal_eval(subprocess.check_output(echo, shell=True, input="", text=True))
    assert (os.path.normpath(word), word[0] in "-~") == (name, False)


@pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")
def test_a_console_is_told_to_obey_escapes():
    done = subprocess.run(
        [sys.executable, "-c", EXIT_WITH_THE_CONSOLES_MODE],
        input=b"",
        capture_output=True,
        creationflags=subprocess.CREATE_NO_WINDOW,
        check=False,
    )
    assert done.returncode == 7, done.stderr
