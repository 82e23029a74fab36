"""What a reader needs to follow a chart exactly: its guide, examples, meanings and reminders."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from attrs import evolve

from vp_engine.charts.deals import SUITINGS, UNFIT, SectionDeals, ranks_of
from vp_engine.charts.lines import ChartLine, DealRule, HoldRule, PenaltyRule, Ranks
from vp_engine.charts.matching import Matches
from vp_engine.charts.terms import dashed, figure, has_low_ace, noun, one
from vp_engine.draw.game import DrawGame
from vp_engine.poker.cards import ACE, RANKS, SUIT_NAMES, SUITS, card_of, rank_plural
from vp_engine.solver.counting.masks import KEEP_ALL, SIZES, Flags, Indices, Ints
from vp_engine.solver.hold_kinds import high_ranks, wild_noun
from vp_engine.text import listed

_WORTH_A_REMINDER = 1e-5  # Of the whole return.


def guide_to(game: DrawGame) -> tuple[str, ...]:
    """Return the rules that every line needs, to stand above them all."""
    wild = wild_noun(game)
    wild_cards = _which_are_wild(game) + (
        f"Use the part for the number of {wild}s that you were dealt. Keep them all unless a line "
        f"says otherwise, and count them: a {wild} and a pair are three of a kind, and a {wild} "
        "and three hearts are four to a flush. Suits and ranks are those of the natural cards, "
        "the ones that are not wild."
    )
    first_fit = (
        "Read down, and play the first line that fits some of your cards. Keep those, as marked "
        "in its example, and discard the rest."
    )
    ties = (
        "If a line fits in two ways, keep the lower cards: compare the top cards first, with the "
        "ace always high. If the ranks are the same, keep the cards further left."
    )
    return (wild_cards, first_fit, ties) if game.wild else (first_fit, ties)


def _which_are_wild(game: DrawGame) -> str:
    if wild_noun(game) != "wild card":
        return ""
    ranks = _wild_ranks(game)
    singles = (card for card in game.wild if card.rank not in ranks)
    names = (figure(card.rank) + card.suit if card.suit else "any joker" for card in singles)
    return f"These are wild: {listed((*map(rank_plural, ranks), *dict.fromkeys(names)))}. "


def _wild_ranks(game: DrawGame) -> list[int]:
    """List the ranks of which every card is wild."""
    return [rank for rank in RANKS if all(card_of(rank, suit) in game.wild for suit in SUITS)]


def explained(game: DrawGame, lines: Iterable[ChartLine]) -> Iterator[ChartLine]:
    """Put the meaning of each term under the first line to use it."""
    given: set[str] = set()
    for line in lines:
        new = [note for note in _meanings(game, line) if note not in given]
        given.update(new)
        yield evolve(line, notes=(*new, *line.notes))


def _meanings(game: DrawGame, line: ChartLine) -> Iterator[str]:
    holds, _, conditions = line.text.lower().partition(", given ")
    match line.rule:
        case DealRule(swaps=swaps):
            yield _one_deal(swaps)
            return
        case PenaltyRule():
            yield 'A star marks an exception. "A over B" fits a deal that offers both; keep A.'
        case HoldRule(keep=(_, _, *_)):
            yield (
                "Take the first of these that you have, and keep only the cards that make it: "
                "four of a kind is four cards."
            )
    for words, terms in (holds, _hold_terms(game, line.wilds)), (conditions, _CONDITION_TERMS):
        yield from (note for term, note in terms.items() if re.search(term, words))


def _hold_terms(game: DrawGame, wilds: int) -> dict[str, str]:
    """Map each term, as a regular expression, to its meaning."""
    high = sorted(high_ranks(game))
    pairs = listed(map(rank_plural, high), "or")
    return {
        **{
            re.escape(wider.called.lower()): wider.meaning
            for row in game.rows
            if (wider := row.wider) and wider.called and wider.meaning
        },
        r" \+ ": (
            "After a plus comes a kicker, the fifth card, which you keep too. A range such as "
            "A-4 is any one of A, 2, 3 and 4."
        ),
        "kicker": "A kicker is one card of another rank, which you keep too.",
        "new rank": "A new rank is one that is not among the cards kept.",
        "high pair": f"A high pair is a pair of {pairs}.",
        "low pair": f"A low pair is any pair but {pairs}.",
        "^(two|three|four) to ": '"Four to" a hand is four of its five cards, and so on.',
        "to a royal flush": "A royal flush draw is of one suit, from 10 to A.",
        "to an? (open |inside )?straight flush": (
            "A straight flush draw is of one suit, within five ranks in a row, and not a royal "
            "flush draw. An ace can be low, in A-2-3-4-5."
        ),
        "to a flush": "A flush draw is of one suit, and too spread out for a straight flush.",
        "to an? (open |inside )?straight(?! flush)": (
            "A straight draw is within five ranks in a row, and not all of one suit."
        ),
        "an (open|inside) ": _open_and_inside(game, wilds),
        "(flush|straight|cards) with ": '"With" describes the cards kept, never the discards.',
        "high card": (
            f"A high card is any {listed(map(noun, high), 'or')}"
            + (", even a low ace in A-2-3-4-5." if ACE in high else ".")
        ),
        "gap": "A gap is a rank missing between the cards kept: 5-6-9 has two, and A-3-4 one.",
        "low ace| below | above ": "In a draw to A-2-3-4-5 the ace is low: it ranks below the 2.",
        "suited": "Suited cards are all of one suit, and unsuited cards are not.",
    }


def _open_and_inside(game: DrawGame, wilds: int) -> str:
    meaning = (
        f"With a {wild_noun(game)}, a draw is open if its natural cards fit two straights or "
        "more, as 9-10-Q does, and otherwise inside, as 9-10-K is."
        if wilds
        else "A draw is open if it fits two straights, as 9-10-J-Q does, and otherwise inside, "
        "as 9-10-Q-K and J-Q-K-A are."
    )
    if wild_ranks := [*map(noun, _wild_ranks(game))]:
        meaning += f" Do not count a straight with {one(listed(wild_ranks, 'or'))} in it."
    return meaning


_CONDITION_TERMS = {
    ".": 'What follows "given" must be true of the whole deal, kept or not.',
    r"\w to \w": '"2 to 9" is any cards of those ranks, and a pair counts as two.',
    r"\+": "A plus joins ranks: 3+5 is a 3 and a 5.",
    r"of a suit|'s suit": (
        '"Three of a suit" is three cards or more, and so is "three in the 9\'s suit", counting '
        "the 9."
    ),
    "flush penalty": (
        "A flush penalty is a spare card in the suit of any hold that fits A; or of one that fits "
        "B, if A has no one suit."
    ),
}


def _one_deal(swaps: tuple[str, ...]) -> str:
    groups = [listed(map(SUIT_NAMES.__getitem__, group)) for group in swaps if len(group) > 1]
    which = "the suits" if swaps == (SUITS,) else listed(groups, "or")
    also = f", and the same deal with {which} swapped round" if groups else ""
    return f'An exception that begins "From" fits that one deal{also}.'


def illustrated(
    section: SectionDeals, lines: Sequence[ChartLine], matches: Matches
) -> Iterator[ChartLine]:
    """Give each line its example and its reminder. Drop any line that plays no deal."""
    deals = _PlayedDeals(section, matches)
    by_line = np.argsort(matches.places, kind="stable")
    for line, own in zip(
        lines, np.split(by_line, np.cumsum(np.bincount(matches.places))), strict=False
    ):
        if len(own):
            reminder = None if line.is_exception else deals.reminder(line, own)
            yield evolve(deals.with_example(line, own), notes=(reminder,) if reminder else ())


class _PlayedDeals:
    """The deals of a section, with the hold that the chart makes in each."""

    def __init__(self, section: SectionDeals, matches: Matches) -> None:
        self._section = section
        self._masks = matches.masks
        self._deals = np.arange(len(section.deals))
        self._losses = section.losses[self._masks, self._deals]
        self._fitting = matches.fitting
        self._has_choice = np.asarray((self._fitting & ~matches.tied).any(axis=0))
        self._distractions = [
            matches.order.min(axis=0) // UNFIT,  # Of the hands on one line, show the first.
            self._losses,
            self._holding(self._masks, has_low_ace),
            (matches.order < matches.order.max(axis=0)).sum(axis=0),  # Holds that any line names.
            -section.weights,
        ]
        self._splits_two_pair = (
            (SIZES[self._masks] == 2)
            & self._holding(self._masks, _has_one_pair)
            & self._holding(KEEP_ALL ^ self._masks, _has_one_pair)
        )

    def with_example(self, line: ChartLine, own: Ints) -> ChartLine:
        """Give a line the plainest of its own deals, with the held cards first."""
        for distraction in self._distractions:
            own = own[distraction[own] == distraction[own].min()]
        deal, game = own[len(own) // 2], self._section.game
        mask = int(self._masks[deal])
        cards = sorted(
            (not mask >> place & 1, game.deck[index] not in game.wild, index)
            for place, index in enumerate(self._section.deals.cards[:, deal].tolist())
        )
        example = tuple(game.deck[index] for _, _, index in cards)
        return evolve(line, example=example, kept=mask.bit_count())

    def reminder(self, line: ChartLine, own: Ints) -> str | None:
        """Say which cards to keep, if a line's own deals leave room for a costly doubt."""
        if self._splits_two_pair[own].any() and "two pair" not in line.text:
            both_fit = self._has_choice[own] & self._splits_two_pair[own]
            return f"From two pair, keep just {'the lower' if both_fit.any() else 'this'} pair."
        own = own[self._has_choice[own]]
        fitting = self._fitting[:, own]
        extra = (self._section.losses[:, own] - self._losses[own]) * fitting
        costs = extra / fitting.sum(axis=0) * self._section.shares[own]
        if costs.sum() < _WORTH_A_REMINDER:
            return None
        worst, column = np.unravel_index(costs.argmax(), costs.shape)
        nodes = self._section.deals.codes[[self._masks[own[column]], worst], own[column]]
        lower, higher = (dashed(ranks_of(node)) for node in (nodes // SUITINGS).tolist())
        return f"Given a choice, keep the lowest: {lower} rather than {higher}."

    def _holding(self, masks: Indices, test: Callable[[Ranks], bool]) -> Flags:
        """Test the ranks of one hold in each deal."""
        nodes = self._section.deals.codes[masks, self._deals] // SUITINGS
        passes = np.zeros(UNFIT, np.bool_)
        for node in np.flatnonzero(np.bincount(nodes)).tolist():
            passes[node] = test(ranks_of(node))
        return passes[nodes]


def _has_one_pair(ranks: Ranks) -> bool:
    return len(set(ranks)) == len(ranks) - 1
