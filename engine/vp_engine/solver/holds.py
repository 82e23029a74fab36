"""The exact value of every hold of a draw game, in whole numbers, so that tied holds tie.

A hold is a mask from 0 to 31, whose bit i keeps card i. A deal in an array is five indices into
the game's deck, in any order. Values are per coin.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import comb

import numpy as np
from attrs import evolve, field, frozen

from vp_engine.draw.game import DrawGame
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.poker.cards import HAND_SIZE, Cards, require_count, require_in_deck
from vp_engine.solver.counting.by_rank import ByRank, JokerApart
from vp_engine.solver.counting.masks import (
    HOLDS,
    KEEP_ALL,
    Floats,
    Indices,
    Ints,
    over_holds,
    preferences,
)
from vp_engine.solver.counting.method import Method
from vp_engine.solver.counting.rules import ANY_SUIT, WILD, DrawRules
from vp_engine.solver.counting.textbook import Textbook
from vp_engine.solver.hold_kinds import name_hold
from vp_engine.solver.progress import Progress, no_progress

Strategy = Callable[[Indices], Indices]
"""Takes deals `[N, 5]`, and returns the mask to hold in each."""

_POSITIONS = [
    tuple(place + 1 for place in range(HAND_SIZE) if mask >> place & 1) for mask in range(HOLDS)
]
_HALF = 24  # A scaled value needs up to 55 bits, and the number of deals 22.


@frozen
class Hold:
    """Some cards to keep, their positions counted from 1, and what they return per coin."""

    mask: int
    positions: tuple[int, ...]
    cards: Cards
    value: Fraction
    later: Fraction = Fraction()
    """The part of `value` that a feature carries to later hands."""


@frozen
class RowOdds:
    """A row of the pay table, or "nothing": what it pays per coin, and how often it comes."""

    row: str
    pay: int | Fraction
    probability: Fraction
    contribution: Fraction = field()
    """The part of the return that this row supplies, with any fees and multipliers."""

    @contribution.default
    def _pay_times_chance(self) -> Fraction:
        return self.pay * self.probability


@frozen
class Analysis:
    """How hands end under some way of playing."""

    outcomes: tuple[RowOdds, ...]

    @property
    def probabilities(self) -> dict[str, Fraction]:
        """The chance of each row, by name."""
        return {outcome.row: outcome.probability for outcome in self.outcomes}

    @property
    def expected_return(self) -> Fraction:
        """What comes back per coin bet: 1 breaks even."""
        return sum((outcome.contribution for outcome in self.outcomes), Fraction())

    @property
    def variance(self) -> Fraction:
        """The variance of one hand's pay, in squared bets."""
        squares = sum(outcome.pay * outcome.contribution for outcome in self.outcomes)
        return squares - self.expected_return**2


class Solver:
    """Answers for one game at one bet. Get one from `solver_for`."""

    def __init__(self, method: Method) -> None:
        self.method = method
        self._rules = method.rules
        self._places = {card: self._rules.deck.index(card) for card in self._rules.deck}
        self.draws = int(method.weights[KEEP_ALL, 0])
        """The common denominator of all chances."""
        self.scale = self.draws * self._rules.divisor
        """The common denominator of all values."""
        self._analysis: Analysis | None = None

    def encode(self, hands: Iterable[Cards]) -> Ints:
        """Turn hands into deals `[N, 5]`, refusing any that this deck cannot make."""
        return np.array([self._deal(cards) for cards in hands], np.int64).reshape(-1, HAND_SIZE)

    def values(self, deals: Indices) -> Ints:
        """Return `[N, 32]`: the value of every hold of each deal, times `scale`."""
        return self.method.values(deals.T)

    def best_masks(self, deals: Indices) -> Ints:
        """Return the hold that `holds` puts first, for each deal. This is perfect play."""
        return self.method.best_masks(deals.T)

    def best_of(self, deals: Indices, values: Ints | Floats) -> Ints:
        """Return the hold with the largest of each deal's `values[N, 32]`, as `holds` ranks."""
        return self.method.best_of(deals.T, values.T)

    def repriced(self, pays: Sequence[int | Fraction]) -> "Solver":
        """Return the solver for other pays, one for each row. Hands land in the same rows."""
        return solver_of(evolve(self._rules, pays=(*pays, 0)))

    def holds(self, cards: Cards) -> tuple[Hold, ...]:
        """List all 32 holds, best first.

        Of equal holds, the one with more cards comes first; then the one with higher cards, a
        wild card being highest; then the one whose cards lie further left.
        """
        deals = self.encode([cards])
        return self.rank(cards, deals[0], self.values(deals)[0].tolist(), self.scale)

    def rank(
        self,
        cards: Cards,
        deal: Indices,
        values: list[int],
        scale: int,
        later: Sequence[Fraction] = (Fraction(),) * HOLDS,
    ) -> tuple[Hold, ...]:
        """List the holds of one deal in the order of `holds`, given their values times `scale`."""
        ties = preferences(self.method.heights[deal[:, None]])[:, 0].tolist()
        kept: list[Cards] = [()]
        for card in cards:
            kept += [(*others, card) for others in kept]
        return tuple(
            Hold(mask, _POSITIONS[mask], kept[mask], Fraction(value, scale), later[mask])
            for value, _, mask in sorted(zip(values, ties, range(HOLDS), strict=True), reverse=True)
        )

    def chances(self, cards: Cards, mask: int) -> dict[str, Fraction]:
        """Return the chance that one hold ends in each row, or in "nothing"."""
        one = np.ones(1, np.int64)
        return self.outcomes(self.encode([cards]), one * mask, one).probabilities

    def outcomes(self, deals: Indices, masks: Indices, weights: Ints) -> Analysis:
        """Find how hands end if each deal comes `weights` times, and is held by its mask."""
        counts = self.method.row_counts(deals.T, masks, weights).tolist()
        total = int(weights.sum()) * self.draws
        rows = zip(self._rules.names, self._rules.pays, counts, strict=True)
        outcomes = (RowOdds(row, pay, Fraction(count, total)) for row, pay, count in rows)
        return Analysis(tuple(outcomes))

    def deal_classes(self) -> tuple[Indices, Ints]:
        """Return deals `[M, 5]` that stand for all others, and for how many each one stands.

        Deals are alike if they differ by swapping suits that the game treats alike, or by
        swapping wild cards.
        """
        deals, sizes = self.method.classes()
        return deals.T.astype(np.int64, order="C"), sizes.copy()

    @property
    def expected_return(self) -> Fraction:
        """What perfect play returns per coin bet."""
        return self._moments[0]

    @property
    def deal_variance(self) -> float:
        """The variance of the best hold's value, which all the lines of a hand share."""
        return self._moments[1]

    def analysis(self, progress: Progress = no_progress) -> Analysis:
        """Find how hands end under perfect play."""
        if self._analysis is None:
            deals, sizes = self.method.classes()
            self._analysis = self.outcomes(deals.T, self.method.class_masks(progress), sizes)
        return self._analysis

    @cached_property
    def _moments(self) -> tuple[Fraction, float]:
        best, sizes = self.method.class_bests()
        # In two halves, because the whole sum can outgrow 64 bits.
        high, low = int(sizes @ (best >> _HALF)), int(sizes @ (best & (1 << _HALF) - 1))
        mean = Fraction((high << _HALF) + low, comb(len(self._rules.deck), HAND_SIZE) * self.scale)
        return mean, float(np.average((best / self.scale - float(mean)) ** 2, weights=sizes))

    def _deal(self, cards: Cards) -> list[int]:
        require_count(cards, HAND_SIZE)
        if len(self._places.keys() & cards) == HAND_SIZE:
            return [self._places[card] for card in cards]
        require_in_deck(cards, self._rules.deck)
        # The second joker follows the first in the deck.
        return [self._places[card] + cards[:place].count(card) for place, card in enumerate(cards)]


def held_masks(strategy: Strategy, deals: Indices) -> Ints:
    """Ask a strategy for its holds, and refuse an answer that is not one for each deal."""
    masks = np.asarray(strategy(deals))
    fits = masks.shape == (len(deals),) and masks.dtype.kind in "iu"
    if not fits or masks.min() < 0 or masks.max() >= HOLDS:
        raise InputError(f"a strategy must return a mask from 0 to {HOLDS - 1} for each deal")
    return masks.astype(np.int64)


def solver_for(game: DrawGame, bet: int = FULL_BET) -> Solver:
    """Return the solver of a game. Games with the same rules and pays at this bet share one."""
    return solver_of(DrawRules.of(game, bet))


@lru_cache(maxsize=8)
def solver_of(rules: DrawRules) -> Solver:
    """Return the solver of some rules, by the quickest method that suits them."""
    if len(rules.like_suits()) > 1:
        return Solver(Textbook(rules))
    return Solver(JokerApart(rules) if rules.sets_joker_apart() else ByRank(rules))


def name_holds(game: DrawGame, deals: Indices, masks: Ints) -> tuple[list[str], Ints]:
    """List the names of the holds `masks[k, N]` of `deals[N, 5]`, and say which each has."""
    rules = DrawRules.of(game, FULL_BET)
    heights = rules.heights()[deals.T]
    # A hold's name depends on its ranks, the suit that it shares, and the wild cards dealt.
    ranks = over_holds(np.add, (HAND_SIZE + 1) ** heights, 0)
    suits = over_holds(np.bitwise_and, rules.suit_bits()[deals.T], ANY_SUIT)
    kinds = np.take_along_axis(ranks * (ANY_SUIT + 1) + suits, masks, axis=0)
    keys = kinds * (HAND_SIZE + 1) + (heights == WILD).sum(axis=0)
    _, examples, alike = np.unique(keys.ravel(), return_index=True, return_inverse=True)
    holds = zip(deals[examples % len(deals)].tolist(), masks.take(examples).tolist(), strict=True)
    found = [name_hold(game, cards_of(game, deal), mask) for deal, mask in holds]
    names = sorted(set(found))
    return names, np.searchsorted(names, found)[alike].reshape(masks.shape)


def cards_of(game: DrawGame, deal: list[int]) -> Cards:
    """Return the cards at these indices of the deck."""
    return tuple([game.deck[index] for index in deal])
