"""Sequences whose items are made as they are read, since a matrix may have 25 million cells."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import Any

from pycore.packed import FEW_CELLS


class Lazy(Sequence[Any]):
    """`item(index)` for each index below `length`."""

    def __init__(self, item: Callable[[int], Any], length: int) -> None:
        self._item = item
        self._indices = range(length)

    def __len__(self) -> int:
        return len(self._indices)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return list(map(self._item, self._indices[index]))
        return self._item(self._indices[index])


class _Joined(Lazy):
    def __init__(self, part: Callable[[int], Iterable[Any]], lengths: Sequence[int]) -> None:
        starts = [0, *accumulate(lengths)]

        def item(index: int) -> Any:
            number = bisect_right(starts, index) - 1
            return next(islice(part(number), index - starts[number], None))

        super().__init__(item, starts[-1])
        self._part = part
        self._numbers = range(len(lengths))

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(map(self._part, self._numbers))


def joined(part: Callable[[int], Iterable[Any]], lengths: Sequence[int]) -> Sequence[Any]:
    """The items of `part(0)`, `part(1)` and so on, which have the given lengths."""
    if sum(lengths) > FEW_CELLS:
        return _Joined(part, lengths)
    return list(chain.from_iterable(map(part, range(len(lengths)))))
