"""The families of holds that players have names for, such as "three to a royal flush"."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, combinations_with_replacement, permutations
from math import comb
from statistics import mode

from attrs import evolve, frozen

from vp_engine.charts import terms
from vp_engine.charts.lines import ANY, MIXED, HoldKind, Ranks
from vp_engine.charts.terms import Term, dashed, noun, one
from vp_engine.draw.game import DrawGame
from vp_engine.draw.patterns import of_a_kind
from vp_engine.draw.paytable import Row
from vp_engine.poker.cards import HAND_SIZE, SUITS, TEN, rank_plural
from vp_engine.poker.ranking import STRAIGHTS
from vp_engine.solver import hold_kinds
from vp_engine.solver.hold_kinds import NUMBERS, high_ranks, row_words, spelt, wild_noun
from vp_engine.text import listed

_FAMILIAR = -1  # "Low pair" reads better than "any pair", even where both would do.
_LONGEST_LIST = 4
_MOST_LISTS = 400


@frozen
class Family:
    """Holds of one kind, and the ways to speak of some of them.

    The first of `names` covers them all. A name may take a term from each of two `aspects`.
    `pick_out` offers phrases for particular ranks, given those that are ever worth holding.
    Those of its names that are `made` hands may share a line with others.
    """

    keep: HoldKind
    members: Sequence[Ranks]
    names: Sequence[Term]
    aspects: Sequence[Sequence[Term]] = ()
    pick_out: Callable[[Sequence[Ranks]], Iterable[Term]] = lambda _: ()
    made: Sequence[str] = ()
    high: frozenset[int] = frozenset()


class HoldFamilies:
    """The families of holds that keep a certain number of wild cards."""

    def __init__(self, game: DrawGame, wilds: int) -> None:
        self._game = game
        self._wilds = wilds
        self._high = high_ranks(game)
        self.ranks = sorted({card.rank for card in game.deck if card not in game.wild})
        self._room = HAND_SIZE - wilds
        self._wild_cards = wild_noun(game) if wilds == 1 else spelt(wilds, wild_noun(game))

    def families(self) -> Iterator[Family]:
        """List the families, those that players would think of first coming first."""
        yield self.bare()
        draws = range(self._room - 1, 1, -1)
        yield from map(self._of_a_kind, draws)
        if not self._wilds:
            yield self._two_pair()
        if self._room:
            yield from self._wider(self._room)
            yield from map(self._paid_as, self._game.rows)
        for kind in (self._royal, self._straight_flush, self._flush, self._unsuited, self._run):
            yield from map(kind, draws)
        if self._room > 1:
            yield self._single()
        if self._room > 2:
            yield from self._wider(self._room - 1)
        for naturals in draws:
            if naturals > 2:
                yield self._with_kicker(naturals - 1)
            yield from (self._towards(row, naturals) for row in self._game.rows)

    def bare(self) -> Family:
        """Keep no natural card. This fits every deal."""
        name = f"{self._wild_cards} alone" if self._wilds else "discard everything"
        return Family(self._keep(0), [()], [_all(name)])

    def by_ranks(self, ranks: Ranks, suits: str) -> str:
        """Name a hold by its very ranks: "suited 10-J"."""
        if len(ranks) > 1 and len(set(ranks)) == 1:
            return f"{terms.group_of(len(ranks) + self._wilds)} {rank_plural(ranks[0])}"
        return self._listing([ranks], suits)

    def _keep(self, naturals: int, suits: str = ANY, row: str | None = None) -> HoldKind:
        return HoldKind(naturals + self._wilds, self._wilds, suits, row=row)

    def _of_a_kind(self, copies: int) -> Family:
        size = copies + self._wilds
        names = [_all("one pair" if size == 2 else f"{NUMBERS[size]} of a kind")]
        if size == 2 and self._high:
            names.append(Term("high pair", lambda ranks: ranks[0] in self._high, _FAMILIAR))
            names.append(Term("low pair", lambda ranks: ranks[0] not in self._high, _FAMILIAR))
        members = [(rank,) * copies for rank in self.ranks]
        by_rank = partial(terms.about_ranks, terms.group_of(size))
        made = [names[0].words if size > 2 else "high pair"]
        return Family(self._keep(copies), members, names, (), by_rank, made)

    def _two_pair(self) -> Family:
        members = [(low, low, top, top) for low, top in combinations(self.ranks, 2)]
        return Family(self._keep(4), members, [_all("two pair")], made=["two pair"])

    def _paid_as(self, row: Row) -> Family:
        name, cores = row_words(row), row.pattern.cores
        if not row.pattern.suits and any(len(core) < HAND_SIZE for core in cores):
            name += " (all five cards)"
        members = list(combinations_with_replacement(self.ranks, self._room))
        keep = self._keep(self._room, row=row.name)
        if row.pattern != of_a_kind(HAND_SIZE):
            return Family(keep, members, [_all(name)], made=[name])
        by_rank = partial(terms.about_ranks, f"{name}:")
        return Family(keep, members, [_all(name)], (), by_rank, made=[name])

    def _royal(self, naturals: int) -> Family:
        members = list(combinations([rank for rank in self.ranks if rank >= TEN], naturals))
        names = [_all(self._to(naturals, "a royal flush"))]
        if naturals == 2 and not self._wilds and self._high and min(self._high) >= TEN:
            names.append(Term("two suited high cards", self._high.issuperset, _FAMILIAR))
        aspects = [self._high_cards(naturals), terms.about_royal_cards(), terms.about_ace()]
        return self._draw(naturals, SUITS, members, names, aspects)

    def _straight_flush(self, naturals: int) -> Family:
        members = [ranks for ranks in self._connected(naturals) if ranks[0] < TEN]
        names = self._straight_names(naturals, "straight flush")
        return self._draw(naturals, SUITS, members, names, self._straight_aspects(naturals))

    def _flush(self, naturals: int) -> Family:
        members = sorted({*combinations(self.ranks, naturals)} - {*self._connected(naturals)})
        names = [_all(self._to(naturals, "a flush"))]
        aspects = [self._high_cards(naturals), terms.about_royal_cards(), terms.about_ace()]
        return self._draw(naturals, SUITS, members, names, aspects)

    def _unsuited(self, naturals: int) -> Family:
        members = list(combinations(sorted(self._high), naturals))
        names = [_all(self._beside_wilds(spelt(naturals, "unsuited high card")))]
        return self._draw(naturals, MIXED, members, names, [terms.about_ace()])

    def _run(self, naturals: int) -> Family:
        names = self._straight_names(naturals, "straight")
        aspects = self._straight_aspects(naturals)
        return self._draw(naturals, MIXED, self._connected(naturals), names, aspects)

    def _single(self) -> Family:
        names = [_all(self._beside_wilds("any one card"))]
        if self._high:
            words = self._beside_wilds("one high card")
            names.append(Term(words, self._high.issuperset, _FAMILIAR))

        def by_rank(useful: Sequence[Ranks]) -> Iterator[Term]:
            for span in terms.spans([rank for (rank,) in useful]):
                words = f"one card from {noun(span[0])} to {noun(span[-1])}"
                yield Term(self._beside_wilds(words), set(span).issuperset, 35)
            yield from self._lists(ANY, useful)

        return Family(self._keep(1), [(rank,) for rank in self.ranks], names, (), by_rank)

    def _towards(self, row: Row, naturals: int) -> Family:
        """Draw to a row that has no family above, such as a plugin's own."""
        cores = [sorted(core) for core in row.pattern.cores if len(core) == HAND_SIZE]
        parts = {part for core in cores for part in combinations(core, naturals)}
        members = sorted(filter(set(self.ranks).issuperset, parts))
        names = [_all(self._to(naturals, row_words(row)))]
        paired = [
            Term("a pair or better", lambda ranks: len(set(ranks)) < len(ranks), 15),
            Term("no pair", lambda ranks: len(set(ranks)) == len(ranks), 15),
        ]
        aspects = [paired, self._high_cards(naturals), terms.about_ace()]
        return self._draw(naturals, row.pattern.suits or ANY, members, names, aspects)

    def _wider(self, naturals: int) -> Iterator[Family]:
        """Make or draw to the hands that a feature adds. One is "of" its commonest rank."""
        for called, hands in hold_kinds.wider_hands(self._game).items():
            parts: dict[int, set[Ranks]] = defaultdict(set)
            for hand in hands:
                every = combinations(sorted(hand), naturals)
                parts[mode(hand)].update(filter(set(self.ranks).issuperset, every))
            members = sorted(set().union(*parts.values()))
            is_made = naturals == self._room
            names = [_all(called if is_made else self._to(naturals, called))]
            for term in terms.about_ranks(f"{names[0].words} of", [(it,) for it in sorted(parts)]):
                covered = set().union(*(parts[rank] for rank in parts if term.test((rank,))))
                names.append(evolve(term, test=covered.__contains__))
            if is_made:
                yield Family(self._keep(naturals), members, names, made=[called])
            else:
                aspects = [terms.about_shape(hands), terms.about_ace()]
                yield self._draw(naturals, ANY, members, names, aspects)

    def _with_kicker(self, copies: int) -> Family:
        size = copies + self._wilds
        pairs = permutations(self.ranks, 2)
        members = [tuple(sorted([rank] * copies + [kicker])) for rank, kicker in pairs]
        name = f"{'a pair' if size == 2 else f'{NUMBERS[size]} of a kind'} with a kicker"
        by_kicker = partial(terms.about_kickers, size)
        return Family(self._keep(copies + 1), members, [_all(name)], (), by_kicker)

    def _draw(
        self,
        naturals: int,
        suits: str,
        members: Sequence[Ranks],
        names: Sequence[Term],
        aspects: Sequence[Sequence[Term]],
    ) -> Family:
        keep = self._keep(naturals, suits)
        return Family(keep, members, names, aspects, partial(self._lists, suits), high=self._high)

    def _to(self, naturals: int, goal: str) -> str:
        return f"{NUMBERS[naturals + self._wilds]} to {goal}"

    def _beside_wilds(self, words: str) -> str:
        return f"{self._wild_cards} with {words}" if self._wilds else words

    def _high_cards(self, naturals: int) -> list[Term]:
        return terms.about_high_cards(self._high, naturals)

    def _connected(self, naturals: int) -> list[Ranks]:
        choices = combinations(self.ranks, naturals)
        return [ranks for ranks in choices if hold_kinds.straights_through(frozenset(ranks))]

    def _straight_names(self, naturals: int, goal: str) -> list[Term]:
        names = [_all(self._to(naturals, f"a {goal}"))]
        if naturals == HAND_SIZE - 1:
            names.append(Term(self._to(naturals, f"an open {goal}"), self._is_open, _FAMILIAR))
            inside = self._to(naturals, f"an inside {goal}")
            names.append(Term(inside, lambda ranks: not self._is_open(ranks), _FAMILIAR))
        return names

    def _is_open(self, ranks: Ranks) -> bool:
        natural = filter(set(self.ranks).issuperset, STRAIGHTS)
        return sum(map(set(ranks).issubset, natural)) > 1

    def _straight_aspects(self, naturals: int) -> list[list[Term]]:
        aspects = [self._high_cards(naturals), terms.about_height(self._wilds), terms.about_ace()]
        if naturals == HAND_SIZE - 1:
            return aspects
        return [terms.about_gaps(HAND_SIZE - naturals) + terms.about_balance(self._high), *aspects]

    def _lists(self, suits: str, useful: Sequence[Ranks]) -> Iterator[Term]:
        for length in range(1, _LONGEST_LIST + 1):
            if comb(len(useful), length) > _MOST_LISTS:
                return
            for chosen in combinations(useful, length):
                effort = 4 * length * (1 + len(chosen[0]))
                yield Term(self._listing(chosen, suits), chosen.__contains__, effort)

    def _listing(self, choices: Sequence[Ranks], suits: str) -> str:
        first = choices[0]
        if len(first) == 1:
            return self._beside_wilds(one(listed((noun(rank) for (rank,) in choices), "or")))
        words = listed(map(dashed, choices), "or")
        if suits != ANY:
            words = f"{'unsuited' if suits == MIXED else 'suited'} {words}"
        elif len(set(first)) == len(first):
            words = f"{words} in any suits"
        return self._beside_wilds(words)


def _all(words: str) -> Term:
    return Term(words, lambda _: True)
