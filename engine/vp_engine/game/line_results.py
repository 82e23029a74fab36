"""How each line of a hand came out."""

from attrs import frozen

from vp_engine.game import events as ev
from vp_engine.game.paylines import carried_on, multipliers_of, payouts_of, read_rows
from vp_engine.game.state import Hand
from vp_engine.poker.cards import Cards


@frozen
class LineResult:
    """A line after the draw. `pay` is the row that it made, if any."""

    final: Cards
    multiplier: int
    pay: ev.Pay | None
    payout: int
    next_multiplier: int


def line_results(record: ev.GameChosen, hand: Hand) -> tuple[LineResult, ...]:
    """Return every line of a hand that has been paid, if it had several or a feature."""
    paid = hand.events[-1] if hand.events else None
    if not isinstance(paid, ev.PaidOut) or not paid.rows:
        return ()
    rows = read_rows(record.pays, paid.rows)
    pays = (*record.pays, None)
    multipliers = multipliers_of(record, hand.carried, hand.roll)
    return tuple(
        map(
            LineResult,
            (hand.player, *hand.others),
            multipliers,
            [pays[row] for row in rows],
            payouts_of(record.pays, hand.bet, rows, multipliers),
            multipliers_of(record, carried_on(record, hand.carried, hand.roll, rows)),
        )
    )
