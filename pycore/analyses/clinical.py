"""A study's test, used where the condition is more or less common than it was in the study."""

from collections.abc import Callable
from functools import partial
from math import exp, inf, sqrt
from typing import Any

from pycore.analyses import bayes
from pycore.analyses.bayes import PREVALENCE, SENSITIVITY, SPECIFICITY
from pycore.analyses.values import (
    WEIGHTED,
    check_share,
    detailed,
    json_interval,
    json_number,
    undefined_notes,
)
from pycore.evaluation import Evaluation
from pycore.exact import Exact, Number
from pycore.formula import Expression, Symbol
from pycore.inference.distributions import critical_value
from pycore.metrics.metric import Metric
from pycore.value import Interval, Scale, Uncertainty, Value

# A group's cases with the result in question, and those with the other result.
Tested = tuple[Number, Number]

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
        self._counts = evaluation.matrix.one_vs_rest(positive)
        self._prevalence = prevalence
        self._confidence = evaluation.settings.confidence
        self._whole_cases = evaluation.matrix.whole_cases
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

    def ppv(self) -> Value:
        tp, fp, fn, tn = self._counts
        return self._value(PPV, self._estimator((tp, fn), (fp, tn), self._prevalence))

    def npv(self) -> Value:
        tp, fp, fn, tn = self._counts
        return self._value(NPV, self._estimator((tn, fp), (fn, tp), 1 - self._prevalence))

    def pre_test_odds(self) -> Value:
        return PRE_TEST_ODDS.value(self._bindings)

    def after_positive(self, ratio: Value) -> Value:
        tp, fp, fn, tn = self._counts
        return self._after(_AFTER_POSITIVE, ratio, (tp, fn), (fp, tn))

    def after_negative(self, ratio: Value) -> Value:
        tp, fp, fn, tn = self._counts
        return self._after(_AFTER_NEGATIVE, ratio, (fn, tp), (tn, fp))

    def _after(
        self, routes: tuple[Metric, Metric], ratio: Value, present: Tested, absent: Tested
    ) -> Value:
        by_odds, directly = routes
        estimator = self._estimator(present, absent, self._prevalence)
        if ratio.number is None or self._prevalence == 1:
            return self._value(directly, estimator)
        return self._value(by_odds, estimator, ratio.number)

    def _value(
        self, metric: Metric, estimator: Callable[[Number], Uncertainty], ratio: Number = 1
    ) -> Value:
        if self._unknown:
            return Value(metric, None, reason=self._unknown)
        value = metric.value(self._bindings | {RATIO: ratio})
        return detailed(value, estimate=lambda: estimator(value.number or 0))

    def _estimator(
        self, group: Tested, others: Tested, prior: Exact
    ) -> Callable[[Number], Uncertainty]:
        def estimate(number: Number) -> Uncertainty:
            if not self._whole_cases:
                return Uncertainty(reason=WEIGHTED)
            if prior in (0, 1):
                return Uncertainty(reason="at a prevalence of 0% or 100% the study plays no part")
            low, high, method = logit_interval(group, others, prior, self._confidence)
            # The adjusted interval is centred off the estimate, but must not leave it out.
            return Uncertainty(Interval(min(low, float(number)), max(high, float(number)), method))

        return estimate


def logit_interval(group: Tested, others: Tested, prior: Exact, confidence: float) -> Interval:
    """Mercaldo, Lau and Zhou's interval for the chance that a case with a result is in `group`.

    Where zero counts leave no variance, or an infinite one, z²/2 is added to each count.
    """
    z = critical_value(confidence)
    is_regular = group[0] and others[0] and (group[1] or others[1])
    added = 0 if is_regular else z * z / 2
    a, b, c, d = (count + added for count in (*group, *others))
    odds = float(prior / (1 - prior)) * (a / (a + b)) / (c / (c + d))
    factor = exp(z * sqrt(b / a / (a + b) + d / c / (c + d)))
    low, high = odds / factor, odds * factor
    return Interval(low / (1 + low), high / (1 + high), "logit" if is_regular else "adjusted_logit")
