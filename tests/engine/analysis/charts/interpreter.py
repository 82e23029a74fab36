"""Follows a chart's JSON as docs/charts.md describes it, sharing no code with the generator."""

from functools import cache
from itertools import combinations, permutations, product

ORDER = "23456789TJQKA"
SUITS = "cdhs"


class Interpreter:
    def __init__(self, lines, game, bet=5):
        self.rules = [line["rule"] for line in lines]
        self.wild = set(game.wild)
        self.row_of = lambda cards: [*game.rows, None][game.row_of(cards, bet)]
        self.describe = cache(self.describe)
        self.fits = cache(self.fits)
        self.keeps = {id(keep): keep for rule in self.rules for keep in keeps_in(rule)}

    def choices(self, cards):
        """Return the index of the first line that fits, and its holds before the leftmost rule."""
        naturals = [card for card in cards if card not in self.wild]
        for index, rule in enumerate(self.rules):
            if rule["dealt_wilds"] == len(cards) - len(naturals):
                follow = self.one_deal if "deal" in rule else self.described
                if holds := follow(rule, cards, naturals):
                    return index, holds
        raise AssertionError(f"no line fits {cards}")

    def choose(self, cards):
        """Return the index of the first line that fits, and the positions to keep."""
        index, holds = self.choices(cards)
        return index, min(holds)

    def described(self, rule, cards, naturals):
        if "over" in rule and not (
            self.holds(rule["over"], cards)
            and all(shows(sign, naturals) for sign in rule["with"])
            and not any(shows(sign, naturals) for sign in rule["without"])
        ):
            return []
        for keep in rule["keep"]:
            if holds := self.holds(keep, cards):
                lowest = min(heights for heights, _ in holds)
                return [places for heights, places in holds if heights == lowest]
        return []

    def holds(self, keep, cards):
        """List the holds that fit, each with the heights of its cards from the top down."""
        size = keep["cards"]
        return [
            (looks[0], places)
            for places, held in zip(PLACES[size], combinations(cards, size), strict=True)
            if self.fits(id(keep), looks := self.describe(held))
        ]

    def describe(self, held):
        naturals = [card for card in held if card not in self.wild]
        heights = tuple(sorted((ORDER.index(card[0]) for card in naturals), reverse=True))
        row = self.row_of(held) if len(held) == 5 else None
        return heights, frozenset(card[1] for card in naturals), row and row.name

    def fits(self, keep_id, looks):
        keep, (heights, suits, row) = self.keeps[keep_id], looks
        ranks = "".join(ORDER[height] for height in reversed(heights))
        if keep["suits"] == "any":
            suits_fit = True
        elif keep["suits"] == "mixed":
            suits_fit = len(suits) > 1
        else:
            suits_fit = len(suits) == 1 and suits <= set(keep["suits"])
        return (
            suits_fit
            and len(ranks) == keep["cards"] - keep["wilds"]
            and ranks in keep.get("ranks", [ranks])
            and row == keep.get("row", row)
        )

    def one_deal(self, rule, cards, naturals):
        if sorted(card[0] for card in naturals) != sorted(card[0] for card in rule["deal"]):
            return []
        holds = set()
        wilds = [place for place, card in enumerate(cards) if card in self.wild]
        for swapped in product(*map(permutations, rule["swaps"])):
            swap = str.maketrans("".join(rule["swaps"]), "".join(map("".join, swapped)))
            if {card.translate(swap) for card in rule["deal"]} == set(naturals):
                places = [cards.index(card.translate(swap)) for card in rule["hold"]]
                holds.add(tuple(sorted(places + wilds[: rule["hold_wilds"]])))
        return list(holds)


PLACES = [list(combinations(range(5), size)) for size in range(6)]


def keeps_in(rule):
    return [*rule.get("keep", []), *([rule["over"]] if "over" in rule else [])]


def shows(sign, naturals):
    if sign["count"] == "cards":
        return sum(card[0] in sign["ranks"] for card in naturals) >= sign["least"]
    if sign["count"] == "suits":
        return len({card[1] for card in naturals}) >= sign["least"]
    by_suit = [{card[0] for card in naturals if card[1] == suit} for suit in SUITS]
    return any(
        len(ranks) >= sign["least"] and ranks >= set(wanted)
        for ranks in by_suit
        for wanted in sign["including"]
    )


def mask_of(places):
    return sum(1 << place for place in places)
