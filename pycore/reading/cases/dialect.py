"""Takes lines of delimited text apart into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from io import StringIO
from itertools import chain
from typing import Any, NamedTuple

from pycore import limits
from pycore.reading.cases.table import SAMPLE_ROWS, Row, Table, find_table, named_header

SPACES = " "
# Printed columns, whose cells may hold single spaces.
ALIGNED = "  "
_DELIMITERS = ("\t", ";", ",", "|")
_LINES_TO_TELL = 50


class StrayQuoteError(Exception):
    """Holds a line whose quotes allow no reading with the right number of cells."""


class Parsed(NamedTuple):
    rows: list[list[str]]
    # How many of the lines those rows took.
    lines: int


class Dialect(NamedTuple):
    delimiter: str
    # Whether spaces may come before an opening quote.
    spaced: bool = False

    def parse(self, lines: Sequence[str], width: int | None, *, are_last: bool = True) -> Parsed:
        """Unless the lines `are_last`, a row whose quote is still open is left for later."""
        if self.delimiter == ALIGNED:
            split = re.compile(r" {2,}|\t").split
            return Parsed([split(line.strip(" \n")) for line in lines], len(lines))
        csv.field_size_limit(max(csv.field_size_limit(), 4 * limits.LINE_BYTES))
        rows: list[list[str]] = []
        start = 0
        while True:
            before = len(rows)
            reader = self._reader(map(lines.__getitem__, range(start, len(lines))), strict=True)
            try:
                rows.extend(reader)
            except csv.Error:
                reached_end = start + reader.line_num == len(lines)
                start += lines_in(rows[before:])
            else:
                return Parsed(rows, len(lines))
            if reached_end and not are_last and sum(map(len, lines[start:])) <= limits.LINE_BYTES:
                return Parsed(rows, start)
            rows.append(self._with_stray_quotes(lines[start], width))
            start += 1

    def _reader(self, lines: Iterable[str], *, strict: bool) -> Any:
        skips_spaces = self.spaced or self.delimiter == SPACES
        return csv.reader(
            lines, delimiter=self.delimiter, skipinitialspace=skips_spaces, strict=strict
        )

    def _with_stray_quotes(self, line: str, width: int | None) -> list[str]:
        """A quote that never closes properly is text, and must not swallow the rows below."""
        line = line.rstrip("\n")
        readings = next(self._reader([line], strict=False)), line.split(self.delimiter)
        # An odd number of quotes cannot all be closed on this line.
        for row in readings[:: -1 if line.count('"') % 2 else 1]:
            if width in (None, len(row)):
                return row
        raise StrayQuoteError(line)


def lines_in(rows: Sequence[Row]) -> int:
    return len(rows) + "".join(chain.from_iterable(rows)).count("\n")


def lines_of(text: str) -> list[str]:
    """Each with its end. `str.splitlines` would also break at form feeds and the like."""
    return list(StringIO(text, newline="\n"))


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def find_layout(text: str, most_lines: int = SAMPLE_ROWS) -> tuple[Dialect, Table, int]:
    """The dialect, the top of the table, and the number of lines before its first case."""
    lines = lines_of(text)[:most_lines]
    dialect = _find_dialect(lines[:_LINES_TO_TELL])
    rows = dialect.parse(lines, None).rows
    if dialect.delimiter == SPACES:
        rows = [row[:-1] if row[-1:] == [""] else row for row in rows]
    table = find_table(rows)
    return dialect, table, lines_in(rows[: table.start])


def _find_dialect(lines: Sequence[str]) -> Dialect:
    text = "".join(lines)
    stated = re.match(r'"?sep=([\t;,|])', text)
    present = [mark for mark in (*_DELIMITERS, ALIGNED, SPACES) if mark in text]
    dialects = [Dialect(mark, f'{mark} "' in text) for mark in ([stated[1]] if stated else present)]
    if len(dialects) < 2:
        return dialects[0] if dialects else Dialect(",")
    return max(dialects, key=lambda dialect: _fit(dialect, lines))


def _fit(dialect: Dialect, lines: Sequence[str]) -> tuple[bool, bool, float]:
    """Whether it finds named columns; is a real delimiter; and the share of rows that agree."""
    rows = dialect.parse([line.strip(" \n") + "\n" for line in lines], None).rows
    rows = [row for row in rows if any(row)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    share = max(widths.values(), default=0) / max(len(rows), 1)
    is_named = 3 * share >= 1 and named_header(rows) is not None
    return is_named, 3 * share >= 1 and dialect.delimiter in _DELIMITERS, share
