"""Read a matrix from text of any kind."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from pycore.errors import InputError
from pycore.reading.exports import export_delimiter, read_json_export, read_table_export
from pycore.reading.formats.arrays import array_sheets
from pycore.reading.formats.barred import barred_sheets
from pycore.reading.formats.delimited import delimited_rows, delimited_sheets, mixed_sheets
from pycore.reading.formats.keyed import keyed_sheets
from pycore.reading.formats.latex import latex_sheets
from pycore.reading.formats.lines import context_of
from pycore.reading.formats.named_counts import named_counts_problem, read_named_counts
from pycore.reading.formats.spaced import spaced_sheets
from pycore.reading.kinds import is_html
from pycore.reading.model import Choices, Reading
from pycore.reading.steps import between
from pycore.reading.tables.cells import is_text
from pycore.reading.tables.model import Sheet
from pycore.reading.tables.search import (
    HEADED,
    SQUARE,
    UNLIKELY,
    Candidate,
    best,
    candidates,
    read_best,
)
from pycore.work import Work

# In longer text, the first way to split it that gives a table is the only one tried.
_THOROUGH = 200_000

_Splitter = Callable[[str], Work[list[Sheet]]]


def read_document(text: str, choices: Choices) -> Work[Reading]:
    if not text or text.isspace():
        raise InputError("The input is empty. Paste a matrix, or choose a file that holds one.")
    if delimiter := export_delimiter(text):
        return read_table_export((yield from delimited_rows(text, delimiter, str)), choices)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if is_html(text):
        from pycore.reading.formats.html_tables import html_sheets
        from pycore.reading.sheets import read_sheets

        sheets = yield from between(0, 0.7, html_sheets(text))
        return (yield from between(0.7, 1, read_sheets(sheets, choices)))
    if reading := read_named_counts(text, choices):
        return reading
    found = None
    if re.match(r"\s*+(?:\{|\[\s*+(?:\{|\[\s*+\"))", text):
        from pycore.reading.formats.json_tables import json_sheets, parse_json

        value = parse_json(text)
        if isinstance(value, dict) and "format_version" in value:
            return read_json_export(value, choices)
        if value is not None:
            found = yield from between(0, 0.5, _tables(json_sheets(value)))
        elif re.match(r"[\s\[]*+\{\s*+\"", text):
            raise InputError("The JSON is damaged or cut short. Give all of it, or save it again.")
    if found is None:
        found = yield from between(0, 0.5, _best_split(text))
    if not found or best(found).rank == UNLIKELY:
        refuse_for_lack_of_matrix(context_of(text), found)
    return (yield from between(0.5, 1, read_best(found, choices)))


def _splitters() -> Iterator[_Splitter]:
    """The surest signs of a cell's end first."""
    yield from (keyed_sheets, latex_sheets, array_sheets)
    yield partial(delimited_sheets, delimiter="\t")
    yield barred_sheets
    yield partial(delimited_sheets, delimiter=";")
    yield partial(delimited_sheets, delimiter=",")
    yield from (spaced_sheets, mixed_sheets)


def _tables(splitting: Work[list[Sheet]]) -> Work[list[Candidate]]:
    sheets = yield from between(0, 0.7, splitting)
    return (yield from between(0.7, 1, candidates(sheets)))


def _best_split(text: str) -> Work[list[Candidate]]:
    chosen: list[Candidate] = []
    for split in _splitters():
        found = yield from _tables(split(text))
        if found and (not chosen or _is_better(best(found), best(chosen))):
            chosen = found
            if best(chosen).rank >= (HEADED if len(text) <= _THOROUGH else SQUARE):
                break
        if len(text) > _THOROUGH and chosen and len(best(chosen).table.rows) > 100:
            break
    return chosen


def _is_better(new: Candidate, old: Candidate) -> bool:
    """A sound part of a faulty table is not better than the whole of it."""
    rows, old_rows = len(new.table.rows), len(old.table.rows)
    if new.rank == old.rank:
        return rows > old_rows if new.rank < SQUARE else False
    if new.rank == HEADED:
        # Numbers may match a header by chance, as words do not.
        return rows + 1 >= old_rows or any(is_text(row.name) for row in new.table.rows[:2])
    return new.rank > old.rank and rows >= old_rows


def refuse_for_lack_of_matrix(text: str, found: list[Candidate]) -> None:
    """Say what the text is instead. One row of counts is left to be refused as not square."""
    lower = text.lower()
    if "precision" in lower and "recall" in lower:
        raise InputError(
            "This is a classification report: it has metrics, but not the counts behind them. "
            "Give the confusion matrix, or the actual and predicted class of each case."
        )
    if problem := named_counts_problem(text):
        raise InputError(problem)
    if not found or any(len(row.name) for row in best(found).table.rows):
        raise InputError(
            "No matrix was found. Put each row of counts on a line of its own, with commas, "
            "spaces, tabs or semicolons between them."
        )
