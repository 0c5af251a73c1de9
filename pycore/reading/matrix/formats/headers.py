"""Split a header that only spaces divide, going by the rows below it."""

import re
from collections.abc import Callable
from itertools import pairwise

from pycore.reading.matrix.tables.model import Cells
from pycore.reading.matrix.tables.words import is_title, key_of

LONGEST_NAME = 8


def header_cells(line: str, row_names: Cells, first_row: str, width: int) -> Cells:
    """The corner and a name for each column; nothing if the line is no header for these rows."""
    if re.search(r"\d of \d", line):
        return []  # The numbers in "Fold 3 of 5" are no classes.
    phrases = re.split(r"\s{2,}", line.replace("`", " ").strip())
    names, keys = set(row_names), set(map(key_of, row_names))
    exact = _regrouped(phrases, names.__contains__)
    ways = [
        phrases,
        exact,
        _regrouped(phrases, lambda name: key_of(name) in keys),
        _aligned(line, first_row, width),
        # The surplus words at the start are the corner, as in "True label  cat dog".
        [" ".join(exact[: 1 - width]), *exact[1 - width :]],
    ]

    def matches(cells: Cells) -> int:
        return len(keys.intersection(map(key_of, cells)))

    def fits(cells: Cells) -> bool:
        # A corner is never a class's name.
        has_corner = len(cells) == width and (cells[0] not in names or cells[0] in cells[1:])
        return has_corner or (len(cells) == width - 1 and (len(cells) > 1 or matches(cells) > 0))

    ways = [*ways[:3], *filter(matches, ways[3:])]
    cells = max(ways, key=lambda way: (matches(way), len(names.intersection(way)), fits(way)))
    # Two spaces are the surest sign of a cell's end.
    cells = phrases if len(phrases) == width > 2 else cells
    is_text = is_title(cells[len(cells) - width + 1 :]) or re.search(r": ++[\d<]", line)
    if matches(cells) < 2 and (is_text or not fits(cells)):
        return []
    return ["", *cells] if len(cells) == width - 1 and matches(cells) else cells


def _aligned(line: str, row: str, width: int) -> Cells:
    """Programs end each name where the counts under it end. Nothing if this line does not."""
    ends = [word.end() for word in re.finditer(r"\S++", row)][-width:]
    if len(line) != len(row) or any(line[end : end + 1].strip() for end in ends[1:]):
        return []
    # The corner may be wider than the first row's name.
    ends[0] += len(line[ends[0] :].partition(" ")[0])
    return [line[start:end].strip(" `") for start, end in pairwise([0, *ends])]


def _regrouped(phrases: Cells, is_name: Callable[[str], bool]) -> Cells:
    """Single words, but for the runs of them that make a name."""
    cells = []
    for words in map(str.split, phrases):
        start = 0
        while start < len(words):
            ends = range(min(start + LONGEST_NAME, len(words)), start + 1, -1)
            end = next((end for end in ends if is_name(" ".join(words[start:end]))), start + 1)
            cells.append(" ".join(words[start:end]))
            start = end
    return cells
