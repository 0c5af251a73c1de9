"""A sheet's rows that count: no blank ones, and no percentages that are printed under counts."""

import re
from collections.abc import Iterator
from itertools import islice

from pycore.reading.matrix.memo import Memo
from pycore.reading.matrix.tables.cells import is_text, is_value
from pycore.reading.matrix.tables.model import SAMPLE, Cells, Sheet
from pycore.reading.matrix.tables.words import is_metric, is_note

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
        for row in _without_percent_lines(sheet.rows):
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

    def is_note(self, index: int, neighbour: int) -> bool:
        """Whether a row with numbers is text, such as "Fold 3", going by a row next to it."""
        name = self._name(index)
        if not name or not self.numbers(neighbour):
            return bool(name) and self.numbers(index) == 1
        row, other = self.rows[index], self.rows[neighbour]
        if not self._name(neighbour):
            filled = {len(cells) - cells.count("") for cells in (row, other)}
            return self.numbers(index) == 1 or len(filled) > 1
        if self.numbers(index) > 1:
            return False
        # A class's row may have one count, and empty cells for the rest.
        is_sparse = len(row) == len(other) and self.places(index) != self.places(neighbour)
        return not is_sparse or is_note(name) or is_metric(name)

    def _name(self, index: int) -> str:
        """The word or "n = 9" that starts a row with numbers. 4O and x may be typing slips."""
        cell = next(filter(None, self.rows[index]))
        is_word = is_text(cell) and (len(cell) > 1 or cell in "nN") and not cell[0].isdecimal()
        return cell if (is_word or "=" in cell) and self.numbers(index) else ""

    def cell(self, index: int, column: int) -> str:
        row = self.rows[index]
        return row[column] if 0 <= column < len(row) else ""


def _without_percent_lines(rows: list[Cells]) -> Iterator[Cells]:
    """Such a line is named for its statistic, or has no name and follows whole counts."""
    counts: Cells = []
    for cells in rows:
        last = next(filter(None, reversed(cells)), "")
        if not (counts and re.fullmatch(_SHARE, last) and _is_percent_line(cells, counts)):
            has_counts = any(cell.replace(",", "").isdecimal() for cell in cells[:SAMPLE])
            counts = cells if has_counts else []
            yield cells


def _is_percent_line(cells: Cells, counts: Cells) -> bool:
    cells, counts = (list(filter(None, row)) for row in (cells, counts))
    if name := " ".join(cell for cell in cells[:SAMPLE] if not re.fullmatch(_SHARE, cell)):
        return re.fullmatch(_STATISTIC, name) is not None
    is_whole = not any(re.search(r"[.,]\d\d?$|\d ?%$", cell) for cell in counts[:SAMPLE])
    return is_whole and 1 < len(cells) < len(counts)
