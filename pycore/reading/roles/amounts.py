"""Finds the columns that say how many cases a row stands for, or how much it weighs."""

from itertools import accumulate
from math import prod

from pycore.data.counting.leaving_out import class_columns
from pycore.data.questions import Answer, QuestionError
from pycore.errors import InputError, quoted
from pycore.reading.roles.names import CLUSTER, FOLD, FREQUENCY, IDENTIFIER, WEIGHT
from pycore.reading.roles.sample import Columns, Sampled, names_of, rows_repeat
from pycore.reading.roles.table import Table
from pycore.wording import listed
from pycore.work import Work

_MOST_BY_CHANCE = 6


def settling_amounts(table: Table) -> Work[None]:
    if table.said.weight:
        column = table[table.column_named(table.said.weight, "weight")]
        is_count = column.role == FREQUENCY
        if column.role not in (FREQUENCY, WEIGHT) and not column.is_continuous:
            is_count = not (yield from table.repeating(_keys(table)))
        table.settle(**{"frequency" if is_count else "weight": column.name})
    elif table.said.weight is None:
        sure = [column for column in table.free() if column.meaning == (WEIGHT, True, "")]
        if len(sure) > 1 or (sure and not sure[0].name.lower().startswith("sampl")):
            raise _question(sure, "may hold sampling weights")
        table.settle(weight=sure[0].name if sure else None)
        yield from _settling_counts(table)


def _settling_counts(table: Table) -> Work[None]:
    """In a table of counts, no two rows have the same classes."""
    keys, named = _keys(table), list(filter(_is_named_count, table.free()))
    if not (possible := named or _possible_counts(table, keys)):
        return
    if not (yield from table.repeating(keys)):
        _check_not_merged(table)
        if len(named) != 1:
            raise _question(possible, "may hold counts, as no pair of classes comes twice")
        table.settle(frequency=named[0].name)
    elif named:
        raise _question(named, "is named like a count of cases")
    else:
        _check_not_broken_down(table, keys, list(filter(_sounds_so, possible)) or possible[-1:])


def _keys(table: Table) -> Columns:
    roles = table.roles
    design = filter(None, [roles.fold, roles.cluster, roles.stratum, roles.model_column])
    scores = [name for model in roles.models if not model.predicted for name in model.scores]
    return [table[name] for name in (*class_columns(roles), *scores, *roles.by, *design)]


def _is_named_count(column: Sampled) -> bool:
    """Cells such as "1.2k" or "45 (45%)" are refused when they are read."""
    if column.meaning != (FREQUENCY, True, "") or column.is_empty:
        return False
    return column.is_numeric or all(cell[0].isdecimal() for cell in column.filled)


def _sounds_so(column: Sampled) -> bool:
    return column.role == FREQUENCY or (column.role == WEIGHT and column.is_continuous)


def _is_full(keys: Columns) -> bool:
    """Whether most of the cells that these columns make have a row, and not just by chance."""
    rows, cells = len(keys[0].cells), prod(len(column.values) for column in keys)
    return rows == cells > 2 or (rows > _MOST_BY_CHANCE and 3 * cells < 5 * rows < 5 * cells)


def _possible_counts(table: Table, keys: Columns) -> Columns:
    """After groupby().count(), the counts have the name of any column, even "id" or "score"."""
    roles, unused = table.roles, table.unused()
    classes = [table[name] for name in class_columns(roles)]
    scores = [table[name] for model in roles.models if model.predicted for name in model.scores]
    left = [c for c in (*unused, *(() if table.said.scores else scores)) if c.is_numeric]
    last, is_full = max(column.place for column in classes), bool(left) and _is_full(keys)
    # Rows with scores of their own are cases.
    are_cases = bool(roles.weight or len(classes) != 2) or any(c.is_continuous for c in scores)

    def may_count(column: Sampled) -> bool:
        if column.role in (IDENTIFIER, CLUSTER, FOLD) or column.identifies_rows:
            is_sorted = column.numbers == sorted(column.numbers)
            is_likely = column.place > last and not are_cases
            return (is_full or is_likely) and not (is_sorted or column.is_binary)
        if column.role not in (None, FREQUENCY, WEIGHT) and (
            column.is_continuous or column.is_binary or column.fits_any(classes)
        ):
            return False
        is_likely = (_sounds_so(column) and len(classes) > 1) or not are_cases
        return is_full or (is_likely and min(column.numbers) >= 0 and not column.is_binary)

    return sorted(filter(may_count, left), key=lambda c: (c.role != FREQUENCY, c.is_continuous))


def _check_not_broken_down(table: Table, keys: Columns, counts: Columns) -> None:
    """Counts may be broken down further, by a column or two that have few values."""
    others = [c for c in table.unused() if c.titled and c.filled and c not in counts]
    if not 0 < len(others) <= 2 or any(2 * len(c.values) > len(c.cells) for c in others):
        return
    keys = [*others, *keys]
    if (_sounds_so(counts[0]) or _is_full(keys)) and not rows_repeat(keys):
        raise _question(counts, "may hold counts, as the other columns never repeat together")


def _check_not_merged(table: Table) -> None:
    columns: list[Sampled] = [table[name] for name in class_columns(table.roles)]
    outer, *inner = sorted(columns, key=lambda column: column.place)
    filled_down = list(accumulate(outer.cells, _or_above))
    pairs = set(zip(filled_down, *(column.cells for column in inner), strict=True))
    if outer.has_blanks and all(filled_down) and len(pairs) == len(filled_down):
        raise InputError(
            f"Column {quoted(outer.name)} has empty cells that may stand for the class above, "
            "as merged cells do. Give the class on every row, or remove the rows without one."
        )


def _or_above(above: str, cell: str) -> str:
    return cell or above


def _question(columns: Columns, doubt: str) -> QuestionError:
    answers = [Answer(f"Count by {quoted(c.name)}", {"weight": c.name}) for c in columns[:8]]
    return QuestionError(
        f"{listed(names_of(columns), 'or')} {doubt}. Does each row count once?",
        field="weight",
        answers=[*answers, Answer("Each row is one case", {"weight": ""})],
    )
