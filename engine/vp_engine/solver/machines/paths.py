"""How the pays of two lines go together, when they are paths over a grid from one deck.

The lines have the same cards in the columns that they share, and different ones elsewhere. Call
some of the drawn cards a part, and the pays of all the draws that contain it its total. Squaring
the totals of all parts of one size counts each pair of draws once for each such part that they
have in common, so inclusion and exclusion gives the pairs with exactly so many cards in common.

As in `ByRank`, a pay is a rank part plus a bonus in one suit, so parts are multisets of ranks.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from math import comb

import numpy as np

from vp_engine.game.feature_rules import Path
from vp_engine.poker.cards import HAND_SIZE, JOKER, SUITS
from vp_engine.solver.counting.lattice import Lattice
from vp_engine.solver.counting.masks import SIZES, Flags, Floats, Indices, Ints
from vp_engine.solver.counting.method import Method
from vp_engine.solver.counting.rules import ANY_SUIT, MULTISETS, WILD, DrawRules
from vp_engine.solver.progress import batches

_CELLS_AT_ONCE = 1 << 17


def covariance(method: Method, masks: Ints, paths: Sequence[Path]) -> float:
    """Return what the grid adds to the variance of a hand's pay, against lines with own decks.

    Each class of deals is held by its mask. The answer is in squared bets.
    """
    deals, sizes = method.classes()
    parts, left = _Parts(method.rules), len(method.rules.deck) - HAND_SIZE
    shared = [sum(map(int.__eq__, *pair)) for pair in permutations(paths, 2)]
    total = 0.0
    for drawn in range(1, HAND_SIZE + 1):
        these = np.flatnonzero(SIZES[masks] == HAND_SIZE - drawn)
        if len(these):
            kept = masks[these] >> np.arange(HAND_SIZE)[:, None] & 1 > 0
            squares = parts.squares(deals[:, these], kept, sizes[these] / sizes.sum(), drawn)
            products = [_mean_product(squares, left, common) for common in range(drawn + 1)]
            apart = squares[0] / comb(left, drawn) ** 2
            total += sum(np.dot(_in_common(each, drawn), products) - apart for each in shared)
    return float(total)


def _mean_product(squares: Floats, left: int, common: int) -> float:
    """Return the mean product of the pays of two draws with exactly some cards in common."""
    drawn = len(squares) - 1
    signs = [(-1) ** (size + common) * comb(size, common) for size in range(drawn + 1)]
    pairs = comb(left, drawn) * comb(drawn, common) * comb(left - drawn, drawn - common)
    return float(squares @ signs) / pairs


def _in_common(shared: int, drawn: int) -> list[float]:
    """List the chances that so many discards lie in shared columns. A deal comes in any order."""
    ways = (comb(shared, it) * comb(HAND_SIZE - shared, drawn - it) for it in range(drawn + 1))
    return [each / comb(HAND_SIZE, drawn) for each in ways]


class _Parts:
    """The multisets of one game's symbols: its ranks, its wild cards, and a joker set apart."""

    def __init__(self, rules: DrawRules) -> None:
        is_apart = np.array([card == JOKER for card in rules.deck]) & rules.sets_joker_apart()
        heights, self._symbols = np.unique(rules.heights() + is_apart, return_inverse=True)
        self._lattice = lattice = Lattice(len(heights), repeats=True)
        self._in_suit = rules.suit_bits() >> np.arange(len(SUITS))[:, None] & 1 > 0
        self._like_suits = rules.like_suits()
        each = np.arange(len(heights))[:, None, None]
        self._counts = np.hstack([(members == each).sum(axis=1) for members in lattice.members])
        """[symbol, node]"""
        naturals = self._counts[heights < WILD]
        self._is_wild: Flags = naturals.sum(axis=0) == 0
        self._can_be_suited: Flags = naturals.max(axis=0) < 2

        hands = heights[lattice.members[HAND_SIZE]]
        has_joker = (hands > WILD).any(axis=0)
        places = MULTISETS.subsets(hands.clip(0, WILD))[-1] - MULTISETS.partial
        row_pays: Floats = np.array(rules.pays, np.float64)

        def pays(suits: int) -> Floats:
            with_joker, without = (rules.rows(suits, joker=it)[places] for it in (True, False))
            rows: Indices = np.where(has_joker, with_joker, without)
            return row_pays[rows]

        all_wild = self._is_wild[lattice.partial :]
        self._pays = np.where(all_wild, pays(ANY_SUIT), pays(0))
        self._bonuses = [(pays(1 << it[0]) - self._pays) * ~all_wild for it in self._like_suits]

    def squares(self, deals: Indices, kept: Flags, shares: Floats, drawn: int) -> Floats:
        """Sum the squared totals of the parts of each size, over deals that each draw so many."""
        starts, everything = self._lattice.starts[: drawn + 2], np.ones(len(self._symbols), bool)
        suited = np.flatnonzero(self._can_be_suited[: starts[-1]])
        by_part = np.zeros(starts[-1])

        cases, holds, supplies = self._cases(deals, kept, everything)
        ranks, weights = np.empty((len(holds), len(suited))), np.bincount(cases, shares)
        for part, ways, totals in self._totals(self._pays, holds, supplies, drawn):
            by_part += (ways * totals**2) @ weights[part]
            ranks[part] = totals[suited].T

        # A part with no natural card, beside a hold with none, has a bonus in every suit.
        is_wild = self._is_wild[suited]
        wild_ways = np.zeros((len(shares), is_wild.sum()))
        wild_bonuses = np.zeros((len(SUITS), *wild_ways.shape))
        for suit, these, own, ways, bonuses in self._suited(deals, kept, suited, drawn):
            # A total is a rank part plus a bonus, so its square gains bonus * (bonus + 2 * ranks).
            gains = ways * bonuses
            by_part[suited] += np.bincount(own, shares[these], len(ways)) @ (gains * bonuses)
            pairs, alike = np.unique(own * len(holds) + cases[these], return_inverse=True)
            often = 2 * np.bincount(alike, shares[these])
            for part in batches(len(pairs), _CELLS_AT_ONCE // len(suited)):
                in_suit, in_all = np.divmod(pairs[part], len(holds))
                by_part[suited] += often[part] @ (gains[in_suit] * ranks[in_all])
            wild_ways[these] = ways[:, is_wild][own]
            wild_bonuses[suit, these] = bonuses[:, is_wild][own]
        across = wild_bonuses.sum(axis=0) ** 2 - (wild_bonuses**2).sum(axis=0)
        by_part[suited[is_wild]] += shares @ (wild_ways * across)
        return np.add.reduceat(by_part, starts[:-1])

    def _suited(
        self, deals: Indices, kept: Flags, parts: Ints, drawn: int
    ) -> Iterator[tuple[int, Ints, Ints, Floats, Floats]]:
        """For each suit, yield the deals that hold no other, their cases, and `[case, part]` the
        ways to draw each part in that suit and its total bonus.
        """
        for suits, table in zip(self._like_suits, self._bonuses, strict=True):
            for suit in suits:
                cards = self._in_suit[suit]
                these = np.flatnonzero((cards[deals] | ~kept).all(axis=0))
                cases, holds, supplies = self._cases(deals[:, these], kept[:, these], cards)
                ways, bonuses = np.empty((2, len(holds), len(parts)))
                for part, *found in self._totals(table, holds, supplies, drawn):
                    ways[part], bonuses[part] = (each[parts].T for each in found)
                yield suit, these, cases, ways, bonuses

    def _cases(self, deals: Indices, kept: Flags, cards: Flags) -> tuple[Ints, Ints, Floats]:
        """Sort deals into cases by their hold, and by what they leave of some of the deck.

        Return each deal's case, and each case's hold as a node and its `supplies[symbol, case]`.
        """
        holds, gone = self._nodes(deals, kept), self._nodes(deals, cards[deals])
        keys, cases = np.unique(holds * self._lattice.nodes + gone, return_inverse=True)
        holds, gone = np.divmod(keys, self._lattice.nodes)
        stock = np.bincount(self._symbols, cards)
        return cases, holds, stock[:, None] - self._counts[:, gone]

    def _nodes(self, deals: Indices, chosen: Flags) -> Ints:
        nodes = np.zeros(deals.shape[1], np.int64)
        for symbols, is_chosen in zip(self._symbols[deals], chosen, strict=True):
            nodes = np.where(is_chosen, self._lattice.children[nodes, symbols], nodes)
        return nodes

    def _totals(
        self, table: Floats, holds: Ints, supplies: Floats, drawn: int
    ) -> Iterator[tuple[slice, Floats, Floats]]:
        """Yield some cases at a time, and `[part, case]` each part's ways and its total."""
        lattice, size = self._lattice, self._lattice.starts[drawn + 1]
        for part in batches(len(holds), _CELLS_AT_ONCE // size):
            supply = supplies[:, part]
            ways, totals = np.ones((2, size, supply.shape[1]))
            hands, alike = np.unique(holds[None, part], return_inverse=True)
            hands = hands[None]
            for level in range(1, drawn + 1):
                here, top = lattice.level(level), lattice.members[level][-1]
                parents = lattice.parents[level][-1]
                copies = self._counts[top, np.arange(here.start, here.stop)][:, None]
                lower = ways[lattice.level(level - 1)][parents]
                ways[here] = lower * (supply[top] - copies + 1) / copies
                hands = lattice.children[hands[parents], top[:, None]]
            totals[lattice.level(drawn)] = table[hands - lattice.partial][:, alike.ravel()]
            for level in reversed(range(drawn)):
                here = lattice.level(level)
                left = supply[:, None] - self._counts[:, here, None]
                wider = totals[lattice.children[here].T]
                totals[here] = np.einsum("snc,snc->nc", left, wider) / (drawn - level)
            yield part, ways, totals
