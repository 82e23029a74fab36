"""The exceptions that turn a good chart into a perfect one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

import numpy as np
from attrs import evolve, frozen

from vp_engine.analysis.charts.clues import (
    Clue,
    DealSet,
    Detective,
    contains,
    deal_set,
    flush_penalty,
    size_of,
    very_ranks,
)
from vp_engine.analysis.charts.deals import SUITINGS, UNFIT, ranks_of
from vp_engine.analysis.charts.families import Vocabulary
from vp_engine.analysis.charts.follower import Followed, Follower
from vp_engine.analysis.charts.layout import Draft, Phrase, line_of
from vp_engine.analysis.charts.lines import ANY, MIXED, Instead, Keep, Line, OneDeal
from vp_engine.analysis.charts.section import Section
from vp_engine.analysis.charts.signs import Bools
from vp_engine.analysis.charts.terms import figure, in_suits
from vp_engine.analysis.counting.masks import KEEP_ALL, SIZES, Ints
from vp_engine.analysis.hold_kinds import spelt, wild_noun
from vp_engine.poker.cards import SUITS, Cards
from vp_engine.text import listed

LONGEST_EXCEPTION = 80

_GIVEN = ", given "
_PATIENCE = 12  # Failures in a row, after which two holds are taken to follow no short rule.


def with_exceptions(
    section: Section, drafts: Sequence[Draft], phrases: Sequence[Phrase]
) -> Iterator[Line]:
    """Yield each line after the exceptions to it, which may speak of any of `phrases`."""
    followed, wrong = _play(section, drafts)
    # A line that is never right would be left with no deal of its own.
    right = {*np.unique(followed.places[~wrong]).tolist(), len(drafts) - 1}
    if len(right) < len(drafts):
        drafts = [drafts[place] for place in sorted(right)]
        followed, wrong = _play(section, drafts)
    masks = followed.masks
    for place, draft in enumerate(drafts):
        reached = np.flatnonzero(followed.places == place)
        if wrong[reached].any():
            mender = _Mender(section.only(reached), draft, phrases)
            yield from mender.exceptions(wrong[reached], masks[reached])
        yield line_of(section.wilds, draft)


def _play(section: Section, drafts: Sequence[Draft]) -> tuple[Followed, Bools]:
    """Follow some lines, and mark the deals that they may play wrongly."""
    rules = [line_of(section.wilds, draft).rule for draft in drafts]
    followed = Follower(section.reader, rules).follow(section.deals)
    return followed, np.asarray((followed.tied & (section.losses > 0)).any(axis=0))


@frozen(eq=False)
class _Reach:
    """The deals that offer a hold, and those of them in which it is best."""

    offered: DealSet
    best: DealSet


class _Mender:
    """Finds the exceptions to one line, among the deals that it is the first to fit."""

    def __init__(self, section: Section, draft: Draft, phrases: Sequence[Phrase]) -> None:
        self._section = section
        self._draft = draft
        self._phrases = phrases
        self._vocabulary = Vocabulary(section.game, section.wilds)
        self._detective = Detective(section.reader.holdings(section.deals.cards))
        self._reaches: dict[Keep, _Reach] = {}
        self._failures: Counter[tuple[Phrase, Phrase]] = Counter()

    def exceptions(self, wrong: Bools, masks: Ints) -> Iterator[Line]:
        """Mend each deal that the line plays wrongly, and as many others with it as can be."""
        unmended = deal_set(wrong)
        right = ~unmended
        mistakes = np.flatnonzero(wrong).tolist()
        # Once a deal is mended, a later exception need not steer round it: so try twice.
        for _ in range(2):
            self._failures.clear()
            for deal in mistakes:
                if contains(unmended, deal) and (
                    rivals := list(self._rivals(deal, masks[deal], unmended, right))
                ):
                    line, mended = max(rivals, key=_merit)
                    unmended = unmended & ~mended
                    yield line
        yield from (self._one_deal(deal) for deal in mistakes if contains(unmended, deal))

    def _rivals(
        self, deal: int, played: int, unmended: DealSet, right: DealSet
    ) -> Iterator[tuple[Line, DealSet]]:
        """Yield exceptions that would mend a deal and others, each with the deals that it mends."""
        best = int(self._section.losses[:, deal].argmin())
        betters = [*self._phrases, *self._outright(deal, best)]
        betters = [phrase for phrase in betters if contains(self._reach(phrase).best, deal)]
        for pair in product(betters, self._worse(deal, played)):
            better, worse = pair
            both = self._reach(better).offered & self._reach(worse).offered
            wanted = both & unmended & self._reach(better).best
            text = f"{_as_noun(better)} over {_as_noun(worse)}"
            room = LONGEST_EXCEPTION - len(text) - len(_GIVEN)
            if size_of(wanted) < 2 or room < -len(_GIVEN) or self._failures[pair] > _PATIENCE:
                continue
            others = ranks_of(self._section.deals.codes[KEEP_ALL ^ best, deal] // SUITINGS)
            extra = [*very_ranks(others), *flush_penalty(better.keep, worse.keep)]
            unwanted = both & (right | unmended) & ~wanted
            found = self._detective.explain(deal, wanted, unwanted, extra, room)
            self._failures[pair] = 0 if found else self._failures[pair] + 1
            if found:
                yield self._line(text, better.keep, worse.keep, found[0]), found[1]

    def _line(self, text: str, keep: Keep, over: Keep, clues: Sequence[Clue]) -> Line:
        present = tuple(sign for clue in clues if clue.present for sign in clue.signs)
        absent = tuple(sign for clue in clues if not clue.present for sign in clue.signs)
        given = _GIVEN + listed(clue.words for clue in clues) if clues else ""
        return Line(self._section.wilds, text + given, Instead(keep, over, present, absent))

    def _reach(self, phrase: Phrase) -> _Reach:
        if phrase.keep not in self._reaches:
            masks, nodes = self._section.reader.fitting(phrase.keep, self._section.deals.codes)
            lowest = nodes.min(axis=0)
            costly = ((nodes == lowest) & (self._section.losses[masks] > 0)).any(axis=0)
            offered = deal_set(lowest != UNFIT)
            self._reaches[phrase.keep] = _Reach(offered, offered & ~deal_set(costly))
        return self._reaches[phrase.keep]

    def _outright(self, deal: int, mask: int) -> Iterator[Phrase]:
        """Name a hold by its very ranks, if it keeps some natural cards and every wild one."""
        wilds, like_suits = self._section.wilds, self._section.reader.like_suits
        node, suiting = divmod(int(self._section.deals.codes[mask, deal]), SUITINGS)
        ranks = ranks_of(node)
        if not ranks or len(ranks) + wilds != SIZES[mask]:
            return
        suits = ANY if len(set(ranks)) < max(len(ranks), 2) else SUITS if suiting else MIXED
        words = self._vocabulary.outright(ranks, suits)
        keep = Keep(len(ranks) + wilds, wilds, suits, (ranks,))
        yield Phrase(words, keep)
        if suiting and len(like_suits) > 1:
            group = next(group for group in like_suits if SUITS[suiting.bit_length() - 1] in group)
            yield Phrase(f"{words} {in_suits(group)}", evolve(keep, suits=group))

    def _worse(self, deal: int, played: int) -> list[Phrase]:
        """Name the hold that the line plays, in ways that take in no hold from outside the line."""
        part = next(part for part in self._draft if contains(self._reach(part).offered, deal))
        covers = partial(self._section.reader.covers, part.keep)
        return [part, *(phrase for phrase in self._outright(deal, played) if covers(phrase.keep))]

    def _one_deal(self, deal: int) -> Line:
        game, section = self._section.game, self._section
        cards = [game.deck[index] for index in section.deals.cards[:, deal]]
        mask = int(section.losses[:, deal].argmin())
        held = [card for place, card in enumerate(cards) if mask >> place & 1]
        naturals = tuple(sorted(set(cards) - set(game.wild), key=game.deck.index))
        hold = tuple(card for card in naturals if card in held)
        wilds = len(held) - len(hold)
        kept = [spelt(wilds, wild_noun(game))] * bool(wilds) + [_spelt_out(hold)] * bool(hold)
        text = f"from {_spelt_out(naturals) or 'these'}, keep {listed(kept) or 'nothing'}"
        return Line(section.wilds, text, OneDeal(naturals, hold, wilds, section.reader.like_suits))


def _merit(found: tuple[Line, DealSet]) -> tuple[int, int]:
    line, mended = found
    return int(size_of(mended)), -len(line.text)


def _as_noun(phrase: Phrase) -> str:
    return phrase.words if phrase.keep.cards else "a new hand"


def _spelt_out(cards: Cards) -> str:
    return " ".join(figure(card.rank) + card.suit for card in cards)
