"""Text that carries cards as cards, so that a front end can show symbols, letters or pictures."""

from collections.abc import Callable

from vp_engine.poker.cards import JOKER, SUIT_SYMBOLS, TEN, Card, Cards

Text = tuple[str | Cards, ...]
"""Words and runs of cards, in order: `("Hold ", cards, ".")`. In JSON a run is an array."""


def card_symbol(card: Card) -> str:
    """Return "10♥"."""
    if card == JOKER:
        return "Joker"
    return ("10" if card.rank == TEN else card[0]) + SUIT_SYMBOLS[card.suit]


def spell(text: Text, show: Callable[[Card], str] = str) -> str:
    """Return a text as one string, with each card as `show` writes it."""
    return "".join(part if isinstance(part, str) else " ".join(map(show, part)) for part in text)
