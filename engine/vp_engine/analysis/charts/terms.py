"""The words that narrow a family of holds down to a line: "with one gap", "with no ace"."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from attrs import frozen

from vp_engine.analysis.charts.conditions import Ranks
from vp_engine.analysis.hold_kinds import NUMBERS, spelt
from vp_engine.poker.cards import (
    ACE,
    HAND_SIZE,
    JACK,
    RANKS,
    SUIT_NAMES,
    TEN,
    rank_letter,
    rank_name,
)
from vp_engine.text import listed

LOW_ACE = RANKS.start - 1


@frozen
class Term:
    """Some words, and a test of the holds that they describe.

    `effort` is what they add to the work of learning a line, which is 100 for the line itself.
    """

    words: str
    test: Callable[[Ranks], bool]
    effort: int = 0


def figure(rank: int) -> str:
    """Return "10" for a ten and "J" for a jack."""
    return str(rank) if rank <= TEN else rank_letter(rank)


def noun(rank: int) -> str:
    """Return "8" for an eight and "jack" for a jack."""
    return str(rank) if rank < JACK else rank_name(rank)


def one(words: str) -> str:
    """Return "a jack" or "an 8"."""
    return f"{'an' if words.startswith(('a', '8')) else 'a'} {words}"


def in_suits(suits: str) -> str:
    """Return "in clubs or diamonds", or "outside spades"."""
    others = [name for suit, name in SUIT_NAMES.items() if suit not in suits]
    if len(others) == 1:
        return f"outside {others[0]}"
    return f"in {listed((SUIT_NAMES[suit] for suit in suits), 'or')}"


def dashed(ranks: Ranks) -> str:
    """Return "10-J-Q" or "A-2-3"."""
    return "-".join(figure(ACE if rank == LOW_ACE else rank) for rank in in_line(ranks))


def in_line(ranks: Ranks) -> Ranks:
    """Put ranks in the order of a straight, counting the ace as low if it has to be."""
    *others, top = ranks
    if top == ACE and others and max(others) <= HAND_SIZE and len(set(others)) == len(others):
        return (LOW_ACE, *others)
    return ranks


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
    return _counting("high card", lambda ranks: len(high.intersection(ranks)), most) if high else []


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


def about_height() -> list[Term]:
    """Describe straight draws by their lowest or highest card."""

    def bounds(rank: int) -> Iterable[Term]:
        yield Term(f"nothing below {one(noun(rank))}", lambda ranks: in_line(ranks)[0] >= rank, 25)
        yield Term(f"nothing above {one(noun(rank))}", lambda ranks: in_line(ranks)[-1] <= rank, 30)

    no_low_ace = Term("no low ace", lambda ranks: in_line(ranks)[0] != LOW_ACE, 20)
    return [no_low_ace, *(term for rank in RANKS[1:] for term in bounds(rank))]


def _having(rank: int, effort: int) -> list[Term]:
    return [
        Term(one(noun(rank)), lambda ranks: rank in ranks, effort),
        Term(f"no {noun(rank)}", lambda ranks: rank not in ranks, effort),
    ]


def _counting(thing: str, count: Callable[[Ranks], int], most: int) -> list[Term]:
    def around(number: int) -> Iterable[Term]:
        exactly = spelt(number, thing)
        yield Term(exactly, lambda ranks: count(ranks) == number, 15)
        if 0 < number < most:
            yield Term(f"at most {exactly}", lambda ranks: count(ranks) <= number, 18)
            more = f"{NUMBERS[number]} or more {thing}s"
            yield Term(more, lambda ranks: count(ranks) >= number, 16)

    return [term for number in range(most + 1) for term in around(number)]
