"""The exceptions, mostly about penalty cards, that turn a good chart into a perfect one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

import numpy as np
from attrs import evolve, frozen

from vp_engine.charts import clauses
from vp_engine.charts.clauses import Clause, ClauseFinder, DealSet, contains, deal_set, size_of
from vp_engine.charts.deals import SUITINGS, UNFIT, SectionDeals, ranks_of
from vp_engine.charts.families import HoldFamilies
from vp_engine.charts.layout import Draft, Phrase, line_from
from vp_engine.charts.lines import ANY, MIXED, ChartLine, DealRule, HoldKind, PenaltyRule
from vp_engine.charts.matching import Matcher, Matches
from vp_engine.charts.terms import figure, in_suits, length_to_learn
from vp_engine.poker.cards import JOKER, SUITS, Cards
from vp_engine.solver.counting.masks import KEEP_ALL, SIZES, Flags, Ints
from vp_engine.solver.hold_kinds import spelt, wild_noun
from vp_engine.solver.holds import cards_of
from vp_engine.text import listed

_LONGEST_EXCEPTION = 88
_GIVEN = ", given "
_MOST_FAILURES = 12  # Failures in a row, after which two holds are taken to follow no short rule.


def with_exceptions(
    section: SectionDeals, drafts: Sequence[Draft], phrases: Sequence[Phrase]
) -> Iterator[ChartLine]:
    """Yield each line after the exceptions to it, which may speak of any of `phrases`."""
    matches, wrong = _match(section, drafts)
    # A line that is never right would be left with no deal of its own.
    right = {*np.unique(matches.places[~wrong]).tolist(), len(drafts) - 1}
    if len(right) < len(drafts):
        drafts = [drafts[place] for place in sorted(right)]
        matches, wrong = _match(section, drafts)
    masks = matches.masks
    for place, draft in enumerate(drafts):
        reached = np.flatnonzero(matches.places == place)
        if wrong[reached].any():
            finder = _ExceptionFinder(section.only(reached), draft, phrases)
            yield from finder.exceptions(wrong[reached], masks[reached])
        yield line_from(section.wilds, draft)


def _match(section: SectionDeals, drafts: Sequence[Draft]) -> tuple[Matches, Flags]:
    """Follow some lines, and mark the deals that they may play wrongly."""
    rules = [line_from(section.wilds, draft).rule for draft in drafts]
    matches = Matcher(section.holds, rules).match(section.deals)
    return matches, np.asarray((matches.tied & (section.losses > 0)).any(axis=0))


@frozen(eq=False)
class _Availability:
    """The deals that offer a hold, and those of them in which it is best."""

    offered: DealSet
    best: DealSet


class _ExceptionFinder:
    """Finds the exceptions to one line, among the deals that it is the first to fit."""

    def __init__(self, section: SectionDeals, draft: Draft, phrases: Sequence[Phrase]) -> None:
        self._section = section
        self._draft = draft
        self._phrases = phrases
        self._families = HoldFamilies(section.game, section.wilds)
        holdings = section.holds.holdings(section.deals.cards)
        self._clause_finder = ClauseFinder(holdings, tuple(self._families.ranks))
        self._joker_matters = section.wilds > 0 and section.holds.rules.sets_joker_apart()
        self._availabilities: dict[HoldKind, _Availability] = {}
        self._failures: Counter[tuple[Phrase, Phrase]] = Counter()

    def exceptions(self, wrong: Flags, masks: Ints) -> Iterator[ChartLine]:
        """Correct each deal that the line plays wrongly, and as many others with it as can be."""
        uncorrected = deal_set(wrong)
        right = ~uncorrected
        mistakes = np.flatnonzero(wrong).tolist()
        # Once a deal is corrected, a later exception need not steer round it: so try twice.
        for _ in range(2):
            self._failures.clear()
            for deal in mistakes:
                if contains(uncorrected, deal) and (
                    rivals := list(self._corrections(deal, masks[deal], uncorrected, right))
                ):
                    line, corrected = max(rivals, key=_merit)
                    uncorrected = uncorrected & ~corrected
                    yield line
        yield from (self._one_deal(deal) for deal in mistakes if contains(uncorrected, deal))

    def _corrections(
        self, deal: int, played: int, uncorrected: DealSet, right: DealSet
    ) -> Iterator[tuple[ChartLine, DealSet]]:
        """Yield exceptions that correct a deal and others, each with the deals that it corrects."""
        best = int(self._section.losses[:, deal].argmin())
        betters = [*self._phrases, *self._by_ranks(deal, best)]
        betters = [phrase for phrase in betters if contains(self._availability(phrase).best, deal)]
        for pair in product(betters, self._worse(deal, played)):
            better, worse = pair
            both = self._availability(better).offered & self._availability(worse).offered
            wanted = both & uncorrected & self._availability(better).best
            text = f"{_as_noun(better)} over {_as_noun(worse)}"
            room = _LONGEST_EXCEPTION - length_to_learn(text) - len(_GIVEN)
            if size_of(wanted) < 2 or room < -len(_GIVEN) or self._failures[pair] > _MOST_FAILURES:
                continue
            others = ranks_of(self._section.deals.codes[KEEP_ALL ^ best, deal] // SUITINGS)
            extra = [*clauses.every_rank(others), *clauses.flush_penalty(better.keep, worse.keep)]
            extra += clauses.the_joker() if self._joker_matters else ()
            unwanted = both & (right | uncorrected) & ~wanted
            found = self._clause_finder.find(deal, wanted, unwanted, extra, room)
            self._failures[pair] = 0 if found else self._failures[pair] + 1
            if found:
                yield self._line(text, better.keep, worse.keep, found[0]), found[1]

    def _line(
        self, text: str, keep: HoldKind, over: HoldKind, given: Sequence[Clause]
    ) -> ChartLine:
        present = tuple(each for clause in given if clause.present for each in clause.conditions)
        absent = tuple(each for clause in given if not clause.present for each in clause.conditions)
        text += _GIVEN + clauses.all_of(given) if given else ""
        return ChartLine(self._section.wilds, text, PenaltyRule(keep, over, present, absent))

    def _availability(self, phrase: Phrase) -> _Availability:
        if phrase.keep not in self._availabilities:
            masks, nodes = self._section.holds.fitting(phrase.keep, self._section.deals.codes)
            lowest = nodes.min(axis=0)
            costly = ((nodes == lowest) & (self._section.losses[masks] > 0)).any(axis=0)
            offered = deal_set(lowest != UNFIT)
            self._availabilities[phrase.keep] = _Availability(offered, offered & ~deal_set(costly))
        return self._availabilities[phrase.keep]

    def _by_ranks(self, deal: int, mask: int) -> Iterator[Phrase]:
        """Name a hold by its very ranks, if it keeps some natural cards and every wild one."""
        wilds, like_suits = self._section.wilds, self._section.holds.like_suits
        node, suiting = divmod(int(self._section.deals.codes[mask, deal]), SUITINGS)
        ranks = ranks_of(node)
        if not ranks or len(ranks) + wilds != SIZES[mask]:
            return
        suits = ANY if len(set(ranks)) < max(len(ranks), 2) else SUITS if suiting else MIXED
        words = self._families.by_ranks(ranks, suits)
        keep = HoldKind(len(ranks) + wilds, wilds, suits, (ranks,))
        yield Phrase(words, keep)
        if suiting and len(like_suits) > 1:
            group = next(group for group in like_suits if SUITS[suiting.bit_length() - 1] in group)
            yield Phrase(f"{words} {in_suits(group)}", evolve(keep, suits=group))

    def _worse(self, deal: int, played: int) -> list[Phrase]:
        """Name the hold that the line plays, in ways that take in no hold from outside the line."""
        part = next(it for it in self._draft if contains(self._availability(it).offered, deal))
        covers = partial(self._section.holds.covers, part.keep)
        return [part, *(phrase for phrase in self._by_ranks(deal, played) if covers(phrase.keep))]

    def _one_deal(self, deal: int) -> ChartLine:
        game, section = self._section.game, self._section
        cards = cards_of(game, section.deals.cards[:, deal].tolist())
        mask = int(section.losses[:, deal].argmin())
        held = [card for place, card in enumerate(cards) if mask >> place & 1]
        naturals = tuple(sorted(set(cards) - set(game.wild), key=game.deck.index))
        hold = tuple(card for card in naturals if card in held)
        wilds = len(held) - len(hold)
        kept = [spelt(wilds, wild_noun(game))] * bool(wilds) + [_spelt_out(hold)] * bool(hold)
        joker = JOKER in cards if self._joker_matters else None
        dealt = _spelt_out(naturals) or "these"
        dealt += {True: " with the joker", False: " with no joker", None: ""}[joker]
        rule = DealRule(naturals, hold, wilds, section.holds.like_suits, joker)
        return ChartLine(section.wilds, f"from {dealt}, keep {listed(kept) or 'nothing'}", rule)


def _merit(found: tuple[ChartLine, DealSet]) -> tuple[int, int]:
    line, corrected = found
    return int(size_of(corrected)), -len(line.text)


def _as_noun(phrase: Phrase) -> str:
    return phrase.words if phrase.keep.cards else "a new hand"


def _spelt_out(cards: Cards) -> str:
    return " ".join(figure(card.rank) + card.suit for card in cards)
