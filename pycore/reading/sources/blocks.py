"""One pass through blocks of delimited lines. Only a block with an odd line in it is parsed."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate, islice

from pycore import limits
from pycore.data.cells import is_not_available
from pycore.data.source import Batch, Cell
from pycore.errors import InputError, quoted
from pycore.reading.sources.dialects import Dialect, unquoted
from pycore.reading.sources.samples import Row
from pycore.reading.sources.spans import Finder, Span, Spans, masked, unmasked
from pycore.reading.sources.table import LAST_ROWS, Table

_MOST_WAITING = 30_000


def are_rows(record: str, dialect: Dialect, table: Table) -> bool:
    """Whether the lines between two quotes are rows, and the quotes only text, as in tokens."""
    if "\n" not in record:
        return False
    rows = [line.split(dialect.delimiter) for line in record.split("\n") if line]
    if len(rows) < 2 or any(len(row) != table.width for row in rows):
        return False
    return dialect.delimiter == "\t" or len(rows) > 2 or all(map(table.resembles, rows))


def lines_in(record: str, dialect: Dialect, table: Table) -> list[str]:
    return record.split("\n") if are_rows(record, dialect, table) else [record]


class Scan:
    def __init__(
        self,
        dialect: Dialect,
        table: Table,
        quoting: set[int],
        columns: Sequence[int],
        take: Callable[[Batch], None],
        merged: bool,
    ) -> None:
        self.left_out: list[str] = []
        self.empty_rows = 0
        self._dialect, self._table, self._quoting = dialect, table, quoting
        self._columns, self._take, self._merged = columns, take, merged
        self._finder = Finder(self._dialect.delimiter, self._table.width, columns)
        self._telling = self._table.most_telling(columns)
        self._waiting: dict[Spans, Counter[Span]] = {}
        self._has_blanks = False
        # The number of lines before the next block.
        self.lines = 0
        # The lines of a row whose quoted cell runs on into the next block.
        self._open = ""

    def add(self, block: str) -> None:
        check_lines(block)
        block = self._dialect.plain(block)
        if self._open or not (self._took_filled_rows(block) or self._took_shortcut(block, block)):
            text = self._open + block
            hidden = masked(text, self._dialect.delimiter, self._table.width) or ""
            end = hidden.rfind("\n") + 1
            if end and self._took_shortcut(hidden[:end], text[:end]):
                self._open = text[end:]
            else:
                self._parse(block, are_last=False)

    def add_last(self, text: str) -> None:
        filled = text.rstrip(f' \t\n"{self._dialect.delimiter}')
        body, *last = filled.rsplit("\n", 2 * LAST_ROWS)
        start = len(body) + 1 if len(last) == 2 * LAST_ROWS else 0
        if start:
            self.add(text[:start])
        self._parse(self._dialect.plain(text[start:] + "\n"), are_last=True)
        for spans in self._waiting:
            self._hand_over_counts(spans)

    def _took_filled_rows(self, block: str) -> bool:
        """Rows of empty cells are common where cells are sets, and no cause to parse the rest."""
        if not self.empty_rows or '"' in block:
            return False
        blank = self._dialect.delimiter * (self._table.width - 1)
        lines = block.split("\n")
        filled = "\n".join(filter(blank.__ne__, lines))
        if is_taken := bool(filled) and self._took_shortcut(filled, block):
            self.empty_rows += lines.count(blank)
        return is_taken

    def _took_shortcut(self, block: str, as_written: str) -> bool:
        spans = self._finder.spans_for(block)
        if spans is None:
            return False
        found = spans.find(block)
        if self._merged:
            is_taken = self._counted(found, spans, block)
        else:
            columns = spans.columns(found, in_order=True)
            if is_taken := self._are_cases(columns, block):
                self._hand_over(columns, has_quotes='"' in block)
        if is_taken:
            self.lines += len(found) if block is as_written else as_written.count("\n")
        return is_taken

    def _counted(self, found: list[Span], spans: Spans, block: str) -> bool:
        counts = self._waiting.setdefault(spans, Counter())
        before = len(counts)
        counts.update(found)
        new = list(islice(reversed(counts), len(counts) - before))
        if not self._are_cases(spans.columns(new) if new else [], block):
            counts -= Counter(found)
            return False
        if len(counts) > _MOST_WAITING:
            self._hand_over_counts(spans)
        return True

    def _are_cases(self, columns: Sequence[Row], block: str) -> bool:
        """Whether no row is blank or a header, by the cells that have not been seen before."""
        values = set(columns[self._columns.index(self._telling)] if columns else ())
        self._has_blanks |= not values.isdisjoint(("", " ", '""'))
        blank_line = rf'\n[ \t"{self._dialect.delimiter}]*+\n'
        if self._has_blanks and re.search(blank_line, "\n" + block):
            return False
        return self._table.are_ordinary(values)

    def _hand_over_counts(self, spans: Spans) -> None:
        if counts := self._waiting[spans]:
            self._hand_over(spans.columns(counts), list(counts.values()))
            counts.clear()

    def _parse(self, block: str, *, are_last: bool) -> None:
        text = self._open + block
        records = self._dialect.records(text, are_last=are_last)
        self._open = text[sum(map(len, records)) + len(records) :]
        if len(records) < text.count("\n"):
            records = [line for r in records for line in lines_in(r, self._dialect, self._table)]
        numbers = list(accumulate((r.count("\n") + 1 for r in records), initial=self.lines + 1))
        self.lines = numbers[-1] - 1
        rows = list(self._dialect.rows(records))
        for place, record in enumerate(records):
            if '"' in record and ("\n" in record or len(rows[place]) != self._table.width):
                rows[place] = self._checked(record, rows[place], numbers[place])
        blanks = f' "{self._dialect.delimiter}'
        self.empty_rows += sum(
            len(row) == self._table.width > 1
            for row, record in zip(rows, records, strict=True)
            if not record.strip(blanks)
        )
        cases = self._table.cases_in(rows, numbers, self.left_out, are_last=are_last)
        if cases:
            self._hand_over([[row[place] for row in cases] for place in self._columns])

    def _checked(self, record: str, row: list[str], number: int) -> list[str]:
        """A row whose quotes may have swallowed cells or lines."""
        plain = [line.split(self._dialect.delimiter) for line in record.split("\n")]
        alike = sum(map(self._table.resembles, plain))
        if len(plain) == 1:
            return plain[0] if alike else row
        if alike > 1:
            raise InputError(
                f"A quote in line {number:,}, {quoted(record.partition(chr(10))[0], longest=80)}, "
                "swallows the rows below it. Close it, and write any quote inside a cell twice."
            )
        return row

    def _hand_over(
        self, columns: Sequence[Row], repeats: list[int] | None = None, *, has_quotes: bool = True
    ) -> None:
        cells = [
            _without_quotes(column, self._dialect.delimiter, place in self._quoting)
            if place in self._quoting or (has_quotes and '"' in "".join(column))
            else column
            for place, column in zip(self._columns, columns, strict=True)
        ]
        self._take(Batch(cells, repeats))


def _without_quotes(column: Row, delimiter: str, quotes_labels: bool) -> list[Cell]:
    cells = {
        cell: None
        if quotes_labels and is_not_available(cell.strip())
        else unquoted(unmasked(cell, delimiter))
        for cell in set(column)
    }
    return list(map(cells.__getitem__, column))


def check_lines(text: str) -> None:
    half = limits.LINE_BYTES // 2
    if all(text.find("\n", at, at + half) >= 0 for at in range(0, len(text) - half, half)):
        return
    if max(map(len, text.split("\n"))) > limits.LINE_BYTES:
        raise InputError(
            f"A line is longer than the limit of {limits.LINE_BYTES // 10**6} MB. "
            "Put each row on a line of its own."
        )
