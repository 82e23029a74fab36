"""Numbering multisets, so that adding a member is one look-up and needs no sorting."""

from math import comb

import numpy as np

from vp_engine.solver.counting.masks import Indices


def count_multisets(symbols: int, size: int) -> int:
    """Count the ways to give each of `size` like things one of some symbols."""
    return comb(symbols + size - 1, size)


class Multisets:
    """Every multiset of up to `most` members. Those of one size go by their highest members."""

    def __init__(self, symbols: int, most: int) -> None:
        self.members: Indices = np.empty((1, 0), np.uint8)
        """[multiset, member], rising, for the largest size."""
        self.grown: list[Indices] = []
        """By size, `[symbol, multiset]`: the number that it has with one more member."""
        for size in range(most):
            # The multisets with one highest member are that member and a run of smaller ones.
            runs = [count_multisets(top + 1, size) for top in range(symbols)]
            starts = np.cumsum([0, *runs[:-1]], dtype=np.int32)
            grown: Indices = np.add.outer(starts, np.arange(len(self.members), dtype=np.int32))
            for top in range(1, symbols if size else 0):
                rests = self.grown[-1][:top, : runs[top] - runs[top - 1]]
                grown[:top, runs[top - 1] : runs[top]] = starts[top] + rests
            self.grown.append(grown)
            tops = np.repeat(np.arange(symbols, dtype=np.min_scalar_type(symbols)), runs)
            self.members = np.column_stack([np.vstack([self.members[:run] for run in runs]), tops])

    def numbers(self, *parts: Indices) -> Indices:
        """Number each union of one row from each of `parts[row, member]`, the first the fastest."""
        numbers: Indices = np.zeros(1, np.int32)
        sizes = iter(self.grown)
        for part in parts:
            numbers = np.broadcast_to(numbers.ravel(), (len(part), numbers.size))
            for symbols, grown in zip(part.T, sizes, strict=False):
                numbers = grown.take(symbols[:, None].astype(np.intp) * grown.shape[1] + numbers)
        return numbers.ravel()
