"""What a reader needs to know to follow a chart exactly."""

from collections.abc import Sequence

from vp_engine.analysis.charts.lines import DealRule, Line, PenaltyRule
from vp_engine.analysis.charts.terms import figure
from vp_engine.analysis.hold_kinds import high_ranks, wild_noun
from vp_engine.draw.game import DrawGame
from vp_engine.poker.cards import SUIT_NAMES, SUITS
from vp_engine.text import listed

TIE_RULE = (
    "If a line fits in two ways, take the hand that it names first; then the lower cards "
    "(compare the top cards first, ace high); then the cards further left."
)


def notes_on(game: DrawGame, lines: Sequence[Line]) -> tuple[str, ...]:
    """Give the rules of the chart, and explain the terms that its lines use."""
    text = " ".join(line.text for line in lines).lower()
    high = listed(map(figure, sorted(high_ranks(game)))) or "none"
    wild = wild_noun(game)
    terms = {
        ("high card", "high pair", "low pair"): f"The high cards are {high}.",
        ("to a flush", "to a straight", "to an"): (
            "A draw goes by the best hand that it can make: suited J-Q-K is three to a royal "
            "flush, and not to a straight flush, a flush or a straight."
        ),
        ("an open", "an inside"): (
            "A straight draw is open if two ranks can complete it, and otherwise inside"
            + (f"; the {wild}s do not count." if _whole_rank_is_wild(game) else ".")
        ),
        ("gap",): (
            f"A gap is a rank missing between the {'natural ' * bool(game.wild)}cards that you "
            "keep: 5-6-9 has two."
        ),
        ("nothing below", "nothing above", "low ace", "gap"): (
            "In a draw to A-2-3-4-5 the ace is the lowest card."
        ),
        ("unsuited",): "Unsuited cards are not all of one suit.",
    }
    notes = ["Play the first line that fits, and discard the other cards.", TIE_RULE]
    if game.wild:
        notes.append(
            f"Use the part for the {wild}s that you were dealt. Keep them all unless a line says "
            f"otherwise, and count them: a {wild} and three hearts are four to a flush."
        )
    notes += [note for words, note in terms.items() if any(word in text for word in words)]
    return (*notes, *_on_exceptions(game, lines))


def _whole_rank_is_wild(game: DrawGame) -> bool:
    ranks = [card.rank for card in game.wild]
    return any(ranks.count(rank) == len(SUITS) for rank in ranks)


def _on_exceptions(game: DrawGame, lines: Sequence[Line]) -> list[str]:
    notes = []
    if any(isinstance(line.rule, PenaltyRule) for line in lines):
        cards = "all its natural cards" if game.wild else "all five cards"
        notes.append(
            f'An exception, "A over B, given C", fits a deal that offers both A and B and shows C '
            f"among {cards}. Keep A. A plus joins ranks: 3+5 is a 3 and a 5."
        )
    if any("flush penalty" in line.text for line in lines):
        notes.append(
            "A flush penalty is a spare card in the suit of any hold that fits A; or of one that "
            "fits B, if A has no one suit."
        )
    swaps = next((line.rule.swaps for line in lines if isinstance(line.rule, DealRule)), None)
    if swaps:
        groups = [listed(map(SUIT_NAMES.__getitem__, group)) for group in swaps if len(group) > 1]
        which = "the suits" if swaps == (SUITS,) else listed(groups, "or")
        also = f", and the same deal with {which} swapped round" if groups else ""
        notes.append(f'An exception that begins "From" fits that one deal{also}.')
    return notes
