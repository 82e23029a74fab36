"""A log as a file that comes and goes: alone, or in a backup, which is a zip with the settings."""

import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import SEEK_SET, BufferedReader, RawIOBase
from typing import IO, TYPE_CHECKING, Literal
from zipfile import BadZipFile, ZipFile, ZipInfo

from attrs import frozen

from vp_app.words import voice
from vp_engine.errors import DamagedLogError, InputError, NotALogError, VpError
from vp_engine.game.state import State
from vp_engine.history import History
from vp_engine.log.storage import BLOCK, MemoryStorage, Storage
from vp_engine.plugins.registry import Registry
from vp_engine.salvage import Survey
from vp_engine.solver.progress import Progress
from vp_engine.text import counted, printable, sentence

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer, WriteableBuffer

LOG = "vp.log"
LARGEST_MEGABYTES = 250
_LARGEST_STASH = 1_000_000
_MOST_STASHES = 20
_ZIP = b"PK\x03\x04"


@frozen
class Contents:
    """What a file holds. A bare log has no `stashes`."""

    log: Storage
    stashes: Mapping[str, bytes] | None = None


@frozen
class Verdict:
    """Whether a file can be loaded as it is, after a salvage, or not at all; and why."""

    kind: Literal["sound", "damaged", "refused"]
    words: list[str]


def is_backed_up(stash: str) -> bool:
    """Tell the player's own stashes from those in folders, which are caches or one log's."""
    return "/" not in stash and stash != LOG


def blocks(storage: Storage, start: int = 0) -> Iterator[bytes]:
    """Yield the bytes that are there now, whatever is appended meanwhile."""
    size = storage.size()
    return (storage.read(at, min(BLOCK, size - at)) for at in range(start, size, BLOCK))


def pack(contents: Contents) -> Iterator[bytes]:
    """Yield a file, in pieces."""
    if contents.stashes is None:
        yield from blocks(contents.log)
        return
    pipe, now = _Pipe(), time.localtime()[:6]
    with ZipFile(pipe, "w") as backup:
        for name, data in contents.stashes.items():
            backup.writestr(ZipInfo(name, now), data)
        with backup.open(ZipInfo(LOG, now), "w") as member:
            for block in blocks(contents.log):
                member.write(block)
                yield pipe.drain()
    yield pipe.drain()


@contextmanager
def unpacked(file: Storage) -> Iterator[Contents]:
    """Open what `pack` made, or any log."""
    if file.read(0, len(_ZIP)) != _ZIP:
        yield Contents(file)
        return
    try:
        with ZipFile(BufferedReader(_File(file))) as backup:
            if LOG not in backup.namelist():
                raise NotALogError(f"{file.name} is no backup of vp's, as it holds no {LOG}")
            others = [it for it in backup.infolist() if is_backed_up(it.filename)]
            small = [it for it in others if it.file_size <= _LARGEST_STASH][:_MOST_STASHES]
            with backup.open(LOG) as member:
                log = _Member(file.name, member, backup.getinfo(LOG).file_size)
                yield Contents(log, {it.filename: backup.read(it) for it in small})
    except (BadZipFile, EOFError, RuntimeError, zlib.error) as error:
        raise NotALogError(
            f"{file.name} cannot be unzipped here. Unzip it yourself, and load its {LOG}"
        ) from error


def require_size(name: str, size: int) -> None:
    """Refuse a file that is past the limit."""
    if size > LARGEST_MEGABYTES * 10**6:
        raise InputError(
            f"{name} is too large: the app loads {LARGEST_MEGABYTES} MB at most. "
            "vp on a computer has no such limit"
        )


def examine(file: Storage, registry: Registry, progress: Progress) -> Verdict:
    """Check every event of a file's log against its checksum and the rules."""
    try:
        require_size(file.name, file.size())
        with unpacked(file) as contents:
            require_size(f"the log in {file.name}", contents.log.size())
            verdict = _verify(History(contents.log, registry), progress)
    except VpError as error:
        return Verdict("refused", _sentences(str(error)))
    if contents.stashes and verdict.kind != "refused":
        return Verdict(verdict.kind, [*verdict.words, "The backup's settings come with it."])
    return verdict


def standing(state: State) -> str:
    """Say whose game it is, and how far it has gone."""
    hands = counted(state.hands, "hand") + ", with one more open," * state.is_open
    return printable(
        f"{state.start.player} has played {hands} and has {voice.coins(state.balance)}"
    )


def _verify(history: History, progress: Progress) -> Verdict:
    name = history.reader.name
    if (damage := history.verify(progress)) is None:
        if history.state is None:
            raise InputError(f"{name} holds no game")
        sound = f"the log is sound: {standing(history.state)}"
        return Verdict("sound", _sentences(sound, *history.remarks))
    if not isinstance(damage, DamagedLogError):
        raise damage
    survey = Survey(history)
    for _ in survey.events():
        progress(history.reader.offset, history.reader.size)
    if survey.state is None:
        raise InputError(f"{damage} No hand in it can be saved")
    saved = f"after a salvage, {standing(survey.state)}"
    return Verdict("damaged", _sentences(str(damage), *map(str, survey.gaps), saved))


def _sentences(*texts: str) -> list[str]:
    return [printable(sentence(text)) for text in texts]


class _Pipe(RawIOBase):
    """Takes what `ZipFile` writes."""

    def __init__(self) -> None:
        self._data = bytearray()

    def write(self, data: "ReadableBuffer") -> int:
        self._data += data
        return len(memoryview(data))

    def drain(self) -> bytes:
        data, self._data = self._data, bytearray()
        return bytes(data)


class _File(RawIOBase):
    """A storage, as `ZipFile` reads it."""

    def __init__(self, storage: Storage) -> None:
        self._storage, self._at = storage, 0

    def readable(self) -> bool:
        return True

    seekable = readable

    def seek(self, offset: int, whence: int = SEEK_SET) -> int:
        self._at = max(offset + (0, self._at, self._storage.size())[whence], 0)
        return self._at

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data = self._storage.read(self._at, len(view))
        view[: len(data)] = data
        self._at += len(data)
        return len(data)


class _Member(MemoryStorage):
    """The log in a backup, to read."""

    def __init__(self, name: str, file: IO[bytes], size: int) -> None:
        super().__init__(name)
        self._file, self._size = file, size

    def size(self) -> int:
        return self._size

    def read(self, offset: int, size: int) -> bytes:
        self._file.seek(offset)
        return self._file.read(size)
