import errno
import os
import stat
import sys

import pytest

from tests.support import run, write_log
from vp_app.document import Document
from vp_app.paper import as_html
from vp_cli.shell.pages import save_page
from vp_engine.errors import InputError, VpError

OLD, NEW = as_html(Document("Old ♠", [])), as_html(Document("New ♥", []))
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes or plain links")


@pytest.fixture
def page(tmp_path):
    (tmp_path / "pages").mkdir()
    return tmp_path / "pages" / "page.html"


@pytest.mark.parametrize("before", [None, "", OLD, OLD.replace("\n", "\r\n")], ids=range(4))
def test_a_page_replaces_nothing_or_an_earlier_report(page, before):
    if before is not None:
        page.write_bytes(before.encode())
    save_page(page, NEW)
    assert page.read_text(encoding="utf-8") == NEW
    assert list(page.parent.iterdir()) == [page]


@pytest.mark.parametrize(
    "before", [b"flush = 6\n", b"<!doctype html>\n<p>My own page</p>", b"\xff\xd8\xff\0", b"<"]
)
def test_anything_else_is_kept(page, before):
    page.write_bytes(before)
    with pytest.raises(InputError, match="something other than a vp report"):
        save_page(page, NEW)
    assert page.read_bytes() == before


@pytest.mark.parametrize("command", ["chart", "review"])
def test_no_command_replaces_a_pay_table_or_a_log(command, log_path, page):
    write_log(log_path)
    page.write_text("flush = 6\n")
    for target, cause in (page, "other than a vp report"), (log_path, "is a vp log"):
        before = target.read_bytes()
        result = run(command, *[log_path] * (command == "review"), "--html", target)
        assert (result.exit_code, result.stdout) == (2, "")
        assert cause in result.stderr
        assert target.read_bytes() == before


def test_a_full_disk_leaves_the_earlier_report_and_no_draft(page, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    save_page(page, OLD)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(VpError, match=r"page\.html \(No space left"):
        save_page(page, NEW)
    assert page.read_text(encoding="utf-8") == OLD
    assert list(page.parent.iterdir()) == [page]


@posix
def test_a_link_and_a_private_mode_are_kept(page):
    save_page(page, OLD)
    page.chmod(0o600)
    link = page.with_name("link.html")
    link.symlink_to(page)
    save_page(link, NEW)
    assert link.is_symlink()
    assert page.read_text(encoding="utf-8") == NEW
    assert stat.S_IMODE(page.stat().st_mode) == 0o600


@posix
def test_a_page_can_go_down_a_pipe(page):
    os.mkfifo(page)
    with os.fdopen(os.open(page, os.O_RDONLY | os.O_NONBLOCK), encoding="utf-8") as pipe:
        save_page(page, NEW)
        assert pipe.read() == NEW
