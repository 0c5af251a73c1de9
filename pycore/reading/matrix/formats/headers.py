"""Split a header that only spaces divide, going by the names of the rows below it."""

import re
from collections.abc import Callable

from pycore.reading.matrix.tables.model import Cells
from pycore.reading.matrix.tables.words import is_title, key_of

_LONGEST_NAME = 8


def header_cells(line: str, row_names: Cells, width: int) -> Cells | None:
    """The corner and a name for each column; None if the line is no header for these rows."""
    phrases = re.split(r"\s{2,}", line.strip())
    names, keys = set(row_names), set(map(key_of, row_names))
    exact = _regrouped(phrases, names.__contains__)
    ways = [
        phrases,
        exact,
        _regrouped(phrases, lambda name: key_of(name) in keys),
        _with_corner(exact, width, keys),
    ]

    def matches(cells: Cells) -> int:
        return len(keys.intersection(map(key_of, cells)))

    def fits(cells: Cells) -> bool:
        # A corner is never a class's name.
        has_corner = len(cells) == width and (cells[0] not in names or cells[0] in cells[1:])
        return has_corner or (len(cells) == width - 1 and (len(cells) > 1 or matches(cells) > 0))

    cells = max(ways, key=lambda way: (matches(way), len(names.intersection(way)), fits(way)))
    if matches(cells) < 2 and (not fits(cells) or is_title(cells[len(cells) - width + 1 :])):
        return None
    if len(cells) == width - 1 and (key_of(cells[0]) in keys or matches(cells)):
        return ["", *cells]
    return cells


def _regrouped(phrases: Cells, is_name: Callable[[str], bool]) -> Cells:
    """Single words, but for the runs of them that make a name."""
    cells = []
    for words in map(str.split, phrases):
        start = 0
        while start < len(words):
            ends = range(min(start + _LONGEST_NAME, len(words)), start + 1, -1)
            end = next((end for end in ends if is_name(" ".join(words[start:end]))), start + 1)
            cells.append(" ".join(words[start:end]))
            start = end
    return cells


def _with_corner(cells: Cells, width: int, keys: set[str]) -> Cells:
    """The surplus words at the start as one cell, as in "True label  cat dog"."""
    surplus = len(cells) - width + 1
    corner, names = cells[:surplus], cells[surplus:]
    if (
        surplus < 2
        or not keys.isdisjoint(map(key_of, corner))
        or keys.isdisjoint(map(key_of, names))
    ):
        return cells
    return [" ".join(corner), *names]
