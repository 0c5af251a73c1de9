"""Rows of cells, and a table of counts among them."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import NamedTuple

from pycore import limits
from pycore.errors import InputError, quoted
from pycore.reading.matrix.memo import Memo

# Stands for the cells that a short row lacks, which are not the same as empty ones.
ABSENT = "\0"

# Room for titles, names and margins around the largest matrix.
WIDEST = limits.CLASSES + 50
MOST_CELLS = WIDEST**2
MOST_ROWS = 100_000

# Enough rows or columns to tell what the rest are like.
SAMPLE = 30
# How many rows of titles, units and the like may stand in or around a header.
NEARBY = 5

Cells = list[str]


class Sheet(NamedTuple):
    """Rows of cells without their outer spaces, and how to take what is unclear in them."""

    rows: list[Cells]
    # The marks that could as well group thousands as start decimals, as in 1.234.
    doubtful_marks: str = ""
    # Whether it comes from a spreadsheet, where an empty cell is a usual way to write 0.
    spreadsheet: bool = False
    # Whether only spaces told its cells apart.
    spaced: bool = False
    # Text around the cells, which may give the direction or the positive class.
    context: str = ""
    # Whether it was objects within an object, which have no usual direction.
    nested: bool = False


class Line(NamedTuple):
    """A row or a column of counts."""

    name: str
    position: int
    # Once they are paired, a row and a column of one class have the same key.
    key: str = ""


class Titles(NamedTuple):
    """The text that stands where the title of an axis would."""

    of_rows: Sequence[str] = ()
    of_columns: Sequence[str] = ()
    corner: str = ""
    # Alone in the left margin above the header: an axis title or a mere caption.
    above: Sequence[str] = ()
    # The lines that were passed over among the rows, and the one after them.
    skipped: Sequence[str] = ()


class Table(NamedTuple):
    sheet: Sheet
    # All rows are as long as the longest.
    grid: list[Cells]
    rows: list[Line]
    columns: list[Line]
    titles: Titles = Titles()
    # Whether `rows` run down the grid and `columns` across it.
    flipped: bool = False
    # The key of the positive class, if pairing the names showed one.
    positive: str | None = None

    @property
    def names(self) -> tuple[Cells, Cells]:
        return names_of(self.rows), names_of(self.columns)

    @property
    def is_grid(self) -> bool:
        """Whether it is written as the page writes its grid, where every number is a count."""
        return self.sheet.context.lstrip().startswith(", ".join(self.grid[0][:3]))

    @property
    def side(self) -> str:
        """What the user calls one of `rows`."""
        return "column" if self.flipped else "row"

    def flip(self) -> "Table":
        """Rows as columns, so that a rule about rows serves both."""
        return self._replace(rows=self.columns, columns=self.rows, flipped=not self.flipped)

    def without(self, rows: Sequence[Line], columns: Sequence[Line] = ()) -> "Table":
        down, across = set(rows), set(columns)
        return self._replace(
            rows=[row for row in self.rows if row not in down],
            columns=[column for column in self.columns if column not in across],
        )

    def named(self, rows: Sequence[str] = (), columns: Sequence[str] = ()) -> "Table":
        """With other names for one side, or both."""
        down, across = (
            list(map(Line, names, (line.position for line in lines))) or lines
            for names, lines in ((rows, self.rows), (columns, self.columns))
        )
        return self._replace(rows=down, columns=across)

    def diagonal(self) -> list[tuple[Line, Line]]:
        across = {column.key: column for column in self.columns}
        return [(row, across[row.key]) for row in self.rows if row.key in across]

    def called(self, row: Line) -> str:
        return quoted(row.name) if row.name else str(self.rows.index(row) + 1)

    def where(self, row: Line, column: Line) -> str:
        """A cell's place, as the user sees the table."""
        if self.flipped:
            return self.flip().where(column, row)
        return f"Row {self.called(row)}, column {self.flip().called(column)}"

    def reader(self) -> Callable[[Line], Sequence[str]]:
        """A function that gives a row's cells, one for each of `columns`."""
        positions = [column.position for column in self.columns]
        if self.flipped:
            crossed = [self.grid[position] for position in positions]
            return lambda row: list(map(itemgetter(row.position), crossed))
        if positions and positions == list(range(positions[0], positions[-1] + 1)):
            return lambda row: self.grid[row.position][positions[0] : positions[-1] + 1]
        return lambda row: list(map(self.grid[row.position].__getitem__, positions))

    def cell(self, row: Line, column: Line) -> str:
        down, across = (column, row) if self.flipped else (row, column)
        return self.grid[down.position][across.position]


def names_of(lines: Sequence[Line]) -> list[str]:
    return [line.name for line in lines]


def is_named(lines: Sequence[Line]) -> bool:
    return any(line.name for line in lines)


class Rows(list[Cells]):
    """A sheet's rows as they are found, within the limits. Equal cells share their memory."""

    def __init__(self, clean: Callable[[str], str] = str.strip, most: int = MOST_ROWS) -> None:
        self.most = most
        self._cleaned = Memo(clean)
        self._cells = 0

    def add(self, cells: Sequence[str]) -> None:
        self.append(self._cleaned.of(cells))
        self._cells += len(cells)
        check_size(len(self), self._cells, self.most)


def check_size(rows: int, cells: int = 0, most_rows: int = MOST_ROWS) -> None:
    if rows > most_rows or cells > MOST_CELLS:
        raise InputError(
            f"This is too large for a matrix, where the limit is {limits.CLASSES:,} classes "
            f"and {most_rows:,} lines. If it has one row per case, give it a header that names "
            "the columns actual and predicted."
        )


def padded(rows: list[Cells], filler: str) -> list[Cells]:
    width = max(map(len, rows), default=0)
    check_size(len(rows), len(rows) * width)
    return [row if len(row) == width else row + [filler] * (width - len(row)) for row in rows]
