"""Saving a page to print, without harm to any other file."""

import os
import shutil
from pathlib import Path

from vp_app.paper import OPENING
from vp_engine.errors import InputError, VpError
from vp_engine.log.files import holds_log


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
        return file.read(len(OPENING)) in ("", OPENING)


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
