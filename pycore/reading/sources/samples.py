"""What the first cells of a column say about it."""

from collections import Counter
from collections.abc import Sequence

from pycore.data.cells import is_filled, is_number, number_in, value_of
from pycore.data.source import Column
from pycore.reading.roles.sample import Sampled

Row = Sequence[str]

# The rows that decide between a matrix and cases.
HEAD_ROWS = 60
_MOST_ROWS = 300
# Room for titles, a header and a sample.
TOP_ROWS = 330
_FEWEST_ROWS = 12
_MOST_CELLS = 30_000


def sample_size(width: int) -> int:
    """The number of rows in a sample. Wide rows are costly, and a few tell as much as many."""
    return max(_FEWEST_ROWS, min(_MOST_ROWS, _MOST_CELLS // max(width, 1)))


def distinct_names(titles: Row) -> list[str]:
    names = [title or f"Column {number}" for number, title in enumerate(titles, 1)]
    uses = Counter(names)
    return [
        f"{name} (column {number})" if uses[name] > 1 else name
        for number, name in enumerate(names, 1)
    ]


class Sample(Sampled):
    """A column whose first cells are tidy text."""

    def __init__(self, title: str, texts: Sequence[str]) -> None:
        super().__init__(0, Column(title, texts, titled=bool(title)), texts)
        self.title, self.texts = title, texts

    @property
    def is_full(self) -> bool:
        return 2 * sum(map(bool, self.texts)) > len(self.texts)

    def is_like(self, cell: str) -> bool:
        """Whether a cell is plainly of this column."""
        return is_number(cell) if self.is_numeric else value_of(cell) in self.values

    def admits(self, cell: str) -> bool:
        """Whether a cell could be of this column."""
        return not is_filled(cell) or self.is_like(cell) or not (self.is_numeric or is_number(cell))


def samples_of(titles: Row, rows: Sequence[Row]) -> list[Sample]:
    return [
        Sample(title, [row[place] for row in rows if place < len(row)])
        for place, title in enumerate(titles)
    ]


def are_codes(cells: Sequence[str]) -> bool:
    """Whether numbers are codes for classes, such as 0, 1 and 2, and not counts of cases."""
    numbers = {number_in(cell) for cell in set(cells)} - {None}
    if len(cells) >= 40 and 4 * len(numbers) <= len(cells):
        return True
    return len(numbers) < len(cells) and all(
        number is not None and number == int(number) and -1 <= number <= len(numbers) + 1
        for number in numbers
    )
