"""Long logs for the benchmarks, built once a run."""

import os
from functools import cache
from pathlib import Path

from tests.support import select, write_log


def _pairs_and_high_cards(cards):
    ranks = [card.rank for card in cards]
    paired = [place for place, rank in enumerate(ranks, 1) if ranks.count(rank) > 1]
    return paired or [place for place, rank in enumerate(ranks, 1) if rank > 10]


@cache
def big_log(hands, seed=None, **machine):
    """Return a log of 9/6 Jacks or Better, played plausibly but not perfectly."""
    path = Path(
        os.environ["VP_HOME"], "-".join([str(hands), str(seed), *machine.values()]) + ".log"
    )
    write_log(path, hands, select(paytable="9-6", **machine), seed=seed, hold=_pairs_and_high_cards)
    return path
