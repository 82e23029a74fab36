"""The one writer of a log: it holds the lock, and returns only once events are on the disk."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from io import FileIO
from itertools import count
from pathlib import Path
from typing import Self
from zlib import crc32

from vp_engine.errors import LogChangedError, LogError, LogInUseError
from vp_engine.game.events import Checkpoint, Event, Snapshot
from vp_engine.log import codec, files
from vp_engine.log.reader import BEGINNING, LogReader, Position

CHECKPOINT_EVERY = 500
"""Events: about a hundred hands, which take a few milliseconds to check."""
CHECKPOINT_BYTES = 64 * 1024
"""Hands of many lines take longer, so this many bytes call for one too."""


class LogWriter:
    """A locked log. Read `reader` to its end and call `catch_up` before appending to an old one."""

    def __init__(self, file: FileIO, path: Path, *, is_new: bool, durable: bool = True) -> None:
        self.path = path
        self._file = file
        self._is_new = is_new
        self._durable = durable
        self._folder_synced = False
        self._end = BEGINNING
        self._raw_sum = 0
        self._checkpointed = BEGINNING
        self._separator = b""
        self._failure: LogError | None = None
        try:
            files.lock(file, path)
            self.reader = LogReader(file, path)
        except BaseException as error:
            file.close()
            if is_new and not isinstance(error, LogInUseError):
                path.resolve().unlink(missing_ok=True)
            raise
        self._size = self.reader.size

    @classmethod
    def open(cls, path: Path, *, create: bool = False) -> Self:
        """Lock a log. Nothing in it changes until `repair` or `append`."""
        if create and not os.path.exists(path):  # noqa: PTH110 (Path's version can raise)
            return cls.new(path)
        return cls(files.open_existing(path, "r+"), path, is_new=False)

    @classmethod
    def new(cls, path: Path, *, durable: bool = True) -> Self:
        """Make a log that must not exist yet. If not `durable`, it is synced only on closing."""
        return cls(files.create(path), path, is_new=True, durable=durable)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            if not self._durable and not self._failure:
                self._sync()
        except OSError as error:
            raise self._fail(error.strerror) from error
        finally:
            unused = self._is_new and not self._size and self._is_untouched()
            self._file.close()
            if unused:
                self.path.resolve().unlink(missing_ok=True)

    def catch_up(self, checkpointed: Position) -> None:
        """Stand where the reader ended, having begun at `checkpointed`."""
        self._end = end = self.reader.end
        self._checkpointed = checkpointed
        self._raw_sum = self.reader.raw_sum(end.offset)
        lacks_newline = end.offset and self.reader.read(end.offset - 1, 1) != b"\n"
        self._separator = b"\n" if lacks_newline else b""

    def repair(self) -> Path | None:
        """Move a torn write from the log's end into a file of its own, and return that file."""
        if self._size == self._end.offset:
            return None
        try:
            torn_file, path = self._create_torn_file()
            with torn_file:
                for block in self.reader.blocks(self._end.offset, self._size):
                    files.write_all(torn_file, block)
                files.sync(torn_file)
            files.sync_folder(path)
            self._file.truncate(self._end.offset)
            files.sync(self._file)
        except OSError as error:
            raise self._fail(error.strerror) from error
        self._size = self._end.offset
        return path

    @property
    def wants_checkpoint(self) -> bool:
        end, last = self._end, self._checkpointed
        is_bulky = end.offset - last.offset >= CHECKPOINT_BYTES
        return is_bulky or end.seq - last.seq >= CHECKPOINT_EVERY

    def checkpoint(self, state: Snapshot) -> Checkpoint | None:
        """Make the checkpoint that can be the next event, unless it is too long for a line."""
        raw_sum = crc32(self._separator, self._raw_sum)
        checkpoint = Checkpoint(state, f"{self._end.checksum:08x}", f"{raw_sum:08x}")
        line, _ = codec.encode(checkpoint, self._end.seq + 1, _now(), self._end.checksum)
        return checkpoint if len(line) <= codec.LONGEST_LINE else None

    def is_held_by(self, reader: LogReader) -> bool:
        """Tell whether a file begins with all that has been saved here."""
        end = self._end.offset
        return reader.size >= end and reader.raw_sum(end) == self._raw_sum

    def append(self, events: Sequence[Event]) -> None:
        """Save events together. Raise `BadLineError`, and save none, if one would not read back."""
        if self._failure:
            raise self._failure
        now = _now()
        seq, checksum, version = self._end.seq, self._end.checksum, self._end.version
        data = self._separator
        for event in events:
            seq += 1
            line, checksum, version = _readable_line(event, seq, now, checksum, version)
            data += line + b"\n"
        self.repair()
        self._write(data)
        if isinstance(events[0], Checkpoint):
            self._checkpointed = self._end
        self._end = Position(self._size, seq, checksum, version)
        self._raw_sum = crc32(data, self._raw_sum)
        self._separator = b""

    def _write(self, data: bytes) -> None:
        if self._durable and not self._is_untouched():
            what = "changed" if os.path.lexists(self.path) else "moved or deleted"
            self._failure = LogChangedError(
                f"{self.path} was {what} by another program, so the game has stopped."
            )
            raise self._failure
        try:
            self._file.seek(self._size)
            files.write_all(self._file, data)
            if self._durable:
                self._sync()
        except OSError as error:
            # The player never saw these events, so no part of them need stay.
            with suppress(OSError):
                self._file.truncate(self._size)
            raise self._fail(error.strerror) from error
        self._size += len(data)

    def _sync(self) -> None:
        files.sync(self._file)
        # Once for each writer, since the last one may have died before it got this far.
        if not self._folder_synced:
            files.sync_folder(self.path)
            self._folder_synced = True

    def _is_untouched(self) -> bool:
        try:
            held = os.fstat(self._file.fileno())
            return os.path.samestat(held, self.path.stat()) and held.st_size == self._size
        except OSError:
            return False

    def _create_torn_file(self) -> tuple[FileIO, Path]:
        names = (f"{self.path.name}.torn{f'-{n}' if n > 1 else ''}" for n in count(1))
        path = next(path for path in map(self.path.with_name, names) if not os.path.lexists(path))
        return files.create(path), path

    def _fail(self, cause: str | None) -> LogError:
        # After a failed sync the system may have dropped data, so a later success proves nothing.
        self._failure = LogError(
            f"{self.path} could not be saved: {cause}. The game has stopped; "
            "every hand that you saw is safe."
        )
        return self._failure


def _now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def _readable_line(
    event: Event, seq: int, now: str, previous: int, version: int
) -> tuple[bytes, int, int]:
    try:
        line, _ = codec.encode(event, seq, now, previous)
    except (TypeError, ValueError, RecursionError) as error:
        raise codec.BadLineError(str(error)) from error
    _, _, checksum, version = codec.decode(line, seq, previous, version)
    return line, checksum, version
