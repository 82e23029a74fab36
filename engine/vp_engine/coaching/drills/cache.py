"""Reading what a log has taught quickly, by keeping what was folded up to its last checkpoint.

The log is the only source of truth. A cache is used only while the bytes that it was folded from
are unchanged, and the same vp and variants are installed; one that is lost costs only time.
"""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from itertools import takewhile

import msgspec
from attrs import frozen

from vp_engine.coaching.drills.learning import Learning
from vp_engine.coaching.entries import PracticeEvents
from vp_engine.coaching.grading import graded
from vp_engine.game import events as ev
from vp_engine.history import History
from vp_engine.log.reader import BEGINNING, LogReader, Position
from vp_engine.log.storage import BLOCK
from vp_engine.plugins.registry import DISTRIBUTION, Registry
from vp_engine.poker.cards import Card
from vp_engine.solver.hosting import Stash
from vp_engine.solver.progress import Progress, no_progress

_DRILL = b'"drill"'
_SKIMMED = 2 * BLOCK  # About 800 hands.


@frozen
class _Cache:
    """The progress before a checkpoint, in a log whose first `size` bytes had this CRC-32."""

    installed: str
    size: int
    raw_sum: int
    checkpoint: Position
    learning: Learning


def read_learning(
    history: History, stash: Stash | None, progress: Progress = no_progress
) -> Learning:
    """Fold a whole log, and leave the history at its end."""
    reader, last = history.reader, history.reader.shortcut()
    start, learning = _cached(history, stash)
    events = history.events(start)
    if stash and last.seq > start.seq:
        # This swallows the checkpoint itself, which has nothing to fold.
        before = takewhile(lambda each: each[0] < last.seq, enumerate(events, start.seq))
        _fold(learning, history, (event for _, event in before), progress)
        installed, raw_sum = _installed(history.registry), reader.raw_sum(reader.size)
        cache = _Cache(installed, reader.size, raw_sum, last, learning)
        with suppress(OSError):
            stash.write_bytes(zlib.compress(msgspec.json.encode(cache, enc_hook=str)))
    _fold(learning, history, events, progress)
    return learning


def skim_learning(history: History, stash: Stash | None, progress: Progress) -> Learning | None:
    """Fold all of a log's drills but only its earlier hands, and leave the history at its end.

    Return None if that would save little.
    """
    reader = history.reader
    start, learning = _cached(history, stash)
    end = _past_drills(reader, start.offset) + _SKIMMED
    if reader.size - end < _SKIMMED:
        return None
    events = takewhile(lambda _: reader.offset <= end, history.events(start))
    _fold(learning, history, events, progress)
    history.skip_to_end()
    return learning


def _fold(
    learning: Learning, history: History, events: Iterator[ev.Event], progress: Progress
) -> None:
    for entry, grade in graded(PracticeEvents(history.registry).entries(history, events), progress):
        learning.note(entry, grade)
        progress(history.reader.offset, history.reader.size)


def _past_drills(reader: LogReader, start: int) -> int:
    """Return an offset, from `start` on, after which no drill begins."""
    for offset in reversed(range(start, reader.size, BLOCK)):
        if _DRILL in reader.read(offset, BLOCK + len(_DRILL)):
            return offset + BLOCK
    return start


def _cached(history: History, stash: Stash | None) -> tuple[Position, Learning]:
    """Return where to begin reading, and the progress before that."""
    kept, installed = _load(stash) if stash else None, _installed(history.registry)
    if kept and kept.installed == installed and _begins_with(history.reader, kept):
        return kept.checkpoint, kept.learning
    return BEGINNING, Learning()


def _installed(registry: Registry) -> str:
    return " ".join([version(DISTRIBUTION), *(f"{each.name}:{each.revision}" for each in registry)])


def _begins_with(reader: LogReader, kept: _Cache) -> bool:
    return kept.size <= reader.size and reader.raw_sum(kept.size) == kept.raw_sum


def _load(stash: Stash) -> _Cache | None:
    with suppress(OSError, zlib.error, msgspec.DecodeError):
        text = zlib.decompress(stash.read_bytes())  # Its checksum finds any damage.
        return msgspec.json.decode(text, type=_Cache, dec_hook=lambda _, name: Card(name))
    return None
