"""The one sentence on what the cases support about two models."""

from pycore.analyses.comparison import Comparison
from pycore.analyses.values import percent_text
from pycore.display import Display
from pycore.exact import Number
from pycore.value import Scale


def summary(comparison: Comparison, names: tuple[str, str], display: Display) -> str:
    if not (comparison.only_first or comparison.only_second):
        return (
            "The two models are right on exactly the same cases, so neither is more accurate here."
        )
    gap = comparison.accuracy_difference.number or 0
    leader, other = (f"“{name}”" for name in (names if gap >= 0 else names[::-1]))
    unit = " percentage points" if display.in_percent(Scale.RATE) else ""
    size = f"{_points(max(gap, -gap), display)}{unit}"
    standing = f"{leader} leads {other} by {size}" if gap else f"{leader} and {other} are level"
    interval, p_value = comparison.accuracy_difference.interval, comparison.mcnemar
    if interval is None or p_value.number is None:
        return f"In accuracy by weight, {standing}; weighted cases allow no test of that."
    low, high = interval[:2] if gap >= 0 else (-interval.high, -interval.low)
    confidence, shown = comparison.settings.confidence, display.value(p_value)
    ends = f"{_points(low, display)} to {_points(high, display)}"
    relation = f"{shown[0]} {shown[1:]}" if shown[0] in "<>" else f"= {shown}"
    evidence = f"({percent_text(confidence)} interval {ends}; exact McNemar p {relation})"
    rejects, excludes_zero = p_value.number < 1 - confidence, low > 0
    if rejects and excludes_zero:
        return f"These cases show {leader} to be more accurate than {other}, by {size} {evidence}."
    if rejects or excludes_zero:
        return f"The evidence for a difference in accuracy is borderline: {standing} {evidence}."
    return f"These cases do not show that either model is more accurate: {standing} {evidence}."


def _points(number: Number, display: Display) -> str:
    return display.rate(number).removesuffix("%")
