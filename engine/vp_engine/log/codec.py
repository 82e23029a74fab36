"""One event as one line of JSON, with its place in the chain of checksums.

The checksum covers a canonical spelling of the event, which is also how vp writes it. So most
lines are checked as they stand, and one that a tool has re-spaced is first spelt out again.
"""

import codecs
import json
import re
from collections import Counter
from contextlib import suppress
from functools import cache
from typing import Any, cast
from unicodedata import normalize
from zlib import crc32

import attrs
import msgspec

from vp_engine.game.events import FULL_BET, TAGS, Checkpoint, Event, GameChosen
from vp_engine.poker.cards import CARDS, Card
from vp_engine.text import quoted

FORMAT = 3
"""The format of every line that vp writes. It reads all the earlier ones too."""
LONGEST_LINE = 64 * 1024
DEEPEST_NESTING = 16
SPACES = b" \t\r"
MAGIC = b'{"vp":'

_HEAD = ("vp", "seq", "time", "type")
_ENDING = b',"sum":"%08x"}'
_ENDING_SIZE = len(_ENDING % 0)
_TYPES = {tag: kind for kind, tag in TAGS.items()}
_FEWEST_COLONS = {
    # One for each key that is always there, "sum" included, and two in the time.
    tag: len(_HEAD) + 3 + sum(not each.metadata for each in attrs.fields(kind))
    for kind, tag in TAGS.items()
}


class BadLineError(ValueError):
    """A line is not the event that must come next."""


class NewerFormatError(ValueError):
    """A line belongs to a later format."""


class _Envelope(msgspec.Struct, gc=False):
    """The fields that every line has, less the checksum."""

    vp: int
    seq: int
    time: str
    type: str


def _card(_: type, name: str) -> Card:
    return CARDS.get(name) or Card(name)


def _card_name(value: object) -> str:
    if not isinstance(value, Card):
        raise TypeError(f"{value!r} cannot be written to a log")
    return str(value)


_encode = msgspec.json.Encoder(enc_hook=_card_name, order="sorted").encode
_decode_envelope = msgspec.json.Decoder(_Envelope).decode


@cache
def _decoder(tag: str) -> msgspec.json.Decoder[Event]:
    if tag not in _TYPES:
        raise BadLineError(f"vp knows no event {quoted(tag)}")
    return msgspec.json.Decoder(_TYPES[tag], dec_hook=_card)


def encode(event: Event, seq: int, time: str, previous: int) -> tuple[bytes, int]:
    """Return an event's line, without its newline, and its checksum."""
    canonical = _canonical((FORMAT, seq, time, TAGS[type(event)]), _fields_of(event))
    checksum = crc32(canonical, previous)
    return canonical + _ENDING % checksum, checksum


def decode(line: bytes, seq: int, previous: int, version: int = 1) -> tuple[Event, str, int, int]:
    """Return the event, time, checksum and format of a line.

    It must be number `seq` in its chain, and in no lower a format than `version`.
    """
    if len(line) > LONGEST_LINE:
        raise BadLineError(f"it is longer than the limit of {LONGEST_LINE:,} bytes")
    as_found = line = line.rstrip(SPACES)
    checksum = crc32(line[:-_ENDING_SIZE], previous)
    if line[-_ENDING_SIZE:] != _ENDING % checksum:
        line, checksum = _respell(line, seq, previous)
    try:
        envelope = _decode_envelope(line)
        if envelope.seq != seq or envelope.vp != version:
            _check_place(envelope.vp, envelope.seq, seq)
            if envelope.vp < version:
                raise BadLineError(f"it goes back from format {version} to {envelope.vp}")
        event = _event(line, envelope)
        # Counting colons is quick, and clears most lines of a repeated key.
        if as_found.count(b":") != _FEWEST_COLONS[envelope.type]:
            json.loads(as_found, object_pairs_hook=_refuse_repeats)
    except (msgspec.DecodeError, json.JSONDecodeError, UnicodeError, RecursionError) as error:
        raise BadLineError(f"it is not a valid event ({error})") from error
    if type(event) is Checkpoint and event.previous_sum != f"{previous:08x}":
        raise BadLineError("the checkpoint does not follow the line before it")
    return event, envelope.time, checksum, envelope.vp


def _fields_of(value: Any) -> object:
    if type(value) is tuple and value and hasattr(value[0], "__attrs_attrs__"):
        return list(map(_fields_of, value))
    if not hasattr(value, "__attrs_attrs__"):
        return value
    pairs = ((each, getattr(value, each.name)) for each in value.__attrs_attrs__)
    return {
        each.name: _fields_of(held)
        for each, held in pairs
        if not (each.metadata and held == each.default)
    }


def _event(line: bytes, envelope: _Envelope) -> Event:
    if envelope.vp < FORMAT and b'"per_coin"' in line:
        line = _encode(json.loads(line, object_hook=_with_five_coins))
    return _decoder(envelope.type).decode(line)


def _with_five_coins(fields: dict[str, object]) -> dict[str, object]:
    """Formats 1 and 2 give each pay for one coin."""
    pay = fields.get("per_coin")
    return (
        fields | {"five_coins": pay * FULL_BET} if type(pay) is int and "row" in fields else fields
    )


def _refuse_repeats(pairs: list[tuple[str, object]]) -> None:
    keys = [key for key, _ in pairs]
    if len(set(keys)) < len(keys):
        repeated = Counter(keys).most_common(1)[0][0]
        raise BadLineError(f"it has the key {quoted(repeated)} twice, so readers would disagree")


def game_in(line: bytes) -> GameChosen | None:
    """Return a line's event if it chooses a game. Its place and checksum go unchecked."""
    with suppress(msgspec.DecodeError, UnicodeError, RecursionError, BadLineError):
        if (envelope := _decode_envelope(line)).type == TAGS[GameChosen]:
            return cast("GameChosen", _event(line, envelope))
    return None


def claimed_place(checkpoint: bytes) -> tuple[int, int]:
    """Return the number that a checkpoint's line gives itself, and the checksum before it."""
    fields = _parse(checkpoint)
    return int(str(fields.get("seq"))), int(str(fields.get("previous_sum")), 16)


def _canonical(head: tuple[Any, ...], fields: object) -> bytes:
    start = b'{"vp":%s,"seq":%s,"time":%s,"type":%s' % tuple(map(_encode, head))
    rest = _encode(fields)[1:-1]
    return start + b"," + rest if rest else start


def _respell(line: bytes, seq: int, previous: int) -> tuple[bytes, int]:
    fields = _parse(line)
    _check_place(fields.get("vp"), fields.get("seq"), seq)
    recorded = fields.pop("sum", None)
    time = fields.get("time")
    canonical = _canonical(tuple(fields.pop(key, None) for key in _HEAD), fields)
    # Some systems split accents from their letters when they copy text.
    for spelling in (canonical, normalize("NFC", canonical.decode()).encode()):
        checksum = crc32(spelling, previous)
        if recorded == f"{checksum:08x}":
            return spelling + b"}", checksum
    if isinstance(time, str) and not re.fullmatch(r"[\d-]{10}T[\d:]{8}Z", time):
        raise BadLineError(f"its time has been rewritten as {quoted(time)}, so its checksum fails")
    raise BadLineError("its checksum does not match, so the line has been changed")


def _parse(line: bytes) -> dict[str, Any]:
    if _too_deep(line):
        raise BadLineError(f"it is nested deeper than the limit of {DEEPEST_NESTING}")
    try:
        return msgspec.json.decode(line.decode("utf-8-sig"), type=dict[str, Any])
    except UnicodeError:
        raise BadLineError("it is not UTF-8 text") from None
    except msgspec.DecodeError as error:
        raise BadLineError(f"it is not one whole JSON object ({error})") from error


def _too_deep(line: bytes) -> bool:
    if line.count(b"[") + line.count(b"{") <= DEEPEST_NESTING:
        return False
    return any(depth > DEEPEST_NESTING for depth in _depths(line))


def _depths(line: bytes) -> list[int]:
    """Return the nesting after each bracket that is outside a string."""
    depths = [0]
    for token in re.findall(rb'"(?:[^"\\]++|\\.)*+"?|[][{}]', line):
        if not token.startswith(b'"'):
            depths.append(depths[-1] + (1 if token in b"[{" else -1))
    return depths[1:]


def is_torn(line: bytes) -> bool:
    """Tell whether a line could be the start of an event whose write was cut short."""
    start = line.removeprefix(codecs.BOM_UTF8).lstrip()
    return len(line) <= LONGEST_LINE and start.startswith(b"{") and 0 not in _depths(start)


def _check_place(version: object, found: object, expected: int) -> None:
    if type(version) is int and version > FORMAT:
        raise NewerFormatError(f"it is in log format {version}, and this vp reads up to {FORMAT}")
    if type(version) is not int or type(found) is not int or version < 1:
        raise BadLineError("its 'vp' and 'seq' must be plain whole numbers, as vp wrote them")
    if found != expected:
        raise BadLineError(
            f"event {found:,} stands where {expected:,} belongs, "
            "so a line has been changed, removed, repeated or moved"
        )
