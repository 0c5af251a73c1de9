"""Pair each row with the column of the same class, by giving both one key."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from pycore.data.cells import is_filled
from pycore.errors import InputError, quoted
from pycore.labels import label_problem
from pycore.reading.axis_words import axis_of, is_sure
from pycore.reading.matrix.outcome import Account
from pycore.reading.matrix.tables.cells import Notation
from pycore.reading.matrix.tables.model import Line, Table, is_named, names_of
from pycore.reading.matrix.tables.words import (
    are_positions,
    is_axis_name,
    is_no_answer,
    is_rest,
    key_of,
    loose,
    polarity,
    split_axis,
)
from pycore.wording import counted, listed

_FIRST_CLASS = "Class 1"


def with_true_names(table: Table, account: Account) -> Table:
    """Numbers at the edge of a bare table may be names, and words over it may be none."""
    if is_named(table.rows) or not (table.rows and table.columns):
        return table
    if is_named(table.columns):
        return _without_caption(table, account)
    across, down = table.reader()(table.rows[0]), table.flip().reader()(table.columns[0])
    for side, numbers in ((table, across), (table.flip(), down)):
        if len(side.rows) == len(side.columns) + 1 > 2 and are_positions(numbers):
            account.tell(f"first {side.side} taken as class numbers")
            side = side.without(side.rows[:1]).named(columns=numbers)
            return side.flip() if side.flipped else side
    for side, (*numbers, end) in ((table, down), (table.flip(), across)):
        # The names may be under the counts, or on their right, with an empty corner there.
        if (
            not end
            and list(side.reader()(side.rows[-1])) == ["", *numbers]
            and are_positions(numbers)
        ):
            side = side.without(side.rows[-1:], side.columns[:1]).named(numbers, numbers)
            return side.flip() if side.flipped else side
    codes = [int(cell) for cell in across[1:] if cell.isdecimal() and len(cell) < 9]
    are_codes = across[0] == "0" and len(codes) > 1 and codes == sorted(set(codes))
    if table.is_grid or across != down or len(codes) < len(across) - 1 or not are_codes:
        return table
    question = "The first row and column look like class numbers. Are they names, or counts?"
    if not account.ignores(_FIRST_CLASS, question, "They are names", "They are counts"):
        return table
    account.tell("first row and column taken as class numbers")
    return table.without(table.rows[:1], table.columns[:1]).named(across[1:], down[1:])


def _without_caption(table: Table, account: Account) -> Table:
    """Two capitalised words with one space between them, as in "Site Oslo", may be either."""
    names = names_of(table.columns)
    line = " ".join(names)
    is_phrase = table.sheet.spaced and line in table.sheet.context.splitlines()
    is_wordy = line[0].isupper() and not line.isupper() and max(map(len, names)) > 2
    if not (is_phrase and is_wordy) or len(names) > 2 or any(map(polarity, names)):
        return table
    question = f"Is {quoted(line)} a caption, or does it name the classes?"
    is_caption = account.ignores(line, question, "It is a caption", "It names the classes")
    return table.named(columns=[""] * len(names)) if is_caption else table


def paired(table: Table, notation: Notation, account: Account) -> Table:
    for side in (table, table.flip()):
        _check_names(side)
    # With each accent in one character, as it is typed and as the names of cases have it.
    table = table.named(*([normalize("NFC", name) for name in names] for names in table.names))
    # A row such as "Indeterminate" has no column, and must not hinder the pairing of the rest.
    rows, columns = _answerless(table, account), _answerless(table.flip(), account)
    table = _paired(_without_axis_words(table.without(rows, columns)), notation, account)
    return table._replace(
        rows=[*table.rows, *map(_plainly_named, rows)],
        columns=[*table.columns, *map(_plainly_named, columns)],
    )


def _check_names(table: Table) -> None:
    names, seen = names_of(table.rows), set[str]()
    is_doubled = table.flipped and 2 * len(set(names)) <= len(names) + 1 > 4 and any(names)
    # Between spaces, a row's name is all that comes before its last counts.
    has_counts = table.sheet.spaced and all(re.search(r"\d \d++ \D", name) for name in names)
    if is_doubled or has_counts:
        raise InputError(
            "The classes are named more than once, so this may be several matrices side by side. "
            "Give one of them, or put them one under the other."
        )
    for number, name in enumerate(names if any(names) else (), 1):
        if not name:
            raise InputError(
                f"{table.side.capitalize()} {number} has counts but no class name. "
                "Name it, or remove it."
            )
        if is_axis_name(name):
            raise InputError(
                f"{quoted(name)} stands where a class would. If its {table.side} holds the "
                "names of the classes, put it first, with no row numbers before it."
            )
        if problem := label_problem(name, seen):
            raise InputError(problem)
        seen.add(name)


def _answerless(table: Table, account: Account) -> list[Line]:
    across = set(map(key_of, names_of(table.columns)))
    if not is_named(table.columns) or len(table.rows) < 3:
        return []
    is_spare = len(table.rows) > len(across)
    return [
        row
        for row in table.rows
        if row.name
        and key_of(row.name) not in across
        and (
            is_no_answer(row.name)
            or not is_filled(row.name)
            or (is_spare and account.chose("exclude", split_axis(row.name)[1]))
        )
    ]


def _plainly_named(line: Line) -> Line:
    name = split_axis(line.name)[1]
    return Line(name, line.position, key=name)


def _without_axis_words(table: Table) -> Table:
    """Move the word that every name on an axis shares, such as "Predicted", to its title."""
    rows, columns = table.names
    (row_word, row_names), (column_word, column_names) = _shared(rows), _shared(columns)
    if not row_word and not column_word:
        return table
    if any(rows) and any(columns):
        if 0 < len(_partners(rows, columns)) >= len(_partners(row_names, column_names)):
            return table
    elif not is_sure((row_word or column_word).lower()):
        return table
    titles = table.titles._replace(
        of_rows=[*table.titles.of_rows, axis_of(row_word) or ""],
        of_columns=[*table.titles.of_columns, axis_of(column_word) or ""],
    )
    return table.named(row_names, column_names)._replace(titles=titles)


def _shared(names: list[str]) -> tuple[str, list[str]]:
    words, rest = map(list, zip(*map(split_axis, names), strict=True))
    axes = set(map(axis_of, set(words)))
    is_shared = len(axes) == 1 and None not in axes and len(set(rest)) == len(rest)
    return (words[0], rest) if is_shared else ("", names)


def _paired(table: Table, notation: Notation, account: Account) -> Table:
    rows, columns = table.names
    if all(name.startswith("[") for name in rows + columns) and are_positions(rows):
        return _in_order(table, [""] * len(rows))  # R's [1,] and [,1] name nothing.
    if not any(rows) or not any(columns):
        side = table if any(rows) else table.flip()
        if is_named(side.rows):
            account.tell(
                note=f"Only the {side.side}s have names; the {side.flip().side}s were taken "
                "to be in the same order."
            )
        return _in_order(table, names_of(side.rows))
    partners = _partners(rows, columns)
    by_name = _keyed(table, rows, [partners.get(name, name) for name in columns])
    if len(partners) == min(len(rows), len(columns)):
        return by_name
    if len(rows) == len(columns) and (found := _by_meaning(table, partners)):
        across = dict(zip((column.key for column in found.columns), columns, strict=True))
        pairs = zip(rows[:2], found.rows, strict=False)
        examples = ", ".join(f"{quoted(name)} with {quoted(across[r.key])}" for name, r in pairs)
        account.tell(
            f"paired {examples}{'…' if len(rows) > 2 else ''}",
            f"The rows and columns have different names, and were paired so: {examples}"
            f"{', and so on' if len(rows) > 2 else ''}.",
        )
        return found
    taken = set(partners.values())
    lone_rows = [name for name in rows if name not in taken]
    lone_columns = [name for name in columns if name not in partners]
    is_explained = len(rows) != len(columns) or any(map(is_rest, lone_rows + lone_columns))
    if partners and (is_explained or not _is_better_in_order(by_name, notation)):
        return by_name
    raise InputError(
        f"The names do not match: only the rows have {listed(lone_rows)}, and only the columns "
        f"have {listed(lone_columns)}. Give each class the same name on both sides; if it never "
        "occurs on one, add it there with zeros."
    )


def _partners(rows: list[str], columns: list[str]) -> dict[str, str]:
    """Each column's row: equal names first, then those that differ only in their spelling."""
    partners = {name: name for name in set(rows).intersection(columns)}
    free = {loose(name): name for name in rows if name not in partners}
    for name in columns:
        if name not in partners and loose(name) in free:
            partners[name] = free.pop(loose(name))
    return partners


def _keyed(table: Table, row_keys: Sequence[str], column_keys: Sequence[str]) -> Table:
    rows, columns = (
        [Line(line.name, line.position, key) for line, key in zip(lines, keys, strict=True)]
        for lines, keys in ((table.rows, row_keys), (table.columns, column_keys))
    )
    return table._replace(rows=rows, columns=columns)


def _in_order(table: Table, names: list[str]) -> Table:
    if len(table.rows) != len(table.columns):
        raise InputError(
            f"The matrix must be square, but it has {counted(len(table.rows), 'row')} and "
            f"{counted(len(table.columns), 'column')} of counts. Add what is missing, or name "
            "the classes of both the rows and the columns."
        )
    keys = [name or str(number) for number, name in enumerate(names)]
    return _keyed(table.named(names, names), keys, keys)


def _by_meaning(table: Table, partners: dict[str, str]) -> Table | None:
    """Pair up a square table in which both sides have names that the other lacks."""
    rows, columns = table.names
    pairs = dict(zip(columns, rows, strict=True))
    if all(map(_abbreviates, rows, columns)) and partners.items() <= pairs.items():
        return _in_order(table, [max(row, column, key=len) for column, row in pairs.items()])
    if partners:
        return None
    down, across = _positive_of(rows), _positive_of(columns)
    is_numbered = are_positions(rows) or are_positions(columns)
    if down is not None and across is not None:
        # 0 and 1 may mean no and yes, or first and second.
        if is_numbered and down != across:
            return None
        keyed = _keyed(table, rows, rows if down == across else rows[::-1])
        return keyed._replace(positive=rows[down])
    return _in_order(table, rows if are_positions(columns) else columns) if is_numbered else None


def _abbreviates(one: str, other: str) -> bool:
    short, long = sorted((loose(one).rstrip(".~…"), loose(other).rstrip(".~…")), key=len)
    rest = long[len(short) :]
    return long.startswith(short) and not (rest[:1].isdecimal() or (rest and short.isdecimal()))


def _positive_of(names: list[str]) -> int | None:
    signs = [polarity(name) for name in names[:3]]
    return signs.index(max(signs)) if len(signs) == 2 and signs[0] != signs[1] else None


def _is_better_in_order(table: Table, notation: Notation) -> bool:
    """Whether a square table would put more cases on its diagonal if the names were ignored."""
    by_name = (table.cell(row, column) for row, column in table.diagonal())
    in_order = map(table.cell, table.rows, table.columns)
    return sum(notation.values.of(in_order)) > sum(notation.values.of(by_name))
