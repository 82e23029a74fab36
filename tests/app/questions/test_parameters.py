from fractions import Fraction

import pytest

from vp_app.questions.parameters import read_dollars, read_hours, read_number, read_percent
from vp_engine.api import InputError


@pytest.mark.parametrize(
    ("amount", "spellings"),
    [
        ("1250", ["$1,250", "1250", " $ 1,250.00 ", "1250$", "1,250 dollars", "1.25k", "$1.25K"]),
        ("0.25", ["25c", "25¢", "25 cents", "25C", ".25", "$.25", "$0.25", "quarters"]),
    ],
)
def test_money_as_people_type_it(amount, spellings):
    assert set(map(read_dollars, spellings)) == {Fraction(amount)}


def test_percentages_numbers_and_hours():
    assert read_percent("0.5%") == read_percent(".5") == read_percent("0.5 %") == Fraction(1, 200)
    assert read_number("1,000.5") == Fraction("1000.5")
    assert read_hours("4h") == read_hours("4 Hours") == 4


@pytest.mark.parametrize("read", [read_dollars, read_percent, read_number, read_hours])
@pytest.mark.parametrize(
    "typed", ["", "nan", "inf", "1e9", "1/2", "0,25", "0,250", "1,25", "1.000,50", "1_0", "$", "."]
)
def test_what_could_be_misread_is_refused(read, typed):
    with pytest.raises(InputError, match="is not a"):
        read(typed)


@pytest.mark.parametrize(
    ("read", "typed", "message"),
    [
        (read_dollars, "-$5", "cannot be negative"),
        (read_dollars, "$-5", "cannot be negative"),
        (read_percent, "-0.5%", "cannot be negative"),
        (read_dollars, "5%", "such as .200"),
        (read_dollars, "$25c", "such as .200"),
        (read_dollars, ".25c", "less than one cent"),
        (read_percent, "$5", "such as 1%"),
        pytest.param(read_dollars, "9" * 100_000, "more than 12 digits", id="huge"),
    ],
)
def test_a_refusal_names_its_cause(read, typed, message):
    with pytest.raises(InputError, match=message):
        read(typed)
