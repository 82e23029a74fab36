"""Multi-Strike: one stake buys up to four hands, each paying twice as much as the last."""

from collections.abc import Iterator

from vp_engine.api import Feature, FeatureOption, InputError, LineState, Roll, Setup

_STAKE = 20
_STAGES = 4
_ALWAYS = 1_000_000  # A percentage with four decimal places is a whole weight.
_FREE_RIDES = FeatureOption(
    "free-rides",
    "Free Ride odds",
    "Multi-Strike's chances of a Free Ride at stages 1, 2 and 3, in percent.",
    places=4,
)

# Those of Jacks or Better reproduce five published returns. The others are confirmed by one each,
# and real machines with other pays have other odds.
_OF_GAMES = {"jacks": (7.7, 7.0, 6.4)}
_OF_TABLES: dict[tuple[object, ...], tuple[float, ...]] = {
    ("deuces", 800, 200, 25, 15, 9, 5, 3, 2, 2, 1): (8.25, 7.8, 7.8),
    ("bonus", 800, 50, 80, 40, 25, 8, 5, 4, 3, 2, 1): (7.6, 7.0, 6.2),
}


def _states(setup: Setup) -> Iterator[LineState]:
    labels = [f"Stage {stage} (%)" for stage in range(1, _STAGES)]
    table = (setup.variant, *(pay.per_coin for pay in setup.pays))
    odds = setup.numbers(_FREE_RIDES, labels, _OF_TABLES.get(table) or _OF_GAMES.get(setup.variant))
    if 0 < max(odds) < 1:
        raise InputError("the Free Ride odds are in percent: write 7.7, not 0.077")
    for stage, percent in enumerate(odds, 1):
        free = int(percent * _ALWAYS / 100)
        if_it_pays = [stage + 1 if pay.per_coin else 1 for pay in setup.pays]
        whatever_comes = [stage + 1] * (len(setup.pays) + 1)
        yield _stage(
            stage,
            Roll("none", _ALWAYS - free, carries=if_it_pays),
            Roll("free_ride", free, carries=whatever_comes, words="Free Ride"),
        )
    yield _stage(_STAGES, Roll())


def _stage(stage: int, *rolls: Roll) -> LineState:
    return LineState(stage, _STAKE if stage == 1 else 0, 2 ** (stage - 1), rolls, f"Stage {stage}")


MULTI_STRIKE = Feature(
    name="multi-strike",
    title="Multi-Strike",
    summary="Each win moves you up a stage, to pay 2, 4 and then 8 times.",
    rules=(
        "Twenty coins buy up to four hands in turn, each from a fresh deck. They pay 1, 2, 4 and "
        "8 times the five-coin column. A paying hand moves you up a stage, and so does a Free "
        "Ride, which is shown with the deal; anything else ends the game. Without a Free Ride, "
        "the best hold gives up some pay for a better chance of moving up."
    ),
    options=(_FREE_RIDES,),
    most_lines=1,
    ladder=True,
    states=_states,
)
