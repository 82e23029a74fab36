"""Reading a log's progress, and leaving most of a long one until the first drill is up."""

from contextlib import suppress
from hashlib import shake_128
from os import fsencode
from pathlib import Path
from threading import Timer

from vp_app.settings import home
from vp_engine.coaching.drills.cache import read_learning
from vp_engine.coaching.drills.learning import Learning
from vp_engine.errors import LogError
from vp_engine.history import open_history
from vp_engine.plugins.registry import Registry

_HEAD_START = 1.0  # Seconds in which the first drill is drawn, with no thread to slow it.


class Backlog:
    """The hands of a log that its drills began without."""

    def __init__(self, log: Path, registry: Registry) -> None:
        self._log, self._registry = log, registry
        self._reading = Timer(_HEAD_START, self._fill_cache)
        self._reading.daemon = True

    def read_meanwhile(self) -> None:
        """Read on a thread, for a player who should not have to wait."""
        self._reading.start()

    def learning(self) -> Learning | None:
        """Return the progress of the whole log as it is now, unless the thread is still reading."""
        return None if self._reading.is_alive() else self._read()

    def _fill_cache(self) -> None:
        with suppress(LogError):  # `learning` will meet it again, where it can be told.
            self._read()

    def _read(self) -> Learning:
        with open_history(self._log, self._registry) as history:
            return read_learning(history, cache_of(self._log))


def cache_of(log: Path) -> Path | None:
    """Return the file that keeps a log's progress."""
    with suppress(LogError):  # There may be no home folder.
        return home() / "cache" / f"{shake_128(fsencode(log.resolve())).hexdigest(8)}.progress"
    return None
