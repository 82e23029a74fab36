"""Every line that a section of a chart might use."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, compress, product
from operator import and_

import numpy as np
from attrs import evolve, frozen

from vp_engine.charts.deals import SUITINGS, UNFIT, SectionDeals, nodes_of, ranks_of
from vp_engine.charts.families import Family, HoldFamilies
from vp_engine.charts.lines import ANY, HoldKind, Ranks
from vp_engine.charts.terms import Term, in_suits, joined, length_to_learn
from vp_engine.poker.cards import SUITS
from vp_engine.solver.counting.masks import Flags, Ints
from vp_engine.solver.hold_kinds import spelt, wild_noun

LINE_EFFORT = 100

_LONGEST_LINE = 72
_JOINED_EFFORT = 2  # A made hand adds a word or two to a line that is there already.
_SUIT_EFFORT = 20
_NO_ACE = "no ace"


@frozen(eq=False)
class Candidates:
    """The lines on offer for one family of holds, the first of which covers them all.

    Line `i` reads `texts[i]`, and covers the holds with the nodes `nodes[covers[i]]`.
    """

    whole: HoldKind
    nodes: Ints
    texts: Sequence[str]
    efforts: Ints
    covers: Flags

    def joins(self, index: int) -> bool:
        """Tell whether a line is a made hand that can share a line with others."""
        return bool(self.efforts[index] < LINE_EFFORT // 2)

    def keep(self, index: int) -> HoldKind:
        """Return the holds that a line covers."""
        if not index:
            return self.whole
        nodes = self.nodes[self.covers[index]].tolist()
        return evolve(self.whole, ranks=tuple(map(ranks_of, nodes)))


def candidates_for(section: SectionDeals) -> Iterator[Candidates]:
    """Offer the families that it takes to name every best hold. The first fits every deal."""
    bests = np.flatnonzero(section.losses == 0)
    codes, deals = section.deals.codes.take(bests), bests % len(section.deals)
    ever_best = np.flatnonzero(np.bincount(codes))
    unnamed = np.ones(len(section.deals), np.bool_)
    for place, (family, ending) in enumerate(_families(section)):
        whole = _whole(family)
        lookup = section.holds.nodes_by_code(whole)
        named = deals[lookup.take(codes) != UNFIT]
        if not place or len(named):
            unnamed[named] = False
            codes, deals = codes[unnamed[deals]], deals[unnamed[deals]]
            nodes = np.flatnonzero(np.bincount(lookup[ever_best])[:UNFIT])
            useful = list(map(ranks_of, nodes.tolist()))
            candidates = _candidates(section, family, whole, useful, ending)
            yield candidates
            yield from _by_suit(candidates, section.holds.like_suits)
        if not len(deals):
            return


def _families(section: SectionDeals) -> Iterator[tuple[Family, str]]:
    for kept in range(section.wilds, -1, -1):
        thrown = spelt(section.wilds - kept, wild_noun(section.game))
        for family in HoldFamilies(section.game, kept).families():
            if family.members:
                throws = kept < section.wilds and family.keep.cards
                yield family, f", discarding {thrown}" if throws else ""


def _whole(family: Family) -> HoldKind:
    """Describe a whole family, listing its ranks only if they matter."""
    keep = family.keep
    if keep.row or keep.cards - keep.wilds < 2:
        return keep
    return evolve(keep, ranks=tuple(sorted(family.members, key=lambda ranks: ranks[::-1])))


def _candidates(
    section: SectionDeals, family: Family, whole: HoldKind, useful: Sequence[Ranks], ending: str
) -> Candidates:
    nodes = np.sort(nodes_of(family.members, whole.wilds))
    nodes = nodes[np.isin(nodes, section.holds.codes(whole) // SUITINGS, kind="table")]
    members = list(map(ranks_of, nodes.tolist()))
    worthwhile = _bits(Term("", set(useful).__contains__), members)
    everything = (1 << len(members)) - 1
    easiest: dict[int, tuple[int, int, str]] = {}
    for bits, effort, name, detail in _phrases(family, members, useful):
        if bits != everything and 2 * (bits & worthwhile).bit_count() <= bits.bit_count():
            continue
        if detail and bits in easiest and easiest[bits][0] < LINE_EFFORT + effort:
            continue  # Most phrases lose to an easier one, and are slow to put into words.
        words = f"{name} with {joined(detail, family.high)}" if detail else name
        if bits == everything or length_to_learn(words) <= _LONGEST_LINE:
            base = _JOINED_EFFORT if words in family.made and not ending else LINE_EFFORT
            rival = (base + effort, length_to_learn(words), words + ending)
            easiest[bits] = min(easiest.get(bits, rival), rival)
    efforts, _, texts = zip(*easiest.values(), strict=True)
    covers = np.array([_unpack(bits, len(members)) for bits in easiest])
    return Candidates(whole, nodes, texts, np.array(efforts, np.int64), covers)


def _phrases(
    family: Family, members: Sequence[Ranks], useful: Sequence[Ranks]
) -> Iterator[tuple[int, int, str, Sequence[Term]]]:
    """Yield the members that each phrase covers, a bit for each; its effort, name and details."""
    aspects = [[(_bits(term, members), term) for term in aspect] for aspect in family.aspects]
    details = [
        (reduce(and_, (bits for bits, _ in detail), -1), [term for _, term in detail])
        for count in range(4)
        for chosen in combinations(aspects, count)
        for detail in product(*chosen)
        if count < 3 or detail[-1][1].words == _NO_ACE
    ]
    for name in family.names:
        named = _bits(name, members)
        for narrower, terms in details:
            if bits := named & narrower:
                yield bits, name.effort + sum(term.effort for term in terms), name.words, terms
    for term in family.pick_out(useful):
        yield _bits(term, members), term.effort, term.words, ()


def _by_suit(candidates: Candidates, like_suits: Sequence[str]) -> Iterator[Candidates]:
    """Offer a suited family again for each suit that the game treats in its own way."""
    whole = candidates.whole
    single = whole.suits == ANY and whole.cards - whole.wilds == 1
    if len(like_suits) > 1 and (whole.suits == SUITS or single):
        for suits in like_suits:
            texts = [f"{text}, {in_suits(suits)}" for text in candidates.texts]
            short = [True, *(length_to_learn(text) <= _LONGEST_LINE for text in texts[1:])]
            efforts, covers = candidates.efforts[short] + _SUIT_EFFORT, candidates.covers[short]
            keep = evolve(whole, suits=suits)
            yield Candidates(keep, candidates.nodes, list(compress(texts, short)), efforts, covers)


def _bits(term: Term, members: Sequence[Ranks]) -> int:
    return int.from_bytes(np.packbits(list(map(term.test, members)), bitorder="little"), "little")


def _unpack(bits: int, count: int) -> Flags:
    packed = np.frombuffer(bits.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").astype(np.bool_)
