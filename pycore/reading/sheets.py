"""Read the tables of a workbook or a web page, which may hold a matrix or one row per case."""

from pycore.reading.documents import check_has_table
from pycore.reading.formats.named_counts import read_named_counts
from pycore.reading.kinds import rows_are_cases
from pycore.reading.model import Choices, Reading
from pycore.reading.steps import between
from pycore.reading.tables.model import Sheet
from pycore.reading.tables.search import HEADED, best, candidates, read_best
from pycore.work import Work

FIRST_ROWS = 200
_FIRST_COLUMNS = 30


def read_sheets(sheets: list[Sheet], choices: Choices) -> Work[Reading]:
    if sheets and not sheets[0].name and rows_are_cases(sheets[0].rows[:FIRST_ROWS], choices):
        from pycore.reading.cases import read_rows

        return (yield from read_rows(sheets[0].rows, choices))
    found = yield from between(0, 0.3, candidates(sheets))
    text = "\n".join(
        "\t".join(row[:_FIRST_COLUMNS]) for sheet in sheets for row in sheet.rows[:FIRST_ROWS]
    )
    if (not found or best(found).rank < HEADED) and (reading := read_named_counts(text, choices)):
        return reading
    check_has_table(found, text)
    return (yield from between(0.3, 1, read_best(found, choices)))
