"""Spin Poker: the lines are paths over three rows of cards, all drawn from one deck."""

from vp_engine.api import Feature, LineState

_STAKE = 5
_ROWS = "TMB"  # Top, middle and bottom.
_PATHS = ("MMMMM", "TTTTT", "BBBBB", "TMBMT", "BMTMB", "TTMBB", "BBMTT", "MTMBM", "MBMTM")

SPIN_POKER = Feature(
    name="spin-poker",
    title="Spin Poker",
    nicknames=("spin",),
    summary="Up to nine lines cross a grid that is drawn from one deck.",
    rules=(
        "Each line costs five coins. The hand is dealt to the middle row of a grid of three rows. "
        "A held card fills its column, and every other place is drawn from the same deck, so no "
        "card comes twice. Each of the nine lines takes one place from each column. The return and "
        "the best hold are those of the ordinary game.\n\n"
        "The paths of lines 8 and 9 are inferred from a published standard deviation."
    ),
    paths=[tuple(map(_ROWS.index, path)) for path in _PATHS],
    states=lambda _: [LineState(1, _STAKE)],
)
