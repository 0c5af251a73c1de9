"""A JSON object or Python literal that holds a table, in any of the shapes that pandas writes."""

import re
from collections.abc import Mapping
from functools import partial
from itertools import chain
from typing import Any

from pycore.data.cells import text_of
from pycore.data.source import Source
from pycore.reading.sources.columns import columns_source, of_one_length
from pycore.reading.sources.headers import is_named
from pycore.reading.sources.literals import BEFORE_JSON, as_json
from pycore.reading.sources.long_json import Long, parsing, parts_of, values_of, walking
from pycore.reading.sources.records import RecordsSource
from pycore.reading.sources.samples import sample_size
from pycore.reading.sources.sheets import chosen_sheet
from pycore.reading.text import Text
from pycore.work import Work


def document_in(text: Text, sheet: str | None) -> Work[Source | None]:
    whole = as_json(re.sub(BEFORE_JSON, "", (yield from text.whole()), count=1))
    try:
        document, end = yield from parsing(whole, 0)
    except ValueError:
        return None
    return None if whole[end:].strip(" \t\n`;") else (yield from _table_in(document, sheet))


def _table_in(document: Any, sheet: str | None) -> Work[Source | None]:
    if not isinstance(document, dict):
        return (yield from _rows(document))
    members = {k: v for k, v in document.items() if isinstance(v, list | dict | Long) and len(v)}
    if "data" in members and isinstance(members.get("columns"), list):
        return (yield from _rows(members["data"], list(map(text_of, members["columns"]))))
    columns = {key: value for key, value in members.items() if not _holds_objects(value)}
    if is_named(list(columns)):
        return (yield from _columns(columns))
    if tables := [
        key for key, value in members.items() if not key.isdecimal() and _is_table(value)
    ]:
        return (yield from _table_in(members[chosen_sheet(tables, sheet, "table")], None))
    lists = [value for key, value in members.items() if not (key in columns or _is_object(value))]
    if len(lists) == 1:
        return (yield from _rows(lists[0]))
    if not members or not all(map(_is_object, members.values())):
        return (yield from _columns(columns))
    if len(members) == 1:
        return (yield from _table_in(next(iter(members.values())), sheet))
    # pandas writes {column: {row: value}} or {row: {column: value}}. Rows have numbers.
    first = next(parts_of(next(iter(members.values()))))
    if all(map(str.isdecimal, first)):
        return (yield from _columns(columns))
    return (yield from _rows(members))


def _rows(container: Any, titles: list[str] | None = None) -> Work[Source | None]:
    first = _first(container)
    if not first or not isinstance(first[0], list | dict) or not first[0]:
        return None
    source = RecordsSource(
        partial(walking, container), first, titles if isinstance(first[0], list) else None
    )
    yield from source.noting_keys()
    return source


def _columns(members: Mapping[str, Any]) -> Work[Source | None]:
    """Columns that are keyed by row are matched by key."""
    lists = {key: column for key, column in members.items() if not _is_object(column)}
    columns = of_one_length(lists) if lists else members
    if len(columns) < 2:
        return None
    values: dict[str, list[Any]] = {key: [] for key in columns}
    for key, column in columns.items():
        yield from walking(column, partial(_extend, values[key], {}))
    keyed = {} if lists else {key: _keys(column) for key, column in columns.items()}
    if len(set(keyed.values())) > 1 or re.search(r"[^\d\0]", next(iter(keyed.values()), "")):
        rows = dict.fromkeys(chain.from_iterable(keys.split("\0") for keys in keyed.values()))
        for key, keys in keyed.items():
            by_row = dict(zip(keys.split("\0"), values[key], strict=False))
            values[key] = list(map(by_row.get, rows))
        values = {"": list(rows)} | values
    return columns_source(list(values), list(values.values()), typed=True)


def _extend(column: list[Any], shared: dict[str, str], values: list[Any]) -> None:
    """Equal texts share their memory."""
    column += [shared.setdefault(v, v) if type(v) is str else v for v in values]


def _keys(column: Any) -> str:
    return "\0".join("\0".join(part) for part in parts_of(column))


def _first(container: Any) -> list[Any]:
    first: list[Any] = []
    for part in parts_of(container):
        first += values_of(part)
        if len(first) >= sample_size(
            len(first[0]) if first and isinstance(first[0], list | dict) else 1
        ):
            break
    return first


def _is_object(container: Any) -> bool:
    return container.is_object if isinstance(container, Long) else isinstance(container, dict)


def _is_table(container: Any) -> bool:
    """Whether its records, or its lists, are named as the actual classes and a model's."""
    if not _is_object(container):
        return _holds_objects(container) and is_named(list(_first(container)[0]))
    members = container.items() if isinstance(container, dict) else ()
    return is_named([key for key, value in members if isinstance(value, list | Long)])


def _holds_objects(container: Any) -> bool:
    first = values_of(next(parts_of(container)))[0]
    return isinstance(first, dict | Long) and _is_object(first)
