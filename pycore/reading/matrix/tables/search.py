"""Of all the tables of numbers in a document, choose the confusion matrix."""

import re
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from pycore.data.questions import Answer, QuestionError
from pycore.errors import InputError, quoted
from pycore.reading.matrix.outcome import Account
from pycore.reading.matrix.tables.cells import is_number, is_text, is_value
from pycore.reading.matrix.tables.finding import tables_in
from pycore.reading.matrix.tables.model import ABSENT, NEARBY, SAMPLE, Sheet, Table
from pycore.reading.matrix.tables.words import is_margin, is_metric, is_total, key_of
from pycore.work import Work

# How much a table looks like a confusion matrix: one row, uneven, square, or with matching names.
UNLIKELY, UNEVEN, SQUARE, HEADED = range(4)
_MOST_TABLES = 100
_SHARE = r"\d*+\.\d*[1-9]\d*+|[\d.,]++ ?%"


class Candidate(NamedTuple):
    table: Table
    rank: int
    # The cells where its diagonal starts.
    start: list[str]

    @property
    def merit(self) -> tuple[int, bool, bool, int]:
        """Counts before shares. Of faulty tables, the largest is the one to complain about."""
        is_whole = not any(re.fullmatch(_SHARE, cell[:100]) for cell in self.start)
        # After its matrix, PyCM prints each class against the rest, which it calls "~".
        has_all_classes = all(row.name.lower() not in ("~", "rest") for row in self.table.rows[:2])
        return self.rank, is_whole, has_all_classes, len(self.table.rows) * (self.rank < SQUARE)

    @property
    def is_headed(self) -> bool:
        return self.rank == HEADED and all(map(is_number, self.start[:2]))


def candidates(sheets: Iterable[Sheet]) -> Work[list[Candidate]]:
    """The best first. A table that lists metrics, and not classes, along one side is none."""
    tables: list[Table] = []
    for sheet in sheets:
        tables += yield from tables_in(sheet)
    found = (one for one in map(_candidate, tables) if one.rank == HEADED or not _is_report(one))
    return sorted(found, key=attrgetter("merit"), reverse=True)


def _candidate(table: Table) -> Candidate:
    rows, columns = (
        [line for line in lines if not is_margin(line.name)]
        for lines in (table.rows, table.columns)
    )
    down, across = ([one for one in lines if one.name] or lines for lines in (rows, columns))
    start = list(map(table.cell, down[:NEARBY], across))
    # A table of results may share a name or two between its sides.
    keys = [
        {key_of(name) for name in names if name and not is_total(name)} for names in table.names
    ]
    shared = len(keys[0] & keys[1])
    if shared > 2 or 3 * shared >= max(*map(len, keys), 1):
        return Candidate(table, HEADED, start)
    read = table._replace(columns=columns[:SAMPLE]).reader()
    sample = [cell for row in rows[:SAMPLE] for cell in read(row) if cell not in ("", ABSENT)]
    is_square = len(rows) == len(columns) and 2 * sum(map(is_value, sample)) > len(sample)
    return Candidate(table, UNLIKELY if len(rows) < 2 else SQUARE if is_square else UNEVEN, start)


def _is_report(candidate: Candidate) -> bool:
    return any(
        2 * sum(is_metric(name) or name.lower() == "epoch" for name in names) > len(names)
        for names in candidate.table.names
    )


def names_classes_twice(found: list[Candidate]) -> bool:
    """Whether the best table names each class once down its side, and again across its top.

    The first rows of a larger table are enough. Cases repeat their classes down the side.
    """
    if not found or not found[0].is_headed:
        return False
    table = found[0].table
    rows = [key_of(row.name) for row in table.rows if not is_margin(row.name)]
    # A case may pass for a header, but under its class stand other classes, and no counts.
    counted = (one for one in table.columns if not is_text(table.cell(table.rows[0], one)))
    return len(set(rows)) == len(rows) and len({key_of(one.name) for one in counted} & {*rows}) > 1


def chosen_table(found: list[Candidate], account: Account) -> Table:
    """The best table, or the one that the user chose among equally good ones."""
    best = found[0]
    rivals = [one for one in found if one.rank >= SQUARE and one.table.grid != best.table.grid]
    tables = [best.table]
    for one in rivals:
        if one.merit == best.merit and all(one.table.grid != table.grid for table in tables):
            tables.append(one.table)
        if len(tables) > _MOST_TABLES:
            raise InputError(f"The input holds over {_MOST_TABLES} matrices. Give one of them.")
    if len(tables) > 1:
        return _the_one_chosen(tables, account)
    if rivals:
        account.tell(
            "other tables passed over",
            f"Of the tables in the input, the one that starts {_start(best.table)} was used. "
            "To use another, give it by itself.",
        )
    return best.table


def _the_one_chosen(tables: list[Table], account: Account) -> Table:
    for number, table in enumerate(tables, 1):
        if account.chose("table", str(number)):
            account.tell(
                f"table {number} of {len(tables)} used",
                f"The input holds {len(tables)} matrices, and number {number} was used.",
            )
            return table
    starts = {str(number): _start(table) for number, table in enumerate(tables, 1)}
    answers = [Answer(f"Table {n}: {start}", {"table": n}) for n, start in starts.items()]
    # Programs print the test set after the training set.
    raise QuestionError(
        f"The input holds {len(tables)} matrices: table 1 starts {starts['1']}, and table "
        f"{len(tables)} starts {_start(tables[-1])}. Which is to be used?",
        field="table",
        answers=answers[::-1],
    )


def _start(table: Table) -> str:
    """A table's caption and first counts, by which to find it."""
    return quoted(" ".join([*table.titles.above[:1], *table.reader()(table.rows[0])[:3]]))
