"""ROC and precision-recall curves, and the calibration plot."""

from collections.abc import Sequence
from typing import NamedTuple

from pycore.display import Display
from pycore.report.figures.axes import share_axis
from pycore.report.figures.chart import DASHED, GUIDE, MARK, POINT, SOLID, Chart, Point
from pycore.report.figures.drawing import Drawing
from pycore.value import Interval

_DIAGONAL = ((0, 0), (1, 1))


class Curve(NamedTuple):
    name: str
    points: Sequence[Point]


class Mark(NamedTuple):
    name: str
    # None where it has no place on the curve.
    point: Point | None


def roc_drawing(curves: Sequence[Curve], mark: Mark | None, display: Display) -> Drawing:
    axes = "False positive rate (1 − specificity)", "Recall (sensitivity)"
    return _curves(axes, curves, _DIAGONAL, mark, display)


def precision_recall_drawing(
    curve: Curve, prevalence: float, mark: Mark | None, display: Display
) -> Drawing:
    chance = (0, prevalence), (1, prevalence)
    return _curves(("Recall (sensitivity)", "Precision (PPV)"), [curve], chance, mark, display)


def _curves(
    titles: tuple[str, str],
    curves: Sequence[Curve],
    chance: Sequence[Point],
    mark: Mark | None,
    display: Display,
) -> Drawing:
    # Of two models, the second is the blue one in every figure.
    styled = list(zip((DASHED, SOLID)[-len(curves) :], curves, strict=True))
    key = [*((style, curve.name) for style, curve in styled), (GUIDE, "Chance")]
    x, y = (share_axis(title, display) for title in titles)
    # The mark has a row of its own in the key, so that the plot stays still while it moves.
    chart = Chart(x, y, key, [(MARK, mark.name)] if mark else [], height=320)
    chart.line(chance, GUIDE)
    for style, curve in styled:
        chart.line(curve.points, style)
    if mark and mark.point:
        chart.dot(mark.point, MARK)
    return chart.drawing()


def calibration_drawing(
    bins: Sequence[tuple[Point, Interval | None]], name: str, display: Display
) -> Drawing:
    """Each bin is its (mean score, share of positives), and that share's interval."""
    x = share_axis("Mean predicted probability", display)
    y = share_axis("Share actually positive", display)
    chart = Chart(x, y, [(POINT, name), (GUIDE, "Perfect calibration")], height=320)
    chart.line(_DIAGONAL, GUIDE)
    for point, interval in bins:
        if interval:
            chart.whisker((point[0], interval.low), (point[0], interval.high), POINT.colour)
        chart.dot(point, POINT)
    return chart.drawing()
