"""Pasted lists: y_true = [...] and y_pred = [...], as Python, NumPy, R or a person writes them."""

import re
from collections.abc import Iterator, Mapping, Sequence, Sized
from typing import NamedTuple, TypeVar

from pycore.data.cells import is_number
from pycore.data.source import Cell, Source
from pycore.reading.axis_words import ACTUAL, PREDICTED
from pycore.reading.roles.names import SCORE, role_of
from pycore.reading.sources.headers import is_named
from pycore.reading.sources.literals import QUOTED, unescaped, without_scalar_types
from pycore.reading.sources.samples import are_codes, distinct_names
from pycore.reading.text import Text
from pycore.work import Work

Values = TypeVar("Values", bound=Sized)

# An innermost [...], R's c(...) or a tuple. The last may be cut short.
_BRACKETED = (
    rf"\[((?:[^\[\]'\"]++|{QUOTED}|['\"])*+)(?:\]|\Z)"
    rf"|(?:\bc|(?<![\w)]))\(((?:[^()\[\]'\"]++|{QUOTED})*+)(?:\)|\Z)"
)
_NAME_BEFORE = r"([^\W\d][\w. ]{0,60}?)['\"]?\s*(?:=|<-|:)\s*(?:[\w.]+\(\s*)*$"
_NAMED_LINE = r"\s*([^\W\d][\w. ]{0,60}?)\s*(?:=|<-|:)[\s,;]*(.*)"
_FIRST_CELL = r"\s*\"?([^\W\d][\w.]{0,60}(?: [^\W\d][\w.]{0,60}(?=\"?[,;\t]))?)\"?[\s,;]+(.*)"
_MISSING = frozenset({"None", "NA", "nan", "NaN", "null", "np.nan", "pd.NA", "NA_character_"})
_MOST_LISTS = 6
_STEP = 60_000


class Lists(NamedTuple):
    # Empty where a list has no name.
    names: list[str]
    bodies: list[str]


def holds_lists(text: Text) -> bool:
    """Whether the text starts with lists of cases, which the two rows of a matrix are not."""
    head = text.head[:_STEP]
    if (found := find_lists(head)) is None:
        return False
    columns = [[cell or "" for cell in _cells(_items(body[:4_000]), {})] for body in found.bodies]
    if len(columns) == 1:
        # The second list lies beyond the head.
        is_titled = role_of(found.names[0]) in (ACTUAL, PREDICTED, SCORE)
        return len(head) == _STEP and (is_titled or 4 * len(set(columns[0])) < len(columns[0]))
    if len(set(found.names)) == len(found.names) and is_named(found.names):
        return all(columns)
    return len(columns) == 2 and _are_two_lists(*columns)


def lists_in(text: Text) -> Work[Source | None]:
    found = find_lists((yield from text.whole()))
    if found is None or len(found.bodies) < 2 or (len(found.bodies) > 2 and not all(found.names)):
        return None
    columns: list[list[Cell]] = []
    for body in found.bodies:
        columns.append([])
        known: dict[str, Cell] = {}
        for part in _parts(body):
            columns[-1] += _cells(_items(part), known)
            yield len(columns) / len(found.bodies)
    return columns_source(
        found.names, columns, typed=all(_is_quoted(body.strip()[:1] * 2) for body in found.bodies)
    )


def columns_source(
    titles: Sequence[str], columns: Sequence[Sequence[Cell]], *, typed: bool
) -> Source:
    """A column without a name has an empty title."""
    from pycore.data.columns import ColumnsSource

    names = distinct_names(titles)
    untitled = {name for name, title in zip(names, titles, strict=True) if not title}
    source = ColumnsSource(dict(zip(names, columns, strict=True)))
    source.columns = [
        column._replace(titled=column.name not in untitled, typed=typed)
        for column in source.columns
    ]
    return source


def of_one_length(lists: Mapping[str, Values]) -> dict[str, Values]:
    """The lists that have a value for each case, and any of a model's that ought to."""
    named = {name: role for name in lists if (role := role_of(name)) in (ACTUAL, PREDICTED, SCORE)}
    length = max((len(lists[name]) for name in named or lists), default=0)
    kept = {name for name, values in lists.items() if len(values) == length}
    if is_named(list(named)):
        # Beside y_true and y_pred, a short list called "labels" names the classes.
        has_actual = any(named.get(name) == ACTUAL for name in kept)
        kept |= {name for name, role in named.items() if not (role == ACTUAL and has_actual)}
    return {name: values for name, values in lists.items() if name in kept}


def find_lists(text: str) -> Lists | None:
    """The lists, if the text holds nothing else of substance."""
    is_nested = re.match(r"\s*+\[\s*+[\[(]", text)
    return _bracketed_lists(text) or (None if is_nested else _line_lists(text))


def _parts(body: str) -> Iterator[str]:
    """A long list is taken apart a piece at a time, as its items cost many times their text."""
    mark = next((mark for mark in "\t;," if mark in body[:_STEP]), r"\s")
    some_items = rf"(?:(?:[^'\"{mark}]++|{QUOTED}|['\"])*+(?:[{mark}]|\Z)){{1,10000}}+"
    return (part[0] for part in re.finditer(some_items, body) if part[0])


def _items(body: str) -> list[str]:
    """A list's items as they are written, quotes included."""
    body = re.sub(r"[,;]\Z", "", body.strip())
    if "'" in body or '"' in body:
        return re.findall(rf"{QUOTED}|[^\s,;]++(?: [^\s,;'\"]++){{0,9}}+(?=,)|[^\s,;]++", body)
    delimiter = next((mark for mark in "\t;," if mark in body), None)
    return list(map(str.strip, body.split(delimiter))) if body else []


def _cells(items: Sequence[str], known: dict[str, Cell]) -> list[Cell]:
    """Equal items share their memory, through `known`."""
    if len(known) > _STEP:
        known.clear()
    distinct = set(items)
    has_strings = any(map(_is_quoted, distinct))
    known |= {item: _cell(item, has_strings=has_strings) for item in distinct - known.keys()}
    return list(map(known.__getitem__, items))


def _are_two_lists(first: Sequence[str], second: Sequence[str]) -> bool:
    shortest = min(len(first), len(second))
    if len(first) != len(second) and shortest < 8:
        return False
    if all(is_number(item) for item in {*first, *second} if item):
        are_scores = all(item.startswith(("0.", "1.0")) for item in second[:-1])
        return shortest > 3 and are_codes([*first, *([] if are_scores else second)])
    are_words = not any(map(is_number, first))
    is_shared = not set(first).isdisjoint(second) or all(map(is_number, second))
    return are_words and shortest > 2 and len(set(first)) < len(first) and is_shared


def _is_quoted(item: str) -> bool:
    return len(item) > 1 and item[0] == item[-1] and item[0] in "'\""


def _cell(item: str, *, has_strings: bool) -> str | None:
    if _is_quoted(item):
        return unescaped(item)
    # Among bare words, None or NA may be a class; beside strings or numbers it is not.
    if item in _MISSING and (has_strings or item not in ("None", "NA")):
        return None
    return item[:-1] if re.fullmatch(r"-?\d+[.L]", item) else item


def _bracketed_lists(text: str) -> Lists | None:
    text = without_scalar_types(text)
    lists = Lists([], [])
    end = 0
    for match in re.finditer(_BRACKETED, text):
        before = text[end : match.start()]
        if len(lists.names) == _MOST_LISTS or not _is_code(before):
            return None
        name = re.search(_NAME_BEFORE, before[-200:])
        lists.names.append(name[1].strip() if name else "")
        lists.bodies.append(_without_none(match[1] or match[2] or ""))
        end = match.end()
    return lists if lists.names and _is_code(text[end:]) else None


def _is_code(between: str) -> bool:
    """Whether text between lists is only what a program has there, and no rows of a table."""
    return len(between) < 400 and not re.search(r"(?m)^[^#=()\n]*\w\"?[,;\t][^=()\n]*$", between)


def _without_none(body: str) -> str:
    """In brackets, a bare None is Python's."""
    return body if "'" in body or '"' in body else re.sub(r"\bNone\b", "nan", body)


def _line_lists(text: str) -> Lists | None:
    lines = [line for line in text.strip().split("\n", 4 * _MOST_LISTS) if line.strip()]
    lines = [re.sub(r"^\s*\[1\] ", "", line) for line in lines if not line.startswith("```")]
    if not 0 < len(lines) <= _MOST_LISTS:
        return None
    for pattern in (_NAMED_LINE, _FIRST_CELL):
        matches = [match for line in lines if (match := re.fullmatch(pattern, line))]
        lists = Lists([match[1] for match in matches], [match[2] for match in matches])
        if len(matches) == len(lines) and all(map(role_of, lists.names)):
            return lists
    return Lists([""] * len(lines), lines) if len(lines) <= 2 else None
