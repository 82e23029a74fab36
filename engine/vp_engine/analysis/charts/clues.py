"""Finding a few clues that tell some deals from others.

A set of deals is a row of 64-bit words, with a bit for each deal.
"""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import combinations

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from vp_engine.analysis.charts.lines import ANY, MIXED, Keep
from vp_engine.analysis.charts.signs import Bools, InOneSuit, OfRanks, Ranks, Sign, SuitsDealt
from vp_engine.analysis.charts.terms import dashed, figure, noun, one
from vp_engine.analysis.counting.masks import Indices, Ints
from vp_engine.analysis.hold_kinds import NUMBERS
from vp_engine.poker.cards import RANKS, SUITS
from vp_engine.text import listed

DealSet = NDArray[np.uint64]

_WORD = 64
_MOST_CLUES = 4
_BEAM = 4
_SLACK = 20  # Letters. The smaller it is, the more a short clue is preferred.
_JOINT = len(", ")


@frozen
class Clue:
    """Signs that a deal shows, or one that it lacks."""

    words: str
    signs: tuple[Sign, ...]
    present: bool


def deal_set(marked: Bools) -> DealSet:
    """Pack marks into a set."""
    padded = np.zeros(len(marked) + -len(marked) % _WORD, np.bool_)
    padded[: len(marked)] = marked
    return np.packbits(padded, bitorder="little").view("<u8")


def size_of(deals: DealSet) -> Ints:
    """Count the deals of a set, or of each of several."""
    return np.asarray(np.bitwise_count(deals).sum(axis=-1, dtype=np.int64))


def contains(deals: DealSet, deal: int) -> Bools:
    """Tell whether a set, or each of several, contains a deal."""
    return np.asarray(deals[..., deal // _WORD] & np.uint64(1 << deal % _WORD) != 0)


def flush_penalty(*keeps: Keep) -> Sequence[Clue]:
    """Offer clues about a spare card in the suit of the first of these holds that has one suit."""
    for keep in keeps:
        naturals = keep.cards - keep.wilds
        if naturals == 1 and len(keep.ranks) != 1:
            break  # A reader could not tell which lone card was meant.
        if naturals == 1 or keep.suits not in (ANY, MIXED):
            sign = InOneSuit(naturals + 1, keep.ranks, SUITS if keep.suits == ANY else keep.suits)
            return _both(sign, "a flush penalty", "no flush penalty")
    return ()


def very_ranks(ranks: Ranks) -> Sequence[Clue]:
    """Offer the clue that a deal has every one of these ranks, if they are several."""
    signs = tuple(OfRanks(ranks.count(rank), (rank,)) for rank in sorted(set(ranks)))
    return [Clue("+".join(map(figure, ranks)), signs, True)] if len(ranks) > 1 else []


class Detective:
    """Knows which of some deals bear out each clue."""

    def __init__(self, holdings: Indices) -> None:
        self._holdings = holdings
        self._showing: dict[Sign, DealSet] = {}
        self._common = np.array([self._bearing(clue) for clue in _common_clues()])

    def explain(
        self, deal: int, wanted: DealSet, unwanted: DealSet, extra: Sequence[Clue], room: int
    ) -> tuple[list[Clue], DealSet] | None:
        """Find clues that hold for `deal`, as many others of `wanted` as can be, and no `unwanted`.

        Return them and the deals that they cover, unless they would need over `room` letters.
        """
        if not unwanted.any():
            return [], wanted
        extra = [clue for clue in extra if contains(self._bearing(clue), deal)]
        true = np.flatnonzero(contains(self._common, deal))
        clues = [*extra, *map(_common_clues().__getitem__, true.tolist())]
        words = np.flatnonzero(wanted | unwanted)
        rows = [self._bearing(clue)[words] for clue in extra]
        bearing = np.vstack([*rows, self._common.take(words, axis=1)[true]])
        lengths = np.array([len(clue.words) for clue in clues]) + _JOINT
        # The last joint is " and ".
        chosen = _narrow(bearing, lengths, wanted[words], unwanted[words], room - 1)
        if not chosen:
            return None
        found = sorted(
            (clues[place] for place in sorted(chosen)), key=lambda clue: not clue.present
        )
        return found, np.bitwise_and.reduce([wanted, *map(self._bearing, found)])

    def _bearing(self, clue: Clue) -> DealSet:
        for sign in clue.signs:
            if sign not in self._showing:
                self._showing[sign] = deal_set(sign.shown_by(self._holdings))
        showing = reduce(np.bitwise_and, map(self._showing.__getitem__, clue.signs))
        return showing if clue.present else ~showing


def _narrow(
    bearing: DealSet, lengths: Ints, wanted: DealSet, unwanted: DealSet, room: int
) -> Sequence[int]:
    """Search for the clues that keep the most wanted deals, two at least, and no others.

    Each round adds a clue to the few most promising lists. It forgets the clues that help none.
    """
    lists: list[tuple[int, ...]] = [()]
    places = np.arange(len(bearing))
    kept, left, spent = wanted[None], unwanted[None], np.zeros(1, np.int64)
    best, most = lists[0], 1
    for _ in range(_MOST_CLUES):
        hits, misses = size_of(kept[:, None] & bearing), size_of(left[:, None] & bearing)
        letters = spent[:, None] + lengths[places]
        hits *= (letters <= room) & (misses < size_of(left)[:, None])
        row, clue = divmod(int(np.where(misses, 0, hits * room - letters).argmax()), len(places))
        if not misses[row, clue] and hits[row, clue] > most:
            best, most = (*lists[row], int(places[clue])), int(hits[row, clue])
        rows, clues = np.nonzero(hits > most)
        if not len(rows):
            break
        promise = (hits * hits / (hits + misses + 1) / (letters + _SLACK))[rows, clues]
        tops, helpful = np.argsort(-promise, kind="stable")[:_BEAM], np.unique(clues)
        rows, clues = rows[tops], clues[tops]
        lists = [(*lists[row], int(clue)) for row, clue in zip(rows, places[clues], strict=True)]
        kept, left = kept[rows] & bearing[clues], left[rows] & bearing[clues]
        spent, bearing, places = letters[rows, clues], bearing[helpful], places[helpful]
    return best


def _both(sign: Sign, present: str, absent: str) -> tuple[Clue, Clue]:
    return Clue(present, (sign,), True), Clue(absent, (sign,), False)


@cache
def _common_clues() -> Sequence[Clue]:
    return [clue for pair in (*_rank_clues(), *_suit_clues()) for clue in pair]


def _rank_clues() -> Iterator[tuple[Clue, Clue]]:
    for length in (1, 2):
        for ranks in combinations(RANKS, length):
            words = listed(map(noun, ranks), "or")
            yield _both(OfRanks(1, ranks), one(words), f"no {words}")
    for rank in RANKS:
        yield _both(OfRanks(2, (rank,)), f"two {noun(rank)}s", f"no second {noun(rank)}")
    for low, top in combinations(RANKS, 2):
        ranks, words = tuple(range(low, top + 1)), f"{figure(low)} to {figure(top)}"
        if len(ranks) > 2:
            yield _both(OfRanks(1, ranks), one(words), f"no {words}")
        for least in range(2, 5):
            more = f"{NUMBERS[least]} or more of {words}"
            yield _both(OfRanks(least, ranks), more, f"at most {NUMBERS[least - 1]} of {words}")


def _suit_clues() -> Iterator[tuple[Clue, Clue]]:
    yield _both(SuitsDealt(3), "three or more suits", "at most two suits")
    yield _both(SuitsDealt(4), "all four suits", "a suit missing")
    for least in range(2, 5):
        words = f"{NUMBERS[least]} of a suit"
        yield _both(InOneSuit(least), words, f"no {words}")
        for rank in RANKS:
            words = f"{NUMBERS[least]} in the {noun(rank)}'s suit"
            yield _both(InOneSuit(least, ((rank,),)), words, f"no {words}")
    for ranks in combinations(RANKS, 2):
        words = f"suited {dashed(ranks)}"
        yield _both(InOneSuit(2, (ranks,)), words, f"no {words}")
