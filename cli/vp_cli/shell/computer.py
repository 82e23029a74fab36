"""A computer as the app's host: files in the player's folder, and a thread for each job."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from hashlib import shake_128
from pathlib import Path
from threading import Event, Thread
from typing import Generic

import platformdirs
from attrs import frozen

from vp_app.host import Host, Job, Result, Stash, Task
from vp_app.settings import SETTINGS, Settings
from vp_cli.shell.console import is_interactive
from vp_cli.shell.progress import progress
from vp_engine.errors import LogError
from vp_engine.log import files
from vp_engine.log.storage import Storage
from vp_engine.plugins.registry import Registry

_LONGEST_STASH = 64 * 1024 * 1024
_UNASKED_WAIT, _TICK = 2.0, 0.1


def home() -> Path:
    """Return the folder for the default log and the settings."""
    if chosen := os.environ.get("VP_HOME"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path's version raises for ~nobody)
    # The XDG specification says to ignore a relative path.
    if not Path(os.environ.get("XDG_DATA_HOME", "")).is_absolute():
        os.environ.pop("XDG_DATA_HOME", None)
    with suppress(RuntimeError):
        if (folder := platformdirs.user_data_path("vp", appauthor=False)).is_absolute():
            return folder
    raise LogError("there is no home folder to keep your game in; set VP_HOME, or name a log")


def default_log(*, create: bool = False) -> Path:
    """Return the log that is used when none is named. With `create`, make its folder first."""
    folder = home()
    try:
        if create:
            files.make_folder(folder)
    except OSError as error:
        raise LogError(
            f"the folder {folder} cannot be made ({error.strerror}); set VP_HOME, or name a log"
        ) from error
    return folder / "vp.log"


def saved_settings() -> Settings:
    """Read the player's settings."""
    return Settings.load(HomeFile(SETTINGS))


def stash_of(log: Path, name: str = "progress") -> Stash:
    """Return a stash that belongs to one log."""
    folder = "cache" if name == "progress" else name  # Only that can be worked out again.
    return HomeFile(f"{folder}/{shake_128(os.fsencode(os.path.realpath(log))).hexdigest(8)}.{name}")


@frozen
class HomeFile:
    """A stash in the player's folder. A reader never sees half of a write."""

    name: str

    def read_bytes(self) -> bytes:
        with self._path().open("rb") as file:
            return file.read(_LONGEST_STASH)

    def write_bytes(self, data: bytes) -> None:
        path = self._path()
        files.make_folder(path.parent)
        draft = path.with_suffix(f".{os.getpid()}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(data)
                if "/" not in self.name:  # What is in a folder can be lost, and changes often.
                    file.flush()
                    os.fsync(file)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def _path(self) -> Path:
        try:
            return home() / self.name
        except LogError as error:
            raise FileNotFoundError(self.name) from error


class CancelledError(Exception):
    """Nobody wants a job's result any more."""


class ThreadTask(Generic[Result]):
    """Work on a thread of its own. Once cancelled, it stops when it next reports."""

    def __init__(self, work: "Callable[[ThreadTask[Result]], Result]") -> None:
        self.progress: float | None = None
        self.is_cancelled = False
        self._ended = Event()
        self._error: BaseException | None = None
        Thread(target=self._run, args=[work], daemon=True).start()

    def wait(self, seconds: float | None) -> bool:
        return self._ended.wait(seconds)

    def result(self) -> Result:
        if self._error:
            raise self._error
        return self._result

    def cancel(self) -> None:
        self.is_cancelled = True

    def report(self, done: int, total: int) -> None:
        if self.is_cancelled:
            raise CancelledError
        self.progress = done / total if total else None

    def _run(self, work: "Callable[[ThreadTask[Result]], Result]") -> None:
        try:
            self._result = work(self)
        except BaseException as error:
            self._error = error
        self._ended.set()


class Computer(Host):
    """The host of the log at a path."""

    def __init__(self, path: Path, registry: Registry) -> None:
        self.path, self.registry = path, registry

    def hold_log(self, *, create: bool) -> Storage:
        return files.open_log(self.path, create=create)

    def read_log(self) -> AbstractContextManager[Storage]:
        return files.read_log(self.path)

    def stash(self, name: str) -> Stash:
        return HomeFile(name)

    def stash_of_log(self, name: str) -> Stash:
        return stash_of(self.path, name)

    def start(self, job: Job[Result]) -> Task[Result]:
        return ThreadTask(lambda task: job.run(self, task.report))

    def wait_for(self, task: Task[object], *, is_needed: bool) -> bool:
        if not is_interactive():  # A script gets the same words on any computer.
            return task.wait(None)
        if not is_needed:
            return task.wait(_UNASKED_WAIT)
        with suppress(KeyboardInterrupt), progress("Solving (Ctrl-C plays on)") as report:
            while not task.wait(_TICK):
                report(int(100 * (task.progress or 0)), 100)
        return task.wait(0)
