"""A section boiled down, so that thousands of charts can be tried on it each second.

Three steps lose nothing that matters. Holds that no line tells apart are one *cell*. Deals that
offer the same cells of a family, in the same order, have the same *pattern* there: any line picks
the same cell in them. Deals with the same pattern in every family are one *case*.
"""

from collections.abc import Sequence
from math import comb

import numpy as np
from attrs import frozen

from vp_engine.charts.candidates import Candidates
from vp_engine.charts.deals import UNFIT, SectionDeals
from vp_engine.poker.cards import HAND_SIZE
from vp_engine.solver.counting.masks import HOLDS, KEEP_ALL, Flags, Floats, Indices, Ints

WHOLE_RETURN = 1 << 40
"""Losses are whole numbers on this scale. Floats add those exactly, and so alike everywhere."""

_MOST_EXTRA_WEIGHT = 20
_MIXER = 0x5851F42D4C957F2D  # Any large odd number will do.
_PLACE_MARKS = np.cumprod(np.full(HOLDS, _MIXER, np.int64))


@frozen(eq=False)
class FamilyLosses:
    """What the holds of one family give up.

    Entry `i` is one cell of the case `cases[i]`, and gives up `losses[i]` over all its deals.
    Entries that the same lines pick share one of the `slots`: `picks[line, slot]` is 1 for those.
    """

    candidates: Candidates
    cases: Ints
    slots: Ints
    losses: Floats
    picks: Floats


@frozen(eq=False)
class SectionLosses:
    """Case `i` stands for `weights[i]` deals, and the other arrays are sums over those.

    `worths` is their value played well, and `pays` what they pay as dealt.
    """

    families: Sequence[FamilyLosses]
    weights: Floats
    worths: Floats
    pays: Floats


@frozen
class _Offers:
    """The first hold of each cell in each deal, by deal and then from the lowest cards up.

    `places` counts them within a deal. Each of `marks` tells a deal's pattern so far.
    """

    deals: Indices
    masks: Indices
    cells: Ints
    places: Ints
    marks: Ints


def tabulate_losses(section: SectionDeals, families: Sequence[Candidates]) -> SectionLosses:
    """Work out what each family's holds give up."""
    offers = [_offers(section, candidates) for candidates in families]
    marks = np.zeros(len(section.deals), np.int64)
    for offer in offers:
        marks = (marks ^ marks >> 29) * _MIXER
        np.add.at(marks, offer.deals, offer.marks)
    _, firsts, cases = np.unique(marks, return_index=True, return_inverse=True)
    worth = section.shares * WHOLE_RETURN
    by_family = []
    for candidates, offer in zip(families, offers, strict=True):
        losses = section.losses.take(offer.masks * np.int64(len(cases)) + offer.deals)
        # A rare blunder does little to the return, but a player would lose faith in the chart.
        weight = 1 + np.minimum(np.square(losses / section.mean), _MOST_EXTRA_WEIGHT)
        weighted = losses * weight * worth[offer.deals]
        by_family.append(_family_losses(candidates, offer, firsts, cases, weighted))
    pays = section.bests - section.losses[KEEP_ALL]
    sums = [section.weights, np.rint(section.bests * worth), np.rint(pays * worth)]
    return SectionLosses(by_family, *(np.bincount(cases, each).astype(float) for each in sums))


def _first_alike(rows: Flags) -> Ints:
    """For each row, return the place of the first that is equal to it."""
    packed = np.ascontiguousarray(np.packbits(rows, axis=1))
    keys = packed.view(f"V{packed.shape[1]}")
    _, firsts, alike = np.unique(keys, return_index=True, return_inverse=True)
    return firsts[alike.ravel()]


def _offers(section: SectionDeals, candidates: Candidates) -> _Offers:
    whole = candidates.whole
    offers = section.deals.offers(whole.cards, section.holds.codes(whole))
    cell_of = np.zeros(UNFIT, np.int32)
    cell_of[candidates.nodes] = _first_alike(candidates.covers.T)  # A member stands for its cell.
    cells = cell_of.take(offers.nodes)
    fresh = np.ones(len(cells), np.bool_)
    for back in range(1, comb(HAND_SIZE, whole.cards)):
        is_other_deal = offers.deals[back:] != offers.deals[:-back]
        fresh[back:] &= is_other_deal | (cells[back:] != cells[:-back])
    kept = np.flatnonzero(fresh)
    deals, cells = offers.deals[kept].astype(np.intp), cells[kept].astype(np.int64)
    counts = np.bincount(deals)
    starts = (np.cumsum(counts) - counts)[deals]
    places = np.arange(len(deals)) - starts
    totals = np.r_[0, np.cumsum((cells + 1) * _PLACE_MARKS[places])]
    return _Offers(deals, offers.masks[kept], cells, places, totals[1:] - totals[starts])


def _family_losses(
    candidates: Candidates, offer: _Offers, firsts: Ints, cases: Ints, losses: Floats
) -> FamilyLosses:
    # The first deal of a case stands for it, and takes on the losses of the others.
    counts = np.bincount(offer.deals, minlength=len(cases))
    shared = (np.cumsum(counts) - counts)[firsts][cases[offer.deals]] + offer.places
    sums = np.bincount(shared, losses)
    entries = np.flatnonzero(shared == np.arange(len(shared)))
    _, samples, patterns = np.unique(offer.marks[entries], return_index=True, return_inverse=True)
    picks = _picks(candidates, offer, entries[samples])
    distinct, slots = np.unique(_first_alike(picks), return_inverse=True)
    cases, picked = cases[offer.deals[entries]], picks[distinct].T.astype(np.float64)
    return FamilyLosses(candidates, cases, slots[patterns], np.rint(sums[entries]), picked)


def _picks(candidates: Candidates, offer: _Offers, entries: Ints) -> Flags:
    """Return `[entry, line]`: whether the entry's cell is its deal's first that the line covers."""
    covered = np.ascontiguousarray(candidates.covers.T)
    picks, places = covered[offer.cells[entries]], offer.places[entries]
    for back in range(1, places.max() + 1):
        later = places >= back
        picks[later] &= ~covered[offer.cells[entries[later] - back]]
    return picks
