"""The processes that answer slow questions: how many there are, and that none is left behind."""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.cli.serve.serving import serving, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")

ALICE = "--name", "Alice", "--variant", "jacks", "--paytable", "9-6"
LONG_JOB = {"name": "simulate", "values": {"hands": "1000000000"}}
# What a worker has loaded by then.
MOMENTS = {"starting": "msgspec", "computing": "numpy/random"}


def read(pid, name):
    """A process that has ended, reaped or not, has no command line and no maps."""
    with suppress(OSError):
        return Path("/proc", str(pid), name).read_text()
    return ""


def children(server):
    threads = Path("/proc", str(pid := server.process.pid), "task").iterdir()
    return [each for it in threads for each in read(pid, f"task/{it.name}/children").split()]


def workers(server):
    return [pid for pid in children(server) if "spawn_main" in read(pid, "cmdline")]


def start_job(server):
    response = server.request("api/ask", LONG_JOB)
    assert response.status == 202, response.text
    return response.content


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_no_worker_outlives_the_server(log_path, ending, moment):
    with serving(log_path, *ALICE) as server, server.asking("ask", LONG_JOB):
        wait_until(lambda: any(MOMENTS[moment] in read(pid, "maps") for pid in workers(server)))
        started = children(server)
        # A terminal sends Ctrl-C to them all.
        for pid in (*workers(server) * (ending == "SIGINT"), server.process.pid):
            os.kill(int(pid), signal.Signals[ending])
        server.process.wait(30)
        wait_until(lambda: not any(read(pid, "cmdline") for pid in started))
        assert "Traceback" not in server.printed_errors()


def test_dropped_questions_never_make_more_than_three_workers(log_path):
    with serving(log_path, *ALICE) as server:
        counts = []
        for _ in range(8):
            with server.asking("ask", LONG_JOB):
                time.sleep(0.08)
            counts.append(len(workers(server)))
        server.request("api/cancel", start_job(server))
        wait_until(lambda: len(workers(server)) >= 3)
        assert max(*counts, len(workers(server))) == 3
        assert server.send("bet")["display"]["view"]["stake"] == 5

        started = children(server)
        server.process.send_signal(signal.SIGINT)  # Five questions still wait for a worker.
        assert server.process.wait(30) == 0
        wait_until(lambda: not any(read(pid, "cmdline") for pid in started))


def test_a_cancelled_job_ends_its_worker_and_the_next_is_answered(log_path):
    with serving(log_path, *ALICE) as server:
        working = start_job(server)
        wait_until(lambda: workers(server))
        server.request("api/cancel", working)
        wait_until(lambda: not workers(server))
        assert server.call("form", name="chart")["parameters"]
