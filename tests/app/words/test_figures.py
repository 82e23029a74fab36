from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vp_app.words.figures import (
    average_coins,
    dollars,
    exact_percent,
    figure,
    floored_percent,
    rounded_parts,
    whole_percent,
)
from vp_engine.glass.amounts import read_percent


@given(st.lists(st.fractions(-1000, 1000), max_size=8))
def test_rounded_parts_make_the_rounded_total(parts):
    rounded = rounded_parts(parts)
    assert sum(rounded) == round(sum(parts, Fraction()), 2)
    for exact, shown in zip(parts, rounded, strict=True):
        assert abs(shown - exact) < Fraction(1, 100)
        assert (shown * 100).denominator == 1


@pytest.mark.parametrize(
    ("amount", "text"),
    [
        (Fraction(123456, 100), "+1,234.56"),
        (Fraction(-1, 20), "-0.05"),
        (Fraction(-1, 999), "0.00"),
    ],
)
def test_figures_carry_a_sign_unless_they_read_as_zero(amount, text):
    assert figure(amount, signed=True) == text


def test_a_tiny_cost_never_reads_as_nothing():
    assert average_coins(Fraction(3, 10_000)) == "0.0003 coins"
    assert floored_percent(Fraction(99_999, 100_000)) == "99.9%"


def test_the_sign_stands_before_the_dollar():
    assert [dollars(amount, signed=True) for amount in (1250, -3.42, -0.001)] == [
        "+$1,250.00",
        "-$3.42",
        "$0.00",
    ]


@pytest.mark.parametrize("typed", ["0.000001%", "99.99999999%", "10%", "0%"])
def test_a_percentage_comes_back_as_typed(typed):
    assert exact_percent(read_percent(typed)) == typed


@pytest.mark.parametrize(
    ("right", "text"), [(0, "0%"), (133, "66%"), (134, "67%"), (199, "99%"), (200, "100%")]
)
def test_only_a_full_score_reads_as_100_percent(right, text):
    assert whole_percent(right / 200) == text
