"""Where Python meets the browser: its files, and the calls that the page makes to a worker.

`JsValue` is whatever Pyodide gives for an object of JavaScript's.
"""

import errno
from asyncio import sleep
from collections import UserDict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from time import monotonic
from typing import Any, TypeAlias

import js  # type: ignore[import-not-found]
import msgspec
from pyodide.ffi import JsException, to_js  # type: ignore[import-not-found]

from vp_engine.errors import VpError
from vp_engine.log.storage import MemoryStorage, Storage
from vp_engine.plugins.registry import Registry
from vp_engine.solver.hosting import Effort, hosting
from vp_engine.text import printable, sentence
from vp_web.offline import backups
from vp_web.offline.backups import LOG
from vp_web.offline.host import OfflineHost
from vp_web.offline.keeper import Folder, Keeper, MemoryFolder

JsValue: TypeAlias = Any
Tell = Callable[..., None]
"""Sends the page a piece of news: its name, and then its arguments."""

_TICK = 0.1
_LOCK_PATIENCE = 6
"""Seconds. A worker that is being stopped may hold the log for a moment longer."""
_BLOCKS_AT_ONCE = 8
_BUDGET = Effort(seconds=60, megabytes=160)
"""For one solve. The two workers hold 90 MB before it, and the app keeps to 250."""
_REASONS = {
    "QuotaExceededError": (errno.ENOSPC, "the storage that this browser gives vp is full"),
    "NoModificationAllowedError": (errno.EBUSY, "another tab has it"),
    "InvalidStateError": (errno.EBUSY, "another tab has it, or the browser has cleared it"),
}


@contextmanager
def _os_errors() -> Iterator[None]:
    try:
        yield
    except JsException as error:
        raise OSError(*_REASONS.get(error.name, (errno.EIO, error.message))) from error


class _PrivateFile(Storage):
    """A file of the private file system. Its synchronous access handle is also its lock."""

    def __init__(self, name: str, handle: JsValue) -> None:
        self.name, self._handle = name, handle

    @_os_errors()
    def size(self) -> int:
        return int(self._handle.getSize())

    @_os_errors()
    def read(self, offset: int, size: int) -> bytes:
        buffer = js.Uint8Array.new(size)
        return bytes(buffer.subarray(0, self._handle.read(buffer, at=offset)).to_bytes())

    @_os_errors()
    def append(self, data: bytes) -> None:
        if self._handle.write(to_js(data), at=self.size()) != len(data):
            raise OSError(*_REASONS["QuotaExceededError"])

    @_os_errors()
    def truncate(self, size: int) -> None:
        self._handle.truncate(size)

    @_os_errors()
    def sync(self) -> None:
        self._handle.flush()

    def stamp(self) -> int:
        return self.size()

    def reopen(self) -> None:
        pass

    def keep_aside(self, blocks: Iterable[bytes]) -> str:
        raise NotImplementedError

    def close(self) -> None:
        self._handle.close()


class _PrivateLog(_PrivateFile):
    """It stays open, and so locked, from one visit to the next."""

    def __init__(self, handle: JsValue, aside: Storage) -> None:
        super().__init__(LOG, handle)
        self._aside = aside

    def keep_aside(self, blocks: Iterable[bytes]) -> str:
        self._aside.append(b"".join(blocks))
        self._aside.sync()
        return self._aside.name

    def close(self) -> None:
        pass


class _PrivateFolder:
    log: Storage

    async def hold(self) -> None:
        """Take the log, or raise `OSError`."""
        if not hasattr(js, "FileSystemSyncAccessHandle"):
            raise OSError(errno.ENOSYS, "there is no private file system")
        with _os_errors():
            self._root = await js.navigator.storage.getDirectory()
        self.log = _PrivateLog(await self._handle(LOG), await self.open(f"{LOG}.torn"))

    async def open(self, name: str) -> Storage:
        return _PrivateFile(name, await self._handle(name))

    async def names(self) -> list[str]:
        with _os_errors():
            return list(await js.Array.fromAsync(self._root.keys()))

    async def remove(self, name: str) -> None:
        with _os_errors():
            await self._root.removeEntry(name)

    async def _handle(self, name: str) -> JsValue:
        deadline = monotonic() + _LOCK_PATIENCE
        while True:
            try:
                with _os_errors():
                    file = await self._root.getFileHandle(name, create=True)
                    return await file.createSyncAccessHandle()
            except OSError as error:
                if error.errno != errno.EBUSY or monotonic() > deadline:
                    raise
            await sleep(_TICK)


class _Blob(MemoryStorage):
    """A file that the player chose, or a copy of the log, to read."""

    def __init__(self, blob: JsValue) -> None:
        super().__init__(getattr(blob, "name", LOG))
        self._blob = blob

    def size(self) -> int:
        return int(self._blob.size)

    @_os_errors()
    def read(self, offset: int, size: int) -> bytes:
        part = self._blob.slice(offset, offset + size)
        return bytes(js.FileReaderSync.new().readAsArrayBuffer(part).to_bytes())


async def _as_blob(pieces: Iterable[bytes]) -> JsValue:
    """Gather bytes outside Python's memory, with pauses in which play goes on."""
    parts = js.Array.new()
    for number, piece in enumerate(pieces, 1):
        parts.push(js.Blob.new(to_js([piece])))
        if number % _BLOCKS_AT_ONCE == 0:
            await sleep(0)
    # With no type, a phone's browser may take it for text, and add ".txt" to its name.
    return js.Blob.new(parts, type="application/octet-stream")


class _Stashes(UserDict[str, bytes]):
    def __init__(self, tell: Tell) -> None:
        super().__init__()
        self._tell = tell

    def __setitem__(self, name: str, data: bytes) -> None:
        self.data[name] = data
        self._tell("stash", name, to_js(data))


class _Worker:
    """Each public method is a call that the page may make. A `str` reply is JSON.

    Pyodide's proxy hides a method that has the name of one of its own, such as `copy`.
    """

    def __init__(self, tell: Tell) -> None:
        self._tell, self._told = tell, 0.0
        self._registry, self._stashes = Registry.installed(), _Stashes(tell)

    def stash(self, name: str, data: JsValue) -> None:
        self._stashes.data[name] = data.to_bytes()

    def _progress(self, done: int, total: int) -> None:
        if total and monotonic() - self._told > _TICK:
            self._told = monotonic()
            self._tell("progress", done / total)


class JobWorker(_Worker):
    """Does slow work, one piece at a time."""

    def warm_up(self) -> None:
        hosting.stash, hosting.budget = OfflineHost(self._registry, self._stashes).stash, _BUDGET
        import vp_engine.solver.holds  # noqa: F401

    def run(self, job: JsValue, log: JsValue = None) -> JsValue:
        host = OfflineHost(self._registry, self._stashes, _Blob(log) if log else None)
        return to_js(host.run(job.to_bytes(), self._progress))

    def examine(self, file: JsValue) -> str:
        return _json(backups.examine(_Blob(file), self._registry, self._progress))


class PlayWorker(_Worker):
    """Holds the log, and answers at once. It never loads NumPy."""

    async def open(self, query: str) -> str:
        private = _PrivateFolder()
        self._folder: Folder = private
        try:
            await private.hold()
        except OSError as error:
            if error.errno == errno.EBUSY:
                return _json({"place": "taken", "notices": []})
            self._folder = MemoryFolder()
        self._host = OfflineHost(self._registry, self._stashes, self._folder.log, self)
        self._keeper = Keeper(self._host, self._folder)
        notices = await self._keeper.open(msgspec.json.decode(query))
        place = "storage" if self._folder is private else "memory"
        return _json({"place": place, "notices": notices})

    def handle(self, route: str, body: str) -> str:
        status, reply = self._keeper.handle(route, body.encode(errors="replace"))
        return _json({"status": status, "reply": msgspec.Raw(reply)})

    def start(self, number: int, job: bytes, stands_alone: bool) -> None:
        self._tell("start", number, to_js(job), stands_alone)

    def cancel(self, number: int) -> None:
        self._tell("cancel", number)

    def report(self, number: int, share: float) -> None:
        self._host.report(number, share)

    def end(self, number: int, ending: JsValue = None) -> None:
        self._host.end(number, ending.to_bytes() if ending else None)

    def status(self) -> str:
        return _json(self._keeper.status())

    def note_offer(self) -> None:
        self._keeper.note_offer()

    async def log_from(self, offset: int) -> JsValue:
        return await _as_blob(backups.blocks(self._folder.log, offset))

    async def save(self, with_stashes: bool) -> JsValue:
        return await _as_blob(self._keeper.save(with_stashes=with_stashes))

    def too_large(self, name: str, size: int) -> str:
        try:
            backups.require_size(name, size)
        except VpError as error:
            return _json(printable(sentence(str(error))))
        return _json("")

    async def load(self, file: JsValue, needs_salvage: bool) -> str:
        """Return why nothing was loaded, if so."""
        try:
            await self._keeper.load(_Blob(file), self._progress, needs_salvage=needs_salvage)
        except VpError as error:
            return _json(str(error))
        return _json("")

    async def copies(self) -> str:
        return _json(await self._keeper.copies())

    async def read_copy(self, name: str) -> JsValue:
        with closing(await self._folder.open(name)) as copy:
            return await _as_blob(backups.blocks(copy))

    async def remove(self, name: str) -> None:
        await self._folder.remove(name)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
