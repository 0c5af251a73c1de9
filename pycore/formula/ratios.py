"""Arithmetic on pairs of integers, which is many times faster than `Fraction`.

A pair is not reduced, and either part may be negative. Only a logarithm puts a float on top.
"""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from pycore.exact import Number, simplest

Ratio = tuple[Any, int]
# A value, or the reason why there is none.
Result = Ratio | str

_ROOT_BITS = 128
# Past this many terms a common denominator costs too much, and a sum keeps 96 decimals.
_MOST_EXACT_TERMS = 256
_SUM_BITS = 320
_GUARD_BITS = 32
JUST_BELOW_ONE = math.nextafter(1, 0)


def as_float(top: Any, bottom: int) -> float:
    """The nearest float, except that nothing short of a perfect 1 or −1 becomes it."""
    number: float = top / bottom
    if -1 < number < 1:
        return number or 0.0
    return number * JUST_BELOW_ONE if abs(top) < abs(bottom) else number


def as_number(result: Result, *, exact: bool) -> Number | None:
    if isinstance(result, str):
        return None
    top, bottom = result
    if not exact:
        return as_float(top, bottom)
    return int(top) if bottom == 1 else simplest(Fraction(top, bottom))


def whole(top: Any, bottom: int) -> tuple[int, int]:
    """The same value with an integer on top."""
    top, scale = top.as_integer_ratio()
    return top, bottom * scale


def root(top: Any, bottom: int) -> Ratio:
    """The square root: exact where it is rational, and otherwise to 38 digits."""
    if type(top) is float:
        top, bottom = whole(top, bottom)
    square = top * bottom
    extra = max(_ROOT_BITS - square.bit_length() // 2, 0)
    return math.isqrt(square << 2 * extra), abs(bottom) << extra


def absolute(top: Any, bottom: int) -> Ratio:
    return abs(top), abs(bottom)


def ceiling(top: Any, bottom: int) -> Ratio:
    return int(-(-top // bottom)), 1


def smaller(top: Any, bottom: int, other_top: Any, other_bottom: int) -> Ratio:
    is_smaller = (top * other_bottom - other_top * bottom) * bottom * other_bottom <= 0
    return (top, bottom) if is_smaller else (other_top, other_bottom)


def larger(top: Any, bottom: int, other_top: Any, other_bottom: int) -> Ratio:
    top, bottom = smaller(-top, bottom, -other_top, other_bottom)
    return -top, bottom


def add(results: Iterable[Result], count: int) -> Result:
    """The sum of `count` ratios of integers, or the first reason among them."""
    if count > _MOST_EXACT_TERMS:
        return _add_many(results)
    tops: dict[int, int] = {}
    for result in results:
        if isinstance(result, str):
            return result
        top, bottom = result
        tops[bottom] = tops.get(bottom, 0) + top
    common = math.lcm(*tops)
    return sum([top * (common // bottom) for bottom, top in tops.items()]), common


def _add_many(results: Iterable[Result]) -> Result:
    """Exact if the terms share a denominator or the sum is whole, as 0 and a perfect score are."""
    common = scale = alike = others = 0
    for result in results:
        if isinstance(result, str):
            return result
        top, bottom = result
        if bottom == common:
            alike += top
        elif common:
            others += top * scale // bottom
        else:
            alike, common, scale = top, bottom, bottom << _SUM_BITS + _GUARD_BITS
    if not others:
        return alike, common or 1
    rounded = (others + (1 << _GUARD_BITS - 1)) >> _GUARD_BITS
    return (alike << _SUM_BITS) + rounded, common << _SUM_BITS


def mean(values: Sequence[Ratio], weights: Sequence[Ratio]) -> Ratio | None:
    """The weighted mean, or None if there is no weight. The weights share a denominator."""
    if not (total_weight := sum([weight for weight, _ in weights])):
        return None
    terms = [
        (top * weight, bottom) if type(top) is int else whole(top * weight, bottom)
        for (top, bottom), (weight, _) in zip(values, weights, strict=True)
    ]
    total = add(terms, len(terms))
    assert not isinstance(total, str)
    return total[0], total[1] * total_weight
