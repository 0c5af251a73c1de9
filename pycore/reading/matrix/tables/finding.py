"""Find a sheet's tables: each is a run of rows with counts, under a header if it has one."""

from pycore.reading.matrix.tables.cells import is_text, is_value
from pycore.reading.matrix.tables.headings import (
    Heading,
    agreement,
    headings_at,
    labels_under,
    likeliest,
)
from pycore.reading.matrix.tables.layout import table_of
from pycore.reading.matrix.tables.model import ABSENT, NEARBY, Cells, Line, Sheet, Table, names_of
from pycore.reading.matrix.tables.page import Page
from pycore.reading.matrix.tables.words import is_margin, is_metric, is_size, is_total, key_of
from pycore.work import Work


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
        if _continues(before, *table.names):
            before.append(table)
        else:
            groups.append([table])
        start = floor = max(start, body[-1]) + 1
    return [_joined(parts) for parts in groups]


def _heading(page: Page, start: int, floor: int, before: list[Table]) -> Heading | None:
    """Where the table that starts here has its names; None if this row starts no table."""

    def score(way: Heading) -> int:
        # The last part of a wrapped printout may have no class, but only the totals.
        is_alike = before and page.cell(way.first, way.column) == before[0].rows[0].name
        may_continue = is_alike and way.column >= 0 and way.header is page.rows[way.top]
        return agreement(page, way) or bool(
            may_continue and _continues(before, list(labels_under(page, way)), way.names)
        )

    tops = range(start, max(floor, start - NEARBY) - 1, -1)
    # Whatever is above the last row with numbers was tried for that row.
    untried = next((place for place, top in enumerate(tops[1:], 2) if page.numbers(top)), None)
    ways = [way for top in tops[:untried] for way in headings_at(page, top)]
    if any(scores := list(map(score, ways))):
        return ways[scores.index(max(scores))]
    is_followed = page.numbers(start + 1) and start + 1 not in page.after_gap
    if page.is_note(start, start + 1) or (page.numbers(start) == 1 and not is_followed):
        return None
    ways = [way for top in tops if page.numbers(start + 1) for way in headings_at(page, top)]
    return likeliest(page, ways, start)


def _body(page: Page, heading: Heading) -> list[int]:
    """The rows of counts. One that the header names may come after a note or a page break."""
    top, header, column, _ = heading
    body: list[int] = []
    awaited = {key_of(name) for name in heading.names if not is_margin(name)}
    for index in range(top + 1, len(page.rows)):
        row, last = page.rows[index], body[-1] if body else top
        if index - last > NEARBY or (header and row == page.rows[top]):
            break
        key = key_of(page.cell(index, column))
        # A class's row may have only empty cells, or words, which must not pass for zeros.
        if key in awaited and (page.numbers(index) or len(row) >= len(header) > 2):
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
    if not (heading.header and column >= 0) and page.is_note(index, body[-1]):
        return False
    # A header of numbered classes may follow a title or a named table, but not bare counts.
    follows_title = len(body) < 3 and any(map(is_text, page.rows[index - 1][:NEARBY]))
    may_be_header = is_apart or follows_title or (column >= 0 and not label)
    if may_be_header and any(agreement(page, way) for way in headings_at(page, index)):
        return False
    if not is_apart:
        return True
    # One more row after a blank line is the table's own; two are another table.
    is_double_spaced = page.after_gap.issuperset([index + 1, *body[1:2]])
    is_alone = is_double_spaced or page.numbers(index + 1) < 2
    is_alike = len(page.rows[index]) == len(page.rows[body[0]]) and page.numbers(index) > 1
    is_short = len(body) < len(page.places(body[0])) - is_value(label)
    return (is_alike or column < 0) and (is_alone or is_short or is_total(label))


def _continues(parts: list[Table], rows: Cells, columns: Cells) -> bool:
    """Whether a table has the rows of the one before it, or its classes, over other columns."""
    if not (parts and any(rows) and any(columns)) or sum(map(is_metric, columns)) > 1:
        return False
    known, named = names_of(parts[0].rows), set(filter(None, columns))
    first = names_of(parts[0].columns)
    if set(first).isdisjoint(known) and any(is_metric(name) or is_size(name) for name in first):
        return False  # Figures for each class are a table of their own.
    is_new = all(named.isdisjoint(names_of(part.columns)) for part in (parts[0], parts[-1]))
    has_rows = known == rows[: len(known)] or (known[0] == rows[0] and not named.isdisjoint(known))
    return is_new and has_rows


def _joined(parts: list[Table]) -> Table:
    """The parts side by side. A row that one of them lacks comes out short, and is refused."""
    table, *others = parts
    grid, columns = [list(row) for row in table.grid] if others else table.grid, [*table.columns]
    for part in others:
        columns += [Line(line.name, len(grid[0]) + line.position) for line in part.columns]
        cells = dict(zip(names_of(part.rows), part.grid, strict=True))
        for row, name in zip(grid, names_of(table.rows), strict=True):
            row += cells.get(name) or [ABSENT] * len(part.grid[0])
    return table._replace(grid=grid, columns=columns)
