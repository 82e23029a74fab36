"""Text that carries cards as cards, so that a front end can show symbols, letters or pictures."""

from collections.abc import Callable

from vp_engine.poker.cards import Cards

Text = tuple[str | Cards, ...]
"""Words and runs of cards, in order: `("Hold ", cards, ".")`. In JSON a run is an array."""


def spell(text: Text, show: Callable[[Cards], str] = " ".join) -> str:
    """Return a text as one string, with each run of cards as `show` writes it."""
    return "".join(part if isinstance(part, str) else show(part) for part in text)
