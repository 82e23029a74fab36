"""The server's host. Slow questions go to other processes, where they cannot hold up play."""

import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from pathlib import Path
from queue import LifoQueue
from threading import Thread
from time import monotonic
from typing import Any, cast

from vp_app.host import Job, Result, Task
from vp_cli.shell.computer import CancelledError, Computer, ThreadTask
from vp_cli.shell.console import warn
from vp_engine.errors import VpError
from vp_engine.plugins.registry import Registry
from vp_engine.solver.hosting import hosting

_MOST_WORKERS = 3
_TICK = 0.1
"""Seconds between two reports of progress, or two looks at whether a job is still wanted."""


class _Worker:
    """A process that starts when first needed, and keeps what it has solved."""

    def __init__(self, log: Path) -> None:
        self._log = log
        self._running: tuple[Any, Connection] | None = None

    def run(self, job: Job[Result], task: ThreadTask[Result]) -> Result:
        task.report(0, 0)
        if self._running is None:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(self._log, theirs), daemon=True)
            _block_ctrl_c()
            process.start()
            theirs.close()
            self._running = process, ours
        process, pipe = self._running
        try:
            pipe.send(job)
            has_ended, message = False, (0, 0)
            while not has_ended:
                task.report(*message)
                if pipe.poll(_TICK):
                    has_ended, message = pipe.recv()
        except (CancelledError, EOFError, OSError) as error:
            process.kill()
            process.join()
            self._running = None
            raise VpError("a worker ended before it had an answer") from error
        if isinstance(message, Exception):
            raise message
        return cast("Result", message)


class ServerHost(Computer):
    """A computer with a few workers."""

    def __init__(self, path: Path, registry: Registry) -> None:
        super().__init__(path, registry)
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for _ in range(_MOST_WORKERS):
            self._idle.put(_Worker(path))

    def start(self, job: Job[Result]) -> Task[Result]:
        return ThreadTask(partial(self._delegate, job)) if job.stands_alone else super().start(job)

    def disclose(self, what: str, why: str) -> str:
        warn(why)
        return f"{what}. The terminal that runs vp serve says why."

    def _delegate(self, job: Job[Result], task: ThreadTask[Result]) -> Result:
        worker = self._idle.get()
        try:
            return worker.run(job, task)
        finally:
            self._idle.put(worker)


def _block_ctrl_c() -> None:
    """Spare the processes that this thread starts, until they can ignore it themselves."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # Starting that would unblock it again.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _work(log: Path, pipe: Connection) -> None:
    """Run jobs in a worker. A registry cannot be sent there, so each loads its own."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends it.
    Thread(target=_end_with_server, daemon=True).start()
    host, reported = Computer(log, Registry.installed()), 0.0
    hosting.stash = host.stash

    def report(done: int, total: int) -> None:
        nonlocal reported
        if monotonic() - reported > _TICK:
            reported = monotonic()
            pipe.send((False, (done, total)))

    with suppress(EOFError, ConnectionError):
        while True:
            try:
                pipe.send((True, pipe.recv().run(host, report)))
            except VpError as error:
                pipe.send((True, error))


def _end_with_server() -> None:
    server = multiprocessing.parent_process()
    assert server is not None
    wait([server.sentinel])
    os._exit(0)
