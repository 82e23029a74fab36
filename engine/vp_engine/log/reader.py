"""Reading a log's lines in bounded memory. Nothing here writes, or knows the rules."""

import codecs
import re
from collections.abc import Iterator
from itertools import starmap
from zlib import crc32

from attrs import frozen

from vp_engine.errors import DamagedLogError, LogError, NewerLogError, NotALogError
from vp_engine.game.events import Checkpoint, Event, GameChosen
from vp_engine.game.validators import fault_in_record
from vp_engine.log import codec
from vp_engine.log.storage import BLOCK, Storage

HEAD_SIZE = codec.LONGEST_LINE
VERSION_KEY = re.compile(rb'"vp"\s*:\s*"?\d')
_LATER_EVENT = re.compile(rb'\n\{"vp":\d+,"seq":')
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_CHECKPOINT = b'"type":"checkpoint"'
_GAME = b'"game"'


@frozen
class Position:
    """The start of a line: its offset, and the number, checksum and format of the event before."""

    offset: int = 0
    seq: int = 0
    checksum: int = 0
    version: int = 1


BEGINNING = Position()


class LogReader:
    """A log as it was when opened; what is appended later goes unseen.

    `time` follows the events as they are read, and `offset` the blocks that hold them. After the
    last event, `end` is where the next belongs, and `torn` counts the bytes of an unfinished write
    that lie past it.
    """

    def __init__(self, storage: Storage) -> None:
        self.name = storage.name
        self.size = storage.size()
        self.time = ""
        self.offset = 0
        self.end = BEGINNING
        self.torn = 0
        self._storage = storage
        self._start = 0
        self._line = 0
        self._summed = (0, 0)
        _require_log(self.read(0, min(HEAD_SIZE, self.size)), self.name)
        self._content_size = self._size_without_zeros()

    def lines(self, offset: int = 0) -> Iterator[bytes]:
        """Yield the log lines that are neither blank nor torn; of one too long, only its end."""
        self._start = self.offset = offset
        self._line = 0
        unfinished = b""
        for block in self.blocks(offset, self._content_size):
            self.offset += len(block)
            *whole, unfinished = (unfinished[-codec.LONGEST_LINE - 1 :] + block).split(b"\n")
            for line in whole:
                self._line += 1
                if line.startswith(codec.MAGIC) or not _is_blank(line):
                    yield line
        self._line += 1
        end = self._content_size
        if codec.is_torn(unfinished):
            end -= len(unfinished)
        elif not _is_blank(unfinished):
            yield unfinished
        self.torn = self.size - end

    def events(self, start: Position = BEGINNING) -> Iterator[Event]:
        """Yield the events from a position on, checking their order and checksums."""
        seq, checksum, version, decode = start.seq, start.checksum, start.version, codec.decode
        try:
            for line in self.lines(start.offset):
                seq += 1
                event, self.time, checksum, version = decode(line, seq, checksum, version)
                yield event
        except codec.NewerFormatError as error:
            raise NewerLogError(self.name, self.line_number(), str(error)) from None
        except codec.BadLineError as error:
            raise self.damage(str(error)) from error
        self.end = Position(self.size - self.torn, seq, checksum, version)

    def damage(self, reason: str) -> DamagedLogError:
        """Blame the line that was read last."""
        return DamagedLogError(self.name, self.line_number(), reason)

    def line_number(self) -> int:
        """Return the number of the line that was read last."""
        return self._line + sum(block.count(b"\n") for block in self.blocks(0, self._start))

    def shortcut(self, hands: int | None = None) -> Position:
        """Find the latest checkpoint with at most this many hands before it.

        The log's last checkpoint vouches for every byte before it. If one differs, there is no
        shortcut: reading from the beginning will find the damage, or that there is none.
        """
        found = starmap(_read_checkpoint, self._lines_backwards(_CHECKPOINT))
        for index, (position, checkpoint) in enumerate(filter(None, found)):
            if index == 0 and checkpoint.raw_sum != f"{self.raw_sum(position.offset):08x}":
                break
            if hands is None or checkpoint.state.hands <= hands:
                return position
        return BEGINNING

    def last_games(self) -> dict[str, GameChosen]:
        """Return the latest game in each variant, by searching a log that has been checked."""
        games: dict[str, GameChosen] = {}
        for _, line in self._lines_backwards(_GAME):
            if (game := codec.game_in(line)) and not fault_in_record(game):
                games.setdefault(game.variant, game)
        return games

    def raw_sum(self, end: int) -> int:
        """Return the CRC-32 of the bytes before an offset."""
        start, checksum = self._summed if self._summed[0] <= end else (0, 0)
        for block in self.blocks(start, end):
            checksum = crc32(block, checksum)
        self._summed = end, checksum
        return checksum

    def blocks(self, start: int, end: int) -> Iterator[bytes]:
        """Yield the bytes between two offsets."""
        for offset in range(start, end, BLOCK):
            yield self.read(offset, min(BLOCK, end - offset))

    def read(self, offset: int, size: int) -> bytes:
        """Return some bytes."""
        try:
            return self._storage.read(offset, size)
        except OSError as error:
            raise LogError(f"{self.name} cannot be read: {error.strerror or error}.") from error

    def _size_without_zeros(self) -> int:
        for end in range(self.size, 0, -BLOCK):
            start = max(end - BLOCK, 0)
            if content := self.read(start, end - start).rstrip(b"\0"):
                return start + len(content)
        return 0

    def _lines_backwards(self, text: bytes) -> Iterator[tuple[int, bytes]]:
        """Yield the offset and content of each line after the first that holds some text."""
        end = self._content_size
        while end > 0:
            start = max(end - BLOCK, 0)
            block = self.read(start, end - start)
            # The block's first line may be partial; the next block takes it whole.
            first = block.find(b"\n") + 1
            found = len(block)
            while first and (found := block.rfind(text, first, found)) >= 0:
                begins = block.rfind(b"\n", 0, found) + 1
                yield (
                    start + begins,
                    block[begins : begins + codec.LONGEST_LINE].partition(b"\n")[0],
                )
            end = start + first if start and first < len(block) else start


def _is_blank(line: bytes) -> bool:
    return len(line) <= codec.LONGEST_LINE and not line.removeprefix(codecs.BOM_UTF8).strip(
        codec.SPACES
    )


def _read_checkpoint(offset: int, line: bytes) -> tuple[Position, Checkpoint] | None:
    try:
        seq, previous = codec.claimed_place(line)
        event, *_ = codec.decode(line, seq, previous)
    except ValueError:
        return None
    return (Position(offset, seq - 1, previous), event) if isinstance(event, Checkpoint) else None


def _require_log(head: bytes, name: str) -> None:
    """Refuse a file unless these first bytes are blank, or begin a log that vp can read."""
    text = head.removeprefix(codecs.BOM_UTF8).lstrip()
    first, newline, _ = text.partition(b"\n")
    if (
        not newline
        and (start := first.rstrip(b"\0"))
        and codec.MAGIC.startswith(start[: len(codec.MAGIC)])
    ):
        # It may be a torn first line, unless it has carriage returns for line ends.
        if b"}\r{" not in start:
            return
    elif not text or (first.startswith(b"{") and VERSION_KEY.search(first)):
        return
    if not text.startswith(b"[{") and _LATER_EVENT.search(text):
        return  # It is a log with a damaged first line, as reading it will show.
    raise NotALogError(f"{name} is not a vp log: {_cause(text)}.")


def _cause(text: bytes) -> str:
    if text.startswith(_WIDE_MARKS) or b'"\0v\0p\0"' in text:
        return "it is saved as UTF-16, and a log is UTF-8"
    if text.startswith(b"\x1f\x8b"):
        return "it is compressed with gzip, so unpack it first"
    if VERSION_KEY.search(text):
        if b"}\r{" in text:
            return "its lines end in a bare carriage return, and a log's end in LF or CRLF"
        if text.startswith(b"["):
            return "it is a JSON array, and a log has one event a line (jq -c '.[]' converts it)"
        if text.partition(b"\n")[0].strip() == b"{":
            return "each event is spread over lines, and a log has one a line (jq -c . joins them)"
    return "line 1 is not a vp event"
