"""The cells off a matrix's diagonal, laid out so that passes over them run in C."""

import sys
from array import array
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from itertools import compress
from operator import itemgetter, mul
from typing import Any, NamedTuple, overload

from pycore.packed import PackedRow, Store, spread, tightly

# Packing pays for a matrix that has this many errors and is at least an eighth full.
_WORTH_PACKING = 2000
# The array types that a field of a packed row may have, with their bits, narrowest first.
_FIELD_BITS = {"I": 32, "Q": 64}
_SMALLEST_PIECE_BITS = 14


class SparseRow(NamedTuple):
    counts: Sequence[int]
    # From a list with an item for each column, the items that go with `counts`.
    pick: Callable[[Sequence[Any]], Iterable[Any]]


class OffDiagonal:
    def __init__(self, rows: Sequence[Mapping[int, int]]) -> None:
        self.size = len(rows)
        self._whole_rows = rows
        self._store, self.rows, self.columns = tightly(self._laid_out, sum(map(len, rows)))
        self.column_totals: list[int] = list(map(sum, self.columns))
        self.cell_count = sum(map(len, self.columns))

    def _laid_out(self, store: Store) -> tuple[Store, list[SparseRow], list[Sequence[int]]]:
        rows = [self._row(index, store) for index in range(self.size)]
        columns = [store() for _ in rows]
        append = type(columns[0]).append
        for counts, pick in rows:
            deque(map(append, pick(columns), counts), maxlen=0)
        return store, rows, columns

    def _row(self, index: int, store: Store) -> SparseRow:
        if isinstance(self._whole_rows[index], PackedRow):
            # It has no list of its columns, and one would be many times its size.
            line = self._line(index)
            is_filled = bytes(map(bool, line))
            return SparseRow(store(filter(None, line)), partial(compress, selectors=is_filled))
        others = dict(self._whole_rows[index])
        others.pop(index, None)
        return SparseRow(store(others.values()), picker(list(others)))

    def _line(self, index: int) -> list[int]:
        """A row's count in every column, with 0 on the diagonal."""
        line = spread(self._whole_rows[index], self.size)
        line[index] = 0
        return line

    def strays(self, power: int) -> list[int]:
        """For each row i, the sum of count · |i − j| ** power."""
        ramp = [abs(distance) ** power for distance in range(1 - self.size, self.size)]
        return [
            dot(counts, pick(ramp[self.size - 1 - index :])) if counts else 0
            for index, (counts, pick) in enumerate(self.rows)
        ]

    @cached_property
    def pairs(self) -> tuple[Sequence[int], Sequence[int]]:
        """The cells above the diagonal and their mirror images, zeros included."""
        size, cells, above, below = self.size, self._store(), self._store(), self._store()
        for index in range(size):
            cells.extend(self._line(index))
        for index in range(size):
            own = index * size + index
            above += cells[own + 1 : own + size - index]
            below += cells[own + size :: size]
        return above, below

    def in_every_pair(self) -> bool:
        """Whether each pair of classes was confused one way or the other."""
        pair_count = self.size * (self.size - 1) // 2
        if not pair_count <= self.cell_count < 2 * pair_count:
            return self.cell_count >= pair_count
        rows, everything = self._whole_rows, set(range(self.size))
        return all(
            index in rows[other] or index == other
            for index, row in enumerate(rows)
            for other in everything.difference(row)
        )

    def crossed(self, by_row: Sequence[int], by_column: Sequence[int]) -> int:
        """The sum over the cells of count · by_row[i] · by_column[j]."""
        if not any(by_column):
            return 0
        is_dense = self.cell_count >= max(_WORTH_PACKING, self.size**2 // 8)
        if not (is_dense and self._field):
            sums: list[int] = [dot(counts, pick(by_column)) for counts, pick in self.rows]
            return dot(by_row, sums)
        # The factors are made positive and cut into pieces small enough for no field to overflow.
        field, piece_bits = self._field
        length = self.size * _FIELD_BITS[field] // 8
        least: int = min(by_row)
        total: int = least * dot(self.column_totals, by_column)
        for shift in range(0, (max(by_row) - least).bit_length(), piece_bits):
            pieces = [(factor - least >> shift) % (1 << piece_bits) for factor in by_row]
            fields = dot(pieces, self._packed).to_bytes(length, sys.byteorder)
            total += dot(array(field, fields), by_column) << shift
        return total

    def release(self) -> None:
        """Frees the packed rows that `crossed` works on. It makes them again if it needs them."""
        vars(self).pop("_packed", None)

    @cached_property
    def _field(self) -> tuple[str, int] | None:
        """The narrowest type that holds any column's total times a piece, and the piece's bits."""
        taken = max(self.column_totals).bit_length()
        spare = [(field, bits - taken) for field, bits in _FIELD_BITS.items()]
        return next((one for one in spare if one[1] >= _SMALLEST_PIECE_BITS), None)

    @cached_property
    def _packed(self) -> list[int]:
        """Each row as one integer with a field per column, so that one product scales it all."""
        assert self._field
        lines = map(self._line, range(self.size))
        return [int.from_bytes(array(self._field[0], line), sys.byteorder) for line in lines]


@overload
def dot(one: Iterable[int], other: Iterable[int]) -> int: ...
@overload
def dot(one: Iterable[float], other: Iterable[float]) -> float: ...
def dot(one: Iterable[float], other: Iterable[float]) -> float:
    total: float = sum(map(mul, one, other))
    return total


def picker(columns: list[int]) -> Callable[[Sequence[Any]], Sequence[Any]]:
    if len(columns) > 1:
        return itemgetter(*columns)
    return itemgetter(slice(columns[0], columns[0] + 1) if columns else slice(0))
