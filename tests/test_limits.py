"""The manual's page of limits gives the figures that the code enforces."""

from pkgutil import resolve_name

import pytest

from tests.support import ROOT

LIMITS = {
    "A player's name": "vp_engine.game.limits:LONGEST_NAME",
    "A new log's bankroll": "vp_engine.game.limits:LARGEST_BANKROLL",
    "A bet on one line": "vp_engine.draw.game:MAX_BET",
    "A machine's lines": "vp_engine.game.limits:MOST_LINES",
    "A line typed": "vp_cli.shell.console:LONGEST_INPUT",
    "A scored test": "vp_app.presenter.drill_plan:LONGEST_TEST",
    "A drill's": "vp_app.presenter.drill_plan:MOST_TOLERANCE",
    "A pay table": "vp_engine.glass.sources:LARGEST_TABLE",
    "Its lines": "vp_engine.glass.rows:MOST_LINES",
    "The dots in": "vp_engine.glass.structured:MOST_DOTS",
    "A pay |": "vp_engine.draw.paytable:LARGEST_PAY",
    "A line of a log": "vp_engine.log.codec:LONGEST_LINE",
    "Nesting": "vp_engine.log.codec:DEEPEST_NESTING",
    "Hands in": "vp_app.questions.simulate:MOST_HANDS",
    "Machines in": "vp_app.questions.compare:MOST_MACHINES",
    "A trip;": "vp_engine.planning.trips:LONGEST_TRIP",
    "The lines played": "vp_engine.planning.sampling:MOST_LINES",
    "A request's body": "vp_cli.serve.app:LARGEST_REQUEST",
    "A feature's states": "vp_engine.game.limits:MOST_STATES",
    "The rolls": "vp_engine.game.limits:MOST_ROLLS",
    "A multiplier": "vp_engine.game.limits:LARGEST_MULTIPLIER",
    "A queue": "vp_engine.game.limits:LONGEST_QUEUE",
    "A roll's dice": "vp_engine.game.limits:MOST_DICE",
    "The hands that wider": "vp_engine.game.limits:MOST_WIDER_HANDS",
    "A grid's": "vp_engine.game.limits:MOST_GRID_ROWS",
    "The states of all lines": "vp_engine.solver.machines.states:MOST_STATES",
}


@pytest.mark.parametrize(("what", "constant"), LIMITS.items(), ids=LIMITS)
def test_the_page_has_the_true_figure(what, constant):
    page = (ROOT / "docs" / "reference" / "limits.md").read_text(encoding="utf-8")
    (row,) = (line for line in page.splitlines() if line.startswith(f"| {what}"))
    assert row.split("|")[2].split()[0] == f"{resolve_name(constant):,}"
