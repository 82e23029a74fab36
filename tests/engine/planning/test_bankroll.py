"""The risk of ruin, on a trip and for ever."""

from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from tests.support import select
from vp_engine.analysis import analyze, bankroll_for, risk_of_ruin, trip, trip_bankroll_for
from vp_engine.api import InputError
from vp_engine.solver.holds import Analysis, RowOdds


@cache
def jacks(table="9-6", **options):
    return analyze(select(paytable=table, **options).game)


def machine(percent_by_pay):
    return Analysis(
        tuple(RowOdds(f"pays {pay}", pay, Fraction(n, 100)) for pay, n in percent_by_pay.items())
    )


def hand_by_hand(analysis, bets, hands):
    """The chance of each final balance, by playing out every hand."""
    chances = np.zeros(bets + hands * max(outcome.pay for outcome in analysis.outcomes) + 2)
    chances[bets] = 1
    for _ in range(hands):
        playing, chances = chances[1:], np.append(chances[0], np.zeros(len(chances) - 1))
        for outcome in analysis.outcomes:
            moved = chances[outcome.pay :][: len(playing)]
            moved += float(outcome.probability) * playing[: len(moved)]
    return chances


def test_the_published_trip():
    """casinocenter.com, "Risk of Ruin", gives 8% for $200 at $1.25 a hand."""
    assert round(trip(jacks(), 160, 1600).risk, 5) == 0.08153


def test_bets_are_counted_on_one_of_several_lines():
    assert round(trip(jacks(lines="3"), 400, 1000).risk, 7) == 0.0050964
    assert trip_bankroll_for(jacks(lines="3"), 0.0051, 1000) == 400


def test_the_published_bankrolls():
    """frixo.com, "Bankroll Size vs Risk of Ruin", rounds to the nearest bet; vp rounds up."""
    assert bankroll_for(jacks(), 0.01, cashback=0.01) == 7256
    assert round(risk_of_ruin(jacks(), 7256, cashback=0.01), 4) == 0.01
    assert round(risk_of_ruin(jacks(), 1092, cashback=0.01), 4) == 0.5
    assert bankroll_for(jacks(), 0.5, cashback=0.01) == 1093


@pytest.mark.parametrize(
    ("bets", "hands"), [(1, 1), (1, 2), (3, 40), (12, 150), (40, 40), (90, 60)]
)
@pytest.mark.parametrize(
    "pays",
    [{0: 55, 1: 21, 2: 13, 3: 8, 9: 2, 80: 1}, {0: 50, 2: 50}, {0: 100}, {1: 100}, {0: 5, 7: 95}],
)
def test_a_trip_agrees_with_playing_it_out(pays, bets, hands):
    expected = hand_by_hand(machine(pays), bets, hands)
    found = trip(machine(pays), bets, hands)
    chances = np.bincount(found.balances, found.chances, len(expected))
    assert chances == pytest.approx(expected, abs=1e-11)
    assert found.average == pytest.approx(expected @ np.arange(len(expected)), abs=1e-8)
    assert found.chance_above(bets) == pytest.approx(expected[bets + 1 :].sum(), abs=1e-9)
    assert found.percentile(0.37) == np.searchsorted(expected.cumsum(), 0.37)


@pytest.mark.parametrize("risk", [0.9, 0.05, 1e-6])
def test_the_bankroll_for_a_trip_is_just_enough(risk):
    bets = trip_bankroll_for(jacks(), risk, 2000)
    assert trip(jacks(), bets, 2000).risk <= risk < trip(jacks(), bets - 1, 2000).risk


def test_a_long_trip_approaches_for_ever():
    biased_coin = machine({0: 45, 2: 55})
    assert risk_of_ruin(biased_coin, 7) == pytest.approx((45 / 55) ** 7)
    assert trip(biased_coin, 7, 50_000).risk == pytest.approx((45 / 55) ** 7)


def test_a_huge_jackpot_leaves_the_risk_exact():
    huge, ample = (trip(machine({0: 60, 2: 39, pay: 1}), 5, 30) for pay in (10**7, 100))
    assert huge.risk == pytest.approx(ample.risk, abs=1e-12)
    assert huge.percentile(0.5) < huge.exact_below <= huge.percentile(0.99)
    assert huge.average > 10**6


@pytest.mark.parametrize("pays", [{0: 50, 2: 50}, {0: 51, 2: 49}, {0: 100}])
def test_ruin_is_certain_without_an_edge(pays):
    assert risk_of_ruin(machine(pays), 10**12) == 1
    assert bankroll_for(machine(pays), 0.99) is None


def test_a_game_that_cannot_lose_has_no_risk():
    assert risk_of_ruin(machine({1: 100}), 1) == 0
    assert bankroll_for(machine({1: 50, 2: 50}), 0.01) == 1


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (lambda: trip(jacks(), 0, 10), "from 1 bet"),
        (lambda: trip(jacks(), 10**20, 10), "1 bet to"),
        (lambda: trip(jacks(), 10, 10**12), "a trip is from 1 to"),
        (lambda: trip(jacks("acme"), 10, 10**7), "too long"),
        (lambda: trip_bankroll_for(jacks(), 1e-15, 10), "at least"),
        (lambda: trip(jacks(lines="3"), 2, 10), "from 3 bets"),
        (lambda: trip(jacks(feature="super-times-pay"), 20, 10), "in whole bets"),
        (lambda: bankroll_for(jacks(), 0), "above 0%"),
        (lambda: risk_of_ruin(jacks(), 5, cashback=1), "below 100%"),
    ],
)
def test_absurd_questions_are_refused(question, message):
    with pytest.raises(InputError, match=message):
        question()


def test_ten_fees_add_up_to_whole_bets():
    ten_lines = jacks(feature="super-times-pay", lines="10")
    assert trip(ten_lines, 1000, 1).average == pytest.approx(1000 - 12 * (1 - 0.998204), abs=1e-5)
