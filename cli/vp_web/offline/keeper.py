"""The one log of the offline app: playing on it, saving it, and loading another in its place."""

import time
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import ExitStack, asynccontextmanager, closing
from itertools import count
from typing import Annotated, Protocol

import msgspec
from attrs import evolve, frozen

from vp_app.api import App, Reply
from vp_app.bodies import Failure
from vp_app.presenter.visit import NewPlayer, Visit, open_visit
from vp_app.settings import Saved
from vp_engine.errors import InputError, LogError, VpError
from vp_engine.game.limits import LARGEST_BANKROLL
from vp_engine.game.state import State
from vp_engine.history import History
from vp_engine.log.storage import MemoryStorage, Storage
from vp_engine.plugins.request import GameRequest, without_files
from vp_engine.salvage import salvage
from vp_engine.solver.progress import Progress
from vp_engine.text import printable, sentence
from vp_web.offline.backups import LOG, Contents, blocks, is_backed_up, pack, standing, unpacked
from vp_web.offline.host import OF_LOG, OfflineHost

FIRST_OFFER = 50
OFFER_EVERY = 250
"""Hands between two offers of a backup on one day."""
_COPY = "vp-before-"
_UNDO = "undo"
"""While a load is under way, this file names the copy to go back to."""


class Folder(Protocol):
    """The files of the app. The log is held for as long as the app runs."""

    log: Storage

    async def open(self, name: str) -> Storage:
        """Open another file, which is made if need be."""

    async def names(self) -> list[str]: ...

    async def remove(self, name: str) -> None: ...


class MemoryFolder:
    """The folder of a browser that gives no storage."""

    def __init__(self) -> None:
        self.log: Storage = MemoryStorage(LOG)
        self.files: dict[str, Storage] = {}

    async def open(self, name: str) -> Storage:
        return self.files.setdefault(name, MemoryStorage(name))

    async def names(self) -> list[str]:
        return list(self.files)

    async def remove(self, name: str) -> None:
        del self.files[name]


class _Link(msgspec.Struct):
    """The query of the app's address, which says how a new log starts, as `vp play`'s flags do."""

    machine: str = ""
    name: str | None = None
    bankroll: Annotated[int, msgspec.Meta(ge=1, le=LARGEST_BANKROLL)] | None = None
    seed: int | None = None


class _Backups(Saved):
    """The log's size when it was last saved, and when a backup was last offered or made."""

    size: int = 0
    hands: int = FIRST_OFFER - OFFER_EVERY
    day: str = ""


@frozen
class Status:
    """`game` is empty if none has begun, and `failure` says why play has stopped."""

    game: str
    failure: str
    is_between_hands: bool
    is_backup_due: bool


class Keeper:
    """Stands between the page and `App`, which it starts again on each log that is loaded."""

    def __init__(self, host: OfflineHost, folder: Folder) -> None:
        self._host, self._folder = host, folder
        self._leave = ExitStack()
        self._playing: tuple[Visit, App] | None = None
        self._failure = ""
        self._backups = _Backups()

    async def open(self, query: Mapping[str, str]) -> list[str]:
        """Start to play, and return what the player should be told."""
        notices = list(self._host.registry.failures)
        try:
            if await self._undo():
                notices.append("a log was only half loaded, so the one from before is back")
            if query and not self._folder.log.size():
                notices += self._follow(query)
            if not self._playing:
                notices += self._enter(_Link())
        except (VpError, OSError) as error:
            self._failure = _words(error)
        return [printable(sentence(notice)) for notice in notices]

    def handle(self, route: str, body: bytes) -> Reply:
        if self._playing:
            return self._playing[1].handle(route, body)
        return Reply(500, msgspec.json.encode(Failure("stopped", self._failure)))

    def status(self) -> Status:
        state, last = self._state, self._backups
        stopped = self._playing and self._playing[1].failure
        failure = _words(stopped) if stopped else self._failure
        if state is None:
            return Status("", failure, True, False)
        is_time = state.hands - last.hands >= OFFER_EVERY or last.day != _today()
        is_due = is_time and not state.is_open and self._folder.log.size() != last.size
        return Status(standing(state), failure, not state.is_open, is_due)

    def note_offer(self) -> None:
        """Put off the next offer of a backup."""
        self._backups.hands = self._state.hands if self._state else 0
        self._backups.day = _today()
        self._backups.save()

    def save(self, *, with_stashes: bool) -> Iterator[bytes]:
        """Give the log as it is now, alone or in a backup."""
        self._backups.size = self._folder.log.size()
        self.note_offer()
        return pack(self._contents(with_stashes))

    async def copies(self) -> list[str]:
        """Name the copies that were kept of logs that were replaced, the latest first."""
        return sorted((it for it in await self._folder.names() if _COPY in it), reverse=True)

    async def load(self, file: Storage, progress: Progress, *, needs_salvage: bool) -> None:
        """Put a file that has been examined in the log's place, or else change nothing."""
        try:
            with unpacked(file) as contents:
                async with self._replacing(with_stashes=contents.stashes is not None):
                    if needs_salvage:
                        history = History(contents.log, self._host.registry)
                        salvage(history, self._folder.log, progress)
                    self._write(contents, with_log=not needs_salvage)
                    self._enter(_Link())
        except (VpError, OSError) as error:
            if not self._playing:
                await self.open({})
            raise LogError(f"{_words(error)} Nothing was loaded.") from error
        self._backups.size = 0 if needs_salvage else self._folder.log.size()
        self.note_offer()

    @property
    def _state(self) -> State | None:
        session = self._playing and self._playing[0].session
        return session.state if session else None

    def _follow(self, query: Mapping[str, str]) -> list[str]:
        try:
            return self._enter(msgspec.convert(query, _Link, strict=False))
        except (InputError, msgspec.ValidationError) as error:
            self._leave.close()
            return [f"the end of this address was ignored: {error}"]

    def _enter(self, link: _Link) -> list[str]:
        request = GameRequest(self._host.registry, None, {})
        if link.machine:
            named = request.named(link.machine)
            request = evolve(named, options=without_files(named.options))
        player = NewPlayer(link.name, link.bankroll, link.seed)
        visit = self._leave.enter_context(open_visit(self._host, request, player))
        notices = visit.notices if visit.session else []
        self._playing, self._failure = (visit, App(visit)), ""
        self._backups = _Backups.load(self._host.stash_of_log("backups"))
        if not self._backups.day:
            self._backups.day = _today()
            self._backups.save()
        return notices

    def _contents(self, with_stashes: bool) -> Contents:
        own = {name: it for name, it in self._host.stashes.items() if it and is_backed_up(name)}
        return Contents(self._folder.log, own if with_stashes else None)

    @asynccontextmanager
    async def _replacing(self, *, with_stashes: bool) -> AsyncIterator[None]:
        """Keep a copy, and empty the log. Until the block has ended, `_undo` brings it back."""
        self._playing, self._failure = None, "A log is being loaded."
        self._leave.close()
        is_empty = not self._folder.log.size() and not with_stashes
        copy = await self._keep_copy(self._contents(with_stashes))
        with closing(await self._folder.open(_UNDO)) as undo:
            undo.append(copy.encode())
            undo.sync()
        self._folder.log.truncate(0)
        for name in [name for name in self._host.stashes if name.startswith(OF_LOG)]:
            self._host.stashes[name] = b""
        yield
        try:
            await self._folder.remove(_UNDO)
        except OSError:
            self._playing = None
            raise
        if is_empty:
            await self._folder.remove(copy)

    async def _keep_copy(self, contents: Contents) -> str:
        stem = _COPY + time.strftime("%Y-%m-%d-%H%M%S")
        ending, taken = ".log" if contents.stashes is None else ".zip", await self.copies()
        name = next(it for n in count() if (it := stem + "_" * n + ending) not in taken)
        try:
            with closing(await self._folder.open(name)) as copy:
                for piece in pack(contents):
                    copy.append(piece)
                copy.sync()
        except OSError:
            await self._folder.remove(name)
            raise
        return name

    async def _undo(self) -> bool:
        if _UNDO not in await self._folder.names():
            return False
        with closing(await self._folder.open(_UNDO)) as undo:
            name = b"".join(blocks(undo)).decode()
        if was_begun := name in await self.copies():
            with closing(await self._folder.open(name)) as copy, unpacked(copy) as contents:
                self._folder.log.truncate(0)
                self._write(contents)
        await self._folder.remove(_UNDO)
        if was_begun:
            await self._folder.remove(name)
        return was_begun

    def _write(self, contents: Contents, *, with_log: bool = True) -> None:
        for block in blocks(contents.log) if with_log else ():
            self._folder.log.append(block)
        self._folder.log.sync()
        self._host.stashes.update(contents.stashes or {})


def _today() -> str:
    return time.strftime("%Y-%m-%d")


def _words(error: Exception) -> str:
    text = error.strerror if isinstance(error, OSError) else None
    return printable(sentence(text or str(error)))
