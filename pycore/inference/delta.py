"""The delta method: the variance of a metric from its own derivatives.

Its intervals are taken from a matrix with a few made-up cases added. Without them a class that was
found 5 times out of 5 would count as known for certain.
"""

import math
from collections.abc import Sequence
from functools import cache, reduce
from itertools import compress
from operator import add, mul
from typing import Any

from pycore.formula.compiler import compiled
from pycore.formula.counts import Counts
from pycore.formula.derivative import ZERO, derivative
from pycore.formula.expression import Aggregate, Expression, Symbol
from pycore.formula.ratios import JUST_BELOW_ONE, Ratio
from pycore.formula.scope import Scope
from pycore.formula.terms import FN, FP, TN, TP, UNIT, N

FOUR_COUNTS = (TP, FP, FN, TN)

# This many times z² are added to the diagonal, and as many off it. Chosen by simulation.
ADDED_CASES = 0.45
# The added cases are counted in these parts, so that all stays in integers.
_PARTS = 256
_SLOPE_BITS = 52

Limits = tuple[float, float]


@cache
def class_variance(metric: Expression) -> Expression:
    """The variance of a per-class metric. Scaling the counts must leave the metric as it is."""
    slopes = {count: derivative(metric, (count, N)) for count in FOUR_COUNTS}
    return reduce(add, [count * slope**2 for count, slope in slopes.items() if slope is not ZERO])


def class_limits(
    metric: Expression, lowest: float, counts: Counts, indices: Sequence[int], z: float
) -> list[Limits]:
    """The interval of a per-class metric, for each of the given classes."""
    added, unit = _added(z), 2 * _PARTS
    bindings: dict[Symbol, Any] = {UNIT: unit, N: counts.total * unit + 4 * added}
    for count in FOUR_COUNTS:
        column = counts[count]
        bindings[count] = [column[index] * unit + added for index in indices]
    scope = Scope(bindings)
    pairs = zip(scope.column(metric), scope.column(class_variance(metric)), strict=True)
    return [_limits(centre, 0, top / bottom, lowest, z) for centre, (top, bottom) in pairs]


def matrix_limits(
    metric: Expression, lowest: float, counts: Counts, members: Sequence[int], z: float
) -> Limits:
    """The interval of a formula, or of a mean, that covers the classes in `members`."""
    in_play = [bool(count) for count in map(add, counts.actual, counts.predicted)]
    if sum(in_play) < 2:
        in_play = [True] * counts.size
    size, added = sum(in_play), _added(z)
    members = [index for index in members if in_play[index]]
    unit = size * _PARTS
    bindings: dict[Symbol, Any] = {UNIT: unit, N: counts.total * unit + 2 * size * added}
    for count in (TP, FP, FN):
        column = counts[count]
        bindings[count] = [column[index] * unit + added for index in members]
    scope = Scope(bindings)
    # Small classes bias a mean and its variance. Two classes need no correction for that.
    correction = 1 - 2 / size
    factors, bias = [1.0] * len(members), 0.0
    if isinstance(metric, Aggregate) and correction:
        bias = correction * _bias(metric, scope)
        if metric.weight is None:
            cases = _floats(scope, _cases_behind(metric.term))
            factors = [math.sqrt(number / (number - correction)) for number in cases]
    slopes = []
    for slope in _slopes(metric):
        by_class = [0.0] * counts.size
        if slope is not ZERO:
            for index, value, factor in zip(members, _floats(scope, slope), factors, strict=True):
                by_class[index] = value * factor
        slopes.append(by_class)
    centre = scope.result(metric)
    assert not isinstance(centre, str)
    return _limits(centre, bias, _variance(counts, in_play, added / unit, *slopes), lowest, z)


def _added(z: float) -> int:
    return max(round(ADDED_CASES * z * z * _PARTS), 1)


def _floats(scope: Scope, expression: Expression) -> list[float]:
    return [top / bottom for top, bottom in scope.column(expression)]


@cache
def _slopes(metric: Expression) -> list[Expression]:
    """What N contributes is the same in every cell, and so leaves the variance as it is."""
    return [derivative(metric, (count,)) for count in (TP, FP, FN)]


@cache
def _cases_behind(term: Expression) -> Expression:
    return reduce(add, [count for count in FOUR_COUNTS if count in compiled(term).inputs])


@cache
def _curvature(mean: Aggregate) -> Expression:
    term = mean.term if mean.weight is None else mean.weight * mean.term
    return reduce(add, [x * derivative(derivative(term, (x,)), (x,)) for x in (TP, FP, FN)])


def _bias(mean: Aggregate, scope: Scope) -> float:
    """How far a mean lies above its true value, on average. Many classes do not even it out."""
    curvatures = _floats(scope, _curvature(mean))
    weight = len(curvatures) if mean.weight is None else sum(_floats(scope, mean.weight))
    return sum(curvatures) / (2 * weight)


def _variance(counts: Counts, in_play: list[bool], added: float, *slopes: list[float]) -> float:
    """One more case moves the metric by hit[i] on the diagonal, and row[i] + column[j] off it."""
    hit, column, row = slopes
    size = sum(in_play)
    moved = sum(
        sum(map(mul, slope, counts[count])) + added * sum(slope)
        for slope, count in zip(slopes, (TP, FP, FN), strict=True)
    )
    mean = moved / (counts.total + 2 * size * added)
    hit, row = [slope - mean for slope in hit], [slope - mean for slope in row]
    observed = _squares(counts.diagonal, hit) + _errors_squared(counts, row, column)
    hit, row, column = (list(compress(slope, in_play)) for slope in (hit, row, column))
    own = list(map(add, row, column))
    every_pair = size * (_norm(row) + _norm(column)) + 2 * sum(row) * sum(column)
    return observed + added * (_norm(hit) + (every_pair - _norm(own)) / (size - 1))


def _errors_squared(counts: Counts, row: list[float], column: list[float]) -> float:
    """The sum of count · (row[i] + column[j])², in integers since its three parts may cancel."""
    scale: float = 2**_SLOPE_BITS / (max(map(abs, row + column)) or 1)
    by_row, by_column = ([int(slope * scale) for slope in slopes] for slopes in (row, column))
    squares = _squares(counts[FN], by_row) + _squares(counts[FP], by_column)
    return (squares + 2 * counts.errors.crossed(by_row, by_column)) / (scale * scale)


def _squares(weights: Sequence[int], slopes: Sequence[float]) -> float:
    total: float = sum(map(mul, weights, map(mul, slopes, slopes)))
    return total


def _norm(slopes: list[float]) -> float:
    return math.hypot(*slopes) ** 2


def _limits(centre: Ratio, bias: float, variance: float, lowest: float, z: float) -> Limits:
    """Symmetric on the arcsine scale, where the variance hardly depends on the value."""
    top, bottom = centre
    span = 1 - lowest
    below, above = (top - int(lowest) * bottom) / bottom, (bottom - top) / bottom
    margin = z * math.sqrt(variance / (below * above)) / 2
    angle = math.atan2(math.sqrt(max(below - bias, 0)), math.sqrt(max(above + bias, 0)))
    low = lowest + span * math.sin(max(angle - margin, 0)) ** 2
    high = lowest + span * math.sin(min(angle + margin, math.pi / 2)) ** 2
    return min(low, JUST_BELOW_ONE), high
