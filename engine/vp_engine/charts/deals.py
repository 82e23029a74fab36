"""Deals in bulk, and the holds in them that fit a description.

A hold's code joins its node among the multisets of heights to the suits that all its cards can
be. Of two holds of one size, the one with the lower cards has the lower node.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain
from math import comb

import numpy as np
from attrs import evolve, field, frozen

from vp_engine.charts.lines import ANY, MIXED, HoldKind, Ranks
from vp_engine.draw.game import DrawGame
from vp_engine.poker.cards import HAND_SIZE, JOKER, RANKS, SUITS, Cards
from vp_engine.solver.counting.masks import HOLDS, SIZES, Floats, Indices, Ints, over_holds
from vp_engine.solver.counting.method import BATCH
from vp_engine.solver.counting.rules import ANY_SUIT, MULTISETS, WILD, DrawRules
from vp_engine.solver.holds import Solver
from vp_engine.solver.progress import batches

SUITINGS = ANY_SUIT + 1
CODES = MULTISETS.nodes * SUITINGS
UNFIT = MULTISETS.nodes
"""Stands in for the node of a hold that does not fit, and so comes after all others."""


@frozen(eq=False)
class Offers:
    """Some holds of some deals, by deal and then from the lowest cards up."""

    deals: Indices
    masks: Indices
    nodes: Indices


@frozen(eq=False)
class Deals:
    """Deals as indices into the deck, `cards[5, N]`, with the codes of their holds, `[32, N]`."""

    cards: Indices
    codes: Indices
    _offers: dict[bytes, Offers] = field(factory=dict, init=False)

    def __len__(self) -> int:
        return int(self.cards.shape[1])

    def only(self, chosen: Indices) -> "Deals":
        return Deals(self.cards.take(chosen, axis=1), self.codes.take(chosen, axis=1))

    def offers(self, size: int, codes: Ints) -> Offers:
        """List the holds of `size` cards that have one of these codes."""
        if (key := codes.tobytes()) not in self._offers:
            wanted = np.zeros(CODES, np.bool_)
            wanted[codes] = True
            found = []
            for mask in np.flatnonzero(size == SIZES):
                deals = np.flatnonzero(wanted.take(self.codes[mask])).astype(np.int64, copy=False)
                found.append((deals * UNFIT + self.codes[mask, deals] // SUITINGS) * HOLDS + mask)
            rest, masks = np.divmod(np.sort(np.concatenate(found)), HOLDS)
            places, nodes = (rest // UNFIT).astype(np.int32), (rest % UNFIT).astype(np.int16)
            self._offers[key] = Offers(places, masks.astype(np.uint8), nodes)
        return self._offers[key]


class HoldFinder:
    """Finds holds in the deals of one game."""

    def __init__(self, rules: DrawRules) -> None:
        self.rules = rules
        self.heights = rules.heights()
        self.like_suits = tuple("".join(SUITS[s] for s in group) for group in rules.like_suits())
        self._suit_bits = rules.suit_bits()
        self._codes: dict[HoldKind, Ints] = {}

    def deals(self, cards: Indices) -> Deals:
        """Work out the code of every hold of `cards[5, N]`."""
        codes = np.zeros((HOLDS, cards.shape[1]), np.int32)
        for place, height in enumerate(self.heights.astype(np.int32)[cards]):
            bit = 1 << place
            codes[bit : 2 * bit] = _grown().take(codes[:bit] + height)
        codes += over_holds(np.bitwise_and, self._suit_bits[cards], ANY_SUIT)
        return Deals(cards, codes)

    def count_wilds(self, cards: Indices) -> Ints:
        """Count the wild cards in each of the deals `cards[5, N]`."""
        return np.asarray((self.heights == WILD)[cards].sum(axis=0))

    def codes(self, keep: HoldKind) -> Ints:
        """List the codes of the holds that fit a description."""
        if keep not in self._codes:
            self._codes[keep] = np.concatenate(list(self._codes_by_suiting(keep)))
        return self._codes[keep]

    def covers(self, wide: HoldKind, narrow: HoldKind) -> bool:
        """Tell whether every hold that fits one description fits a wider one."""
        return bool((self.nodes_by_code(wide)[self.codes(narrow)] != UNFIT).all())

    def nodes_by_code(self, keep: HoldKind) -> Indices:
        """Give each code its node if it fits a description, and otherwise UNFIT."""
        lookup = np.full(CODES, UNFIT, np.int16)
        codes = self.codes(keep)
        lookup[codes] = codes // SUITINGS
        return lookup

    def fitting(self, keep: HoldKind, codes: Indices) -> tuple[Ints, Indices]:
        """Return the masks of the right size, and the node that each has in each deal, or UNFIT."""
        masks = np.flatnonzero(keep.cards == SIZES)
        return masks, self.nodes_by_code(keep).take(codes[masks])

    def holdings(self, cards: Indices) -> Indices:
        """Return `[5, N]`: what each deal has in each suit and in jokers, as conditions read it."""
        return np.asarray(self._card_holdings.take(cards, axis=1).sum(axis=1, dtype=np.int16))

    @cached_property
    def _card_holdings(self) -> Indices:
        in_suit = self._suit_bits == 1 << np.arange(len(SUITS))[:, None]
        jokers = [card == JOKER for card in self.rules.deck]
        return np.vstack([in_suit << self.heights, jokers]).astype(np.int16)

    @cached_property
    def _rows(self) -> dict[int, Indices]:
        # Lines speak of wild cards alike, so they pass over any row that refuses the joker.
        joker = self.rules.sets_joker_apart()
        return {suiting: self.rules.rows(suiting, joker=joker) for suiting in _suitings(ANY)}

    def _codes_by_suiting(self, keep: HoldKind) -> Iterable[Ints]:
        if keep.ranks:
            nodes = nodes_of(keep.ranks, keep.wilds)
        else:
            wilds = (MULTISETS.members[keep.cards] == WILD).sum(axis=0)
            nodes = np.flatnonzero(wilds == keep.wilds) + MULTISETS.starts[keep.cards]
        for suiting in _suitings(keep.suits):
            codes = nodes * SUITINGS + suiting
            if keep.row:
                rows = self._rows[suiting][nodes - MULTISETS.partial]
                codes = codes[rows == self.rules.names.index(keep.row)]
            yield codes


def nodes_of(choices: Sequence[Ranks], wilds: int) -> Ints:
    """Return the node of each choice of ranks, all of one size, beside some wild cards."""
    ranks = np.fromiter(chain.from_iterable(choices), np.int64).reshape(len(choices), -1)
    nodes = np.zeros(len(choices), np.int64)
    for heights in (*(ranks.T - RANKS.start), *[WILD] * wilds):
        nodes = MULTISETS.children[nodes, heights]
    return nodes


@cache
def ranks_of(node: int) -> Ranks:
    """Return the ranks of a node's natural cards."""
    size = next(size for size in range(HAND_SIZE + 1) if node < MULTISETS.starts[size + 1])
    heights = MULTISETS.members[size][:, node - MULTISETS.starts[size]].tolist()
    return tuple(height + RANKS.start for height in heights if height != WILD)


@cache
def _grown() -> Indices:
    """Tabulate `children` in units of codes, so that a code plus a height is an index."""
    lookup = np.zeros((MULTISETS.partial, SUITINGS), np.int32)
    lookup[:, : MULTISETS.symbols] = MULTISETS.children * SUITINGS
    return lookup.ravel()


def _suitings(suits: str) -> list[int]:
    if suits == MIXED:
        return [0]
    if suits == ANY:
        return [0, ANY_SUIT, *_suitings(SUITS)]
    return [1 << SUITS.index(suit) for suit in suits]


@frozen(eq=False)
class SectionDeals:
    """Each of `deals` stands for `weights` others.

    Its best hold is worth `bests`, and its holds fall short by `losses[32, N]`, in the solver's
    whole numbers. The best hold of the whole game's average deal is worth `mean`.
    """

    game: DrawGame
    holds: HoldFinder
    wilds: int
    deals: Deals
    weights: Ints
    bests: Ints
    losses: Ints
    mean: float

    @property
    def shares(self) -> Floats:
        """How much of the game's return each deal loses for each unit that it falls short."""
        return self.weights / (self.mean * comb(len(self.game.deck), HAND_SIZE))

    def only(self, chosen: Ints) -> "SectionDeals":
        """Return the section with just these of its deals."""
        deals, weights, bests = self.deals.only(chosen), self.weights[chosen], self.bests[chosen]
        losses = self.losses.take(chosen, axis=1)
        return evolve(self, deals=deals, weights=weights, bests=bests, losses=losses)


@frozen
class _Deck:
    """Games that are equal in these have the same classes of deals, whatever they pay."""

    cards: Cards
    wild: frozenset[str]
    like_suits: tuple[str, ...]
    sets_joker_apart: bool
    holds: HoldFinder = field(eq=False)
    solver: Solver = field(eq=False)


def sections_of(game: DrawGame, bet: int, solver: Solver) -> Iterator[SectionDeals]:
    """Split all the deals by their wild cards, from the most to none."""
    rules = DrawRules.of(game, bet)
    holds = HoldFinder(rules)
    deck = _Deck(rules.deck, rules.wild, holds.like_suits, rules.sets_joker_apart(), holds, solver)
    mean = float(abs(solver.expected_return) * solver.scale) or 1
    for wilds, deals, weights in _deals_by_wilds(deck):
        bests, losses = np.empty_like(weights), np.empty((HOLDS, len(deals)), np.int64)
        for part in batches(len(deals), BATCH):
            values = np.ascontiguousarray(solver.values(deals.cards[:, part].T).T)
            bests[part] = values.max(axis=0)
            np.subtract(bests[part], values, out=losses[:, part])
        yield SectionDeals(game, holds, wilds, deals, weights, bests, losses, mean)


@lru_cache(maxsize=1)  # For the next machine of a comparison, or the next stage of a feature.
def _deals_by_wilds(deck: _Deck) -> list[tuple[int, Deals, Ints]]:
    cards, weights = deck.solver.deal_classes()
    counts = deck.holds.count_wilds(cards.T)
    parts = {wilds: counts == wilds for wilds in np.unique(counts)[::-1].tolist()}
    return [
        (wilds, deck.holds.deals(np.ascontiguousarray(cards[part].T)), weights[part])
        for wilds, part in parts.items()
    ]
