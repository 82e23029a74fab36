"""Super Times Pay: now and then, a deal comes with a multiplier for every line."""

from vp_engine.api import Feature, LineState, Roll, Setup

_STAKE = 6
_ONE_DEAL_IN = 15
_WEIGHTS = {2: 17, 3: 33, 4: 16, 5: 24, 8: 6, 10: 4}


def _states(_: Setup) -> list[LineState]:
    nothing = Roll("none", (_ONE_DEAL_IN - 1) * sum(_WEIGHTS.values()))
    multipliers = [
        Roll(f"{times}x", weight, multiplier=times, words=f"Every win pays {times}x")
        for times, weight in _WEIGHTS.items()
    ]
    return [LineState(1, _STAKE, rolls=[nothing, *multipliers])]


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
