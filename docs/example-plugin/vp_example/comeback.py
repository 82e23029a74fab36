"""A feature with a memory: a line that keeps losing pays double until it wins."""

from collections.abc import Iterator

from vp_engine import api as vp

STAKE = 6
LOSSES_NEEDED = 3


def states(setup: vp.Setup) -> Iterator[vp.LineState]:
    """A line carries the number of hands that it has lost in a row."""
    for losses in range(LOSSES_NEEDED + 1):
        after_a_loss = min(losses + 1, LOSSES_NEEDED)
        after_each_row = [0 if pay.per_coin else after_a_loss for pay in setup.pays]
        is_due = losses == LOSSES_NEEDED
        yield vp.LineState(
            losses,
            STAKE,
            multiplier=2 if is_due else 1,
            rolls=[vp.Roll(carries=[*after_each_row, after_a_loss])],
            label="2x" if is_due else f"{losses} lost",
        )


COMEBACK = vp.Feature(
    name="comeback",
    title="Comeback",
    summary="After three losses in a row, a line's next win pays double.",
    rules=(
        "Each line costs six coins and pays the five-coin column. Once a line has lost three "
        "hands in a row, it pays double until it wins. Any win starts the count again."
    ),
    most_lines=10,
    states=states,
)
