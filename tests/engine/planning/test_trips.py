"""Trips on several lines and with features. One line is in ../test_bankroll.py."""

from collections import Counter
from fractions import Fraction
from functools import cache, partial

import numpy as np
import pytest

from tests.support import select
from vp_engine.api import InputError, LineState, Roll
from vp_engine.draw.game import Machine
from vp_engine.game.feature_rules import FeatureRules
from vp_engine.planning.payouts import Payouts, payouts_of
from vp_engine.planning.plan import Plan
from vp_engine.planning.sampling import Sampler, count_trips
from vp_engine.planning.trips import (
    exact_bankroll_for,
    exact_trip,
    lasting_bankroll_for,
    lasting_risk,
)
from vp_engine.solver.progress import no_progress

slow = partial(pytest.param, marks=pytest.mark.slow)
MADE_UP = [
    (3, {0: 40, 1: 15, 2: 15, 3: 10, 7: 19, 60: 1}),
    (6, {0: 55, 5: 20, 10: 15, 25: 10}),
    (4, {0: 50, 8: 50}),
    (10, {2: 60, 14: 30, 50: 10}),
    (70, {0: 45, 33: 15, 150: 40}),
    (2, {1: 100}),
]


@cache
def plan(variant="jacks", paytable="9-6", **options):
    return Plan(select(variant, paytable=paytable, **options).game.machine, 5)


def made_up(stake, percents):
    mean = Fraction(sum(amount * share for amount, share in percents.items()), 100 * stake)
    return Payouts(stake, np.array(list(percents)), np.array(list(percents.values())) / 100, mean)


def hand_by_hand(payouts, bankroll, hands):
    """The chance of each final balance, and the mean number of hands, by playing each one out."""
    chances, played = np.zeros(bankroll + hands * payouts.amounts.max() + 1), 0
    chances[bankroll] = 1
    for _ in range(hands):
        playing = chances[payouts.stake :].copy()
        chances[payouts.stake :] = 0
        played += playing.sum()
        for amount, chance in zip(payouts.amounts, payouts.chances, strict=True):
            moved = chances[amount:][: len(playing)]
            moved += chance * playing[: len(moved)]
    return chances, played


@pytest.mark.parametrize(("stakes", "hands"), [(1, 1), (1.5, 2), (3, 45), (7.5, 130), (50, 40)])
@pytest.mark.parametrize("machine", MADE_UP)
def test_a_trip_agrees_with_playing_it_out(machine, stakes, hands):
    payouts = made_up(*machine)
    bankroll = int(stakes * payouts.stake)
    expected, played = hand_by_hand(payouts, bankroll, hands)
    trip = exact_trip(payouts, bankroll, hands, no_progress)
    found = np.bincount(trip.balances, trip.chances, len(expected))
    assert np.abs(found - expected).max() < 1e-11
    assert trip.risk == pytest.approx(expected[: payouts.stake].sum(), abs=1e-11)
    assert trip.hands_played == pytest.approx(played, abs=1e-8)
    assert trip.average == pytest.approx(expected @ np.arange(len(expected)), abs=1e-6)


@pytest.mark.parametrize("risk", [0.6, 0.05, 1e-6])
@pytest.mark.parametrize("machine", MADE_UP[:5])
def test_the_bankroll_for_a_risk_is_just_enough(machine, risk):
    payouts = made_up(*machine)
    needed = exact_bankroll_for(payouts, risk, 100, no_progress)
    risks = [hand_by_hand(payouts, needed - less, 100)[0][: payouts.stake].sum() for less in (0, 1)]
    assert risks[0] <= risk < risks[1]


@pytest.mark.parametrize(
    ("lines", "dollars", "hands", "percent"), [(3, 500, 1000, 0.50964), (10, 1000, 600, 0.53657)]
)
def test_the_risk_on_several_lines(lines, dollars, hands, percent):
    """At five quarters a line. The figures are from a plain solver outside the project."""
    outlook = plan(lines=str(lines)).outlook(4 * dollars, hands, 8000, no_progress)
    assert outlook.sample is None
    assert round(100 * outlook.trip.risk, 5) == percent


@pytest.mark.parametrize(
    ("lines", "deviation"),
    [(1, 4.42), (3, 4.84), (5, 5.23), (10, 6.10), slow(50, 10.76), slow(100, 14.64)],
)
def test_the_spread_of_a_hand_on_several_lines(lines, deviation):
    """The standard deviations of one line are the Wizard of Odds'."""
    payouts = payouts_of(plan(lines=str(lines)).long_run, 1)
    mean = payouts.chances @ payouts.amounts
    assert mean / lines == pytest.approx(0.99543904, abs=1e-8)
    variance = payouts.chances @ (payouts.amounts - mean) ** 2
    assert round((variance / lines) ** 0.5, 2) == deviation


@pytest.mark.parametrize(
    ("options", "stake", "percent"),
    [
        ({"feature": "multi-strike"}, 20, 99.79),
        ({"feature": "super-times-pay"}, 6, 99.82),
        ({"feature": "super-times-pay", "lines": "3"}, 18, 99.82),
    ],
)
def test_a_feature_without_memory_is_exact(options, stake, percent):
    payouts = payouts_of(plan(**options).long_run, 5)
    assert payouts.stake == plan(**options).stake == stake
    assert round(100 * payouts.chances @ payouts.amounts / stake, 2) == percent


@pytest.mark.parametrize(
    "options", [{"feature": "multi-strike"}, slow({"feature": "super-times-pay", "lines": "5"})]
)
def test_simulated_trips_agree_with_exact_ones(options):
    exact = plan(**options).outlook(400, 100, 200, no_progress)
    sample = Sampler(plan(**options).long_run, 5, 100, 10_000).sample(400, 200, no_progress)
    for chance in (lambda trip: trip.risk, lambda trip: trip.chance_ahead(400, 0.05)):
        low, high = sample.interval(chance(sample.trip))
        assert high - low < 0.02
        assert chance(exact.trip) == pytest.approx(chance(sample.trip), abs=high - low)
    assert sample.trip.hands_played == pytest.approx(exact.trip.hands_played, rel=0.01)
    assert sample.handpays == pytest.approx(exact.handpays, rel=0.05)
    low, middle, high = sample.bankrolls_for(0.1)
    assert low < middle < high
    needed = plan(**options).bankroll_for(0.1, 100, no_progress).coins
    assert needed == pytest.approx(middle, abs=high - low)


def test_multipliers_are_carried_through_a_simulated_trip():
    ultimate = plan(paytable="8-6", lines="3", feature="ultimate-x")
    trip = Sampler(ultimate.long_run, 5, 20, 30_000).sample(10_000, 1, no_progress).trip
    error = trip.balances.std() / len(trip.balances) ** 0.5
    assert trip.balances.mean() == pytest.approx(trip.average, abs=4 * error)
    # The first hand has no multipliers, and the last one's are left behind.
    assert trip.average < 10_000 + 20 * 30 * (0.992978 - 1) - 4 * error


def test_a_plugins_feature_whose_stake_grows_with_a_streak():
    game = plan().machine.game
    wins = len(game.pays)
    states = tuple(
        LineState(run, 6 + run, 1 + run, [Roll(carries=[min(run + 1, 2)] * wins + [0])])
        for run in range(3)
    )
    streak = Plan(Machine(game, 2, FeatureRules("streak", "Streak", states)), 5, trips=2000)
    trip = streak.outlook(10_000, 200, 1, no_progress).trip
    assert trip.staked.mean() == pytest.approx(200 * streak.stake, rel=0.005)
    assert trip.balances.mean() == pytest.approx(
        trip.average, abs=4 * trip.balances.std() / 2000**0.5
    )


def test_cash_back_counts_for_those_who_went_broke():
    payouts = made_up(1, {0: 50, 2: 50})
    endings = Counter({(1, 0): 1.0})
    for _ in range(30):
        for (balance, staked), chance in [each for each in endings.items() if each[0][0]]:
            del endings[balance, staked]
            endings.update({(balance + gain, staked + 1): chance / 2 for gain in (-1, 1)})
    ahead = sum(chance for (balance, staked), chance in endings.items() if 5 * balance + staked > 5)
    trip = exact_trip(payouts, 1, 30, no_progress)
    assert trip.chance_ahead(1, 0.2) == pytest.approx(ahead)
    assert ahead > 1 - trip.risk


def test_for_ever_on_several_lines_errs_a_little_on_the_safe_side():
    payouts = made_up(3, {0: 40, 1: 15, 2: 15, 7: 20, 20: 10})
    long_trip = exact_trip(payouts, 60, 2000, no_progress).risk
    assert long_trip <= lasting_risk(payouts, 60, 0) < 1.1 * long_trip
    needed = lasting_bankroll_for(payouts, 0.05, 0)
    assert lasting_risk(payouts, needed, 0) <= 0.05 < lasting_risk(payouts, needed - 1, 0)


@pytest.mark.slow
def test_a_jackpot_too_wide_to_work_out_is_simulated():
    rich = plan(paytable="10000000-50-25-9-6-4-3-2-1", lines="3")
    assert rich.outlook(1000, 10, 2000, no_progress).sample is not None


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ((10**6, 100, None), "try fewer hands"),
        ((10**4, 10, 10**6), "try fewer trips"),
        ((1000, 10, None, 1e-6), "try a larger risk"),
    ],
)
def test_too_much_simulation_is_refused(arguments, advice):
    with pytest.raises(InputError, match=advice):
        count_trips(*arguments)
