"""Recognise a table's totals, check them and take them off."""

from collections.abc import Sequence
from fractions import Fraction

from pycore.data.cells import CONVINCING_TOTAL
from pycore.errors import InputError
from pycore.exact import exact_text
from pycore.reading.matrix.outcome import Account
from pycore.reading.matrix.tables.cells import Notation, has_percent, is_missing, is_number, is_text
from pycore.reading.matrix.tables.model import SAMPLE, Line, Table, is_named, names_of
from pycore.reading.matrix.tables.words import is_note, is_total, key_of
from pycore.work import Work


class Totals:
    def __init__(self, notation: Notation, account: Account) -> None:
        self._notation = notation
        self._values = notation.values
        self._account = account
        self.were_checked = False

    def removed(self, table: Table) -> Work[Table]:
        names = self._total_names(table) | self._total_names(table.flip())
        rows = [row for row in table.rows if row.name in names]
        columns = [column for column in table.columns if column.name in names]
        table = table.without(rows, columns)
        if not rows and not columns and (yield from self._ends_in_totals(table)):
            self._tell_sums("The last row and column are the sums")
            table = table.without(table.rows[-1:], table.columns[-1:])
        for totals in (rows, columns):
            if not totals and (yield from self._ends_in_spare_sum(table)):
                self._tell_sums(f"The last {table.side} is the sum")
                table = table.without(table.rows[-1:])
            table = table.flip()
        for side, totals in ((table, rows), (table.flip(), columns)):
            for total in totals:
                yield from self._check(side, total)
                self._account.tell("totals dropped")
                self.were_checked = True
        return table

    def _total_names(self, table: Table) -> set[str]:
        """The rows that are called totals, but for a class with such a name, as ALL may be."""
        totals = [row for row in table.rows if is_total(row.name)]
        inner = table.without(totals, [line for line in table.columns if is_total(line.name)])
        across = set(names_of(table.columns))
        is_needed = not any(across) and len(table.rows) == len(table.columns)

        def is_class(row: Line) -> bool:
            if not (row.name in across or (is_needed and "total" not in row.name.lower())):
                return False
            read = inner.flip().reader()
            sums = [(table.cell(row, column), read(column)) for column in inner.columns[:SAMPLE]]
            is_too_small = len(inner.rows) < 2 or any(
                is_number(total) and self._values[total] < max([0, *self._values.of(cells)])
                for total, cells in sums
            )
            return is_too_small and 2 * self._agreements(inner, row) < max(len(sums), 1)

        names = {row.name for row in totals if not is_class(row)}
        width = len(inner.columns[:SAMPLE])
        # "n" may as well be a class, so all its sums must agree.
        for row in inner.rows:
            is_size = row.name in ("n", "N") and row.name not in across and len(inner.rows) > 2
            if is_size and self._agreements(inner.without([row]), row) == width:
                names.add(row.name)
        return {name for name in names if not self._is_kept(name)}

    def _ends_in_totals(self, table: Table) -> Work[bool]:
        """Whether the last row and column are sums, under no name or one that is not known."""
        if len(table.rows) < 3 or len(table.columns) < 3:
            return False
        row, column = table.rows[-1], table.columns[-1]
        name = row.name or column.name or f"Class {len(table.rows)}"
        if self._is_kept(name):
            return False
        if self._account.chose("ignore", name):
            return True
        sides = (table.without([row]), row), (table.flip().without([column]), column)
        are_sums = True
        for side, line in sides:
            are_sums = are_sums and not (yield from self._misfits(side, line))
        grand_total = self._values[table.cell(row, column)]
        if are_sums and grand_total >= CONVINCING_TOTAL and not table.is_grid:
            return True
        # A name on both sides outweighs a doubtful sum.
        if (row.name and column.name) or len(table.rows) != len(table.columns):
            return False
        has_slips = grand_total >= CONVINCING_TOTAL and (
            3 * sum(self._agreements(*side) for side in sides) >= 4 * len(table.rows[:SAMPLE])
        )
        if (are_sums and grand_total) or has_slips:
            question = "The last row and column look like totals. Are they totals, or a class?"
            return self._account.ignores(name, question, "They are totals", "They are a class")
        return False

    def _ends_in_spare_sum(self, table: Table) -> Work[bool]:
        """Whether the last row has no column, and is the sum of the others."""
        across = {key_of(name) for name in names_of(table.columns) if name}
        named_both = is_named(table.rows) and bool(across)
        if len(table.rows) < 3 or not (named_both or len(table.rows) > len(table.columns)):
            return False
        row = table.rows[-1]
        if key_of(row.name) in across or self._is_kept(row.name):
            return False
        may_be_class = named_both and row.name and not is_note(row.name)
        if may_be_class and sum(self._values.of(table.reader()(row))) < CONVINCING_TOTAL:
            return False
        return not (yield from self._misfits(table.without([row]), row))

    def _check(self, table: Table, total: Line) -> Work[None]:
        if self._holds_shares(table, total):
            return
        filled = [column for column in table.columns if is_number(table.cell(total, column))]
        for column in (yield from self._misfits(table._replace(columns=filled), total)):
            cell, cells = table.cell(total, column), table.flip().reader()(column)
            # A cell that is not a number is reported as that, later on.
            is_faulty = any(is_text(one) and not is_missing(one) for one in cells)
            if not is_faulty and has_percent([cell]) == has_percent(cells):
                raise InputError(
                    f"The total of {table.flip().side} {table.flip().called(column)} is {cell}, "
                    f"but its cells add up to {exact_text(sum(self._values.of(cells)))}. "
                    "Correct the one that is wrong, or leave the totals out."
                )

    def _holds_shares(self, table: Table, total: Line) -> bool:
        """Under rows of shares stand the shares of all cases, which are not sums."""
        lines = list(map(table.reader(), [total, *table.rows[:2]]))
        return not self._notation.are_counts(lines[0]) and any(
            all(0.98 <= sum(self._values.of(cells)) / whole <= 1.02 for cells in lines)
            for whole in (1, 100)
        )

    def _misfits(self, table: Table, total: Line) -> Work[list[Line]]:
        """The first column that does not add up to its cell in a row of totals; else none."""
        read = table.flip().reader()
        for done, column in enumerate(table.columns):
            yield done / len(table.columns)
            if not self._agrees(table.cell(total, column), read(column)):
                return [column]
        return []

    def _agreements(self, table: Table, total: Line) -> int:
        """How many of the first columns have cases, and add up to their cell in this row."""
        read = table.flip().reader()
        sums = ((table.cell(total, column), read(column)) for column in table.columns[:SAMPLE])
        return sum(self._values[cell] > 0 and self._agrees(cell, cells) for cell, cells in sums)

    def _agrees(self, total: str, cells: Sequence[str]) -> bool:
        """Rounding may have taken a printed total some way from the sum of its printed cells."""
        difference = self._values[total] - sum(self._values.of(cells))
        if not difference or self._notation.are_counts([total, *cells]):
            return not difference
        roundings = list(map(self._notation.rounding, [total, *cells]))
        coarsest = max((step for step in roundings if step < Fraction(1, 2)), default=roundings[0])
        slack = len(roundings) * coarsest + Fraction(self._values[total]) / 10**12
        return -slack <= difference <= slack

    def _is_kept(self, name: str) -> bool:
        return self._account.chose("keep", name)

    def _tell_sums(self, finding: str) -> None:
        self._account.tell("totals dropped", f"{finding} of the others, so taken as totals.")
