"""Arithmetic over the 32 holds of a deal. Bit i of a mask keeps card i.

An array has the masks along its first axis and the deals along its last, so that each step is
one pass over contiguous memory.
"""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from vp_engine.poker.cards import HAND_SIZE

Ints = NDArray[np.int64]
"""Name this type wherever numbers grow: in a browser, NumPy's default integer has 32 bits."""
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.integer[Any]]
_Whole = TypeVar("_Whole", bound=np.integer[Any] | np.bool_)

HOLDS = 1 << HAND_SIZE
KEEP_ALL = HOLDS - 1
SIZES = np.array([mask.bit_count() for mask in range(HOLDS)])
"""How many cards each mask keeps."""

_COUNT_BITS = 3
_ONE_CARD = 1 << 56


def over_holds(combine: np.ufunc, cards: NDArray[_Whole], empty: int) -> NDArray[_Whole]:
    """Combine the entries of `cards[5, N]` that each mask keeps, starting from `empty`."""
    combined = np.empty((HOLDS, cards.shape[1]), cards.dtype)
    combined[0] = empty
    for place, card in enumerate(cards):
        bit = 1 << place
        combine(combined[:bit], card, out=combined[bit : 2 * bit])
    return combined


def wider_holds(mask: int) -> Ints:
    """List the masks that keep all that this one keeps, in order."""
    return np.flatnonzero(np.arange(HOLDS) & mask == mask)


def exclude_discards(sums: Ints) -> Ints:
    """Turn sums over the hands that contain a hold into sums over those that it can draw to.

    This is inclusion and exclusion, a card at a time and in place.
    """
    for place in range(1, len(sums).bit_length()):
        halves = sums.reshape(len(sums) >> place, 2, -1)
        halves[:, 0] -= halves[:, 1]
    return sums


def preferences(heights: Indices) -> Ints:
    """Score the holds for breaking ties, given the `heights[5, N]` of the cards.

    More cards score higher, then higher cards, then cards further left.
    The lowest five bits of a score are those of the cards that it discards.
    """
    worth = _ONE_CARD + (HOLDS << _COUNT_BITS * heights.astype(np.int64))
    return over_holds(np.add, worth - (1 << np.arange(HAND_SIZE))[:, None], KEEP_ALL)
