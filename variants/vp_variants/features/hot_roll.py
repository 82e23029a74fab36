"""Hot Roll: now and then, two dice multiply every line's pay."""

from itertools import combinations_with_replacement

from vp_engine.api import Feature, LineState, Roll, Setup

_STAKE = 10
_THROWS = 36
# One hand in six has the dice: one in 12 before the draw, and one in 11 of the rest after it.
_BEFORE, _AFTER = 12, 11


def _dice(when: str) -> list[Roll]:
    return [
        Roll(
            f"{high}+{low}",
            weight=1 if high == low else 2,
            multiplier=high + low,
            words=f"The dice roll {high} and {low} {when} the draw, for {high + low}x",
            dice=(high, low),
        )
        for low, high in combinations_with_replacement(range(1, 7), 2)
    ]


def _states(_: Setup) -> list[LineState]:
    after = [Roll("none", (_AFTER - 1) * _THROWS), *_dice("after")]
    before = [Roll("none", (_BEFORE - 1) * _THROWS, then=after), *_dice("before")]
    return [LineState(1, _STAKE, rolls=before)]


HOT_ROLL = Feature(
    name="hot-roll",
    title="Hot Roll",
    nicknames=("hot-roll-poker",),
    summary="On one hand in six, two dice multiply every line's pay.",
    rules=(
        "Each line costs ten coins and pays the five-coin column. On one hand in six, two dice "
        "are rolled, and their sum multiplies every line. The multiplier averages 2, so the return "
        "and the best hold are those of the ordinary game, with far greater swings.\n\n"
        "The dice come before or after the draw. No source gives the split, so vp takes half of "
        "each; it changes no return, variance or hold."
    ),
    states=_states,
)
