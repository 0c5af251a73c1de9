"""Made-up reports that need no metric, so that a writer is tested by itself."""

from fractions import Fraction
from typing import NamedTuple

from pycore.display import Display
from pycore.matrix import ConfusionMatrix
from pycore.report.figures.heatmap import heatmap
from pycore.report.model import Amount, Paragraph, Report, Section, Table, ValueList
from pycore.value import Interval, Scale, Step, Uncertainty, Value

MARKUP_NAMES = ["=SUM(A1)", "<img src=x onerror=alert(1)>", "a|b", "50%_&\\", "[x](y) *z* {nb}"]
FOREIGN_NAMES = ["שלום", "猫", "قطة"]
CAUSE = "No case was predicted positive."


class Kind(NamedTuple):
    name: str
    scale: Scale
    id: str = "made-up"
    also: tuple = ()
    meaning: str = "A made-up measure."
    range: tuple = (-1, 1)


def values():
    wilson = Uncertainty(Interval(0.5512345678901234, 0.75, "wilson"))
    point = Uncertainty(Interval(-0.25, -0.25, "asymptotic"), "the estimated variance is 0")
    return [
        Value(
            Kind("Recall", Scale.RATE),
            Fraction(2, 3),
            cases=(40, 60),
            estimate=lambda: wilson,
            explain=lambda _: [Step("Divide <these>", "<math><mn>40</mn></math>")],
        ),
        Value(Kind("Precision", Scale.RATE), None, reason="no case was predicted positive"),
        Value(Kind("Kappa", Scale.PLAIN), -0.25, note="over 2 of 3", estimate=lambda: point),
    ]


def banded(size, labels=None, **options):
    """Each class has 10 or more right, and one case taken for the next class."""
    rows = [{index: 10 + index, (index + 1) % size: 1} for index in range(size)]
    return ConfusionMatrix(rows, labels, **options)


def named(labels):
    return report_of(banded(len(labels), labels))


def report_of(matrix):
    rows = [[label, *values(), Amount(-3)] for label in matrix.labels]
    table = Table("Each class", ["Class", "Recall", "Precision", "Kappa", "Change"], rows, True)
    first = matrix.labels[0]
    blocks = [Paragraph(first), table, ValueList("More", values())]
    return Report(
        id="multiclass",
        title="A made-up report",
        inputs=[("Direction", "Rows are actual."), ("First class", first)],
        summary=f"It finds “{first}”.",
        headline=values(),
        sections=[
            Section("heatmap", "Heatmap", [heatmap(matrix, "count", Display())]),
            Section("classes", f"All about {first}", blocks),
        ],
        notes=["Two rows were left out."],
        methods="Intervals are by the Wilson method.",
        data=lambda: {"labels": list(matrix.labels), "counts": matrix.counts, "none": {}},
        display=Display(),
        matrix=matrix,
    )


BINARY = ConfusionMatrix([[45, 15], [5, 35]], ["sick", "well"], positive="sick")
