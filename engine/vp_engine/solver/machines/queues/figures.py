"""What a solved machine comes to in the long run. Amounts are in bets."""

from itertools import chain

import numpy as np
from attrs import frozen

from vp_engine.solver.counting.masks import Floats
from vp_engine.solver.machines.queues.blocks import Blocks, Choices
from vp_engine.solver.machines.queues.iteration import Settled, fixed_point
from vp_engine.solver.machines.queues.states import Shape
from vp_engine.solver.progress import Tick

_ROUND_GAIN, _SETTLED, _MOST_ROUNDS = 1e-4, 3e-6, 10

_Choices = dict[Shape, list[Choices]]


@frozen(eq=False)
class Figures:
    """All that is kept of a solve."""

    bracket: Floats
    """The least and the most that the return can be."""
    worths: Floats
    visits: Floats
    """[state]: the share of hands that are played in it."""
    chances: Floats
    """[row], on one line."""
    multiplied: Floats
    """[row]: its chance times the sum of the multipliers."""
    variance: Floats
    """What each hand adds to that of a long run."""


def find_figures(settled: Settled, pays: Floats, tick: Tick) -> Figures:
    """Work them out, given what each row pays."""
    blocks, worths = settled.blocks, settled.worths
    states, chances = blocks.states, blocks.chances
    choices: _Choices = {}
    for shape, terms, some in blocks:
        coefficients = shape.coefficients(worths)
        choices[shape] = [Choices(block, coefficients, terms) for block in some]
    visits = _visits(blocks, choices, tick)
    plain, once, twice, apart = _hold_shares(blocks, choices, visits)

    # A long run's variance is that of one hand's pay, and twice its covariance with what follows.
    means = chances @ pays
    variance = twice @ means**2 + apart @ (chances @ pays**2 - means**2) - (once @ means) ** 2
    variance += 2 * visits @ _pay_times(worths - visits @ worths, blocks, choices, pays)

    # No strategy gains more in the long run than a hand can in some state, nor this one less.
    gains = (settled.values - worths) / states.stakes
    bracket = np.array([gains.min(), gains.max()])
    return Figures(bracket, worths, visits, plain @ chances, once @ chances, np.array(variance))


def _visits(blocks: Blocks, choices: _Choices, tick: Tick) -> Floats:
    """Find each state's share of all hands.

    How a profile is played depends on how its hands fall among its states, but only a little, so
    a few rounds settle both.
    """
    states, played = blocks.states, blocks.rough_terms
    profiles, visits = states.profiles[:, 0].astype(np.intp), np.zeros(len(states))

    def step(shares: Floats) -> Floats:
        visits[:] = 0
        by_shape = np.split(shares[:, None], states.firsts[1:-1])
        for shape, share, terms in zip(states.shapes, by_shape, played, strict=True):
            shape.spread(share * terms, visits)
        tick(0.1)
        return np.asarray(np.bincount(profiles, visits), float)

    shares, change = (np.arange(states.firsts[-1]) == profiles[states.start]).astype(float), 1.0
    for _ in range(_MOST_ROUNDS):
        before, shares = shares, fixed_point(step, shares, change * _ROUND_GAIN)
        visits = visits.clip(1e-100)
        if (change := np.abs(shares - before).max()) < _SETTLED:
            break
        played = [_mean_terms(shape, terms, choices[shape], visits) for shape, terms, _ in blocks]
    return np.asarray(visits / visits.sum())


def _hold_shares(blocks: Blocks, choices: _Choices, visits: Floats) -> Floats:
    """Return `[4, hold]`: how often each is made; and that times the sum of the multipliers, its
    square, and the sum of their squares.
    """
    states, shares = blocks.states, np.zeros((4, len(blocks.chances)))
    squares = states.total(states.arrays.multipliers[:, 0] ** 2)
    for each in chain.from_iterable(choices.values()):
        here, times = each.block.states, each.block.times
        shares += each.shares(visits[here] * [np.ones(len(here)), times, times**2, squares[here]])
    return shares


def _mean_terms(shape: Shape, terms: Floats, choices: list[Choices], visits: Floats) -> Floats:
    """Return `[profile, term]`, over the hands that are played in each profile."""
    sums = np.zeros((shape.profile_count, shape.term_count + 1))
    counted = np.column_stack([terms, np.ones(len(terms))])
    for each in choices:
        sums[each.block.profiles] += each.sums(visits[each.block.states], counted)
    return sums[:, :-1] / sums[:, -1:]


def _pay_times(amounts: Floats, blocks: Blocks, choices: _Choices, pays: Floats) -> Floats:
    """Return `[state]`: the mean of a hand's pay times `amounts[next state]`.

    Given how its lines end, a hand pays each line's multiplier times the mean pay of its part. In
    a kind with several tails and parts, each tail has one multiplier. In any other, the lines are
    alike, and it does not matter how their sum is shared out.
    """
    states, chances = blocks.states, blocks.chances
    tails, multipliers = states.tails, states.arrays.multipliers[:, 0]
    of_tails = np.zeros(len(tails.carries))
    of_tails[tails.of_values] = multipliers
    products = np.zeros(len(states))
    for shape, terms, _ in blocks:
        for side in shape.sides:
            in_part = np.eye(side.kind.carries.shape[1])[side.kind.parts[tails.groups]]
            means = (chances * pays) @ in_part / (chances @ in_part).clip(1e-300)
            per_hold = np.hstack([terms * mean[:, None] for mean in means.T])
            by_line = of_tails[side.kind.tails][side.tails]
            shares = (
                (by_line * (side.parts == part)).sum(axis=1) / by_line.sum(axis=1)
                for part in range(means.shape[1])
            )
            coefficients = np.hstack([shape.coefficients(amounts, {side: it}) for it in shares])
            of_kind = multipliers * np.isin(tails.of_values, side.kind.tails)
            for each in choices[shape]:
                here = each.block.states
                times = of_kind.take(states.examples[here]).sum(axis=1)
                products[here] += times * each.means(coefficients, per_hold)
    return products
