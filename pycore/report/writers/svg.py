"""Figures as SVG, for a file or for a place inside a page."""

from binascii import b2a_base64

from pycore.errors import InputError
from pycore.report.figures.drawing import PALETTE, Box, Dot, Drawing, Line, Pixels, Shape, Text
from pycore.report.figures.lettering import has_right_to_left, text_width, visible
from pycore.report.model import Figure, Report
from pycore.work import Work

_FONTS = "'Noto Sans', Helvetica, Arial, sans-serif"
_TITLE_SIZE = 15
_TITLE_HEIGHT = 36
_MARGIN = 12

_Paints = dict[str, dict[str, str]]
_FILE_PAINTS: _Paints = {
    paint: {role: f'{paint}="{colour}"' for role, colour in PALETTE.items()}
    for paint in ("fill", "stroke")
}
_PAGE_PAINTS: _Paints = {
    paint: {role: f'{plain} class="{paint}-{role}"' for role, plain in attributes.items()}
    for paint, attributes in _FILE_PAINTS.items()
}


def svg_markup(figure: Figure, *, inline: bool = False) -> str:
    """A whole SVG file or, if `inline`, an element whose colours a style sheet can change."""
    drawing = figure.draw()
    if not inline:
        content = _shapes(drawing, _FILE_PAINTS)
        return _file(figure.title, figure.description, drawing.width, drawing.height, content)
    name = _escaped(f"{figure.title}. {figure.description}")
    return (
        f'<svg {_canvas(drawing.width, drawing.height)} role="img" aria-label="{name}">'
        f"{_shapes(drawing, _PAGE_PAINTS)}</svg>"
    )


def writing(report: Report) -> Work[bytes]:
    """All of the report's figures, one below another."""
    figures = list(report.figures())
    if not figures:
        raise InputError("This report has no figure to save as SVG. Choose another format.")
    groups, width, height = [], 0.0, 0.0
    for done, figure in enumerate(figures):
        yield done / len(figures)
        drawing = figure.draw()
        title = Text(_MARGIN, -8, figure.title, size=_TITLE_SIZE, bold=True)
        height += _TITLE_HEIGHT
        groups.append(
            f'<g transform="translate(0 {height:g})"><desc>{_escaped(figure.description)}</desc>'
            f"{_shape(title, _FILE_PAINTS)}{_shapes(drawing, _FILE_PAINTS)}</g>\n"
        )
        width = max(width, drawing.width, 1.1 * text_width(title.text, title.size) + 2 * _MARGIN)
        height += drawing.height
    return _file(report.title, report.summary, width, height, "".join(groups)).encode()


def _file(title: str, description: str, width: float, height: float, content: str) -> str:
    paper = _shape(Box(0, 0, width, height, "paper"), _FILE_PAINTS)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'{_canvas(width, height)} role="img" font-family="{_FONTS}">\n'
        f"<title>{_escaped(title)}</title>\n<desc>{_escaped(description)}</desc>\n"
        f"{paper}\n{content}\n</svg>\n"
    )


def _canvas(width: float, height: float) -> str:
    return f'width="{width:g}" height="{height:g}" viewBox="0 0 {width:g} {height:g}"'


def _shapes(drawing: Drawing, paints: _Paints) -> str:
    return "".join([_shape(shape, paints) for shape in drawing.shapes])


def _shape(shape: Shape, paints: _Paints) -> str:
    if isinstance(shape, Box):
        return f"<rect {_frame(shape)} {paints['fill'][shape.colour]}/>"
    if isinstance(shape, Text):
        return _text(shape, paints["fill"][shape.colour])
    if isinstance(shape, Line):
        return _line(shape, paints["stroke"][shape.colour])
    if isinstance(shape, Dot):
        outline = f'fill="none" stroke-width="1.5" {paints["stroke"][shape.colour]}'
        paint = outline if shape.hollow else paints["fill"][shape.colour]
        return f'<circle cx="{shape.x:g}" cy="{shape.y:g}" r="{shape.radius:g}" {paint}/>'
    return _image(shape)


def _frame(shape: Box | Pixels) -> str:
    return f'x="{shape.x:g}" y="{shape.y:g}" width="{shape.width:g}" height="{shape.height:g}"'


def _text(text: Text, paint: str) -> str:
    style = f'font-size="{text.size:g}" {paint}'
    if text.anchor != "start":
        style += f' text-anchor="{text.anchor}"'
    if text.bold:
        style += ' font-weight="bold"'
    if text.turn:
        style += f' transform="rotate({-text.turn:g} {text.x:g} {text.y:g})"'
    content = _escaped(text.text)
    if has_right_to_left(content):
        # An isolate takes its direction from its first letter, and leaves the anchor alone.
        content = f"\u2068{content}\u2069"
    return f'<text x="{text.x:g}" y="{text.y:g}" {style}>{content}</text>'


def _line(line: Line, paint: str) -> str:
    points = " ".join([f"{x:.5g},{y:.5g}" for x, y in line.points])
    dashes = ' stroke-dasharray="5 4"' if line.dashed else ""
    return (
        f'<polyline points="{points}" fill="none" {paint} stroke-width="{line.width:g}" '
        f'stroke-linejoin="round"{dashes}/>'
    )


def _image(pixels: Pixels) -> str:
    from pycore.report.writers.png import png_bytes

    encoded = b2a_base64(png_bytes(pixels), newline=False).decode()
    return (
        f'<image {_frame(pixels)} preserveAspectRatio="none" image-rendering="optimizeSpeed" '
        f'xlink:href="data:image/png;base64,{encoded}"/>'
    )


def _escaped(text: str) -> str:
    text = visible(text).replace("&", "&amp;").replace('"', "&quot;")
    return text.replace("<", "&lt;").replace(">", "&gt;")
