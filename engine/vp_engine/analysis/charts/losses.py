"""A section boiled down, so that thousands of charts can be tried on it each second.

Three steps lose nothing that matters. Holds that no line tells apart are one *cell*. Deals that
offer the same cells of a family, in the same order, have the same *pattern* there: any line picks
the same cell in them. Deals with the same pattern in every family are one *case*.
"""

from collections.abc import Sequence

import numpy as np
from attrs import frozen

from vp_engine.analysis.charts.candidates import Candidates
from vp_engine.analysis.charts.deals import UNFIT
from vp_engine.analysis.charts.section import Section
from vp_engine.analysis.counting.masks import HOLDS, KEEP_ALL, Floats, Indices, Ints

WHOLE_RETURN = 1 << 40
"""Losses are whole numbers on this scale. Floats add those exactly, and so alike everywhere."""

_MOST_EXTRA_WEIGHT = 20
_MIXER = 0x5851F42D4C957F2D  # Any large odd number will do.


@frozen(eq=False)
class FamilyLosses:
    """What the holds of one family give up.

    Entry `i` is one cell of the case `cases[i]`, and gives up `losses[i]` over all its deals.
    `slots[i]` numbers that cell and its pattern; `picks[line, slot]` is 1 if the line picks it.
    """

    candidates: Candidates
    cases: Ints
    slots: Ints
    losses: Floats
    picks: Floats


@frozen(eq=False)
class LossTable:
    """Case `i` stands for `weights[i]` deals, and the other arrays are sums over those.

    `worths` is their value played well, and `pays` what they pay as dealt.
    """

    families: Sequence[FamilyLosses]
    weights: Floats
    worths: Floats
    pays: Floats


@frozen
class _Offers:
    """The first hold of each cell in each deal, by deal and then from the lowest cards up."""

    deals: Ints
    masks: Indices
    cells: Ints
    patterns: Ints


def tabulate_losses(section: Section, families: Sequence[Candidates]) -> LossTable:
    """Work out what each family's holds give up."""
    offers = [_offers(section, candidates) for candidates in families]
    marks = np.zeros(len(section.deals), np.int64)
    for offer in offers:
        marks = (marks ^ marks >> 29) * _MIXER + offer.patterns
    _, firsts, cases = np.unique(marks, return_index=True, return_inverse=True)
    worth = section.shares * WHOLE_RETURN
    by_family = []
    for candidates, offer in zip(families, offers, strict=True):
        losses = section.losses[offer.masks, offer.deals]
        # A rare blunder does little to the return, but a player would lose faith in the chart.
        weight = 1 + np.minimum(np.square(losses / section.mean), _MOST_EXTRA_WEIGHT)
        by_family.append(
            _family_losses(candidates, offer, firsts, cases, losses * weight * worth[offer.deals])
        )
    pays = section.bests - section.losses[KEEP_ALL]
    sums = [section.weights, np.rint(section.bests * worth), np.rint(pays * worth)]
    return LossTable(by_family, *(np.bincount(cases, amounts).astype(float) for amounts in sums))


def _cells(candidates: Candidates) -> tuple[Ints, Ints]:
    """Return one member of each cell, and the cell of each member."""
    packed = np.packbits(candidates.covers, axis=0).T
    _, members, cells = np.unique(packed, axis=0, return_index=True, return_inverse=True)
    return members, cells.ravel()


def _offers(section: Section, candidates: Candidates) -> _Offers:
    masks, nodes = section.holds.fitting(candidates.whole, section.deals.codes)
    deals = np.flatnonzero(nodes.min(axis=0) != UNFIT)
    ordered = np.sort(nodes.T[deals].astype(np.int32) * HOLDS + masks.astype(np.int32)).T
    cell_of = np.full(UNFIT + 1, -1)
    cell_of[candidates.nodes] = _cells(candidates)[1]
    cells = cell_of.take(ordered // HOLDS)
    cells = cells[(cells >= 0).any(axis=1)]
    fresh = cells >= 0
    marks = np.zeros(len(deals), np.int64)
    for place, cell in enumerate(cells):
        fresh[place] &= (cells[:place] != cell).all(axis=0)
        marks = np.where(fresh[place], (marks + cell + 1) * _MIXER, marks)
    patterns = np.zeros(len(section.deals), np.int64)
    patterns[deals] = marks
    rows, places = np.nonzero(fresh.T)
    return _Offers(deals[rows], ordered[places, rows] % HOLDS, cells[places, rows], patterns)


def _family_losses(
    candidates: Candidates, offer: _Offers, firsts: Ints, cases: Ints, losses: Floats
) -> FamilyLosses:
    counts = np.bincount(offer.deals, minlength=len(cases))
    starts = np.cumsum(counts) - counts
    places = np.arange(len(offer.deals)) - starts[offer.deals]
    # The first deal of a case stands for it, and takes on the losses of the others.
    shared = starts[firsts][cases[offer.deals]] + places
    sums = np.bincount(shared, losses)
    entries = np.flatnonzero(shared == np.arange(len(shared)))
    deals, places = offer.deals[entries], places[entries]
    _, patterns = np.unique(offer.patterns[deals], return_inverse=True)
    _, samples, slots = np.unique(patterns * HOLDS + places, return_index=True, return_inverse=True)
    covered = candidates.covers[:, _cells(candidates)[0][offer.cells[entries[samples]]]]
    # A line picks the first cell that it covers in a pattern.
    so_far = np.cumsum(covered, axis=1, dtype=np.int32)
    before = (so_far - covered)[:, np.arange(len(samples)) - places[samples]]
    picks = covered & (so_far - before == 1)
    return FamilyLosses(
        candidates, cases[deals], slots, np.rint(sums[entries]), picks.astype(np.float64)
    )
