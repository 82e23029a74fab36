"""Which format an event needs, and its fields as the log spells them."""

from typing import Any

import attrs

FORMAT = 2
"""The highest that this vp reads. A log stays in a lower one until it needs something new."""


def _fields(value: object) -> "tuple[attrs.Attribute[Any], ...]":
    return getattr(value, "__attrs_attrs__", ())


def spell(event: object) -> tuple[dict[str, object], int]:
    """Return an event's fields, less later ones at their defaults, and the format they need."""
    spelt: dict[str, object] = {}
    needed = 1
    for each in _fields(event):
        value: object = getattr(event, each.name)
        if since := each.metadata.get("since"):
            if value == each.default:
                continue
            needed = max(needed, since)
        if _fields(value):
            value, inner = spell(value)
            needed = max(needed, inner)
        spelt[each.name] = value
    return spelt, needed
