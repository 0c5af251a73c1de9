"""Delimited text and printed tables, which are streamed."""

from collections.abc import Callable, Sequence

from pycore.data.cells import is_filled, is_not_available, is_number, tidy
from pycore.data.source import Batch, Column
from pycore.reading.sources import printouts
from pycore.reading.sources.blocks import Scan, are_rows, check_lines, lines_in
from pycore.reading.sources.dialects import find_dialect, first_lines, unquoted
from pycore.reading.sources.samples import TOP_ROWS, Row
from pycore.reading.sources.table import Table
from pycore.reading.text import Pieces, Text
from pycore.work import Work

# Small enough for a block's cells to stay in the processor's cache.
BLOCK = 64 * 1024
# A wider table has longer blocks, or each column would get only a cell or two at a time.
_COLUMNS_PER_BLOCK = 256
_TOP_CHARACTERS = 200_000


class DelimitedSource:
    def __init__(self, text: Text) -> None:
        self.file = text.file
        head = text.head + "\n" * (text.is_whole or "\n" not in text.head)
        self.dialect = dialect = find_dialect(head)
        self.is_printed = dialect.rewrite not in (None, printouts.unframed)
        check_lines(head)
        top = first_lines(head, TOP_ROWS, _TOP_CHARACTERS)
        records = dialect.records(dialect.plain(top), are_last=len(top) == len(head))
        # A quote that never closes holds back all the lines below it.
        if 2 * len(records) < top.count("\n") - sum(record.count("\n") for record in records):
            records = dialect.records(dialect.plain(top))
        rows = list(dialect.rows(records))
        self.table = self._table_of(rows)
        if any(are_rows(record, dialect, self.table) for record in records):
            records = [line for record in records for line in lines_in(record, dialect, self.table)]
            rows = list(dialect.rows(records))
            self.table = self._table_of(rows)
        self.lines_above = sum(record.count("\n") + 1 for record in records[: self.table.start])
        body = [row for row in rows[self.table.start :] if len(row) == self.table.width]
        # Where real labels are quoted, a bare NA is a missing value.
        self.quoting = {p for p in range(self.table.width) if _quotes_labels(body, p)}
        has_bare = bool(self.quoting) and any(c and '"' not in c for row in body for c in row)
        self.columns = [
            _typed(column, body, place, has_bare) if place in self.quoting else column
            for place, column in enumerate(self.table.columns)
        ]
        self.odd_rows = self.table.odd_rows
        self.notes = self.table.notes
        self.left_out: list[str] = []
        # Rows of empty cells in the last scan. They are cases only if cells are sets of labels.
        self.empty_rows = 0

    def _table_of(self, rows: Sequence[Row]) -> Table:
        return Table([list(map(unquoted, row)) for row in rows], is_printed=self.is_printed)

    def scan(
        self, columns: Sequence[int], take: Callable[[Batch], None], *, merged: bool = False
    ) -> Work[None]:
        scan = Scan(self.dialect, self.table, self.quoting, columns, take, merged)
        scan.lines = self.lines_above
        self.left_out = scan.left_out
        pieces, text, to_skip = Pieces(self.file), "", self.lines_above
        size = max(BLOCK, self.table.width * BLOCK // _COLUMNS_PER_BLOCK)
        while not pieces.are_done:
            text += yield from pieces.next()
            if to_skip:
                *above, text = text.split("\n", to_skip)
                to_skip -= len(above)
            start = 0
            # The last lines are held back, as they may be totals or notes.
            while 0 < (end := text.find("\n", start + size) + 1) <= len(text) - BLOCK:
                scan.add(text[start:end])
                start = end
                yield pieces.share - (len(text) - end) / max(self.file.size, len(text))
            text = text[start:]
            check_lines(text)
        scan.add_last("" if to_skip else text)
        self.empty_rows = scan.empty_rows


def _quotes_labels(rows: Sequence[Row], place: int) -> bool:
    filled = (row[place].strip() for row in rows if is_filled(row[place].strip()))
    first = next(filled, "")
    return all(unquoted(cell) != cell for cell in (first, *(filled if '"' in first else ())))


def _typed(column: Column, rows: Sequence[Row], place: int, has_bare: bool) -> Column:
    """A file that quotes every cell, or its numbers, says nothing by quoting NA."""
    missing = {row[place].strip() for row in rows if is_not_available(row[place].strip())}
    missing -= {tidy(row[place]) for row in rows if '"' in row[place]}
    sample = [None if cell in missing else cell for cell in column.sample]
    are_words = not any(is_number(cell) for cell in sample if cell)
    return column._replace(sample=sample, typed=has_bare and are_words)
