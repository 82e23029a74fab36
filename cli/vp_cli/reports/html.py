"""Self-contained HTML pages, and saving one without harm to any other file."""

import os
import shutil
from html import escape
from pathlib import Path

from vp_engine.errors import InputError, VpError
from vp_engine.log.recognition import holds_log

# Every release begins its reports so, and knows an earlier one by it.
_OPENING = (
    '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
    '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
)
_STYLE = """
:root { color-scheme: light dark; --ink: #1c2430; --paper: #fff; --soft: #5b6675;
  --line: #d5dae1; --red: #c0262d; --accent: #1d5fbf; }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e6eaf0; --paper: #141922; --soft: #9aa6b5; --line: #323b49;
    --red: #ff7b80; --accent: #74a9ff; }
}
body { font: 16px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper);
  max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; }
.red { color: var(--red); }
"""


def html_page(title: str, body: str, style: str = "") -> str:
    """Wrap a body, which must already be escaped, in a page that can load and run nothing."""
    return (
        f"{_OPENING}<title>{escape(title)}</title>\n<style>{_STYLE}{style}</style>\n"
        f"</head>\n<body>\n{body}\n</body>\n</html>\n"
    )


def require_page_target(path: Path) -> None:
    """Refuse a file that holds anything but an earlier report. Call this before any slow work."""
    if path.is_dir():
        raise InputError(f"{path} is a folder; name a file for the page.")
    if not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent} to hold {path.name}.")
    if not path.is_file():
        return
    if not _is_empty_or_report(path):
        kind = "is a vp log" if holds_log(path) else "holds something other than a vp report"
        raise InputError(f"{path} {kind}, so vp will not replace it; name another file.")
    if not os.access(path, os.W_OK):
        raise InputError(f"{path} is read-only; name another file.")


def save_page(path: Path, page: str) -> None:
    """Write a page. If that fails, an earlier report stays as it was."""
    require_page_target(path)
    try:
        if path.exists() and not path.is_file():
            path.write_text(page, encoding="utf-8")  # A pipe or a device, such as /dev/stdout.
        else:
            _replace(path.resolve(), page)
    except OSError as error:
        raise VpError(f"the page cannot be saved in {path} ({error.strerror}).") from error


def _is_empty_or_report(path: Path) -> bool:
    with path.open(encoding="latin-1") as file:  # Any bytes will read, and either line ending.
        return file.read(len(_OPENING)) in ("", _OPENING)


def _replace(path: Path, page: str) -> None:
    draft = path.with_name(f".vp-page-{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("x", encoding="utf-8") as file:
            file.write(page)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
