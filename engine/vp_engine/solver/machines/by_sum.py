"""The states of a machine on which only the sum of the lines' multipliers matters."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from vp_engine.solver.counting.masks import Floats, Indices, Ints
from vp_engine.solver.machines.states import MOST_STATES, FeatureArrays, FewStates, require_few


class BySum(FewStates):
    """A state is the sum of the multipliers, and a term the chance of one such sum."""

    def __init__(self, arrays: FeatureArrays, lines: int) -> None:
        self._levels = arrays.multipliers[:, 0] - arrays.multipliers[:, 0].min()
        self._earned = arrays.carries[0, 0]
        size = lines * int(self._levels.max()) + 1
        require_few(size * arrays.multipliers.shape[1], MOST_STATES, lines)
        self._sums, examples = np.zeros(1, np.int64), np.zeros((1, 0), np.int64)
        for _ in range(lines):
            self._sums, first = np.unique(self._sums[:, None] + self._levels, return_index=True)
            before, place = np.divmod(first, len(self._levels))
            examples = np.column_stack([examples[before], place])
        super().__init__(arrays, examples)
        self.profiles = np.zeros_like(self.multipliers)
        self._period = 1 << (size - 1).bit_length()  # Other lengths transform slowly.

    def terms(self, chances: Floats) -> Floats:
        return self._convolve(chances, chances).clip(0)

    def coefficients(self, amounts: Floats) -> Floats:
        return amounts[None]

    def transitions(self, terms: Floats) -> Floats:
        return np.asarray(terms.sum(axis=1))

    def successors(self) -> Iterator[Ints]:
        earned = self.lines * self._levels[self._earned]
        yield np.flatnonzero((earned.min() <= self._sums) & (self._sums <= earned.max()))

    def times_pay(self, chances: Floats, pays: Floats, amounts: Floats) -> Floats:
        return self.multipliers[..., None] * (self._convolve(chances * pays, chances) @ amounts)

    def squared_multipliers(self, chances: Floats, shares: Floats) -> Floats:
        # A sum hides how its multipliers are spread, so look at the hands that lead to it.
        squares = self.arrays.multipliers[self._earned].T ** 2
        joint = [shares @ self._convolve(chances * square, chances) for square in squares]
        arrivals = (shares @ self.terms(chances)).clip(1e-12)  # The rest is rounding.
        return np.asarray(self.lines * np.transpose(joint) / arrivals[:, None])

    def _keys(self, places: Indices) -> Ints:
        return np.asarray(self._levels[places].sum(axis=1))

    def _convolve(self, first: Floats, others: Floats) -> Floats:
        """Return `[hold, state]`, given amounts `[hold, row]` for one line and for each other."""
        waves, square = first @ self._waves, others @ self._waves
        # NumPy's own complex power is several times slower than squaring.
        for bit in f"{self.lines - 1:b}"[::-1]:
            if bit == "1":
                waves *= square
            square *= square
        return np.fft.irfft(waves, self._period)[:, self._sums]

    @cached_property
    def _waves(self) -> NDArray[np.complex128]:
        """[row, frequency]: the Fourier transform of what each row earns."""
        turns = np.outer(self._levels[self._earned], np.arange(self._period // 2 + 1))
        return np.exp(-2j * np.pi * turns / self._period)
