"""The cells of HTML tables."""

import re
from html.parser import HTMLParser

from pycore import limits
from pycore.data.cells import tidy
from pycore.errors import InputError
from pycore.reading.matrix.formats.lines import context_of
from pycore.reading.matrix.tables.model import WIDEST, Cells, Rows, Sheet, check_size
from pycore.reading.nesting import too_deep
from pycore.work import Work

_STEP = 100_000
# A page may be long, but one with this many tags and no cell among them is not about a table.
_MOST_TAGS_BETWEEN_CELLS = 200_000
_LINE_BREAKS = frozenset(("br", "p", "div", "li", "caption", "h1", "h2", "h3", "h4"))


def html_sheets(text: str) -> Work[list[Sheet]]:
    if "<small>shape: (" in text:
        # Polars prints the type of each column under its name.
        text = re.sub(r"<tr>(?:<td>[^<]*+</td>)++</tr>(?=</thead>)", "", text)
    parser = _Parser()
    for start in range(0, len(text), _STEP):
        yield start / len(text)
        try:
            parser.feed(text[start : start + _STEP])
        except AssertionError:  # How the parser reports a declaration that it does not know.
            raise InputError("The HTML is damaged. Copy the table from the page instead.") from None
        if len(parser.rawdata) > 10 * limits.LINE_BYTES:
            raise InputError("The HTML has a tag that never ends. Copy only the table.")
        if parser.tags_since_cell > _MOST_TAGS_BETWEEN_CELLS:
            raise InputError(
                f"The HTML has more than the limit of {_MOST_TAGS_BETWEEN_CELLS:,} tags in a row "
                "without a table cell. Copy only the table."
            )
    if parser.open:
        raise InputError("The HTML table is cut short. Give all of it, up to </table>.")
    context = context_of("".join(parser.outside))
    return [Sheet(rows, ".", spreadsheet=True, context=context) for rows in parser.tables]


class _Table:
    def __init__(self) -> None:
        self.rows = Rows(tidy)
        self.text: list[str] | None = None
        self._row: Cells = []
        self._width = 1
        # For each column, the first row that no cell above reaches down to.
        self._free_from: dict[int, int] = {}

    def start_cell(self, width: int, height: int) -> None:
        self.end_cell()
        while self._free_from.get(len(self._row), 0) > len(self.rows):
            self._row.append("")
        if height > 1:
            columns = range(len(self._row), len(self._row) + width)
            self._free_from |= dict.fromkeys(columns, len(self.rows) + height)
        self.text, self._width = [], width

    def end_cell(self) -> None:
        if self.text is not None:
            self._row += ["".join(self.text), *[""] * (self._width - 1)]
            check_size(0, len(self._row) * WIDEST)
        self.text = None

    def end_row(self) -> None:
        self.end_cell()
        if self._row:
            self.rows.add(self._row)
        self._row = []


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[Rows] = []
        self.open: list[_Table] = []
        self.outside: list[str] = []
        self.tags_since_cell = 0
        self._hidden = False
        self._cells = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._hidden = tag in ("script", "style")
        self.tags_since_cell = 0 if tag in ("td", "th") else self.tags_since_cell + 1
        if tag == "table":
            self.open.append(_Table())
            if len(self.open) > limits.NESTING:
                raise too_deep()
        elif self.open and tag in ("td", "th"):
            given = dict(attrs)
            width = _span(given.get("colspan"))
            self.open[-1].start_cell(width, _span(given.get("rowspan")))
            self._cells += width
            check_size(len(self.tables), self._cells)
        elif self.open and tag == "tr":
            self.open[-1].end_row()
        elif tag in _LINE_BREAKS:
            self.handle_data("\n")

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        if self.open and tag in ("td", "th"):
            self.open[-1].end_cell()
        elif self.open and tag == "table":
            self.open[-1].end_row()
            self.tables.append(self.open.pop().rows)
        elif tag in _LINE_BREAKS:
            self.handle_data("\n")

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            cell = self.open[-1].text if self.open else None
            (self.outside if cell is None else cell).append(data)


def _span(value: str | None) -> int:
    return max(int(value), 1) if value and value.isdecimal() and len(value) < 5 else 1
