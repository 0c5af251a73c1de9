"""Words and sentences that several reports share."""

from pycore.data.cases import Cases
from pycore.display import Display
from pycore.evaluation import Evaluation
from pycore.exact import Exact
from pycore.matrix import ConfusionMatrix


def by_weight(data: Cases | ConfusionMatrix) -> bool:
    """Whether its amounts are sums of weights, which are never called cases."""
    if isinstance(data, Cases):
        return data.design.weights is not None
    # An export of clusters opens as weights, so that nothing takes its cases to be independent.
    saved = data.origin.export or {}
    return saved.get("weighted") is True if data.origin.lost_design else not data.whole_cases


def amount_heading(data: Cases | ConfusionMatrix) -> str:
    return "Weight" if by_weight(data) else "Cases"


def amount(count: Exact, data: Cases | ConfusionMatrix, display: Display) -> str:
    """As in "60 cases". A weight is a bare number, in a sentence that passes `of_amounts`."""
    return display.count(count) if by_weight(data) else cases(count, display)


def of_amounts(sentence: str, data: Cases | ConfusionMatrix) -> str:
    return f"By weight, {sentence[0].lower()}{sentence[1:]}" if by_weight(data) else sentence


def cases(count: Exact, display: Display) -> str:
    return f"{display.count(count)} {'case' if count == 1 else 'cases'}"


def against_baseline(evaluation: Evaluation, display: Display) -> str:
    """How accuracy compares with always naming the commonest class."""
    matrix = evaluation.matrix
    accuracy, baseline = evaluation.overall("accuracy"), evaluation.overall("majority_baseline")
    largest = max(matrix.row_totals)
    commonest = matrix.labels[matrix.row_totals.index(largest)]
    always = f"Always answering “{commonest}” would score {display.value(baseline)}"
    if sum(matrix.diagonal) > largest:
        return f"{always}; this scores {display.value(accuracy)}."
    return f"{always}, so an accuracy of {display.value(accuracy)} is no better than that baseline."
