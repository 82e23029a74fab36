"""How slow work reports on itself."""

from collections.abc import Callable, Iterator

Progress = Callable[[int, int], None]
"""Called now and then with the work that is done, and the total."""


def no_progress(_done: int, _total: int) -> None:
    """Report progress to nobody."""


def batches(total: int, size: int, progress: Progress = no_progress) -> Iterator[slice]:
    """Cut some work into slices, and report each one when it is done."""
    for start in range(0, total, size):
        stop = min(start + size, total)
        yield slice(start, stop)
        progress(stop, total)
