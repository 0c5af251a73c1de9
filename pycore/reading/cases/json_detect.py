"""Tells JSON that holds cases from JSON that holds a matrix."""

from collections.abc import Sequence

from pycore import limits
from pycore.reading.axis_words import ACTUAL, PREDICTED
from pycore.reading.cases import json_cases
from pycore.reading.cases.columns import table_of_columns
from pycore.reading.cases.detect import HEAD_CHARACTERS, table_holds_cases
from pycore.reading.cases.names import SCORE, role_of

_RECORDS_TO_TELL = 60


def json_looks_like_cases(head: str) -> bool:
    if json_cases.starts_as_records(head):
        records = json_cases.first_records(head, _RECORDS_TO_TELL)
        return table_holds_cases(json_cases.table_of_records(records)[1])
    titles, columns = json_cases.columns_in(json_cases.parse_head(head))
    if len(columns) == 1 and len(head) > HEAD_CHARACTERS // 4:
        # The other columns lie beyond the head. No matrix has this many classes.
        is_named = role_of(titles[0]) in (ACTUAL, PREDICTED, SCORE) and titles[0] != "labels"
        return is_named or len(columns[0]) > limits.CLASSES or titles[0] in ("id", "index")
    return columns_hold_cases(titles, columns)


def columns_hold_cases(titles: Sequence[str], columns: Sequence[Sequence[object]]) -> bool:
    tops = [column[:_RECORDS_TO_TELL] for column in columns]
    return table_holds_cases(table_of_columns(titles, tops, json_cases.cells_of))
