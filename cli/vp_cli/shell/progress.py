"""Progress on standard error, for work that turns out to be slow."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import inf
from time import monotonic

from vp_cli.shell.console import obeys_escapes
from vp_engine.solver.progress import Progress
from vp_engine.text import printable

PATIENCE = 1.0
"""Seconds of work before any progress shows."""


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """Give a callback that takes the work done and the total.

    A terminal gets a bar that vanishes when the work ends, or is interrupted. Anything else gets
    nothing.
    """
    due = monotonic() + PATIENCE if obeys_escapes(sys.stderr) else inf
    show: Progress | None = None

    def report(done: int, total: int) -> None:
        nonlocal show
        if show is None and done < total and monotonic() >= due:
            show = stack.enter_context(_bar(printable(label)))
        if show:
            show(done, total)

    with ExitStack() as stack:
        yield report


@contextmanager
def _bar(label: str) -> Iterator[Progress]:
    from rich import console, progress  # Slow to load, and most work is over too soon to need it.

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(label)
        yield lambda done, total: bar.update(task, completed=done, total=total)
