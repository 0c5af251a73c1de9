"""From the tables of a text, a web page or a workbook to a reading."""

from pycore.errors import InputError
from pycore.reading.formats.named_counts import named_counts_problem, read_named_counts
from pycore.reading.kinds import chosen_kind, rows_are_cases
from pycore.reading.model import Choices, Reading
from pycore.reading.tables.model import Cells, Sheet, is_named
from pycore.reading.tables.search import (
    UNLIKELY,
    Candidate,
    best,
    candidates,
    is_plainly_matrix,
    read_best,
)
from pycore.work import Work, between, instead_of

FIRST_ROWS = 200
_FIRST_COLUMNS = 30


def read_cases_or(as_matrix: Work[Reading], rows: list[Cells], choices: Choices) -> Work[Reading]:
    """A document's first table may hold one row per case."""
    if not rows or not rows_are_cases(rows[:FIRST_ROWS], choices):
        return (yield from as_matrix)
    from pycore.reading.cases import read_rows

    try:
        return (yield from read_rows(rows, choices))
    except InputError as refusal:
        if chosen_kind(choices):
            raise
        return (yield from instead_of(refusal, as_matrix))


def read_sheets(sheets: list[Sheet], choices: Choices) -> Work[Reading]:
    found = yield from between(0, 0.3, candidates(sheets))
    text = "\n".join(
        "\t".join(row[:_FIRST_COLUMNS]) for sheet in sheets for row in sheet.rows[:FIRST_ROWS]
    )
    return (yield from between(0.3, 1, read_found(found, text, choices)))


def read_found(found: list[Candidate], text: str, choices: Choices) -> Work[Reading]:
    """The best of the tables found in a text, or else the four counts that it names."""
    if not is_plainly_matrix(found) and (reading := read_named_counts(text, choices)):
        return reading
    _check_has_table(found, text)
    return (yield from read_best(found, choices))


def _check_has_table(found: list[Candidate], text: str) -> None:
    """Say what the text is instead. One row of counts is left to be refused as not square."""
    if found and best(found).rank > UNLIKELY:
        return
    lower = text.lower()
    if "precision" in lower and "recall" in lower:
        raise InputError(
            "This is a classification report: it has metrics, but not the counts behind them. "
            "Give the confusion matrix, or the actual and predicted class of each case."
        )
    if problem := named_counts_problem(text):
        raise InputError(problem)
    if not found or is_named(best(found).table.rows):
        raise InputError(
            "No matrix was found. Put each row of counts on a line of its own, with commas, "
            "spaces, tabs or semicolons between them."
        )
