"""The running gain of a player with unlimited credit, through powers of a Fourier transform.

The gains lie on a circle so wide that the walk never meets itself. Nothing is sampled or fitted:
the only error is rounding, which grows to about 1e-9 on the longest trips.
"""

from collections.abc import Iterator
from math import inf, isqrt

import numpy as np
from numpy.typing import NDArray

from vp_engine.errors import InputError
from vp_engine.solver.counting.masks import Floats, Ints
from vp_engine.solver.progress import Progress

Waves = NDArray[np.complex128]

_NEGLIGIBLE = 37.0  # exp(-37) is lost beside 1 in a float.
_WIDEST = 1 << 23
_MOST_WORK = 10**11
_JACKPOT = 50_000
_BAND = 256
_EARLY = 32
_DIGIT = 32
_QUICK_LENGTHS = (2, 6, 10, 18, 30, 50, 54, 90, 150)  # Times any power of two.


class TooLongError(InputError):
    """A trip's exact chances would take too much time or memory."""

    def __init__(self) -> None:
        super().__init__("this trip is too long to work out for these pays; try fewer hands")


class Walk:
    """`hands` hands, each of which gains `gains[i]` with `chances[i]`, and loses `stake` at most.

    `passes` is how many questions will be asked of it, for the sake of `progress`.
    """

    def __init__(
        self, gains: Ints, chances: Floats, stake: int, hands: int, progress: Progress, passes: int
    ) -> None:
        self.hands = hands
        # After a large enough win nobody goes broke, whatever the amount, so it can be cut short.
        fall = int(reach(-gains, chances, hands))
        jackpot = max(_JACKPOT, fall)
        largest = max(hands, 2 * fall) + jackpot
        self.exact_below = jackpot if gains.max() > largest else inf
        gains = gains.clip(max=largest)
        self.fall, self.rise = (int(reach(way, chances, hands)) for way in (-gains, gains))
        self._width = _quick_length(int(max(self.fall + self.rise, gains.max())) + 2 * stake + 1)
        if self._width > _WIDEST:
            raise TooLongError
        self._stake, self._pays, self._chances = stake, gains + stake, chances
        self.wave = self.transform(gains, chances)
        # Most frequencies die within a few hands. Where a large stake makes each of them dear,
        # it is cheaper to transform those hands whole.
        self._early = min(stake, _EARLY, hands)
        self._bands = self._find_bands()
        work = sum(len(band) * life for band, life in self._bands)
        if work * stake > _MOST_WORK:
            raise TooLongError
        self._progress, self._done, self._total = progress, 0, passes * work

    def transform(self, gains: Ints, chances: Floats) -> Waves:
        """Return the transform of some chances of gains."""
        return np.fft.rfft(np.bincount((gains % self._width).astype(np.intp), chances, self._width))

    def visits(self, gains: Ints) -> Floats:
        """Return `[hand, i]`: the chance of a gain of `gains[i]`, each less than the stake."""
        visits = np.zeros((self.hands + 1, len(gains)))
        for band, coarse, fine in self._powers(len(gains)):
            # All but the two ends stand for their mirror images too.
            copies = np.where(band % (self._width // 2), 2, 1)
            weights = self._shifts(-gains, band) * (copies / self._width)
            terms = (coarse[:, None] * weights).reshape(-1, len(band)) @ fine.T
            by_hand = terms.real.reshape(len(coarse), len(gains), -1).swapaxes(1, 2)
            found = by_hand.reshape(-1, len(gains))[: len(visits)]
            visits[: len(found)] += found
        for hand, totals in enumerate(self._early_totals()):
            paid = gains + hand * self._stake
            visits[hand] = np.where(paid < 0, 0, totals[paid.clip(0)])
        return visits

    def spread(self, starts: Floats, gains: Ints) -> Waves:
        """Transform where walks end, if `starts[n, i]` begin at `gains[i]` with n hands to go."""
        sums = np.zeros_like(self.wave)
        for chances in reversed(starts[: self._early]):
            sums = sums * self.wave + self.transform(gains, chances)
        for band, coarse, fine in self._powers(len(gains)):
            later = np.zeros((len(coarse) * len(fine), len(gains)))
            later[self._early : len(starts)] = starts[self._early : len(later)]
            by_gain = later.reshape(len(coarse), len(fine), -1).swapaxes(1, 2)
            terms = (by_gain.reshape(-1, len(fine)) @ fine).reshape(len(coarse), len(gains), -1)
            terms = (terms * coarse[:, None]).sum(axis=0)
            sums[band] += (terms * self._shifts(gains, band)).sum(axis=0)
        return sums

    def _early_totals(self) -> Iterator[Floats]:
        """From hand 0 on, yield the chance of each total pay, up to all that is staked early."""
        size = self._early * self._stake
        length, small = _quick_length(2 * size), self._pays < size
        pays = self._pays[small].astype(np.intp)
        wave = np.fft.rfft(np.bincount(pays, self._chances[small], length))
        totals = np.eye(1, size)[0]
        for _ in range(self._early):
            yield totals
            totals = np.fft.irfft(np.fft.rfft(totals, length) * wave)[:size]

    def _shifts(self, gains: Ints, band: Ints) -> Waves:
        """Return `[gain, frequency]`: the transform of each sure gain."""
        # Neighbouring gains share their parts, and a product is far cheaper than an exponential.
        waves = np.ones((len(gains), len(band)), np.complex128)
        for part in gains % _DIGIT, gains - gains % _DIGIT:
            distinct, places = np.unique(part, return_inverse=True)
            turns = np.outer(distinct.astype(np.int64), band) % self._width
            waves *= np.exp(-2j * np.pi / self._width * turns)[places]
        return waves

    def _find_bands(self) -> list[tuple[Ints, int]]:
        """Group the frequencies that outlive the early hands by how long they take to die away."""
        decay = -np.log(np.abs(self.wave).clip(1e-300))
        lives = np.ceil(_NEGLIGIBLE / decay.clip(_NEGLIGIBLE / self.hands)).astype(np.int64)
        order = np.argsort(-lives)[: np.count_nonzero(lives >= self._early)]
        bands = np.split(order, range(_BAND, len(order), _BAND))
        return [(band, int(lives[band[0]])) for band in bands]

    def _powers(self, uses: int) -> Iterator[tuple[Ints, Waves, Waves]]:
        """Yield each band with two tables, whose products are all its powers that matter.

        The coarse one is multiplied `uses` times over, so it is kept the shorter.
        """
        for band, life in self._bands:
            side = min(isqrt(life * uses), life) + 1
            fine = np.vander(self.wave[band], side + 1, increasing=True).T
            yield band, np.vander(fine[-1], life // side + 1, increasing=True).T, fine[:-1]
            self._done += len(band) * life
            self._progress(self._done, self._total)


def reach(gains: Ints, chances: Floats, hands: int) -> Ints:
    """Find a total that the running sum of gains all but never passes (Chernoff's bound).

    With `chances[gain, k]`, find one for each k.
    """
    largest = max(int(gains.max()), 0)
    rates = np.geomspace(1e-7, 100, 200) / max(largest, 1)
    growth = np.log1p((np.expm1(np.outer(rates, gains)) @ chances).clip(0))
    bounds = ((hands * growth.T + _NEGLIGIBLE) / rates).min(axis=-1)
    return np.asarray(np.minimum(bounds + 1, hands * largest), np.int64)


def first_arrivals(arrivals: Floats, returns: Floats) -> Floats:
    """Find `[hand, place]`: the chance of coming to a stretch of gains there for the first time.

    `arrivals[hand, place]` counts every visit, and `returns[n, places - 1 + d]` is the chance of
    moving by d in n hands. Each visit follows from one first visit, so a block of hands is solved
    at a time, and the returns that it causes are taken from the hands after it, by convolution.
    """
    hands, places = arrivals.shape
    block = min(max(_BAND // places, 1), hands)
    hand, place = np.divmod(np.arange(block * places), places)
    moves = returns[hand - hand[:, None], places - 1 + place - place[:, None]]
    undo = np.linalg.inv(np.where(hand >= hand[:, None], moves, 0))
    first = np.pad(arrivals, ((0, -hands % block), (0, 0)))
    kernels: dict[int, Waves] = {}
    for count, end in enumerate(range(block, len(first) + 1, block), start=1):
        first[end - block : end] = (first[end - block : end].ravel() @ undo).reshape(block, -1)
        # As in a binary counter, each earlier block reaches each later one exactly once.
        span = block * (count & -count)
        shape = 2 * span, _quick_length(2 * places - 1)
        if span not in kernels:
            kernels[span] = np.fft.rfft2(returns, shape)
        caused = np.fft.irfft2(np.fft.rfft2(first[end - span : end], shape) * kernels[span], shape)
        later = first[end : end + span]
        later -= caused[span : span + len(later), places - 1 : 2 * places - 1]
    return first[:hands]


def _quick_length(least: int) -> int:
    """Round a length up to an even one that transforms quickly."""
    return min(length << ((least - 1) // length).bit_length() for length in _QUICK_LENGTHS)
