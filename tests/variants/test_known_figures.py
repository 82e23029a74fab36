"""A feature's figures serve a whole game only where they reproduce several published returns.

The returns are VideoPoker.com's, as listed in GitHub: SteveSanders/payTableApp.
"""

import pytest

from tests.support import select
from vp_engine.analysis import analyze

ULTIMATE_X = {
    "jacks": {("8-5", 3): 97.87, ("6-5", 5): 95.66, ("7-5", 10): 96.83},
    "bonus": {("7-5", 3): 99.28, ("6-5", 5): 98.18, ("7-5", 10): 99.40},
    "bonus-deluxe": {("8-6", 3): 99.57, ("6-5", 5): 95.90, ("8-5", 10): 98.22},
    "double-bonus": {("9-6", 3): 98.89, ("9-6-4", 5): 97.38, ("9-6", 10): 99.04},
    "double-double-bonus": {("9-5", 3): 98.36, ("8-5", 5): 97.29, ("7-5", 10): 96.22},
    "deuces": {("20-12-10", 3): 97.99, ("colorado", 5): 97.08, ("20-10-8-4-4-3", 10): 96.59},
}


@pytest.mark.slow
@pytest.mark.parametrize("variant", ULTIMATE_X)
def test_ultimate_x(variant):
    def percent(table, lines):
        game = select(variant, paytable=table, lines=str(lines), feature="ultimate-x").game
        return 100 * float(analyze(game).expected_return)

    published = ULTIMATE_X[variant]
    assert {key: percent(*key) for key in published} == pytest.approx(published, abs=0.006)
