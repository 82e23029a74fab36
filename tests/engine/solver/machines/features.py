"""Features that no casino offers, to stretch the solver."""

from tests.support import registry
from vp_engine.api import Feature, LineState, Roll
from vp_engine.plugins.registry import Registry
from vp_engine.plugins.request import GameRequest

FLAT = "12-11-10-8-6-4-3-2-1"
"""With no jackpot, a short run says much."""


def _streak(setup):
    """Each win in a row adds one to the line's multiplier, and a coin to its stake."""
    for wins in range(4):
        carries = [min(wins + 1, 3)] * len(setup.pays)
        yield LineState(wins, 6 + wins, 1 + wins, [Roll(carries=carries)])


def _doubled(setup):
    """A straight or better earns 5x and any other win 2x, and one deal in four doubles that."""
    carries = [5 if pay.per_coin > 3 else 2 for pay in setup.pays]
    rolls = [Roll("none", 3, carries=carries), Roll("double", 1, 2, carries)]
    return [LineState(times, 10, times, rolls) for times in (1, 2, 5)]


def _every_third(setup):
    """Every third hand pays 4x, whatever happens."""
    for hand, times in enumerate((1, 1, 4)):
        yield LineState(hand, 10, times, [Roll(carries=[(hand + 1) % 3] * (len(setup.pays) + 1))])


def _stuck(setup):
    """The first hand decides the multiplier for ever."""
    rows = len(setup.pays)
    yield LineState(1, 10, 1, [Roll(carries=[3] * rows + [2])])
    yield from (LineState(n, 10, n, [Roll(carries=[n] * (rows + 1))]) for n in (2, 3))


FEATURES = Registry(
    registry(),
    [
        *registry().features.values(),
        *(
            Feature(name=name, title=name.title(), summary="", states=states)
            for name, states in [
                ("streak", _streak),
                ("doubled", _doubled),
                ("every-third", _every_third),
                ("stuck", _stuck),
            ]
        ),
    ],
)


def selection(feature="none", lines=1, variant="jacks", paytable=FLAT, **options):
    options |= {"feature": feature, "lines": str(lines), "paytable": paytable}
    return GameRequest(FEATURES, variant, options).select()


def machine(*arguments, **options):
    return selection(*arguments, **options).game.machine
