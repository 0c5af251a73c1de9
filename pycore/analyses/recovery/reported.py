"""A value as a paper prints it, and the true values that would round to it."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from pycore.errors import InputError, quoted
from pycore.exact import Exact, parse_decimal, parse_whole
from pycore.formula import Expression, Symbol
from pycore.formula.terms import BETA, FALSE_NEGATIVE_COST, FALSE_POSITIVE_COST, FN, FP, TN, TP, N
from pycore.metrics import PER_CLASS, Metric
from pycore.metrics.lookup import as_id, by_any_name
from pycore.value import Scale
from pycore.wording import nearest

COUNTS = (TP, FP, FN, TN)
TOTAL = "total"
_OTHER_NAMES = {"positives": "support", "negatives": "actual_negatives"}
_KNOWN = {*COUNTS, N, BETA, FALSE_POSITIVE_COST, FALSE_NEGATIVE_COST}


class Reported(NamedTuple):
    # As typed: "accuracy = 0.928".
    text: str
    metric: Metric
    # Both ends count, since a tie may have been rounded either way.
    low: Exact
    high: Exact


@cache
def recoverable() -> dict[str, Metric]:
    """The metrics of a positive class that its four counts settle, by id."""
    return {id: metric for id, metric in PER_CLASS.items() if _is_of_four_counts(metric)}


def _is_of_four_counts(node: Expression) -> bool:
    return node in _KNOWN if isinstance(node, Symbol) else all(map(_is_of_four_counts, node.parts))


def is_total(name: str) -> bool:
    return as_id(name) in (TOTAL, "n")


def reported(name: str, text: str) -> Reported:
    """An error's `field` is the name."""
    try:
        metric = _metric(name)
        return Reported(f"{name} = {text.strip()}", metric, *_ends(metric, text.strip()))
    except InputError as error:
        raise InputError(str(error), field=name) from None


def _metric(name: str) -> Metric:
    known = {n: m for n, m in by_any_name(per_class=True).items() if m.id in recoverable()}
    id = as_id(name)
    if (metric := known.get(_OTHER_NAMES.get(id, id))) is None:
        advice = nearest(id, [*known, *_OTHER_NAMES, TOTAL])
        raise InputError(f"{quoted(name)} is not a metric of a 2×2 matrix.{advice}")
    return metric


def _ends(metric: Metric, text: str) -> tuple[Exact, Exact]:
    lowest, highest = metric.range
    if metric.scale is Scale.COUNT and lowest >= 0:
        count = parse_whole(text)
        return count, count
    digits = text.removesuffix("%").strip()
    unit = Fraction(1, 100 if text.endswith("%") else 1)
    number = parse_decimal(digits) * unit
    if not lowest <= number <= highest:
        advice = f" If it is a percentage, write {digits}%." if highest == 1 < number <= 100 else ""
        name = metric.name.removesuffix(", one-vs-rest")
        raise InputError(f"{name} runs from {lowest:g} to {highest:g}.{advice}")
    half = _last_place(digits) * unit / 2
    return number - half, number + half


def _last_place(digits: str) -> Fraction:
    """The worth of the last digit typed: 0.90 is more exact than 0.9."""
    mark = "." if digits.rfind(".") > digits.rfind(",") or digits.count(",") > 1 else ","
    number, _, power = digits.lower().replace("−", "-").partition("e")
    decimals = sum(map(str.isdigit, number.partition(mark)[2]))
    return Fraction(10) ** (int(power or 0) - decimals)
