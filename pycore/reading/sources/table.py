"""Which rows of a text or a sheet are cases. A row is data if it can be."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

from pycore.data.cells import (
    ELLIPSES,
    is_fractional,
    is_number,
    is_total,
    number_in,
    tidy,
    value_of,
)
from pycore.data.source import Column
from pycore.errors import InputError, quoted
from pycore.reading.axis_words import ACTUAL, PREDICTED
from pycore.reading.roles.names import SIDES, role_of
from pycore.reading.sources.headers import extent, find_header, is_named
from pycore.reading.sources.samples import Row, Sample, distinct_names, sample_size, samples_of
from pycore.wording import counted

_SUMMARY = r"(?i)(?:mean|average|count|overall|accuracy)\s?:?"
_NOTE = r"(?i)#\s|```|(?:notes?|source|exported|generated)\s?:|[\[(]?\d+ rows?\b"
# How Spark, R and DuckDB end a table that goes on.
_SHORTENED = (
    r"only showing top \d|# \S+ (?:with )?[\d,]+ more rows?|\[ reached '?(?:max|getOption)"
    r"|\d+ rows.*\(\d+ shown\)"
)
_GAPS = ELLIPSES | {"·"}
# Totals and notes are looked for among this many closing rows.
LAST_ROWS = 8
_WORDS = re.compile(r"(?=..)[^\W\d]{1,20}(?:[ .][^\W\d]{1,20}){0,2}").fullmatch
_MOST_TITLES = 100
_MOST_REMEMBERED = 20_000


class Table:
    """The top of a table, by which each later row is judged."""

    def __init__(
        self, rows: Sequence[Row], *, unit: str = "Line", is_printed: bool = False
    ) -> None:
        top = [list(map(tidy, row)) for row in rows]
        self.titles, self.start, passed_over = find_header(top)
        self.width = len(self.titles)
        above = counted(passed_over, unit.lower())
        self.notes = [f"Passed over above the table: {above} of text."] if passed_over else []
        self._unit, self._is_printed = unit, is_printed
        body = [row for row in top[self.start :] if any(row)][: sample_size(self.width)]
        regular = [row for row in body if extent(row) <= self.width <= len(row)]
        notes = sum(len(row) != self.width and bool(re.match(_NOTE, " ".join(row))) for row in body)
        self.odd_rows = len(body) - len(regular) - notes
        self._titles = set(filter(None, self.titles))
        self._uses = Counter(cell for row in set(map(tuple, regular)) for cell in set(row))
        self.samples = samples_of(self.titles, [row for row in regular if not self._is_header(row)])
        # Values that give no cause for a closer look at their row.
        self._ordinary: set[str] = set()
        kept = (r for r in body if r[1:] and not (self._is_header(r) or self._why_no_case(r)))
        cases = list(map(self._padded, kept))
        self.columns = [
            Column(name, [row[place] for row in cases], titled=bool(self.titles[place]))
            for place, name in enumerate(distinct_names(self.titles))
        ]

    def most_telling(self, columns: Iterable[int]) -> int:
        """The column in which a header or a blank row is cheapest to notice."""
        return min(columns, key=self._costs.__getitem__)

    def are_ordinary(self, values: set[str]) -> bool:
        """Whether none of these cells could be a title, or the dots of a shortened printout."""
        new = values - self._ordinary
        if any(text in _GAPS or self._may_be_title(text) for text in (c.strip(' "') for c in new)):
            return False
        if len(self._ordinary) < _MOST_REMEMBERED:
            self._ordinary |= new
        return True

    def resembles(self, row: Row) -> bool:
        """Whether a row is plainly one of this table's."""
        if len(row) != self.width:
            return False
        return sum(map(Sample.is_like, self.samples, map(tidy, row))) >= 2

    def cases_in(
        self, rows: Sequence[Row], numbers: Sequence[int], left_out: list[str], *, are_last: bool
    ) -> list[Row]:
        """The rows that are cases. Only the odd ones, and those that end the table, cost time."""
        place = self.most_telling(range(self.width))
        values = {row[place] for row in rows if len(row) == self.width}
        odd = {v for v in values if not tidy(v) or not self.are_ordinary({v})}
        plain_until = len(rows)
        if are_last:
            filled = (n for n in reversed(range(len(rows))) if any(rows[n]))
            plain_until = min(islice(filled, LAST_ROWS), default=0)
        cases = (
            row
            if len(row) == self.width and row[place] not in odd and position < plain_until
            else self._case_in(row, numbers[position], left_out)
            for position, row in enumerate(rows)
        )
        return list(filter(None, cases))

    def _case_in(self, row: Row, number: int, left_out: list[str]) -> Row | None:
        """The row with one cell for each column, unless it is blank, left out or refused."""
        cells = list(map(tidy, row))
        if not any(cells):
            return None
        shown = f"{self._unit} {number:,}, {quoted(' | '.join(cells), longest=80)},"
        if _is_cut(cells):
            raise InputError(
                f"{shown} shows that the printout was shortened. "
                "Save every row to a file, and use that."
            )
        if reason := self._why_no_case(cells):
            left_out.append(reason)
            return None
        if self._is_header(cells):
            raise InputError(
                f"{shown} is a header that differs from the first. "
                "Give each table on its own, or make their columns the same."
            )
        if extent(cells) > self.width or (len(cells) < self.width and not self._ends_early(cells)):
            fix = "Put quotes round any cell that holds the separator."
            raise InputError(
                f"{shown} has {counted(len(cells), 'cell')}, but the table has {self.width} "
                f"columns. {fix if len(cells) > self.width else 'Add the cells that it lacks.'}"
            )
        return self._padded(row)

    @cached_property
    def _costs(self) -> list[tuple[bool, bool, int]]:
        return [
            (not sample.is_full, sample.role not in (ACTUAL, PREDICTED), len(set(sample.texts)))
            for sample in self.samples
        ]

    def _padded(self, row: Row) -> list[str]:
        return [*row, *[""] * (self.width - len(row))][: self.width]

    def _may_be_title(self, text: str) -> bool:
        """A word such as "test" is a class where several kinds of row have it."""
        is_word = self._uses[text] < 2 and bool(_WORDS(text))
        return text in self._titles or (is_word and role_of(text) in SIDES)

    def _is_header(self, cells: Row) -> bool:
        """Whether a row has this table's titles in any order, or names both sides in others."""
        filled = set(filter(None, cells))
        is_own = len(filled) > 1 and filled <= self._titles and not all(map(is_number, filled))
        return is_own or is_named(list(filter(self._may_be_title, cells[:_MOST_TITLES])))

    def _why_no_case(self, cells: Row) -> str | None:
        filled = [(place, cell) for place, cell in enumerate(cells) if cell]
        (place, first), *others = filled
        if self._titles and [cell for _, cell in filled] == list(filter(None, self.titles)):
            return "repeated header"
        if place < self.width and self._is_totals(place, first, others):
            return "totals row"
        is_sentence = len(cells) == 1 and bool(re.search(r"\w \w.*\.$|\w: ", first))
        # A printed row whose cells ran together starts as the other rows do.
        if is_sentence and self._is_printed:
            is_sentence = not first.startswith(tuple(filter(None, self.samples[0].texts)))
        is_note = is_sentence or re.match(_NOTE, " ".join(cell for _, cell in filled))
        if is_note and not (others and len(cells) == self.width and self._fits_others(cells)):
            return "note below the table"
        return None

    def _is_totals(self, place: int, first: str, others: Sequence[tuple[int, str]]) -> bool:
        """Total may as well be a class, a word of a text, or a margin of counts in long form."""
        if not (is_total(first) or re.fullmatch(_SUMMARY, first)):
            return False
        if not all(p < self.width and (is_number(c) or is_total(c)) for p, c in others):
            return False
        if any(value_of(first) in s.values for p, s in enumerate(self.samples) if p != place):
            return False
        if self.samples[place].is_numeric:
            return True
        are_sums = (_may_be_sum(cell, self.samples[p]) for p, cell in others if is_number(cell))
        are_means = (_may_be_mean(cell, self.samples[p]) for p, cell in others)
        return (not others or any(are_sums)) if is_total(first) else any(are_means)

    def _fits_others(self, cells: Row) -> bool:
        """Whether a row fits the rest of the sample, of which it may be a part."""
        rest = (
            Sample("", _without(cell, s.texts)) for s, cell in zip(self.samples, cells, strict=True)
        )
        return all(map(Sample.admits, rest, cells))

    def _ends_early(self, cells: Row) -> bool:
        """Whether a short row can only lack its last cells, or is left out wherever the gap is."""
        # Between spaces, two cells may have run together.
        if self._is_printed and any(" " in cell for cell in cells):
            return False
        if not all(map(Sample.admits, self.samples, cells)):
            return False
        absent = self.samples[len(cells) :]
        if not any(sample.is_like(cells[-1]) for sample in absent):
            return self.samples[len(cells) - 1].is_like(cells[-1]) or len(cells) > 1
        roles = list(map(role_of, self.titles))
        is_needed = (
            role in (ACTUAL, PREDICTED) and roles.count(role) == 1 for role in roles[len(cells) :]
        )
        return len(cells) == 1 or any(is_needed)


def _may_be_sum(cell: str, sample: Sample) -> bool:
    """Whether a number is out of place in its column, or at least the sum of the others."""
    if not sample.is_numeric:
        return True
    others = [number_in(other) or 0 for other in _without(cell, sample.texts)]
    number = number_in(cell)
    if number is None:
        return True
    return number > max(others, default=0) and number >= sum(others) * 99 / 100


def _may_be_mean(cell: str, sample: Sample) -> bool:
    """Whether it is the one fraction in a column of whole numbers."""
    return is_fractional(cell) and not any(map(is_fractional, _without(cell, sample.texts)))


def _without(cell: str, cells: Row) -> list[str]:
    """The cells, less one copy of this one."""
    rest = list(cells)
    if cell in rest:
        rest.remove(cell)
    return rest


def _is_cut(cells: Row) -> bool:
    filled = list(filter(None, cells))
    is_gap = _GAPS.issuperset(filled) and (len(filled) > 1 or len(cells) == 1)
    return is_gap or bool(re.match(_SHORTENED, " ".join(filled)))
