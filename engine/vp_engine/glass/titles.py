"""What a title says of a machine: "Ten Play Ultimate X, 9/6 DDB"."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from attrs import frozen

from vp_engine.draw.feature import Feature
from vp_engine.draw.variant import DrawVariant
from vp_engine.errors import InputError
from vp_engine.game.limits import MOST_LINES
from vp_engine.text import listed

_Role = Literal["game", "kind", "table", "feature", "lines", "unknown", "filler"]

_NOT_SHIPPED = (
    *("Shockwave", "Flush Attack", "Flush Fever", "Ace$ Bonus", "Sequential Royal", "Pick'em"),
    *("Reversible Royal", "Reversible Royals", "Color Match Royals", "Chase the Royal"),
    *("Pick a Pair", "Double Down Stud", "Double Pay", "Multi-Draw", "Deal Draw", "Dream Card"),
    *("Magic Deal", "Split Card", "Big Split", "Powerhouse", "Power House", "Wheel Poker"),
    *("Build a Wheel", "Barnyard", "Atomic Fever", "Spin Fever", "Fast Fours", "Look Ahead"),
    *("Extra Draw Frenzy", "Stack the Deck", "Peek and Play", "Good Times Pay", "Big Times Draw"),
    *("Super Triple Play", "Random Rewards", "Hyper Bonus", "Ace Invaders", "Ace on the Deal"),
    *("Five Aces Poker", "Anything's Wild", "Sevens Wild", "One-Eyed Jacks", "Black Jack Bonus"),
    *("Ultimate X Gold", "Ultimate Four of a Kind", "Ultimate 4 of a Kind", "Super Hot Roll"),
    *("Super Stacks", "Lucky Quads"),
    *("Spin Poker Deluxe", "Triple Spin", "Moving Multipliers", "Multi-Strike 5", "Pyramid Poker"),
)
"""Well-known machines whose pays look ordinary, but do not give their return."""
_FILLERS = ("poker", "video", "draw", "game", "machine", "wild", "with", "on", "the", "table")
_LINES_IN_WORDS = {"triple": 3, "three": 3, "five": 5, "nine": 9, "ten": 10}
_LINES_IN_WORDS |= {"fifty": 50, "hundred": 100}
_TOKEN = re.compile(r"\d+|[^\W\d_]+|[&$]")
_MOST_TOKENS = 8


@frozen
class Title:
    """The names that some words mention, by their role, and the `rest` of the words."""

    names: Mapping[_Role, list[str]]
    rest: str = ""

    def __getitem__(self, role: _Role) -> list[str]:
        return self.names.get(role, [])

    def machine(self) -> tuple[str | None, int | None]:
        """Return its feature and its lines, or refuse a machine that vp cannot solve."""
        lacking = self["unknown"] or (self["feature"][1:] and [" with ".join(self["feature"])])
        if lacking:
            raise InputError(
                f"vp does not have {listed(lacking)}, whose pays alone do not give its return"
            )
        lines = int(self["lines"][0]) if len(self["lines"]) == 1 else None
        return next(iter(self["feature"]), None), lines


class Titles:
    """Reads titles by the names of the installed games and features."""

    def __init__(self, games: Sequence[DrawVariant], features: Iterable[Feature]) -> None:
        counts = {str(count): count for count in range(2, MOST_LINES + 1)} | _LINES_IN_WORDS
        self._meanings: dict[str, tuple[_Role, str]] = {}
        for word, count in counts.items():
            self._add("lines", str(count), f"{word} play", f"{word} line", f"{word} lines")
        self._add("filler", "", *_FILLERS)
        for name in _NOT_SHIPPED:
            self._add("unknown", name, name)
        for table in (table for game in games for table in game.tables):
            for name in (table.name, *table.nicknames):
                self._add("table", name, *[name] * any(map(str.isalpha, name)))
            self._add("kind", table.kind, table.kind)
        for feature in features:
            self._add("feature", feature.name, feature.name, feature.title, *feature.nicknames)
        for game in reversed(games):
            self._add("game", game.name, game.name, game.title, *game.nicknames)

    def _add(self, role: _Role, name: str, *spellings: str) -> None:
        self._meanings |= {_key(_TOKEN.findall(spelling)): (role, name) for spelling in spellings}

    def read(self, *texts: str) -> Title:
        """Find the names in some texts. A longer name wins: Double Bonus is not Bonus."""
        names: dict[_Role, list[str]] = {}
        rest = ""
        for text in texts:
            tokens, at, end = list(_TOKEN.finditer(text)), 0, 0
            while at < len(tokens):
                words = [token[0] for token in tokens[at : at + _MOST_TOKENS]]
                while words and _key(words) not in self._meanings:
                    words.pop()
                if words:
                    role, name = self._meanings[_key(words)]
                    names[role] = list(dict.fromkeys([*names.get(role, ()), name]))
                    rest += f"{text[end : tokens[at].start()]} "
                    end = tokens[at + len(words) - 1].end()
                at += len(words) or 1
            rest += text[end:]
        return Title(names, rest)


def _key(tokens: Iterable[str]) -> str:
    """Spell a name so that MultiStrike is Multi-Strike, but 5 5 is not 55."""
    spelt = (f"#{token}" if token.isdigit() else token.casefold() for token in tokens)
    return "".join(spelt).replace("&", "and")
