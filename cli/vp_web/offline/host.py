"""The offline app's host. The page carries jobs between its workers, and keeps the stashes."""

import pickle
from collections.abc import Callable, MutableMapping
from contextlib import AbstractContextManager, nullcontext
from itertools import count
from typing import Any, Generic, Protocol

from attrs import define, frozen

from vp_app.host import Host, Job, Result, Stash, Task
from vp_engine.errors import InputError, VpError
from vp_engine.log.storage import Storage
from vp_engine.plugins.registry import Registry
from vp_engine.solver.progress import Progress

OF_LOG = "log/"
"""How the name of each of the log's stashes begins."""
_LOST = (
    "vp could not work that out: this device may be short of memory, or the app may need the "
    "network to finish loading"
)

Stashes = MutableMapping[str, bytes]


class Courier(Protocol):
    """Takes a job to another worker. Its ending comes back to `OfflineHost.end`."""

    def start(self, number: int, job: bytes, stands_alone: bool) -> None: ...

    def cancel(self, number: int) -> None: ...


class LogWanted(BaseException):
    """A job came without a copy of the log, as most need none, and must start again with one."""


@frozen
class _Stash:
    stashes: Stashes
    name: str

    def read_bytes(self) -> bytes:
        if not (data := self.stashes.get(self.name)):
            raise FileNotFoundError(self.name)
        return data

    def write_bytes(self, data: bytes) -> None:
        self.stashes[self.name] = data


@define
class _Task(Generic[Result]):
    cancel: Callable[[], None]
    progress: float | None = None
    ending: bytes | None = None

    def wait(self, seconds: float | None) -> bool:
        return self.ending is not None

    def result(self) -> Result:
        assert self.ending is not None
        result: Result | VpError = pickle.loads(self.ending)
        if isinstance(result, VpError):
            raise result
        return result


class OfflineHost(Host):
    """A worker's host. Only the worker that plays holds the log, and has a courier."""

    def __init__(
        self,
        registry: Registry,
        stashes: Stashes,
        log: Storage | None = None,
        courier: Courier | None = None,
    ) -> None:
        self.registry, self.stashes, self._log, self._courier = registry, stashes, log, courier
        self._tasks: dict[int, _Task[Any]] = {}
        self._numbers = count(1)

    def hold_log(self, *, create: bool = True) -> Storage:
        if self._log is None:
            raise LogWanted
        return self._log

    def read_log(self) -> AbstractContextManager[Storage]:
        return nullcontext(self.hold_log())

    def stash(self, name: str) -> Stash:
        return _Stash(self.stashes, name)

    def stash_of_log(self, name: str) -> Stash:
        return self.stash(OF_LOG + name)

    def start(self, job: Job[Result]) -> Task[Result]:
        courier, number = self._courier, next(self._numbers)
        assert courier is not None

        def cancel() -> None:
            self.end(number, None)
            courier.cancel(number)

        task = self._tasks[number] = _Task(cancel)
        courier.start(number, pickle.dumps(job), job.stands_alone)
        return task

    def report(self, number: int, share: float) -> None:
        """Hear of a job's progress."""
        if task := self._tasks.get(number):
            task.progress = share

    def end(self, number: int, ending: bytes | None) -> None:
        """Take what `run` gave in another worker; None if that worker did not last."""
        if task := self._tasks.pop(number, None):
            task.ending = ending or pickle.dumps(InputError(_LOST))  # A refusal: play goes on.

    def run(self, job: bytes, progress: Progress) -> bytes | None:
        """Run a job that another worker started. None means that it wants the log."""
        try:
            return pickle.dumps(pickle.loads(job).run(self, progress))
        except VpError as error:
            return pickle.dumps(error)
        except LogWanted:
            return None
