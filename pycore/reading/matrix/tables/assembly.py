"""From a table to its matrix."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain

from pycore.data.cells import ELLIPSES
from pycore.errors import InputError, quoted
from pycore.exact import Exact
from pycore.labels import check_class_count
from pycore.matrix import ConfusionMatrix
from pycore.reading.matrix.outcome import Account
from pycore.reading.matrix.tables.cells import Notation
from pycore.reading.matrix.tables.counts import Counts, check_even
from pycore.reading.matrix.tables.direction import settle_direction
from pycore.reading.matrix.tables.doubts import joined_spellings, missing_labels
from pycore.reading.matrix.tables.figures import figure_clues, total_clues
from pycore.reading.matrix.tables.margins import without_margins
from pycore.reading.matrix.tables.model import WIDEST, Table, is_named, names_of
from pycore.reading.matrix.tables.names import paired, with_true_names
from pycore.reading.matrix.tables.order import gives_order
from pycore.reading.matrix.tables.totals import Totals
from pycore.reading.matrix.tables.words import are_positions, is_margin, key_of
from pycore.reading.model import Reading
from pycore.wording import counted, listed
from pycore.work import Work, between, each


def read_table(table: Table, account: Account) -> Work[Reading]:
    if len(table.columns) > WIDEST:
        check_class_count(len(table.columns))
    notation = yield from between(0, 0.2, _notation(table, account))
    _check_class_rows(table)
    by_totals = list(total_clues(table))
    table, margins = without_margins(with_true_names(table, account), notation, account)
    totals = Totals(notation, account)
    table = yield from between(0.2, 0.4, totals.removed(table))
    _check_is_no_list(table)
    _check_shape(table)
    table = paired(table, notation, account)
    _check_no_row_is_lost(table, [margin.name for margin in margins])
    settle_direction(table, [*figure_clues(table, margins, notation), *by_totals], account)
    counts = Counts(table, notation)
    table = table.flip() if account.rows == "predicted" else table
    classes = {line.key: line.name for line in table.rows}
    classes |= {line.key: line.name for line in table.columns if line.key not in classes}
    rows = yield from between(0.4, 1, counts.rows(table, list(classes)))
    weighted = counts.explain(account)
    if not totals.were_checked and not table.sheet.nested:
        counts.check_diagonal()
    if not table.is_grid:
        _check_is_no_correlation(rows)
    if not is_named(table.rows):
        return account.reading(ConfusionMatrix(rows, weighted=weighted), named=False)
    matrix = ConfusionMatrix(rows, classes.values(), weighted=weighted)
    return _named_reading(matrix, table, classes, account)


def _notation(table: Table, account: Account) -> Work[Notation]:
    cells, read = set[str](), table.reader()
    yield from each(lambda row: cells.update(read(row)), table.rows)
    if not ELLIPSES.isdisjoint(chain(cells, *table.names)):
        raise InputError(
            "This printout is shortened: “...” stands for counts that were left out. Print it "
            "in full, with .tolist() in NumPy or .to_csv() in pandas."
        )
    return Notation(cells, table.sheet.doubtful_marks, account)


def _check_is_no_list(table: Table) -> None:
    """Cases, or their probabilities, would make a matrix of classes that are never predicted."""
    titles = table.titles
    has_titles = any([titles.corner, *titles.of_rows, *titles.of_columns])
    for side in (table, table.flip()):
        names, width = names_of(side.rows), len(side.columns)
        is_numbered = not has_titles and are_positions(names) and len(names) > 2 * width + 3
        are_repeats = 4 * len(set(names)) <= 3 * len(names) > 3 * (width + 1)
        if is_numbered or (are_repeats and not side.flipped):
            raise InputError(
                f"A matrix must be square, but this has {counted(len(table.rows), 'row')} and "
                f"{counted(len(table.columns), 'column')} of numbers. If it lists cases, or pairs "
                "of classes, save it as CSV with the header actual,predicted or "
                "actual,predicted,count."
            )


def _check_class_rows(table: Table) -> None:
    """A cell too many would push a count into a margin, where it would not be missed."""
    keys = {key_of(name) for name in names_of(table.columns) if name and not is_margin(name)}
    last = max((row.position for row in table.rows if key_of(row.name) in keys), default=-1)
    rows = [row for row in table.rows[: last + 1] if not is_margin(row.name)]
    check_even(table._replace(rows=rows).named(columns=[""] * len(table.columns)))


def _check_no_row_is_lost(table: Table, margins: list[str]) -> None:
    """Between spaces, a word in place of a count makes a row look like a note, or a longer name."""
    if not table.sheet.spaced:
        return
    down, across = ({line.key for line in lines} for lines in (table.rows, table.columns))
    rowless = tuple(f"{column.name} " for column in table.columns if column.key not in down)
    for text in [*table.titles.skipped, *margins, *(down - across)]:
        if text.startswith(rowless):
            raise InputError(
                f"{quoted(text)} starts with a class's name, but is no row of counts. "
                "Give a number for each class; use 0 for none."
            )


def _check_shape(table: Table) -> None:
    check_class_count(max(len(table.rows), len(table.columns)))
    check_even(table)
    if not table.rows or not table.columns or len(table.rows) == len(table.columns) == 1:
        raise InputError("A confusion matrix needs counts for at least two classes.")


def _named_reading(
    matrix: ConfusionMatrix, table: Table, classes: dict[str, str], account: Account
) -> Reading:
    """`table` has the actual classes down its side, and `classes` gives each key's name."""
    sides = [[classes[line.key] for line in lines] for lines in (table.rows, table.columns)]
    matrix, name_of = joined_spellings(matrix, list(map(set, sides)), account)
    sides = [list(map(name_of.__getitem__, side)) for side in sides]
    missing = missing_labels(matrix, list(map(set, sides)), account)
    gone = {label for label in matrix.labels if label in missing or account.chose("exclude", label)}
    actual, predicted = (dict.fromkeys(name for name in side if name not in gone) for side in sides)
    _tell_one_sided(
        [name for name in actual if name not in predicted],
        [name for name in predicted if name not in actual],
        account,
    )
    kept = list(actual | predicted)
    in_one_order = list(predicted) == [name for name in actual if name in predicted]
    return account.reading(
        matrix,
        positive=_named_positive(table.sheet.context, kept) or classes.get(table.positive or ""),
        ordered=gives_order(kept, on_both_sides=in_one_order),
        missing=missing,
    )


def _check_is_no_correlation(rows: Sequence[Mapping[int, Exact]]) -> None:
    cells = (
        count == rows[column].get(place) and (count == 1) == (column == place) and count <= 1
        for place, row in enumerate(rows)
        for column, count in row.items()
    )
    if all(len(row) > 1 and place in row for place, row in enumerate(rows)) and all(cells):
        raise InputError(
            "This looks like a table of correlations: it is symmetric, with 1 on its diagonal. "
            "Give the number of cases for each pair of classes."
        )


def _tell_one_sided(never: list[str], only: list[str], account: Account) -> None:
    if never:
        account.tell(
            f"{listed(never)} never predicted",
            f"The table has no predictions of {listed(never)}, so none were counted.",
        )
    if only:
        account.tell(
            f"{listed(only)} only predicted",
            f"The table has no actual cases of {listed(only)}, so none were counted.",
        )


def _named_positive(context: str, labels: list[str]) -> str | None:
    """The class in a line such as "'Positive' Class : Yes"."""
    if len(labels) != 2:
        return None
    pattern = r"(?i)positive['’\"]? (?:class|label)[ \t]{0,9}[:=,;\t](.{1,250})"
    names = (name.strip(" \t\r,;.'\"") for name in re.findall(pattern, context))
    return next((name for name in names if name in labels), None)
