"""Ultimate X: each win earns a multiplier for that line's next hand."""

from vp_engine.api import Feature, FeatureOption, LineState, Roll, Setup

_STAKE = 10
_FOUR_DEUCES = 200
_EARNS = FeatureOption(
    "earns",
    "multipliers",
    "The multiplier that each row earns in Ultimate X, from the top row down.",
    least=1,
)

# What each row earns on 3, 5 and 10 lines, as the Wizard of Odds lists them. In each game they
# reproduce several published returns.
_LINES = (3, 5, 10)
_TOP, _FOURS = (2, 2, 4), (2, 3, 3)


def _on_any_lines(**earns: int) -> dict[str, tuple[int, ...]]:
    return {row: (multiplier,) * len(_LINES) for row, multiplier in earns.items()}


_JACKS = {
    "royal_flush": (2, 2, 7),
    "straight_flush": (2, 2, 7),
    "four_of_a_kind": _FOURS,
    **_on_any_lines(full_house=12, flush=11, straight=7),
    **_on_any_lines(three_of_a_kind=4, two_pair=3, jacks_or_better=2),
}
_BONUS = {
    **_JACKS,
    **dict.fromkeys(("royal_flush", "straight_flush", "four_aces", "four_2_4"), _TOP),
    **dict.fromkeys(("four_aces_kicker_2_4", "four_2_4_kicker_a_4"), _TOP),
    "four_5_k": _FOURS,
    **_on_any_lines(straight=8),
}
_DOUBLE_BONUS = _BONUS | _on_any_lines(flush=10)
_DEUCES = {
    **dict.fromkeys(("natural_royal", "four_deuces", "wild_royal"), _TOP),
    "five_of_a_kind": _FOURS,
    **_on_any_lines(straight_flush=12, four_of_a_kind=7, full_house=5, flush=5),
    **_on_any_lines(straight=3, three_of_a_kind=2),
}
_KNOWN = {
    "jacks": _JACKS,
    "bonus-deluxe": _JACKS,
    "bonus": _BONUS,
    "double-bonus": _DOUBLE_BONUS,
    "double-double-bonus": _DOUBLE_BONUS,
    "deuces": _DEUCES,
}


def _known(setup: Setup) -> list[int] | None:
    table = _KNOWN.get(setup.variant, {})
    # Loose and Double Deuces are other games, for which no published return confirms these.
    is_loose = any(pay.row == "four_deuces" and pay.per_coin > _FOUR_DEUCES for pay in setup.pays)
    if is_loose or setup.lines not in _LINES or any(pay.row not in table for pay in setup.pays):
        return None
    return [table[pay.row][_LINES.index(setup.lines)] for pay in setup.pays]


def _states(setup: Setup) -> list[LineState]:
    listed = setup.numbers(_EARNS, [pay.label for pay in setup.pays], _known(setup))
    earns = [int(each) if pay.per_coin else 1 for pay, each in zip(setup.pays, listed, strict=True)]
    return [
        LineState(multiplier, _STAKE, multiplier, [Roll(carries=earns)])
        for multiplier in sorted({1, *earns})
    ]


ULTIMATE_X = Feature(
    name="ultimate-x",
    title="Ultimate X",
    nicknames=("ux", "ult-x"),
    summary="Each win earns a multiplier for that line's next hand.",
    rules=(
        "Each line costs ten coins and pays the five-coin column. A paying hand earns a "
        "multiplier for that line's next hand, and a losing one earns none. The multipliers wait "
        "on this game, table and number of lines until you play it again. The best hold changes "
        "with the sum of those in play.\n\n"
        "Bet five coins a line to leave out the fee: that hand uses any multipliers that wait, and "
        "earns none."
    ),
    options=(_EARNS,),
    states=_states,
)
