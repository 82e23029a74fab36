"""Past hands and missed drills, as `vp replay --json` gives them."""

from typing import Self

from msgspec import UNSET, Struct, UnsetType

from vp_engine.coaching.entries import Answer
from vp_engine.draw.paytable import NOTHING
from vp_engine.history import PlayedHand
from vp_engine.poker.cards import Cards


class LineEnding(Struct, omit_defaults=True):
    """How one of a machine's lines came out."""

    final: Cards
    result: str
    multiplier: int
    payout: int
    next_multiplier: int
    next_queue: tuple[int, ...] = ()


class PastHand(Struct, omit_defaults=True):
    """A hand that has ended. What its game has no use for is left out."""

    hand: int
    time: str
    variant: str
    options: dict[str, str]
    bet: int
    dealt: Cards
    result: str
    payout: int
    balance: int
    held: Cards | None = None
    final: Cards | None = None
    dealer: Cards | None = None
    board: Cards | None = None
    actions: tuple[str, ...] | None = None
    bet_per_line: int | None = None
    feature: str | UnsetType | None = UNSET
    roll: str | UnsetType | None = UNSET
    second_roll: str | None = None
    without_fee: bool = False
    lines: list[LineEnding] | None = None

    @classmethod
    def of(cls, played: PlayedHand) -> Self:
        hand, record, outcome = played.hand, played.record, played.outcome
        game = played.time, record.variant, record.options, hand.stake, played.dealt
        past = cls(hand.number, *game, outcome.result, outcome.amount, hand.balance)
        past.dealer, past.board = hand.dealer or None, hand.board or None
        past.actions = hand.actions or None
        if (positions := played.positions) is not None:
            past.held, past.final = _held(played.dealt, positions), hand.player
        if not record.is_plain:
            past.bet_per_line, past.roll = hand.bet, hand.roll
            past.second_roll, past.without_fee = hand.second_roll, hand.without_fee
            past.feature = record.feature.name if record.feature else None
            past.lines = [
                LineEnding(
                    it.final,
                    it.pay.row if it.pay else NOTHING,
                    it.multiplier,
                    it.payout,
                    it.next_multiplier,
                    it.next_queue,
                )
                for it in played.lines
            ]
        return past


class MissedDrill(Struct, omit_defaults=True):
    """The keys of a hand that a drill has too. It has no number, and no cards are drawn."""

    hand: None
    drill: bool
    time: str
    variant: str
    options: dict[str, str]
    bet: int
    dealt: Cards
    held: Cards
    chart: str | None
    multipliers: tuple[int, ...] | None = None

    @classmethod
    def of(cls, answer: Answer) -> Self:
        problem, record = answer.problem, answer.record
        assert problem is not None
        assert record is not None
        game = answer.time, record.variant, record.options, problem.stake, problem.cards
        held = _held(problem.cards, answer.positions)
        multipliers = None if record.is_plain else problem.multipliers
        return cls(None, True, *game, held, answer.event.chart, multipliers)


def _held(dealt: Cards, positions: tuple[int, ...]) -> Cards:
    return tuple(dealt[position - 1] for position in positions)
