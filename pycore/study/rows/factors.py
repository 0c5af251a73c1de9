"""Unused columns as groups of rows: categories as they are, and numbers by quartile."""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from math import isnan

from pycore.data.cells import is_filled, is_number, text_of
from pycore.data.counting.numbers import ScoreReader
from pycore.data.counting.rows import Codes
from pycore.data.design import Factor, picked
from pycore.data.source import Batch, Cell, Column
from pycore.study.rows.table import InputTable
from pycore.work import Work, between, each

MOST_COLUMNS = 100
# More distinct values than this are ids or free text.
_MOST_CATEGORIES = 1_000
# So few distinct numbers are codes or grades.
_FEW_NUMBERS = 8
_EMPTY = "(empty)"


class _Categories:
    def __init__(self, column: Column) -> None:
        self._name, self._known, self._codes = column.name, Codes(), array("i")

    def add(self, cells: Sequence[Cell]) -> None:
        if len(self._known.texts) <= _MOST_CATEGORIES:
            self._codes.fromlist(self._known.of(cells))

    def factor(self, rows: Sequence[int]) -> Factor | None:
        texts = self._known.texts
        if len(texts) > min(_MOST_CATEGORIES, len(self._codes) // 2):
            return None
        return Factor(self._name, [text or _EMPTY for text in texts], picked(self._codes, rows))


class _Quartiles:
    def __init__(self, column: Column) -> None:
        self._name, self._reader, self._numbers = column.name, ScoreReader(column), array("d")

    def add(self, cells: Sequence[Cell]) -> None:
        self._numbers += self._reader.read(cells)

    def factor(self, rows: Sequence[int]) -> Factor | None:
        numbers = picked(self._numbers, rows)
        if not (known := sorted(number for number in numbers if not isnan(number))):
            return None
        quartiles = {known[(len(known) - 1) * part // 4] for part in (1, 2, 3)}
        ends = sorted({*quartiles, known[-1]})
        starts = [known[0], *(known[bisect_left(known, True, key=end.__lt__)] for end in ends[:-1])]
        levels = [_span(*pair) for pair in zip(starts, ends, strict=True)]
        codes = [len(ends) if isnan(number) else bisect_left(ends, number) for number in numbers]
        return Factor(self._name, [*levels, _EMPTY], codes)


def _span(start: float, end: float) -> str:
    """With as many digits as tell the two apart."""
    for digits in (4, 8, 17):
        low, high = (
            repr(float(f"{x:.{digits}g}") if x % 1 else x).removesuffix(".0") for x in (start, end)
        )
        if low != high:
            return f"{low} to {high}"
    return low


def finding_factors(table: InputTable, rows: Sequence[int]) -> Work[list[Factor]]:
    """Each with a code for each of the rows at these positions."""
    names = table.unused()[:MOST_COLUMNS]
    places = list(map(table.names.index, names))
    readers = [_reader(table.source.columns[place]) for place in places]

    def take(batch: Batch) -> None:
        for reader, cells in zip(readers, batch.columns, strict=True):
            reader.add(cells)

    if readers:
        yield from between(0, 0.7, table.source.scan(places, take))
    factors = yield from between(0.7, 1, each(lambda reader: reader.factor(rows), readers))
    return [factor for factor in factors if factor]


def _reader(column: Column) -> _Categories | _Quartiles:
    texts = set(filter(is_filled, map(text_of, column.sample)))
    is_measured = len(texts) > _FEW_NUMBERS and all(map(is_number, texts))
    return _Quartiles(column) if is_measured else _Categories(column)
