"""Rows in brackets, as Python, NumPy, PyTorch, TensorFlow, JSON and MATLAB write them."""

import re

from pycore import limits
from pycore.errors import InputError
from pycore.reading.matrix.formats.lines import check_line_lengths, context_of
from pycore.reading.matrix.tables.model import Rows, Sheet, check_size
from pycore.reading.nesting import too_deep
from pycore.reading.sources.literals import without_scalar_types
from pycore.work import Work, each

_WRAPPER = r"(?:(?:np\.)?array\(|tensor\(|list\()?"
_OPENING = rf"[\[({{]\s*+(?={_WRAPPER}[\[({{]\s*+[^\[\](){{}}]{{0,200}}?[\d'\"nN])"
_ROW = rf"[\s,;)]*+(?:(\.\.\.|…)|{_WRAPPER}[\[({{]([^\[\](){{}}]*+)[\])}}](?:, dtype=[\w.]++\))?)"
_CLOSING = r"[\s,;]*+(?:\)[\s,]*+)?[\]}]|[\s,]*+\)"
# MATLAB and Julia end each row with a semicolon or a new line.
_FLAT = r"\[((?:[-+\d.,eE \t]|NaN|Inf)++[;\n](?:[-+\d.,eE\s;]|NaN|Inf)++)\]"
_MOST_ARRAYS = 1_000


def array_sheets(text: str) -> Work[list[Sheet]]:
    if not any(bracket in text for bracket in "[({"):
        return []
    text = without_scalar_types(text)
    _check_depth(text)
    context = context_of(text)
    sheets: list[Sheet] = []
    opening, position = re.compile(_OPENING), 0
    for _ in range(_MOST_ARRAYS):
        if not (found := opening.search(text, position)):
            break
        rows, position = yield from _nested(text, found.end())
        sheets.append(Sheet(rows, context=context))
    if not sheets and (";" in text or "=" in context or text.lstrip().startswith("[")):
        for found in list(re.finditer(_FLAT, text))[:_MOST_ARRAYS]:
            sheets.append(Sheet((yield from _rows(re.split("[;\n]", found[1]))), context=context))
    return sheets


def without_arrays(text: str) -> str:
    return re.sub(r"[\[({][^\[\](){}]*+[\])}]", "", text)


def _check_depth(text: str) -> None:
    if "[" not in text:
        return
    if re.search(rf"\[(?:\s*+\[){{{limits.NESTING}}}", text):
        raise too_deep()
    # More than one matrix inside the outermost brackets.
    if re.search(r"\[\s*+\[\s*+\[", text) and re.search(r"\]\s*+\][\s,]*+\[\s*+\[", text):
        raise InputError(
            "This is a stack of several matrices, such as multilabel_confusion_matrix gives. "
            "Give one of them."
        )


def _nested(text: str, position: int) -> Work[tuple[Rows, int]]:
    row, insides = re.compile(_ROW), []
    while found := row.match(text, position):
        insides.append(found[1] or found[2])
        position = found.end()
        check_size(len(insides))
        yield 0
    if len(insides) > 1 and not re.compile(_CLOSING).match(text, position):
        raise InputError(
            f"The brackets do not close after row {len(insides)}, so the matrix may be cut short. "
            "Give all of it, up to the last bracket."
        )
    return (yield from _rows(insides)), position


def _rows(insides: list[str]) -> Work[Rows]:
    rows = Rows(lambda cell: cell.strip().strip("'\""))

    def add(inside: str) -> None:
        if "'" in inside or '"' in inside:
            rows.add(re.findall(r"'[^']*+'|\"[^\"]*+\"|[^\s,]++", inside))
        else:
            rows.add(inside.rstrip().removesuffix(",").split("," if "," in inside else None))

    check_line_lengths(insides)
    yield from each(add, insides)
    return rows
