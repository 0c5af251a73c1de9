"""A sheet's rows that count: no blank ones, and no percentages that are printed under counts."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from pycore.reading.matrix.memo import Memo
from pycore.reading.matrix.tables.cells import is_text, is_value
from pycore.reading.matrix.tables.model import SAMPLE, Cells, Sheet
from pycore.work import Item

_STATISTIC = (
    r"(?i)% (?:within|of|innerhalb|dans|dentro)\b.*|(?:row|col|column|total) (?:%|pct|percent)"
    r"|expected(?: count)?|(?:\w++\.? )?residual"
)
_SHARE = r"-?\d*+(?:\.\d{1,3}|,\d\d?) ?%?|\d++ ?%"


class Page:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.rows: list[Cells] = []
        self.after_gap: set[int] = set()
        for row in without_percent_lines(sheet.rows, lambda cells: cells):
            if any(row):
                self.rows.append(row)
            else:
                self.after_gap.add(len(self.rows))
        self._is_value = Memo(is_value)
        self._numbers = {len(self.rows): 0}

    def numbers(self, index: int) -> int:
        """How many numbers a row holds: 0, 1, or 2 for more."""
        if index not in self._numbers:
            values = filter(self._is_value.__getitem__, filter(None, self.rows[index]))
            self._numbers[index] = len(list(islice(values, 2)))
        return self._numbers[index]

    def places(self, index: int) -> list[int]:
        """Where a row has its numbers."""
        return [place for place, found in enumerate(self._is_value.of(self.rows[index])) if found]

    def is_note(self, index: int, neighbour: int = -1) -> bool:
        """Whether a row with numbers is text: "Fold 3", or "Run, 3, 2024" beside bare counts."""
        if not self.numbers(index) or not _is_word(next(filter(None, self.rows[index]))):
            return False
        row = list(filter(None, self.rows[index]))
        has_counts = neighbour >= 0 and self.numbers(neighbour)
        other = list(filter(None, self.rows[neighbour])) if has_counts else row
        return self.numbers(index) == 1 or (len(row) != len(other) and not _is_word(other[0]))

    def cell(self, index: int, column: int) -> str:
        row = self.rows[index]
        return row[column] if 0 <= column < len(row) else ""


def _is_word(cell: str) -> bool:
    """Text that is no slip of the finger, as 4O and x may be."""
    return is_text(cell) and (len(cell) > 1 or cell in "nN") and not cell[0].isdecimal()


def without_percent_lines(
    lines: Iterable[Item], cells_of: Callable[[Item], Cells]
) -> Iterator[Item]:
    """Such a line is named for its statistic, or has no name and follows whole counts."""
    counts: Cells = []
    for line in lines:
        cells = cells_of(line)
        last = next(filter(None, reversed(cells)), "")
        if not (counts and re.fullmatch(_SHARE, last) and _is_percent_line(cells, counts)):
            has_counts = any(cell.replace(",", "").isdecimal() for cell in cells[:SAMPLE])
            counts = cells if has_counts else []
            yield line


def _is_percent_line(cells: Cells, counts: Cells) -> bool:
    cells, counts = (list(filter(None, row)) for row in (cells, counts))
    if name := " ".join(cell for cell in cells[:SAMPLE] if not re.fullmatch(_SHARE, cell)):
        return re.fullmatch(_STATISTIC, name) is not None
    is_whole = not any(re.search(r"[.,]\d\d?$|\d ?%$", cell) for cell in counts[:SAMPLE])
    return is_whole and 1 < len(cells) < len(counts)
