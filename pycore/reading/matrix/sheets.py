"""From the tables of a text, a web page or a workbook to a reading."""

import re
from collections.abc import Iterable
from itertools import chain, islice

from pycore.data.roles import Choices
from pycore.errors import InputError
from pycore.export_layout import is_export
from pycore.reading.matrix.exports import export_rows, read_table_export
from pycore.reading.matrix.formats.lines import context_of
from pycore.reading.matrix.formats.named_counts import (
    four_counts,
    named_counts_problem,
    read_named_counts,
)
from pycore.reading.matrix.outcome import Account
from pycore.reading.matrix.tables.assembly import read_table
from pycore.reading.matrix.tables.model import SAMPLE, Cells, Rows, Sheet, is_named, padded
from pycore.reading.matrix.tables.search import (
    SQUARE,
    UNLIKELY,
    Candidate,
    candidates,
    chosen_table,
    names_classes_twice,
)
from pycore.reading.model import Reading
from pycore.work import Work, between, finish

FIRST_ROWS = 200
_NO_MATRIX = (
    "No matrix was found. Put each row of counts on a line of its own, with commas, spaces, tabs "
    "or semicolons between them."
)


def matrix_in_sheet(
    rows: Iterable[Cells], choices: Choices, *, points_in_text: bool = False
) -> Work[Reading]:
    """The matrix among a spreadsheet's or a frame's cells.

    A stored number is what it is, but with `points_in_text` 1.234 may be a thousand and more.
    """
    rest = iter(rows)
    first = list(islice(rest, 1))
    if is_export(first):
        return read_table_export(
            (yield from _collected(chain(first, rest), export_rows())), choices
        )
    cells = yield from between(0, 0.7, _collected(chain(first, rest), Rows()))
    sheet = _sheet(cells, "." if points_in_text else "")
    return (yield from between(0.7, 1, read_sheets([sheet], choices)))


def sheet_is_plainly_matrix(head: list[Cells]) -> bool:
    """Whether a sheet's first rows are an export's, or have the same classes down and across."""
    return is_export(head) or names_classes_twice(finish(candidates([_sheet(head, "")])))


def sheet_may_be_matrix(head: list[Cells]) -> bool:
    """Whether a sheet's first rows hold a square of numbers or four named counts, at least."""
    sheet = _sheet(head, "")
    found = finish(candidates([sheet]))
    is_square = bool(found) and found[0].rank >= SQUARE
    return is_export(head) or is_square or bool(four_counts(_text_of([sheet])))


def _sheet(rows: list[Cells], doubtful_marks: str) -> Sheet:
    return Sheet(padded(rows, ""), doubtful_marks, spreadsheet=True)


def _collected(source: Iterable[Cells], rows: Rows) -> Work[Rows]:
    for cells in source:
        # One blank row says as much as a thousand.
        if any(cells) or not rows or any(rows[-1]):
            rows.add(cells)
            yield min(len(rows) / max(len(cells), 1), 1)
    return rows


def _text_of(sheets: list[Sheet]) -> str:
    rows = (row for sheet in sheets for row in sheet.rows[:FIRST_ROWS])
    return context_of("\n".join("\t".join(row[:SAMPLE]) for row in rows))


def read_sheets(sheets: list[Sheet], choices: Choices) -> Work[Reading]:
    if sheets and sheets[0].spreadsheet:
        # A note on the direction may be in a cell, as well as in the text around the tables.
        notes = ("\t".join(filter(None, row[:SAMPLE])) for sheet in sheets for row in sheet.rows)
        context = context_of("\n".join([sheets[0].context, *notes]))
        sheets = [sheet._replace(context=context) for sheet in sheets]
    found = yield from between(0, 0.3, candidates(sheets))
    return (yield from between(0.3, 1, read_found(found, _text_of(sheets), choices)))


def read_found(found: list[Candidate], text: str, choices: Choices) -> Work[Reading]:
    """The best of the tables found in a text, or else the four counts that it names."""
    if not (found and found[0].is_headed):
        if reading := read_named_counts(text, choices):
            return reading
        if problem := _what_else(found, text):
            raise InputError(problem)
    account = Account(choices)
    return (yield from read_table(chosen_table(found, account), account))


def _what_else(found: list[Candidate], text: str) -> str:
    """What a text is, if it holds no matrix. Tables of statistics may be square by chance."""
    lower = text.lower()
    names = {name.lower() for one in found[:1] for name in chain(*one.table.names)}
    if {"mean", "min", "max"} <= names:
        return (
            "This is a summary of columns, such as describe() prints, and no matrix. Give "
            "the confusion matrix, or the actual and predicted class of each case."
        )
    if any(names):
        names |= set(re.findall(r"(?m)^(\w\w)[,;\t ]++\d++[,;\t ]++\d", lower))
    if {"tp", "fp", "fn"} <= names:
        return (
            "This has statistics with several sets of TP, FP, FN and TN. Give one set, or "
            "the matrix that they came from."
        )
    if found and found[0].rank > UNLIKELY:
        return ""
    if "precision" in lower and "recall" in lower:
        return (
            "This is a classification report: it has metrics, but not the counts behind them. "
            "Give the confusion matrix, or the actual and predicted class of each case."
        )
    # One row of bare counts is left to be refused as not square.
    is_bare = found and not is_named(found[0].table.rows)
    return named_counts_problem(text) or ("" if is_bare else _NO_MATRIX)
