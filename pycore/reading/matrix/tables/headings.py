"""Where a table has its names: each header row and column of names is tried, and the best taken."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from pycore.reading.matrix.tables.cells import is_number, is_text, is_value
from pycore.reading.matrix.tables.model import NEARBY, SAMPLE, WIDEST, Cells
from pycore.reading.matrix.tables.page import Page
from pycore.reading.matrix.tables.words import (
    are_positions,
    is_axis_name,
    is_margin,
    is_sure_title,
    is_title,
    is_total,
    key_of,
    title_axis,
)

# A count, be it mistyped or after a bracket.
_COUNT_LIKE = r"(?:\w*+[\[(]++\s*+)?-?\d\S*+"
_INDEX_TITLES = ("", "index", "Unnamed: 0")


class Heading(NamedTuple):
    """Where a table has its names."""

    # The row after which the counts come. It holds the header, if there is one.
    top: int
    header: Cells
    # The column of the rows' names, or -1.
    column: int
    # The first row with counts.
    first: int

    @property
    def corner(self) -> str:
        return self.header[self.column] if self.header and self.column >= 0 else ""

    @property
    def names(self) -> Cells:
        """A name with a colon starts a list, as in YAML, and heads no column."""
        others = (name for place, name in enumerate(self.header) if place != self.column)
        return [name for name in others if name and name[-1] != ":"]


def headings_at(page: Page, top: int) -> Iterator[Heading]:
    """Each way in which a row could head the counts below it."""
    below = range(top + 1, min(top + 1 + NEARBY, len(page.rows)))
    for first in islice(filter(page.numbers, below), 1):
        header, row = page.rows[top], page.rows[first]
        # It may lack the cell over the names, or the one over the row numbers.
        is_short = header[0] and (len(header) == len(row) - 1 or (row[-1] and not header[-1]))
        is_note = page.numbers(top) == 1 and is_text(header[0])
        for cells in [header, ["", *header]] if is_short and not is_note else [header]:
            yield from (Heading(top, cells, c, first) for c in _name_columns(row) if c < len(cells))


def _name_columns(row: Cells) -> list[int]:
    """Numbered classes look like counts, so the first few columns are always tried."""
    margin = next(place for place, cell in enumerate(row) if cell)
    texts = (place for place, cell in enumerate(row[: margin + 3 * NEARBY]) if is_text(cell))
    last = [len(row) - 1] if is_text(row[-1]) else []
    return [*sorted({*range(margin + 3)[-4:], *texts}, reverse=True), *last, -1]


def agreement(page: Page, heading: Heading) -> int:
    """A score for the names on both sides, of which words say most; 0 if it may be chance."""
    corner, names = heading.corner, heading.names
    if heading.column < 0 or not names or is_value(corner) or re.fullmatch(_COUNT_LIKE, corner):
        return 0
    # In a list of names with one number each, every line is tried as a header.
    is_list = page.numbers(heading.top) == page.numbers(heading.first) == 1
    labels = list(islice(labels_under(page, heading), SAMPLE if is_list else None))
    shared = set(map(key_of, names)) & {key_of(name) for name in labels if not is_total(name)}
    if not shared:
        return 0
    fewest = min(sum(not is_margin(name) for name in side if name) for side in (labels, names))
    if not all(map(is_number, shared)):
        # A class in the corner shows that the header stands one place too far left.
        is_sound = corner in ("", *names) or corner not in labels or is_sure_title(corner)
    elif is_total(corner) or (is_number(key_of(corner)) and shared.isdisjoint(names)):
        is_sound = False  # "Total" and "Predicted 0" head counts.
    elif heading.header is not page.rows[heading.top]:
        # Without a corner it looks like a short row of counts, so every number must be a row's,
        # unless they rise as class numbers do, and every row has one of them.
        codes = [name.zfill(9) for name in names if not is_margin(name)]
        needed = fewest if codes == sorted(set(codes)) else len(codes)
        is_sound = len(labels) > 1 and len(shared) == needed
    else:
        # One number is chance, as in "Fold 3", unless it is all that an axis has.
        is_axis = corner in ("", "col_0") or is_sure_title(corner)
        is_sound = len(shared) > 1 or (is_axis and fewest == 1 < len(labels))
    is_enough = is_sound and 2 * len(shared) >= fewest
    return sum(2 if is_number(key) else 4 for key in shared) if is_enough else 0


def labels_under(page: Page, heading: Heading) -> Iterator[str]:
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


def likeliest(page: Page, ways: list[Heading], start: int) -> Heading:
    """The heading of a table whose sides share no names, going by the look of its cells."""
    headed = [way for way in ways if way.top >= start - 3 and _is_header(page, way)]
    bare = [Heading(start - 1, [], column, start) for column in _name_columns(page.rows[start])]
    return max(
        (way for way in headed + bare if way.column < 0 or _names_rows(page, way)),
        key=lambda way: (bool(way.header), way.column >= 0, len(way.names)),
    )


def _names_rows(page: Page, heading: Heading) -> bool:
    """Whether a column beside the counts holds words, or 0, 1, 2… under no class's name."""
    labels, corner = list(islice(labels_under(page, heading), 3)), heading.corner
    places = page.places(heading.first)
    if 2 * sum(is_text(label) or label == "-" for label in labels) > len(labels):
        is_beside = not places[0] < heading.column < places[-1]
        return is_beside and any(map(is_text, labels)) and corner not in filter(None, labels)
    is_untitled = corner in _INDEX_TITLES or is_axis_name(corner)
    is_numbered = heading.column == places[0] and len(labels) > 1 and are_positions(labels[:2])
    has_words = heading.names and not any(map(is_number, heading.names))
    return is_untitled and is_numbered and bool(has_words)


def _is_header(page: Page, heading: Heading) -> bool:
    """Whether most counts have a name over them, and those names make no title."""
    _, header, column, first = heading
    places = [place for place in page.places(first) if place != column]
    names = [header[place] for place in places if place < len(header) and header[place]]
    if any(map(is_number, names)):
        codes = [name for name in names if not is_margin(name)]
        if heading.corner:
            return bool(title_axis(heading.corner)) and are_positions(codes)
        return column >= 0 and all(map(str.isdecimal, codes))
    if page.sheet.spaced:
        # Class names have one letter case, where "Best run" has two.
        is_phrase = re.fullmatch(r"[A-Z][a-z]++(?: [a-z]++)++", " ".join(header))
        is_apart = first in page.after_gap and first + 1 not in page.after_gap
        if len(header) != len(page.rows[first]) or (column < 0 and (is_phrase or is_apart)):
            return False
    return len(set(names)) > 1 and 2 * len(names) > len(places) and not is_title(names)
