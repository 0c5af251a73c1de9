"""The rows of a source that the user's `where` lets through."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import compress

from pycore.data.cells import natural_key, text_of, value_of
from pycore.data.source import Batch, Cell, Source
from pycore.errors import InputError, quoted
from pycore.wording import listed
from pycore.work import Work

# Some rows' cells, by column.
Cells = Mapping[str, Sequence[Cell]]

_MOST_VALUES_SORTED = 1000


class Codes(dict[Cell, int]):
    """Numbers the distinct texts of a column."""

    def __init__(self) -> None:
        self.texts: list[str] = []

    def __missing__(self, cell: Cell) -> int:
        text = text_of(cell)
        code = self.setdefault(text, len(self.texts))
        if code == len(self.texts):
            self.texts.append(text)
        # No NaN equals another, so they would pile up.
        if text or not isinstance(cell, float):
            self[cell] = code
        return code

    def of(self, cells: Sequence[Cell]) -> list[int]:
        try:
            return list(map(self.__getitem__, cells))
        except TypeError:
            # A list cannot be a key.
            return list(map(self.__getitem__, map(text_of, cells)))


class Rows:
    def __init__(self, source: Source, where: Mapping[str, Sequence[str]]) -> None:
        self.source = source
        self.columns = {column.name: column for column in source.columns}
        self._filters = {name: _Filter(name, values) for name, values in where.items()}
        # The rows that the last scan held back, by reason.
        self.left_out: Counter[str] = Counter()

    def samples(self) -> list[Sequence[Cell]]:
        """Each column's first cells: those in the wanted rows, if any are among them."""
        tests = [test.of(self.columns[name].sample) for name, test in self._filters.items()]
        mask = list(map(all, zip(*tests, strict=True)))
        samples = [column.sample for column in self.source.columns]
        return [list(compress(sample, mask)) for sample in samples] if any(mask) else samples

    def scanning(
        self, names: Iterable[str], take: Callable[[Cells, Sequence[int]], None], *, merged: bool
    ) -> Work[None]:
        """Hand over some columns, a batch at a time, with each row's position.

        With `merged`, equal rows come as one, in any order, with their number instead.
        """
        wanted = {*names, *self._filters}
        places = {name: place for place, name in enumerate(self.columns) if name in wanted}
        size = sum if merged else len
        self.left_out, end = Counter(), 0

        def take_wanted(batch: Batch) -> None:
            nonlocal end
            start, end = end, end + len(batch.columns[0])
            columns, numbers = _merged(batch) if merged else (batch.columns, range(start, end))
            cells = dict(zip(places, columns, strict=True))
            for name, test in self._filters.items():
                mask, before = test.of(cells[name]), size(numbers)
                cells = {name: list(compress(column, mask)) for name, column in cells.items()}
                numbers = list(compress(numbers, mask))
                self.left_out[f"another {name}"] += before - size(numbers)
            take(cells, numbers)

        yield from self.source.scan(list(places.values()), take_wanted, merged=merged)
        self.left_out.update(self.source.left_out)
        for test in self._filters.values():
            test.check_met()


class _Filter:
    def __init__(self, name: str, values: Sequence[str]) -> None:
        self._name = name
        self._wanted = {value_of(text_of(value)): value for value in values}
        self._known = Codes()
        self._passes: list[bool] = []

    def of(self, cells: Sequence[Cell]) -> list[bool]:
        codes = self._known.of(cells)
        new = self._known.texts[len(self._passes) :]
        self._passes += [value_of(text) in self._wanted for text in new]
        return list(map(self._passes.__getitem__, codes))

    def check_met(self) -> None:
        texts = self._known.texts
        met = set(map(value_of, compress(texts, self._passes)))
        if texts and (absent := [given for key, given in self._wanted.items() if key not in met]):
            raise InputError(
                f"No row has {listed(absent, 'or')} in {quoted(self._name)}. "
                f"It holds {listed(sorted(texts[:_MOST_VALUES_SORTED], key=natural_key))}.",
                field="where",
            )


def _merged(batch: Batch) -> tuple[Sequence[Sequence[Cell]], Sequence[int]]:
    if batch.repeats is not None:
        return batch.columns, batch.repeats
    try:
        rows = Counter(zip(*batch.columns, strict=True))
    except TypeError:
        rows = Counter(zip(*(map(text_of, cells) for cells in batch.columns), strict=True))
    return list(zip(*rows, strict=True)) or batch.columns, list(rows.values())
