"""Where Windows differs: its console, its null device, its pipes and its two shells."""

import os
import re
import sys
from io import TextIOWrapper

_VIRTUAL_TERMINAL_PROCESSING = 0x4
_PLAIN_WORD = re.compile(r"[\w.:/\\+-]+")
_LIVE_IN_POWERSHELL = re.compile('[$`"“”„]')


def quote(text: str) -> str:
    """Quote an argument for the shell that started vp: cmd, or else PowerShell."""
    if _PLAIN_WORD.fullmatch(text):
        return text
    in_cmd = "PROMPT" in os.environ
    if not in_cmd and _LIVE_IN_POWERSHELL.search(text):
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", text) + "'"
    # cmd expands %NAME% even between quotes, so each % stands outside them, escaped.
    parts = text.split("%") if in_cmd and text.count("%") > 1 else [text]
    return "^%".join(map(_double_quoted, parts))


def _double_quoted(text: str) -> str:
    # Backslashes before a quote would escape it.
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", text).replace('"', '""') + '"'


class _Device(TextIOWrapper):
    """A character device that is no console. Python takes even NUL for a terminal."""

    def isatty(self) -> bool:
        return False


if sys.platform == "win32":
    import msvcrt
    from ctypes import byref, windll, wintypes

    def prepared(stream: TextIOWrapper) -> TextIOWrapper:
        """Return a standard stream that behaves as it would on any other system."""
        if not stream.isatty():
            if stream.readable() and not os.environ.get("PYTHONIOENCODING"):
                stream.reconfigure(encoding="utf-8")
            return stream
        handle, mode = wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno())), wintypes.DWORD()
        if not windll.kernel32.GetConsoleMode(handle, byref(mode)):
            return _Device(stream.buffer, "utf-8")
        wanted = mode.value | _VIRTUAL_TERMINAL_PROCESSING
        if stream.writable() and not windll.kernel32.SetConsoleMode(handle, wanted):
            os.environ["TERM"] = "dumb"
        return stream

else:

    def prepared(stream: TextIOWrapper) -> TextIOWrapper:
        """Return a standard stream as it is."""
        return stream
