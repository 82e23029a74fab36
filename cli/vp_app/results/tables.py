"""A game's pay tables with their returns. This loads NumPy."""

from collections.abc import Mapping
from fractions import Fraction
from math import lcm

from attrs import evolve, frozen

from vp_engine.draw.paytable import PayTable, Row
from vp_engine.draw.variant import DrawVariant
from vp_engine.glass.fits import Fit, per_coin
from vp_engine.solver.holds import solver_for


@frozen
class Standing:
    """A machine's place among its game's casino tables and itself."""

    rank: int
    tables: int
    best: str | None
    """The best table's name, unless that is this machine."""
    shortfall: Fraction


def tables_result(variant: DrawVariant) -> list[dict[str, object]]:
    """List a game's tables, the default first, each with its return at a full bet."""
    return [
        {
            "name": table.name,
            "nicknames": list(table.nicknames),
            "pays": [pay.per_coin for pay in variant.pays_of(table)],
            "return": float(table_return(variant, table)),
            "casino": table.casino,
            "note": table.note,
        }
        for table in variant.tables
    ]


def table_return(variant: DrawVariant, table: PayTable) -> Fraction:
    """Work out what a table returns with perfect play, at a full bet."""
    return solver_for(variant.game_of(table)).expected_return


def return_of(fit: Fit) -> Fraction:
    """Work out what a reading returns, with no rounding of a five-coin pay."""
    scale = lcm(*(pay.denominator for pay in fit.pays))
    scaled = evolve(fit.nearest, pays=[int(scale * pay) for pay in fit.pays])
    return table_return(fit.variant, scaled) / scale


def standing_of(fit: Fit) -> Standing:
    """Rank a machine. Most tables pay more, or less, on every row, and so need no solving."""
    game, own = fit.variant, return_of(fit)
    ours = dict(zip(fit.rows, fit.pays, strict=True))
    others = [
        (table, dict(zip(game.rows_of(table), per_coin(game, table), strict=True)))
        for table in game.tables
        if table.casino and table is not fit.shipped
    ]
    better = [
        (table, pays)
        for table, pays in others
        if _outpays(pays, ours) or (not _outpays(ours, pays) and table_return(game, table) > own)
    ]
    returns = {
        table.name: table_return(game, table)
        for table, pays in better
        if not any(_outpays(rival, pays) for _, rival in better)
    }
    best = max(returns, key=returns.__getitem__, default=None)
    return Standing(1 + len(better), 1 + len(others), best, max([own, *returns.values()]) - own)


def _outpays(pays: Mapping[Row, Fraction | int], other: Mapping[Row, Fraction | int]) -> bool:
    """Tell whether one table pays more than another on some row, and less on none."""
    is_comparable = pays.keys() == other.keys() and pays != other
    return is_comparable and all(pays[row] >= other[row] for row in pays)
