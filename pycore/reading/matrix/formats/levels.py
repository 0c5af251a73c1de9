"""The names of a pandas MultiIndex in JSON: "('Actual', 'cat')", or lists under "index"."""

import re
from typing import Any

from pycore.errors import InputError
from pycore.reading.axis_words import axis_of

_LEVEL = r"'([^']*+)'|([-\w.]++)"


def without_levels(value: Any) -> Any:
    """Counts by pair of classes, as groupby and Counter give them, become objects in an object."""
    if not isinstance(value, dict):
        return value
    index, data = value.get("index"), value.get("data")
    if isinstance(index, list) and isinstance(data, list):
        if isinstance(columns := value.get("columns"), list):
            return value | {"index": level_names(index), "columns": level_names(columns)}
        pairs = list(zip(map(_levels, index), data, strict=False))
    else:
        pairs = [(_levels(key), count) for key, count in value.items()]
    if not pairs or any(len(key) != 2 or isinstance(count, dict | list) for key, count in pairs):
        return value
    rows: dict[str, dict[str, Any]] = {}
    for (row, column), count in pairs:
        rows.setdefault(row, {})[column] = count
    return rows


def level_names(names: list[Any]) -> list[Any]:
    """The last level's names, each with the word above it if that names an axis."""
    levels = list(map(_levels, names))
    if all(len(name) < 2 for name in levels):
        return names
    if len({tuple(name[:-1]) for name in levels}) > 1:
        raise InputError(
            "This JSON is of a table with a MultiIndex, whose names have several levels. Save a "
            "table with one level of classes on each side, or one row for each pair of classes."
        )
    axis = axis_of(" ".join(levels[0][:-1]))
    return [f"{axis} {name[-1]}" if axis else name[-1] for name in levels]


def _levels(name: Any) -> list[str]:
    if isinstance(name, list) and name:
        return list(map(str, name))
    text = str(name)
    if text[:1] == "(" and re.fullmatch(rf"\((?:(?:{_LEVEL}), )++(?:{_LEVEL})\)", text):
        return [quoted or bare for quoted, bare in re.findall(_LEVEL, text)]
    return [text]
