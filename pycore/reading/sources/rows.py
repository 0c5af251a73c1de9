"""Rows that are already in cells: those of a sheet, or of an HTML or LaTeX table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from pycore.data.source import Batch
from pycore.reading.sources.samples import Row
from pycore.reading.sources.table import LAST_ROWS, Table
from pycore.work import Work

_CELLS_PER_STEP = 10_000


class RowsSource:
    """`rows` starts them afresh. A row may end early, as a sheet's does where the rest is empty."""

    def __init__(self, rows: Callable[[], Iterable[Row]], head: Sequence[Row]) -> None:
        self._rows = rows
        width = max(map(len, head), default=0)
        self._table = Table([_filled_out(row, width) for row in head], unit="Row")
        self.columns = self._table.columns
        self.notes = self._table.notes
        self.left_out: list[str] = []
        self.empty_rows = 0

    def scan(
        self, columns: Sequence[int], take: Callable[[Batch], None], *, merged: bool = False
    ) -> Work[None]:
        self.left_out, self.empty_rows = [], 0
        table, rest = self._table, self._numbered()
        step = _CELLS_PER_STEP // table.width + 1
        held: list[tuple[int, Row]] = []
        are_last = False
        while not are_last:
            more = list(islice(rest, step))
            held += more
            are_last = not more
            if ready := held[: None if are_last else -LAST_ROWS]:
                del held[: len(ready)]
                numbers, rows = zip(*ready, strict=True)
                cases = table.cases_in(rows, numbers, self.left_out, are_last=are_last)
                take(Batch([[row[place] for row in cases] for place in columns]))
                # The number of rows is not known; this rises towards the end without reaching it.
                yield numbers[-1] / (numbers[-1] + 100_000)

    def _numbered(self) -> Iterator[tuple[int, Row]]:
        """The filled rows. The empty ones between them are counted; a sheet has no end to more."""
        last = self._table.start
        for number, row in islice(enumerate(self._rows(), 1), last, None):
            if any(row):
                self.empty_rows += number - last - 1
                last = number
                yield number, _filled_out(row, self._table.width)[: self._table.width]


def _filled_out(row: Row, width: int) -> Row:
    return [*row, *[""] * (width - len(row))]
