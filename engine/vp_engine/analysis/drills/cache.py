"""Reading a log's progress quickly, by keeping what was folded up to its last checkpoint.

The log is the only source of truth. A cache is used only while the bytes that it was folded from
are unchanged, and the same vp and variants are installed; one that is lost costs only time.
"""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from itertools import takewhile
from pathlib import Path

import msgspec
from attrs import frozen

from vp_engine.analysis.drills.answers import PracticeEvents
from vp_engine.analysis.drills.learning import Learning
from vp_engine.analysis.grading import graded
from vp_engine.analysis.progress import Progress, no_progress
from vp_engine.game import events as ev
from vp_engine.history import History
from vp_engine.log.files import make_folder
from vp_engine.log.reader import BEGINNING, LogReader, Position
from vp_engine.plugins.registry import DISTRIBUTION, Registry
from vp_engine.poker.cards import Card


@frozen
class _Cache:
    """The progress before a checkpoint, in a log whose first `size` bytes had this CRC-32."""

    installed: str
    size: int
    raw_sum: int
    checkpoint: Position
    learning: Learning


def read_learning(
    history: History, cache: Path | None, progress: Progress = no_progress
) -> Learning:
    """Fold a whole log, and leave the history at its end."""
    reader, installed = history.reader, _installed(history.registry)
    practice = PracticeEvents(history.registry)

    def fold(events: Iterator[ev.Event]) -> None:
        for entry, grade in graded(practice.entries(history, events)):
            learning.note(entry, grade)
            progress(reader.offset, reader.size)

    last, kept = reader.shortcut(), _load(cache) if cache else None
    if kept and kept.installed == installed and _begins_with(reader, kept):
        start, learning = kept.checkpoint, kept.learning
    else:
        start, learning = BEGINNING, Learning()
    events = history.events(start)
    if cache and last.seq > start.seq:
        # This swallows the checkpoint itself, which has nothing to fold.
        before = takewhile(lambda each: each[0] < last.seq, enumerate(events, start.seq))
        fold(event for _, event in before)
        _save(cache, _Cache(installed, reader.size, reader.raw_sum(reader.size), last, learning))
    fold(events)
    return learning


def _installed(registry: Registry) -> str:
    return " ".join([version(DISTRIBUTION), *(f"{each.name}:{each.revision}" for each in registry)])


def _begins_with(reader: LogReader, kept: _Cache) -> bool:
    return kept.size <= reader.size and reader.raw_sum(kept.size) == kept.raw_sum


def _load(path: Path) -> _Cache | None:
    with suppress(OSError, zlib.error, msgspec.DecodeError):
        text = zlib.decompress(path.read_bytes())  # Its checksum finds any damage.
        return msgspec.json.decode(text, type=_Cache, dec_hook=lambda _, name: Card(name))
    return None


def _save(path: Path, cache: _Cache) -> None:
    with suppress(OSError):
        make_folder(path.parent)
        path.write_bytes(zlib.compress(msgspec.json.encode(cache, enc_hook=str)))
