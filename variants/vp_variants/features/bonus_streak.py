"""Bonus Streak: a good win earns a streak of multipliers, for that line's next few hands."""

from vp_engine.api import Feature, FeatureOption, InputError, LineState, Roll, Setup

Streak = tuple[int, ...]

_STAKE = 10
_TOP = 12
_STREAKS = FeatureOption(
    "streaks",
    "streaks",
    "The streak that each row earns in Bonus Streak, from the top row down, as in "
    "2-4-8/2-4/1; 1 is none.",
    least=1,
    longest=5,
)

# For a full house or better, a flush or a straight, and three of a kind. The first reproduce 27
# published returns. The second are the Wizard of Odds's, and are confirmed on one table.
_USUAL: tuple[Streak, ...] = (2, 4, 8, 10, 12), (2, 4, 8), (2, 4)
_USUAL_GAMES = "jacks", "bonus", "double-double-bonus", "triple-double-bonus"
_TEN_LINES: tuple[Streak, ...] = (2, 3, 4, 7, 12), (2, 3, 4), (2, 3, 4)
_TEN_LINE_TABLE = "jacks", 800, 50, 25, 8, 6, 4, 3, 2, 1


def _known(setup: Setup) -> list[Streak] | None:
    table = setup.variant, *(pay.per_coin for pay in setup.pays)
    if setup.lines in (3, 5) and setup.variant in _USUAL_GAMES:
        most, some, few = _USUAL
    elif setup.lines == 10 and table == _TEN_LINE_TABLE:
        most, some, few = _TEN_LINES
    else:
        return None
    lesser: dict[str, Streak] = {"flush": some, "straight": some, "three_of_a_kind": few}
    lesser |= {"two_pair": (), "jacks_or_better": ()}
    return [lesser.get(pay.row, most) for pay in setup.pays]


def _after(queue: Streak, earned: Streak) -> Streak:
    """Return what a line has for its next hands, once it has used this hand's multiplier."""
    to_come = queue[1:]
    return (_TOP,) * len(to_come) if to_come and earned else to_come or earned


def _states(setup: Setup) -> list[LineState]:
    listed = setup.streaks(_STREAKS, [pay.label for pay in setup.pays], _known(setup))
    if sum(listed[0]) < sum(listed[-1]):
        raise InputError(
            f"{setup.pays[0].label} cannot earn less than {setup.pays[-1].label}; give the streaks "
            "from the top row down"
        )
    earns = [streak if pay.per_coin else () for pay, streak in zip(setup.pays, listed, strict=True)]
    rests = {streak[used:] for streak in earns for used in range(len(streak))}
    raised = {(_TOP,) * length for length in range(max(map(len, earns)))}
    queues = sorted({(), *rests, *raised}, key=lambda queue: (len(queue), queue))
    return [
        LineState(
            value,
            _STAKE,
            queue[0] if queue else 1,
            [Roll(carries=[queues.index(_after(queue, earned)) for earned in (*earns, ())])],
            queue=queue[1:],
        )
        for value, queue in enumerate(queues)
    ]


BONUS_STREAK = Feature(
    name="bonus-streak",
    title="Bonus Streak",
    nicknames=("uxbs", "ultimate-x-bonus-streak"),
    summary="A good win earns multipliers for that line's next few hands.",
    rules=(
        "Each line costs ten coins and pays the five-coin column. Three of a kind or better earns "
        "that line a streak: multipliers for its next hands, one a hand. If a line earns a streak "
        "while it has more multipliers to come, those all become 12, and nothing is added. On its "
        "last multiplier, or with none, it starts the new streak.\n\n"
        "Streaks are used only with the fee. They wait on this game, table and number of lines "
        "until you play it again. The best hold changes with every line's multipliers."
    ),
    options=(_STREAKS,),
    most_lines=10,
    states=_states,
)
