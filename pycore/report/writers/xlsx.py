"""An Excel workbook: real numbers with number formats, and text that is never a formula."""

from collections.abc import Sequence
from io import BytesIO
from itertools import chain, islice
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.writer.excel import ExcelWriter

from pycore.display import NOT_DEFINED, Display
from pycore.export_layout import SIGNATURE, stored_text
from pycore.report.figures.lettering import terminal_width
from pycore.report.model import Amount, Report
from pycore.report.writers.sheets import Entry, Line, sheets, with_progress
from pycore.value import Scale
from pycore.work import Work

_LINES_MEASURED = 200
_NARROWEST, _WIDEST = 11, 48
_LONGEST_SHEET_NAME = 31
_BOLD = Font(name="Calibri", size=11, bold=True)
_RIGHT = Alignment(horizontal="right")


def writing(report: Report) -> Work[bytes]:
    workbook = Workbook(write_only=True)
    workbook.properties.creator = SIGNATURE
    file = BytesIO()
    try:
        yield from _filling(workbook, report)
    finally:
        # Also when cancelled, since only saving closes and removes openpyxl's temporary files.
        # It cannot pause, so it packs at the quickest level.
        ExcelWriter(workbook, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1)).save()
    return file.getvalue()


def _filling(workbook: Workbook, report: Report) -> Work[None]:
    all_sheets = sheets(report)
    for position, sheet in enumerate(all_sheets):
        worksheet = workbook.create_sheet(sheet.name[:_LONGEST_SHEET_NAME])
        lines = with_progress(all_sheets, position)
        # The widths must be known before the first row is written.
        top = list(islice(lines, _LINES_MEASURED))
        for column, width in _widths([line for line, _ in top], report.display).items():
            worksheet.column_dimensions[get_column_letter(column + 1)].width = width
        for line, share in chain(top, lines):
            worksheet.append(_cells(worksheet, line, report.display))
            yield share


def _widths(lines: Sequence[Line], display: Display) -> dict[int, int]:
    widths: dict[int, int] = {}
    for line in lines:
        entries = line.entries
        # The last text of a line may run on into the empty cells beside it.
        runs_on = bool(entries) and isinstance(entries[-1], str)
        for column, entry in enumerate(entries[:-1] if runs_on else entries):
            text = display.scaled(*entry) if isinstance(entry, Amount) else str(entry)
            widths[column] = max(widths.get(column, _NARROWEST), terminal_width(text) + 2)
    return {column: min(width, _WIDEST) for column, width in widths.items()}


def _cells(worksheet: Any, line: Line, display: Display) -> list[object]:
    cells = [_cell(worksheet, entry, display) for entry in line.entries]
    if line.heading:
        for column, (cell, entry) in enumerate(zip(cells, line.entries, strict=True)):
            if cell is not None:
                cell.font = _BOLD
                if column and entry != "Note" and line.entries[0] != SIGNATURE:
                    cell.alignment = _RIGHT
    return cells


def _cell(worksheet: Any, entry: Entry, display: Display) -> Any:
    if isinstance(entry, str):
        return _text_cell(worksheet, entry) if entry else None
    if not isinstance(entry, Amount):
        return entry if isinstance(entry, int) else float(entry)
    cell = WriteOnlyCell(worksheet, float(entry.number))
    cell.number_format = _number_format(entry, display)
    return cell


def _text_cell(worksheet: Any, text: str) -> Any:
    cell = WriteOnlyCell(worksheet, stored_text(text))
    cell.data_type = "s"
    if text.startswith(("=", "+", "-", "@")):
        # Keeps it text even when someone edits the cell.
        cell.quotePrefix = True
    elif text == NOT_DEFINED:
        cell.alignment = _RIGHT
    return cell


def _number_format(amount: Amount, display: Display) -> str:
    """The format that shows as many decimals as the report does."""
    shown = display.scaled(amount.number, amount.scale)
    percent = "%" if shown.endswith("%") else ""
    if "e" in shown:
        return "0.0E+00"
    decimals = len(shown.removesuffix("%").partition(".")[2])
    whole = "#,##0" if amount.scale is Scale.COUNT else "0"
    return f"{whole}.{'0' * decimals}{percent}" if decimals else whole + percent
