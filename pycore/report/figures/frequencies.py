"""Natural frequencies: a tree of who has the condition and how they test, and a bar per result."""

from collections.abc import Iterator

from pycore.display import Display
from pycore.exact import Exact
from pycore.matrix import BinaryCounts
from pycore.report.figures.chart import SMALL_TEXT, TEXT, WIDTH
from pycore.report.figures.drawing import Box, Drawing, Line, Shape, Text
from pycore.report.figures.lettering import text_width

_MARGIN = 6
_NODE_HEIGHT, _LEVEL = 46, 68
_LEAF_WIDTH, _BRANCH_WIDTH = 102, 180
_NUMBER = 16
_BARS_TOP, _BAR_ROW, _BAR_HEIGHT = 220, 76, 18
# A share that is not zero stays visible.
_THINNEST = 1.5

# Each is a fill and the text on it. They differ in lightness, and so in print too.
_NEUTRAL = "shade-1", "ink"
_RIGHT = "shade-6", "paper"
_WRONG = "contrast-light", "ink"


def frequency_drawing(counts: BinaryCounts, display: Display) -> Drawing:
    tp, fp, fn, tn = counts
    shapes = [
        *_tree(counts, display),
        *_bar(_BARS_TOP, "Positive", tp, fp, display),
        *_bar(_BARS_TOP + _BAR_ROW, "Negative", tn, fn, display),
    ]
    return Drawing(WIDTH, _BARS_TOP + 2 * _BAR_ROW - 24, shapes)


def _brief(count: Exact, display: Display) -> str:
    """An expected count, short enough for a picture. The tables have it in full."""
    if count == int(count) and count < 10**10:
        return display.count(count)
    if 1 <= count < 10**10:
        return Display(1 if count < 1000 else 0).count(count)
    return f"{float(count):.2g}".replace("e+", "e").replace("e-0", "e-")


def _tree(counts: BinaryCounts, display: Display) -> Iterator[Shape]:
    tp, fp, fn, tn = counts
    spacing = (WIDTH - 2 * _MARGIN - _LEAF_WIDTH) / 3
    leaves = [_MARGIN + _LEAF_WIDTH / 2 + spacing * index for index in range(4)]
    branches = [(leaves[0] + leaves[1]) / 2, (leaves[2] + leaves[3]) / 2]
    yield from _fork(0, *branches)
    yield from _fork(1, *leaves[:2])
    yield from _fork(1, *leaves[2:])
    for level, x, count, name, colours in (
        (0, WIDTH / 2, sum(counts), "tested", _NEUTRAL),
        (1, branches[0], tp + fn, "have the condition", _NEUTRAL),
        (1, branches[1], fp + tn, "do not have it", _NEUTRAL),
        (2, leaves[0], tp, "true positive", _RIGHT),
        (2, leaves[1], fn, "false negative", _WRONG),
        (2, leaves[2], fp, "false positive", _WRONG),
        (2, leaves[3], tn, "true negative", _RIGHT),
    ):
        yield from _node(level, x, _brief(count, display), name, colours)


def _top(level: int) -> float:
    return _MARGIN + level * _LEVEL


def _fork(level: int, left: float, right: float) -> Iterator[Line]:
    top, bottom = _top(level) + _NODE_HEIGHT, _top(level + 1)
    centre, middle = (left + right) / 2, (top + bottom) / 2
    yield Line([(centre, top), (centre, middle)], "muted")
    yield Line([(left, bottom), (left, middle), (right, middle), (right, bottom)], "muted")


def _node(level: int, x: float, number: str, name: str, colours: tuple[str, str]) -> list[Shape]:
    fill, ink = colours
    top, width = _top(level), _LEAF_WIDTH if level == 2 else _BRANCH_WIDTH
    # Bold type is about a tenth wider.
    size = min(_NUMBER, (width - 6) / (1.1 * text_width(number, 1)))
    return [
        Box(x - width / 2, top, width, _NODE_HEIGHT, fill),
        Text(x, top + 20, number, ink, size, "middle", bold=True),
        Text(x, top + 38, name, ink, SMALL_TEXT, "middle"),
    ]


def _bar(top: float, result: str, right: Exact, wrong: Exact, display: Display) -> Iterator[Shape]:
    left, width, total = _MARGIN, WIDTH - 2 * _MARGIN, right + wrong
    yield Text(left, top, f"{result} results: {_brief(total, display)}", size=TEXT, bold=True)
    if not total:
        yield Box(left, top + 8, width, _BAR_HEIGHT, "grid")
        return
    split = width * float(right / total)
    if right and wrong:
        split = min(max(split, _THINNEST), width - _THINNEST)
    yield Box(left, top + 8, split, _BAR_HEIGHT, _RIGHT[0])
    yield Box(left + split, top + 8, width - split, _BAR_HEIGHT, _WRONG[0])
    y = top + _BAR_HEIGHT + 24
    yield Text(left, y, f"{_brief(right, display)} true", size=SMALL_TEXT)
    yield Text(left + width, y, f"{_brief(wrong, display)} false", size=SMALL_TEXT, anchor="end")
