"""The one writer of a log. It returns only once events are saved, and onto what it last saw."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Self
from zlib import crc32

from vp_engine.errors import LogChangedError, LogError, NotALogError
from vp_engine.game.events import Checkpoint, Event, Snapshot
from vp_engine.log import codec
from vp_engine.log.reader import BEGINNING, LogReader, Position
from vp_engine.log.storage import BLOCK, Storage

CHECKPOINT_EVERY = 500
"""Events: about a hundred hands, which take a few milliseconds to check."""
CHECKPOINT_BYTES = 64 * 1024
"""Hands of many lines take longer, so this many bytes call for one too."""


class LogWriter:
    """Call `catch_up` before appending to an old log.

    The writer closes its storage. If not `durable`, it syncs only then, and watches for no change.
    """

    def __init__(self, storage: Storage, *, durable: bool = True) -> None:
        self.storage = storage
        self.name = storage.name
        self._durable = durable
        self._end = self._checkpointed = BEGINNING
        self._raw_sum = 0
        self._swept = (0, 0)
        self._separator = b""
        self._failure: LogError | None = None
        try:
            self._stamp = storage.stamp()
            self.reader = LogReader(storage)
        except BaseException:
            storage.close()
            raise
        self._size = self.reader.size

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            if not self._durable and not self._failure:
                self.storage.sync()
        except OSError as error:
            raise self._fail(error) from error
        finally:
            self.storage.close()

    def catch_up(self, reader: LogReader, checkpointed: Position) -> None:
        """Stand where a reader of this log ended, having begun at `checkpointed`."""
        self.reader, self._size = reader, reader.size
        self._end = end = reader.end
        self._checkpointed = checkpointed
        self._raw_sum = self.reader.raw_sum(end.offset)
        lacks_newline = end.offset and self.reader.read(end.offset - 1, 1) != b"\n"
        self._separator = b"\n" if lacks_newline else b""

    def repair(self) -> str | None:
        """Move a torn write from the log's end to a place of its own, and return its name."""
        if self._size == self._end.offset:
            return None
        try:
            self._watch()
            name = self.storage.keep_aside(self.reader.blocks(self._end.offset, self._size))
            self.storage.truncate(self._end.offset)
            self._stamp = self.storage.stamp()
            self.storage.sync()
        except OSError as error:
            raise self._fail(error) from error
        self._size = self._end.offset
        return name

    @property
    def wants_checkpoint(self) -> bool:
        end, last = self._end, self._checkpointed
        is_bulky = end.offset - last.offset >= CHECKPOINT_BYTES
        return is_bulky or end.seq - last.seq >= CHECKPOINT_EVERY

    def checkpoint(self, state: Snapshot) -> Checkpoint | None:
        """Make the checkpoint that can be the next event, unless it is too long for a log line."""
        raw_sum = crc32(self._separator, self._raw_sum)
        checkpoint = Checkpoint(state, f"{self._end.checksum:08x}", f"{raw_sum:08x}")
        line, _ = codec.encode(checkpoint, self._end.seq + 1, _now(), self._end.checksum)
        return checkpoint if len(line) <= codec.LONGEST_LINE else None

    def append(self, events: Sequence[Event], at: str | None = None) -> None:
        """Save events together. Raise `BadLineError`, and save none, if one would not read back."""
        if self._failure:
            raise self._failure
        at = at or _now()
        seq, checksum, data = self._end.seq, self._end.checksum, self._separator
        for event in events:
            seq += 1
            line, checksum = _readable_line(event, seq, at, checksum)
            data += line + b"\n"
        self.repair()
        self._write(data)
        if isinstance(events[0], Checkpoint):
            self._checkpointed = self._end
        self._end = Position(self._size, seq, checksum, codec.FORMAT)
        self._raw_sum = crc32(data, self._raw_sum)
        self._separator = b""

    def require_unchanged(self) -> None:
        """Read the whole log, and raise `LogChangedError` unless it is just as it was left."""
        try:
            self.storage.reopen()
        except NotALogError:
            raise LogChangedError(f"{self.name} was moved or deleted by another program.") from None
        except LogError as error:
            raise LogChangedError(str(error)) from error
        stamp = self.storage.stamp()
        if self.storage.size() != self._size or not self.is_all_there():
            self._stamp = object()  # It equals no stamp, so the next move looks again.
            raise LogChangedError(f"{self.name} was changed by another program.")
        self._stamp = stamp

    def is_all_there(self) -> bool:
        """Tell whether the log still begins with all that has been saved."""
        checksum = 0
        for block in self.reader.blocks(0, self._end.offset):
            checksum = crc32(block, checksum)
        return checksum == self._raw_sum

    def _watch(self) -> None:
        """Notice a change at a cost that does not grow with the log."""
        if self.storage.stamp() != self._stamp or not self._sweep():
            self.require_unchanged()

    def _sweep(self) -> bool:
        """Check one more block, round and round, for a change that left the stamp as it was."""
        start, checksum = self._swept
        end = min(start + BLOCK, self._end.offset)
        checksum = crc32(self.reader.read(start, end - start), checksum)
        is_last = end == self._end.offset
        self._swept = (0, 0) if is_last else (end, checksum)
        return not is_last or checksum == self._raw_sum

    def _write(self, data: bytes) -> None:
        if self._durable:
            self._watch()
        try:
            self.storage.append(data)
            if self._durable:
                self._stamp = self.storage.stamp()  # First, as a sync leaves time for a change.
                self.storage.sync()
        except OSError as error:
            # The player never saw these events, so no part of them need stay.
            with suppress(OSError):
                self.storage.truncate(self._size)
            raise self._fail(error) from error
        self._size += len(data)

    def _fail(self, error: OSError) -> LogError:
        # After a failed sync the system may have dropped data, so a later success proves nothing.
        safe = " The game has stopped; every hand that you saw is safe." if self._durable else ""
        self._failure = LogError(
            f"{self.name} could not be saved: {error.strerror or error}.{safe}"
        )
        return self._failure


def _now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def _readable_line(event: Event, seq: int, at: str, previous: int) -> tuple[bytes, int]:
    try:
        line, checksum = codec.encode(event, seq, at, previous)
    except (TypeError, ValueError, RecursionError) as error:
        raise codec.BadLineError(str(error)) from error
    codec.decode(line, seq, previous)
    return line, checksum
