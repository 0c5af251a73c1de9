"""Cut a table out of its page: its rows and columns with their names, and the titles around it."""

from pycore.reading.matrix.tables.cells import is_text, is_value
from pycore.reading.matrix.tables.headings import Heading
from pycore.reading.matrix.tables.model import ABSENT, NEARBY, Cells, Line, Table, Titles, padded
from pycore.reading.matrix.tables.page import Page
from pycore.reading.matrix.tables.words import key_of, title_axis


def table_of(page: Page, heading: Heading, body: list[int], floor: int) -> Table:
    """Rows before `floor` belong to another table."""
    header, *grid = padded([heading.header, *(page.rows[row] for row in body)], ABSENT)
    header = ["" if name == ABSENT else name for name in header]
    labels = [page.cell(row, heading.column) for row in body]
    columns = _columns(header, grid, heading.column, labels)
    labels, title = _without_lead(labels, [column.name for column in columns])
    titles = _titles(page, heading, body, floor, columns[0].position if columns else 0)
    rows = [Line(label, position) for position, label in enumerate(labels)]
    return Table(page.sheet, grid, rows, columns, titles._replace(of_rows=[*titles.of_rows, title]))


def _columns(header: Cells, grid: list[Cells], names_at: int, labels: Cells) -> list[Line]:
    """The columns with anything in them, but for titles on the left and notes on the right."""
    keys = set(map(key_of, filter(None, labels)))
    columns: list[Line] = []
    apart = False
    # Before the names stand titles or row numbers, unless the names are on the right.
    names_first = any(key_of(name) in keys for name in header[names_at + 1 :] if name)
    for position, name in enumerate(header):
        is_class = bool(name) and key_of(name) in keys
        cells = (row[position] for row in grid if row[position] not in ("", ABSENT))
        first = next(cells, None)
        if position == names_at:
            continue
        if not name and first is None:
            apart = apart or (bool(columns) and any(header))
        elif is_class or not (
            apart or (position < names_at and (names_first or not is_value(first or "")))
        ):
            columns.append(Line(name, position))
    return columns


def _without_lead(labels: Cells, names: Cells) -> tuple[Cells, str]:
    """Row names without the axis title before the first, or the word "Count" after each."""
    known = set(names)
    is_crosstab = known.isdisjoint(labels) and labels[0].endswith(" Count")
    if is_crosstab:
        labels = [label.removesuffix(" Count").rstrip() for label in labels]
    if known.isdisjoint(labels) and all(label.endswith(":") for label in labels):
        labels = [label.removesuffix(":") for label in labels]
    strays = [index for index, label in enumerate(labels) if label not in known and " " in label]
    spare = known.difference(labels)
    if strays and len(spare) < len(known):
        words = labels[strays[0]].split(" ", NEARBY)
        for count in range(1, len(words)):
            title, name = " ".join(words[:count]), " ".join(words[count:]).strip()
            if name in spare and (is_crosstab or title_axis(title)):
                labels[strays[0]] = name
                return labels, title
    return labels, ""


def _titles(page: Page, heading: Heading, body: list[int], floor: int, first_count: int) -> Titles:
    """Text over or under the counts titles the columns, and text to their left the rows."""

    def left(index: int) -> Cells:
        return list(filter(None, page.rows[index][:first_count]))

    def right(index: int) -> Cells:
        return list(filter(None, page.rows[index][first_count:]))

    top, header, column, _ = heading
    over = range(top + (not header))[floor:][-NEARBY:]
    skipped = sorted(set(range(len(page.rows))[top + 1 : body[-1] + 2]) - set(body))
    inside = [row for row in skipped if row < body[-1] and not right(row)]
    under = [right(row) for row in skipped if row > body[-1] and not left(row)]
    beside = (page.rows[row][: max(column, 0)][:first_count] for row in body)
    of_rows = [
        *(cell for row in over if right(row) and not page.numbers(row) for cell in left(row)),
        *(cell for row in inside for cell in left(row)),
        *(cell for cells in beside for cell in cells if is_text(cell)),
    ]
    names = {page.cell(row, column) for row in body}
    of_columns = [
        *(cell for row in over for cell in right(row)),
        *(cells[0] for cells in under if len(cells) == 1 and cells[0] not in names),
    ]
    corner = [heading.corner] if column > first_count else header[:first_count]
    above = [cell for row in over[-1:] if not right(row) for cell in left(row) if ": " not in cell]
    lines = [" ".join(left(row) + right(row)) for row in skipped]
    titles = Titles(of_rows, of_columns, " ".join(filter(None, corner)), above, lines)
    # Where the rows' title has a line of its own, the corner holds that of the columns.
    if inside and inside[0] < body[0]:
        return titles._replace(of_columns=[*of_columns, titles.corner], corner="")
    return titles
