"""The frame that every chart shares: axes, grid and key."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil, floor, log10
from typing import Literal, NamedTuple

from pycore.display import Display
from pycore.report.figures.drawing import Dot, Drawing, Line, Shape, Text
from pycore.report.figures.lettering import shortened, text_width
from pycore.value import Scale

Point = tuple[float, float]

# Narrow, with large type, so that it stays legible when scaled to a phone.
WIDTH = 440
TEXT = 14
SMALL_TEXT = 13
DOT = 5

_LEFT, _RIGHT = 62, WIDTH - 22
_KEY_ROW, _KEY_SAMPLE, _KEY_GAP = 20, 32, 18
_SUFFIXES = ("", "k", "M", "G", "T", "P", "E")


class Axis(NamedTuple):
    title: str
    # Each tick's place, from 0 to 1, and its text.
    ticks: Sequence[tuple[float, str]]
    # Takes a number to its place.
    place: Callable[[float], float] = float
    # The reverse, which only an axis that a function is plotted along needs.
    number: Callable[[float], float] = float


class Style(NamedTuple):
    """How a series is drawn. No two in a chart differ by colour alone."""

    kind: Literal["line", "dashes", "guide", "dot", "ring"]
    colour: str

    def line(self, points: Sequence[Point]) -> Line:
        is_guide = self.kind == "guide"
        return Line(points, self.colour, 1 if is_guide else 2.5, dashed=self.kind != "line")

    def dot(self, x: float, y: float) -> Dot:
        return Dot(x, y, DOT, self.colour, hollow=self.kind in ("ring", "dashes"))


FIRST = Style("line", "accent")
SECOND = Style("dashes", "contrast")
GUIDE = Style("guide", "muted")
POINT = Style("dot", "accent")
RING = Style("ring", "contrast")

Key = Sequence[tuple[Style, str]]


class Chart:
    """A key above a plot. Shapes are placed by the numbers that they stand for."""

    def __init__(self, x: Axis, y: Axis, *keys: Key, height: float, left: float = _LEFT) -> None:
        self.shapes: list[Shape] = []
        self.left, self.right = left, _RIGHT
        self.top = 12.0
        for key in filter(None, keys):
            self._add_key(key)
        self.bottom = self.top + height
        self._x, self._y = x, y
        self.shapes += self._frame()

    def at(self, x: float, y: float) -> Point:
        across, up = self._x.place(x), self._y.place(y)
        return self._across(across), self._up(up)

    def line(self, points: Iterable[Point], style: Style) -> None:
        self.shapes.append(style.line([self.at(*point) for point in points]))

    def whisker(self, start: Point, end: Point, colour: str) -> None:
        self.shapes.append(Line([self.at(*start), self.at(*end)], colour, 2))

    def dot(self, point: Point, style: Style) -> None:
        self.shapes.append(style.dot(*self.at(*point)))

    def drawing(self) -> Drawing:
        return Drawing(WIDTH, self.bottom + 48, self.shapes)

    def _across(self, place: float) -> float:
        return self.left + place * (self.right - self.left)

    def _up(self, place: float) -> float:
        return self.bottom - place * (self.bottom - self.top)

    def _add_key(self, key: Key) -> None:
        """Entries run on from left to right, and wrap. The plot moves down to make room."""
        x, y = float(_LEFT), self.top + 6
        for style, name in key:
            text = shortened(name, WIDTH - _LEFT - _KEY_SAMPLE, TEXT)
            width = _KEY_SAMPLE + text_width(text, TEXT)
            if x > _LEFT and x + width > WIDTH:
                x, y = _LEFT, y + _KEY_ROW
            is_dot = style.kind in ("dot", "ring")
            sample = (
                style.dot(x + 13, y - 5) if is_dot else style.line([(x, y - 5), (x + 26, y - 5)])
            )
            self.shapes += sample, Text(x + _KEY_SAMPLE, y, text, size=TEXT)
            x += width + _KEY_GAP
        self.top = y + _KEY_ROW - 6

    def _frame(self) -> Iterator[Shape]:
        left, right, top, bottom = self.left, self.right, self.top, self.bottom
        for place, text in self._x.ticks:
            x = self._across(place)
            yield Line([(x, top), (x, bottom)], "grid")
            yield Text(x, bottom + 20, text, "muted", SMALL_TEXT, "middle")
        for place, text in self._y.ticks:
            y = self._up(place)
            yield Line([(left, y), (right, y)], "grid")
            yield Text(left - 9, y + 4.5, text, "muted", SMALL_TEXT, "end")
        yield Line([(left, top), (left, bottom), (right, bottom)], "muted")
        yield Text((left + right) / 2, bottom + 41, self._x.title, size=TEXT, anchor="middle")
        if self._y.title:
            yield Text(14, (top + bottom) / 2, self._y.title, size=TEXT, anchor="middle", turn=90)


def share_axis(title: str, display: Display) -> Axis:
    """From none to all."""
    in_percent = display.in_percent(Scale.RATE)
    shares = (0, 0.25, 0.5, 0.75, 1)
    return Axis(title, [(share, _share_text(share, in_percent)) for share in shares])


def log_share_axis(title: str, lowest: float, display: Display) -> Axis:
    """From a power of ten below `lowest` up to all, in at most five equal ratios."""
    needed = 1 - floor(log10(lowest))
    stride = ceil(needed / 5)
    decades = stride * ceil(needed / stride)
    in_percent = display.in_percent(Scale.RATE)
    ticks = [
        (1 - power / decades, _share_text(10.0**-power, in_percent))
        for power in range(0, decades + 1, stride)
    ]
    return Axis(
        title,
        ticks,
        lambda share: 1 + log10(share) / decades,
        lambda place: 10 ** ((place - 1) * decades),
    )


def _share_text(share: float, in_percent: bool) -> str:
    return f"{100 * share:g}%" if in_percent else f"{share:g}"


def amount_axis(title: str, most: float) -> Axis:
    """From 0 to a round number at or above `most`."""
    power = 10.0 ** floor(log10(most / 4))
    step = next(power * factor for factor in (1, 2, 2.5, 5, 10) if 4 * power * factor >= most)
    count = ceil(most / step)
    ticks = [(tick / count, _amount_text(tick * step)) for tick in range(count + 1)]
    return Axis(title, ticks, lambda amount: amount / (count * step))


def _amount_text(amount: float) -> str:
    thousands = floor(log10(amount) / 3) if amount else 0
    if 0 < thousands < len(_SUFFIXES):
        return f"{amount / 1000**thousands:g}{_SUFFIXES[thousands]}"
    return f"{amount:g}"
