"""A study's test, used where the condition is more or less common than it was in the study."""

from functools import partial
from math import inf
from typing import Any

from pycore.analyses import bayes
from pycore.analyses.bayes import PREVALENCE, SENSITIVITY, SPECIFICITY
from pycore.analyses.values import (
    check_share,
    detailed,
    json_interval,
    json_number,
    percent_text,
    undefined_notes,
)
from pycore.evaluation import Evaluation
from pycore.exact import Exact, Number
from pycore.formula import Expression, Symbol
from pycore.inference.estimators import added_logs, adjusted_logs, plain_logs
from pycore.metrics import PER_CLASS, Metric
from pycore.value import Interval, Scale, Uncertainty, Value

RATIO = Symbol("LR", "the likelihood ratio of that result")

_rate = partial(Metric, scale=Scale.RATE, range=(0, 1), source="Bayes’ rule", group="Clinical use")

PPV = _rate(
    "ppv_at_prevalence",
    "PPV at this prevalence",
    bayes.PPV,
    meaning="The chance that a positive result is right, where the condition is this common.",
    symbol="PPV",
)
NPV = _rate(
    "npv_at_prevalence",
    "NPV at this prevalence",
    bayes.NPV,
    meaning="The chance that a negative result is right, where the condition is this common.",
    symbol="NPV",
)
PRE_TEST_ODDS = _rate(
    "pre_test_odds",
    "Pre-test odds",
    PREVALENCE / (1 - PREVALENCE).zero_when("the prevalence is 100%, so they are infinite"),
    meaning="The cases with the condition for each one without it, before the result is known.",
    symbol="odds",
    scale=Scale.PLAIN,
    range=(0, inf),
)
_BY_ODDS = PRE_TEST_ODDS * RATIO / (1 + PRE_TEST_ODDS * RATIO).zero_when("the odds are negative")


def _post_test(result: str, directly: Expression) -> tuple[Metric, Metric]:
    """By way of the odds, and by the route that still works when they are infinite."""
    declare = partial(
        _rate,
        f"post_test_{result}",
        f"Probability after a {result} result",
        meaning=f"The chance of having the condition, once the result is known to be {result}.",
        symbol="Probability",
    )
    return declare(_BY_ODDS), declare(directly)


_AFTER_POSITIVE = _post_test("positive", bayes.PPV)
_AFTER_NEGATIVE = _post_test("negative", bayes.FALSE_NEGATIVE / bayes.NEGATIVE)


class AtPrevalence:
    """`positive` is the position of the class that has the condition."""

    def __init__(self, evaluation: Evaluation, positive: int, prevalence: Exact) -> None:
        check_share(prevalence, "prevalence")
        self._evaluation, self._sample, self._positive = evaluation, evaluation.sample, positive
        self._prevalence = prevalence
        sensitivity = evaluation.per_class("recall", positive)
        specificity = evaluation.per_class("specificity", positive)
        self._unknown = sensitivity.reason or specificity.reason
        self._bindings: dict[Symbol, Number] = {
            SENSITIVITY: sensitivity.number or 0,
            SPECIFICITY: specificity.number or 0,
            PREVALENCE: prevalence,
        }

    def notes(self) -> list[str]:
        return undefined_notes([self.ppv(), self.npv()])

    def to_dict(self) -> dict[str, Any]:
        results: dict[str, Any] = {"prevalence": json_number(self._prevalence)}
        for key, value in (("ppv", self.ppv()), ("npv", self.npv())):
            results |= {key: json_number(value.number), f"{key}_interval": json_interval(value)}
        return results

    def methods(self) -> list[str]:
        found = (
            f"Predictive values at a prevalence of {percent_text(self._prevalence)} followed from "
            "the sensitivity and specificity by Bayes’ rule"
        )
        if self.ppv().interval or self.npv().interval:
            found += ", with intervals from those of the likelihood ratios (Mercaldo et al. 2007)"
        return [f"{found}."]

    def ppv(self) -> Value:
        return self._value(PPV, "lr_positive")

    def npv(self) -> Value:
        return self._value(NPV, "lr_negative", is_absence=True)

    def pre_test_odds(self) -> Value:
        return PRE_TEST_ODDS.value(self._bindings)

    def after_positive(self, ratio: Value) -> Value:
        return self._after(_AFTER_POSITIVE, ratio)

    def after_negative(self, ratio: Value) -> Value:
        return self._after(_AFTER_NEGATIVE, ratio)

    def _after(self, routes: tuple[Metric, Metric], ratio: Value) -> Value:
        by_odds, directly = routes
        if ratio.number is None or self._prevalence == 1:
            return self._value(directly, ratio.quantity.id)
        return self._value(by_odds, ratio.quantity.id, ratio.number)

    def _value(
        self, metric: Metric, ratio_id: str, ratio: Number = 1, *, is_absence: bool = False
    ) -> Value:
        if self._unknown:
            return Value(metric, None, reason=self._unknown)
        value = metric.value(self._bindings | {RATIO: ratio})
        return detailed(value, estimate=partial(self._uncertainty, value, ratio_id, is_absence))

    def _uncertainty(self, value: Value, ratio_id: str, is_absence: bool) -> Uncertainty:
        """Mercaldo, Lau and Zhou's logit interval is that of the likelihood ratio, carried over."""
        # A reopened export works out no interval, but may have saved that of the ratio.
        ratio = self._evaluation.per_class(ratio_id, self._positive)
        if self._sample.no_intervals and not ratio.interval:
            return Uncertainty(reason=self._sample.no_intervals)
        if self._prevalence in (0, 1):
            return Uncertainty(reason="at a prevalence of 0% or 100% the study plays no part")
        if self._sample.no_intervals and ratio.interval:
            limits, method = ratio.interval[:2], "logit"
        else:
            limits, method = self._ratio_limits(PER_CLASS[ratio_id])
        odds = [float(self._prevalence / (1 - self._prevalence)) * limit for limit in limits]
        chances = [1 / (1 + x) if is_absence else x / (1 + x) if x < inf else 1.0 for x in odds]
        return Uncertainty(
            Interval(min(*chances, float(value)), max(*chances, float(value)), method)
        )

    def _ratio_limits(self, ratio: Metric) -> tuple[tuple[float, float], str]:
        sample, indices = self._sample, [self._positive]
        (plain,) = plain_logs(sample, ratio, indices)
        if not sample.settings.classic_intervals:
            (adjusted,) = adjusted_logs(sample, ratio, indices)
            return adjusted[:2], "logit" if adjusted == plain else "adjusted_logit"
        if plain and plain.low < plain.high:
            return plain[:2], "logit"
        # Their own adjusted form, for a count of 0.
        ((limits, *_),) = added_logs(sample, ratio, indices, [[sample.z**2 / 2] * 4])
        return limits, "adjusted_logit"
