"""Lists, NumPy arrays, Series and Arrow arrays as a Source, with none of those libraries loaded."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from pycore.data.source import Batch, Cell, Column
from pycore.errors import InputError, quoted
from pycore.work import STEP, Work, steps

_SAMPLE_ROWS = 300


class ColumnsSource:
    """Values are matched by position. None, NaN and nulls are missing.

    A table of values, such as a 2-D array named "score", becomes score_0, score_1 and so on.
    """

    notes: Sequence[str] = ()
    left_out: Sequence[str] = ()

    def __init__(self, columns: Mapping[Any, Any]) -> None:
        if not columns:
            raise InputError("There are no columns. Give the actual classes and the predictions.")
        _check_indexes(columns)
        flat = [part for name, values in columns.items() for part in _parts(str(name), values)]
        self._values = [_sliceable(values, name) for name, values in flat]
        self.columns = [
            Column(name, _listed(values[:_SAMPLE_ROWS]), typed=True, order=_order(given))
            for (name, given), values in zip(flat, self._values, strict=True)
        ]
        self._check_shape()

    def scan(
        self, columns: Sequence[int], take: Callable[[Batch], None], *, merged: bool = False
    ) -> Work[None]:
        chosen = [self._values[place] for place in columns]
        if merged and (batch := _merged_integers(chosen)):
            take(batch)
            return
        for step, share in steps(len(self._values[0]), min(STEP, 8 * STEP // len(chosen) + 1)):
            take(Batch([_listed(values[step]) for values in chosen]))
            yield share

    def _check_shape(self) -> None:
        names = [column.name for column in self.columns]
        if len(set(names)) < len(names):
            twice = next(name for name in names if names.count(name) > 1)
            raise InputError(f"Two columns are named {quoted(twice)}. Give each its own name.")
        length = len(self._values[0])
        for name, values in zip(names, self._values, strict=True):
            if len(values) != length:
                raise InputError(
                    f"The lists differ in length: {quoted(names[0])} has {length:,} values, but "
                    f"{quoted(name)} has {len(values):,}. Give one value for each case in both."
                )


def _check_indexes(columns: Mapping[Any, Any]) -> None:
    indexes = [
        (name, values.index)
        for name, values in columns.items()
        if hasattr(getattr(values, "index", None), "equals")
    ]
    for name, index in indexes[1:]:
        first, first_index = indexes[0]
        if len(index) == len(first_index) and not index.equals(first_index):
            raise InputError(
                f"{quoted(first)} and {quoted(name)} have different indexes. Pass .to_numpy() of "
                "one to pair them by position, or .reindex() it to pair them by index."
            )


def _parts(name: str, values: Any) -> Iterator[tuple[str, Any]]:
    """The columns of a table of values, or else the values themselves."""
    if hasattr(values, "columns"):
        titles = getattr(values, "column_names", values.columns)
        parts = [(title, values[title]) for title in titles]
    elif getattr(values, "ndim", 1) == 2:
        table = values.toarray() if hasattr(values, "toarray") else values
        across = table.T if _is_array(table) else zip(*table.tolist(), strict=True)
        parts = list(enumerate(across))
    elif _are_rows_of_scores(values):
        parts = list(enumerate(zip(*values, strict=True)))
    else:
        parts = [("", values)]
    if not parts or getattr(values, "ndim", 1) not in (1, 2):
        raise InputError(f"{quoted(name)} must have one value, or one row, for each case.")
    for title, part in parts:
        yield f"{name}_{title}" if len(parts) > 1 else name, part


def _are_rows_of_scores(values: Any) -> bool:
    if not (isinstance(values, list) and values and isinstance(values[0], list | tuple)):
        return False
    width = len(values[0])
    has_floats = any(isinstance(cell, float) for cell in values[0])
    return has_floats and all(isinstance(row, list | tuple) and len(row) == width for row in values)


def _is_array(values: Any) -> bool:
    return (type(values).__module__, type(values).__name__) == ("numpy", "ndarray")


def _sliceable(values: Any, name: str) -> Any:
    """An array stays one, as its values take several times the room in a list."""
    if _is_array(inner := getattr(values, "values", values)):
        return inner
    if isinstance(values, list | tuple | array):
        return values
    for method in ("to_pylist", "to_list", "tolist"):
        if hasattr(values, method):
            return getattr(values, method)()
    if isinstance(values, str | bytes | Mapping | set) or not isinstance(values, Iterable):
        raise InputError(f"{quoted(name)} must be a list with one value for each case.")
    return list(values)


def _listed(values: Any) -> Sequence[Cell]:
    cells: Sequence[Cell] = values.tolist() if _is_array(values) else values
    return cells


def _order(values: Any) -> Sequence[Cell] | None:
    """The categories of an ordered pandas Categorical, or of a Polars Enum."""
    dtype: Any = getattr(values, "dtype", None)
    is_ordered = getattr(dtype, "ordered", type(dtype).__name__ == "Enum")
    return list(dtype.categories) if is_ordered else None


def _merged_integers(arrays: Sequence[Any]) -> Batch | None:
    """Sorts one code for each row, by the arrays' own methods; nothing if they cannot."""
    if not arrays or not all(_is_array(a) and a.dtype.kind in "iu" and len(a) for a in arrays):
        return None
    low, high = min(int(a.min()) for a in arrays), max(int(a.max()) for a in arrays)
    span = high - low + 1
    largest = max(span ** len(arrays), high, -low)
    if largest >= 2**62:
        return None
    first, *others = (a.astype("int32" if largest < 2**30 else "int64") - low for a in arrays)
    for other in others:
        first *= span
        first += other
    first.sort()
    ends = [*(first[1:] != first[:-1]).nonzero()[0].tolist(), len(first) - 1]
    powers = reversed(range(len(arrays)))
    columns = [(first[ends] // span**power % span + low).tolist() for power in powers]
    return Batch(columns, [end - before for before, end in zip([-1, *ends], ends, strict=False)])
