"""Super Times Pay: a multiplier may come with the deal; and, in Double, another with the draw."""

from vp_engine.api import Feature, LineState, Roll, Setup

_STAKE, _DOUBLE_STAKE = 6, 7
_ONE_IN = 15
_PERCENT = {2: 17, 3: 33, 4: 16, 5: 24, 8: 6, 10: 4}
# Each is within one of those, and their mean is the 4.01 that published returns need.
_DOUBLE_PERCENT = {2: 18, 3: 34, 4: 15, 5: 23, 8: 6, 10: 4}
_NO_MULTIPLIER = (_ONE_IN - 1) * 100
_ROYALS = ("royal_flush", "natural_royal")
_DEALT_ROYAL = 20


def _states(_: Setup) -> list[LineState]:
    multipliers = [
        Roll(f"{times}x", weight, multiplier=times, words=f"Every win pays {times}x")
        for times, weight in _PERCENT.items()
    ]
    return [LineState(1, _STAKE, rolls=[Roll("none", _NO_MULTIPLIER), *multipliers])]


def _on_the_draw(dealt: int) -> list[Roll]:
    """List what may follow a multiplier on the deal, or 0 for none. Two are added."""
    rolls = [Roll("none", _NO_MULTIPLIER, dealt or 1)]
    for times, weight in _DOUBLE_PERCENT.items():
        words = f"{times}x on the draw" + (f", for {dealt + times}x in all" if dealt else "")
        rolls.append(Roll(f"{times}x", weight, dealt + times, words=words))
    return rolls


def _double_states(setup: Setup) -> list[LineState]:
    royals = [
        Roll(pay.row, multiplier=_DEALT_ROYAL, words=f"A dealt royal pays {_DEALT_ROYAL}x")
        for pay in setup.pays
        if pay.row in _ROYALS
    ]
    rolls = [Roll("none", _NO_MULTIPLIER, then=_on_the_draw(0))]
    for times, weight in _DOUBLE_PERCENT.items():
        words, then = f"{times}x on the deal", _on_the_draw(times)
        rolls.append(Roll(f"{times}x", weight, times, words=words, then=then, if_dealt=royals))
    return [LineState(1, _DOUBLE_STAKE, rolls=rolls)]


SUPER_TIMES_PAY = Feature(
    name="super-times-pay",
    title="Super Times Pay",
    nicknames=("stp",),
    summary="One deal in 15 multiplies every line's pay.",
    rules=(
        "Each line costs six coins and pays the five-coin column. On one deal in 15, a multiplier "
        "of 2, 3, 4, 5, 8 or 10 is shown with the cards, and applies to every line. The best hold "
        "is that of the ordinary game.\n\n"
        "Published returns confirm the average multiplier, 4.05. No source was found for how "
        "often each one comes (17, 33, 16, 24, 6 and 4 times in 100), and the variance rests on "
        "that."
    ),
    states=_states,
)
DOUBLE_SUPER_TIMES_PAY = Feature(
    name="double-super-times-pay",
    title="Double Super Times Pay",
    nicknames=("dstp", "double-stp"),
    summary="One deal in 15 and one draw in 15 multiply every line's pay.",
    rules=(
        "Each line costs seven coins and pays the five-coin column. A multiplier of 2, 3, 4, 5, 8 "
        "or 10 comes with one deal in 15, and another with one draw in 15. It applies to every "
        "line, and two are added. A dealt royal with a multiplier on the deal pays 20 times. The "
        "best hold is that of the ordinary game.\n\n"
        "These rules are inferred from published returns, which confirm the average multiplier, "
        "4.01. No source was found for how often each one comes (18, 34, 15, 23, 6 and 4 times in "
        "100), and the variance rests on that."
    ),
    states=_double_states,
)
