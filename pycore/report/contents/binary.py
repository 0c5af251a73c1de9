"""The results for one positive class against one negative class."""

from pycore.display import Display
from pycore.evaluation import Evaluation
from pycore.report.contents.wording import against_baseline, amount, of_amounts
from pycore.report.model import Section, ValueList
from pycore.terms import DIAGNOSTIC, MACHINE_LEARNING, REMOTE_SENSING
from pycore.value import Value

_OF_THE_MATRIX = {
    "accuracy",
    "balanced_accuracy",
    "error_rate",
    "kappa",
    "majority_baseline",
    "mcc",
    "total",
}
_HEADLINES = {
    MACHINE_LEARNING: ("accuracy", "precision", "recall", "f1"),
    DIAGNOSTIC: ("recall", "specificity", "precision", "npv", "lr_positive", "lr_negative"),
    REMOTE_SENSING: ("accuracy", "recall", "precision", "f1"),
}
_RATIOS = ("lr_positive", "lr_negative", "diagnostic_odds_ratio")
_GROUPS = {
    "Of the actual classes": ("recall", "specificity", "fpr", "fnr"),
    "Of the predictions": ("precision", "npv", "fdr", "false_omission_rate"),
    "In one number": (
        "accuracy",
        "error_rate",
        "balanced_accuracy",
        "f1",
        "mcc",
        "kappa",
        "informedness",
    ),
    "The sample": ("prevalence", "majority_baseline", "total"),
}


def binary_headline(evaluation: Evaluation, positive: int) -> list[Value]:
    return [_value(evaluation, positive, metric) for metric in _HEADLINES[evaluation.display.terms]]


def binary_section(evaluation: Evaluation, positive: int) -> Section:
    listed = list(_GROUPS.items())
    if evaluation.display.terms == DIAGNOSTIC:
        listed.insert(2, ("What a result tells", _RATIOS))
    groups = [
        ValueList(title, [_value(evaluation, positive, metric) for metric in metrics])
        for title, metrics in listed
    ]
    return Section("binary", "Main results", groups)


def _value(evaluation: Evaluation, positive: int, metric: str) -> Value:
    if metric in _OF_THE_MATRIX:
        return evaluation.overall(metric)
    return evaluation.per_class(metric, positive)


def binary_summary(evaluation: Evaluation, positive: int, display: Display) -> str:
    matrix = evaluation.matrix
    tp, fp, fn, _ = matrix.one_vs_rest(positive)
    name = f"“{matrix.labels[positive]}”"
    actual, called = (
        f"{display.count(tp)} of the {amount(tp + n, matrix, display)}" for n in (fn, fp)
    )
    found = f"It finds {actual} of {name}" if tp + fn else f"No case is actually {name}"
    right = (
        f"it is right in {called} that it calls {name}" if tp + fp else f"it never answers {name}"
    )
    counts = of_amounts(f"{found}, and {right}.", matrix)
    return f"{counts} {against_baseline(evaluation, display)}"
