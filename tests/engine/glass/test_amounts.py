from fractions import Fraction

import pytest

from vp_engine.api import InputError
from vp_engine.glass.amounts import (
    read_cashback,
    read_coin,
    read_dollars,
    read_hours,
    read_number,
    read_percent,
    read_risk,
    spelt_dollars,
)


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


@pytest.mark.parametrize(
    ("read", "typed", "readings"),
    [
        (read_dollars, "2.200", ("$2.20", "$2,200")),
        (read_dollars, "$1.125", ("$1.1250", "$1,125")),
        (read_dollars, "0,25", ("$0.25", "$25")),
        (read_dollars, "2200,50", ("$2,200.5", "$220,050")),
        (read_coin, "25", ("25c", "$25.00")),
        (read_coin, " 50", ("50c", "$50.00")),
        (read_cashback, "0.003", ("0.003%", "0.3%")),
        (read_cashback, "0,3%", ("0.3%", "3%")),
        (read_risk, ".05", ("0.05%", "5%")),
    ],
)
def test_an_amount_with_two_readings_gives_both_in_words_that_settle_it(read, typed, readings):
    with pytest.raises(InputError) as refusal:
        read(typed)
    assert f"could mean {' or '.join(readings)};" in str(refusal.value)
    assert len(set(map(read, readings))) == 2


def test_a_bare_number_with_one_likely_reading_is_dollars_or_a_percentage():
    assert [read_coin(typed) for typed in ("1", "5", "10", "$25", "100")] == [1, 5, 10, 25, 100]
    assert [100 * read_cashback(typed) for typed in ("0", "0.05", "1")] == [0, Fraction("0.05"), 1]
    assert [100 * read_risk(typed) for typed in ("0.5", "5")] == [Fraction("0.5"), 5]
    assert (read_dollars("1.250k"), read_dollars("0.250")) == (1250, Fraction("0.25"))


@pytest.mark.parametrize("left", ["00", "000", ",200"])
def test_what_a_shell_leaves_of_an_unquoted_dollar_amount_is_refused(left):
    with pytest.raises(InputError, match="single quotes"):
        read_dollars(left)


@pytest.mark.parametrize("dollars", ["0.01", "0.125", "1", "1.125", "546.7", "2200.13", "1000000"])
def test_money_reads_back_as_it_is_written(dollars):
    assert read_dollars(spelt_dollars(Fraction(dollars))) == Fraction(dollars)
