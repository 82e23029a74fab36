import os
import signal
import socket
import sys
import wave
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import pytest

from tests.cli.serve.serving import serving, wait_until
from tests.support import install_plugin, read_events, read_state, resumed, run, write_log
from vp_app.api import LARGEST_REQUEST
from vp_cli.shell.computer import saved_settings
from vp_engine.game import events as ev

ALICE = "--name", "Alice", "--variant", "jacks", "--paytable", "9-6", "--seed", "4"
ROUTES = (
    "",
    "main.js",
    "api/play",
    "api/preferences",
    "api/games",
    "api/questions",
    "sounds/deal.wav",
)

FAULTY_PLUGIN = """
import os, pathlib, time
from vp_engine import api as vp

class Faulty(vp.Game):
    def step(self, hand):
        return 1 / 0 if hand.stake else vp.AskBet()
    def explain(self, hand):
        return vp.Verdict("never")

def unmakeable():
    raise OSError(__file__)

if (gate := pathlib.Path(__file__).with_name("gate")).exists():
    gate.write_text(str(os.getpid()))
    while gate.exists():
        time.sleep(0.02)

@vp.hookimpl
def vp_variants():
    return [
        vp.CustomVariant(name="faulty", title="Faulty", summary="It fails.", game=Faulty),
        vp.CustomVariant(name="unmade", title="Unmade", summary="It fails.", game=unmakeable),
    ]
"""


@pytest.fixture(scope="module")
def idle(tmp_path_factory):
    """A server for the tests that must change nothing."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VP_HOME", str(home))
        with serving(home / "idle.log", *ALICE) as server:
            saved = (home / "idle.log").read_bytes()
            yield server
            assert (home / "idle.log").read_bytes() == saved
            assert "Traceback" not in server.printed_errors()


def bet_on(server):
    return {"turn": server.call("play")["turn"], "intent": {"type": "bet"}}


@pytest.mark.parametrize("route", ROUTES)
def test_nothing_is_served_without_the_key(idle, route):
    body = {} if route.startswith("api/") else None
    assert idle.request(route, body).status == 200
    for root in "/", f"/{'0' * 32}/", f"{idle.root[:-2]}/", "/%C3%A9/":
        response = idle.request(root + route, body)
        assert (response.status, "Alice" in response.text) == (403, False)
    assert idle.request("/api/move", bet_on(idle)).status == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example:PORT"},
        {"Host": "127.0.0.1.elsewhere.example:PORT"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_other_sites_and_other_names_are_refused(idle, headers):
    headers = {name: value.replace("PORT", str(idle.port)) for name, value in headers.items()}
    assert idle.request("api/play", {}, headers).status == 403
    assert idle.request("api/move", bet_on(idle), headers).status == 403


def test_the_page_opens_by_a_link_or_as_localhost_under_a_strict_policy(idle):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert idle.request("", None, link).status == 200
    page = idle.request("", None, {"Host": f"localhost:{idle.port}"})
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert idle.request("api/play", {}).headers["Cache-Control"] == "no-store"
    assert idle.request("../keys.py").status == idle.request("%2e%2e/keys.py").status == 404


@pytest.mark.parametrize(
    "body", [b"{", b'"\xff"', b"[" * 50_000, b" " * (LARGEST_REQUEST + 1)], ids=len
)
def test_a_body_that_cannot_be_read_is_refused(idle, body):
    response = idle.request("api/move", body)
    assert (response.status, '"kind":"refused"' in response.text) == (400, True)


def test_a_form_cannot_post(idle):
    assert idle.request("api/move", bet_on(idle), {"Content-Type": "text/plain"}).status == 415


def test_the_page_cannot_name_a_file(idle, tmp_path):
    table = tmp_path / "mine.txt"
    table.write_text("800 50 25 8 5 4 3 2 1")
    assert idle.send("game", variant="jacks", options={"paytable": str(table)})["update"]["refusal"]
    assert idle.send("machine", machine=f"jacks:{table}")["update"]["refusal"]
    assert idle.outcome("setup", change={"paytable": str(table)})[0] == 400
    assert idle.outcome("ask", name="identify", values={"pays": str(table)})[0] == 400


def test_sounds_are_files_that_a_browser_can_play(idle):
    with wave.open(BytesIO(idle.request("sounds/royal.wav").content)) as sound:
        assert sound.getnframes() > 3 * sound.getframerate()
    assert idle.request("sounds/music_on.wav").status == 404


def test_no_repeat_or_restart_bets_twice_and_the_terminal_finishes_the_hand(log_path):
    with serving(log_path, *ALICE) as server:
        bet = bet_on(server)
        with ThreadPoolExecutor(4) as taps:
            answers = taps.map(lambda _: server.request("api/move", bet).status, range(4))
        assert sorted(answers) == [200, 409, 409, 409]
        dealt = server.call("play")
        assert server.call("play", seen=dealt["number"]) is None
        server.call("preferences", four_colour=True)
    with serving(log_path, port=server.port) as again:
        assert again.url == server.url
        hold = {"turn": dealt["turn"], "intent": {"type": "hold", "positions": []}}
        assert again.request("api/move", hold).status == 409
        assert again.call("play")["display"] == dealt["display"]
    assert saved_settings().four_colour
    assert "A pair of queens" in run("resume", log_path, stdin="1 3 5\n").stdout
    assert [type(event) for event in read_events(log_path)].count(ev.BetPlaced) == 1


def test_a_slow_question_does_not_stall_play_and_a_fault_names_no_path(tmp_path, log_path):
    plugins = tmp_path / "plugins"
    install_plugin(plugins, "vp-faulty", FAULTY_PLUGIN)
    with serving(log_path, *ALICE, plugins=plugins) as server, ThreadPoolExecutor(1) as page:
        gate = plugins / "gate"  # A worker loads its plugins, and stays there until this goes.
        gate.touch()
        try:
            review = page.submit(server.call, "ask", name="review")
            wait_until(gate.read_text)
            server.send("bet")
            assert server.send("hold", positions=[2, 4])["display"]["view"]["outcome"]
            assert not review.done()
        finally:
            gate.unlink()
        assert "1 hand played" in str(review.result())

        told = [server.send("game", variant="unmade"), server.outcome("machines", variant="unmade")]
        server.send("game", variant="faulty")
        told.append(server.send("bet"))
        assert all("terminal" in str(each) and tmp_path.name not in str(each) for each in told)
        assert "vp_faulty.py" in server.printed_errors()


@pytest.mark.skipif(sys.platform != "linux", reason="it looks for a process in /proc")
@pytest.mark.parametrize("ending", ["cancel", "kill"])
def test_a_worker_ends_with_its_job_or_its_server(tmp_path, log_path, ending):
    plugins = tmp_path / "plugins"
    install_plugin(plugins, "vp-faulty", FAULTY_PLUGIN)
    with serving(log_path, *ALICE, plugins=plugins) as server:
        (gate := plugins / "gate").touch()
        try:
            working = server.request("api/ask", {"name": "review"}).content
            wait_until(gate.read_text)
            worker = Path("/proc", gate.read_text(), "cwd")
            if ending == "kill":
                server.kill()
            else:
                server.request("api/cancel", working)
            wait_until(lambda: not worker.exists())
        finally:
            gate.unlink()


@pytest.mark.skipif(sys.platform == "win32", reason="an open log cannot be deleted there")
def test_a_log_that_cannot_be_saved_stops_the_server(log_path):
    with serving(log_path, *ALICE) as server:
        log_path.unlink()
        response = server.request("api/move", bet_on(server))
        assert (response.status, log_path.name in response.text) == (500, False)
        assert server.process.wait(30) == 1
        assert log_path.name in server.printed_errors().splitlines()[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot press Ctrl-C there")
def test_ctrl_c_stops_quietly(log_path):
    with serving(log_path, *ALICE) as server:
        server.send("bet")
        os.kill(server.process.pid, signal.SIGINT)
        assert server.process.wait(30) == 0
        assert "Traceback" not in server.printed_errors()
    assert read_state(log_path).is_open


def test_a_log_in_use_and_a_taken_port_get_clear_messages(log_path, tmp_path):
    write_log(log_path)
    with resumed(log_path):
        result = run("serve", "--log", log_path, "--port", 0, "--no-open")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "another" in result.stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--log", tmp_path / "new.log", "--port", port, "--no-open")
    assert result.exit_code == 1
    assert f"port {port} is taken" in result.stderr
    assert not (tmp_path / "new.log").exists()
