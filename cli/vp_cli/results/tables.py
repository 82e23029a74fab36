"""A game's pay tables with their returns. This loads NumPy."""

from fractions import Fraction
from math import lcm

from attrs import evolve

from vp_engine.analysis.solver import solver_for
from vp_engine.draw.glass.fits import Fit
from vp_engine.draw.paytable import PayTable
from vp_engine.draw.variant import DrawVariant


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
