"""Finding the first line of a section that fits each of many deals."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product

import numpy as np
from attrs import frozen

from vp_engine.charts.deals import CODES, SUITINGS, UNFIT, Deals, HoldFinder
from vp_engine.charts.lines import DealRule, HoldRule, JokerDealt, PenaltyRule, Rule
from vp_engine.poker.cards import HAND_SIZE, STANDARD_DECK
from vp_engine.solver.counting.masks import HOLDS, Flags, Indices, Ints, over_holds

_LEFTMOST_FIRST = np.array(
    sorted(range(HOLDS), key=lambda mask: [~mask >> place & 1 for place in range(HAND_SIZE)])
)
_LEFTNESS = (HOLDS - np.argsort(_LEFTMOST_FIRST)).astype(np.uint8)[:, None]
_CARD_MARKS = {str(card): 1 << place for place, card in enumerate(STANDARD_DECK)}
_WILD_MARK = 1 << len(STANDARD_DECK)


@frozen(eq=False)
class Matches:
    """The place of the first rule to fit each deal, and how it orders the holds, `[32, N]`."""

    places: Indices
    order: Indices

    @property
    def fitting(self) -> Flags:
        """Mark the holds among which the rule chose."""
        return np.asarray(self.order < (self.order.min(axis=0) // UNFIT + 1) * UNFIT)

    @property
    def tied(self) -> Flags:
        """Mark the holds that only their positions tell apart."""
        return np.asarray(self.order == self.order.min(axis=0))

    @property
    def masks(self) -> Ints:
        """The leftmost of each deal's tied holds."""
        return np.asarray(_LEFTMOST_FIRST[HOLDS - (self.tied * _LEFTNESS).max(axis=0)])


class Matcher:
    """Follows rules in order. An exception can only fit deals that the next HoldRule would."""

    def __init__(self, holds: HoldFinder, rules: Sequence[Rule]) -> None:
        self._holds = holds
        plain = {place: rule for place, rule in enumerate(rules) if isinstance(rule, HoldRule)}
        keeps = [(place, keep) for place, rule in plain.items() for keep in rule.keep]
        self._places = np.array([*(place for place, _ in keeps), len(rules)])
        self._order = np.full(CODES, len(keeps) * UNFIT, np.int32)
        for turn, (_, keep) in reversed(list(enumerate(keeps))):
            codes = holds.codes(keep)
            self._order[codes] = turn * UNFIT + codes // SUITINGS
        self._penalty_rules: dict[int, list[tuple[int, PenaltyRule]]] = {}
        self._deal_rules: dict[int, tuple[int, set[int]]] = {}
        for place, rule in enumerate(rules):
            if isinstance(rule, PenaltyRule):
                below = int(self._places[np.searchsorted(self._places, place)])
                self._penalty_rules.setdefault(below, []).append((place, rule))
            elif isinstance(rule, DealRule):
                for deal, hold in _likes(rule):
                    self._deal_rules.setdefault(deal, (place, set()))[1].add(hold)

    def match(self, deals: Deals) -> Matches:
        order = self._order[deals.codes]
        matches = Matches(self._places[order.min(axis=0) // UNFIT], order)
        for below, rules in self._penalty_rules.items():
            self._apply_penalty_rules(matches, deals, below, rules)
        if self._deal_rules:
            self._apply_deal_rules(matches, deals)
        return matches

    def places(self, deals: Deals) -> Indices:
        """Return `[32, N]`: the place of the first rule that names each hold, or one past all."""
        matches = self.match(deals)
        places = self._places[self._order.take(deals.codes) // UNFIT]
        return np.where(matches.tied, matches.places, places)

    def _apply_penalty_rules(
        self, matches: Matches, deals: Deals, below: int, rules: list[tuple[int, PenaltyRule]]
    ) -> None:
        reached = np.flatnonzero(matches.places == below)
        codes = deals.codes.take(reached, axis=1)
        holdings = self._holds.holdings(deals.cards[:, reached])
        offering = {
            keep: self._holds.fitting(keep, codes)[1].min(axis=0) != UNFIT
            for keep in {keep for _, rule in rules for keep in (rule.keep, rule.over)}
        }
        for place, rule in reversed(rules):
            fits = np.flatnonzero(offering[rule.keep] & offering[rule.over])
            for conditions, wanted in ((rule.present, True), (rule.absent, False)):
                for condition in conditions:
                    fits = fits[condition.met_by(holdings[:, fits]) == wanted]
            matches.places[reached[fits]] = place
            nodes = self._holds.nodes_by_code(rule.keep)
            matches.order[:, reached[fits]] = nodes.take(codes[:, fits])

    def _apply_deal_rules(self, matches: Matches, deals: Deals) -> None:
        rules = self._holds.rules
        marks = np.array([_WILD_MARK if c in rules.wild else _CARD_MARKS[c] for c in rules.deck])
        dealt = marks[deals.cards].sum(axis=0) % _WILD_MARK
        dealt += JokerDealt().met_by(self._holds.holdings(deals.cards)) * np.int64(_WILD_MARK)
        known = np.flatnonzero(np.isin(dealt, list(self._deal_rules)))
        holds = over_holds(np.add, marks[deals.cards[:, known]], 0).T.tolist()
        for column, deal, offered in zip(known, dealt[known].tolist(), holds, strict=True):
            place, wanted = self._deal_rules[deal]
            if place < matches.places[column]:
                matches.places[column] = place
                matches.order[:, column] = [hold not in wanted for hold in offered]


def _likes(rule: DealRule) -> Iterator[tuple[int, int]]:
    """Yield the marks of the deal and of its hold, for each way to swap the suits.

    A hold's mark counts its wild cards. A deal's tells only whether there is a joker.
    """
    for marks in _swapped_marks(rule.swaps):
        deal, hold = (sum(map(marks.__getitem__, cards)) for cards in (rule.naturals, rule.hold))
        for joker in (False, True) if rule.joker is None else (rule.joker,):
            yield deal + joker * _WILD_MARK, hold + rule.hold_wilds * _WILD_MARK


@cache
def _swapped_marks(groups: tuple[str, ...]) -> list[dict[str, int]]:
    """List the mark of every card, for each way to swap suits within some groups."""
    orders = ("".join(map("".join, order)) for order in product(*map(permutations, groups)))
    swaps = (str.maketrans("".join(groups), order) for order in orders)
    return [{card: _CARD_MARKS[card.translate(swap)] for card in _CARD_MARKS} for swap in swaps]
