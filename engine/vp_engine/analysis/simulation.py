"""Many hands, really dealt, held and drawn. Memory does not grow with their number."""

from fractions import Fraction
from hashlib import sha256
from math import sqrt

import numpy as np
from attrs import Factory, define, frozen

from vp_engine.analysis.counting.masks import Indices
from vp_engine.analysis.progress import Progress, batches, no_progress
from vp_engine.analysis.solver import Strategy, held_masks, solver_for
from vp_engine.draw.game import DrawGame
from vp_engine.errors import InputError
from vp_engine.poker.cards import HAND_SIZE

_Z_95 = 1.959964
_POINTS = 200
_BATCH = 1 << 14


@frozen
class Simulation:
    """What happened over a run, in coins."""

    hands: int
    staked: int
    paid: int
    variance: float
    """Of one hand's payout in this run, in squared average stakes."""
    path: tuple[tuple[int, int], ...]
    """A few hundred points: hands played, and coins won or lost by then."""

    @property
    def actual_return(self) -> float:
        """What came back per coin staked."""
        return self.paid / max(self.staked, 1)

    def interval(self, variance: float | Fraction | None = None) -> tuple[float, float]:
        """Return the 95% confidence interval of the return.

        Give the exact variance if it is known: a run without a jackpot understates its own.
        """
        margin = _Z_95 * sqrt((self.variance if variance is None else variance) / self.hands)
        return max(self.actual_return - margin, 0.0), self.actual_return + margin


@define
class Tally:
    """The running totals of a simulation of `goal` hands."""

    goal: int
    hands: int = 0
    _staked: int = 0
    _paid: int = 0
    _stake_squares: int = 0
    _products: int = 0
    _payout_squares: int = 0
    _path: list[tuple[int, int]] = Factory(lambda: [(0, 0)])

    def __attrs_post_init__(self) -> None:
        if self.goal < 1:
            raise InputError("a simulation needs at least one hand")

    @property
    def stride(self) -> int:
        """The number of hands between points of the path."""
        return max(self.goal // _POINTS, 1)

    def add(self, stake: int, payout: int, times: int = 1) -> None:
        """Count some hands that went the same way."""
        self.hands += times
        self._staked += times * stake
        self._paid += times * payout
        self._stake_squares += times * stake * stake
        self._products += times * stake * payout
        self._payout_squares += times * payout * payout
        if self.hands % self.stride == 0 or self.hands == self.goal:
            self._path.append((self.hands, self._paid - self._staked))

    def result(self) -> Simulation:
        """Sum up the run."""
        staked = max(self._staked, 1)
        rate = Fraction(self._paid, staked)
        # The squared distances of each payout from the run's return on its stake.
        scatter = self._payout_squares - 2 * rate * self._products + rate**2 * self._stake_squares
        variance = scatter / max(self.hands - 1, 1) * Fraction(self.hands, staked) ** 2
        return Simulation(self.hands, self._staked, self._paid, float(variance), tuple(self._path))


def simulate_draw(
    game: DrawGame,
    hands: int,
    bet: int,
    seed: int | None = None,
    strategy: Strategy | None = None,
    progress: Progress = no_progress,
) -> Simulation:
    """Play draw poker on unlimited credit, thousands of hands at a time."""
    tally = Tally(hands)
    solver = solver_for(game, bet)
    choose = strategy or solver.best_masks
    entropy = None if seed is None else int.from_bytes(sha256(str(seed).encode()).digest())
    random = np.random.default_rng(entropy)
    for part in batches(hands, _BATCH, progress):
        cards = _top_cards(random, len(game.deck), part.stop - part.start)
        dealt, spare = cards[:HAND_SIZE], cards[HAND_SIZE:]
        kept = held_masks(choose, dealt.T) >> np.arange(HAND_SIZE)[:, None] & 1
        pays = solver.pays(np.where(kept, dealt, spare).T)
        # Cut at the points of the path, so that each is taken after exactly the right hands.
        first = tally.stride - part.start % tally.stride
        for stretch in np.split(pays, range(first, len(pays), tally.stride)):
            for pay, times in zip(*np.unique(stretch, return_counts=True), strict=True):
                tally.add(bet, bet * int(pay), int(times))
    return tally.result()


def _top_cards(random: np.random.Generator, deck_size: int, count: int) -> Indices:
    """Return the top ten cards of `count` shuffled decks, as columns."""
    cards = np.array(
        [random.integers(deck_size - taken, size=count) for taken in range(2 * HAND_SIZE)], np.uint8
    )
    # Each card was picked from those left, so step it over the ones that were picked before it.
    for place in reversed(range(len(cards) - 1)):
        cards[place + 1 :] += cards[place + 1 :] >= cards[place]
    return cards.astype(np.int64)
