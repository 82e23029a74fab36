"""What a feature leaves waiting for the next hand: whose it is, and how to say so."""

from hashlib import shake_128

from vp_engine.game.events import FULL_BET, GameChosen
from vp_engine.game.paylines import stake_of
from vp_engine.text import listed

_MOST_LISTED = 5
_KEY_BYTES = 8


def machine_key(record: GameChosen) -> str:
    """Identify a machine with a feature by its figures, however its table was named or typed.

    Checkpoints hold this key, so it is part of the log format.
    """
    assert record.feature is not None
    figures: list[object] = [record.variant, record.lines, record.feature.name]
    figures += [pay.per_coin for pay in record.pays]
    for state in record.feature.states:
        figures += [state.value, state.stake, state.multiplier]
        for roll in state.rolls:
            figures += [roll.name, roll.weight, roll.multiplier, *roll.carries]
    return shake_128(" ".join(map(str, figures)).encode()).hexdigest(_KEY_BYTES)


def waiting_words(record: GameChosen, carried: tuple[int, ...]) -> str:
    """Say what waits for a machine's next hand, or return "" if nothing does."""
    feature = record.feature
    if feature is None or not (values := [value for value in carried if value != feature.start]):
        return ""
    states = sorted(map(feature.state, values), key=lambda state: -state.multiplier)
    are_multipliers = all(state.label == f"{state.multiplier}x" for state in states)
    labels = listed(state.label for state in states)
    if len(states) > _MOST_LISTED:
        what = f"{'multipliers' if are_multipliers else 'bonuses'} for {len(states)} lines"
    elif are_multipliers:
        what = f"{'multipliers' if states[1:] else 'a multiplier'} of {labels}"
    else:
        what = labels
    paid_for = "" if stake_of(record, FULL_BET, carried) else "paid for and "
    return f"{what} {'are' if states[1:] else 'is'} {paid_for}waiting"
