"""A game's pay tables with their returns. This loads NumPy."""

from collections.abc import Sequence
from fractions import Fraction

from attrs import frozen

from vp_engine.draw.paytable import PayTable
from vp_engine.draw.variant import DrawVariant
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


def standing_of(game: DrawVariant, own: Fraction, rivals: Sequence[PayTable]) -> Standing:
    """Rank a machine that returns `own` among other tables of its game."""
    returns = {table.name: table_return(game, table) for table in rivals}
    better = {name: rate for name, rate in returns.items() if rate > own}
    best = max(better, key=better.__getitem__, default=None)
    return Standing(1 + len(better), 1 + len(rivals), best, max([own, *better.values()]) - own)
