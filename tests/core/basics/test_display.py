from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore import ConfusionMatrix, evaluate
from pycore.display import SCALES, Display
from pycore.value import Scale


@pytest.mark.parametrize(
    ("display", "number", "scale", "shown"),
    [
        (Display(), Fraction(4, 5), Scale.RATE, "80.00%"),
        (Display(), Fraction(4, 5), Scale.SCORE, "0.8000"),
        (Display(scale="percent"), Fraction(4, 5), Scale.SCORE, "80.00%"),
        (Display(scale="percent"), Fraction(4, 5), Scale.PLAIN, "0.8000"),
        (Display(scale="proportion"), Fraction(4, 5), Scale.RATE, "0.8000"),
        (Display(0), Fraction(3, 24), Scale.RATE, "13%"),
        (Display(2), Fraction(-1, 8), Scale.PLAIN, "−0.13"),
        (Display(2), 0.145, Scale.PLAIN, "0.15"),
        (Display(), Fraction(1, 10**6), Scale.RATE, "0.0001%"),
        (Display(), 3e-12, Scale.PLAIN, "3.0e-12"),
        (Display(), Fraction(99_999, 10**5), Scale.RATE, "99.999%"),
        (Display(), 1 - Fraction(1, 10**15), Scale.RATE, ">99.99%"),
        (Display(), Fraction(1, 10**15) - 1, Scale.PLAIN, "<−0.9999"),
        (Display(), 1234567, Scale.COUNT, "1,234,567"),
        (Display(), Fraction(5, 2), Scale.COUNT, "2.5"),
        (Display(), 2.2e-5, Scale.P_VALUE, "2.2e-05"),
        (Display(), 0.0455, Scale.P_VALUE, "0.0455"),
        (Display(), 0, Scale.P_VALUE, "<1e-300"),
    ],
)
def test_rounding(display, number, scale, shown):
    assert display.scaled(number, scale) == shown


@given(st.decimals(2, 999, places=12), st.integers(0, 10))
def test_halves_round_away_from_zero(number, places):
    expected = number.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    assert Display(places).scaled(Fraction(number), Scale.PLAIN) == str(expected)


@given(
    st.integers(1, 10**18),
    st.integers(1, 10**18),
    st.none() | st.integers(0, 10),
    st.sampled_from(SCALES),
)
def test_nothing_between_shows_as_zero_or_perfect(hits, misses, decimals, scale):
    shown = Display(decimals, scale).rate(Fraction(hits, hits + misses))
    assert shown.startswith(">") or 0 < Decimal(shown.rstrip("%")) < (100 if "%" in shown else 1)


def test_values_and_their_intervals():
    evaluation = evaluate(ConfusionMatrix([[45, 15], [5, 35]]))
    assert Display().interval(evaluation.overall("accuracy")) == "71.12% to 86.66%"
    assert Display().interval(evaluation.overall("total")) == ""
    assert Display().value(evaluation.per_class("lr_positive", 0)) == "6.0000"
