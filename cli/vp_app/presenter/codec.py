"""Intents and updates as JSON data, for a front end that is not written in Python."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

from vp_engine.errors import InputError
from vp_engine.poker.cards import Card
from vp_engine.text import printable, quoted

Value = TypeVar("Value")


def to_json(value: object) -> Any:
    """Return an update, or any other value of the presenter's, as plain JSON data."""
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=str))


def from_json(data: object, kind: type[Value]) -> Value:
    """Undo `to_json`."""
    try:
        return msgspec.convert(data, kind, dec_hook=lambda _, name: Card(name))
    except msgspec.ValidationError as error:
        raise InputError(f"that is not a valid {kind.__name__}: {printable(str(error))}") from error


def intent_to_json(intent: Value, tags: Mapping[str, type[Value]]) -> dict[str, Any]:
    """Return an intent's fields, with its tag as `type`."""
    return {"type": next(tag for tag in tags if tags[tag] is type(intent)), **to_json(intent)}


def intent_from_json(data: object, tags: Mapping[str, type[Value]]) -> Value:
    """Undo `intent_to_json`. The tag is read first, as msgspec takes no union of attrs classes."""
    tag = str(from_json(data, dict).get("type"))
    if tag not in tags:
        raise InputError(f"there is no intent {quoted(tag)}")
    return from_json(data, tags[tag])
