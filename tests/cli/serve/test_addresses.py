import errno
import socket
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock
from urllib.parse import urlsplit

import pytest
import segno

from tests.support import run
from vp_cli.commands.serve import announce
from vp_cli.serve.guard import key_for


@pytest.fixture
def route(monkeypatch):
    """Stand in for the socket that finds the default route. At first there is none."""
    made = MagicMock()
    monkeypatch.setattr("socket.socket", made)
    unused = made.return_value.__enter__.return_value
    unused.connect.side_effect = OSError(errno.ENETUNREACH, "Network is unreachable")
    return unused


@pytest.fixture
def adapters(monkeypatch, route):
    """Pretend to have a home network, a container's, and addresses that a phone cannot use."""
    ips = "127.0.0.1", "172.17.0.1", "169.254.1.1", "192.168.1.20", ("::1", 0, 0), ("fd00::5", 0, 0)
    ips += "192.168.122.1", "10.0.0.7", ("fd00::9", 0, 0)
    found = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in ips]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)


@pytest.mark.usefixtures("adapters")
@pytest.mark.parametrize(
    ("bound", "url"),
    [
        ("0.0.0.0", "http://192.168.1.20:8777/key/"),
        ("172.17.0.1", "http://172.17.0.1:8777/key/"),
        ("::", "http://[fd00::5]:8777/key/"),
    ],
)
def test_an_address_for_a_phone_has_a_qr_code_and_a_warning(capsys, bound, url):
    assert announce(bound, 8777, "key", as_json=False) == url
    printed = capsys.readouterr()
    segno.make_qr(url, error="l").terminal(compact=True, border=2)
    assert capsys.readouterr().out in printed.out
    assert printed.out.startswith(f"Play at {url}\n")
    assert "169.254" not in printed.out
    assert "not encrypted" in printed.err


@pytest.mark.usefixtures("adapters")
@pytest.mark.parametrize(
    ("bound", "routed"), [("0.0.0.0", "10.0.0.7"), ("0.0.0.0", "172.17.0.1"), ("::", "fd00::9")]
)
def test_the_default_routes_address_comes_first_and_nothing_is_sent(route, bound, routed):
    route.connect.side_effect, route.getsockname.return_value = None, (routed, 50_000)
    assert urlsplit(announce(bound, 8777, "key", as_json=False)).hostname == routed
    assert socket.socket.call_args.args[1] == socket.SOCK_DGRAM
    assert [name for name, *_ in route.method_calls] == ["connect", "getsockname"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a desktop")
@pytest.mark.parametrize(
    ("names", "opens"),
    [
        ("DISPLAY", True),
        ("WAYLAND_DISPLAY", True),
        ("BROWSER", True),
        ("", False),
        ("SSH_CONNECTION", False),
        ("SSH_CONNECTION DISPLAY BROWSER", False),
    ],
)
def test_a_browser_is_opened_only_on_a_desktop(monkeypatch, log_path, names, opens):
    for name in "DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "SSH_CONNECTION", "SSH_TTY":
        monkeypatch.setenv(name, "set" if name in names.split() else "")
    monkeypatch.setattr("vp_cli.serve.server.run_server", lambda *_, on_start, **__: on_start())
    monkeypatch.setattr("vp_cli.commands.serve.Thread", opener := MagicMock())
    assert "Play at http://127.0.0.1" in run("serve", "--log", log_path, "--port", 0).stdout
    assert opener.called == opens


def test_the_loopback_address_has_neither(capsys):
    announce("127.0.0.1", 8777, "key", as_json=False)
    printed = capsys.readouterr()
    assert ("▀" in printed.out, printed.err) == (False, "")


def test_a_key_is_one_logs_and_lasts_until_it_is_renewed(tmp_path, vp_home):
    key = key_for(tmp_path / "a.log")
    assert key_for(tmp_path / "a.log") == key != key_for(tmp_path / "b.log")
    assert sys.platform == "win32" or (vp_home / "serve.key").stat().st_mode & 0o077 == 0
    assert key != key_for(tmp_path / "a.log", renew=True) == key_for(tmp_path / "a.log")


def test_without_a_folder_for_it_each_run_has_a_new_key(tmp_path, vp_home):
    vp_home.touch()
    assert key_for(tmp_path / "a.log") != key_for(tmp_path / "a.log")
