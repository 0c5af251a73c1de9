"""What a column's name and first cells suggest."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, islice

from pycore.data.cells import ROWS_TO_TELL, is_filled, is_number, number_in, text_of, value_of
from pycore.data.source import Cell, Column
from pycore.reading.roles.names import FREQUENCY, IDENTIFIER, Meaning, meaning_of

# A table of thousands of probabilities is judged by its first rows.
_ROWS_OF_NUMBERS = 40
_FAIR_KAPPA = 0.3
# Columns are compared in pairs, which is slow among thousands.
MOST_COMPARED = 100


class Sampled:
    def __init__(self, place: int, column: Column, cells: Sequence[Cell]) -> None:
        self.place, self.name, self.titled = place, column.name, column.titled
        self._cells = cells

    @cached_property
    def meaning(self) -> Meaning:
        return meaning_of(self.name) if self.titled else Meaning()

    @property
    def role(self) -> str | None:
        return self.meaning.role

    @cached_property
    def cells(self) -> list[str]:
        """In a form that compares across columns; empty where a value is missing."""
        texts = list(map(text_of, self._cells))
        values = {text: comparable(text) for text in set(texts)}
        return list(map(values.__getitem__, texts))

    @cached_property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @cached_property
    def values(self) -> set[str]:
        return set(self.filled)

    @cached_property
    def _first(self) -> list[str]:
        return list(islice(filter(is_filled, map(text_of, self._cells)), _ROWS_OF_NUMBERS))

    @property
    def is_empty(self) -> bool:
        return not self._first

    @property
    def has_blanks(self) -> bool:
        return "" in map(text_of, self._cells)

    @cached_property
    def is_numeric(self) -> bool:
        """A stray word does not change what a column is; it is refused when it is read."""
        return sum(map(is_number, self._first)) > 0.7 * len(self._first)

    @cached_property
    def numbers(self) -> list[float]:
        return [_float(text_of(cell)) for cell in self._cells[:_ROWS_OF_NUMBERS]]

    @cached_property
    def is_continuous(self) -> bool:
        texts = chain(self._first, map(text_of, self._cells))
        return self.is_numeric and any(_float(text) % 1 > 0 for text in texts)

    @property
    def is_binary(self) -> bool:
        return self.values <= {"0", "1"} or self.values <= {"no", "yes"}

    @property
    def is_demographic(self) -> bool:
        """A 0/1 feature that is too common to be taken for a class without a word."""
        return self.name.lower().removeprefix("is_") in ("sex", "gender", "male", "female")

    @property
    def repeats(self) -> bool:
        return len(self.values) < len(self.filled)

    @property
    def counts_up(self) -> bool:
        cells = self.cells
        start = int(cells[0]) if cells[0].isdecimal() and len(cells[0]) < 20 else 0
        return cells == [str(start + row) for row in range(len(cells))]

    @cached_property
    def identifies_rows(self) -> bool:
        """By its name, or as a first column that counts the rows or never repeats."""
        if self.role == IDENTIFIER:
            return True
        if self.place or self.is_continuous or self.repeats:
            return False
        is_long = len(self.filled) >= ROWS_TO_TELL
        if self.role == FREQUENCY:
            return self.counts_up and (is_long or not self.meaning.sure)
        return not self.role and (is_long or (self.counts_up and len(self.cells) > 1 + self.titled))

    def fits_any(self, others: Sequence["Sampled"]) -> bool:
        return any(self.fits(other) for other in others[:MOST_COMPARED] if other is not self)

    def fits(self, other: "Sampled") -> bool:
        """Whether it holds the same classes. In a sorted file, a sample has only some of them."""
        own, others = set(self.parts), set(other.parts)
        if self.is_continuous != other.is_continuous or not (shared := own & others):
            return False
        shares = [sum(map(shared.__contains__, c.parts)) / len(c.parts) for c in (self, other)]
        has_one_word = min(len(own), len(others)) == 1 and not self.is_numeric
        return min(shares) > 0.5 or has_one_word or len(own ^ others) == 1

    @cached_property
    def parts(self) -> list[str]:
        """Its values, or the labels in them where they are sets."""
        split = (cell.replace("|", ";").replace(",", ";").split(";") for cell in self.filled)
        return [part.strip("[]'\" ") for parts in split for part in parts]

    def is_partner_of(self, other: "Sampled") -> bool:
        """Whether it is no chance that it holds the other's classes.

        Any feature may hold numbers, or yes and no, so those must also agree better than chance.
        """
        if not (self.is_numeric or self.is_binary):
            return True
        return not self.is_demographic and self.agrees_with(other)

    def agrees_with(self, other: "Sampled") -> bool:
        """Whether the two are equal clearly more often than by chance, going by kappa."""
        rows, own, others = len(self.cells), Counter(self.cells), Counter(other.cells)
        chance = sum(count * others[value] for value, count in own.items()) / rows
        equal = sum(map(str.__eq__, self.cells, other.cells))
        return equal - chance > _FAIR_KAPPA * (rows - chance)

    def says_the_same(self, other: "Sampled") -> bool:
        return are_twins(set(zip(self.cells, other.cells, strict=True)))

    def ranks_the_same(self, other: "Sampled") -> bool:
        ranked = [number for _, number in sorted(zip(self.numbers, other.numbers, strict=True))]
        return ranked == sorted(ranked)

    def separates(self, classes: "Sampled") -> bool:
        """Whether some threshold on these numbers gives those classes."""
        ranked = [c for _, c in sorted(zip(self.numbers, classes.cells, strict=False)) if c]
        return sum(map(str.__ne__, ranked, ranked[1:])) == 1


Columns = Sequence[Sampled]


def names_of(columns: Columns) -> list[str]:
    return [column.name for column in columns]


def comparable(text: str) -> str:
    return value_of(text) if is_filled(text) else ""


def are_twins(pairs: set[tuple[str, ...]]) -> bool:
    """Whether two columns with these pairs of cells are equal, or one is a code for the other."""
    first, second = ({pair[side] for pair in pairs} for side in (0, 1))
    if first & second - {""}:
        return all(own == other for own, other in pairs)
    return len(pairs) == len(first) == len(second)


def add_up_to_one(columns: Columns) -> bool:
    sums = [sum(row) for row in zip(*(column.numbers for column in columns), strict=True)]
    return 10 * sum(abs(total - 1) < 0.03 for total in sums) > 8 * len(sums)


def rows_repeat(columns: Columns) -> bool:
    rows = [row for row in zip(*(column.cells for column in columns), strict=True) if all(row)]
    return len(set(rows)) < len(rows)


def _float(text: str) -> float:
    plain = text.replace(",", ".")
    try:
        return float(plain)
    except ValueError:
        return float(number_in(plain.rstrip("% ")) or 0) / (100 if "%" in text else 1)
