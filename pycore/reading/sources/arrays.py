"""NumPy's .npy and .npz files, read without NumPy. Nothing is ever unpickled."""

import re
import struct
from array import array
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from math import prod
from typing import Any

from pycore.data.cells import text_of
from pycore.data.source import Source
from pycore.errors import InputError
from pycore.reading.sources.columns import columns_source, of_one_length
from pycore.reading.sources.headers import is_named
from pycore.work import Work, steps

# An array, as its columns.
Columns = list[Sequence[Any]]

_HEADER = (
    r"\{'descr': '([<>|=])([a-zA-Z])(\d*)[^']*', 'fortran_order': (True|False), "
    r"'shape': \(((?:\d{1,18},? ?)*)\)"
)
_CODES = {"b1": "?", "f2": "e", "f4": "f", "f8": "d"} | {
    f"{kind}{size}": code
    for kind, codes in (("i", "bhiq"), ("u", "BHIQ"))
    for size, code in zip((1, 2, 4, 8), codes, strict=True)
}


def reading_array(content: bytes, *, alone: bool) -> Work[Columns]:
    start = 10 if content[6:7] == b"\x01" else 12
    end = start + int.from_bytes(content[8:start], "little")
    header = re.match(_HEADER, content[start:end].decode("latin-1"))
    if header is None or not (header[2] in "US" or header[2] + header[3] in _CODES):
        raise InputError(
            "Only NumPy arrays of numbers, booleans or text can be read. One of Python objects "
            "is a pickle, which could run code. Save it with .astype(str), or as CSV."
        )
    order, kind = ">" if header[1] == ">" else "<", header[2]
    size, data = int(header[3] or 0) * (4 if kind == "U" else 1), memoryview(content)[end:]
    shape = list(map(int, re.findall(r"\d+", header[5])))
    if not size or len(data) != prod(shape) * size:
        raise InputError("The NumPy file is damaged or cut short. Save it again.")
    if len(shape) > 2 or 0 in shape:
        raise InputError(
            f"An array of shape {tuple(shape)} is neither a matrix nor a list of cases. "
            "Save one value, or one row, for each case."
        )
    values = yield from _values(data, order, kind, size)
    length, width = [*shape, 1, 1][:2]
    is_by_column = header[4] == "True"
    # An array that holds both sides has the cases along its longer one.
    if alone and width > length:
        length, width, is_by_column = width, length, not is_by_column
    if is_by_column:
        return [values[place * length : (place + 1) * length] for place in range(width)]
    return [values[place::width] for place in range(width)]


def _values(data: memoryview, order: str, kind: str, size: int) -> Work[Sequence[Any]]:
    """Numbers stay packed, and equal texts share their memory."""
    code = _CODES.get(f"{kind}{size}", f"{size}s")
    encoding = "utf-8" if kind == "S" else "utf-32-be" if order == ">" else "utf-32-le"
    text = lru_cache(2**16)(lambda raw: raw.decode(encoding).rstrip("\0"))
    values: Any = array(code.replace("e", "f")) if kind in "iuf" else []
    for step, share in steps(len(data), size * 2**16):
        items = chain.from_iterable(struct.iter_unpack(order + code, data[step]))
        try:
            values.extend(map(text, items) if kind in "US" else items)
        except UnicodeError:
            raise InputError("The array's text is not UTF-8. Save it as str, not bytes.") from None
        yield share
    return values  # type: ignore[no-any-return]


def matrix_rows(arrays: Mapping[str, Columns]) -> Iterator[list[str]] | None:
    """The cells of one square array, with the names of its classes if another array has them."""
    tables = [columns for columns in arrays.values() if columns[1:]]
    if is_named(list(arrays)) or len(tables) != 1 or len(tables[0]) != len(tables[0][0]):
        return None
    rows = (list(map(text_of, row)) for row in zip(*tables[0], strict=True))
    lists = [columns[0] for columns in arrays.values() if len(columns) == 1 < len(columns[0])]
    if not lists:
        return rows
    if len(lists) > 1 or not len(lists[0]) == len(set(lists[0])) == len(tables[0]):
        return None
    names = list(map(text_of, lists[0]))
    return chain([["", *names]], ([name, *row] for name, row in zip(names, rows, strict=True)))


def arrays_source(arrays: Mapping[str, Columns]) -> Source:
    """An array alone is a table. Among several, one named score has columns score_0, score_1."""
    titles, columns = [], []
    for name in of_one_length({name: parts[0] for name, parts in arrays.items()}):
        title = name if len(arrays) > 1 and not re.fullmatch(r"arr_\d+", name) else ""
        places = range(len(arrays[name]))
        titles += [f"{title}_{place}" if title and places[1:] else title for place in places]
        columns += arrays[name]
    if len(columns) < 2:
        raise InputError(
            "This is one list of values. Save the actual classes and the predictions "
            "together, as in numpy.savez(file, y_true=y_true, y_pred=y_pred)."
        )
    return columns_source(titles, columns, typed=True)
