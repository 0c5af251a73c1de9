"""Excel workbooks (xlsx)."""

import re
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import BadZipFile, ZipFile

from openpyxl import load_workbook

from pycore import limits
from pycore.errors import InputError
from pycore.reading.sources.samples import sample_size
from pycore.work import Work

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
_MOST_TITLE_ROWS = 30
# Strict Open XML is the usual format under other namespaces.
_STRICT = rb"http://purl\.oclc\.org/ooxml/(\w++)/"


class _Formula(str):
    """The text of a formula whose result the file does not hold."""


@contextmanager
def _reading_file() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except _DAMAGE:
        raise InputError(
            "The workbook is damaged. Open it in a spreadsheet, and save it again as xlsx or CSV."
        ) from None


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._results: Any = None
        # Sheets with text such as 1.234, which may be a thousand and more as no number can.
        self.pointed: set[str] = set()
        with _reading_file():
            self._data = _transitional(data)
            is_too_wide = _has_endless_row(data)
        if is_too_wide:
            raise InputError(
                f"A row of the workbook has more than the limit of {_LAST_COLUMN:,} cells. "
                "Save the sheet as CSV."
            )
        with _reading_file():
            self._formulas: Any = self._open(results=False)
            sheets = self._formulas.worksheets
            self._names: list[str] = [one.title for one in sheets if one.sheet_state == "visible"]

    def _open(self, *, results: bool) -> Any:
        return load_workbook(
            BytesIO(self._data), read_only=True, data_only=results, keep_links=False
        )

    def reading_heads(self) -> Work[dict[str, list[list[str]]]]:
        """The first rows of each visible sheet that has any."""
        heads: dict[str, list[list[str]]] = {}
        for done, name in enumerate(self._names):
            head: list[list[str]] = []
            for row in self.rows(name):
                head.append(row)
                yield done / len(self._names)
                if len(head) >= _MOST_TITLE_ROWS + sample_size(len(row)):
                    break
            if any(head):
                heads[name] = head
        if not heads:
            raise InputError("The workbook is empty. Choose one that holds a matrix or cases.")
        return heads

    def rows(self, name: str, *, need_results: bool = False) -> Iterator[list[str]]:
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
                if any(type(value) is str and value[-4:-3] == "." for value in values):
                    self.pointed.add(name)
                # Stored results take a second reading of the file, so that waits for a formula.
                if "\0=" in "\0" + "\0".join(cells):
                    with _reading_file():
                        cells = list(map(_result, cells, next(islice(results, unread, None), ())))
                    unread = -1
                    if need_results:
                        _check_results(cells)
                unread += 1
                while cells and not cells[-1]:
                    cells.pop()
                yield cells

    def _result_rows(self, name: str) -> Iterator[Any]:
        self._results = self._results or self._open(results=True)
        yield from _iterated(self._results[name], values_only=False)


def _transitional(data: bytes) -> bytes:
    with ZipFile(BytesIO(data)) as archive:
        if not re.search(_STRICT, archive.read("_rels/.rels")):
            return data
        with ZipFile(copy := BytesIO(), "w") as rewritten:
            for name in archive.namelist():
                usual = rb"http://schemas.openxmlformats.org/\1/2006/"
                rewritten.writestr(name, re.sub(_STRICT, usual, archive.read(name)))
    return copy.getvalue()


def _check_results(row: list[str]) -> None:
    if _Formula in map(type, row):
        raise InputError(
            "The workbook has formulas with no stored results. "
            "Open it in a spreadsheet and save it again."
        )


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
    yield from islice(rows, limits.SHEET_ROWS)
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
