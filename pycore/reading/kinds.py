"""The one decision between a matrix and one row per case, from a table's first rows."""

import re
from collections.abc import Callable, Sequence
from itertools import combinations

from pycore.data.cells import is_number, text_of, value_of
from pycore.data.roles import Choices
from pycore.data.source import Source
from pycore.errors import InputError
from pycore.reading.axis_words import ACTUAL, PREDICTED
from pycore.reading.choosing import chosen_kind
from pycore.reading.roles.names import FREQUENCY
from pycore.reading.sources.headers import is_named
from pycore.reading.sources.samples import HEAD_ROWS, Sample, are_codes

# A matrix has as many rows as columns, give or take its titles and totals.
_SPARE_ROWS = 3
# How an array, LaTeX or HTML starts.
_CODE = r"(?:\w++\()?\[|[\\<]"
_DESCRIPTIONS = ({"count", "mean", "std", "min", "max"}, {"count", "unique", "top", "freq"})


def is_cases(source: Source, choices: Choices, is_plainly_matrix: Callable[[], bool]) -> bool:
    """A matrix, however broken, is left to its own reader, which is slow to load and to ask."""
    columns = _samples(source)
    _check_is_no_summary(columns)
    if kind := chosen_kind(choices):
        return kind == "cases"
    # Text with only spaces between its cells may be any program's output.
    is_printed = getattr(source, "is_printed", False)
    has_header = is_named([column.title for column in columns])
    if len(columns) < 2 or not columns[0].texts:
        return has_header and not is_printed
    is_regular = 4 * getattr(source, "odd_rows", 0) <= len(source.columns[0].sample)
    if _is_titled_by_its_classes(columns) or (is_printed and not is_regular):
        return False
    if has_header and is_regular and (_has_counts if is_printed else _has_plain_pair)(columns):
        return True
    is_unclear = is_printed and (len(columns) > 4 or not any(column.repeats for column in columns))
    may_tell_by_cells = is_regular and not is_unclear
    looks_so = has_header or any(map(_repeats_named_classes, columns)) or _has_counts(columns)
    return (looks_so or (may_tell_by_cells and _has_classes(columns))) and not is_plainly_matrix()


def _samples(source: Source) -> list[Sample]:
    samples = (
        Sample(column.name * column.titled, list(map(text_of, column.sample[:HEAD_ROWS])))
        for column in source.columns
    )
    return [sample for sample in samples if any(sample.texts) or sample.role]


def _check_is_no_summary(columns: Sequence[Sample]) -> None:
    edges = [{column.title for column in columns}, *(set(c.texts[:12]) for c in columns[:1])]
    if any(words <= edge for words in _DESCRIPTIONS for edge in edges) and not columns[0].repeats:
        raise InputError(
            "This is a summary from describe(): it has neither the cases nor their counts. "
            "Give the data frame itself, with one row for each case."
        )


def _is_titled_by_its_classes(columns: Sequence[Sample]) -> bool:
    """Whether the first column's cells also head columns of counts, with no rows to spare."""
    side, *others = columns
    titled = [c for c in others if value_of(c.title.partition(" (column ")[0]) in side.values]
    is_square = len(titled) > 1 and len(side.filled) <= len(others)
    return is_square and titled[0].is_numeric and not titled[0].is_continuous


def _has_plain_pair(columns: Sequence[Sample]) -> bool:
    """Whether the truth repeats, as no class does down a matrix, or a prediction shares a class."""
    plain = [column for column in columns if not column.meaning.mark and column.is_full]
    predicted = {v for c in plain if c.role == PREDICTED and all(c.texts) for v in c.values}
    truths = (column for column in plain if column.role == ACTUAL)
    return any(c.repeats or (all(c.texts) and c.values & predicted) for c in truths)


def _repeats_named_classes(column: Sample) -> bool:
    holds_classes = len(column.values) > 1 and (not column.is_numeric or are_codes(column.filled))
    return column.meaning.names_classes and column.is_full and column.repeats and holds_classes


def _has_counts(columns: Sequence[Sample]) -> bool:
    """Whether a last column such as Freq stands beside two whose classes repeat."""
    is_counted = columns[-1].role == FREQUENCY and columns[-1].meaning.sure
    return is_counted and sum(column.repeats for column in columns[:-1]) > 1


def _has_classes(columns: Sequence[Sample]) -> bool:
    """Whether the cells alone show it. Counts are numbers that seldom repeat, in a square."""
    rows, width = len(columns[0].texts), len(columns)
    if any(re.match(_CODE, cell) for cell in (columns[0].title, columns[0].texts[0])):
        return False
    full = [column for column in columns if column.is_full]
    words = [column for column in full if not column.is_numeric]
    if any(_share_classes(*pair, width) for pair in combinations(words[:8], 2)):
        return True
    is_tall = rows > width + _SPARE_ROWS and columns[0].is_full
    if is_tall and any(3 * len(column.values) <= rows for column in full):
        return True
    is_titled = all(column.title and not is_number(column.title) for column in columns[1:])
    # Three classes under a header of their numbers make four rows of three.
    if rows <= (width if is_titled else 2 * width - 2):
        return False
    codes = [column for column in full if column.repeats and are_codes(column.filled)]
    if width == 2 and len(codes) == 1:
        return any(column.is_continuous for column in columns)
    return len(codes) >= 2 and (width <= 3 or is_titled)


def _share_classes(first: Sample, second: Sample, width: int) -> bool:
    is_shared = not first.values.isdisjoint(second.values)
    return is_shared and (width == 2 or (first.repeats and second.repeats))
