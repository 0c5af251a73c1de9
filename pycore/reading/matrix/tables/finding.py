"""Find a sheet's tables: each is a run of rows with counts, under a header if it has one."""

import re
from collections.abc import Iterator
from itertools import islice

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
    """How the table that starts here is named; None if this row is only a title with a number."""
    tops = range(start, max(floor, start - NEARBY) - 1, -1)
    found = [one for top in tops for one in _matches(page, top, max(start, top + 1), before)]
    if found:
        return max(found, key=lambda one: one[0])[1]
    if page.numbers(start + 1) and _is_note(page, start, start + 1):
        return None
    if page.numbers(start) == 1 and (start + 1 in page.after_gap or not page.numbers(start + 1)):
        return None
    return _by_shape(page, start, floor)


def _matches(page: Page, top: int, start: int, before: list[Table]) -> list[tuple[int, Heading]]:
    """The ways in which a row names the classes of the rows below, with how many it names."""
    below = range(start, min(start + NEARBY, len(page.rows)))
    if (first := next(filter(page.numbers, below), None)) is None:
        return []
    header, row = page.rows[top], page.rows[first]
    # Numbered classes look like counts, so the first few columns are always tried.
    margin = next(place for place, cell in enumerate(row) if cell)
    texts = (place for place, cell in enumerate(row[: margin + 3 * NEARBY]) if is_text(cell))
    columns = sorted({*range(margin + 3)[-4:], *texts, *[len(row) - 1] * is_text(row[-1])})
    ways = [Heading(top, header, column) for column in reversed(columns) if column < len(header)]
    counted = [(_shared(page, way, first, before), way) for way in ways]
    if header[0] and len(header) >= len(row) - 1 and not any(header[len(row) - 1 :]):
        with_corner = Heading(top, ["", *header], 0)
        counted.append((_shared(page, with_corner, first, []), with_corner))
    return [(shared, way) for shared, way in counted if shared]


def _shared(page: Page, heading: Heading, first: int, before: list[Table]) -> int:
    """How many names the two sides have in common; 0 if so few that it may be chance."""
    corner = heading.header[heading.column]
    if is_value(corner) or re.fullmatch(_COUNT_LIKE, corner):
        return 0
    labels, names = list(_labels(page, first, heading.column)), heading.names
    if corner and corner in labels and corner not in names and not is_sure_title(corner):
        return 0
    shared = set(map(key_of, names)) & {key_of(name) for name in labels if not is_total(name)}
    if is_number(key_of(corner)) and all(map(is_number, shared)) and not any(map(is_number, names)):
        return 0  # "Predicted 0" heads counts, and not the names of the rows.
    fewest = min(sum(not is_margin(name) for name in side if name) for side in (labels, names))
    is_chance = len(shared) == 1 and is_number(min(shared)) and (fewest > 1 or len(labels) < 2)
    if shared and 2 * len(shared) >= fewest and not is_chance:
        return len(shared)
    return int(_continues(before, labels, names))


def _labels(page: Page, first: int, column: int) -> Iterator[str]:
    """The cells down a column, as far as the counts go and no name comes again."""
    seen = {""}
    for index in range(first, first + WIDEST):
        label = page.cell(index, column) if page.numbers(index) else None
        if label is None or (label and label in seen):
            return
        seen.add(label)
        yield label


def _by_shape(page: Page, start: int, floor: int) -> Heading:
    """The names of a table whose sides have none in common. 0, 1, 2… may name any classes."""
    run = range(start, start + len(list(islice(_labels(page, start, -1), 3))))
    first, column = page.rows[start], _text_column(page, run)
    numbers = [cell for place, cell in enumerate(first) if place != column and is_value(cell)]
    if len(run) > 2 and column >= 0:
        corner = page.cell(start, column)
        if not corner or (title_axis(corner) and are_positions(numbers)):
            return Heading(start, first, column)
        if are_positions(first):
            return Heading(start, ["", *first], column)
    for top in range(start - 1, max(floor, start - 3) - 1, -1):
        header = page.rows[top]
        has_names = column == 0 or are_positions(first[:1])
        if has_names and header[0] and len(header) == len(first) - 1:
            header = ["", *header]
        heading = _with_index(page, Heading(top, header, column), run)
        if _is_header(page, heading, start):
            return heading
    return Heading(start - 1, [], column)


def _with_index(page: Page, heading: Heading, run: range) -> Heading:
    """With the row numbers as names, where there are no others and no class heads them."""
    place = page.places(run[0])[0]
    title = "".join(heading.header[place : place + 1])
    is_index = heading.column < 0 and (title in _INDEX_TITLES or is_axis_name(title))
    if is_index and are_positions([page.cell(index, place) for index in run[:2]]):
        return heading._replace(column=place)
    return heading


def _text_column(page: Page, rows: range) -> int:
    """The column of text next to the counts, or -1."""

    def holds_names(column: int) -> bool:
        cells = [page.cell(row, column) for row in rows]
        texts = sum(is_text(cell) or cell == "-" for cell in cells)
        return 2 * texts > len(rows) and any(map(is_text, cells))

    first_count = min(page.places(row)[0] for row in rows)
    columns = [*range(first_count, -1, -1)[:NEARBY], len(page.rows[rows[len(rows) // 2]]) - 1]
    return next(filter(holds_names, columns), -1)


def _is_header(page: Page, heading: Heading, start: int) -> bool:
    """A header has a name over most counts, where a title is short or has a title's words."""
    header = heading.header
    places = [place for place in page.places(start) if place != heading.column]
    names = [header[place] for place in places if place < len(header) and header[place]]
    if page.sheet.spaced:
        # Class names have one letter case, where "Best run" has two.
        is_phrase = re.fullmatch(r"[A-Z][a-z]++(?: [a-z]++)++", " ".join(header))
        is_apart = start in page.after_gap and start + 1 not in page.after_gap
        if len(header) != len(page.rows[start]) or any(map(is_number, names)):
            return False
        if heading.column < 0 and (is_phrase or is_apart):
            return False
    return len(set(names)) > 1 and 2 * len(names) > len(places) and not is_title(names)


def _body(page: Page, heading: Heading) -> list[int]:
    """The rows of counts. One that the header names may come after a note or a page break."""
    top, header, column = heading
    body: list[int] = []
    awaited, last = set(map(key_of, heading.names)), top
    for index in range(top + 1, len(page.rows)):
        row, key = page.rows[index], key_of(page.cell(index, column))
        if index - last > NEARBY or (header and row == page.rows[top]):
            break
        # A class with no cases may have only empty cells.
        is_empty = not page.numbers(index) and len(row) >= len(header) > 2 > sum(map(is_text, row))
        if key in awaited and (page.numbers(index) or is_empty):
            awaited.remove(key)
        elif not page.numbers(index) or (body and not _goes_on(page, index, column, body)):
            continue
        body.append(last := index)
    return body or [top]


def _goes_on(page: Page, index: int, column: int, body: list[int]) -> bool:
    """Whether a row with numbers belongs to the table above it, though no header names it."""
    label, is_apart = page.cell(index, column), index in page.after_gap
    if index > body[-1] + 1 or page.numbers(index) <= is_value(label):
        return False
    if column < 0 and _is_note(page, index, body[-1]):
        return False
    # A header of numbered classes may follow a title or a named table, but not bare counts.
    follows_title = len(body) < 3 and any(map(is_text, page.rows[index - 1][:NEARBY]))
    may_be_header = is_apart or follows_title or (column >= 0 and not label)
    if may_be_header and _matches(page, index, index + 1, []):
        return False
    if not is_apart:
        return True
    # One more row after a blank line is the table's own; two are another table.
    is_alone = index + 1 in page.after_gap or not page.numbers(index + 1)
    is_alike = len(page.rows[index]) == len(page.rows[body[0]]) and page.numbers(index) > 1
    is_short = len(body) < len(page.places(body[0])) - is_value(label)
    return (is_alike or column < 0) and (is_alone or is_short or is_total(label))


def _is_note(page: Page, index: int, neighbour: int) -> bool:
    """Whether a row is text, such as "Fold 3", and no row of counts with a slip in it."""
    row, other = (list(filter(None, page.rows[at])) for at in (index, neighbour))
    signs = (page.numbers(index) == 1, len(row) != len(other), not _is_word(other[0]))
    return _is_word(row[0]) and sum(signs) > 1


def _is_word(cell: str) -> bool:
    """Text that is no slip of the finger, as 4O and x may be."""
    return is_text(cell) and len(cell) > 1 and not cell[0].isdecimal()


def _continues(parts: list[Table], row_names: list[str], column_names: list[str]) -> bool:
    return (
        bool(parts)
        and any(row_names)
        and any(column_names)
        and names_of(parts[0].rows) == row_names
        and sum(map(is_metric, column_names)) < 2
        and all(
            set(filter(None, column_names)).isdisjoint(names_of(part.columns))
            for part in (parts[0], parts[-1])
        )
    )


def _joined(parts: list[Table]) -> Table:
    if len(parts) == 1:
        return parts[0]
    grid: list[Cells] = [[] for _ in parts[0].grid]
    columns: list[Line] = []
    for part in parts:
        columns += [Line(line.name, len(grid[0]) + line.position) for line in part.columns]
        for row, more in zip(grid, part.grid, strict=True):
            row += more
    return parts[0]._replace(grid=grid, columns=columns)
