from itertools import combinations, permutations
from math import sqrt
from types import SimpleNamespace

import numpy as np
import pytest

from tests.engine.charts.games import game_named
from tests.engine.stacked import start
from tests.support import select
from vp_engine.charts.machine import charts_for
from vp_engine.draw.game import DrawGame
from vp_engine.planning.plan import Plan
from vp_engine.poker.cards import parse_cards
from vp_engine.solver.counting.rules import DrawRules
from vp_engine.solver.machines.paths import covariance
from vp_engine.solver.progress import no_progress

PATHS = ["MMMMM", "TTTTT", "BBBBB", "TMBMT", "BMTMB", "TTMBB", "BBMTT", "MTMBM", "MBMTM"]


def spin(lines=9, variant="jacks", paytable="9-6"):
    return select(variant, paytable=paytable, feature="spin-poker", lines=str(lines))


@pytest.mark.parametrize("lines", range(1, 10))
@pytest.mark.parametrize(("variant", "table"), [("jacks", "9-6"), ("deuces", "nsud")])
def test_the_lines_are_paths_over_a_grid_from_one_deck(lines, variant, table):
    session = start(spin(lines, variant, table), seed=lines, bankroll=10_000)
    ordinary = select(variant, paytable=table).game
    for held in (), (2,), (1, 3, 5), (1, 2, 3, 4, 5):
        before = session.state.balance
        session.bet(5)
        dealt = session.state.hand.player
        top, middle, bottom = ([it.card for it in row] for row in session.view().grid)
        assert (top, middle, bottom) == ([None] * 5, list(dealt), [None] * 5)
        session.hold(held)
        view = session.view()
        grid = dict(zip("TMB", ([it.card for it in row] for row in view.grid), strict=True))
        assert all(row[at - 1] == dealt[at - 1] for row in grid.values() for at in held)
        assert len(set(dealt).union(*grid.values())) == 5 + 3 * (5 - len(held))
        hands = [tuple(grid[row][at] for at, row in enumerate(path)) for path in PATHS[:lines]]
        assert [tuple(it.card for it in line.cards) for line in view.lines] == hands
        paid = sum(ordinary.score(cards, (), 5).payout for cards in hands)
        assert view.balance == before - 5 * lines + paid


@pytest.mark.parametrize(
    ("name", "extra"),
    [
        ("jacks 9-6", "2c 2d 2h"),
        ("deuces nsud", "2c 2d 2h"),
        ("double-joker 8-5", "2h Jk Jk"),
        ("deuces-and-joker full-pay", "2c 2d 2h 2s Jk"),
        ("one-eyed jacks", "9s Jc Jd"),
        ("a royal in spades", "9s Jc Jd"),
    ],
)
def test_the_covariance_equals_trying_every_pair_of_draws_from_a_small_deck(name, extra):
    whole = game_named(name)
    deck = parse_cards(f"9h Th Jh Qh Kh Ah Ts Js Qs Ks As Ac Ad {extra}")
    game = DrawGame(deck, whole.wild, whole.rows, whole.pays)
    paths, random = spin().record.feature.paths, np.random.default_rng(1)
    for mask in [0, 1, 16, 3, 24, 7, 28, 15, 30, 31]:
        deal = np.append(np.sort(random.choice(len(deck) - 1, 4, replace=False)), len(deck) - 1)
        kept = [deck[card] for at, card in enumerate(deal) if mask >> at & 1]
        draws = list(combinations(sorted(set(range(len(deck))) - set(deal)), 5 - len(kept)))
        pays = np.array([game.settle((*kept, *(deck[at] for at in it)), 5).payout for it in draws])
        has = np.array([np.isin(range(len(deck)), it) for it in draws]).astype(float)
        common, products = has @ has.T, np.outer(pays, pays) / 25
        means = [products[common == count].mean() for count in range(6 - len(kept))]
        due = sum(
            np.mean([means[sum(one[at] == other[at] for at in columns)] for columns in orders])
            - products.mean()
            for orders in [list(combinations(range(5), 5 - len(kept)))]
            for one, other in permutations(paths, 2)
        )
        classes = deal[:, None], np.ones(1, np.int64)
        method = SimpleNamespace(rules=DrawRules.of(game, 5), classes=lambda it=classes: it)
        assert covariance(method, np.array([mask]), paths) == pytest.approx(due, abs=1e-6)


def test_trips_by_a_chart_swing_as_the_exact_variance_says():
    """The table has no jackpot, so a few thousand trips say much."""
    machine = spin(paytable="12-11-10-8-6-4-3-2-1").game.machine
    chart = charts_for(machine, 5, "simple")
    plan = Plan(machine, 5, lambda *_: chart.chart_at().choose, trips=4000)
    apart = Plan(select(paytable="12-11-10-8-6-4-3-2-1", lines="9").game.machine, 5)
    assert plan.expected_return == pytest.approx(chart.expected_return)
    assert plan.variance > 1.1 * apart.variance
    trip = plan.outlook(10**5, 25, 10**5, no_progress).trip
    spread = sqrt(trip.chances @ (trip.balances - trip.average) ** 2)
    assert spread == pytest.approx(45 * sqrt(25 * plan.long_run.hand_variance), rel=0.04)
