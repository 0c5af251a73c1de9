"""Excel workbooks (xlsx)."""

import re
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from io import BytesIO
from itertools import chain, islice
from typing import Any
from zipfile import BadZipFile, ZipFile

from openpyxl import load_workbook

from pycore import limits
from pycore.errors import InputError, quoted
from pycore.export_layout import is_export
from pycore.reading.exports import export_rows, read_table_export
from pycore.reading.formats.lines import context_of
from pycore.reading.kinds import chosen_kind, rows_are_cases
from pycore.reading.model import ChoiceNeededError, Choices, Reading
from pycore.reading.sheets import FIRST_ROWS, read_sheets
from pycore.reading.tables.model import SAMPLE, SHEET_ROWS, Cells, Rows, Sheet, check_size, padded
from pycore.reading.tables.search import candidates, is_plainly_matrix
from pycore.work import Work, between, instead_of

# What openpyxl, and the zip and XML readers under it, raise for a damaged file.
_DAMAGE = (
    ArithmeticError,
    AttributeError,
    BadZipFile,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    SyntaxError,
    TypeError,
    ValueError,
    zlib.error,
)
_LAST_COLUMN = 2**14
# More XML than the widest row of a spreadsheet takes.
_ROW_BYTES = 2**22
# A workbook up to this many bytes is cheap enough to read twice.
_SMALL = 100_000


class _Formula(str):
    """The text of a formula whose result the file does not hold."""


def read_workbook(data: bytes, choices: Choices) -> Work[Reading]:
    book = _Book(data)
    try:
        return (yield from _read_book(book, choices))
    except ChoiceNeededError as refusal:
        # A sheet of notes or of results can look like cases, with the matrix on another.
        if chosen_kind(choices) or len(data) > _SMALL:
            raise
        return (yield from instead_of(refusal, _read_book(book, choices._replace(kind="matrix"))))


def _read_book(book: "_Book", choices: Choices) -> Work[Reading]:
    """Whichever comes first: an export, a sheet of cases or a matrix."""
    sheets: list[Sheet] = []
    for name in book.names:
        rest = book.rows(name)
        head: list[Cells] = []
        for row in islice(rest, FIRST_ROWS):
            head.append(row)
            yield 0
        rows = chain(head, rest)
        if is_export(head):
            return read_table_export((yield from _collected(rows, export_rows())), choices)
        if any(map(any, head)) and rows_are_cases(padded(head, ""), choices):
            if is_plainly_matrix((yield from candidates(sheets))):
                break
            return (yield from _read_cases(rows, name, len(book.names), choices))
        cells = yield from between(0, 0.7, _collected(rows, Rows()))
        sheets.append(_sheet(cells, name, book))
        check_size(0, sum(len(sheet.rows) * len(sheet.rows[0]) for sheet in sheets if sheet.rows))
    if not any(any(map(any, sheet.rows)) for sheet in sheets):
        raise InputError("The workbook is empty. Choose one that holds a matrix.")
    return (yield from between(0.7, 1, read_sheets(sheets, choices)))


def _sheet(rows: Rows, name: str, book: "_Book") -> Sheet:
    notes = "\n".join(" ".join(filter(None, row[:SAMPLE])) for row in rows)
    marks = "." if book.has_points_in_text else ""
    return Sheet(padded(rows, ""), marks, spreadsheet=True, context=context_of(notes), name=name)


def _collected(source: Iterator[Cells], rows: Rows) -> Work[Rows]:
    for cells in source:
        # One blank row says as much as a thousand.
        if cells or not rows or rows[-1]:
            rows.add(cells)
            yield min(len(rows) / max(len(cells), 1), 1)
    return rows


def _read_cases(rows: Iterator[Cells], name: str, sheets: int, choices: Choices) -> Work[Reading]:
    from pycore.reading.cases import read_rows

    reading = yield from read_rows(map(_with_results, rows), choices)
    if sheets == 1:
        return reading
    return reading._replace(understood=f"{reading.understood}; from the sheet {quoted(name)}")


def _with_results(row: Cells) -> Cells:
    if _Formula in map(type, row):
        raise InputError(
            "The workbook has formulas with no stored results. "
            "Open it in a spreadsheet and save it again."
        )
    return row


@contextmanager
def _reading_file() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except _DAMAGE:
        raise InputError(
            "The workbook is damaged. Open it in a spreadsheet, and save it again as xlsx or CSV."
        ) from None


class _Book:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._results: Any = None
        # A stored number is what it is, but the text 1.234 may be a thousand and more.
        self.has_points_in_text = False
        with _reading_file():
            is_too_wide = _has_endless_row(data)
        if is_too_wide:
            raise InputError(
                f"A row of the workbook has more than the limit of {_LAST_COLUMN:,} cells. "
                "Save the sheet as CSV."
            )
        with _reading_file():
            self._formulas: Any = self._open(results=False)
            sheets = self._formulas.worksheets
            self.names: list[str] = [one.title for one in sheets if one.sheet_state == "visible"]

    def _open(self, *, results: bool) -> Any:
        return load_workbook(
            BytesIO(self._data), read_only=True, data_only=results, keep_links=False
        )

    def rows(self, name: str) -> Iterator[Cells]:
        """A sheet's rows as text, without the empty cells at their ends."""
        rows, results = _iterated(self._formulas[name], values_only=True), self._result_rows(name)
        unread = 0
        while True:
            with _reading_file():
                batch = list(islice(rows, 8))
            if not batch:
                return
            for values in batch:
                cells = ["" if value is None else _text(value) for value in values]
                self.has_points_in_text |= any(type(v) is str and v[-4:-3] == "." for v in values)
                # Stored results take a second reading of the file, so that waits for a formula.
                if "\0=" in "\0" + "\0".join(cells):
                    with _reading_file():
                        cells = list(map(_result, cells, next(islice(results, unread, None), ())))
                    unread = -1
                unread += 1
                while cells and not cells[-1]:
                    cells.pop()
                yield cells

    def _result_rows(self, name: str) -> Iterator[Any]:
        self._results = self._results or self._open(results=True)
        yield from _iterated(self._results[name], values_only=False)


def _has_endless_row(data: bytes) -> bool:
    """openpyxl holds the whole of a row in memory, however long it is."""
    with ZipFile(BytesIO(data)) as archive:
        for member in archive.infolist():
            with archive.open(member) as part:
                while member.file_size > _ROW_BYTES and (xml := part.read(_ROW_BYTES)):
                    if b"<row" not in xml and len(re.findall(b"<c[ />]", xml)) > _LAST_COLUMN:
                        return True
    return False


def _iterated(sheet: Any, *, values_only: bool) -> Iterator[Any]:
    # The size that a file states for a sheet is often wrong.
    sheet.reset_dimensions()
    rows = sheet.iter_rows(values_only=values_only)
    yield from islice(rows, SHEET_ROWS)
    if next(rows, None) is not None:
        raise IndexError("A sheet has no such row.")


def _result(text: str, cell: Any) -> str:
    if cell.value is not None:
        return _text(cell.value)
    # A formula that gave empty text has the type "str".
    return _Formula(text) if text and cell.data_type != "str" else ""


def _text(value: object) -> str:
    if type(value) is str or type(value) is int:
        return str(value)
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) <= limits.COUNT else repr(value)
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if hasattr(value, "ref"):  # A formula over a range of cells.
        return getattr(value, "text", None) or "="
    return str(value)
