"""Sentences that the binary and the multiclass results share."""

from pycore.display import Display
from pycore.evaluation import Evaluation
from pycore.exact import Exact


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
