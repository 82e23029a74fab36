"""The solver against figures that others have published."""

from fractions import Fraction

import numpy as np
import pytest

from tests.support import registry, select
from vp_engine.api import DrawVariant
from vp_engine.solver.holds import solver_for

WIZARD = "Wizard of Odds"
SANDERS = "GitHub: SteveSanders/payTableApp"
VIDEO_POKER = "VideoPoker.com, as listed in GitHub: SteveSanders/payTableApp"

RETURNS = [
    ("jacks", "9-6", "0.995439", WIZARD),
    ("jacks", "9-5", "0.984498", SANDERS),
    ("jacks", "8-6", "0.983927", SANDERS),
    ("jacks", "8-5", "0.972984", SANDERS),
    ("jacks", "7-5", "0.961472", WIZARD),
    ("jacks", "6-5", "0.94996", SANDERS),
    ("tens", "6-5", "0.9914", "GitHub: bunchbunchbunch/vpDecisions"),
    ("bonus", "8-5", "0.991660", WIZARD),
    ("bonus", "7-5", "0.98015", SANDERS),
    ("bonus", "6-5", "0.96869", SANDERS),
    ("bonus-deluxe", "9-6", "0.996417", WIZARD),
    ("bonus-deluxe", "8-6", "0.98493", SANDERS),
    ("bonus-deluxe", "8-5", "0.97401", SANDERS),
    ("double-bonus", "10-7", "1.001725", WIZARD),
    ("double-bonus", "9-7", "0.99106", SANDERS),
    ("double-bonus", "9-6", "0.97806", SANDERS),
    ("double-double-bonus", "9-6", "0.989808", WIZARD),
    ("double-double-bonus", "10-6", "1.00067", SANDERS),
    ("double-double-bonus", "9-5", "0.97873", SANDERS),
    ("double-double-bonus", "8-5", "0.967861", WIZARD),
    ("triple-double-bonus", "9-7", "0.99578", SANDERS),
    ("triple-double-bonus", "9-6", "0.98154", SANDERS),
    ("aces-and-faces", "8-5", "0.9926", "888casino.com"),
    ("aces-and-eights", "8-5", "0.99782", "GitHub: BradAJ/video_poker_analyzer"),
    ("all-american", "full-pay", "1.0072", SANDERS),
    ("deuces", "full-pay", "1.007620", WIZARD),
    ("deuces", "nsud", "0.997283", WIZARD),
    ("deuces", "illinois", "0.989131", WIZARD),
    ("deuces", "loose", "1.0097", "yakamalegends.com"),
    ("bonus-deuces", "9-4", "0.9945", SANDERS),
    ("joker", "full-pay", "1.006463", WIZARD),
    ("double-joker", "8-5", "0.9810", "casinocitytimes.com"),
    ("bonus-deluxe", "7-5", "0.96253", SANDERS),
    ("double-bonus", "9-6-4", "0.96375", SANDERS),
    ("double-bonus", "8-5", "0.9419", VIDEO_POKER),
    ("double-double-bonus", "7-5", "0.9570", VIDEO_POKER),
    ("triple-double-bonus", "9-5", "0.9701", VIDEO_POKER),
    ("aces-and-faces", "7-5", "0.9810", VIDEO_POKER),
    ("deuces", "colorado", "0.967651", WIZARD),
    ("deuces", "20-12-10", "0.9759", VIDEO_POKER),
    ("deuces", "double", "0.9962", VIDEO_POKER),
    ("bonus-deuces", "13-4", "0.98803", SANDERS),
    ("bonus-deuces", "10-4", "0.9737", VIDEO_POKER),
    ("joker", "15-7", "0.9640", VIDEO_POKER),
    ("super-aces", "8-5", "0.9993", VIDEO_POKER),
    ("super-aces", "7-5", "0.9886", VIDEO_POKER),
    ("white-hot-aces", "9-5", "0.9957", VIDEO_POKER),
    ("white-hot-aces", "8-5", "0.9850", VIDEO_POKER),
    ("royal-aces", "9-6", "0.9958", VIDEO_POKER),
    ("royal-aces", "9-5", "0.9813", VIDEO_POKER),
    ("triple-bonus", "11-7", "0.9959", VIDEO_POKER),
    ("triple-bonus", "10-7", "0.9852", VIDEO_POKER),
    ("triple-bonus-plus", "9-5", "0.998033", WIZARD),
    ("triple-bonus-plus", "8-5", "0.9873", VIDEO_POKER),
    ("triple-triple-bonus", "9-5", "0.9861", VIDEO_POKER),
    ("triple-triple-bonus", "8-5", "0.9755", VIDEO_POKER),
    ("super-double-bonus", "9-5", "0.996946", WIZARD),
    ("super-double-bonus", "8-5", "0.9869", VIDEO_POKER),
    ("super-double-double-bonus", "8-5", "0.9969", VIDEO_POKER),
    ("super-double-double-bonus", "7-5", "0.9861", VIDEO_POKER),
    ("double-double-aces-and-faces", "9-6", "0.994578", WIZARD),
    ("double-double-aces-and-faces", "9-5", "0.9837", VIDEO_POKER),
    ("double-bonus-deuces", "12-4", "0.9981", VIDEO_POKER),
    ("double-bonus-deuces", "9-4", "0.9860", VIDEO_POKER),
    ("super-bonus-deuces", "15-10", "1.0013", VIDEO_POKER),
    ("super-bonus-deuces", "15-9", "0.9967", VIDEO_POKER),
    ("joker-two-pair", "full-pay", "0.9992", SANDERS),
    ("deuces-and-joker", "full-pay", "0.9907", "gamesandcasino.com"),
    ("bonus-deluxe", "6-5", "0.953611", WIZARD),
    ("all-american", "35-8-8-8", "0.99598", SANDERS),
    ("deuces", "25-15-11", "0.999569", WIZARD),
    ("deuces", "triple", "0.999226", WIZARD),
    ("deuces", "loose-17-10", "1.0160", "yakamalegends.com"),
    ("deuces", "loose-15-8", "1.0015", "yakamalegends.com"),
    ("joker-two-pair", "atlantic-city", "0.97192", SANDERS),
    ("double-joker", "9-5", "0.9997", SANDERS),
    ("royal-aces", "10-5", "0.991981", WIZARD),
    ("all-american", "30-8-8-8", "0.9849", VIDEO_POKER),
    ("all-american", "25-8-8-8", "0.9738", VIDEO_POKER),
    ("super-aces", "6-5", "0.9779", VIDEO_POKER),
    ("white-hot-aces", "7-5", "0.9744", VIDEO_POKER),
    ("white-hot-aces", "6-5", "0.9639", VIDEO_POKER),
    ("triple-bonus-plus", "7-5", "0.9767", VIDEO_POKER),
    ("triple-bonus-plus", "6-5", "0.9662", VIDEO_POKER),
    ("triple-bonus", "9-7", "0.9745", VIDEO_POKER),
    ("double-double-bonus", "6-5", "0.9466", VIDEO_POKER),
    ("triple-double-bonus", "8-5", "0.9598", VIDEO_POKER),
    ("triple-double-bonus", "7-5", "0.9492", VIDEO_POKER),
    ("super-double-bonus", "7-5", "0.9778", VIDEO_POKER),
    ("super-double-bonus", "6-5", "0.9688", VIDEO_POKER),
    ("aces-and-faces", "10-8-6", "0.9582", VIDEO_POKER),
    ("double-double-aces-and-faces", "6-5", "0.9540", VIDEO_POKER),
    ("super-double-double-bonus", "6-5", "0.9769", VIDEO_POKER),
    ("triple-triple-bonus", "7-5", "0.9650", VIDEO_POKER),
    ("triple-triple-bonus", "6-5", "0.9544", VIDEO_POKER),
    ("deuces", "20-12-9", "0.9706", VIDEO_POKER),
    ("deuces", "20-10-8-4-4-3", "0.9597", VIDEO_POKER),
    ("deuces", "short-pay", "0.9482", VIDEO_POKER),
    ("deuces", "loose-12-8", "0.9919", VIDEO_POKER),
    ("deuces", "double-15-10", "0.9886", VIDEO_POKER),
    ("bonus-deuces", "12-4", "0.9621", VIDEO_POKER),
    ("bonus-deuces", "10-4-3-2", "0.9533", VIDEO_POKER),
    ("double-bonus-deuces", "20-9-4-3-2", "0.9768", VIDEO_POKER),
    ("super-bonus-deuces", "12-9", "0.9884", VIDEO_POKER),
    ("super-bonus-deuces", "25-10-8", "0.9787", VIDEO_POKER),
    ("super-bonus-deuces", "20-10-8", "0.9694", VIDEO_POKER),
    ("super-bonus-deuces", "8-6", "0.9561", VIDEO_POKER),
    ("joker", "40-20-5-4", "0.9546", VIDEO_POKER),
]
VARIANCES = [  # Wizard of Odds
    ("jacks", "9-6", "19.51"),
    ("bonus-deluxe", "9-6", "32.13"),
    ("double-double-bonus", "9-6", "41.98498"),
    ("double-double-bonus", "8-5", "41.99"),
    ("deuces", "nsud", "25.78"),
    ("deuces", "illinois", "25.62"),
]


def solver(variant, table, bet=5):
    return solver_for(select(variant, paytable=table).game, bet)


def printed_like(value, published):
    return f"{float(value):.{len(published.partition('.')[2])}f}"


@pytest.mark.parametrize(("variant", "table", "published", "source"), RETURNS)
def test_return(variant, table, published, source):
    exact = solver(variant, table).expected_return
    if source == VIDEO_POKER:  # Its figures stray from other sources' in their last digit.
        assert float(exact) == pytest.approx(float(published), abs=0.0002)
    else:
        assert printed_like(exact, published) == published, source


def test_every_casino_table_has_a_published_return():
    tables = {
        (variant.name, table.name)
        for variant in registry()
        if isinstance(variant, DrawVariant) and registry().providers[variant.name] == "vp-poker"
        for table in variant.tables
        if table.casino
    }
    assert tables == {row[:2] for row in RETURNS}


@pytest.mark.parametrize(("variant", "table", "published"), VARIANCES)
def test_variance(variant, table, published):
    assert printed_like(solver(variant, table).analysis().variance, published) == published


@pytest.mark.parametrize(
    ("variant", "table", "bet", "specified"),
    [
        ("jacks", "classic", 5, "0.963718"),
        ("jacks", "acme", 5, "4.818589"),
        ("deuces", "classic", 5, "4.552840"),
        ("jacks", "9-6", 1, "0.983735"),
        ("jacks", "9-6", 4, "0.983735"),
        ("jacks", "9-6", 50, "0.995439"),
    ],
)
def test_house_tables_and_short_coins(variant, table, bet, specified):
    assert printed_like(solver(variant, table, bet).expected_return, specified) == specified


def test_full_pay_jacks_to_the_last_combination():
    combinations = {  # Wizard of Odds
        "royal_flush": 493_512_264,
        "straight_flush": 2_178_883_296,
        "four_of_a_kind": 47_093_167_764,
        "full_house": 229_475_482_596,
        "flush": 219_554_786_160,
        "straight": 223_837_565_784,
        "three_of_a_kind": 1_484_003_070_324,
        "two_pair": 2_576_946_164_148,
        "jacks_or_better": 4_277_372_890_968,
        "nothing": 10_872_274_993_896,
    }
    assert solver("jacks", "9-6").analysis().probabilities == {
        row: Fraction(count, 19_933_230_517_200) for row, count in combinations.items()
    }


def test_classes_and_distinct_values():
    """Ethier, Kim and Lee, arXiv:1602.04171."""
    jacks = solver("jacks", "9-6")
    deals, weights = jacks.deal_classes()
    assert (len(deals), weights.sum()) == (134_459, 2_598_960)
    assert len(np.unique(jacks.values(deals).max(axis=1))) == 1_153
