"""Pay rows whose meters rise. Pays and meters are in coins, for a five-coin bet.

A hold's value is a straight line in each meter, with the row's chance as its slope. So the return
is a broken line, which bends wherever a deal's best hold gives way to one with a better chance.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

import numpy as np
from attrs import evolve, frozen

from vp_engine.draw.game import DrawGame
from vp_engine.game.events import FULL_BET
from vp_engine.planning.differences import Difference, Switches
from vp_engine.solver.counting.masks import Floats, Indices, Ints
from vp_engine.solver.holds import Solver, solver_for

_TOP = 0
_ROUNDING = 1e-12


@frozen
class Change:
    """A change of hold that begins when the meter of `row` passes `first`, and ends by `last`."""

    row: int
    first: float
    last: float
    difference: Difference


@frozen
class Progressive:
    """A game at some meters, played perfectly."""

    expected_return: float
    usual_return: float
    """With the holds that are right for the table's own pays."""
    top_chance: float
    """That one line ends in the top row."""
    break_even: float | None
    """The top meter at which the return reaches its goal; None if no meter can."""
    changes: tuple[Change, ...]
    """Those that the meters have brought about."""
    next_changes: tuple[Change, ...]
    """Those that come as the top meter rises from here to its break-even."""


def solve_progressive(
    game: DrawGame, pays: Sequence[int], meters: Mapping[int, Fraction], goal: float = 1
) -> Progressive:
    """Raise some rows from their `pays` to their `meters`, one at a time and the top row last."""
    shown = [meters.get(row, pay) for row, pay in enumerate(pays)]
    solver = _in_order_of(game, shown)
    deals, sizes = solver.deal_classes()
    shares = sizes / sizes.sum()
    values = _values(solver, deals, pays)
    usual = values == values.max(axis=1, keepdims=True)
    changes: list[Change] = []
    for row in sorted({_TOP, *meters}, reverse=True):
        slopes = _values(solver, deals, [int(other == row) for other in range(len(pays))])
        values -= pays[row] * slopes
        meter = float(shown[row])
        curve = _Curve(values, slopes, shares, meter, goal if row == _TOP else 0)
        changes += curve.changes(game, deals, row, pays[row], meter)
        values += meter * slopes
    break_even = curve.break_even()
    return Progressive(
        expected_return=curve.height(meter),
        usual_return=float(shares @ values.max(axis=1, where=usual, initial=0)),
        top_chance=curve.slope(meter) * FULL_BET,
        break_even=break_even,
        changes=tuple(changes),
        next_changes=tuple(curve.changes(game, deals, _TOP, meter, break_even or 0)),
    )


class _Curve:
    """The return as one meter rises from nothing, until it passes `meter` and reaches `goal`.

    Holds are worth `values[N, 32]` at first, and gain `slopes[N, 32]` for each coin on the meter.
    """

    def __init__(
        self, values: Floats, slopes: Floats, shares: Floats, meter: float, goal: float
    ) -> None:
        masks = values.argmax(axis=1)
        self._height = float(shares @ _at(values, masks))
        self._slope = float(shares @ _at(slopes, masks))
        self._goal = goal
        # The curve only bends upward, so it reaches the goal before its first stretch would.
        self._enough = max(goal - self._height, 0) / self._slope if self._slope else None
        rounds = _overtakings(values, slopes, masks, max(meter, self._enough or 0))
        found = map(np.hstack, zip(*rounds, strict=True))
        self._places, self._old_masks, self._masks, meters, rises = found
        self._shares = shares[self._places]
        self._meters, self._bends = meters.round(6), rises * self._shares

    def height(self, meter: float) -> float:
        return self._height + meter * self._slope + float(self._gains(meter).sum())

    def slope(self, meter: float) -> float:
        return self._slope + float(self._bends @ (self._meters < meter))

    def break_even(self) -> float | None:
        """Find where the return reaches its goal, by Newton's method from above."""
        meter = self._enough
        while meter and (excess := self.height(meter) - self._goal) > _ROUNDING:
            meter -= excess / self.slope(meter)
        return meter

    def changes(
        self, game: DrawGame, deals: Indices, row: int, low: float, high: float
    ) -> Iterator[Change]:
        """Yield the changes of hold as the meter rises from `low` to `high`, the earliest first."""
        passed = (low <= self._meters) & (self._meters < high)
        meters = self._meters[passed]
        masks, gains = (self._old_masks[passed], self._masks[passed]), self._gains(high)[passed]
        switches = Switches(deals[self._places[passed]], *masks, self._shares[passed], gains)
        changes = (
            Change(row, float(meters[these].min()), float(meters[these].max()), difference)
            for difference, these in switches.by_kind(game, -meters)
        )
        yield from sorted(changes, key=lambda change: change.first)

    def _gains(self, meter: float) -> Floats:
        return np.asarray(self._bends * (meter - self._meters).clip(0))


def _overtakings(
    values: Floats, slopes: Floats, masks: Ints, limit: float
) -> Iterator[tuple[Ints, Ints, Ints, Floats, Floats]]:
    """Yield the deals whose best hold is overtaken within a limit, round after round.

    With their places come the old masks, the new ones, the meters, and the rises in slope.
    """
    last_masks = (values + limit * slopes).argmax(axis=1)
    places = np.flatnonzero(_at(slopes, last_masks) > _at(slopes, masks))
    masks = masks[places]
    while True:
        worths, rates = values[places], slopes[places]
        lags, rises = _at(worths, masks)[:, None] - worths, rates - _at(rates, masks)[:, None]
        meters = np.divide(lags, rises, out=np.full_like(lags, np.inf), where=rises > 0)
        meter = meters.min(axis=1)
        # Of holds that catch up together, the steepest goes ahead.
        ahead = (rises * (meters <= meter[:, None] + _ROUNDING * limit)).argmax(axis=1)
        soon = meter <= limit
        yield places[soon], masks[soon], ahead[soon], meter[soon], _at(rises, ahead)[soon]
        if not soon.any():
            return
        places, masks = places[soon], ahead[soon]


def _in_order_of(game: DrawGame, pays: Sequence[int | Fraction]) -> Solver:
    """Return a solver in which a hand that fits two rows lands in the one that now pays more."""
    ranks = sorted(pays)
    ranked = [evolve(game.pays[row], per_coin=ranks.index(pay)) for row, pay in enumerate(pays)]
    return solver_for(DrawGame(game.deck, game.wild, game.rows, ranked))


def _values(solver: Solver, deals: Indices, pays: Sequence[int]) -> Floats:
    """Return `[N, 32]`: what each hold returns per coin, if the rows have these five-coin pays."""
    return solver.repriced(pays).values(deals) / (solver.scale * FULL_BET)


def _at(by_hold: Floats, masks: Ints) -> Floats:
    return by_hold[np.arange(len(masks)), masks]
