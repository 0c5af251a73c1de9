"""PPV and NPV against prevalence."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from pycore.display import Display
from pycore.report.figures.axes import Axis, log_share_axis, share_axis
from pycore.report.figures.chart import DASHED, GUIDE, SOLID, Chart, Point
from pycore.report.figures.drawing import Drawing

# Of the prevalence; None where it is not defined.
Function = Callable[[float], float | None]

# Below this prevalence, a linear axis would hide the mark against its edge.
_RARE = 0.03
# Prevalences of 0 and 1 can leave a value undefined, so curves stop just short of them.
_PLACES = (1e-12, 0.25, 0.5, 0.75, 1 - 1e-12)
# A stretch is halved until it bends by less than this, or is this short, as shares of an axis.
_FLAT, _SHORTEST = 0.004, 0.002


def predictive_value_drawing(
    ppv: Function, npv: Function, prevalence: float, display: Display
) -> Drawing:
    if 0 < prevalence < _RARE:
        x = log_share_axis("Prevalence", prevalence, display)
    else:
        x = share_axis("Prevalence", display)
    y = share_axis("Predictive value", display)
    chart = Chart(x, y, [(GUIDE, "This prevalence")], height=240, headroom=18)
    chart.line([(prevalence, 0), (prevalence, 1)], GUIDE)
    for name, style, function in (("PPV", SOLID, ppv), ("NPV", DASHED, npv)):
        if curve := _curve(function, x):
            chart.line(curve, style)
            # Each curve is named at its highest end, where the space above it is free.
            is_rising = function is ppv
            chart.label(curve[-1 if is_rising else 0], name, style, "end" if is_rising else "start")
        if (value := function(prevalence)) is not None:
            chart.dot((prevalence, value), style)
    return chart.drawing()


def _curve(function: Function, axis: Axis) -> list[Point]:
    """Between 0 and 1, a predictive value is defined at every prevalence or at none."""
    if function(0.5) is None:
        return []

    def point(place: float) -> Point:
        return place, function(axis.number(place)) or 0.0

    def following(start: Point, end: Point) -> Iterator[Point]:
        middle = point((start[0] + end[0]) / 2)
        if abs(middle[1] - (start[1] + end[1]) / 2) < _FLAT or end[0] - start[0] < _SHORTEST:
            yield from (middle, end)
        else:
            yield from following(start, middle)
            yield from following(middle, end)

    corners = list(map(point, _PLACES))
    points = [corners[0], *(p for stretch in pairwise(corners) for p in following(*stretch))]
    return [(axis.number(place), value) for place, value in points]
