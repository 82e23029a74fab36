"""Telling which pay row some words mean: "4 2s,3s,4s WITH A,2,3,4" is `four_2_4_kicker_a_4`.

The words of a glass and of a declaration are both boiled down to a set of facts, so a plugin's
rows are understood as well as the built-in ones.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from vp_engine.draw.paytable import Row
from vp_engine.text import letters_of

Meaning = frozenset[str]
"""A kind of hand, then any of "wild", "kicker", "of RANKS" and "with RANKS"; or words unknown."""

_RANKS = "23456789tjqka"
_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_RANK_OF = {
    spelling + plural: rank
    for rank, word in zip(_RANKS, _RANK_WORDS.split(), strict=True)
    for spelling in (word, "10" if rank == "t" else rank, rank)
    for plural in ("", "s", "es")
} | {"deuce": "2", "deuces": "2", "treys": "3", "face": "jqk", "faces": "jqk"}

_INITIALS = {
    "rf": "royal",
    "sf": "straight flush",
    "fh": "full house",
    "fl": "flush",
    "st": "straight",
    "str": "straight",
    "wr": "wild royal",
    "4d": "four deuces",
    "5k": "five",
    "4k": "four",
    "3k": "three",
    "2p": "two pair",
    "hp": "high pair",
    "jb": "jacks or better",
    "job": "jacks or better",
}
_REWORDINGS = (
    (r"(?i)(?<=\d)oak\b", " "),
    (r"(?i)\bwild (?=deuces)", ""),
    (r"(?i)\b(?:(?:at|on|with) )?max(?:imum)? (?:bet|coins?|credits?)\b", " "),
    (r"\bAAAA\b", "four aces"),
    (r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-z]{2})(?=\d)", " "),
    (r"(?i)(?<=\d)(?=[a-z]{2})|_", " "),
    (r"(?i)['’]s\b", "s"),
    (r"(?i)\b(?:of[ -]*(?:a[ -]*)?)?kind\b|\boak\b", " "),
    (r"(?i)\b(?:no|without|w/o)[ -]+(?:deuces?|jokers?|wilds?|2s|kicker)\b", " "),
    (r"(?i)\bor[ -]+(?:better|higher)\b|\+\W*$", " up "),
    (r"(?i)\b(?:with|and|plus) a kicker\b|(?:\bw/|\+) ?a kicker\b", " with "),
    (r"(?i)(?:\bwith|\bw/|\+|\bplus) ?(?-i:a|an) (?=\w)", " with "),  # A capital A is an ace.
    (r"(?i)\bw\b/?|\+|\b(?:plus|kicker)\b|\band an?\b", " with "),
    (r"(?i)(?<=\w)\s*[-–—]\s*(?=\w)|\b(?:thru|through)\b", " to "),
    (r"(?i)[,/&]|\band\b", " or "),
)
_FILLER = {"any", "all", "other", "others", "of", "natural", "pays", "an", "card", "cards", "one"}
_WILD = {"wild", "wilds", "joker", "jokers"}
_KINDS = {
    "royal": r"royal(?: straight)?(?: flush)?",
    "straight flush": r"(?:straight|str?) flush",
    "full house": r"full house|boat",
    "flush": r"flush",
    "straight": r"straight",
    "two pair": r"(?:two|2) p(?:ai)?rs?(?: up)?",
    "pair": r"(?:1 |high )?pair",
    "five": r"^(?:five|5|quints?)",
    "four": r"^(?:four|4|quads?)",
    "three": r"^(?:three|3|trips|triples?|set)",
}
_KIND_PATTERNS = {
    kind: rf"\b(?:{words.replace(' ', ' (?:to )?')})\b" for kind, words in _KINDS.items()
}
_UNKNOWN = "?"
_ANY_OTHER_KICKER = re.compile(r"with \w{6,}")


def is_hand(label: str) -> bool:
    """Tell whether some words speak of a kind of poker hand."""
    return not meaning(label).isdisjoint(_KINDS)


def is_understood(label: str) -> bool:
    """Tell whether some words name a hand, and say nothing else."""
    return is_hand(label) and _UNKNOWN not in meaning(label)


def match_rows(labels: Sequence[str], rows: Sequence[Row]) -> dict[int, Row]:
    """Find the row that each label means, by the label's place. Two may mean the same row.

    A vague label, such as "4 of a kind" in a bonus game, takes the only such row left over.
    """
    spelt = {letters_of(words): row for row in rows for words in _words_for(row)}
    spelt |= {letters_of(row.name): row for row in rows}
    meant = {meaning(words): row for row in rows for words in _words_for(row)}
    found = {
        place: row
        for place, label in enumerate(labels)
        if (
            row := spelt.get(letters_of(label))
            or meant.get(meaning(label))
            or meant.get(_without_common_kicker(meaning(label)))
        )
    }
    vague = [at for at, label in enumerate(labels) if at not in found and is_understood(label)]
    for place in sorted(vague, key=lambda at: -len(meaning(labels[at]))):
        facts, taken = meaning(labels[place]), {row.name for row in found.values()}
        left = {
            row.name: row for its, row in meant.items() if facts < its and row.name not in taken
        }
        if len(left) == 1:
            (found[place],) = left.values()
    return found


def _without_common_kicker(facts: Meaning) -> Meaning:
    """Take "Four aces + 5-K" for four aces: most ranks as kickers means none that pays more."""
    kickers = set(filter(_ANY_OTHER_KICKER.fullmatch, facts))
    return facts - kickers - {"kicker"} if kickers else facts


def _words_for(row: Row) -> tuple[str, ...]:
    return (*row.nicknames, row.label, row.name)


@lru_cache(maxsize=1024)
def meaning(label: str) -> Meaning:
    """Boil a row's words down to its facts."""
    if label.strip().isdigit():
        return frozenset((_UNKNOWN, letters_of(label)))
    text = _INITIALS.get(letters_of(label), label)
    for pattern, replacement in _REWORDINGS:
        text = re.sub(pattern, replacement, text)
    words = " ".join(word for word in re.findall(r"[^\W_]+", text.lower()) if word not in _FILLER)
    for kind, pattern in _KIND_PATTERNS.items():
        rest, count = re.subn(pattern, " ", words, count=1)
        if count:
            return frozenset((kind, *_details(kind, rest)))
    if words.endswith(" up"):
        return frozenset(("pair", *_details("pair", words)))
    return frozenset((_UNKNOWN, letters_of(label)))


def _details(kind: str, text: str) -> Iterator[str]:
    words = text.split()
    wild = _WILD | {"deuce", "deuces", "2s"} if kind == "royal" else _WILD
    if wild.intersection(words):
        yield "wild"
        words = [word for word in words if word not in wild and word != "with"]
    main, has_kicker, kicker = " ".join(words).partition("with")
    # The 1 is that of "with 1 deuce".
    kicker = re.sub(r"with|\b1\b", "", kicker)
    if has_kicker:
        yield "kicker"
    for role, part in ("of", main), ("with", kicker):
        ranks = _ranks(part.split())
        if ranks is None:
            yield from (_UNKNOWN, f"{role} {part}")
        elif ranks:
            yield f"{role} {ranks}"


def _ranks(words: list[str]) -> str | None:
    """Read "2s to 4s", "2 4", "j up" or "a or 8"; return None if they are not ranks."""
    text = ""
    for word in words:
        if word in ("to", "or", "up"):
            text += {"to": "-", "or": ",", "up": "-a"}[word]
        elif word in _RANK_OF or re.fullmatch("a?234|jqka?", word):
            text += _RANK_OF.get(word, word)
        else:
            return None
    # Two ranks with nothing between them are a range, as in the name four_2_4.
    text = re.sub(r"^(\w)(\w)$", r"\1-\2", text.strip("-,"))
    ranks = re.sub(r"(\w)-+(\w)", lambda found: _span(found[1], found[2]), text)
    return "".join(rank for rank in _RANKS if rank in ranks)


def _span(first: str, last: str) -> str:
    if first == "a" and last in "2345":
        return first + _span("2", last)
    low, high = sorted((_RANKS.index(first), _RANKS.index(last)))
    return _RANKS[low : high + 1]
