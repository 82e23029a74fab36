"""The deals of a game with four like suits, sorted by how their ranks repeat."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from math import comb, factorial, perm, prod

import numpy as np

from vp_engine.poker.cards import HAND_SIZE, SUITS
from vp_engine.solver.counting.masks import HOLDS, Indices, Ints, exclude_discards, preferences
from vp_engine.solver.counting.rules import MULTISETS, WILD
from vp_engine.solver.progress import batches

_CELLS_AT_ONCE = 40_000  # They fit the processor's cache, and reuse the same memory.


class Shape:
    """The multisets of ranks that repeat alike, such as a pair below three single cards.

    Cards run from low to high, so the wild ones are last. Each pairing of a way to give them
    suits (a suiting) with a multiset is one class of deals.

    A group is a set of natural cards that could be all of one suit's: at most one card of each
    rank. A cell is a group together with a hold inside it.
    """

    def __init__(self, heights: Indices, wild_cards: int) -> None:
        naturals = [height for height in heights[:, 0].tolist() if height != WILD]
        wilds = HAND_SIZE - len(naturals)
        suitings, sizes = _suitings(tuple(map(naturals.index, naturals)))
        self.heights = heights
        """[card, multiset]"""
        self.copies = np.array([(*suits, *range(wilds)) for suits in suitings], np.uint8).T
        """[card, suiting]: which of the deck's cards of that height it is."""
        self.sizes = sizes * comb(wild_cards, wilds)
        """[suiting]: how many deals each class stands for."""
        self.by_preference = preferences(heights[:, :1])[:, 0].argsort()
        """The masks, from the least favoured in a tie to the most."""
        self._tie_bits = self.by_preference.argsort()[:, None]
        self._nodes = MULTISETS.subsets(heights)

        runs = [
            [1 << place for place, other in enumerate(naturals) if other == height]
            for height in dict.fromkeys(naturals)
        ]
        self._runs = list(map(len, runs))
        self._wild_holds = np.arange(0, HOLDS, 1 << len(naturals))[:, None]
        self._suited_nodes = self._nodes[self._wild_holds + _sums([0, run[0]] for run in runs)]
        # Each rank is out of the group, or one of its cards is in and discarded, or in and held.
        cells = _sums([0, *[0] * len(run), *run] for run in runs)
        self._cell_holds = self._wild_holds + cells
        self._bare_cells = np.flatnonzero(cells == 0)
        places = np.zeros(HOLDS, np.int64)
        places[_sums([0, *run] for run in runs)] = range(len(self._bare_cells))
        in_suit = np.array(suitings) == np.arange(len(SUITS))[:, None, None]
        self._groups = places[in_suit @ (1 << np.arange(len(naturals)))]  # [suit, suiting]

    def winners(self, ranks: Ints, bonus: Ints, weights: Ints) -> Ints:
        """Return `[suiting, multiset]`: the best hold's value, above five bits that break ties.

        `ranks` and `bonus` are the two parts of the pay, summed for each multiset. A bonus is
        never negative, so a value that leaves some of it out does no harm in a maximum.
        """
        plain = exclude_discards(ranks.take(self._nodes))
        plain *= weights
        plain += self._tie_bits
        bonus = exclude_discards(bonus.take(self._suited_nodes))
        best = np.empty((len(self.sizes), plain.shape[1]), np.int64)
        for part in batches(plain.shape[1], _CELLS_AT_ONCE // self._cell_holds.size):
            cells = self._cell_bonuses(bonus[..., part])
            cells *= weights[self._cell_holds]
            self._choose(plain[:, part], cells, out=best[:, part])
        return best

    def _choose(self, plain: Ints, cells: Ints, out: Ints) -> None:
        """Find the best of the holds with no bonus, those in one suit, and those in any."""
        # A hold with no natural card can still make a flush in every suit.
        bare = cells[:, self._bare_cells].take(self._groups, axis=1).sum(axis=1)
        bare += plain[self._wild_holds]
        cells += plain[self._cell_holds]
        self._best_in_groups(cells).take(self._groups, axis=0).max(axis=0, out=out)
        for rival in (plain.max(axis=0), *bare):
            np.maximum(out, rival, out=out)

    def _cell_bonuses(self, sums: Ints) -> Ints:
        """Return `[wild hold, cell, multiset]`, by inclusion and exclusion a rank at a time."""
        inner = sums.shape[-1]
        for copies in self._runs:
            out, held = sums.reshape(-1, 2, 1, inner).swapaxes(0, 1)
            sums = np.concatenate([out, *[out - held] * copies, *[held] * copies], axis=1)
            inner *= 1 + 2 * copies
        return sums.reshape(*self._cell_holds.shape, -1)

    def _best_in_groups(self, cells: Ints) -> Ints:
        """Return `[group, multiset]`: the largest of each group's cells."""
        best = cells.max(axis=0) if len(cells) > 1 else cells
        inner = best.size
        for copies in reversed(self._runs):
            inner //= 1 + 2 * copies
            best = best.reshape(-1, 1 + 2 * copies, inner)
            discarded, held = best[:, 1 : 1 + copies], best[:, 1 + copies :]
            np.maximum(discarded, held, out=discarded)
            best = best[:, : 1 + copies]
        return best.reshape(-1, cells.shape[-1])


@lru_cache(maxsize=8)
def shapes_of(supply: tuple[int, ...]) -> list[Shape]:
    """List the shapes of a deck that has `supply[height]` cards of each height."""
    hands = MULTISETS.members[HAND_SIZE]
    hands = hands[:, ways(supply)[MULTISETS.partial :] > 0]
    wilds = (hands == WILD).sum(axis=0)
    rises = (1 << np.arange(HAND_SIZE - 1)) @ (hands[1:] > hands[:-1])
    keys = wilds << HAND_SIZE | rises
    return [Shape(hands[:, keys == key], supply[WILD]) for key in sorted(set(keys.tolist()))]


@lru_cache(maxsize=16)
def ways(supply: tuple[int, ...]) -> Ints:
    """Count the sets of cards that make each node of `MULTISETS`."""
    stock = np.array(supply)
    levels = [np.ones(1, np.int64)]
    for members, parents in zip(MULTISETS.members[1:], MULTISETS.parents[1:], strict=True):
        copies = (members == members[-1]).sum(axis=0)
        levels.append(levels[-1][parents[-1]] * (stock[members[-1]] - copies + 1) // copies)
    return np.concatenate(levels)


def _sums(choices: Iterable[list[int]]) -> Ints:
    """Add up one item from each list, in every way. The first list varies fastest."""
    sums = [0]
    for items in choices:
        sums = [total + item for item in items for total in sums]
    return np.array(sums)


@cache
def _suitings(ranks: tuple[int, ...]) -> tuple[list[tuple[int, ...]], Ints]:
    """Find the really different ways to give suits to these ranks, and how often each occurs."""
    examples: dict[tuple[int, ...], tuple[int, ...]] = {}
    counts: Counter[tuple[int, ...]] = Counter()
    for suits in _groupings(len(ranks)):
        holdings = [0] * len(SUITS)
        for rank, suit in zip(ranks, suits, strict=True):
            holdings[suit] |= 1 << rank
        if sum(map(int.bit_count, holdings)) == len(ranks):
            key = tuple(sorted(holdings))
            examples.setdefault(key, suits)
            counts[key] += perm(len(SUITS), len(set(suits)))
    orders = prod(map(factorial, Counter(ranks).values()))
    return [*examples.values()], np.array([*counts.values()], np.int64) // orders


@cache
def _groupings(cards: int) -> list[tuple[int, ...]]:
    """List the ways to group cards by suit (51 for five), naming suits as they first appear."""
    if not cards:
        return [()]
    return [
        (*suits, suit)
        for suits in _groupings(cards - 1)
        for suit in range(min(len(set(suits)) + 1, len(SUITS)))
    ]
