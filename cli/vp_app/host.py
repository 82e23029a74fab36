"""What the app needs from wherever it runs: a computer, a browser, or a test's memory."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import ClassVar, Generic, Protocol, TypeVar

from vp_engine.history import History
from vp_engine.log.storage import Storage
from vp_engine.plugins.registry import Registry
from vp_engine.solver.hosting import Stash as Stash
from vp_engine.solver.progress import Progress

Result = TypeVar("Result", covariant=True)


class Job(ABC, Generic[Result]):
    """Work that needs NumPy, or time. It and its result are data that `pickle` can carry."""

    stands_alone: ClassVar[bool] = True
    """If not, it is far quicker in the interpreter that ran the last job of its kind."""

    @abstractmethod
    def run(self, host: "Host", progress: Progress) -> Result:
        """Work anywhere, on a host with the same log and stashes. The log is never written."""


class Task(Protocol[Result]):
    """A job that has been started."""

    @property
    def progress(self) -> float | None:
        """The share that is done, if the job has said."""

    def wait(self, seconds: float | None) -> bool:
        """Tell whether it has ended, after so long at most. A host that cannot wait does not."""

    def result(self) -> Result:
        """Return what the job returned, or raise what it raised."""

    def cancel(self) -> None: ...


class Host(ABC):
    """One log's place, the stashes beside it, and a way to run jobs."""

    registry: Registry

    @abstractmethod
    def hold_log(self, *, create: bool) -> Storage:
        """Take the log for writing, unless something else holds it."""

    @abstractmethod
    def read_log(self) -> AbstractContextManager[Storage]: ...

    @abstractmethod
    def stash(self, name: str) -> Stash:
        """Give a place that all logs share."""

    @abstractmethod
    def stash_of_log(self, name: str) -> Stash: ...

    @abstractmethod
    def start(self, job: Job[Result]) -> Task[Result]: ...

    def wait_for(self, task: Task[object], *, is_needed: bool) -> bool:
        """Wait for a task, for a front end that shows nothing meanwhile; tell whether it ended.

        The player may give up, and need not be kept long for what they did not ask for.
        """
        return task.wait(None)

    def disclose(self, what: str, why: str) -> str:
        """Return what a page may be told of a failure whose cause may name a file."""
        return f"{what}. {why}"

    @contextmanager
    def history(self) -> Iterator[History]:
        with self.read_log() as storage:
            yield History(storage, self.registry)
