from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore import InputError
from pycore.exact import as_exact, exact_text, parse_count, parse_decimal, parse_number, parse_whole


@pytest.mark.parametrize(
    ("text", "number"),
    [
        (" 12 ", 12),
        ("007", 7),
        ("+3", 3),
        ("−2.5", Fraction(-5, 2)),
        (".5", Fraction(1, 2)),
        ("5.", 5),
        ("1e3", 1000),
        ("2.5E-2", Fraction(1, 40)),
        ("1,234", 1234),
        ("1,234,567.5", Fraction(2469135, 2)),
        ("1 234", 1234),
        ("1'234", 1234),
        ("12,34,567", 1234567),
        ("1,5", Fraction(3, 2)),
        ("0,125", Fraction(1, 8)),
        ("1.234,5", Fraction(2469, 2)),
        ("١٢", 12),
    ],
)
def test_numbers_as_people_write_them(text, number):
    assert parse_number(text) == number
    assert type(parse_number(text)) is type(number)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "Enter a number"),
        ("abc", "not a number"),
        ("nan", "not a number"),
        ("1/2", "not a number"),
        ("1_000", "not a number"),
        ("1,2,3", "not a number"),
        (",", "not a number"),
        ("²", "not a number"),
        ("1e999999999", "exponent"),
        ("9" * 41, "at most 40"),
    ],
)
def test_what_is_no_number_is_refused(text, complaint):
    with pytest.raises(InputError, match=complaint):
        parse_number(text)


@given(st.text() | st.text("0123456789.,-+eE '−", max_size=12))
def test_any_text_gives_a_count_or_a_refusal(text):
    try:
        count = parse_count(text)
    except InputError:
        return
    assert 0 <= count <= 10**18


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (" ", "use 0 for none"),
        ("-1", "negative"),
        ("2.5", "not whole"),
        ("1.000", "two ways"),
        ("1000000000000000001", "at most"),
    ],
)
def test_bad_whole_counts(text, complaint):
    with pytest.raises(InputError, match=complaint):
        parse_whole(text)


def test_a_measured_value_that_reads_two_ways_is_refused():
    assert parse_decimal("1,25") == Fraction(5, 4)
    with pytest.raises(InputError, match=r"1234 or 1\.234"):
        parse_decimal("1,234")


@pytest.mark.parametrize(
    "given", [0.1, np.float32(0.1), Decimal("0.1"), Fraction(1, 10), "0.1"], ids=repr
)
def test_a_float_counts_as_the_decimal_it_prints_as(given):
    assert as_exact(given) == Fraction(1, 10)


@given(st.integers(-(10**18), 10**18), st.integers(0, 18))
def test_decimals_read_back_exactly(digits, places):
    number = Fraction(digits, 10**places)
    assert parse_number(exact_text(number)) == number


def test_endless_decimals_are_cut():
    assert exact_text(Fraction(1, 3)) == "0.3333333333333333"
