"""Take lines of delimited text apart into cells, which keep their quotes until they are needed."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pycore import limits
from pycore.data.cells import tidy
from pycore.reading.sources import printouts
from pycore.reading.sources.headers import named_row, usual_width

_DELIMITERS = "\t;,|"
_LINES_TO_TELL = 50
_CHARACTERS_TO_TELL = 10_000
_INSIDE_QUOTES = r'[^"]*+(?:""[^"]*+)*+'
_QUOTED = re.compile(rf' *+"({_INSIDE_QUOTES})" *+')


class Dialect(NamedTuple):
    delimiter: str
    # For a printout: rewrites its lines, one for one, with tabs between their cells.
    rewrite: Callable[[str], str] | None = None

    def plain(self, text: str) -> str:
        return self.rewrite(text) if self.rewrite else text

    def records(self, text: str, *, are_last: bool = True) -> list[str]:
        """Whole lines, joined where a quoted cell goes on. A quote that never closes is text.

        Unless they `are_last`, a record that may go on in the next lines is held back.
        """
        if '"' not in text:
            return text.split("\n")[:-1]
        if not are_last:
            cell = self._cell(rf' *+"{_INSIDE_QUOTES}\Z|')
            found = re.findall(rf"({cell}(?:[{self.delimiter}]{cell})*+)(?:\n|\Z)", text)[:-1]
            if not found[-1].endswith("\n"):
                return found
            if len(found[-1]) <= limits.LINE_BYTES:
                return found[:-1]
        cell = self._cell()
        return re.findall(rf"({cell}(?:[{self.delimiter}]{cell})*+)\n", text)

    def rows(self, records: Sequence[str]) -> Iterator[list[str]]:
        mark = self.delimiter
        find = re.compile(rf"({self._cell()})[{mark}]").findall
        return (find(text + mark) if '"' in text else text.split(mark) for text in records)

    def _cell(self, other: str = "") -> str:
        end = rf"{self.delimiter}\n"
        return rf'(?>{other} *+"{_INSIDE_QUOTES}" *+(?=[{end}])|[^{end}]*+)'


def unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell) if '"' in cell else None
    return quoted[1].replace('""', '"') if quoted else cell


def first_lines(text: str, most: int, characters: int, fewest: int = 12) -> str:
    """Whole lines: as many as fit in so many characters, between the fewest and the most."""
    count = max(fewest, min(most, text.count("\n", 0, characters)))
    lines = re.match(rf"(?:.*+\n){{0,{count}}}", text)
    return lines[0] if lines else ""


def find_dialect(head: str) -> Dialect:
    top = first_lines(head, _LINES_TO_TELL, _CHARACTERS_TO_TELL)
    if stated := re.match(rf'"?sep=([{_DELIMITERS}])', top):
        return Dialect(stated[1])
    if printouts.is_framed(top):
        return Dialect("\t", printouts.unframed)
    dialects = [Dialect(mark) for mark in _DELIMITERS if mark in top]
    if "  " in top:
        by_gutters = partial(printouts.aligned, gutters=printouts.gutters_in(top))
        dialects += [Dialect("\t", by_gutters), Dialect("\t", printouts.aligned)]
    if " " in top:
        dialects.append(Dialect("\t", printouts.spaced))
    if len(dialects) < 2:
        return dialects[0] if dialects else Dialect(",")
    uncommented = re.sub(r"(?m)^# .*\n", "", top)
    return max(dialects, key=lambda dialect: _fit(dialect, uncommented))


def _fit(dialect: Dialect, top: str) -> tuple[bool, bool, float]:
    """Whether it finds named columns; has a real delimiter; and the share of rows that agree."""
    split = dialect.rows(dialect.records(dialect.plain(top)))
    rows = [[tidy(unquoted(cell)) for cell in row] for row in split if any(row)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width = usual_width(rows)
    # R and pandas print no title above row names.
    names = [row[0] for row in rows if len(row) == width]
    has_row_names = len(set(names)) == len(names) and any(len(r) == width - 1 > 1 for r in rows[:1])
    share = (widths[width] + has_row_names) / max(len(rows), 1)
    is_table = 3 * share >= 1
    return is_table and named_row(rows) is not None, is_table and not dialect.rewrite, share
