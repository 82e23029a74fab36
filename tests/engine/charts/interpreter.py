"""Follows a chart's JSON as its reference page describes, sharing no code with the generator."""

from collections import defaultdict
from functools import cache, partial
from itertools import combinations, permutations, product

ORDER = "23456789TJQKA"


class Interpreter:
    def __init__(self, lines, game, bet=5):
        self.sections = defaultdict(list)
        self.tests = {}
        for index, line in enumerate(lines):
            self.sections[line["rule"]["dealt_wilds"]].append((index, line["rule"]))
            self.tests |= {id(keep): cache(partial(fits, keep)) for keep in keeps_in(line["rule"])}
        self.wild = set(game.wild)
        names = [*(row.name for row in game.rows), "nothing"]
        self.row_of = lambda cards: names[game.row_of(cards, bet)]
        self.look = cache(self.look)

    def choices(self, cards):
        """Return the index of the first line that fits, and its holds before the leftmost rule."""
        naturals = [card for card in cards if card not in self.wild]
        looks = [list(map(self.look, combinations(cards, size))) for size in range(6)]
        for index, rule in self.sections[len(cards) - len(naturals)]:
            if "deal" in rule:
                holds = self.one_deal(rule, cards, naturals)
            else:
                holds = self.described(rule, looks, cards, naturals)
            if holds:
                return index, holds
        raise AssertionError(f"no line fits {cards}")

    def choose(self, cards):
        """Return the index of the first line that fits, and the positions to keep."""
        index, holds = self.choices(cards)
        return index, min(holds)

    def look(self, held):
        """Return "TJ/h/": a hold's natural ranks, their suits and, for five cards, its row."""
        naturals = [card for card in held if card not in self.wild]
        ranks = "".join(sorted((card[0] for card in naturals), key=ORDER.index))
        suits = "".join(sorted({card[1] for card in naturals}))
        return f"{ranks}/{suits}/{self.row_of(held) if len(held) == 5 else ''}"

    def described(self, rule, looks, cards, naturals):
        if "over" in rule and not (
            self.holds(rule["over"], looks)
            and all(meets(condition, cards, naturals) for condition in rule["with"])
            and not any(meets(condition, cards, naturals) for condition in rule["without"])
        ):
            return []
        for keep in rule["keep"]:
            if holds := self.holds(keep, looks):
                lowest = min(heights(look) for _, look in holds)
                return [places for places, look in holds if heights(look) == lowest]
        return []

    def holds(self, keep, looks):
        test, size = self.tests[id(keep)], keep["cards"]
        if not any(map(test, looks[size])):
            return []
        offered = zip(combinations(range(5), size), looks[size], strict=True)
        return [(places, look) for places, look in offered if test(look)]

    def one_deal(self, rule, cards, naturals):
        if sorted(card[0] for card in naturals) != sorted(card[0] for card in rule["deal"]):
            return []
        if rule.get("joker", "Jk" in cards) != ("Jk" in cards):
            return []
        holds = set()
        wilds = [place for place, card in enumerate(cards) if card in self.wild]
        for swapped in product(*map(permutations, rule["swaps"])):
            swap = str.maketrans("".join(rule["swaps"]), "".join(map("".join, swapped)))
            if {card.translate(swap) for card in rule["deal"]} == set(naturals):
                places = [cards.index(card.translate(swap)) for card in rule["hold"]]
                holds.add(tuple(sorted(places + wilds[: rule["hold_wilds"]])))
        return list(holds)


def fits(keep, look):
    ranks, suits, row = look.split("/")
    if keep["suits"] == "any":
        suits_fit = True
    elif keep["suits"] == "mixed":
        suits_fit = len(suits) > 1
    else:
        suits_fit = len(suits) == 1 and suits in keep["suits"]
    return (
        suits_fit
        and len(ranks) == keep["cards"] - keep["wilds"]
        and ranks in keep.get("ranks", [ranks])
        and row == keep.get("row", row)
    )


def heights(look):
    return [ORDER.index(rank) for rank in reversed(look.split("/")[0])]


def keeps_in(rule):
    return [*rule.get("keep", []), *([rule["over"]] if "over" in rule else [])]


def meets(condition, cards, naturals):
    if condition["count"] == "jokers":
        return cards.count("Jk") >= condition["least"]
    if condition["count"] == "cards":
        return sum(card[0] in condition["ranks"] for card in naturals) >= condition["least"]
    if condition["count"] == "suits":
        return len({card[1] for card in naturals}) >= condition["least"]
    by_suit = [{card[0] for card in naturals if card[1] == suit} for suit in condition["suits"]]
    return any(
        len(ranks) >= condition["least"] and ranks >= set(wanted)
        for ranks in by_suit
        for wanted in condition["including"]
    )


def mask_of(places):
    return sum(1 << place for place in places)
