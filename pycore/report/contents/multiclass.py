"""The results for any number of classes, none of them singled out."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from heapq import heappush, heappushpop

from pycore.display import Display
from pycore.evaluation import Evaluation
from pycore.exact import Exact
from pycore.matrix import ConfusionMatrix
from pycore.metrics import PER_CLASS
from pycore.report.contents.wording import against_baseline, amount, amount_heading, of_amounts
from pycore.report.model import Amount, Cell, Link, Paragraph, Section, Table, ValueList
from pycore.terms import DIAGNOSTIC, REMOTE_SENSING
from pycore.value import Scale, Value

AVERAGES = ("macro", "weighted", "micro")
_COUNTS = ("support", "tp", "fp", "fn", "tn")
CLASS_COLUMNS = (
    "precision",
    "recall",
    "specificity",
    "f1",
    "jaccard",
    "balanced_accuracy",
    *_COUNTS,
)
_COLUMNS = {
    DIAGNOSTIC: (
        "recall",
        "specificity",
        "precision",
        "npv",
        "lr_positive",
        "lr_negative",
        *_COUNTS,
    ),
    REMOTE_SENSING: ("recall", "precision", "fnr", "fdr", "f1", "jaccard", *_COUNTS),
}
_OVERALL = (
    "accuracy",
    "error_rate",
    "balanced_accuracy",
    "mcc",
    "kappa",
    "expected_agreement",
    "majority_baseline",
    "total",
)
PAIRS_SHOWN = 5


def multiclass_headline(evaluation: Evaluation) -> list[Value]:
    return [
        evaluation.overall("accuracy"),
        evaluation.average("macro", "f1"),
        evaluation.overall("kappa"),
        evaluation.overall("balanced_accuracy"),
    ]


def overall_section(evaluation: Evaluation) -> Section:
    values = [evaluation.overall(metric) for metric in _OVERALL]
    return Section("overall", "Overall", [ValueList("All classes together", values)])


def usual_columns(terms: str) -> tuple[str, ...]:
    """Those of the table by class, until the user chooses others."""
    return _COLUMNS.get(terms, CLASS_COLUMNS)


def class_rows(
    evaluation: Evaluation, metrics: Sequence[str], classes: Iterable[int]
) -> list[list[Cell]]:
    labels = evaluation.matrix.labels
    return [
        [labels[index], *(evaluation.per_class(metric, index) for metric in metrics)]
        for index in classes
    ]


def average_rows(evaluation: Evaluation, metrics: Sequence[str]) -> list[list[Cell]]:
    """Counts have no average, so their cells stay empty."""
    return [
        [
            f"{kind.capitalize()} average",
            *(
                evaluation.average(kind, metric) if PER_CLASS[metric].averageable else ""
                for metric in metrics
            ),
        ]
        for kind in AVERAGES
    ]


def classes_section(evaluation: Evaluation, columns: Sequence[str] = ()) -> Section:
    chosen = columns or usual_columns(evaluation.display.terms)
    counts = [metric for metric in chosen if PER_CLASS[metric].scale is Scale.COUNT]
    rates = [metric for metric in chosen if metric not in counts]
    averaged = [metric for metric in rates if PER_CLASS[metric].averageable]
    classes = range(evaluation.matrix.size)
    tables = [
        Table(title, [corner, *(PER_CLASS[metric].short for metric in metrics)], rows, intervals)
        for title, corner, metrics, rows, intervals in (
            (
                "Each class against the rest",
                "Class",
                rates,
                class_rows(evaluation, rates, classes),
                True,
            ),
            ("Averages", "Average", averaged, average_rows(evaluation, averaged), True),
            ("Counts", "Class", counts, class_rows(evaluation, counts, classes), False),
        )
        if metrics
    ]
    return Section("classes", "By class", tables)


@lru_cache(maxsize=1)
def most_confused(matrix: ConfusionMatrix, most: int = PAIRS_SHOWN) -> list[tuple[int, int, Exact]]:
    """The largest cells off the diagonal, as (row, column, count); ties go in reading order."""
    largest: list[tuple[Exact, int, int]] = []
    for row, cells in enumerate(matrix.rows):
        floor = largest[0][0] if len(largest) == most else 0
        for column in [column for column, count in cells.items() if count > floor]:
            if column != row:
                add = heappush if len(largest) < most else heappushpop
                add(largest, (cells[column], -row, -column))
    return [(-row, -column, count) for count, row, column in sorted(largest, reverse=True)]


def _mistake(actual: str, predicted: str) -> Link:
    return Link(f"“{actual}” taken for “{predicted}”", "cell", actual, predicted)


def confused_section(matrix: ConfusionMatrix, most: int = PAIRS_SHOWN) -> Section:
    rows: list[list[Cell]] = [
        [
            _mistake(matrix.labels[row], matrix.labels[column]),
            Amount(count),
            Amount(Fraction(count) / matrix.row_totals[row], Scale.RATE),
        ]
        for row, column, count in most_confused(matrix, most)
    ]
    table = Table("", ["Mistake", amount_heading(matrix), "Share of the actual class"], rows)
    nothing = Paragraph("No case was taken for another class.")
    return Section("confused", "Most confused", [table if rows else nothing])


def multiclass_summary(evaluation: Evaluation, display: Display) -> str:
    matrix = evaluation.matrix
    right, total = display.count(sum(matrix.diagonal)), amount(matrix.total, matrix, display)
    counts = of_amounts(f"It puts {right} of {total} in the right class.", matrix)
    return f"{counts} {against_baseline(evaluation, display)}"
