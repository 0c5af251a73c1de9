"""Macro, weighted and micro averages of any per-class metric."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from pycore.exact import Number
from pycore.formula import Named, mean
from pycore.formula.expression import Aggregate
from pycore.formula.scope import Scope
from pycore.formula.terms import ROW
from pycore.inference.estimators import MICRO, PROPORTION, Estimator, arcsine
from pycore.metrics.metric import Metric

KINDS = ("macro", "weighted", "micro")

_MEANS_WITH_INTERVALS = ("precision", "recall", "f1")
_OF_MEANS = arcsine(0)


@cache
def average_of(kind: str, metric: Metric) -> Named:
    """The macro or weighted average, as an expression."""
    formula = mean(metric, weight=ROW if kind == "weighted" else None)
    return Named(f"{kind} {metric.text}", f"{kind.capitalize()} average", formula)


def estimator_of(metric: Metric, kind: str | None) -> Estimator | None:
    """The way to an interval for an average of the given kind, or for the metric itself."""
    if kind is None or metric.interval is None:
        return metric.interval
    if kind == "micro":
        return MICRO
    if (kind, metric.id) == ("weighted", "recall"):
        return PROPORTION
    return _OF_MEANS if metric.id in _MEANS_WITH_INTERVALS else None


def left_out_note(formula: Aggregate, scope: Scope, shown: Callable[[Number], str] | None) -> str:
    """Which classes a mean covers, if not all.

    Leaving out a class that has cases flatters a model, so the value with such classes as 0 is
    given too, rounded by `shown`. There is none for a metric where 0 is the best value.
    """
    results = scope.column(formula.term)
    left_out = [index for index, result in enumerate(results) if isinstance(result, str)]
    if not left_out or (value := scope.number(formula)) is None:
        return ""
    note = f"over {len(results) - len(left_out):,} of {len(results):,} classes"
    sizes = scope.column(ROW)
    with_cases = [index for index in left_out if sizes[index][0]]
    if not with_cases or shown is None:
        return note
    weights = [(1, 1)] * len(results) if formula.weight is None else scope.column(formula.weight)
    covered = sum(weights[index][0] for index in scope.members(formula, ()))
    lowered = value * Fraction(covered, covered + sum(weights[index][0] for index in with_cases))
    others = "the other" if len(left_out) == 1 else "the others"
    if len(with_cases) < len(left_out):
        others = "the others that have cases"
    return f"{note}; {shown(lowered)} with {others} as 0"
