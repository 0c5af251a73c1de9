"""Cells between commas, semicolons, tabs or bars."""

import csv
import re

from pycore.reading.matrix.formats.lines import context_of, lines_of
from pycore.reading.matrix.tables.model import Rows, Sheet
from pycore.reading.sources.printouts import BARS, is_rule, tabs_for_bars, without_types
from pycore.work import Work, each

# Files with semicolons come from countries where either mark may group thousands.
_DOUBTFUL_MARKS = {",": "", "\t": ".", ";": ".,"}


def delimited_sheets(text: str, delimiter: str) -> Work[list[Sheet]]:
    if delimiter not in text:
        return []
    rows = yield from delimited_rows(text, delimiter, Rows())
    return [Sheet(rows, _DOUBTFUL_MARKS[delimiter], delimiter == "\t", context=context_of(text))]


def barred_sheets(text: str) -> Work[list[Sheet]]:
    """Markdown, and the framed tables of consoles and statistics programs."""
    if not any(bar in text for bar in BARS):
        return []
    rows = Rows()
    lines = [line for line in lines_of(without_types(text)) if not is_rule(line)]
    yield from each(lambda line: rows.add(tabs_for_bars(line).split("\t")), lines)
    return [Sheet(rows, ".", context=context_of(text))]


def delimited_rows(text: str, delimiter: str, rows: Rows) -> Work[Rows]:
    """No rows at all if a quote is left open: the text is then no file of this kind."""
    lines = lines_of(text, rows.most)
    if '"' not in text:
        yield from each(lambda line: rows.add(line.split(delimiter)), lines)
        return rows
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            rows.add(cells)
            yield reader.line_num / len(lines)
    except csv.Error:
        rows.clear()
    return rows


def mixed_sheets(text: str) -> Work[list[Sheet]]:
    """Numbers typed with any mix of separators, or on one line with a semicolon after each row."""
    if not re.fullmatch(r"[-\d.,;\s]*+", text):
        return []
    lines = lines_of(text if "\n" in text.strip() else text.replace(";", "\n"))
    rows = Rows()
    yield from each(lambda line: rows.add(re.split(r"\s*+[,;]\s*+|\s++", line.strip())), lines)
    return [Sheet(rows)]
