"""A hand that has ended, as docs/reference/replay.md describes it."""

from vp_engine.draw.paytable import NOTHING
from vp_engine.history import PlayedHand


def hand_result(played: PlayedHand) -> dict[str, object]:
    """Return one hand."""
    hand, dealt, outcome = played.hand, played.dealt, played.outcome
    fields: dict[str, object] = {
        "hand": hand.number,
        "time": played.time,
        "variant": played.record.variant,
        "options": played.record.options,
        "bet": hand.stake,
        "dealt": dealt,
    }
    if (positions := played.positions) is not None:
        fields |= {"held": [dealt[position - 1] for position in positions], "final": hand.player}
    extras = {"dealer": hand.dealer, "board": hand.board, "actions": hand.actions}
    fields |= {key: value for key, value in extras.items() if value}
    fields |= {"result": outcome.result, "payout": outcome.amount, "balance": hand.balance}
    return fields if played.record.is_plain else fields | _machine_fields(played)


def _machine_fields(played: PlayedHand) -> dict[str, object]:
    hand, record = played.hand, played.record
    lines = [
        {
            "final": line.final,
            "result": line.pay.row if line.pay else NOTHING,
            "multiplier": line.multiplier,
            "payout": line.payout,
            "next_multiplier": line.next_multiplier,
        }
        for line in played.lines
    ]
    feature = record.feature.name if record.feature else None
    return {"bet_per_line": hand.bet, "feature": feature, "roll": hand.roll, "lines": lines}
