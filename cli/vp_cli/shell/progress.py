"""Progress on standard error, for work that turns out to be slow."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

from vp_engine.text import printable

PATIENCE = 1.0
"""Seconds of work before any progress shows."""
_SECONDS_PER_LINE = 5.0

Report = Callable[[int, int], None]


@contextmanager
def progress(label: str) -> Iterator[Report]:
    """Give a callback that takes the work done and the total.

    A terminal gets a bar that vanishes when the work ends, or is interrupted. Anything else gets
    a plain line now and then.
    """
    due = monotonic() + PATIENCE
    show: Report | None = None

    def report(done: int, total: int) -> None:
        nonlocal show
        if show is None and done < total and monotonic() >= due:
            show = (
                stack.enter_context(_bar(printable(label)))
                if sys.stderr.isatty()
                else _lines(printable(label))
            )
        if show:
            show(done, total)

    with ExitStack() as stack:
        yield report


@contextmanager
def _bar(label: str) -> Iterator[Report]:
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(label)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _lines(label: str) -> Report:
    due = monotonic()

    def show(done: int, total: int) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + _SECONDS_PER_LINE
            sys.stderr.write(f"{label}: {100 * done // max(total, 1)}%\n")

    return show
