"""Read a matrix from text of any kind."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from pycore import limits
from pycore.data.roles import Choices
from pycore.errors import InputError
from pycore.reading.matrix.exports import (
    export_delimiter,
    export_rows,
    is_export,
    read_json_export,
    read_table_export,
)
from pycore.reading.matrix.formats.arrays import array_sheets, without_arrays
from pycore.reading.matrix.formats.delimited import (
    barred_sheets,
    delimited_rows,
    delimited_sheets,
    mixed_sheets,
)
from pycore.reading.matrix.formats.keyed import keyed_sheets, listed_sheets
from pycore.reading.matrix.formats.latex import latex_sheets
from pycore.reading.matrix.formats.lines import context_of
from pycore.reading.matrix.formats.named_counts import four_counts
from pycore.reading.matrix.formats.spaced import names_last_sheets, spaced_sheets
from pycore.reading.matrix.sheets import FIRST_ROWS, read_found
from pycore.reading.matrix.tables.cells import is_text
from pycore.reading.matrix.tables.model import Sheet
from pycore.reading.matrix.tables.search import (
    HEADED,
    SQUARE,
    UNLIKELY,
    Candidate,
    candidates,
    names_classes_twice,
)
from pycore.reading.model import Reading
from pycore.work import Work, between, finish, steps

# Room for the longest names of the most classes on both sides, and for a log around them.
_MOST_LETTERS = 5 * 10**6
# All but the first byte of each letter, and the letters of 1e3 and NaN.
_NO_LETTERS = bytes(range(65)) + b"[\\]^_`{|}~eENan\xe2" + bytes(range(128, 195))

_Splitter = Callable[[str], Work[list[Sheet]]]


def matrix_in_text(text: str, choices: Choices) -> Work[Reading]:
    if not text or text.isspace():
        raise InputError("The input is empty. Paste a matrix, or choose a file that holds one.")
    if delimiter := export_delimiter(text):
        rows = yield from delimited_rows(text, delimiter, export_rows())
        return read_table_export(rows, choices)
    text = _tidied(text)
    value = _structured(text)
    if isinstance(value, dict) and "format_version" in value:
        return read_json_export(value, choices)
    found = yield from between(0, 0.5, _tables_in(text, value))
    return (yield from between(0.5, 1, read_found(found, context_of(text), choices)))


def is_plainly_matrix(head: str) -> bool:
    """Whether a text starts with an export, four counts, or the same classes down and across."""
    # In more lines, TP and the like may mark cases.
    if is_export(head) or (head.strip().count("\n") < 4 and four_counts(context_of(head))):
        return True
    head = _tidied("\n".join(head.split("\n", FIRST_ROWS)[:FIRST_ROWS]))
    try:
        return names_classes_twice(finish(_tables_in(head, _structured(head))))
    except InputError:
        return False


def _tables_in(text: str, value: object) -> Work[list[Candidate]]:
    if value is None:
        return _best_split(text)
    from pycore.reading.matrix.formats.json_tables import json_sheets

    return _tables(json_sheets(value))


def _tidied(text: str) -> str:
    """Without a terminal's colours, code fences, comment marks or lettering."""
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[\d;]*+m", "", text)
    if "```" in text:
        text = re.sub(r"(?m)^```\w*+$", "", text)
    if "cat#" in text:
        # GRASS spells MAP2 down the side, and has a tab too many before its totals.
        text = re.sub(r"(?m)^ [MAP2] (?= *+\d++\t)|(?<=^Col Sum)\t(?=\t)", "", text)
    if "#" in text:
        # R Markdown marks each line of output, and NumPy its header. Any other # may be a name's.
        commented = not re.search(r"(?m)^[^#\n]", text)
        text = re.sub(r"(?m)^#++>?" if commented else r"(?m)^#[#>](?= )|\A# (?=.*+\n\d)", "", text)
    return text


def _structured(text: str) -> object:
    if "{" not in text and '"' not in text:
        return None
    from pycore.reading.matrix.formats.json_tables import parse_json

    return parse_json(text)


def _splitters() -> Iterator[_Splitter]:
    """The surest signs of a cell's end first."""
    yield from (listed_sheets, keyed_sheets, latex_sheets, array_sheets)
    yield partial(delimited_sheets, delimiter="\t")
    yield barred_sheets
    yield partial(delimited_sheets, delimiter=";")
    yield partial(delimited_sheets, delimiter=",")
    yield from (spaced_sheets, mixed_sheets)


def _tables(splitting: Work[list[Sheet]]) -> Work[list[Candidate]]:
    sheets = yield from between(0, 0.7, splitting)
    return (yield from between(0.7, 1, candidates(sheets)))


def _best_split(text: str) -> Work[list[Candidate]]:
    yield from _check_is_no_prose(text)
    chosen: list[Candidate] = []
    for split in _splitters():
        found = yield from _tables(split(text))
        if found and (not chosen or _is_better(found[0], chosen[0])):
            chosen = found
            table, rank, _ = chosen[0]
            fills_text = len(table.rows) >= text.count("\n") + (not text.endswith("\n"))
            if rank == HEADED or (rank == SQUARE and fills_text):
                break
        if split is array_sheets and chosen and chosen[0].rank > UNLIKELY:
            # Split in any other way, the pieces of an array could pass for a table.
            text = without_arrays(text)
    return chosen or (yield from _tables(names_last_sheets(text)))


def _check_is_no_prose(text: str) -> Work[None]:
    letters = 0
    for part, _ in steps(len(text), limits.LINE_BYTES):
        letters += len(text[part].encode(errors="replace").translate(None, _NO_LETTERS))
        if letters > _MOST_LETTERS:
            raise InputError(
                f"This is mostly words, past the limit of {_MOST_LETTERS // 10**6} million letters "
                "around a matrix. Give only the matrix, or a table with one row per case."
            )
        yield 0


def _is_better(new: Candidate, old: Candidate) -> bool:
    """A sound part of a faulty table is not better than the whole of it."""
    rows, old_rows = len(new.table.rows), len(old.table.rows)
    if new.rank == old.rank:
        return rows > old_rows if new.rank < SQUARE else False
    if new.rank == HEADED:
        # Numbers may match a header by chance, as words do not.
        return rows + 1 >= old_rows or any(is_text(row.name) for row in new.table.rows[:2])
    return new.rank > old.rank and rows >= old_rows
