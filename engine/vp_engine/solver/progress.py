"""How slow work reports on itself."""

from collections.abc import Callable, Iterator

Progress = Callable[[int, int], None]
"""Called now and then with the work that is done, and the total. To stop the work, raise."""
Tick = Callable[[float], None]
"""Called with each piece of work, as it is done."""

_STEPS, _NEARLY = 1000, 0.99


def no_progress(_done: int, _total: int) -> None:
    """Report progress to nobody."""


def stage_of(progress: Progress, stage: int, stages: int) -> Progress:
    """Report some work as one of several like stages, counted from 0."""
    return lambda done, total: progress(stage * total + done, stages * total)


def ticking(progress: Progress, expected: float) -> Tick:
    """Report work whose total is only a guess. It never seems to be quite done."""
    done = 0.0

    def tick(work: float) -> None:
        nonlocal done
        done += work
        progress(int(_STEPS * min(done / expected, _NEARLY)), _STEPS)

    return tick


def batches(total: int, size: int, progress: Progress = no_progress) -> Iterator[slice]:
    """Cut some work into slices, and report each one when it is done."""
    for start in range(0, total, size):
        stop = min(start + size, total)
        yield slice(start, stop)
        progress(stop, total)
