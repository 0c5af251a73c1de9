"""Expected values are from mpmath at 50 digits (tails) and from SciPy (quantiles)."""

from fractions import Fraction
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore.inference.distributions import (
    beta_cdf,
    beta_quantile,
    binomial_tail,
    chi_squared_tail,
    critical_value,
    normal_quantile,
    normal_tail,
)
from tests.core.metrics.reference import close


@pytest.mark.parametrize(
    ("probability", "z"),
    [
        (1e-300, -37.0470962993612),
        (1e-12, -7.034483825301131),
        (0.3, -0.5244005127080409),
        (0.5, 0),
        (0.975, 1.959963984540054),
        (0.995, 2.5758293035489004),
    ],
)
def test_normal(probability, z):
    assert normal_quantile(probability) == close(z, 1e-14)
    assert normal_tail(-z) == close(probability, 1e-11)


def test_the_critical_value_is_not_rounded_to_two_decimals():
    assert critical_value(0.95) == close(1.959963984540054, 1e-15)


@pytest.mark.parametrize(
    ("successes", "trials", "probability", "tail"),
    [
        (1200, 2000, Fraction(1, 2), 1.75250310346782e-19),
        (10**18 // 2 + 10**9, 10**18, Fraction(1, 2), 0.0227501320021702),
        (3_009_000, 10**7, Fraction(3, 10), 2.67429681890004e-10),
        (12, 10**18, Fraction(5, 10**18), 0.00545309191300936),
        (10**15 - 3, 10**15, 1 - Fraction(11, 10**15), 0.00491586726592881),
        (40, 10**7, Fraction(1, 10**6), 7.34131359193372e-13),
        (0, 5, 0.5, 1),
        (6, 5, 0.5, 0),
        (5, 5, 1, 1),
        (1, 5, 0, 0),
    ],
)
def test_binomial_tail(successes, trials, probability, tail):
    assert binomial_tail(successes, trials, probability) == close(tail)


@given(st.integers(1, 80), st.integers(0, 80), st.fractions(0, 1, max_denominator=1000))
def test_binomial_tail_is_the_sum_of_its_terms(successes, failures, chance):
    trials = successes + failures
    terms = (
        comb(trials, k) * chance**k * (1 - chance) ** (trials - k)
        for k in range(successes, trials + 1)
    )
    assert binomial_tail(successes, trials, chance) == close(float(sum(terms)), 1e-11)


@pytest.mark.parametrize(
    ("statistic", "degrees", "tail"),
    [
        (0, 1, 1),
        (0.001, 1, 0.97477287936996),
        (4, 1, 0.0455002638963584),
        (900, 3, 8.85169023712558e-195),
        (40, 45, 0.683290908978415),
        (503_000, 499_500, 0.00023767798824167),
        (1_999_000, 2_000_002, 0.691726493732025),
        (2_010_000, 2_000_002, 3.00298747511208e-7),
    ],
)
def test_chi_squared_tail(statistic, degrees, tail):
    assert chi_squared_tail(statistic, degrees) == close(tail)


@pytest.mark.parametrize(
    ("probability", "a", "b", "quantile"),
    [
        (0.025, 0.5, 20.5, 2.4246478459242733e-05),
        (0.975, 0.5, 0.5, 0.9984586668665639),
        (1e-09, 3, 7, 0.00022841382057042106),
        (0.975, 400, 600, 0.43053105859223284),
        (0.025, 3e6, 7e6, 0.2997160121431031),
        (0.975, 3.5, 1e12, 8.006382137272602e-12),
    ],
)
def test_beta_quantile(probability, a, b, quantile):
    assert beta_quantile(probability, a, b) == close(quantile)


shapes = st.integers(0, 18).flatmap(lambda digits: st.integers(1, 10**digits))


@given(st.floats(1e-9, 0.99), shapes, shapes)
def test_beta_quantile_undoes_the_distribution_function(probability, one, other):
    a, b = sorted((one, other))
    assert beta_cdf(beta_quantile(probability, a, b), a, b) == close(probability, 1e-5)
