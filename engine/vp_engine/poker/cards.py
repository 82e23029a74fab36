"""Cards, decks, and reading cards as people type them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NoReturn
from unicodedata import normalize

from vp_engine.errors import InputError
from vp_engine.text import quoted

RANK_LETTERS = "23456789TJQKA"
RANKS = range(2, 15)
TEN, JACK, ACE = 10, 11, 14
SUITS = "cdhs"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
HAND_SIZE = 5

_RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)


class Card(str):
    """A card is its own short name: `Card("Th") == "Th"`.

    `rank` runs from 2 to 14 (the ace), and `suit` is one of "cdhs". The joker, "Jk", has
    rank 0 and the suit "".
    """

    __slots__ = ("rank", "suit")
    rank: int
    suit: str

    def __new__(cls, name: str) -> "Card":
        """Return the one card with this exact name."""
        try:
            return CARDS[name]
        except KeyError:
            raise InputError(f"{quoted(str(name))} is not a card") from None

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)


Cards = tuple[Card, ...]


def rank_letter(rank: int) -> str:
    """Return "T" for 10."""
    return RANK_LETTERS[rank - RANKS.start]


def rank_name(rank: int) -> str:
    """Return "six" for 6."""
    return _RANK_NAMES[rank - RANKS.start]


def rank_plural(rank: int) -> str:
    """Return "sixes" for 6."""
    name = rank_name(rank)
    return name + ("es" if name.endswith("x") else "s")


def _mint(name: str, rank: int, suit: str) -> Card:
    card = str.__new__(Card, name)
    object.__setattr__(card, "rank", rank)
    object.__setattr__(card, "suit", suit)
    return card


# The order is part of the log format: seeded games pick from it.
STANDARD_DECK: Cards = tuple(
    _mint(rank_letter(rank) + suit, rank, suit) for rank in RANKS for suit in SUITS
)
JOKER = _mint("Jk", 0, "")
CARDS = {str(card): card for card in (*STANDARD_DECK, JOKER)}


def card_of(rank: int, suit: str) -> Card:
    """Return the card of this rank and suit."""
    return CARDS[rank_letter(rank) + suit]


_GLYPHS: dict[int, int | str] = {
    **str.maketrans("♣♦♥♠♧♢♡♤❤", f"{SUITS}{SUITS}h"),
    # Emoji keyboards follow a suit with a variation selector.
    **dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b"), ""),
    **dict.fromkeys(map(ord, "🃏🂿🃟"), "jk"),
    # Unicode has a row of cards for each suit, with a knight after the jack.
    **{
        ord(ace) + place: rank + suit
        for ace, suit in zip("🃑🃁🂱🂡", SUITS, strict=True)
        for place, rank in enumerate("a23456789tj?qk")
    },
}
_RANK_OF = {
    **{letter.lower(): letter for letter in RANK_LETTERS},
    **dict(zip(_RANK_NAMES, RANK_LETTERS, strict=True)),
    "10": "T",
    "deuce": "2",
}
_RANK = f"(?P<rank>{'|'.join(sorted(_RANK_OF, reverse=True))})"
_SUIT = "(?P<suit>clubs?|diamonds?|hearts?|spades?|[cdhs])"
_JOKER = "joker|jkr|jk|ww"
_GAP = r"[-\s,;/|+_.\u2010-\u2015\u2212·•、()\[\]{}'\"\u2018-\u201d]+"


def parse_cards(text: str) -> Cards:
    """Read cards such as "10h", "T♥", "♥T" or "ten of hearts", with any punctuation between."""
    whole = normalize("NFKC", text)
    joined = re.sub(
        rf"(?i)\b{_RANK}(?:[-\s]of[-\s]|[-\s])(?=(?:{_SUIT}\b|[♣♦♥♠♧♢♡♤❤](?!\w)))", r"\1", whole
    )
    words = [word for word in re.split(_GAP, joined) if word]
    # Punctuation alone is no way to say "no cards".
    words = words or text.replace(",", " ").split()
    return tuple(card for word in words for card in _parse_word(word))


def _parse_word(word: str) -> Cards:
    plain = word.translate(_GLYPHS).lower()
    for pattern in (f"{_JOKER}|{_RANK}{_SUIT}", f"{_JOKER}|{_SUIT}{_RANK}"):
        if not re.sub(pattern, "", plain):
            return tuple(
                CARDS[_RANK_OF[found["rank"]] + found["suit"][0]] if found["rank"] else JOKER
                for found in re.finditer(pattern, plain)
            )
    raise InputError(f"{quoted(word)} is not a card; write cards like Ah, 10d, Q♠ or Jk")


def parse_ranks(text: str) -> tuple[int, ...]:
    """Read ranks such as "A", "A8" or "2-4". An ace that opens a range is low: "A-4"."""
    plain = text.upper().replace("10", "T").replace(" ", "").replace(",", "")
    item = f"([{RANK_LETTERS}])(?:-([{RANK_LETTERS}]))?"
    ranks: list[int] = []
    for first, last in re.findall(item, plain):
        order = "A" + RANK_LETTERS if last else RANK_LETTERS
        span = order[order.index(first) : order.rindex(last or first) + 1]
        if not span:
            raise InputError(f"the ranks in {quoted(text)} must run from low to high")
        ranks.extend(RANKS[RANK_LETTERS.index(letter)] for letter in span)
    if not ranks or re.sub(item, "", plain):
        raise InputError(f"{quoted(text)} is not a list of ranks, such as 'A', 'JQK' or '2-4'")
    return tuple(ranks)


def require_in_deck(cards: Iterable[Card], deck: Sequence[Card]) -> None:
    """Refuse more copies of a card than the deck holds."""
    for card, copies in Counter(cards).items():
        held = deck.count(card)
        if not held:
            raise InputError(f"{quoted(card)} is not in this game's deck")
        if copies > held:
            raise InputError(f"{quoted(card)} appears {copies} times, but the deck holds {held}")


def require_count(cards: Sequence[Card], count: int) -> None:
    """Refuse a hand of the wrong size."""
    if len(cards) != count:
        raise InputError(
            f"a hand has {count} cards, but {quoted(' '.join(cards))} has {len(cards)}"
        )
