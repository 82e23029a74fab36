"""Value iteration, for playing for ever and for playing until it is time to leave.

An exact sweep over the states is dear. Between sweeps, a rough play that hardly differs from the
best carries each correction on to the end, so that every sweep gains about two more digits.
"""

from collections import deque
from collections.abc import Callable

import numpy as np
from attrs import frozen

from vp_engine.errors import InputError
from vp_engine.solver.counting.masks import Floats
from vp_engine.solver.machines.contenders import Contenders
from vp_engine.solver.machines.queues.blocks import Blocks
from vp_engine.solver.machines.queues.contests import bounds_of
from vp_engine.solver.machines.queues.states import Queues
from vp_engine.solver.progress import Tick

PRECISION = 1e-7
"""In stakes: the most by which what a hand gains may differ from one state to another."""

Finder = Callable[[Floats], Contenders]
"""Returns the holds that contend, with slopes between `bounds[2, step]`."""

_BLOCK_SLACK, _CONTENDER_SLACK = 0.04, 0.05
_ROUGH_GAIN = 300
_MOST_SWEEPS, _MOST_STEPS, _REMEMBERED = 40, 200, 6


@frozen(eq=False)
class Settled:
    """`values[state]` is what a hand brings under the best play, with the `worths` that follow."""

    worths: Floats
    values: Floats
    blocks: Blocks


def iterate(
    states: Queues,
    pays: Floats,
    find: Finder,
    worths: Floats,
    worths_of: Callable[[Floats], Floats],
    tick: Tick,
) -> Settled:
    """Improve some worths, until they are the `worths_of` the values that they lead to."""
    tolerance = PRECISION * states.stakes[states.start]
    gains = bounds = None
    for _ in range(_MOST_SWEEPS):
        if not _covers(gains, found := states.gains(worths)):
            gains = _widened(found, _BLOCK_SLACK)
            slopes = states.slopes(gains)
            if not _covers(bounds, found := bounds_of(slopes)):
                contenders = find(bounds := _widened(found, _CONTENDER_SLACK))
            blocks = Blocks(states, contenders, pays, slopes, tick)
            del slopes  # It has several numbers for every state.
        values = blocks.values(worths)
        errors = worths_of(values) - worths
        if (gap := errors.max(initial=0) - errors.min(initial=0)) <= tolerance:
            return Settled(worths, values, blocks)
        enough = max(gap / _ROUGH_GAIN, tolerance / 10)
        worths = _carried_on(blocks, worths, values, worths_of, enough)
    raise InputError("the worth of this machine's multipliers does not settle")


def fixed_point(step: Callable[[Floats], Floats], point: Floats, tolerance: float) -> Floats:
    """Find where `step` changes nothing, by Anderson's method: go to the mix of the last few
    steps whose errors most nearly cancel.
    """
    history: deque[Floats] = deque(maxlen=_REMEMBERED)
    for _ in range(_MOST_STEPS):
        after = step(point)
        if np.abs(error := after - point).max() <= tolerance:
            break
        history.append(np.array([after, error]))
        moves, changes = np.diff(history, axis=0).transpose(1, 0, 2)
        point = after - np.linalg.lstsq(changes @ changes.T, changes @ error)[0] @ moves
    return after


def _carried_on(
    blocks: Blocks,
    worths: Floats,
    values: Floats,
    worths_of: Callable[[Floats], Floats],
    tolerance: float,
) -> Floats:
    """Solve for the worths, as if the best play's lead on the rough one were to stay as it is."""
    later, profiles = blocks.rough_later(worths), blocks.states.profiles[:, 0]
    rest = values - later.take(profiles)

    def worths_with(later: Floats) -> Floats:
        return worths_of(rest + later.take(profiles))

    return worths_with(
        fixed_point(lambda it: blocks.rough_later(worths_with(it)), later, tolerance)
    )


def _covers(wider: Floats | None, bounds: Floats) -> bool:
    return wider is not None and bool(((wider[0] <= bounds[0]) & (bounds[1] <= wider[1])).all())


def _widened(bounds: Floats, slack: float) -> Floats:
    # A bound of nothing gets a little room too, for rounding.
    sizes = np.abs(bounds) + slack * np.abs(bounds).max(axis=0)
    return np.array([bounds[0] - slack * sizes[0], bounds[1] + slack * sizes[1]])
