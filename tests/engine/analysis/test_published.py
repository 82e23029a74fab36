"""The solver against figures that others have published."""

from fractions import Fraction

import numpy as np
import pytest

from tests.support import registry, select
from vp_engine.analysis.solver import solver_for
from vp_engine.api import DrawVariant

WIZARD = "Wizard of Odds"
SANDERS = "GitHub: SteveSanders/payTableApp"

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
    assert printed_like(solver(variant, table).expected_return, published) == published, source


def test_every_casino_table_has_a_published_return():
    tables = {
        (variant.name, table.name)
        for variant in registry()
        if isinstance(variant, DrawVariant) and registry().providers[variant.name] == "vp-poker"
        for table in variant.tables
        if table.name not in ("classic", "acme")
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
