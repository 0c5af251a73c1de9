"""Of all the tables of numbers in a document, choose the confusion matrix."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pycore.data.questions import Answer, QuestionError
from pycore.data.roles import Choices
from pycore.errors import InputError, quoted
from pycore.reading.matrix.outcome import Account
from pycore.reading.matrix.tables.assembly import read_table
from pycore.reading.matrix.tables.cells import is_number, is_value
from pycore.reading.matrix.tables.finding import tables_in
from pycore.reading.matrix.tables.model import ABSENT, NEARBY, SAMPLE, Sheet, Table, names_of
from pycore.reading.matrix.tables.words import is_margin, is_metric, is_total, key_of
from pycore.reading.model import Reading
from pycore.work import Work

# How much a table looks like a confusion matrix.
UNLIKELY, UNEVEN, SQUARE, HEADED = range(4)
_MOST_TABLES = 100


class Candidate(NamedTuple):
    rank: int
    table: Table


def candidates(sheets: Iterable[Sheet]) -> Work[list[Candidate]]:
    found: list[Candidate] = []
    for sheet in sheets:
        found += [Candidate(_rank(table), table) for table in (yield from tables_in(sheet))]
    return [candidate for candidate in found if not _is_report(candidate)]


def _is_report(candidate: Candidate) -> bool:
    """Whether a table lists metrics, and not classes, along one side."""
    table = candidate.table
    return candidate.rank < HEADED and any(
        2 * sum(is_metric(name) or name.lower() == "epoch" for name in names_of(lines)) > len(lines)
        for lines in (table.rows, table.columns)
    )


def _rank(table: Table) -> int:
    # A table of results may share a name or two between its sides.
    down, across = (
        {key_of(name) for name in names_of(lines) if name and not is_total(name)}
        for lines in (table.rows, table.columns)
    )
    shared = len(down & across)
    if shared > 2 or 3 * shared >= max(len(down), len(across), 1):
        return HEADED
    rows = [row for row in table.rows if not is_margin(row.name)]
    columns = [column for column in table.columns if not is_margin(column.name)]
    if len(rows) < 2:
        return UNLIKELY
    read = table._replace(columns=columns[:SAMPLE]).reader()
    sample = [cell for row in rows[:SAMPLE] for cell in read(row) if cell not in ("", ABSENT)]
    is_square = len(rows) == len(columns) and 2 * sum(map(is_value, sample)) > len(sample)
    return SQUARE if is_square else UNEVEN


def best(found: list[Candidate]) -> Candidate:
    """Matching names before none, and counts before shares."""
    return max(found, key=_merit)


def _merit(candidate: Candidate) -> tuple[int, bool, bool, int]:
    # After its matrix, PyCM prints each class against the rest, which it calls "~".
    has_all_classes = {"~", "rest"}.isdisjoint(map(str.lower, names_of(candidate.table.rows)))
    return candidate.rank, _is_whole(candidate.table), has_all_classes, _size(candidate)


def _size(candidate: Candidate) -> int:
    """Of faulty tables, the largest is the one to complain about."""
    return len(candidate.table.rows) if candidate.rank < SQUARE else 0


def has_matching_names(found: list[Candidate]) -> bool:
    """Whether the best table has matching names, and numbers where its counts begin."""
    if not found:
        return False
    rank, table = best(found)
    return rank == HEADED and all(map(is_number, _first_cells(table)[:2]))


def names_classes_twice(found: list[Candidate]) -> bool:
    """Whether the best table names each class once down its side, and again across its top.

    The first rows of a larger table are enough. Cases repeat their classes down the side.
    """
    if not has_matching_names(found):
        return False
    table = best(found).table
    rows, columns = (
        [key_of(name) for name in names_of(lines) if not is_margin(name)]
        for lines in (table.rows, table.columns)
    )
    return len(set(rows)) == len(rows) and len(set(rows) & set(columns)) > 1


def _first_cells(table: Table) -> list[str]:
    """The start of the diagonal, past any unnamed line or margin."""
    rows, columns = (
        [line for line in lines[:NEARBY] if line.name and not is_margin(line.name)] or lines[:2]
        for lines in (table.rows, table.columns)
    )
    return list(map(table.cell, rows, columns))


def _is_whole(table: Table) -> bool:
    share = r"\d*+\.\d*[1-9]\d*+|[\d.,]++ ?%"
    return not any(re.fullmatch(share, cell[:100]) for cell in _first_cells(table))


def read_best(found: list[Candidate], choices: Choices) -> Work[Reading]:
    account, chosen = Account(choices), best(found)
    merit = _merit(chosen)
    equals = [chosen.table]
    for one in found if chosen.rank >= SQUARE else ():
        if _merit(one) == merit and all(one.table.grid != table.grid for table in equals):
            equals.append(one.table)
            if len(equals) > _MOST_TABLES:
                raise InputError(f"The input holds over {_MOST_TABLES} matrices. Give one of them.")
    if len(equals) > 1:
        return read_table(_the_one_chosen(equals, account), account)
    if any(one.rank >= SQUARE and one.table.grid != chosen.table.grid for one in found):
        account.tell(
            "other tables passed over",
            f"Of the tables in the input, the one that starts {_start(chosen.table)} was used. "
            "To use another, give it by itself.",
        )
    return read_table(chosen.table, account)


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
