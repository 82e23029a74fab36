"""The words that narrow a family of holds down to a line: "with one gap", "with no ace"."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations

from attrs import frozen

from vp_engine.charts.lines import Ranks
from vp_engine.poker import cards
from vp_engine.poker.cards import ACE, HAND_SIZE, JACK, RANKS, SUIT_NAMES, TEN, rank_plural
from vp_engine.solver.hold_kinds import NUMBERS, spelt
from vp_engine.text import listed

LOW_ACE = RANKS.start - 1

_FOR_CLARITY = re.compile("exactly |other |natural ")


@frozen
class Term:
    """Some words, and a test of the holds that they describe.

    `effort` is what they add to the work of learning a line, which is 100 for the line itself.
    """

    words: str
    test: Callable[[Ranks], bool]
    effort: int = 0
    rank: int | None = None
    """The rank that the words ask for, if they ask for one."""
    others: str = ""
    """For a count of high cards, the words for the rest once one of them has been named."""


def joined(terms: Sequence[Term], high: frozenset[int]) -> str:
    """List terms, leaving no doubt whether a high card that is named is also counted."""
    named = next((term for term in terms if term.rank in high), None)
    counted = next((term for term in terms if term.others), None)
    if not (named and counted):
        return listed(term.words for term in terms)
    rest = (term.words for term in terms if term not in (named, counted))
    return listed((named.words, counted.others, *rest))


def length_to_learn(words: str) -> int:
    """Count a line's letters, but not those of the words that only remove doubt."""
    return len(_FOR_CLARITY.sub("", words))


def figure(rank: int) -> str:
    """Return "10" for a ten and "J" for a jack."""
    return str(rank) if rank <= TEN else cards.rank_letter(rank)


def noun(rank: int) -> str:
    """Return "8" for an eight and "jack" for a jack."""
    return str(rank) if rank < JACK else cards.rank_name(rank)


def one(words: str) -> str:
    """Return "a jack" or "an 8"."""
    return f"{'an' if words.startswith(('a', '8')) else 'a'} {words}"


def in_suits(suits: str) -> str:
    """Return "in clubs or diamonds", or "outside spades"."""
    others = [name for suit, name in SUIT_NAMES.items() if suit not in suits]
    if len(others) == 1:
        return f"outside {others[0]}"
    return f"in {listed((SUIT_NAMES[suit] for suit in suits), 'or')}"


@cache
def dashed(ranks: Ranks) -> str:
    """Return "10-J-Q" or "A-2-3"."""
    return "-".join(figure(ACE if rank == LOW_ACE else rank) for rank in in_line(ranks))


@cache
def in_line(ranks: Ranks) -> Ranks:
    """Put ranks in the order of a straight, counting the ace as low if it has to be."""
    *others, top = ranks
    if top == ACE and others and max(others) <= HAND_SIZE and len(set(others)) == len(others):
        return (LOW_ACE, *others)
    return ranks


def has_low_ace(ranks: Ranks) -> bool:
    """Tell whether ranks are a draw to A-2-3-4-5, with the ace."""
    return bool(ranks) and in_line(ranks)[0] == LOW_ACE


def gaps(ranks: Ranks) -> int:
    """Count the ranks that are missing between the lowest and the highest."""
    line = in_line(ranks)
    return line[-1] - line[0] + 1 - len(line)


def spans(ranks: Sequence[int]) -> Iterator[range]:
    """List the runs of three ranks or more that begin and end with one of these."""
    return (range(low, top + 1) for low, top in combinations(sorted(ranks), 2) if top > low + 1)


def about_gaps(most: int) -> list[Term]:
    """Describe straight draws by their gaps."""
    return _counting("gap", gaps, most)


def about_high_cards(high: frozenset[int], most: int) -> list[Term]:
    """Describe holds by their number of high cards."""
    if not high:
        return []
    return _counting("high card", lambda ranks: len(high.intersection(ranks)), most, nameable=True)


def about_balance(high: frozenset[int]) -> list[Term]:
    """Describe straight flush draws as players class them: a high card makes up for a gap."""

    def spare(ranks: Ranks) -> int:
        return gaps(ranks) - len(high.intersection(ranks))

    terms = [
        Term("no more gaps than high cards", lambda ranks: spare(ranks) <= 0, 35),
        Term("one more gap than high cards", lambda ranks: spare(ranks) == 1, 40),
    ]
    return terms if high else []


def about_ace() -> list[Term]:
    """Describe holds by whether they have an ace."""
    return _having(ACE, 15)


def about_royal_cards() -> list[Term]:
    """Describe holds by whether they have a certain card from ten to king."""
    return [term for rank in range(TEN, ACE) for term in _having(rank, 22 if rank == TEN else 28)]


def about_height(wilds: int) -> list[Term]:
    """Describe straight draws by their lowest or highest natural card."""
    none = "no natural card" if wilds else "nothing"

    def bounds(rank: int) -> Iterable[Term]:
        yield Term(f"{none} below {one(noun(rank))}", lambda ranks: in_line(ranks)[0] >= rank, 25)
        yield Term(f"{none} above {one(noun(rank))}", lambda ranks: in_line(ranks)[-1] <= rank, 30)

    no_low_ace = Term("no low ace", lambda ranks: not has_low_ace(ranks), 20)
    return [no_low_ace, *(term for rank in RANKS[1:] for term in bounds(rank))]


def about_shape(hands: Sequence[Ranks]) -> list[Term]:
    """Describe draws to some hands by their sets, or by lacking a rank, which leaves four outs."""
    lacking = {
        tuple(sorted(it for it in hand if it != rank)) for hand in hands for rank in set(hand)
    }
    return [
        Term("a new rank to draw", lacking.__contains__, 20),
        Term("three of a kind", lambda ranks: max(map(ranks.count, ranks)) == 3, 15),
        Term("two pair", lambda ranks: set(map(ranks.count, ranks)) == {2}, 15),
    ]


def group_of(size: int) -> str:
    """Return "a pair of" or "three", to go before a rank."""
    return "a pair of" if size == 2 else NUMBERS[size]


def about_ranks(lead: str, useful: Sequence[Ranks]) -> Iterator[Term]:
    """Offer "three aces", "a pair of jacks to kings" and their like."""
    ranks = [member[0] for member in useful]
    for span in spans(ranks):
        words = f"{lead} {rank_plural(span[0])} to {rank_plural(span[-1])}"
        yield Term(words, set(span).issuperset, 20)
    for length in (1, 2):
        for chosen in combinations(ranks, length):
            words = f"{lead} {listed(map(rank_plural, chosen), 'or')}"
            yield Term(words, set(chosen).issuperset, 12 * length)


def about_kickers(size: int, useful: Sequence[Ranks]) -> Iterator[Term]:
    """Offer "three aces with a 2, 3 or 4", joining the ranks that want the same kickers."""

    def split(ranks: Ranks) -> tuple[int, int]:
        return max(ranks, key=ranks.count), min(ranks, key=ranks.count)

    def term(ranks: Sequence[int], kickers: set[int]) -> Term:
        group = f"{group_of(size)} {listed(map(rank_plural, ranks), 'or')}"
        words = f"{group} with a kicker of {listed(map(figure, sorted(kickers)), 'or')}"
        return Term(words, lambda held: split(held)[0] in ranks and split(held)[1] in kickers, 20)

    kickers: dict[int, set[int]] = defaultdict(set)
    for rank, kicker in map(split, useful):
        kickers[rank].add(kicker)
    for rank, wanted in kickers.items():
        yield term([rank], wanted)
        alike = [other for other in kickers if kickers[other] | {other} == wanted | {rank}]
        yield term(sorted(alike), set().union(*map(kickers.__getitem__, alike)))
    for kicker in sorted(set().union(*kickers.values())):
        yield term(sorted(rank for rank in kickers if kicker in kickers[rank]), {kicker})


def _having(rank: int, effort: int) -> list[Term]:
    return [
        Term(one(noun(rank)), lambda ranks: rank in ranks, effort, rank),
        Term(f"no {noun(rank)}", lambda ranks: rank not in ranks, effort),
    ]


def _counting(
    thing: str, count: Callable[[Ranks], int], most: int, *, nameable: bool = False
) -> list[Term]:
    """Describe holds by a count. The things are `nameable` if another term may pick one out."""

    def words(least: int, top: int, things: str) -> str:
        if least == top:
            return "exactly " * (0 < top < most) + spelt(top, things)
        return f"{NUMBERS[least]} or more {things}s" if least else f"at most {spelt(top, things)}"

    def between(least: int, top: int, effort: int) -> Term:
        others = words(max(least - 1, 0), top - 1, f"other {thing}") if nameable and top else ""
        named = words(least, top, thing)
        return Term(named, lambda ranks: least <= count(ranks) <= top, effort, others=others)

    terms = []
    for number in range(most + 1):
        terms.append(between(number, number, 15))
        if 0 < number < most:
            terms += [between(0, number, 18), between(number, HAND_SIZE, 16)]
    return terms
