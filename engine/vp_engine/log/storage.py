"""The place where a host keeps a log. All above this needs no file, path, lock or thread."""

from collections.abc import Iterable
from typing import Protocol

BLOCK = 256 * 1024
"""The most bytes that are read at once."""


class Storage(Protocol):
    """A log's bytes. The host sees to it that one writer holds them. A failure is an `OSError`."""

    name: str
    """What messages call the log."""

    def size(self) -> int: ...

    def read(self, offset: int, size: int) -> bytes: ...

    def append(self, data: bytes) -> None: ...

    def truncate(self, size: int) -> None: ...

    def sync(self) -> None:
        """Wait until the bytes would outlast a loss of power."""

    def stamp(self) -> object:
        """Return a value that changes whenever another program may have touched the log."""

    def reopen(self) -> None:
        """Hold whatever now has this name. Raise `NotALogError` if nothing does."""

    def keep_aside(self, blocks: Iterable[bytes]) -> str:
        """Save a torn write somewhere else, for good, and return the name of that place."""

    def close(self) -> None: ...


class MemoryStorage(Storage):
    """A log that no other program can reach, and that lasts as long as this object."""

    def __init__(self, name: str = "vp.log", data: bytes = b"") -> None:
        self.name = name
        self.data = bytearray(data)
        self.aside = b""

    def size(self) -> int:
        return len(self.data)

    def read(self, offset: int, size: int) -> bytes:
        return bytes(self.data[offset : offset + size])

    def append(self, data: bytes) -> None:
        self.data += data

    def truncate(self, size: int) -> None:
        del self.data[size:]

    def stamp(self) -> int:
        return self.size()

    def sync(self) -> None:
        pass

    reopen = close = sync

    def keep_aside(self, blocks: Iterable[bytes]) -> str:
        self.aside += b"".join(blocks)
        return f"{self.name}.torn"
