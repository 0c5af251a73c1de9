"""Inference for two rates of success that were measured on the same cases."""

from fractions import Fraction
from math import sqrt

from pycore.exact import Number
from pycore.inference.distributions import binomial_tail, critical_value
from pycore.value import Interval

# Enough to narrow a range of 2 to the last digit of an end as small as 10^-20.
_HALVINGS = 125


def coin_tail(heads: Number, tosses: Number) -> float:
    """The chance of at least this many heads from a fair coin."""
    if 2 * heads == tosses + 1:
        return 0.5
    return binomial_tail(heads, tosses, Fraction(1, 2))


def tango_interval(only_first: int, only_second: int, cases: int, confidence: float) -> Interval:
    """Tango's score interval for the first rate minus the second."""
    z = critical_value(confidence)
    low = -_upper_end(only_second, only_first, cases, z)
    return Interval(low, _upper_end(only_first, only_second, cases, z), "tango")


def _upper_end(b: int, c: int, n: int, z: float) -> float:
    """The largest difference that the score test does not reject."""
    inside, outside = (b - c) / n, 1.0
    for _ in range(_HALVINGS):
        difference = (inside + outside) / 2
        if n * difference - (b - c) > z * sqrt(n * _variance(b, c, n, difference)):
            outside = difference
        else:
            inside = difference
    return outside


def _variance(b: int, c: int, n: int, difference: float) -> float:
    """Of one case's outcome, at the likeliest cell probabilities that have this difference."""
    if difference < 0:
        b, c, difference = c, b, -difference
    spread = difference * (1 - difference)
    linear = (2 * n - b + c) * difference - b - c
    only_second = (sqrt(linear * linear + 8 * n * c * spread) - linear) / (4 * n)
    return 2 * only_second + spread
