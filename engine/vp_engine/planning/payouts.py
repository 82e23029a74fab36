"""What one stake brings back, on a machine where that does not depend on the stakes before it."""

from collections import defaultdict
from fractions import Fraction

import numpy as np
from attrs import frozen

from vp_engine.planning.walk import reach
from vp_engine.solver.counting.masks import Floats, Ints
from vp_engine.solver.holds import Analysis
from vp_engine.solver.machines.long_run import LongRun, Run
from vp_engine.solver.progress import batches

_MOST_ENDINGS = 100_000
_MOST_CELLS = 1 << 28
_WIDEST = 1 << 22
_CELLS_AT_ONCE = 1 << 16
_ROUNDING = 1e-16


@frozen(eq=False)
class Payouts:
    """A `stake` brings back `amounts[i]` with `chances[i]`."""

    stake: int
    amounts: Ints
    chances: Floats
    expected_return: Fraction

    @classmethod
    def of(cls, analysis: Analysis, bet: int) -> "Payouts":
        """Return those of one line with no feature."""
        possible = [outcome for outcome in analysis.outcomes if outcome.probability]
        amounts = np.array([int(bet * outcome.pay) for outcome in possible], np.int64)
        chances = np.array([float(outcome.probability) for outcome in possible])
        return cls(bet, amounts, chances, analysis.expected_return)

    @property
    def unit(self) -> int:
        """The largest amount that divides the stake and every payout."""
        return int(np.gcd.reduce(self.amounts, initial=self.stake))

    def chance_of_at_least(self, amount: int) -> float:
        return float(self.chances[self.amounts >= amount].sum())


def payouts_of(long_run: Run, bet: int) -> Payouts | None:
    """Find them in coins; or None, if one stake's luck runs on into the next or they are too many.

    The hands that a stake has paid for in advance count as one with the hand that bought them.
    """
    if not isinstance(long_run, LongRun):
        return None
    states = long_run.states
    if np.flatnonzero(states.stakes).tolist() != [states.start] or long_run.shares_cards:
        return None
    coins = long_run.rules.payouts(bet)
    unit = int(np.gcd.reduce(coins, initial=bet))
    if states.lines == 1:
        endings = _on_one_line(long_run, coins // unit)
    else:
        endings = _on_several_lines(long_run, coins // unit) if len(states) == 1 else None
    if endings is None:
        return None
    amounts = np.array(list(endings), np.int64) * unit
    chances = np.array(list(endings.values()))
    stake = round(bet * states.stakes[states.start])
    return Payouts(stake, amounts, chances / chances.sum(), Fraction(long_run.expected_return))


def _on_one_line(long_run: LongRun, pays: Ints) -> dict[int, float] | None:
    """Follow a stake through the hands that it buys, adding up their pays."""
    states = long_run.states
    places = states.examples[:, 0]
    chances = states.roll_chances[..., None] * (long_run.weights @ long_run.chances)
    following = states.numbers(states.arrays.carries[places].reshape(-1, 1)).reshape(chances.shape)
    moves: dict[int, list[tuple[int, int, float]]] = defaultdict(list)
    for state, roll, row in np.argwhere(chances).tolist():
        pay = int(states.multipliers[state, roll] * pays[row])
        moves[state].append((int(following[state, roll, row]), pay, chances[state, roll, row]))

    endings: dict[int, float] = defaultdict(float)
    playing = {(states.start, 0): 1.0}
    for _ in range(len(states)):
        earlier, playing = playing, defaultdict(float)
        for (state, total), so_far in earlier.items():
            for after, pay, chance in moves[state]:
                if after == states.start:
                    endings[total + pay] += so_far * chance
                else:
                    playing[after, total + pay] += so_far * chance
        if len(playing) > _MOST_ENDINGS:
            break
    return None if playing else endings


def _on_several_lines(long_run: LongRun, pays: Ints) -> dict[int, float] | None:
    """Add up the lines, which are independent once the hold is made."""
    states = long_run.states
    endings: dict[int, float] = defaultdict(float)
    sums: dict[bytes, Floats | None] = {}  # Rolls that do not change the holds share their sums.
    for roll, weights in enumerate(long_run.weights[states.start]):
        if not weights.any():
            continue  # It comes only with a row that is never dealt.
        if (key := weights.tobytes()) not in sums:
            made = weights > 0
            sums[key] = _sums(pays, long_run.chances[made], weights[made], states.lines)
        if (chances := sums[key]) is None:
            return None
        multiplier = int(states.multipliers[states.start, roll]) // states.lines
        for total in np.flatnonzero(chances).tolist():
            endings[multiplier * total] += states.roll_chances[states.start, roll] * chances[total]
    return endings


def _sums(pays: Ints, chances: Floats, weights: Floats, lines: int) -> Floats | None:
    """Return the chance of each total pay, for holds that end in rows with `chances[hold, row]`."""
    largest = np.minimum(reach(pays, chances.T, lines), lines * (pays * (chances > 0)).max(axis=1))
    widths = 2 << np.frexp(largest // 2)[1].astype(np.int64)
    if widths.max() > _WIDEST or widths.sum() > _MOST_CELLS:
        return None
    sums = np.zeros(widths.max())
    for width in set(widths.tolist()):
        holds = np.flatnonzero(widths == width)
        shifts = np.exp(-2j * np.pi / width * (np.outer(pays, range(width // 2 + 1)) % width))
        wave = sum(
            weights[holds[part]] @ (chances[holds[part]] @ shifts) ** lines
            for part in batches(len(holds), _CELLS_AT_ONCE // width + 1)
        )
        found = np.fft.irfft(wave, width)
        sums[:width] += np.where(found > _ROUNDING * weights[holds].sum(), found, 0)
    return sums
