"""Fitting text and tables into a fixed width, in any unit."""

import re
from collections.abc import Callable, Iterator, Sequence
from math import ceil

from pycore.report.writers.outline import Grid

Measure = Callable[[str], float]
# The width of each column in one part of a table, by the column's position.
Panel = dict[int, float]

# As shares of the whole width, when a table is too wide to leave everything on one line.
_WRAPPED_TEXT = 0.24
_UNWRAPPED_HEADING = 0.1
_WRAPPED_HEADING = 0.2
_FEW_COLUMNS = 5


def wrapped(text: str, width: float, measure: Measure) -> list[str]:
    """Lines that fit, broken between words where that is enough. Nothing is cut."""
    return [line for part in text.split("\n") for line in _lines(part, width, measure)]


def _lines(text: str, width: float, measure: Measure) -> Iterator[str]:
    if measure(text) <= width:
        yield text
        return
    line = ""
    for word in text.split(" "):
        if line and measure(f"{line} {word}") <= width:
            line += f" {word}"
            continue
        if line:
            yield line
        line = ""
        for piece in _pieces(word, width, measure):
            if line and measure(line + piece) > width:
                yield line
                line = ""
            line += piece
    yield line


def _pieces(word: str, width: float, measure: Measure) -> Iterator[str]:
    """A word that is too long breaks after its punctuation or, failing that, anywhere."""
    for piece in re.split(r"(?<=[._/-])", word):
        yield from [piece] if measure(piece) <= width else piece


def widest(texts: Sequence[str], measure: Measure) -> float:
    return max(map(measure, set(texts)), default=0)


def panels(
    grid: Grid, room: float, gap: float, measure: Measure, *, interval_scale: float = 1
) -> list[Panel]:
    """A table in as few parts as fit the room. Each part repeats the first column."""
    least, most = [], []
    for index, heading in enumerate(grid.columns):
        cells = [row[index].partition("\n") for row in grid.rows]
        values, intervals = (widest([cell[part] for cell in cells], measure) for part in (0, 2))
        body = max(values, intervals * interval_scale)
        word = min(widest(heading.split(), measure), room * _WRAPPED_HEADING)
        least.append(
            max(
                body if grid.numeric[index] else min(body, room * _WRAPPED_TEXT),
                min(measure(heading), max(word, room * _UNWRAPPED_HEADING)),
            )
        )
        heading_room = room * _WRAPPED_HEADING if len(grid.columns) > _FEW_COLUMNS else room
        most.append(max(body, min(measure(heading), heading_room)))
    groups = _even_groups([width + gap for width in least], room - least[0])
    return [_widened([0, *group], least, most, room - gap * len(group)) for group in groups]


def _even_groups(widths: Sequence[float], room: float) -> list[list[int]]:
    """As few groups as greed gives, but without a last one of a lone column where that can be."""
    greedy = _groups(widths, room, len(widths))
    even = _groups(widths, room, ceil((len(widths) - 1) / len(greedy)))
    return even if len(even) == len(greedy) else greedy


def _groups(widths: Sequence[float], room: float, most_columns: int) -> list[list[int]]:
    groups: list[list[int]] = [[]]
    used = 0.0
    for index in range(1, len(widths)):
        if groups[-1] and (used + widths[index] > room or len(groups[-1]) == most_columns):
            groups.append([])
            used = 0
        groups[-1].append(index)
        used += widths[index]
    return groups


def _widened(
    columns: Sequence[int], least: Sequence[float], most: Sequence[float], room: float
) -> Panel:
    """Spare room is shared among the columns that would wrap, and the least needy go first."""
    panel = {index: least[index] for index in columns}
    spare = max(0, room - sum(panel.values()))
    by_need = sorted(columns, key=lambda index: most[index] - least[index])
    for served, index in enumerate(by_need):
        panel[index] = min(most[index], least[index] + spare / (len(columns) - served))
        spare -= panel[index] - least[index]
    return panel
