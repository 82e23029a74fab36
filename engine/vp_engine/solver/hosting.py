"""What a host lends to long solves: somewhere to keep them, and how much they may cost."""

from collections.abc import Callable
from typing import NamedTuple, Protocol


class Stash(Protocol):
    """A place for some bytes, as a `Path` is. Either call may raise `OSError`."""

    def read_bytes(self) -> bytes: ...

    def write_bytes(self, data: bytes, /) -> object: ...


class Effort(NamedTuple):
    """What a solve takes, on this very device."""

    seconds: float
    megabytes: float


class Hosting:
    """A host fills in `hosting` as it starts, in each process that may solve."""

    stash: Callable[[str], Stash] | None = None
    """Gives the place with this name, which starts with "cache/"."""
    budget: Effort | None = None
    """A solve that would take more is refused before it starts."""


hosting = Hosting()
