"""The baseline for Ultimate X: policy iteration over every hold, in straightforward NumPy.

It counts how each of the 32 holds of each class of deals ends, by the textbook method. A hold is
worth the sum of the multipliers times its mean pay, plus the mean worth of the next sum, whose
distribution is the n-fold convolution of the hold's own.
"""

import numpy as np

from tests.bench.plain_textbook import PlainTextbook


def count(game):
    """Return the distinct `chances[kind, row]`, the `kinds[deal, hold]`, and each deal's share."""
    plain, rows = PlainTextbook(game), len(game.pays) + 1
    counts = np.empty((rows, len(plain.sizes), 32), np.int32)
    for row, alone in enumerate(np.eye(rows)):
        plain.pays = alone
        totals = plain.totals()
        counts[row] = np.hstack([plain.values(totals, batch) for batch in plain.batches]).T
    counts = counts.reshape(rows, -1)
    salts = np.random.default_rng(0).integers(1 << 62, size=rows)
    keys = sum(salt * column for salt, column in zip(salts, counts, strict=True))
    _, first, kinds = np.unique(keys, return_index=True, return_inverse=True)
    chances = counts[:, first].T / plain.weights[-1, 0]
    return chances, kinds.reshape(-1, 32), plain.sizes / plain.sizes.sum()


def solve(machine):
    """Return the best return per coin staked."""
    chances, kinds, shares = count(machine.game)
    lines, earns = machine.lines, np.array(machine.feature.states[0].rolls[0].carries)
    pays = chances @ [*(pay.per_coin for pay in machine.game.pays), 0]
    sums = np.arange(lines, lines * earns.max() + 1)
    one_line = chances @ np.eye(earns.max())[earns - 1]
    next_sums = np.fft.irfft(np.fft.rfft(one_line, len(sums)) ** lines, len(sums))
    gain, worths = 0, np.zeros(len(sums))
    while True:
        later = next_sums @ worths
        matrix, paid = np.eye(len(sums)), np.zeros(len(sums))
        for state, total in enumerate(sums):
            best = (total * pays + later)[kinds].argmax(axis=1)
            held = np.bincount(kinds[np.arange(len(kinds)), best], shares, len(pays))
            paid[state] = total * held @ pays
            matrix[state] -= held @ next_sums
        matrix[:, 0] = 1  # The least sum is worth nothing, so its column serves for the gain.
        before, (gain, *others) = gain, np.linalg.solve(matrix, paid)
        worths = np.array([0, *others])
        if abs(gain - before) < 1e-10:
            return 5 * gain / machine.stake(5)
