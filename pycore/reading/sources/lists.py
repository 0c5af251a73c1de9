"""Pasted lists: y_true = [...] and y_pred = [...], as Python, NumPy, R or a person writes them."""

import re
from collections.abc import Iterator, Sequence

from pycore.data.cells import is_number
from pycore.data.source import Cell, Source
from pycore.errors import InputError, quoted
from pycore.reading.roles.names import SIDES, role_of
from pycore.reading.sources.columns import columns_source, of_one_length
from pycore.reading.sources.headers import is_named
from pycore.reading.sources.literals import QUOTED, unescaped, without_scalar_types
from pycore.reading.sources.samples import are_codes
from pycore.reading.text import Text
from pycore.work import Work

# Each list's name, which may be empty, and the text of its items.
Lists = list[tuple[str, str]]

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
_LONGEST_CODE = 400
_CHARACTERS_TO_TELL = 4_000


def lists_in(text: Text) -> Work[Source | None]:
    """None unless the text holds lists of cases, and nothing else of substance."""
    lists = _lists(text.head)
    if lists and not text.is_whole:
        lists = _lists((yield from text.whole()))
    if not _are_cases(lists):
        return None
    columns: list[list[Cell]] = []
    for _, body in lists:
        columns.append([])
        for part in _parts(body):
            columns[-1] += _cells(part)
            yield len(columns) / len(lists)
    names = [name for name, _ in lists]
    if len(lists) > 2:
        kept = of_one_length(dict(zip(names, columns, strict=True)))
        names, columns = list(kept), list(kept.values())
    are_quoted = all(body.lstrip().startswith(("'", '"')) for _, body in lists)
    return columns_source(names, columns, typed=are_quoted)


def _lists(text: str) -> Lists:
    has_brackets = re.search(r"[\[(]", text[:_LONGEST_CODE])
    is_nested = re.match(r"\s*+\[\s*+[\[(]", text)
    return (has_brackets and _bracketed_lists(text)) or ([] if is_nested else _line_lists(text))


def _bracketed_lists(text: str) -> Lists:
    lists: Lists = []
    text, end = without_scalar_types(text), 0
    for match in re.finditer(_BRACKETED, text):
        before, body = text[end : match.start()], match[1] or match[2] or ""
        if len(lists) == _MOST_LISTS or not _is_code(before):
            return []
        # In brackets, a bare None is Python's.
        body = body if "'" in body or '"' in body else re.sub(r"\bNone\b", "nan", body)
        lists.append((_name_in(before), body))
        end = match.end()
        if role_of(lists[-1][0]) and re.compile(r"[) ]*+[*+] *+[\d\[]").match(text, end):
            raise InputError(f"{quoted(lists[-1][0])} is a sum or a product. Paste its result.")
    return lists if _is_code(text[end:]) else []


def _name_in(before: str) -> str:
    """What a list is assigned to, or else the last words before it that say what it holds."""
    assigned = re.search(_NAME_BEFORE, before)
    phrases = map(str.strip, re.findall(r"[^\W\d][\w. ]*+", before))
    told = [phrase for phrase in phrases if role_of(phrase) in SIDES]
    return assigned[1].strip() if assigned else "".join(told[-1:])


def _is_code(between: str) -> bool:
    """Whether text between lists is only what a program has there, and no rows of a table."""
    row = r"(?m)^(?!from |import )[^#=()\n]*\w\"?[,;\t][^=()\n]*$"
    return len(between) < _LONGEST_CODE and not re.search(row, between)


def _line_lists(text: str) -> Lists:
    lines = [line for line in text.strip().split("\n", 4 * _MOST_LISTS) if line.strip()]
    lines = [re.sub(r"^\s*\[1\] ", "", line) for line in lines if not line.startswith("```")]
    for pattern in (_NAMED_LINE, _FIRST_CELL) if len(lines) <= _MOST_LISTS else ():
        matches = [match for line in lines if (match := re.fullmatch(pattern, line))]
        if len(matches) == len(lines) and all(role_of(match[1]) for match in matches):
            return [(match[1], match[2]) for match in matches]
    return [("", line) for line in lines] if len(lines) <= 2 else []


def _are_cases(lists: Lists) -> bool:
    """By their names, or else as two lists of classes, which the rows of a matrix are not."""
    names = [name for name, _ in lists]
    starts = [[cell or "" for cell in _cells(body[:_CHARACTERS_TO_TELL])] for _, body in lists]
    if len(set(names)) == len(names) and is_named(names):
        return all(names) and all(len(items) > (len(lists) > 2) for items in starts)
    return len(starts) == 2 and _are_two_lists(*starts)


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


def _parts(body: str) -> Iterator[str]:
    """A long list is taken apart a piece at a time, as its items cost many times their text."""
    mark = next((mark for mark in "\t;," if mark in body[:_CHARACTERS_TO_TELL]), r"\s")
    some_items = rf"(?:(?:[^'\"{mark}]++|{QUOTED}|['\"])*+(?:[{mark}]|\Z)){{1,10000}}+"
    return (part[0] for part in re.finditer(some_items, body) if part[0])


def _cells(body: str) -> list[Cell]:
    """Equal items share their memory."""
    body = re.sub(r"[,;]\Z", "", body.strip())
    if has_strings := "'" in body or '"' in body:
        items = re.findall(rf"{QUOTED}|[^\s,;]++(?: [^\s,;'\"]++){{0,9}}+(?=,)|[^\s,;]++", body)
    else:
        delimiter = next((mark for mark in "\t;," if mark in body), None)
        items = list(map(str.strip, body.split(delimiter))) if body else []
    cells = {item: _cell(item, has_strings=has_strings) for item in set(items)}
    return list(map(cells.__getitem__, items))


def _cell(item: str, *, has_strings: bool) -> str | None:
    if len(item) > 1 and item[0] == item[-1] and item[0] in "'\"":
        return unescaped(item)
    # Among bare words, None or NA may be a class; beside strings or numbers it is not.
    if item in _MISSING and (has_strings or item not in ("None", "NA")):
        return None
    return item[:-1] if re.fullmatch(r"-?\d+[.L]", item) else item
