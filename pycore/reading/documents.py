"""Read a matrix from text of any kind."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from pycore.errors import InputError
from pycore.reading.exports import (
    export_delimiter,
    export_rows,
    read_json_export,
    read_table_export,
)
from pycore.reading.formats.arrays import array_sheets, without_arrays
from pycore.reading.formats.barred import barred_sheets
from pycore.reading.formats.delimited import delimited_rows, delimited_sheets, mixed_sheets
from pycore.reading.formats.keyed import keyed_sheets
from pycore.reading.formats.latex import latex_sheets
from pycore.reading.formats.lines import context_of
from pycore.reading.formats.spaced import spaced_sheets
from pycore.reading.kinds import chosen_kind, is_html, is_printout
from pycore.reading.model import Choices, Reading
from pycore.reading.sheets import read_cases_or, read_found, read_sheets
from pycore.reading.tables.cells import is_text
from pycore.reading.tables.model import Cells, Sheet, names_of
from pycore.reading.tables.search import (
    HEADED,
    SQUARE,
    UNLIKELY,
    Candidate,
    best,
    candidates,
    is_plainly_matrix,
)
from pycore.work import Work, between, finish

# In longer text, the first way to split it that gives a table is the only one tried.
_THOROUGH = 200_000
_MANY_ROWS = 100

_Splitter = Callable[[str], Work[list[Sheet]]]


def read_document(text: str, choices: Choices) -> Work[Reading]:
    if not text or text.isspace():
        raise InputError("The input is empty. Paste a matrix, or choose a file that holds one.")
    if delimiter := export_delimiter(text):
        return read_table_export(
            (yield from delimited_rows(text, delimiter, export_rows())), choices
        )
    text = _tidied(text)
    if is_html(text) or re.search(r"(?im)^[ \t]*+<table[\s>]", context_of(text)):
        from pycore.reading.formats.html_tables import html_sheets

        sheets = yield from between(0, 0.7, html_sheets(text))
        as_matrix = read_sheets(sheets, choices)
        return (yield from between(0.7, 1, read_cases_or(as_matrix, _first_rows(sheets), choices)))
    value = _structured(text)
    if isinstance(value, dict) and "format_version" in value:
        return read_json_export(value, choices)
    found = yield from between(0, 0.5, _tables_in(text, value))
    as_matrix = between(0.5, 1, read_found(found, context_of(text), choices))
    if is_printout(text) and (chosen_kind(choices) or not _is_labelled(found)):
        return (yield from _read_printout(text, value, choices, as_matrix))
    return (yield from as_matrix)


def _read_printout(
    text: str, value: object, choices: Choices, as_matrix: Work[Reading]
) -> Work[Reading]:
    """A framed table, LaTeX or a Python literal may hold one row per case."""
    if chosen_kind(choices) == "matrix":
        return (yield from as_matrix)
    if value is not None:
        from pycore.reading.cases.json_cases import rows_of_literal

        return (yield from read_cases_or(as_matrix, rows_of_literal(value), choices))
    sheets = (yield from latex_sheets(text)) or (yield from barred_sheets(text))
    rows = _first_rows(sheets or (yield from array_sheets(text)))
    if all(len(row) == 3 and not row[2] for row in rows if len(row) > 1):
        # Stata draws a frame with no bars inside it.
        rows = [re.split(r"\s{2,}", "  ".join(row[1:])) for row in rows]
    return (yield from read_cases_or(as_matrix, rows, choices))


def _first_rows(sheets: list[Sheet]) -> list[Cells]:
    return sheets[0].rows if sheets else []


def is_labelled_matrix(text: str) -> bool:
    """Whether a text has the same classes, once each, down its side and across its top."""
    text = _tidied(text)
    try:
        return _is_labelled(finish(_tables_in(text, _structured(text))))
    except InputError:
        return False


def _is_labelled(found: list[Candidate]) -> bool:
    if not is_plainly_matrix(found):
        return False
    table = best(found).table
    rows, columns = names_of(table.rows), names_of(table.columns)
    return len(set(rows)) == len(rows) > 1 and set(rows) == set(columns)


def _tables_in(text: str, value: object) -> Work[list[Candidate]]:
    if value is None:
        return _best_split(text)
    from pycore.reading.formats.json_tables import json_sheets

    return _tables(json_sheets(value))


def _tidied(text: str) -> str:
    """With one kind of line end, and without a terminal's colours, code fences or comment marks."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[\d;]*+m", "", text)
    if "```" in text:
        text = re.sub(r"(?m)^```\w*+$", "", text)
    if "#" in text:
        # R Markdown marks each line of output, and NumPy its header. Any other # may be a name's.
        commented = not re.search(r"(?m)^[^#\n]", text)
        text = re.sub(r"(?m)^#++>?" if commented else r"(?m)^#[#>](?= )|\A# (?=.*+\n\d)", "", text)
    return text


def _structured(text: str) -> object:
    """The value of JSON or a Python literal that has names in it; None for any other text."""
    start = re.match(r"(?:\s*+(?:#|//).*+)*+\s*+(?:\w++ ?= ?)?(?=\{|\[\s*+(?:\{|\[\s*+\"))", text)
    if start is None:
        return None
    from pycore.reading.formats.json_tables import parse_json

    value = parse_json(text[start.end() :])
    if value is None and re.compile(r'[\s\[]*+\{\s*+"').match(text, start.end()):
        raise InputError("The JSON is damaged or cut short. Give all of it, or save it again.")
    return value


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
        if len(text) > _THOROUGH and chosen and len(best(chosen).table.rows) > _MANY_ROWS:
            break
        if split is array_sheets and chosen and best(chosen).rank > UNLIKELY:
            # Split in any other way, the pieces of an array could pass for a table.
            text = without_arrays(text)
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
