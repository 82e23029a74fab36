"""Plays by the words of a chart's lines and what its notes say they mean, never by their rules.

A made hand is read generously: a straight flush is a flush too, though it is not paid as one.
"""

import re
from collections import Counter
from itertools import combinations

NUMBERS = {"no": 0, "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
FACES = {"jack": 11, "queen": 12, "king": 13, "ace": 14}
PLURALS = "twos threes fours fives sixes sevens eights nines tens jacks queens kings aces"
RANKS = (
    {str(rank): rank for rank in range(2, 11)}
    | FACES
    | {name[0]: rank for name, rank in FACES.items()}
    | dict(zip(PLURALS.split(), range(2, 15), strict=True))
)
RUNS = [{14 if rank == 1 else rank for rank in range(low, low + 5)} for low in range(1, 11)]
WILDS = r"(?:\w+ )?(?:deuce|joker|wild card)s?"
GROUP = r"(a pair|three|four)(?: of a kind| of)?"


class LiteralReader:
    def __init__(self, lines, game):
        self.lines, self.game = lines, game
        notes = " ".join(note for line in lines for note in line.notes).lower()
        high = re.search(r"a high card is any (.+?)(, even|\.)|pair (?:of|but) (.+?)\.", notes)
        self.high = ranks_in(high[1] or high[3]) if high else set()
        self.natural = {card.rank for card in game.deck if card not in game.wild}
        self.rows = {row.label.lower(): row.pattern for row in game.rows}
        self.tests = [self.read(line.text.lower().split(", discarding")[0]) for line in lines]

    def choose(self, cards):
        """Return the first line that fits, and the positions to keep."""
        wilds = [place for place, card in enumerate(cards) if card in self.game.wild]
        others = [place for place in range(5) if place not in wilds]
        holds = [hold for size in range(6) for hold in combinations(others, size)]
        holds.sort(key=lambda hold: (sorted((cards[at].rank for at in hold), reverse=True), hold))
        for line, tests in zip(self.lines, self.tests, strict=True):
            thrown = re.search(r", discarding (\w+)", line.text)
            kept = wilds[: len(wilds) - NUMBERS[thrown[1]]] if thrown else wilds
            for test in tests if line.wilds == len(wilds) else ():
                for hold in holds:
                    if test([cards[place] for place in hold], len(kept)):
                        return line, tuple(sorted((*hold, *kept)))
        raise AssertionError(f"no line fits {cards}")

    def read(self, text):
        """Return a test of the natural cards held, for each hand that a line names."""
        made = [*self.rows, "two pair", "high pair", "three of a kind", "four of a kind"]
        made.append("a quick quad")
        names = "|".join(map(re.escape, sorted(made, key=len, reverse=True)))
        name = rf"(?:{names})(?: \(all five cards\))?"
        is_list = re.fullmatch(rf"{name}(?:(?:, | or ){name})*", text)
        return [self.test(part) for part in (re.findall(name, text) if is_list else [text])]

    def test(self, text):
        forms = {
            rf"discard everything|{WILDS} alone": lambda held, _: not held,
            r"(four to )?a quick quad(?: of (.*?))?(?: with (.*))?": self.quick_quad,
            r"\w+(?:-\w+){3}": lambda held, _: self.is_spelt(held, text),
            r"(one|high|low) pair": self.pair,
            r"two pair": lambda held, _: shape(held) == [2, 2],
            rf"{GROUP}((?:,? (?:{PLURALS.replace(' ', '|')}|to|or))*)( with a kicker.*)?": self.set,
            r"(\w+) to an? (open |inside )?(.*?flush|straight)(?: with (.*))?": self.draw,
            rf"(?:{WILDS} with )?(\w+) (|suited |unsuited )high cards?(?: with (.*))?": self.highs,
            rf"(?:{WILDS} with )?(suited|unsuited) (.*)": self.listed,
            rf"(?:{WILDS} with )?(?:any one card|(?:an?|one card from) (.*))": self.single,
            r"(.*?)(?: \(all five cards\)|: (.*))?": self.row,
        }
        found, method = next(
            (found, method) for form, method in forms.items() if (found := re.fullmatch(form, text))
        )
        return lambda held, wilds: method(held, wilds, *found.groups())

    def quick_quad(self, held, _, is_draw, of, details):
        ranks = [card.rank for card in held]
        if len(ranks) != (4 if is_draw else 5):
            return False
        ways = [[*ranks, rank] for rank in range(2, 15)] if is_draw else [ranks]
        made = [hand for hand in ways if quick_rank(hand) in (ranks_in(of) if of else range(11))]
        facts = {
            "a new rank to draw": any(hand[-1] not in ranks for hand in made),
            "three of a kind": shape(held) == [1, 3],
            "two pair": shape(held) == [2, 2],
            "an ace": 14 in ranks,
            "no ace": 14 not in ranks,
        }
        return bool(made) and all(map(facts.get, details.split(" and ") if details else ()))

    def is_spelt(self, held, text):
        return sorted(card.rank for card in held) == sorted(map(RANKS.get, text.split("-")))

    def pair(self, held, _, kind):
        return shape(held) == [2] and kind in (
            "one",
            "high" if held[0].rank in self.high else "low",
        )

    def set(self, held, wilds, size, ranks, kicker):
        counts = [rank for rank, _ in Counter(card.rank for card in held).most_common()]
        copies = NUMBERS.get(size, 2) - wilds
        return (
            shape(held) == [1] * bool(kicker) + [copies]
            and (not ranks or counts[0] in ranks_in(ranks))
            and (" of " not in (kicker or "") or counts[1] in ranks_in(kicker.split(" of ")[1]))
        )

    def draw(self, held, wilds, size, ends, goal, details):
        if shape(held) != [1] * (NUMBERS[size] - wilds):
            return False
        ranks = {card.rank for card in held}
        straights = sum(ranks <= run <= self.natural for run in RUNS)
        return (
            goal_of(ranks, is_suited(held)) == goal
            and ends in (None, "open " if straights > 1 else "inside ")
            and self.meets(details, ranks)
        )

    def highs(self, held, _, size, suits, details):
        ranks = {card.rank for card in held}
        return (
            len(held) == len(ranks & self.high) == NUMBERS[size]
            and is_suited(held) == (suits != "unsuited ")
            and self.meets(details, ranks)
        )

    def listed(self, held, _, suits, choices):
        wanted = [sorted(map(RANKS.get, each.split("-"))) for each in re.split(", | or ", choices)]
        return sorted(card.rank for card in held) in wanted and is_suited(held) == (
            suits == "suited"
        )

    def single(self, held, _, ranks):
        return len(held) == 1 and (not ranks or held[0].rank in ranks_in(ranks))

    def row(self, held, wilds, label, ranks):
        return (
            len(held) + wilds == 5
            and self.rows[label].match(held, wilds) is not None
            and (not ranks or held[0].rank in ranks_in(ranks))
        )

    def meets(self, details, ranks):
        line = sorted(1 if rank == 14 and RUNS[0] >= ranks else rank for rank in ranks)
        gaps, highs = line[-1] - line[0] + 1 - len(line), len(self.high & ranks)
        counts = {"gap": gaps, "high card": highs, "other high card": highs - 1}
        plain = {
            "no low ace": line[0] != 1,
            "no more gaps than high cards": gaps <= highs,
            "one more gap than high cards": gaps == highs + 1,
        }

        def is_true(words):
            if found := re.fullmatch(
                rf"(exactly |at most )?(\w+)( or more)? ({'|'.join(counts)})s?", words
            ):
                excess = counts[found[4]] - NUMBERS[found[2]]
                if found[1] or found[2] == "no":
                    return excess <= 0 if found[1] == "at most " else excess == 0
                return excess >= 0  # Without "exactly", more would do as well.
            if found := re.fullmatch(r"(?:nothing|no natural card) (below|above) an? (\w+)", words):
                bound = RANKS[found[2]]
                return line[0] >= bound if found[1] == "below" else line[-1] <= bound
            if found := re.fullmatch(r"(an?|no) (\w+)", words):
                return (RANKS[found[2]] in ranks) == (found[1] != "no")
            return plain[words]

        return not details or all(map(is_true, re.split(", | and ", details)))


def ranks_in(words):
    """Read "jacks to kings", or "2, 3 or A"."""
    ranks = [RANKS[word] for word in re.split(", | or | to ", words.strip())]
    return set(range(ranks[0], ranks[-1] + 1) if " to " in words else ranks)


def quick_rank(ranks):
    """Return the rank of three of a kind, if the other two cards add up to it."""
    top = max(ranks, key=ranks.count)
    rest = sum(1 if rank == 14 else rank for rank in ranks if rank != top)
    return top if ranks.count(top) == 3 and rest == top else None


def shape(held):
    return sorted(Counter(card.rank for card in held).values())


def is_suited(held):
    return len({card.suit for card in held}) == 1


def goal_of(ranks, suited):
    connected = any(run >= ranks for run in RUNS)
    if not suited:
        return "straight" if connected else None
    return "royal flush" if min(ranks) >= 10 else "straight flush" if connected else "flush"
