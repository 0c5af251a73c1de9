"""Counts in a byte or four each, where a list takes up to 40 and a dict 100."""

from array import array
from collections.abc import Callable, ItemsView, Iterator, Mapping, Sequence, ValuesView
from contextlib import suppress
from functools import partial
from itertools import compress
from typing import Any, TypeVar

from pycore.exact import Exact

Count = TypeVar("Count", bound=Exact)
Made = TypeVar("Made")

# Makes something like a list, either empty or from a list or an iterator of counts.
Store = Callable[..., Any]

# So few cells take little room however they are kept, and are quickest to go through in lists.
FEW_CELLS = 2**17
# A row is packed if more than one cell in this many is filled.
_DENSE = 10
_TIGHT_STORES: tuple[Store, ...] = (bytearray, partial(array, "I"))


def tightly(make: Callable[[Store], Made], cells: int) -> Made:
    """What `make` gives with the tightest store that takes its counts, of so many cells in all."""
    for store in _TIGHT_STORES if cells > FEW_CELLS else ():
        with suppress(TypeError, ValueError, OverflowError):
            return make(store)
    return make(list)


def compact(row: dict[int, Count], size: int) -> Mapping[int, Count]:
    """The same cells in the same order, packed where that pays."""
    if size * size > FEW_CELLS and _DENSE * len(row) > size and list(row) == sorted(row):
        return PackedRow(spread(row, size))
    return row


def spread(row: Mapping[int, Count], size: int) -> list[Count]:
    """A row's count in every column, zeros included."""
    if isinstance(row, PackedRow):
        return list(row._counts)
    line: list[Any] = [0] * size
    for column, count in row.items():
        line[column] = count
    return line


class PackedRow(Mapping[int, Count]):
    """The counts that are not zero, by column. `counts` has every column's, already checked."""

    def __init__(self, counts: Sequence[Count]) -> None:
        # A bytearray would take an array for its raw bytes.
        listed: list[Any] = list(counts)
        self.size = len(listed)
        self._counts: Sequence[Count] = tightly(lambda store: store(listed), self.size**2)
        self._filled = self.size - listed.count(0)

    def __getitem__(self, column: int) -> Count:
        if 0 <= column < self.size and (count := self._counts[column]):
            return count
        raise KeyError(column)

    def __iter__(self) -> Iterator[int]:
        return compress(range(self.size), self._counts)

    def __len__(self) -> int:
        return self._filled

    def values(self) -> ValuesView[Count]:
        return _Values(self)

    def items(self) -> ItemsView[int, Count]:
        return _Items(self)


# The views that a Mapping inherits look up every key in turn, which is ten times slower.
class _Values(ValuesView[Count]):
    _mapping: PackedRow[Count]

    def __iter__(self) -> Iterator[Count]:
        return filter(None, self._mapping._counts)


class _Items(ItemsView[int, Count]):
    _mapping: PackedRow[Count]

    def __iter__(self) -> Iterator[tuple[int, Count]]:
        return zip(self._mapping, self._mapping.values(), strict=True)
