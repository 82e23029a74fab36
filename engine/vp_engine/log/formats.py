"""Which format an event needs, and its fields as the log spells them."""

from typing import Any

from attrs import fields, has

FORMAT = 2
"""The highest that this vp reads. A log stays in a lower one until it needs something new."""


def spell(event: Any) -> tuple[dict[str, object], int]:
    """Return an event's fields, less later ones at their defaults, and the format they need."""
    spelt: dict[str, object] = {}
    needed = 1
    for each in fields(type(event)):
        value = getattr(event, each.name)
        if since := each.metadata.get("since"):
            if value == each.default:
                continue
            needed = max(needed, since)
        if has(type(value)):
            value, inner = spell(value)
            needed = max(needed, inner)
        spelt[each.name] = value
    return spelt, needed
