"""The baseline for Bonus Streak: relative value iteration, in straightforward NumPy.

A state is a multiset of the lines' queues, and its profile that of their tails. A line's move is
its tail and its next queue, and has the chance of some set of rows. Given the profile, what a hold
is worth later is a polynomial in those chances, summed over every multiset of moves.
"""

from itertools import chain, combinations_with_replacement
from math import factorial

import numpy as np

from tests.bench.plain_ultimate_x import count

PRECISION = 1e-7
STATES_AT_ONCE = 1000


def multisets(symbols, size):
    every = chain.from_iterable(combinations_with_replacement(range(symbols), size))
    return np.fromiter(every, np.uint8).reshape(-1, size)


def keys(members):
    return sum((members.shape[1] + 1) ** column.astype(np.int64) for column in members.T)


def numbered(members, symbols):
    """Return the place of each row of `members` among all `multisets`."""
    known = keys(multisets(symbols, members.shape[1]))
    order = known.argsort()
    return order[known[order].searchsorted(keys(members))]


def repeats(members):
    factorials = np.array([factorial(n) for n in range(members.shape[1] + 1)], float)
    product = np.ones(len(members))
    for symbol in range(members.max() + 1):
        product *= factorials[(members == symbol).sum(axis=1)]
    return product


def contenders(machine, pays, multipliers, carries):
    """Keep the holds that are best for some lines, by the sum of their worths on a single line.
    That misses a few, and so about a millionth of the return.

    Return `chances[hold, row]`, the `holds[set, k]` of each set of deals, and its share of all.
    """
    chances, kinds, shares = count(machine.game)
    usual = shares @ chances[kinds[np.arange(len(kinds)), (chances @ pays)[kinds].argmax(axis=1)]]
    worths = np.zeros(len(carries))
    for _ in range(100):
        worths = multipliers * (usual @ pays) + worths[carries] @ usual
    worths -= worths[0]
    random, is_best = np.random.default_rng(0), np.zeros(kinds.shape, bool)
    for mix in *np.eye(len(carries)), *random.dirichlet(np.full(len(carries), 0.2), 100):
        later = mix @ (worths * random.uniform(0.85, 1.15, len(worths)))[carries]
        values = chances @ (mix @ multipliers * pays + later)
        is_best[np.arange(len(kinds)), values[kinds].argmax(axis=1)] = True
    kept = np.sort(np.where(is_best, kinds, -1))[:, -is_best.sum(axis=1).max() :]
    sets, alike = np.unique(np.where(kept < 0, kept[:, -1:], kept), axis=0, return_inverse=True)
    made, holds = np.unique(sets, return_inverse=True)
    return chances[made], holds.reshape(sets.shape), np.bincount(alike.ravel(), shares)


def solve(machine):
    """Return the best return per coin staked."""
    lines, queues = machine.lines, machine.feature.states
    pays = np.array([*(pay.per_coin for pay in machine.game.pays), 0], float)
    multipliers = np.array([queue.multiplier for queue in queues])
    carries = np.array([queue.rolls[0].carries for queue in queues])
    chances, holds, shares = contenders(machine, pays, multipliers, carries)

    tails, tail_of = np.unique(carries, axis=0, return_inverse=True)
    move_tails, nexts = np.array([(at, to) for at, it in enumerate(tails) for to in set(it)]).T
    rows, move_rows = np.unique(tails[move_tails] == nexts[:, None], axis=0, return_inverse=True)
    terms = (chances @ rows.T)[:, multisets(len(rows), lines)].prod(axis=2)
    moves, states = multisets(len(nexts), lines), multisets(len(queues), lines)
    ways = repeats(move_tails[moves]) / repeats(moves)
    targets = numbered(nexts[moves], len(queues))
    cells = numbered(move_tails[moves], len(tails)) * terms.shape[1]
    cells += numbered(move_rows.ravel()[moves], len(rows))
    profiles, sums = numbered(tail_of.ravel()[states], len(tails)), multipliers[states].sum(axis=1)

    worths, values = np.zeros((2, len(states)))
    while True:
        coefficients = np.bincount(
            cells, ways * worths[targets], (profiles.max() + 1) * terms[0].size
        )
        later = coefficients.reshape(-1, terms.shape[1]) @ terms.T
        for start in range(0, len(states), STATES_AT_ONCE):
            some = slice(start, start + STATES_AT_ONCE)
            by_hold = np.outer(chances @ pays, sums[some]) + later[profiles[some]].T
            values[some] = shares @ by_hold[holds].max(axis=1)
        gains = (values - worths) * 5 / machine.stake(5)
        if np.ptp(gains) <= PRECISION:
            return (gains.min() + gains.max()) / 2
        worths = values - values[0]
