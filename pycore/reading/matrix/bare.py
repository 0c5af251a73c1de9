"""The quick way for a square of plain numbers, which the page reads on every keystroke.

It has no rules of its own: a square that any rule could apply to goes the general way.
"""

import re
from collections.abc import Sequence

from pycore.data.roles import Choices
from pycore.errors import InputError
from pycore.exact import Exact, parse_count
from pycore.matrix import ConfusionMatrix
from pycore.reading.matrix.outcome import NO_DIRECTION, Account
from pycore.reading.model import Reading

# The general way pauses as it works, which longer text needs.
_LONGEST = 300_000


def read_bare(text: str, choices: Choices) -> Reading | None:
    """The matrix, or None if the text needs a closer look."""
    if len(text) > _LONGEST or choices.ignore or choices.keep:
        return None
    # Without commas between the cells, the point in 1.234 may group thousands.
    if not re.fullmatch(r"[\d,;\s]+|[\d., \r\n]+", text) or ("." in text and "," not in text):
        return None
    lines = [line.strip(" ") for line in text.splitlines() if line.strip()]
    cells = [re.split(r" *+[,;\t] *+| ++", line) for line in lines]
    if len(cells) < 2 or any(len(row) != len(cells) for row in cells):
        return None
    try:
        values = {cell: parse_count(cell) for cell in set().union(*cells)}
    except InputError:
        return None
    rows = [tuple(map(values.__getitem__, row)) for row in cells]
    columns = list(zip(*rows, strict=True))
    if _is_suspect(rows, columns):
        return None
    account = Account(choices)
    account.suggest_rows("actual", known=False, note=NO_DIRECTION)
    matrix = ConfusionMatrix(columns if account.rows == "predicted" else rows)
    return account.reading(matrix, named=False)


def _is_suspect(rows: Sequence[Sequence[Exact]], columns: Sequence[Sequence[Exact]]) -> bool:
    """Class numbers and correlations start alike down and across. Totals end most lines."""
    starts_alike = rows[0] == columns[0] and rows[0][0] <= 1 and any(rows[0][1:])
    end_high = sum(line[-1] == max(line) for line in (*rows, *columns))
    return starts_alike or (rows[-1][-1] > 0 and end_high > len(rows) > 2)
