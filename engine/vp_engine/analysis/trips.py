"""A trip: a set number of hands, cut short if the money runs out. Amounts are counted in bets.

A hand loses one bet at most, so the chance of going broke on hand n, starting with b bets, is
b / n times the chance that n hands of unlimited credit end exactly b down (the hitting time
theorem). Those chances come from powers of the Fourier transform of one hand's gain. Nothing is
sampled or fitted: the only error is rounding, which grows to about 1e-9 on the longest trips.
"""

from collections.abc import Iterator
from math import inf, isqrt

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from vp_engine.analysis.counting.masks import Ints
from vp_engine.analysis.counting.method import Progress, unwatched
from vp_engine.analysis.ruin import require_bets, require_risk
from vp_engine.analysis.solver import Analysis
from vp_engine.errors import InputError

Floats = NDArray[np.float64]
Waves = NDArray[np.complex128]

LONGEST_TRIP = 10_000_000
SMALLEST_RISK = 1e-9
"""A trip's risk below this cannot be told from rounding."""

_NEGLIGIBLE = 37.0  # exp(-37) is lost beside 1 in a float.
_WIDEST = 1 << 23
_MOST_WORK = 10**11
_JACKPOT = 50_000
_BAND = 256


@frozen(eq=False)
class Trip:
    """How a trip ends. `chances[i]` is the chance of ending with `balances[i]` bets."""

    risk: float
    """The chance of going broke."""
    hands_played: float
    """On average."""
    average: float
    """The mean of the final balance."""
    balances: Ints
    chances: Floats
    exact_below: float
    """Huge pays are cut short, so a balance from here up means "at least this"."""

    def percentile(self, share: float) -> int:
        """Return the balance that this share of trips do not exceed."""
        place = np.searchsorted(self.chances.cumsum(), share)
        return int(self.balances[min(int(place), len(self.balances) - 1)])

    def chance_above(self, balance: int) -> float:
        """Return the chance of ending with more than this."""
        return min(float(self.chances[self.balances > balance].sum()), 1.0)


def trip(analysis: Analysis, bets: int, hands: int, progress: Progress = unwatched) -> Trip:
    """Work out how `hands` hands end, for a player who starts with `bets` bets."""
    require_bets(bets)
    walk = _Walk(analysis, hands, progress, passes=2)
    broke_on = walk.ruin_times(bets)
    # With unlimited credit, less the futures of those who went broke.
    waves = walk.wave**hands - walk.shift(-bets) * walk.power_series(broke_on[::-1])
    gains = np.arange(max(-walk.fall, 1 - bets), walk.rise + 1)
    risk = min(float(broke_on.sum()), 1.0)
    played = hands - float(broke_on @ np.arange(hands, -1, -1))
    return Trip(
        risk=risk,
        hands_played=played,
        average=bets + played * float(analysis.expected_return - 1),
        balances=np.append(0, bets + gains),
        chances=np.append(risk, np.fft.irfft(waves)[gains].clip(0)),
        exact_below=bets + walk.exact_below,
    )


def trip_bankroll_for(
    analysis: Analysis, risk: float, hands: int, progress: Progress = unwatched
) -> int:
    """Return the fewest bets that keep the chance of going broke on a trip within `risk`."""
    require_risk(risk)
    if risk < SMALLEST_RISK:
        raise InputError(f"a trip's risk must be at least {SMALLEST_RISK:.7%}")
    walk = _Walk(analysis, hands, progress, passes=1)
    visits = np.fft.irfft(walk.power_series(np.append(0, 1 / np.arange(1, hands + 1))))
    bets = np.arange(1, walk.fall + 1)
    return int(np.append(bets[bets * visits[-bets] <= risk], walk.fall + 1)[0])


class _Walk:
    """The running gain, on a circle so wide that it never meets itself."""

    def __init__(self, analysis: Analysis, hands: int, progress: Progress, passes: int) -> None:
        if not 1 <= hands <= LONGEST_TRIP:
            raise InputError(f"a trip is from 1 to {LONGEST_TRIP:,} hands")
        self._hands = hands
        possible = [outcome for outcome in analysis.outcomes if outcome.probability]
        chances = np.array([float(outcome.probability) for outcome in possible])
        gains = np.array([outcome.pay - 1 for outcome in possible])
        # Whoever wins more bets than there are hands cannot go broke, whatever the amount.
        self.exact_below = _JACKPOT if gains.max() > hands + _JACKPOT else inf
        gains = gains.clip(max=hands + _JACKPOT)
        self.fall, self.rise = _reach(-gains, chances, hands), _reach(gains, chances, hands)
        self._width = 2 << int(max(self.fall + self.rise, gains.max(), 2)).bit_length() - 1
        _require_modest(self._width, _WIDEST)
        self.wave: Waves = np.fft.rfft(np.bincount(gains % self._width, chances, self._width))
        self._bands = self._find_bands()
        work = sum(len(band) * life for band, life in self._bands)
        _require_modest(work, _MOST_WORK)
        self._progress, self._done, self._total = progress, 0, passes * work

    def shift(self, gain: int) -> Waves:
        """Return the transform of a sure gain."""
        turns = np.arange(len(self.wave)) * (gain % self._width) % self._width
        waves: Waves = np.exp(-2j * np.pi / self._width * turns)
        return waves

    def ruin_times(self, bets: int) -> Floats:
        """Return the chance of going broke on each hand, from hand 0."""
        down = np.zeros(self._hands + 1)
        if bets > self.fall:
            return down
        weights = self.shift(bets) / self._width
        weights[1:-1] *= 2  # Each stands for its mirror image too.
        for band, coarse, fine in self._powers():
            terms = ((coarse * weights[band]) @ fine.T).real.ravel()[: len(down)]
            down[: len(terms)] += terms
        down[:bets] = 0
        down[1:] *= bets / np.arange(1, len(down))
        return np.maximum(down, 0, out=down)

    def power_series(self, factors: Floats) -> Waves:
        """Return the sum of `factors[n] * wave ** n`."""
        sums = np.empty_like(self.wave)
        for band, coarse, fine in self._powers():
            square = np.zeros((len(coarse), len(fine)))
            square.flat[: len(factors)] = factors[: square.size]
            sums[band] = (square @ fine * coarse).sum(axis=0)
        return sums

    def _find_bands(self) -> list[tuple[Ints, int]]:
        """Group the frequencies by how many hands they take to die away."""
        decay = -np.log(np.abs(self.wave).clip(1e-300))
        lives = np.ceil(_NEGLIGIBLE / decay.clip(_NEGLIGIBLE / self._hands)).astype(np.int64)
        order = np.argsort(-lives)
        bands = np.split(order, range(_BAND, len(order), _BAND))
        return [(band, int(lives[band[0]])) for band in bands]

    def _powers(self) -> Iterator[tuple[Ints, Waves, Waves]]:
        """Yield each band with two tables, whose products are all its powers that matter."""
        for band, life in self._bands:
            side = isqrt(life) + 1
            fine = np.vander(self.wave[band], side + 1, increasing=True).T
            yield band, np.vander(fine[-1], side, increasing=True).T, fine[:-1]
            self._done += len(band) * life
            self._progress(self._done, self._total)


def _reach(gains: Ints, chances: Floats, hands: int) -> int:
    """Find a total that the running sum of gains all but never passes (Chernoff's bound)."""
    largest = int(gains.max())
    if largest <= 0:
        return 0
    rates = np.geomspace(1e-7, 100, 200) / largest
    growth = np.log1p(np.expm1(np.outer(rates, gains)) @ chances).clip(0)
    return min(int(((hands * growth + _NEGLIGIBLE) / rates).min()) + 1, hands * largest)


def _require_modest(size: int, limit: int) -> None:
    if size > limit:
        raise InputError("this trip is too long to work out for these pays; try fewer hands")
