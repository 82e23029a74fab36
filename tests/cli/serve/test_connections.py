"""Connections that say nothing, say it slowly, drop, or make no sense."""

import socket
from contextlib import ExitStack, suppress

import pytest

from tests.cli.serve.serving import serving
from vp_cli.serve.server import MOST_CONNECTIONS

POST = "POST /KEY/api/move HTTP/1.1\r\nHost: HOST\r\nContent-Type: application/json\r\n"
CHUNKED = "Transfer-Encoding: chunked\r\n\r\n"
GET = "GET /KEY/{} HTTP/1.1\r\nHost: HOST\r\n{}\r\n"
UNFINISHED = {
    "nothing": "",
    "half a head": POST,
    "half a body": f"{POST}Content-Length: 9999\r\n\r\n{{",
    "half a refused body": f"{POST.replace('KEY', 'wrong')}Content-Length: 9999\r\n\r\n{{",
    "half a second request": GET.format("main.js", "") + POST,
}
MALFORMED = {
    "https": "\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03",
    "a bad length": f"{POST}Content-Length: many\r\n\r\n",
    "a bad chunk": f"{POST}{CHUNKED}junk\r\n",
    "a bad chunk without the key": f"{POST.replace('KEY', 'wrong')}{CHUNKED}junk\r\n",
    "a bad chunk in a HEAD": f"HEAD /KEY/ HTTP/1.1\r\nHost: HOST\r\n{CHUNKED}junk\r\n",
    "no host": "GET /KEY/ HTTP/1.0\r\n\r\n",
    "a tunnel": "CONNECT /KEY/ HTTP/1.1\r\nHost: HOST\r\n\r\n",
    "a null in a name": GET.format("%00", ""),
    "a long name": GET.format("n" * 5_000, ""),
    "a bad range": GET.format("main.js", "Range: bytes=9-1,x\r\n"),
    "a bad date": GET.format("main.js", "If-Modified-Since: \xff\r\n"),
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VP_HOME", str(home))
        with serving(home / "vp.log", "--name", "Alice", "--variant", "jacks") as running:
            yield running


def connect(server, text):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    text = text.replace("/KEY/", server.root).replace("HOST", f"127.0.0.1:{server.port}")
    connection.sendall(text.encode("latin-1"))
    return connection


def has_ended(connection):
    """Read all that comes, and tell whether the server then hangs up."""
    try:
        with suppress(ConnectionError):
            while connection.recv(65_536):
                pass
    except TimeoutError:
        return False
    return True


@pytest.mark.parametrize("name", UNFINISHED | MALFORMED)
def test_a_dropped_or_malformed_request_prints_nothing(server, name):
    before = server.printed_errors()
    with connect(server, (UNFINISHED | MALFORMED)[name]):
        assert server.call("play")
    assert server.call("play")
    assert server.printed_errors() == before


def test_nonsense_after_a_refusal_prints_nothing(server):
    before = server.printed_errors()
    with connect(server, POST.replace("KEY", "wrong") + CHUNKED) as connection:
        assert b"403" in connection.recv(65_536)
        connection.sendall(b"junk\r\n")
        assert has_ended(connection)
    assert server.printed_errors() == before


def test_the_player_gets_in_past_a_crowd_of_idle_connections(server):
    with ExitStack() as crowd:
        idle = [crowd.enter_context(connect(server, "")) for _ in range(MOST_CONNECTIONS + 5)]
        assert server.call("play")
        for connection in idle[0], idle[-1]:
            connection.settimeout(0.2)
        assert (has_ended(idle[0]), has_ended(idle[-1])) == (True, False)


@pytest.mark.slow
def test_idle_and_slow_connections_time_out_and_a_busy_one_does_not(server):
    before = server.printed_errors()
    with ExitStack() as stack:
        busy = stack.enter_context(connect(server, ""))
        stalled = [stack.enter_context(connect(server, text)) for text in UNFINISHED.values()]
        slow = stack.enter_context(connect(server, f"{POST}Slow: "))
        slow.settimeout(0.5)
        poll = f"HEAD {server.root} HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n\r\n".encode()
        for _ in range(120):
            slow.sendall(b"z")
            is_over = has_ended(slow)
            busy.sendall(poll)
            assert b"200 OK" in busy.recv(65_536)
            if is_over:
                break
        assert is_over
        assert all(map(has_ended, stalled))
    assert server.printed_errors() == before
