"""Cells that only spaces separate, as consoles print them. A class name may hold spaces too."""

import re
from collections import Counter
from itertools import groupby, takewhile, zip_longest
from typing import NamedTuple

from pycore.errors import InputError
from pycore.reading.matrix.formats.headers import LONGEST_NAME, header_cells
from pycore.reading.matrix.formats.lines import context_of, lines_of
from pycore.reading.matrix.memo import Memo
from pycore.reading.matrix.tables.cells import ZERO_MARKS, is_missing, is_number, is_text, is_value
from pycore.reading.matrix.tables.model import NEARBY, Cells, Rows, Sheet
from pycore.reading.matrix.tables.words import are_positions, key_of, title_axis
from pycore.reading.sources.printouts import BARS, is_rule
from pycore.work import Work, between, each


class _Line(NamedTuple):
    text: str
    words: Cells
    # How many words come before its counts; None if it is not a row of counts.
    lead: int | None


def spaced_sheets(text: str) -> Work[list[Sheet]]:
    context = context_of(text)
    texts = _unwrapped(lines_of(text), context)
    splitter = _Splitter()
    lines = yield from between(0, 0.7, each(splitter.line, texts))
    rows = Rows(_unquoted)
    above: list[_Line] = []
    for has_counts, group in _runs(list(filter(None, lines))):
        if not has_counts:
            above = group
            continue
        body = yield from between(0.7, 1, _body(group, above))
        for cells in [*_head(above, group, body, rows[-1] if rows else []), *body]:
            rows.add(cells)
            yield 1
        above = []
    for line in above[:NEARBY]:
        rows.add(_title(line, 1) if line.words else [])
    return [Sheet(rows, ".", spaced=True, context=context)]


def names_last_sheets(text: str) -> Work[list[Sheet]]:
    """Rows such as "45 15 cat", which are read as if each name came first."""
    text, rows = re.subn(r"(?m)^ *+((?:\d++ ++){2,}+)([^\W\d].*+)", r"\2  \1", text)
    return (yield from spaced_sheets(text)) if rows > 1 else []


def _unquoted(cell: str) -> str:
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] in '"`' else cell


class _Splitter:
    def __init__(self) -> None:
        self._word = Memo(lambda word: word.rstrip(",;") if is_value(word.rstrip(",;")) else word)
        # A word that starts with a digit may be a mistyped count.
        self._is_count = Memo(lambda w: not is_text(w) or is_missing(w) or w[0].isdecimal())

    def line(self, text: str) -> _Line | None:
        # R prints the type of each column under its name.
        if is_rule(text) or re.fullmatch(r"(?: ++<[a-z]++>){2,}+ *+", text):
            return None
        text = _without_frame(text)
        if "%" in text or "(" in text:
            words = re.findall(r"\S++(?: ?%| {0,4}\((?:n ?= ?)?[\d.,]++ ?%?\))*+(?!\S)|\S++", text)
            words = [part for word in words for part in _apart(word)]
        else:
            words = text.split()
        words = list(filter(None, self._word.of(words)))
        counts = len(list(takewhile(self._is_count.__getitem__, reversed(words))))
        lead = len(words) - counts
        has_counts = any(map(is_value if counts > 1 else is_number, words[lead:])) and (
            counts > 1 or not _is_numbered_name(text)
        )
        # R can print a row of zeros as dots.
        is_blank = counts > 1 and lead and ZERO_MARKS.issuperset(words[lead:])
        return _Line(text, words, lead if has_counts or is_blank else None)


def _is_numbered_name(text: str) -> bool:
    """Whether a line's last number ends a name, as in the header "predicted  Class 3"."""
    phrases = re.split(r"\s{2,}", text.strip())
    if len(phrases) > 1:
        return " " in phrases[-1] and not is_value(phrases[-1])
    return any(map(is_number, text.split()[:-1]))


def _apart(word: str) -> Cells:
    """A count keeps its percentage; a word does not."""
    parts = word.split()
    return [word] if len(parts) > 1 and is_number(word) else parts


def _without_frame(text: str) -> str:
    """Without bars, brackets around counts, and the mark of a line that continues."""
    text = text.expandtabs().rstrip().removesuffix("\\")
    if not text.isascii() or "|" in text:
        text = re.sub(f"[{BARS}]", " ", text)
    if "<" in text:
        text = re.sub(r"<(\d++)>", r" \1 ", text)
    if "/" in text:
        text = re.sub(r"[=(] *+([\d.,]++) ?/ *+([\d.,]++)\)?$", r"\1/\2", text)
    if text.endswith(("]", "],")):
        text = re.sub(r"\[([-\d.]*+[\d.,\se+-]*+)\],?$", _unbracketed, text)
    return text


def _unbracketed(row: re.Match[str]) -> str:
    # R heads a column with [,1].
    return row[0] if row[1].startswith(",") else f" {row[1].replace(',', ' ')}"


def _runs(lines: list[_Line]) -> list[tuple[bool, list[_Line]]]:
    """Stretches of counts and of other text. A blank line stays with what is before it."""
    # A line that is only the start of another, as "Class 2" is, heads a column.
    starts = {line.text.strip().partition("  ")[0] for line in lines if "  " in line.text.strip()}
    kinds: list[bool] = []
    for text, words, lead in lines:
        is_name = bool(lead) and text.strip() in starts
        kinds.append(lead is not None and not is_name if words else kinds[-1:] == [True])
    groups = groupby(zip(kinds, lines, strict=True), key=lambda pair: pair[0])
    return [(kind, [line for _, line in group]) for kind, group in groups]


def _body(lines: list[_Line], above: list[_Line]) -> Work[list[Cells]]:
    """Each line as its name and its counts."""
    header = f" {'  '.join(line.text for line in above[-NEARBY:])} "
    lines = _without_index(lines, header)
    starts = {tuple(line.words[: line.lead + 1]) for line in lines if line.lead}
    # In "Class 1  45  3" the 1 is part of the name, as the - is in "Test -" beside "Test +".
    stems = Counter(start[:-1] for start in starts)
    stems.update(start[:-2] for start in starts if start[-2] == "+")

    def cells(pair: tuple[_Line, _Line | None]) -> Cells:
        line, below = pair
        words, lead = line.words, line.lead or 0
        if lead and len(words) - lead > 1:
            close = " ".join(words[lead - 1 : lead + 1]) in line.text
            numbered = close and stems[tuple(words[:lead])] > 1
            # An axis title before the first class, where the classes are numbers.
            titled = below and below.lead == 0 and len(below.words) == len(words) - lead
            lead += bool(numbered or (titled and title_axis(words[0])))
        lead = max(lead, _length_in_header(line, header))
        return [" ".join(words[:lead]), *words[lead:]] if lead else words

    return each(cells, list(zip_longest(lines, lines[1:])))


def _without_index(lines: list[_Line], header: str) -> list[_Line]:
    """A data frame prints each row's number before its name."""
    if not all(line.lead and line.lead > 1 for line in lines if line.words):
        return lines
    numbers = [line.words[0].rstrip(":") for line in lines if line.words]
    if not are_positions(numbers) or " ".join(lines[0].words[:2]) in header:
        return lines
    return [_Line(text, words[1:], lead and lead - 1) for text, words, lead in lines]


def _length_in_header(line: _Line, header: str) -> int:
    """How many of a line's first words make a name that the header has too."""
    for length in range(min(LONGEST_NAME, len(line.words) - 1), 1, -1):
        words = line.words[:length]
        name = " ".join(words)
        if not all(map(is_number, words)) and name in line.text[:300] and f" {name} " in header:
            return length
    return 0


def _head(above: list[_Line], lines: list[_Line], body: list[Cells], before: Cells) -> list[Cells]:
    first = lines[0].text
    names = [cells[0] for cells in body if cells]
    margin = first.find(names[0]) + len(names[0]) if names[0] in first else 1
    rows = [_title(line, margin) if line.words else [] for line in above]
    # Under a header of numbers, pandas prints the rows' title, and pads their names to its width.
    is_numbered = len(above) == 1 and not set(before[1:]).isdisjoint(names)
    if is_numbered and first[: len(above[0].text) + 2].rstrip() == names[0]:
        return rows
    headers = {}
    for index in [index for index, line in enumerate(above) if line.words][-NEARBY:]:
        line = above[index]
        # A caption starts at the margin, where indented counts have no column.
        is_phrase = line.text == " ".join(line.words) and len(line.text) != len(first)
        if not (is_phrase and first.startswith("  ") and is_number(names[0])):
            headers[index] = header_cells(line.text, names, first, len(body[0]))
    # The nearest line with the most names is the header. Split into words, a title would mislead.
    keys = set(map(key_of, names))
    found = [(len(keys & set(map(key_of, cells))), at) for at, cells in headers.items() if cells]
    if found:
        rows[max(found)[1]] = headers[max(found)[1]]
    return rows


def _title(line: _Line, margin: int) -> Cells:
    """A title belongs to the columns if it starts past the rows' names."""
    phrases = re.split(r"\s{2,}", line.text.strip())
    if sum(map(is_number, phrases)) > 1:
        return [" ".join(phrases)]  # Its numbers must not pass for counts.
    indent = len(line.text) - len(line.text.lstrip())
    return ["", *phrases] if indent >= margin else phrases


def _unwrapped(lines: list[str], context: str) -> list[str]:
    """MATLAB and Octave print a wide matrix in parts, each under "Columns 1 through 8"."""
    if scale := re.search(r"(?m)^ *+(1\.0e[-+]\d++ \*|Common scale factor.{0,20})", context):
        raise InputError(
            f"The counts were scaled by “{scale[1].strip()}” and rounded when printed. "
            "Print them in full, with mat2str."
        )
    if not re.search(r"Columns 1 (?:through|to|and) \d", context):
        return lines
    parts: list[list[str]] = [[]]
    for line in filter(str.strip, lines):
        if re.fullmatch(r"\s*+Columns? \d++(?: \w++ \d++)?:?\s*+", line):
            parts.append([])
        else:
            parts[-1].append(line)
    before, *wrapped = parts
    height = len(wrapped[0]) if wrapped else 0
    after = [line for part in wrapped for line in part[height:]]
    return [*before, *map(" ".join, zip(*wrapped, strict=False)), *after]
