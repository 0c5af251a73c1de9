"""Setting an outline on A4 pages, as shapes. Lengths are in points."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pycore.export_layout import SIGNATURE
from pycore.report.figures.drawing import Line, Shape, Text
from pycore.report.figures.lettering import visible
from pycore.report.model import Figure, Paragraph
from pycore.report.writers.fitting import Panel, panels, wrapped
from pycore.report.writers.outline import Bullets, Grid, Heading, Part
from pycore.work import Work

WIDTH, HEIGHT = 595.28, 841.89
_MARGIN = 48
_ROOM = WIDTH - 2 * _MARGIN
_BOTTOM = HEIGHT - _MARGIN - 10
_LEADING = 1.38
_TEXT, _TABLE_TEXT, _SMALL_TEXT = 9.5, 8.5, 7.5
_COLUMN_GAP, _WIDEST_MATRIX_GAP = 8, 26
_ROW_PADDING = 2.4
_POINTS_PER_PIXEL = 0.7
_TALLEST_FIGURE = 560
# A table of up to this many rows is never split over two pages.
_SHORT_TABLE = 8


class Placed(NamedTuple):
    shapes: Sequence[Shape]
    x: float
    y: float
    scale: float


class Page(NamedTuple):
    contents: list[Placed]
    bookmarks: list[tuple[str, float]]


class _Strip(NamedTuple):
    """Something as wide as the page that is never split."""

    height: float
    shapes: Sequence[Shape] = ()
    stays_with_next: bool = False
    # What goes above it if it comes first on a page: a table's header.
    header: "_Strip | None" = None
    scale: float = 1
    bookmark: str = ""


class Pages:
    def __init__(self, width_of: Callable[[str, float, bool], float]) -> None:
        self._width_of = width_of
        self._pages = [Page([], [])]
        self._y: float = _MARGIN

    def set(self, title: str, parts: Sequence[Part]) -> Work[list[Page]]:
        waiting = list(self._prose(title, 19, after=6, bold=True))
        for done, part in enumerate(parts):
            for strip in self._strips(part):
                waiting.append(strip)
                if not strip.stays_with_next:
                    self._place_together(waiting)
                    waiting = []
                    yield done / len(parts)
        self._place_together(waiting)
        for number, page in enumerate(self._pages, 1):
            footer = [
                Text(0, 0, SIGNATURE, "muted", _SMALL_TEXT),
                Text(_ROOM, 0, f"Page {number} of {len(self._pages)}", "muted", _SMALL_TEXT, "end"),
            ]
            page.contents.append(Placed(footer, _MARGIN, HEIGHT - _MARGIN + 14, 1))
        return self._pages

    def _place_together(self, strips: Sequence[_Strip]) -> None:
        height = sum(strip.height for strip in strips)
        if _BOTTOM - self._y < height <= _BOTTOM - _MARGIN and any(s.shapes for s in strips):
            self._y = _BOTTOM
        for strip in strips:
            self._place(strip)

    def _place(self, strip: _Strip) -> None:
        if strip.shapes and self._y + strip.height > _BOTTOM:
            self._pages.append(Page([], []))
            self._y = _MARGIN
            if strip.header:
                self._place(strip.header)
        if strip.bookmark:
            self._pages[-1].bookmarks.append((strip.bookmark, self._y))
        self._pages[-1].contents.append(Placed(strip.shapes, _MARGIN, self._y, strip.scale))
        self._y += strip.height

    def _strips(self, part: Part) -> Iterator[_Strip]:
        if isinstance(part, Heading):
            yield _Strip(8, stays_with_next=True)
            first, *others = self._prose(part.text, 13, after=3, bold=True, colour="accent")
            yield from (first._replace(bookmark=part.text), *others)
        elif isinstance(part, Paragraph):
            yield from self._prose(part.text, _TEXT, after=6)
        elif isinstance(part, Bullets):
            for item in part.items:
                first, *others = self._prose(item, _TEXT, after=2, indent=11)
                bullet = Text(1, _TEXT, "•", "muted", _TEXT)
                yield from (first._replace(shapes=[bullet, *first.shapes]), *others)
        elif isinstance(part, Figure):
            yield from self._figure(part)
        else:
            yield from self._grid(part)

    def _prose(
        self,
        text: str,
        size: float,
        *,
        after: float,
        bold: bool = False,
        colour: str = "ink",
        indent: float = 0,
    ) -> Iterator[_Strip]:
        """Lines of text. Bold ones are headings, and so stay with what follows."""
        for line in self._wrapped(text, _ROOM - indent, size, bold):
            yield _Strip(size * _LEADING, [Text(indent, size, line, colour, size, bold=bold)], True)
        yield _Strip(after, stays_with_next=bold)

    def _wrapped(self, text: str, width: float, size: float, bold: bool) -> list[str]:
        return wrapped(text, width, lambda line: self._width_of(line, size, bold))

    def _figure(self, figure: Figure) -> Iterator[_Strip]:
        drawing = figure.draw()
        scale = min(_POINTS_PER_PIXEL, _ROOM / drawing.width, _TALLEST_FIGURE / drawing.height)
        yield _Strip(drawing.height * scale + 3, drawing.shapes, True, scale=scale)
        caption = visible(f"{figure.title}. {figure.description}")
        yield from self._prose(caption, _SMALL_TEXT, after=10, colour="muted")

    def _grid(self, grid: Grid) -> Iterator[_Strip]:
        if grid.title:
            yield from self._prose(grid.title, 10, after=1, bold=True)
        split = panels(
            grid, _ROOM, _COLUMN_GAP, lambda text: self._width_of(text, _TABLE_TEXT, True)
        )
        for number, panel in enumerate(split, 1):
            yield from self._panel(grid, panel)
            is_last = number == len(split)
            yield _Strip(3 if is_last else 12)
        for footnote in grid.footnotes:
            yield from self._prose(footnote, _SMALL_TEXT, after=1, colour="muted")
        yield _Strip(7)

    def _panel(self, grid: Grid, panel: Panel) -> Iterator[_Strip]:
        gap = (_ROOM - sum(panel.values())) / max(1, len(panel) - 1)
        if grid.totals or len(panel) > 5:
            gap = min(gap, _WIDEST_MATRIX_GAP)
        header = self._row(grid, grid.columns, panel, gap, bold=True, rule="ink")
        yield header._replace(stays_with_next=True)
        for number, row in enumerate(grid.rows, 1):
            left = len(grid.rows) - number
            rule = "muted" if grid.totals and left <= 1 else "grid"
            strip = self._row(grid, row, panel, gap, bold=grid.totals and not left, rule=rule)
            stays = left > 0 and (len(grid.rows) <= _SHORT_TABLE or number < 3 or left < 3)
            yield strip._replace(header=header, stays_with_next=stays)

    def _row(
        self, grid: Grid, row: Sequence[str], panel: Panel, gap: float, *, bold: bool, rule: str
    ) -> _Strip:
        shapes: list[Shape] = []
        x = height = 0.0
        for index, width in panel.items():
            is_bold = bold or (grid.totals and index in (0, len(row) - 1))
            text, _, interval = row[index].partition("\n")
            lines = [(line, "ink") for line in self._wrapped(text, width, _TABLE_TEXT, is_bold)]
            y = _ROW_PADDING + _TABLE_TEXT
            for line, colour in [*lines, (interval, "muted")] if interval else lines:
                if grid.numeric[index]:
                    shapes.append(Text(x + width, y, line, colour, _TABLE_TEXT, "end", is_bold))
                else:
                    shapes.append(Text(x, y, line, colour, _TABLE_TEXT, "start", is_bold))
                y += _TABLE_TEXT * _LEADING
            height = max(height, y - _TABLE_TEXT + _ROW_PADDING)
            x += width + gap
        return _Strip(height, [*shapes, Line([(0, height), (x - gap, height)], rule, 0.5)])
