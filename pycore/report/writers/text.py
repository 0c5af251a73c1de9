"""Plain text, for a terminal."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from pycore.report.figures.lettering import has_right_to_left, terminal_width, visible
from pycore.report.model import Paragraph, Report
from pycore.report.writers.fitting import Panel, panels, wrapped
from pycore.report.writers.outline import Bullets, Grid, Heading, Part, outline
from pycore.work import Work, between, each

_WIDTH = 100
_GAP = "  "
_LEFT_TO_RIGHT_MARK = "\u200e"


def writing(report: Report) -> Work[bytes]:
    parts = yield from between(0, 0.7, outline(report))
    texts = yield from between(0.7, 1, each(lambda part: "\n".join(_lines(part)), parts))
    return ("\n\n".join([_underlined(visible(report.title), "="), *texts]) + "\n").encode()


def _lines(part: Part) -> Iterator[str]:
    if isinstance(part, Heading):
        yield "\n" + _underlined(part.text, "=")
    elif isinstance(part, Paragraph):
        # A terminal wraps prose by itself, and a sentence stays whole for copying.
        yield part.text
    elif isinstance(part, Bullets):
        yield from (f"- {item}" for item in part.items)
    elif isinstance(part, Grid):
        if part.title:
            yield part.title + "\n"
        split = panels(part, _WIDTH, len(_GAP), terminal_width)
        yield "\n\n".join("\n".join(_panel(part, panel)) for panel in split)
        yield from part.footnotes


def _underlined(text: str, rule: str) -> str:
    return f"{text}\n{rule * min(terminal_width(text), _WIDTH)}"


def _panel(grid: Grid, panel: Panel) -> Iterator[str]:
    rule = _GAP.join("-" * int(width) for width in panel.values())
    yield from _row(grid.columns, grid, panel)
    yield rule
    for number, row in enumerate(grid.rows, 1):
        if grid.totals and number == len(grid.rows):
            yield rule
        yield from _row(row, grid, panel)


def _row(row: Sequence[str], grid: Grid, panel: Panel) -> Iterator[str]:
    cells = [
        [
            _padded(line, int(width), grid.numeric[index])
            for line in wrapped(row[index], width, terminal_width)
        ]
        for index, width in panel.items()
    ]
    for line in zip_longest(*cells):
        texts = (text or " " * int(width) for text, width in zip(line, panel.values(), strict=True))
        yield _GAP.join(texts).rstrip()


def _padded(text: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - terminal_width(text))
    if has_right_to_left(text):
        # Otherwise the numbers after such a name would be shown in reverse order.
        text = _LEFT_TO_RIGHT_MARK + text + _LEFT_TO_RIGHT_MARK
    return padding + text if to_the_right else text + padding
