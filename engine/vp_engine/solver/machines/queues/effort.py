"""What a solve will take, told in a few milliseconds before it starts."""

from functools import cache
from timeit import repeat

import numpy as np

from vp_engine.errors import InputError
from vp_engine.solver.hosting import Effort, hosting
from vp_engine.solver.machines.queues.states import Tails

# A solve has a part that every machine shares, and a part that grows with the ways that a hand can
# end. Time is counted in runs of `_trial`.
_TRIALS, _TRIALS_AN_ENDING = 300, 0.0012
_MEGABYTES, _MEGABYTES_AN_ENDING = 30, 5e-5


def effort_of(tails: Tails, lines: int) -> Effort:
    """Estimate it, to within about a factor of two."""
    _, endings = tails.count(lines)
    seconds = _trial_seconds() * (_TRIALS + _TRIALS_AN_ENDING * endings)
    return Effort(seconds, _MEGABYTES + _MEGABYTES_AN_ENDING * endings)


def require_within_budget(tails: Tails, lines: int) -> None:
    """Refuse a solve that would take more than the host allows."""
    if (budget := hosting.budget) is None:
        return
    effort = effort_of(tails, lines)
    if effort.megabytes > budget.megabytes:
        need = f"need about {round(effort.megabytes, -1):,.0f} MB of memory"
    elif effort.seconds > budget.seconds:
        need = f"take about {round(effort.seconds, -1):,.0f} seconds"
    else:
        return
    raise InputError(
        f"solving this machine would {need}, which is too much for this device; "
        "try fewer lines, or vp on a computer"
    )


@cache
def _trial_seconds() -> float:
    return min(repeat(_trial, number=2, repeat=3)) / 2


def _trial() -> None:
    """Do a little of each kind of work that a solve does."""
    coefficients, terms, places = np.ones((100, 50)), np.ones((150, 50)), np.arange(400) // 4
    for _ in range(10):
        leads = (coefficients @ terms.T).take(places, axis=0)
        np.add.reduceat(np.maximum(leads, 0), places[::4])
