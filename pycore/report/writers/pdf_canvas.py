"""Shapes onto the pages of a PDF. The only user of fpdf2."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from unicodedata import normalize

from fpdf import FPDF
from fpdf.drawing_primitives import color_from_hex_string

from pycore.errors import quoted
from pycore.export_layout import SIGNATURE
from pycore.report.figures.drawing import PALETTE, Box, Dot, Line, Pixels, Shape, Text
from pycore.report.figures.lettering import visible
from pycore.report.writers import UndrawableTextError

_FONTS = Path(__file__).parent.parent / "fonts"
_FAMILY = "sans"
_COLOURS = {role: color_from_hex_string(colour) for role, colour in PALETTE.items()}
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}
_RUN = re.compile(rb"(.)\1*", re.DOTALL)


class Canvas:
    def __init__(self, width: float, height: float, title: str) -> None:
        self._pdf = pdf = FPDF(unit="pt", format=(width, height))
        pdf.set_auto_page_break(False)
        # Otherwise a class named {nb} would turn into the number of pages.
        pdf.alias_nb_pages("")
        pdf.set_title(title)
        pdf.set_creator(SIGNATURE)
        pdf.set_lang("en-GB")
        # The width of each character that can be drawn, in thousandths of an em, by boldness.
        self._widths: dict[bool, dict[str, float]] = {}
        for style, name in (("", "NotoSans-Regular.ttf"), ("B", "NotoSans-Bold.ttf")):
            pdf.add_font(_FAMILY, style, _FONTS / name)
            widths = pdf.fonts[_FAMILY + style].cw.items()
            self._widths[bool(style)] = {chr(int(code)): width for code, width in widths if width}
        self._drawable = set(self._widths[False])
        self._font: tuple[bool, float] | None = None

    def drawable(self, text: str) -> str:
        """The text as it will be drawn. The font holds no script that needs shaping."""
        if self._drawable.issuperset(text):
            return text
        text = normalize("NFC", visible(text))
        if not self._drawable.issuperset(text):
            start = next(i for i, character in enumerate(text) if character not in self._drawable)
            raise UndrawableTextError(
                f"The PDF's font cannot draw {quoted(text[text.rfind(' ', 0, start) + 1 :])}. "
                "Use the HTML format instead, and print that to PDF from a browser.",
                field="format",
            )
        return text

    def width_of(self, text: str, size: float, bold: bool) -> float:
        return sum(map(self._widths[bold].__getitem__, self.drawable(text))) * size / 1000

    def add_page(self, bookmarks: Sequence[tuple[str, float]]) -> None:
        self._pdf.add_page()
        for title, y in bookmarks:
            self._pdf.set_y(y)
            self._pdf.start_section(title)

    def draw(self, shapes: Sequence[Shape], x: float, y: float, scale: float) -> Iterator[None]:
        """Draw shapes about an origin, pausing after each."""
        for shape in shapes:
            if isinstance(shape, Text):
                self._text(shape, x + shape.x * scale, y + shape.y * scale, shape.size * scale)
            elif isinstance(shape, Line):
                points = [(x + across * scale, y + down * scale) for across, down in shape.points]
                self._line(shape, points, scale)
            elif isinstance(shape, Dot):
                self._dot(shape, x + shape.x * scale, y + shape.y * scale, scale)
            else:
                for box in [shape] if isinstance(shape, Box) else _as_boxes(shape):
                    self._pdf.set_fill_color(_COLOURS[box.colour])
                    corner = (x + box.x * scale, y + box.y * scale)
                    self._pdf.rect(*corner, box.width * scale, box.height * scale, "F")
                    yield
            yield

    def finished(self) -> bytes:
        return bytes(self._pdf.output())

    def _text(self, text: Text, x: float, y: float, size: float) -> None:
        pdf = self._pdf
        if self._font != (text.bold, size):
            self._font = text.bold, size
            pdf.set_font(_FAMILY, "B" if text.bold else "", size)
        pdf.set_text_color(_COLOURS[text.colour])
        pdf.set_fill_color(_COLOURS[text.colour])
        start = x - _ANCHORS[text.anchor] * self.width_of(text.text, size, text.bold)
        if text.turn:
            with pdf.rotation(text.turn, x, y):
                pdf.text(start, y, self.drawable(text.text))
        else:
            pdf.text(start, y, self.drawable(text.text))

    def _line(self, line: Line, points: list[tuple[float, float]], scale: float) -> None:
        self._pdf.set_draw_color(_COLOURS[line.colour])
        self._pdf.set_line_width(line.width * scale)
        self._pdf.set_dash_pattern(*((5 * scale, 4 * scale) if line.dashed else ()))
        self._pdf.polyline(points)

    def _dot(self, dot: Dot, x: float, y: float, scale: float) -> None:
        self._pdf.set_fill_color(_COLOURS[dot.colour])
        self._pdf.set_draw_color(_COLOURS[dot.colour])
        self._pdf.set_line_width(1.5 * scale)
        self._pdf.set_dash_pattern()
        self._pdf.circle(x, y, dot.radius * scale, "D" if dot.hollow else "F")


def _as_boxes(pixels: Pixels) -> Iterator[Box]:
    """A box for each run of one colour, over the commonest: sharp at any zoom, and no Pillow."""
    everything = b"".join(pixels.rows)
    commonest = max(range(len(pixels.colours)), key=everything.count)
    yield Box(pixels.x, pixels.y, pixels.width, pixels.height, pixels.colours[commonest])
    across, down = pixels.width / len(pixels.rows[0]), pixels.height / len(pixels.rows)
    runs = [
        (run[0][0], index, run.start(), len(run[0]))
        for index, row in enumerate(pixels.rows)
        for run in _RUN.finditer(row)
    ]
    # In order of colour, so that it changes seldom.
    for colour, row, column, length in sorted(runs):
        if colour != commonest:
            x, y = pixels.x + column * across, pixels.y + row * down
            yield Box(x, y, length * across, down, pixels.colours[colour])
