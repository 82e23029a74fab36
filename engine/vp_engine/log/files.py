"""A log kept in a file: opening, locking, syncing, and noticing that it was touched."""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from io import FileIO
from itertools import count, takewhile
from pathlib import Path
from threading import Lock
from typing import Self

from vp_engine.errors import InputError, LogError, LogInUseError, NotALogError
from vp_engine.log.reader import HEAD_SIZE, VERSION_KEY

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

_COARSEST_CLOCK = 2
"""Seconds between two times that a file system can tell apart, at worst."""


class FileStorage:
    """The `Storage` of a computer. A new file that stays empty is removed on closing."""

    def __init__(self, file: FileIO, path: Path, *, is_new: bool = False) -> None:
        self.path = path
        self.name = str(path)
        self._file = file
        self._is_new = is_new
        self._folder_synced = False
        self._seeking = Lock()  # A review may read in one thread while play appends in another.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def size(self) -> int:
        return os.fstat(self._file.fileno()).st_size

    def read(self, offset: int, size: int) -> bytes:
        with self._seeking:
            self._file.seek(offset)
            return self._file.read(size)

    def append(self, data: bytes) -> None:
        with self._seeking:
            self._file.seek(0, os.SEEK_END)
            rest = memoryview(data)
            while rest:
                rest = rest[os.write(self._file.fileno(), rest) :]
        # Dated a little earlier, the file shows even a write in this same tick of the clock.
        earlier = time.time() - _COARSEST_CLOCK
        with suppress(OSError):
            os.utime(self.path, (earlier, earlier))

    def truncate(self, size: int) -> None:
        self._file.truncate(size)

    def sync(self) -> None:
        sync(self._file)
        # Once for each writer, since the last one may have died before it got this far.
        if not self._folder_synced:
            sync_folder(self.path)
            self._folder_synced = True

    def stamp(self) -> object:
        with suppress(OSError):
            now = self.path.stat()
            return now.st_dev, now.st_ino, now.st_size, now.st_mtime_ns, now.st_ctime_ns
        return object()

    def reopen(self) -> None:
        if not self._has_the_name():
            file = _locked(_open_existing(self.path, "r+"), self.path)
            with self._seeking, self._file:
                self._file, self._is_new, self._folder_synced = file, False, False

    def keep_aside(self, blocks: Iterable[bytes]) -> str:
        names = (f"{self.name}.torn{f'-{n}' if n > 1 else ''}" for n in count(1))
        with new_log(Path(next(name for name in names if not os.path.lexists(name)))) as aside:
            for block in blocks:
                aside.append(block)
            aside.sync()
        return aside.name

    def close(self) -> None:
        unused = self._is_new and not self._file.closed and not self.size() and self._has_the_name()
        self._file.close()
        if unused:
            self.path.resolve().unlink(missing_ok=True)

    def _has_the_name(self) -> bool:
        with suppress(OSError):
            return os.path.samestat(os.fstat(self._file.fileno()), self.path.stat())
        return False


def read_log(path: Path) -> FileStorage:
    """Open a log for reading alone. This works while it is being played."""
    return FileStorage(_open_existing(path, "r"), path)


def open_log(path: Path, *, create: bool = False) -> FileStorage:
    """Become a log's one writer."""
    if create and not os.path.exists(path):  # noqa: PTH110 (Path's version can raise)
        return new_log(path)
    return FileStorage(_locked(_open_existing(path, "r+"), path), path)


def new_log(path: Path) -> FileStorage:
    """Make a log that must not exist yet, and become its writer."""
    file = _create(path)
    try:
        return FileStorage(_locked(file, path), path, is_new=True)
    except LogError as error:
        if not isinstance(error, LogInUseError):
            path.resolve().unlink(missing_ok=True)
        raise


def holds_log(path: Path) -> bool:
    """Tell whether a file has, or seems once to have had, a game in it."""
    with suppress(LogError, OSError), read_log(path) as log:
        return bool(VERSION_KEY.search(log.read(0, HEAD_SIZE).replace(b"\0", b"")))
    return False


def _open_existing(path: Path, mode: str) -> FileIO:
    """Open an ordinary file, or say what is in the way."""
    try:
        kind = path.stat().st_mode
        if not stat.S_ISREG(kind):
            what = "a folder" if stat.S_ISDIR(kind) else "a pipe or a device"
            raise NotALogError(f"{path} is {what}, not a vp log.")
        return FileIO(path, mode)
    except (FileNotFoundError, NotADirectoryError):
        raise NotALogError(f"there is no log at {path}.") from None
    except OSError as error:
        verb = "read" if mode == "r" else "written to"
        raise LogError(f"{path} cannot be {verb}: {error.strerror}.") from error


def _create(path: Path) -> FileIO:
    """Make a file that must not exist yet."""
    try:
        # A link whose target is not there yet names the file to make.
        return FileIO(os.path.realpath(path), "x+")
    except FileExistsError:
        raise InputError(f"{path} already exists; name a new file.") from None
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"there is no folder {path.parent} to hold {path.name}.") from None
    except OSError as error:
        raise LogError(f"{path} cannot be created: {error.strerror}.") from error


def sync(file: FileIO) -> None:
    """Wait until the file's contents are on the disk."""
    if sys.platform == "darwin":
        try:
            # On macOS, fsync leaves data in the drive's own cache.
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
            return
        except OSError:
            pass  # Some file systems lack it.
    os.fsync(file.fileno())


def sync_folder(path: Path) -> None:
    """Wait until a new file's name is on the disk. Windows neither needs nor allows this."""
    if sys.platform == "win32":
        return
    try:
        folder = os.open(path.resolve().parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    except OSError as error:
        # Some network and virtual file systems cannot sync a folder at all.
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EACCES):
            raise


def make_folder(path: Path) -> None:
    """Make a private folder and any missing parents, and wait until each name is on the disk."""
    missing = list(takewhile(lambda folder: not folder.is_dir(), (path, *path.parents)))
    for folder in reversed(missing):
        folder.mkdir(mode=0o700, exist_ok=True)
        sync_folder(folder)


def _locked(file: FileIO, path: Path) -> FileIO:
    """Become the file's one writer, until it is closed or the process dies. Readers stay free.

    Importing a library for this, such as portalocker, would add a third to the time to start.
    """
    try:
        if sys.platform == "win32":
            # A Windows lock keeps readers out, so it goes on a byte far past the end.
            file.seek(2**40)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        file.close()
        raise LogInUseError(f"{path} is in use by another vp; quit that game first.") from None
    except OSError as error:
        file.close()
        raise LogError(
            f"{path} cannot be locked: {error.strerror}. Without a lock two games could spoil it, "
            "so keep the log on another disk."
        ) from error
    return file
