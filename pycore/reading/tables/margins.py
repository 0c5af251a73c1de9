"""Take totals, rates and notes off the edges of a table, and check the totals."""

from collections.abc import Sequence
from fractions import Fraction

from pycore.errors import InputError, quoted
from pycore.exact import Exact, exact_text
from pycore.reading.bare import CONVINCING_TOTAL, doubt_totals, mostly_sums
from pycore.reading.outcome import Account, listed
from pycore.reading.steps import Memo, each
from pycore.reading.tables.cells import ZERO_MARKS, Notation, is_number, written
from pycore.reading.tables.model import ABSENT, Line, Table, is_named, names_of, unnamed
from pycore.reading.tables.words import is_metric, is_total, key_of
from pycore.work import Work

# Enough cells to tell whether a table's counts are whole.
_SAMPLE = 30


class Margins:
    def __init__(self, notation: Notation, account: Account) -> None:
        self._notation = notation
        self._account = account
        self._values = Memo(lambda cell: notation.value(cell) or 0)

    def removed(self, table: Table) -> Work[Table]:
        for _ in range(2):
            table = self._without_rates(table).flip()
        row_totals, column_totals = self._named_totals(table), self._named_totals(table.flip())
        table = _without(_without(table, row_totals).flip(), column_totals).flip()
        if not row_totals and not column_totals:
            table = yield from self._without_total_class(table)
        for totals in (row_totals, column_totals):
            for total in totals:
                yield from self._check(table, total)
                self._account.tell("totals dropped")
            table = (yield from self._without_sums(table)).flip()
        return table

    def _without_rates(self, table: Table) -> Table:
        """Without the rows that hold percentages, metrics or words in place of counts."""
        across = {key_of(name) for name in names_of(table.columns) if name}
        classes = [line for line in table.columns if not is_metric(line.name)] or table.columns
        read = table._replace(columns=classes[:_SAMPLE]).reader()
        inner = [row for row in table.rows[:_SAMPLE] if not is_metric(row.name)]
        inner = [row for row in inner if key_of(row.name) in across] or inner[:2]
        whole = all(self._are_counts(read(row)) for row in inner)
        full = all(cell not in ZERO_MARKS for row in inner for cell in read(row))
        named_both = bool(across) and is_named(table.rows)
        spare = named_both or len(table.rows) > len(classes)

        def is_extra(row: Line) -> bool:
            if key_of(row.name) in across and not is_metric(row.name):
                return False
            cells = read(row)
            rates = whole and not self._are_counts(cells)
            if key_of(row.name) in across:
                return rates
            numbers = sum(map(is_number, cells))
            lone = bool(row.name) and full and numbers == 1 < len(cells) and named_both
            wordy = not numbers and any(cell not in ZERO_MARKS for cell in cells)
            if not is_named(table.rows):
                return spare and (wordy or (whole and _has_percent(cells)))
            return (
                spare and not is_total(row.name) and (is_metric(row.name) or rates or wordy or lone)
            )

        extras = list(filter(is_extra, table.rows))
        self._tell_left_out(extras)
        return _without(table, extras)

    def _are_counts(self, cells: Sequence[str]) -> bool:
        return not _has_percent(cells) and all(type(v) is int for v in self._values.of(cells))

    def _tell_left_out(self, lines: list[Line]) -> None:
        if names := list(dict.fromkeys(filter(None, names_of(lines)))):
            self._account.tell(
                f"{listed(names)} left out",
                f"Left out of the table, as not being counts of a class: {listed(names)}.",
            )

    def _named_totals(self, table: Table) -> list[Line]:
        """The rows that are called totals, but for a class with such a name, as ALL is."""
        totals = [row for row in table.rows if is_total(row.name)]
        if not totals:
            return []
        inner = _without(table, totals)._replace(
            columns=[column for column in table.columns if not is_total(column.name)][:_SAMPLE]
        )
        across = set(names_of(table.columns))
        if min(len(inner.rows), len(table.columns)) < 2 and len(inner.columns) < 2:
            return []
        read = inner.flip().reader()
        largest = [max(self._values.of(read(column)), default=0) for column in inner.columns]

        def is_class(row: Line) -> bool:
            values = self._values.of(inner.reader()(row))
            too_small = sum(value < most for value, most in zip(values, largest, strict=True))
            could_be = row.name in across or (not any(across) and len(table.rows) == len(across))
            return could_be and 2 * too_small > len(values) and "total" not in row.name.lower()

        return [row for row in totals if not is_class(row)]

    def _sums(self, table: Table) -> Work[list[Exact]]:
        """The sum of each column."""
        read = table.flip().reader()
        return each(lambda column: sum(self._values.of(read(column))), table.columns)

    def _check(self, table: Table, total: Line) -> Work[None]:
        sums = yield from self._sums(table)
        read = table.flip().reader()
        for number, (column, expected) in enumerate(zip(table.columns, sums, strict=True), 1):
            cell = table.cell(total, column)
            if self._notation.value(cell) in (None, expected):
                continue
            cells = read(column)
            if ABSENT in cells or _has_percent([cell]) != _has_percent(cells):
                continue
            # A cell that is not a number is reported as that, later on.
            if any(text not in ZERO_MARKS and not is_number(text) for text in cells):
                continue
            if abs(self._values[cell] - expected) > self._slack([cell, *cells]):
                raise InputError(
                    f"The total of {table.flip().side} "
                    f"{quoted(column.name) if column.name else number} is {cell}, but its cells "
                    f"add up to {exact_text(expected)}. Correct the one that is wrong, "
                    "or leave the totals out."
                )

    def _slack(self, cells: Sequence[str]) -> Exact:
        """How far rounding may have taken a printed total from the sum of its printed cells."""
        if self._are_counts(cells):
            return 0
        roundings = [self._notation.rounding(cell) for cell in cells]
        coarsest = max((step for step in roundings if step < Fraction(1, 2)), default=roundings[0])
        return len(cells) * coarsest + Fraction(self._values[cells[0]]) / 10**12

    def _is_sum(self, table: Table, row: Line) -> Work[bool]:
        others = _without(table, [row])
        values = self._values.of(table.reader()(row))
        # The first columns rule out nearly every table, without adding up the rest.
        for width in (_SAMPLE, len(values)):
            sums = yield from self._sums(others._replace(columns=table.columns[:width]))
            if sums != values[:width]:
                return False
        return len(others.rows) > 1

    def _without_total_class(self, table: Table) -> Work[Table]:
        """Without a last row and column that are sums under no name, or one that is not known."""
        if len(table.rows) < 3 or len(table.columns) < 3:
            return table
        row, column = table.rows[-1], table.columns[-1]
        if self._values[table.cell(row, column)] < CONVINCING_TOTAL:
            return table
        if (yield from self._is_sum(table, row)) and (
            yield from self._is_sum(table.flip(), column)
        ):
            self._tell_sums("last row and column are")
            return table._replace(rows=table.rows[:-1], columns=table.columns[:-1])
        if len(table.rows) == len(table.columns) <= _SAMPLE:
            sides = (table, table.flip())
            if mostly_sums([self._values.of(s.reader()(line)) for s in sides for line in s.rows]):
                doubt_totals(self._account)
        return table

    def _without_sums(self, table: Table) -> Work[Table]:
        """Without the outer rows that name no class and only restate the others."""
        across = set(map(key_of, names_of(table.columns)))
        named_both = is_named(table.rows) and is_named(table.columns)
        for row in [*table.rows[:-4:-1], *table.rows[:1]]:
            spare = key_of(row.name) not in across if named_both else False
            if row not in table.rows or not (spare or len(table.rows) > len(table.columns)):
                continue
            if row.name and key_of(row.name) in across:
                continue
            if named_both and self._restates_diagonal(table, row):
                self._tell_left_out([row])
                table = _without(table, [row])
            elif (yield from self._is_sum(table, row)) and (
                not named_both
                or not row.name
                or sum(self._values.of(table.reader()(row))) >= CONVINCING_TOTAL
            ):
                self._tell_sums(
                    f"{table.side} {quoted(row.name)} is" if row.name else f"outer {table.side} is"
                )
                table = _without(table, [row])
        return table if is_named(table.rows) else table._replace(rows=unnamed(table.rows))

    def _restates_diagonal(self, table: Table, row: Line) -> bool:
        """Whether a row called "Correct" or "Errors" is just what its name says."""
        if not row.name.lower().startswith(("correct", "err", "wrong", "mis", "incorrect")):
            return False
        across = {key_of(column.name): column for column in table.columns[:_SAMPLE]}
        keys = set(map(key_of, names_of(table.columns)))
        classes = table._replace(rows=[line for line in table.rows if key_of(line.name) in keys])
        read = classes.flip().reader()
        given, right, wrong = [], [], []
        for line in classes.rows:
            if column := across.get(key_of(line.name)):
                given.append(self._values[table.cell(row, column)])
                right.append(self._values[table.cell(line, column)])
                wrong.append(sum(self._values.of(read(column))) - right[-1])
        return given in (right, wrong)

    def _tell_sums(self, subject: str) -> None:
        self._account.tell(
            "totals dropped", f"The {subject} the sum of the others, so taken as totals."
        )


def _has_percent(cells: Sequence[str]) -> bool:
    return any(found and found.percent for found in map(written, set(cells)))


def _without(table: Table, rows: list[Line]) -> Table:
    dropped = set(rows)
    return table._replace(rows=[row for row in table.rows if row not in dropped])
