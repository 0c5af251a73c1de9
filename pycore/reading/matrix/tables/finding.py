"""Find a sheet's tables: each is a run of rows with counts, under a header if it has one."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from pycore.reading.matrix.tables.cells import is_number, is_text, is_value
from pycore.reading.matrix.tables.layout import Heading, table_of
from pycore.reading.matrix.tables.model import NEARBY, WIDEST, Cells, Line, Sheet, Table, names_of
from pycore.reading.matrix.tables.page import Page
from pycore.reading.matrix.tables.words import (
    are_positions,
    is_axis_name,
    is_margin,
    is_metric,
    is_sure_title,
    is_title,
    is_total,
    key_of,
    title_axis,
)
from pycore.work import Work

# A count, be it mistyped or after a bracket.
_COUNT_LIKE = r"(?:\w*+[\[(]++\s*+)?-?\d\S*+"
_INDEX_TITLES = ("", "index", "Unnamed: 0")


def tables_in(sheet: Sheet) -> Work[list[Table]]:
    page = Page(sheet)
    # A printout that is too wide for its window continues below, in parts with the same rows.
    groups: list[list[Table]] = []
    start = floor = 0
    while start < len(page.rows):
        yield start / len(page.rows)
        before = groups[-1] if groups else []
        if not page.numbers(start) or not (heading := _heading(page, start, floor, before)):
            start += 1
            continue
        body = _body(page, heading)
        table = table_of(page, heading, body, floor)
        if _continues(before, names_of(table.rows), names_of(table.columns)):
            before.append(table)
        else:
            groups.append([table])
        start = floor = max(start, body[-1]) + 1
    return [_joined(parts) for parts in groups]


def _heading(page: Page, start: int, floor: int, before: list[Table]) -> Heading | None:
    """Where the table that starts here has its names; None if this row starts no table.

    Names that the two sides share decide. Without them, the cells must look like names.
    """
    tops = range(start, max(floor, start - NEARBY) - 1, -1)
    ways = [way for top in tops for way in _headings(page, top)]
    shared = [_shared(page, way, before) for way in ways]
    if any(shared):
        return ways[shared.index(max(shared))]
    if page.numbers(start + 1) and _is_note(page, start, start + 1):
        return None
    if page.numbers(start) == 1 and (start + 1 in page.after_gap or not page.numbers(start + 1)):
        return None
    ways += [Heading(start - 1, [], column, start) for column in _name_columns(page.rows[start])]
    return max(
        (way for way in ways if way.top >= start - 3 and _is_plausible(page, way)),
        key=lambda way: (bool(way.header), way.column >= 0, len(way.names)),
    )


def _headings(page: Page, top: int) -> Iterator[Heading]:
    """Each way in which a row could head the counts below it."""
    below = range(top + 1, min(top + 1 + NEARBY, len(page.rows)))
    for first in islice(filter(page.numbers, below), 1):
        header, row = page.rows[top], page.rows[first]
        # It may lack the cell over the names, or the one over the row numbers.
        is_short = header[0] and (len(header) == len(row) - 1 or (row[-1] and not header[-1]))
        is_note = page.numbers(top) == 1 and _is_word(header[0])
        for cells in [header, ["", *header]] if is_short and not is_note else [header]:
            yield from (Heading(top, cells, c, first) for c in _name_columns(row) if c < len(cells))


def _name_columns(row: Cells) -> list[int]:
    """Numbered classes look like counts, so the first few columns are always tried."""
    margin = next(place for place, cell in enumerate(row) if cell)
    texts = (place for place, cell in enumerate(row[: margin + 3 * NEARBY]) if is_text(cell))
    last = [len(row) - 1] if is_text(row[-1]) else []
    return [*sorted({*range(margin + 3)[-4:], *texts}, reverse=True), *last, -1]


def _shared(page: Page, heading: Heading, before: list[Table]) -> int:
    """A score for the names on both sides, of which words say most; 0 if it may be chance."""
    corner, names = heading.corner, heading.names
    if heading.column < 0 or is_value(corner) or re.fullmatch(_COUNT_LIKE, corner):
        return 0
    labels = list(_labels(page, heading))
    shared = set(map(key_of, names)) & {key_of(name) for name in labels if not is_total(name)}
    fewest = min(sum(not is_margin(name) for name in side if name) for side in (labels, names))
    if all(map(is_number, shared)):
        # "Predicted 0" and "Total" head counts. One number is chance, as in "Fold 3", unless it
        # is all that an axis has.
        is_axis = corner in ("", "col_0") or is_sure_title(corner)
        is_chance = len(shared) < 2 and not (is_axis and fewest == 1)
        is_chance |= is_total(corner) or (is_number(key_of(corner)) and shared.isdisjoint(names))
    else:
        is_chance = corner in set(labels) - {"", *names} and not is_sure_title(corner)
    if shared and 2 * len(shared) >= fewest and not is_chance:
        return sum(2 if is_number(key) else 4 for key in shared)
    return int(heading.header is page.rows[heading.top] and _continues(before, labels, names))


def _labels(page: Page, heading: Heading) -> Iterator[str]:
    """The cells down the column of names, as far as the counts go and no name comes again."""
    seen: set[str] = set()
    for index in takewhile(page.numbers, range(heading.first, heading.first + WIDEST)):
        label = page.cell(index, heading.column)
        # A blank line ends them, unless the table is double-spaced.
        is_apart = seen and index in page.after_gap and heading.first + 1 not in page.after_gap
        if is_apart or (label and label in seen):
            return
        seen.add(label)
        yield label


def _is_plausible(page: Page, heading: Heading) -> bool:
    """Whether the rows are named by words or 0, 1, 2…, and most counts have a name over them."""
    _, header, column, first = heading
    labels, corner = list(islice(_labels(page, heading), 3)), heading.corner
    words = sum(is_text(label) or label == "-" for label in labels)
    has_words = 2 * words > len(labels) and any(map(is_text, labels))
    is_untitled = corner in _INDEX_TITLES or is_axis_name(corner)
    is_index = header and is_untitled and labels[1:] and are_positions(labels[:2])
    places = [place for place in page.places(first) if place != column]
    is_beside = not places or not places[0] < column < places[-1]
    if not (column < 0 or is_index or (has_words and is_beside)):
        return False
    names = [header[place] for place in places if place < len(header) and header[place]]
    if any(map(is_number, names)):
        codes = [name for name in names if not is_margin(name)]
        is_numbering = title_axis(corner) and are_positions(codes)
        are_codes = is_numbering or (not corner and all(map(str.isdecimal, codes)))
        return has_words and are_codes and len(labels) > 1
    if page.sheet.spaced and header:
        # Class names have one letter case, where "Best run" has two.
        is_phrase = re.fullmatch(r"[A-Z][a-z]++(?: [a-z]++)++", " ".join(header))
        is_apart = first in page.after_gap and first + 1 not in page.after_gap
        if len(header) != len(page.rows[first]) or (column < 0 and (is_phrase or is_apart)):
            return False
    covers = len(set(names)) > 1 and 2 * len(names) > len(places)
    return not header or (covers and not is_title(names))


def _body(page: Page, heading: Heading) -> list[int]:
    """The rows of counts. One that the header names may come after a note or a page break."""
    top, header, column, _ = heading
    body: list[int] = []
    awaited = {key_of(name) for name in heading.names if not is_margin(name)}
    for index in range(top + 1, len(page.rows)):
        row, last = page.rows[index], body[-1] if body else top
        if index - last > NEARBY or (header and row == page.rows[top]):
            break
        # A class with no cases may have only empty cells.
        is_empty = not page.numbers(index) and len(row) >= len(header) > 2 > sum(map(is_text, row))
        key = key_of(page.cell(index, column))
        if key in awaited and (page.numbers(index) or is_empty):
            awaited.remove(key)
            body += [*filter(page.numbers, range(last + 1, index)), index]
        elif page.numbers(index) and (not body or _goes_on(page, index, heading, body)):
            body.append(index)
    return body or [heading.first]


def _goes_on(page: Page, index: int, heading: Heading, body: list[int]) -> bool:
    """Whether a row with numbers belongs to the table above it, though no header names it."""
    column = heading.column
    label, is_apart = page.cell(index, column), index in page.after_gap
    if index > body[-1] + 1 or page.numbers(index) <= is_value(label):
        return False
    if not (heading.header and column >= 0) and _is_note(page, index, body[-1]):
        return False
    # A header of numbered classes may follow a title or a named table, but not bare counts.
    follows_title = len(body) < 3 and any(map(is_text, page.rows[index - 1][:NEARBY]))
    may_be_header = is_apart or follows_title or (column >= 0 and not label)
    if may_be_header and any(_shared(page, way, []) for way in _headings(page, index)):
        return False
    if not is_apart:
        return True
    # One more row after a blank line is the table's own; two are another table.
    is_alone = index + 1 in page.after_gap or page.numbers(index + 1) < 2
    is_alike = len(page.rows[index]) == len(page.rows[body[0]]) and page.numbers(index) > 1
    is_short = len(body) < len(page.places(body[0])) - is_value(label)
    return (is_alike or column < 0) and (is_alone or is_short or is_total(label))


def _is_note(page: Page, index: int, neighbour: int) -> bool:
    """Whether a row is text, such as "Fold 3", and no row of counts with a slip in it."""
    row, other = (list(filter(None, page.rows[at])) for at in (index, neighbour))
    is_unlike = len(row) != len(other) or page.numbers(neighbour) == 1
    signs = (page.numbers(index) == 1, is_unlike, not _is_word(other[0]))
    return _is_word(row[0]) and sum(signs) > 1


def _is_word(cell: str) -> bool:
    """Text that is no slip of the finger, as 4O and x may be."""
    return is_text(cell) and (len(cell) > 1 or cell in "nN") and not cell[0].isdecimal()


def _continues(parts: list[Table], row_names: list[str], column_names: list[str]) -> bool:
    return (
        bool(parts)
        and any(row_names)
        and any(column_names)
        and names_of(parts[0].rows) == row_names[: len(parts[0].rows)]
        and sum(map(is_metric, column_names)) < 2
        and all(
            set(filter(None, column_names)).isdisjoint(names_of(part.columns))
            for part in (parts[0], parts[-1])
        )
    )


def _joined(parts: list[Table]) -> Table:
    """The parts side by side, without any notes under the last."""
    if len(parts) == 1:
        return parts[0]
    grid: list[Cells] = [[] for _ in parts[0].grid]
    columns: list[Line] = []
    for part in parts:
        columns += [Line(line.name, len(grid[0]) + line.position) for line in part.columns]
        for row, more in zip(grid, part.grid, strict=False):
            row += more
    return parts[0]._replace(grid=grid, columns=columns)
