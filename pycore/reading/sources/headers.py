"""Find where a table starts among the first rows of a file, and whether it has a header."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pycore.data.cells import is_filled, is_number, vocabulary
from pycore.reading.roles.names import names_both_sides
from pycore.reading.sources.samples import Row, samples_of

_MOST_TITLE_ROWS = 30
_ROWS_TO_TELL = 100
# No class is called any of these.
_TITLES = vocabulary("actual truth label labels y_true y_pred predicted prediction predictions")


class Header(NamedTuple):
    # One for each column; empty where it has none.
    titles: list[str]
    # The number of rows before the first case.
    start: int = 0
    # How many of those are text other than the header.
    passed_over: int = 0


def find_header(rows: Sequence[Row]) -> Header:
    """Passes over titles and comments, and tells a header from a first case. Cells are tidy."""
    top = rows[:_ROWS_TO_TELL]
    first = named_row(top)
    has_header = first is not None
    if first is None:
        first = _first_table_row(top)
        has_header = first < len(top) and _is_header(top[first], top[first + 1 :])
    passed_over = sum(any(row) and not _is_decoration(row) for row in top[:first])
    if not has_header:
        return Header([""] * usual_width(top[first:]), first, passed_over)
    start = first + 1
    if start < len(top) and _is_underline(top[start], top[start + 1 :]):
        start += 1
    return Header(list(_fitted(top[first], top[start:])), start, passed_over)


def named_row(rows: Sequence[Row]) -> int | None:
    """The row that names both an actual column and a model's."""
    width = usual_width(rows)
    found = None
    for position, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if len(row) >= width - 1 and is_named(row):
            # Of a header in two rows, the lower one names the columns.
            if found is None or (position == found + 1 and set(row) != set(rows[found])):
                found = position
        elif found is not None:
            break
    if found is None or _recurring(rows[found], rows[found + 1 :]) > 1:
        return None
    return found


def is_named(row: Row) -> bool:
    return names_both_sides([cell for cell in row if cell and not is_number(cell)])


def extent(row: Row) -> int:
    """The number of cells up to the last one that is filled."""
    return next((place for place in range(len(row), 0, -1) if row[place - 1]), 0)


def usual_width(rows: Sequence[Row]) -> int:
    """The commonest number of cells, not counting lines of plain text."""
    widths = Counter(len(row) for row in rows if len(row) > 1 and any(row))
    return max(widths, key=lambda width: (widths[width], width), default=1)


def _recurring(row: Row, below: Sequence[Row]) -> int:
    """How many of a row's cells come again lower down, other than in another header."""
    own = set(map(str.lower, row))
    others = (set(map(str.lower, other)) for other in below)
    cells = set().union(*(other for other in others if len(other) < 2 or not other <= own))
    return sum(cell.lower() in cells for cell in row if cell)


def _first_table_row(rows: Sequence[Row]) -> int:
    """The header if there is one, else the first case. Titles and details come before it."""
    width = usual_width(rows)
    header = None
    for position, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if len(row) < 2 or not any(row) or _is_decoration(row) or row[0].startswith("# "):
            continue
        is_after_gap = not any(rows[position - 1])
        if not _is_header(row, rows[position + 1 :]):
            # "Exported, 2024" above a gap is no header.
            above = rows[header or 0]
            is_detail = (
                is_after_gap and re.search(r"\d", "".join(above)) and _TITLES.isdisjoint(above)
            )
            return position if header is None or is_detail else header
        is_full = sum(map(bool, row)) > 1 and len(row) >= width - 1
        if is_full and (header is None or is_after_gap):
            header = position
    return header or 0


def _is_header(row: Row, following: Sequence[Row]) -> bool:
    below = [other for other in following if len(other) > 1 and any(other) and other != row]
    filled = [cell for cell in row if cell]
    if not below or not filled:
        return False
    columns = samples_of(_fitted(row, below), below)
    if all(map(is_number, filled)):
        # pandas numbers the columns of a frame that has no names.
        counts_up = filled == [str(number) for number in range(len(filled))]
        return counts_up and (not row[0] or not any(column.is_numeric for column in columns))
    if any(is_filled(c.title) and not is_number(c.title) and c.is_numeric for c in columns):
        return True
    if any(c.title.lower() in _TITLES and c.title not in c.texts for c in columns):
        return True
    # With many classes, the first row's may not come again soon, but n0123 is like n0456.
    shapes = {re.sub(r"\d", "0", cell) for cell in set().union(*below)}
    is_like_a_case = row in following or any(re.sub(r"\d", "0", c) in shapes for c in filled)
    return not (is_like_a_case or _recurring(row, below) or len(set(filled)) < len(filled))


def _is_decoration(row: Row) -> bool:
    """A rule, a code fence or Excel's "sep=" line."""
    return bool(re.fullmatch(r"[-=+:| ]{5,}|```\w*|sep=.?", "".join(row)))


def _is_underline(row: Row, below: Sequence[Row]) -> bool:
    """A rule, or a row of units, which no column of numbers could hold."""
    filled = [cell for cell in row if cell]
    if not filled or _recurring(row, below):
        return False
    if all(re.fullmatch(r"[-=:][-=:+ ]*", cell) for cell in filled):
        return max(map(len, filled)) > 2
    are_units = all(re.fullmatch(r"\(.*\)|\[[^,]*\]", cell) for cell in filled)
    return are_units and any(c.title and c.is_numeric for c in samples_of(row, below))


def _fitted(header: Row, below: Sequence[Row]) -> Row:
    """R and pandas print no title above row names."""
    cases = [row for row in below if len(row) > 1 and any(row)]
    longer = [row for row in cases if extent(row) == len(header) + 1]
    has_row_names = 2 * len(longer) > len(cases) and len({row[0] for row in longer}) == len(longer)
    return ["", *header] if has_row_names else header
