"""What the log needs from the operating system: opening, locking and syncing."""

import errno
import os
import stat
import sys
from io import FileIO
from itertools import takewhile
from pathlib import Path

from vp_engine.errors import InputError, LogError, LogInUseError, NotALogError

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

BLOCK = 256 * 1024


def open_existing(path: Path, mode: str) -> FileIO:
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


def create(path: Path) -> FileIO:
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


def write_all(file: FileIO, data: bytes) -> None:
    """Write every byte, however the system splits them."""
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(file.fileno(), rest) :]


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


def lock(file: FileIO, path: Path) -> None:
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
        raise LogInUseError(f"{path} is in use by another vp; quit that game first.") from None
    except OSError as error:
        raise LogError(
            f"{path} cannot be locked: {error.strerror}. Without a lock two games could spoil it, "
            "so keep the log on another disk."
        ) from error
