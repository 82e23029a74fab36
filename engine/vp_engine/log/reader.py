"""Reading a log's lines in bounded memory. Nothing here writes, or knows the rules."""

import codecs
from collections.abc import Iterator
from io import FileIO
from itertools import starmap
from pathlib import Path
from zlib import crc32

from attrs import frozen

from vp_engine.errors import DamagedLogError, LogError, NewerLogError
from vp_engine.game.events import Checkpoint, Event, GameChosen
from vp_engine.game.validators import fault_in_record
from vp_engine.log import codec
from vp_engine.log.files import BLOCK
from vp_engine.log.recognition import HEAD_SIZE, require_log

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

    def __init__(self, file: FileIO, path: Path) -> None:
        self.path = path
        self.size = file.seek(0, 2)
        self.time = ""
        self.offset = 0
        self.end = BEGINNING
        self.torn = 0
        self._file = file
        self._start = 0
        self._line = 0
        self._summed = (0, 0)
        require_log(self.read(0, min(HEAD_SIZE, self.size)), path)
        self._content_size = self._size_without_zeros()

    def events(self, start: Position = BEGINNING) -> Iterator[Event]:
        """Yield the events from a position on, checking their order and checksums."""
        self._start = self.offset = start.offset
        seq, checksum, version = start.seq, start.checksum, start.version
        self._line = 0
        unfinished = b""
        decode = codec.decode
        try:
            for block in self.blocks(start.offset, self._content_size):
                self.offset += len(block)
                *whole, unfinished = (unfinished + block).split(b"\n")
                if len(unfinished) > codec.LONGEST_LINE:
                    whole.append(unfinished)  # It is refused, so no more of it is read.
                for line in whole:
                    self._line += 1
                    if line.startswith(codec.MAGIC) or not _is_blank(line):
                        seq += 1
                        event, self.time, checksum, version = decode(line, seq, checksum, version)
                        yield event
            self._line += 1
            end = self._content_size
            if codec.is_torn(unfinished):
                end -= len(unfinished)
            elif not _is_blank(unfinished):
                seq += 1
                event, self.time, checksum, version = decode(unfinished, seq, checksum, version)
                yield event
        except codec.NewerFormatError as error:
            raise NewerLogError(self.path, self.line_number(), str(error)) from None
        except codec.BadLineError as error:
            raise self.damage(str(error)) from error
        self.end = Position(end, seq, checksum, version)
        self.torn = self.size - end

    def damage(self, reason: str) -> DamagedLogError:
        """Blame the line that was read last."""
        return DamagedLogError(self.path, self.line_number(), reason)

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
            self._file.seek(offset)
            return self._file.read(size)
        except OSError as error:
            raise LogError(f"{self.path} cannot be read: {error.strerror}.") from error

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
