"""Playing many deals at once by the lines of one section."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

import numpy as np
from attrs import frozen

from vp_engine.analysis.charts.deals import CODES, SUITINGS, UNFIT, Deals, Reader
from vp_engine.analysis.charts.lines import Instead, OneDeal, Plain, Rule
from vp_engine.analysis.charts.signs import Bools
from vp_engine.analysis.counting.masks import HOLDS, Indices, Ints, over_holds
from vp_engine.poker.cards import HAND_SIZE, STANDARD_DECK, Cards

_LEFTMOST_FIRST = np.array(
    sorted(range(HOLDS), key=lambda mask: [~mask >> place & 1 for place in range(HAND_SIZE)])
)
_LEFTNESS = np.argsort(_LEFTMOST_FIRST).astype(np.int32)[:, None]
_CARD_MARKS = {str(card): 1 << place for place, card in enumerate(STANDARD_DECK)}
_WILD_MARK = 1 << len(STANDARD_DECK)


@frozen(eq=False)
class Followed:
    """The place of the first rule to fit each deal, and how it orders the holds, `[32, N]`."""

    places: Indices
    order: Indices

    @property
    def tied(self) -> Bools:
        """Mark the holds that only their positions tell apart."""
        return np.asarray(self.order == self.order.min(axis=0))

    @property
    def masks(self) -> Ints:
        """The leftmost of each deal's tied holds."""
        firsts = (self.order * HOLDS + _LEFTNESS).min(axis=0)
        return np.asarray(_LEFTMOST_FIRST[firsts % HOLDS])


class Follower:
    """Follows rules in order. An exception can only fit deals that the next plain rule would."""

    def __init__(self, reader: Reader, rules: Sequence[Rule]) -> None:
        self._reader = reader
        keeps = [
            (place, keep)
            for place, rule in enumerate(rules)
            if isinstance(rule, Plain)
            for keep in rule.keep
        ]
        self._places = np.array([*(place for place, _ in keeps), len(rules)])
        self._order = np.full(CODES, len(keeps) * UNFIT, np.int32)
        for turn, (_, keep) in reversed(list(enumerate(keeps))):
            codes = reader.codes(keep)
            self._order[codes] = turn * UNFIT + codes // SUITINGS
        self._insteads: dict[int, list[tuple[int, Instead]]] = {}
        self._one_deals: dict[int, tuple[int, set[int]]] = {}
        for place, rule in enumerate(rules):
            if isinstance(rule, Instead):
                below = int(self._places[np.searchsorted(self._places, place)])
                self._insteads.setdefault(below, []).append((place, rule))
            elif isinstance(rule, OneDeal):
                for deal, hold in _likes(rule):
                    self._one_deals.setdefault(deal, (place, set()))[1].add(hold)

    def follow(self, deals: Deals) -> Followed:
        order = self._order.take(deals.codes)
        followed = Followed(self._places[order.min(axis=0) // UNFIT], order)
        for below, insteads in self._insteads.items():
            self._apply_insteads(followed, deals, below, insteads)
        if self._one_deals:
            self._apply_one_deals(followed, deals)
        return followed

    def places(self, deals: Deals) -> Indices:
        """Return `[32, N]`: the place of the first rule that names each hold, or one past all."""
        followed = self.follow(deals)
        places = self._places[self._order.take(deals.codes) // UNFIT]
        return np.where(followed.tied, followed.places, places)

    def _apply_insteads(
        self, followed: Followed, deals: Deals, below: int, insteads: list[tuple[int, Instead]]
    ) -> None:
        reached = np.flatnonzero(followed.places == below)
        codes = deals.codes.take(reached, axis=1)
        holdings = self._reader.holdings(deals.cards[:, reached])
        offering = {
            keep: self._reader.fitting(keep, codes)[1].min(axis=0) != UNFIT
            for keep in {keep for _, rule in insteads for keep in (rule.keep, rule.over)}
        }
        for place, rule in reversed(insteads):
            fits = np.flatnonzero(offering[rule.keep] & offering[rule.over])
            for signs, wanted in ((rule.present, True), (rule.absent, False)):
                for sign in signs:
                    fits = fits[sign.shown_by(holdings[:, fits]) == wanted]
            followed.places[reached[fits]] = place
            followed.order[:, reached[fits]] = self._reader.table(rule.keep).take(codes[:, fits])

    def _apply_one_deals(self, followed: Followed, deals: Deals) -> None:
        rules = self._reader.rules
        marks = np.array([_WILD_MARK if c in rules.wild else _CARD_MARKS[c] for c in rules.deck])
        naturals = marks[deals.cards].sum(axis=0) % _WILD_MARK
        known = np.flatnonzero(np.isin(naturals, list(self._one_deals)))
        holds = over_holds(np.add, marks[deals.cards[:, known]], 0).T.tolist()
        for column, deal, offered in zip(known, naturals[known].tolist(), holds, strict=True):
            place, wanted = self._one_deals[deal]
            if place < followed.places[column]:
                followed.places[column] = place
                followed.order[:, column] = [hold not in wanted for hold in offered]


def _likes(rule: OneDeal) -> Iterator[tuple[int, int]]:
    """Yield the marks of the deal and of its hold, for each way to swap the suits."""

    def mark(cards: Cards, swap: dict[int, int]) -> int:
        return sum(_CARD_MARKS[card.translate(swap)] for card in cards)

    for swapped in product(*map(permutations, rule.swaps)):
        swap = str.maketrans("".join(rule.swaps), "".join(map("".join, swapped)))
        yield mark(rule.naturals, swap), mark(rule.hold, swap) + rule.hold_wilds * _WILD_MARK
