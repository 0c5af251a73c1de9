"""Printouts whose lines make sense only together: Weka's predictions, and pandas' counts."""

import re
from collections.abc import Callable

from pycore.errors import InputError
from pycore.reading.sources.dialects import first_lines
from pycore.reading.sources.printouts import aligned, gutters_in

_WEKA_HEADER = r"(?m)^ *+inst#[ ,]++actual[ ,]++predicted[ ,]++error\b"
_WEKA_CLASS = r"(\d++:[^,\n]{1,200}?|\?)[ ,]++"
_WEKA_LINE = (
    r"(?m)^=== Predictions? on (.+) ===$"
    rf"|^ *+(\d++)[ ,]++{_WEKA_CLASS}{_WEKA_CLASS}(?:\+[ ,]++)?[*\d?][-\d.,*E ]*+(?:\(.*)?$"
)
# A frame's one title, the names of the levels, and a first row.
_SERIES = r"\n*+( ++\S++ *+\n)?([^\W\d](?:[\w. ]{0,200}\w)?) *+\n(\S.{0,500}  )[\d.]++ *+\n"


def reader_of(head: str) -> Callable[[str], list[list[str]]] | None:
    """What gives the rows of a text that starts so, if it is such a printout."""
    if "inst#" in head and re.search(_WEKA_HEADER, head):
        return _weka_rows
    return _series_rows if _is_series(head) else None


def _weka_rows(text: str) -> list[list[str]]:
    """The numbers of its classes are dropped, unless Weka cut two names down to the same."""
    rows, split = [], ""
    for title, number, actual, predicted in re.findall(_WEKA_LINE, text):
        split = title or split
        if number:
            rows.append([number, actual, predicted, split])
    classes = {cell for row in rows for cell in row[1:3]} - {"?"}
    names = {cell: cell.partition(":")[2] for cell in classes}
    if len(set(names.values())) < len(names):
        names = {cell: cell for cell in classes}
    width = 3 + (len({row[3] for row in rows}) > 1)
    named = ([row[0], names.get(row[1], ""), names.get(row[2], ""), row[3]] for row in rows)
    return [row[:width] for row in (["id", "actual", "predicted", "split"], *named)]


def _is_series(head: str) -> bool:
    """Whether the names of a MultiIndex stand over its levels, and nothing over the numbers."""
    top = re.match(_SERIES, head)
    if top is None or len(top[3]) <= len(top[2]):
        return False
    names, labels, *_ = _cells(first_lines(head[top.start(2) :], 50, 10_000))
    return len(names) == len(labels) - 1 > 1


def _series_rows(text: str) -> list[list[str]]:
    """The rows of a printed `value_counts()`, in which a repeated label is left blank."""
    lines = list(filter(str.strip, text.split("\n")))
    footer = lines.pop() if "dtype: " in lines[-1] else ""
    if "Length: " in footer:
        raise InputError("The printout was shortened. Save it with .to_csv(), and use that.")
    name = re.match(r"Name: (.+?), ", footer)
    title = lines.pop(0).strip() if lines[0].startswith(" ") else name[1] if name else "count"
    header, *body = _cells("\n".join(lines))
    rows = [[*header, title]]
    for line, cells in zip(lines[1:], body, strict=True):
        blanks = len(rows[0]) - len(cells) if line.startswith(" ") else 0
        if len(cells) < 2 or blanks + len(cells) != len(rows[0]):
            raise InputError(
                f"Line {len(rows) + 1:,} is not like the printed counts above it. "
                "Save them with .to_csv(), and use that."
            )
        rows.append([*rows[-1][:blanks], *cells])
    return rows


def _cells(text: str) -> list[list[str]]:
    gutters = gutters_in(re.sub(r".*dtype: .*", "", first_lines(text + "\n", 50, 10_000)))
    return [line.split("\t") for line in aligned(text, gutters).split("\n")]
