"""Finding a few clauses that tell some deals from others.

A set of deals is a column of 64-bit words, with a bit for each deal.
"""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import chain, combinations

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from vp_engine.charts import lines
from vp_engine.charts.lines import ANY, MIXED, Condition, HoldKind, InOneSuit, OfRanks, Ranks
from vp_engine.charts.terms import dashed, figure, noun, one
from vp_engine.poker.cards import SUITS
from vp_engine.solver.counting.masks import Flags, Floats, Indices, Ints
from vp_engine.solver.hold_kinds import NUMBERS
from vp_engine.text import listed

DealSet = NDArray[np.uint64]

_WORD = 64
_MOST_CLUES = 4
_BEAM = 4
_SLACK = 20  # Letters. The smaller it is, the more a short clause is preferred.
_JOINT = len(", ")


@frozen
class Clause:
    """Words such as "no 9", for conditions that a deal meets, or for one that it does not."""

    words: str
    conditions: tuple[Condition, ...]
    present: bool


def deal_set(marked: Flags) -> DealSet:
    """Pack marks into a set."""
    padded = np.zeros(len(marked) + -len(marked) % _WORD, np.bool_)
    padded[: len(marked)] = marked
    return np.packbits(padded, bitorder="little").view("<u8")


def size_of(deals: DealSet) -> Ints:
    """Count the deals of a set, or of each of several along the later axes."""
    return np.asarray(np.bitwise_count(deals).sum(axis=0, dtype=np.uint32), np.int64)


def contains(deals: DealSet, deal: int) -> bool:
    """Tell whether a set contains a deal."""
    return bool(deals.item(deal // _WORD) >> deal % _WORD & 1)


def all_of(clauses: Sequence[Clause]) -> str:
    """List clauses. Commas would not do: "a 3, a 4 or queen and a 5" can be read two ways."""
    *others, last = (clause.words for clause in clauses)
    return f"{'; '.join(others)}; and {last}" if len(others) > 1 else listed((*others, last))


def flush_penalty(*keeps: HoldKind) -> Sequence[Clause]:
    """Offer clauses about a spare card in the suit of the first of these holds to have one."""
    for keep in keeps:
        naturals = keep.cards - keep.wilds
        if naturals == 1 and len(keep.ranks) != 1:
            break  # A reader could not tell which lone card was meant.
        if naturals == 1 or keep.suits not in (ANY, MIXED):
            suits = SUITS if keep.suits == ANY else keep.suits
            condition = InOneSuit(naturals + 1, keep.ranks, suits)
            return _both(condition, "a flush penalty", "no flush penalty")
    return ()


def the_joker() -> Sequence[Clause]:
    """Offer clauses about whether the joker is among the wild cards dealt."""
    return _both(lines.JokerDealt(), "the joker", "no joker")


def every_rank(ranks: Ranks) -> Sequence[Clause]:
    """Offer the clause that a deal has every one of these ranks, if they are several."""
    conditions = tuple(OfRanks(ranks.count(rank), (rank,)) for rank in sorted(set(ranks)))
    return [Clause("+".join(map(figure, ranks)), conditions, True)] if len(ranks) > 1 else []


class ClauseFinder:
    """Describes a set of deals. It knows which deals each clause is true of."""

    def __init__(self, holdings: Indices, natural_ranks: Ranks) -> None:
        self._holdings = holdings
        self._meeting: dict[Condition, DealSet] = {}
        self._clauses = _common_clauses(natural_ranks)
        self._common = np.column_stack([self._true_of(clause) for clause in self._clauses])
        self._lengths = np.array([len(clause.words) for clause in self._clauses])

    def find(
        self, deal: int, wanted: DealSet, unwanted: DealSet, extra: Sequence[Clause], room: int
    ) -> tuple[list[Clause], DealSet] | None:
        """Find clauses true of `deal`, of as many others of `wanted` as can be, and no `unwanted`.

        Return them and the deals that they cover, unless they would need over `room` letters.
        """
        if not unwanted.any():
            return [], wanted
        extra = [clause for clause in extra if contains(self._true_of(clause), deal)]
        true = np.flatnonzero(self._common[deal // _WORD] & np.uint64(1 << deal % _WORD))
        words = np.flatnonzero(wanted | unwanted)
        columns = [self._true_of(clause)[words] for clause in extra]
        truths = np.column_stack([*columns, self._common[words].take(true, axis=1)])
        lengths = np.r_[*(len(clause.words) for clause in extra), self._lengths[true]] + _JOINT
        # The last joint is "; and ".
        chosen = _narrow(truths, lengths, wanted[words], unwanted[words], room - 2)
        if not chosen:
            return None
        clauses = [*extra, *map(self._clauses.__getitem__, true.tolist())]
        found = sorted(map(clauses.__getitem__, sorted(chosen)), key=lambda it: not it.present)
        return found, np.bitwise_and.reduce([wanted, *map(self._true_of, found)])

    def _true_of(self, clause: Clause) -> DealSet:
        for condition in clause.conditions:
            if condition not in self._meeting:
                self._meeting[condition] = deal_set(condition.met_by(self._holdings))
        meeting = reduce(np.bitwise_and, map(self._meeting.__getitem__, clause.conditions))
        return meeting if clause.present else ~meeting


def _narrow(
    truths: DealSet, lengths: Ints, wanted: DealSet, unwanted: DealSet, room: int
) -> Sequence[int]:
    """Search for the clauses that keep the most wanted deals, two at least, and no others.

    Each round adds a clause to the few most promising lists. It forgets the clauses that help none.
    """
    lists: list[tuple[int, ...]] = [()]
    places = np.arange(len(lengths))
    kept, left, spent = wanted[:, None], unwanted[:, None], np.zeros(1, np.int64)
    best, most = lists[0], 1
    for _ in range(_MOST_CLUES):
        hits, misses = _overlaps(kept, truths), _overlaps(left, truths)
        letters = spent[:, None] + lengths[places]
        hits *= (letters <= room) & (misses < size_of(left)[:, None])
        row, clause = divmod(int(np.where(misses, 0, hits * room - letters).argmax()), len(places))
        if not misses[row, clause] and hits[row, clause] > most:
            best, most = (*lists[row], int(places[clause])), int(hits[row, clause])
        hopeful = hits > most
        if not hopeful.any():
            break
        promise = hopeful * hits * hits / (hits + misses + 1) / (letters + _SLACK)
        rows, clauses = np.divmod(_largest(promise.ravel()), len(places))
        lists = [(*lists[row], int(at)) for row, at in zip(rows, places[clauses], strict=True)]
        kept, left = (deals[:, rows] & truths[:, clauses] for deals in (kept, left))
        helpful = np.flatnonzero(hopeful.any(axis=0))
        spent, truths, places = letters[rows, clauses], truths.take(helpful, 1), places[helpful]
    return best


def _overlaps(deals: DealSet, truths: DealSet) -> Ints:
    """Return `[set, clause]`: how many deals of each set each clause is true of."""
    words = np.flatnonzero(deals.any(axis=1))
    return size_of(deals[words, :, None] & truths[words, None])


def _largest(scores: Floats) -> list[int]:
    """Take the places of the few largest positive scores. This is far quicker than sorting."""
    places: list[int] = []
    while len(places) < _BEAM and scores[place := int(scores.argmax())]:
        places.append(place)
        scores[place] = 0
    return places


def _both(condition: Condition, present: str, absent: str) -> tuple[Clause, Clause]:
    return Clause(present, (condition,), True), Clause(absent, (condition,), False)


@cache
def _common_clauses(naturals: Ranks) -> Sequence[Clause]:
    return list(chain(*_rank_clauses(naturals), *_suit_clauses(naturals)))


def _rank_clauses(naturals: Ranks) -> Iterator[tuple[Clause, Clause]]:
    for length in (1, 2):
        for ranks in combinations(naturals, length):
            words = listed(map(noun, ranks), "or")
            yield _both(OfRanks(1, ranks), one(words), f"no {words}")
    for rank in naturals:
        yield _both(OfRanks(2, (rank,)), f"two {noun(rank)}s", f"no second {noun(rank)}")
    for low, top in combinations(naturals, 2):
        ranks, words = tuple(range(low, top + 1)), f"{figure(low)} to {figure(top)}"
        if len(ranks) > 2:
            yield _both(OfRanks(1, ranks), one(words), f"no {words}")
        for least in range(2, 5):
            more = f"{NUMBERS[least]} or more of {words}"
            yield _both(OfRanks(least, ranks), more, f"at most {NUMBERS[least - 1]} of {words}")


def _suit_clauses(naturals: Ranks) -> Iterator[tuple[Clause, Clause]]:
    yield _both(lines.SuitsDealt(3), "three or more suits", "at most two suits")
    yield _both(lines.SuitsDealt(4), "all four suits", "a suit missing")
    for least in range(2, 5):
        words = f"{NUMBERS[least]} of a suit"
        yield _both(InOneSuit(least), words, f"no {words}")
        for rank in naturals:
            words = f"{NUMBERS[least]} in the {noun(rank)}'s suit"
            yield _both(InOneSuit(least, ((rank,),)), words, f"no {words}")
    for ranks in combinations(naturals, 2):
        words = f"suited {dashed(ranks)}"
        yield _both(InOneSuit(2, (ranks,)), words, f"no {words}")
