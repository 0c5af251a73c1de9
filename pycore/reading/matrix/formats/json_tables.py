"""The tables in JSON, or in a Python dict as it prints."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from pycore.data.cells import vocabulary, words_of
from pycore.errors import InputError, quoted
from pycore.reading.matrix.formats.levels import level_names, without_levels
from pycore.reading.matrix.memo import Memo
from pycore.reading.matrix.tables.model import SAMPLE, WIDEST, Rows, Sheet, check_size
from pycore.reading.matrix.tables.words import is_axis_name
from pycore.reading.sources.literals import BEFORE_JSON, as_json
from pycore.work import Work

_NAME_WORDS = vocabulary("labels label classes names categories cats index columns")
# Where pandas keeps the title of each axis.
_AXIS_KEYS = {"index_names": "rows", "column_names": "columns"}
_MOST_SHEETS = 1_000
_MOST_SIBLINGS = 100
_BRACKETS_PER_ROW = 20
_Grid = list[list[Any]]


def parse_json(text: str) -> Any:
    """The value of JSON or a Python literal that has names in it; None for any other text."""
    start = re.match(rf'{BEFORE_JSON}(?=\{{|\[\s*+(?:\{{|\[\s*+"))', text)
    if start is None:
        return None
    # Each empty list takes twenty times its text in memory.
    check_size((text.count("[") + text.count("{")) // _BRACKETS_PER_ROW, text.count(",") // 2)
    document = as_json(text[start.end() :])
    try:
        return json.loads(document, object_pairs_hook=_object, parse_int=Memo(int).__getitem__)
    except InputError:
        raise
    except ValueError:
        if re.compile(r'[\s\[]*+\{\s*+"').match(text, start.end()):
            raise InputError(
                "The JSON is damaged or cut short. Give all of it, or save it again."
            ) from None
        return None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if members.setdefault(key, value) is not value:
            raise InputError(f"The key {quoted(key)} is given twice. Give each its own name.")
    return members


def json_sheets(value: Any) -> Work[list[Sheet]]:
    sheets: list[Sheet] = []
    for grid, context, nested in _grids(value, {}):
        if len(sheets) == _MOST_SHEETS:
            break
        sheets.append(Sheet((yield from _as_text(grid)), context=context, nested=nested))
    return sheets


def _as_text(grid: _Grid) -> Work[Rows]:
    """Each row is emptied once it is copied, so that a large matrix is not held twice."""
    rows = Rows()
    for row in grid:
        rows.add(["null" if value is None else str(value) for value in row])
        row.clear()
        yield len(rows) / len(grid)
    return rows


def _grids(value: Any, siblings: dict[str, Any]) -> Iterator[tuple[_Grid, str, bool]]:
    if not isinstance(value, dict | list):
        return
    if is_pycm := _are_pairs(value) and all(_are_pairs(row) for _, row in value):
        # PyCM saves a matrix as [[actual, [[predicted, count], ...]], ...].
        value = _object([(str(key), _object([(str(k), n) for k, n in row])) for key, row in value])
        siblings = {"rows": "actual"}
    value = without_levels(value)
    members = list(value.values() if isinstance(value, dict) else value)
    if grid := _grid(value, members, siblings):
        is_keyed = isinstance(value, dict) and grid[0] != list(value) and not is_pycm
        yield grid, _context(siblings), is_keyed and isinstance(members[0], dict)
        return
    if isinstance(value, dict):
        # The nearest keys first; those of the objects around may name the classes too.
        nearest = chain(value.items(), (item for item in siblings.items() if item[0] not in value))
        siblings = dict(islice(nearest, _MOST_SIBLINGS))
    for member in members:
        yield from _grids(member, siblings)


def _are_pairs(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(pair, list) and len(pair) == 2 and _is_flat(pair[:1]) for pair in value
    )


def _grid(value: Any, members: list[Any], siblings: dict[str, Any]) -> _Grid | None:
    """The value as rows, if it is a list or object whose members are flat ones."""
    if len(members) < 2:
        return None
    if all(isinstance(member, dict) and _is_flat(member.values()) for member in members):
        keys = list(dict.fromkeys(key for member in members for key in member))
        check_size(len(members), len(members) * len(keys))
        rows = [[member.get(key, "") for key in keys] for member in members]
        keys = level_names(keys)
        if not isinstance(value, dict):
            return [keys, *rows]
        has_names = any(map(is_axis_name, value))
        return (
            _as_columns(value, rows) if has_names else _named(rows, level_names(list(value)), keys)
        )
    if not all(isinstance(member, list) and _is_flat(member) for member in members):
        return None
    if isinstance(value, list):
        return _with_sibling_names(members, siblings)
    return _keyed(value, members)


def _is_flat(values: Any) -> bool:
    return {dict, list}.isdisjoint(map(type, values))


def _keyed(value: dict[str, Any], rows: _Grid) -> _Grid:
    """Lists under keys are rows, but columns if one of them holds the other side's names."""
    has_names = any(map(is_axis_name, value)) or any(
        all(isinstance(cell, str) and not cell.isdecimal() for cell in row) for row in rows
    )
    if has_names and len(set(map(len, rows))) == 1:
        return _as_columns(value, rows)
    return _named(rows, list(value), None)


def _as_columns(value: dict[str, Any], columns: _Grid) -> _Grid:
    return [list(value), *map(list, zip(*columns, strict=True))]


def _named(rows: _Grid, row_names: list[Any] | None, column_names: list[Any] | None) -> _Grid:
    for name, row in zip(row_names or (), rows, strict=False):
        row.insert(0, name)
    return [[""] * bool(row_names) + column_names, *rows] if column_names else rows


def _with_sibling_names(rows: _Grid, siblings: dict[str, Any]) -> _Grid:
    """A list of rows, with the names that stand beside it as "labels", "index" or "columns"."""
    lists = {
        key.lower(): names
        for key, names in siblings.items()
        if isinstance(names, list)
        and len(names) <= WIDEST
        and _is_flat(names)
        and key not in _AXIS_KEYS
        and not _NAME_WORDS.isdisjoint(words_of(key))
    }
    columns = next((names for key, names in lists.items() if key.startswith("col")), None)
    row_keys = [key for key in lists if not key.startswith("col")]
    row_key = max(row_keys, key=lambda key: len(lists[key]) == len(rows), default="")
    names = lists.get(row_key)
    if names is None or len(names) != len(rows) != len(rows[0]):
        return _named(rows, None, columns)
    if len(names) != len(rows):
        raise InputError(
            f"The matrix has {len(rows)} rows, but {quoted(row_key)} has {len(names)} names. "
            "Give one name for each class."
        )
    return _named(rows, names, names if columns is None else columns)


def _context(siblings: dict[str, Any]) -> str:
    """Settings such as "rows": "predicted", and figures, as the lines that a note would have."""
    lines = []
    for key, value in siblings.items():
        values = value[:SAMPLE] if isinstance(value, list) else [value]
        if _is_flat(values):
            name = "positive class" if key.startswith("pos") else _AXIS_KEYS.get(key, key)
            lines.append(f"{name}: {' '.join(map(str, values))}")
    return "\n".join(lines)
