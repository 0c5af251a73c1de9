"""Turn a table's cells into exact counts, or name the one that is none."""

from collections import Counter
from functools import partial
from itertools import compress
from operator import itemgetter

from pycore.errors import InputError, quoted
from pycore.exact import Exact, checked_count
from pycore.labels import check_class_count
from pycore.matrix import Row
from pycore.packed import PackedRow
from pycore.reading.matrix.memo import Memo
from pycore.reading.matrix.outcome import Account
from pycore.reading.matrix.tables.cells import ZERO_MARKS, Notation, is_missing, written
from pycore.reading.matrix.tables.model import ABSENT, SAMPLE, Line, Table, is_named, names_of
from pycore.wording import counted
from pycore.work import Work, each

# A row of a large matrix is packed if more than one cell in ten is filled.
_SMALL, _DENSE = 100, 10
_ROUNDED = "Counts in scientific notation may have been rounded when printed."
_PERCENTAGES = "The cells are percentages, so the number of cases is not known."


def check_even(table: Table) -> None:
    """Refuse a row with more or fewer cells than the rest."""
    if not table.columns or not table.rows:
        return
    last, read = table.columns[-1], table.reader()
    is_full = all(table.cell(row, last) != ABSENT for row in table.rows)
    if is_full and (last.name or not is_named(table.columns)):
        return
    widths = [len(cells) - cells.count(ABSENT) for cells in map(read, table.rows)]
    tally = Counter(widths)
    usual = max(tally, key=lambda width: (tally[width], width == len(widths)))
    expected, others = usual, f"row {widths.index(usual) + 1} has"
    if is_named(table.columns):
        expected, others = sum(map(bool, names_of(table.columns))), "the header names"
    for number, (row, width) in enumerate(zip(table.rows, widths, strict=True), 1):
        if width != expected:
            name = f" ({quoted(row.name)})" if row.name else ""
            raise InputError(
                f"Row {number}{name} has {counted(width, 'value')}, but {others} {expected}. "
                "Give every row one count for each class; use 0 for none."
            )


class Counts:
    """The values of one table's cells."""

    def __init__(self, table: Table, notation: Notation) -> None:
        self._table = table
        self._notation = notation
        named = is_named(table.rows[:1])
        # A bound method would make a cycle, and keep a large table in memory.
        self._values = Memo(partial(self._value, notation, named, table.sheet.spreadsheet))

    def rows(self, table: Table, keys: list[str]) -> Work[list[Row]]:
        """The counts of each class, in the order of `keys`, which starts with those of the rows."""
        check_class_count(size := len(keys))
        place_of = {key: place for place, key in enumerate(keys)}
        places = [place_of[column.key] for column in table.columns]
        read, columns = table.reader(), {place: column for column, place in enumerate(places)}
        # A class with no column takes the 0 that is put after the last.
        arranged = itemgetter(*(columns.get(place, -1) for place in range(size)))

        def counts_of(row: Line) -> Row:
            try:
                values = self._values.of(read(row))
            except InputError as error:
                column = next(c for c in table.columns if table.cell(row, c) not in self._values)
                raise InputError(f"{table.where(row, column)}: {error}") from None
            if size > _SMALL and _DENSE * (len(values) - values.count(0)) > size:
                return PackedRow(arranged([*values, 0]))
            return dict(zip(compress(places, values), filter(None, values), strict=True))

        rows = yield from each(counts_of, table.rows)
        return rows + [{} for _ in keys[len(rows) :]]

    def check_diagonal(self) -> None:
        """A count that the diagonal lacks is more likely lost than 0, unless no 0 is written."""
        table, read = self._table, self._table.reader()
        gaps = [pair for pair in table.diagonal() if not written(table.cell(*pair))]
        for row, column in gaps:
            cell = table.cell(row, column)
            if is_missing(cell) or (any(map(written, read(row))) and self._fills_in(len(gaps))):
                problem = _problem(cell if is_missing(cell) else "")
                raise InputError(f"{table.where(row, column)}, on the diagonal: {problem}")

    def explain(self, account: Account) -> bool:
        """Say how the cells were taken, once all are read. True if they are percentages."""
        percent: dict[bool, str] = {}
        for cell, count in self._values.items():
            if found := written(cell):
                percent |= {found.percent: cell} if count else {}
                if "e" in cell.lower() and self._notation.rounding(cell) > 1:
                    account.tell(note=_ROUNDED)
            elif cell in ZERO_MARKS:
                account.tell("empty cells read as 0", "Empty cells were read as 0.")
            elif {int}.issuperset(map(type, self._values.values())):
                account.tell(f"{cell} read as 0", f"{quoted(cell)} was read as no cases.")
            else:
                raise InputError(_problem(cell))
        if len(percent) == 2:
            raise InputError(
                f"The table mixes percentages ({quoted(percent[True])}) with counts "
                f"({quoted(percent[False])}). Use counts in every cell."
            )
        if True in percent:
            account.tell("percentages, not counts", _PERCENTAGES)
        return True in percent

    @staticmethod
    def _value(notation: Notation, named: bool, spreadsheet: bool, cell: str) -> Exact:
        if found := written(cell):
            return checked_count(notation.number(found))
        # A pivot table has no value for a pair of classes that never occurred.
        is_absent = named and is_missing(cell) and not cell.startswith(("#", "?"))
        if is_absent or (cell in ZERO_MARKS and (cell or named or spreadsheet)):
            return 0
        raise InputError(_problem(cell))

    def _fills_in(self, gaps: int) -> bool:
        """Whether the table writes its zeros, or has no gaps but those on its diagonal."""
        if any(written(cell) and not count for cell, count in self._values.items()):
            return True
        rows = map(self._table.reader(), self._table.rows[:SAMPLE])
        return sum(not written(cell) for cells in rows for cell in cells) <= gaps


def _problem(cell: str) -> str:
    if cell in ("", ABSENT):
        return "The cell is empty. Enter a count; use 0 for none."
    if is_missing(cell):
        return (
            f"{quoted(cell)} is not a count. Write 0 if there were no cases; if it came from "
            "dividing by an empty class, use the counts from before that."
        )
    if cell.lower().lstrip("-").startswith("inf"):
        return f"{quoted(cell)} is not a finite number. Enter a count."
    if cell.startswith("="):
        return (
            f"The formula {quoted(cell)} has no stored result. Open the file in a spreadsheet "
            "and save it again."
        )
    return f"{quoted(cell)} is not a number. Use digits, as in 12."
