"""Telling a vp log from any other file by how it begins, and naming what happened to one."""

import codecs
import re
from pathlib import Path

from vp_engine.errors import NotALogError
from vp_engine.log.codec import LONGEST_LINE, MAGIC

HEAD_SIZE = LONGEST_LINE
_VERSION_KEY = re.compile(rb'"vp"\s*:\s*"?\d')
_LATER_EVENT = re.compile(rb'\n\{"vp":\d+,"seq":')
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def require_log(head: bytes, path: Path) -> None:
    """Refuse a file unless these first bytes are blank, or begin a log that vp can read."""
    text = head.removeprefix(codecs.BOM_UTF8).lstrip()
    first, newline, _ = text.partition(b"\n")
    if not newline and (start := first.rstrip(b"\0")) and MAGIC.startswith(start[: len(MAGIC)]):
        # It may be a torn first line, unless it has carriage returns for line ends.
        if b"}\r{" not in start:
            return
    elif not text or (first.startswith(b"{") and _VERSION_KEY.search(first)):
        return
    if not text.startswith(b"[{") and _LATER_EVENT.search(text):
        return  # It is a log with a damaged first line, as reading it will show.
    raise NotALogError(f"{path} is not a vp log: {_cause(text)}.")


def _cause(text: bytes) -> str:
    if text.startswith(_WIDE_MARKS) or b'"\0v\0p\0"' in text:
        return "it is saved as UTF-16, and a log is UTF-8"
    if text.startswith(b"\x1f\x8b"):
        return "it is compressed with gzip, so unpack it first"
    if _VERSION_KEY.search(text):
        if b"}\r{" in text:
            return "its lines end in a bare carriage return, and a log's end in LF or CRLF"
        if text.startswith(b"["):
            return "it is a JSON array, and a log has one event a line (jq -c '.[]' converts it)"
        if text.partition(b"\n")[0].strip() == b"{":
            return "each event is spread over lines, and a log has one a line (jq -c . joins them)"
    return "line 1 is not a vp event"


def holds_log(path: Path) -> bool:
    """Tell whether a file has, or seems once to have had, a game in it."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(HEAD_SIZE)
    except OSError:
        return False
    return bool(_VERSION_KEY.search(head.replace(b"\0", b"")))
