"""The columns of a source, as their roles are settled one by one."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import repeat
from typing import Any

from pycore.data.cells import is_filled, text_of
from pycore.data.counting.records import recording
from pycore.data.counting.rows import Cells, Rows
from pycore.data.questions import QuestionError
from pycore.data.roles import Choices, Roles
from pycore.data.source import Cell, Source
from pycore.errors import InputError, quoted
from pycore.reading.axis_words import ACTUAL, PREDICTED
from pycore.reading.roles.names import Meaning
from pycore.reading.roles.sample import Columns, Sampled, comparable, names_of, rows_repeat
from pycore.wording import listed
from pycore.work import Work

_ROWS_OF_A_PART = 300


class _EnoughError(Exception):
    """Ends a scan that has shown what was wanted."""


class Table:
    """`roles` follows each decision, so that a question can show what is known."""

    def __init__(self, source: Source, choices: Choices) -> None:
        self.source, self.said = source, choices
        self._names = [column.name for column in source.columns]
        self.roles = Roles()
        where = {self.column_named(name, "where"): values for name, values in choices.where.items()}
        self.rows = Rows(source, where)
        samples = zip(source.columns, self.rows.samples(), strict=True)
        self.columns = [Sampled(place, *sample) for place, sample in enumerate(samples)]
        self._by_name = {column.name: column for column in self.columns}
        self._ignored = {c.name for name in choices.ignore for c in self.family(name, "ignore")}
        # Columns that the user chose, and whose roles are not settled yet.
        self.reserved: set[str] = set()
        self._check()
        self.settle(
            where=where,
            by=[self.column_named(name, "by") for name in choices.by if name],
            exclude=list(map(text_of, choices.exclude)),
            keep=list(map(text_of, choices.keep)),
            positive=text_of(choices.positive) or None,
            order=None if choices.order is None else list(map(text_of, choices.order)),
        )
        for field in ("model_column", "id", "fold", "cluster", "stratum", "stratum_size"):
            if name := getattr(choices, field):
                self.settle(**{field: self.column_named(name, field)})

    def __getitem__(self, name: str) -> Sampled:
        return self._by_name[name]

    @property
    def actual(self) -> Sampled:
        return self[self.roles.actual[0]]

    @property
    def task(self) -> str | None:
        """In long form, the several models share their columns as if they were one."""
        return "report" if self.roles.model_column else self.said.task

    def settle(self, **roles: Any) -> None:
        self.roles = self.roles._replace(**roles)

    def family(self, name: str, field: str) -> list[Sampled]:
        """The column that the user named, or those that start with that name."""
        start = rf"{re.escape(str(name))}(?:[_.\[ ]|(?<!\d)\d)"
        found = [] if self._spelt_like(name) else [n for n in self._names if re.match(start, n)]
        return [self[name] for name in found or [self.column_named(name, field)]]

    def unused(self) -> list[Sampled]:
        taken = {*used_columns(self.roles), *self._ignored, *self.reserved}
        return [column for column in self.columns if column.name not in taken]

    def free(self) -> list[Sampled]:
        """The columns that may yet hold classes or numbers. One may be a group and a class."""
        roles = self.roles
        shared = [self[name] for name in (*roles.by, roles.stratum, *roles.where) if name]
        taken = {*used_columns(roles._replace(by=(), stratum=None, where={})), *self.reserved}
        columns = self.unused() + [
            c for c in shared if c.name not in taken and c.meaning.names_classes
        ]
        filled = [column for column in columns if column.role or not column.is_empty]
        return [column for column in filled if len(self.columns) <= 2 or not column.identifies_rows]

    def name_by_position(self) -> None:
        """With no header, the truth comes first and the model second, unless a third fits too."""
        columns = self.free()
        if any(column.titled for column in self.columns) or not 1 < len(columns) <= 3:
            return
        first, second, *third = columns
        if third and (first.values.isdisjoint(second.values) or third[0].values <= first.values):
            return
        if first.is_continuous > second.is_continuous:
            first, second = second, first
        first.meaning = Meaning(ACTUAL, True)
        second.meaning = Meaning(PREDICTED, True) if third else Meaning()

    def distinct(self, columns: Columns) -> Work[set[tuple[str, ...]]]:
        """The combinations of cells that some columns have in all rows, but for blank ones."""
        records = yield from recording(self.rows, names_of(columns))
        cells = (records.mapped(column.name, comparable) for column in columns)
        return set(filter(any, set(zip(*cells, strict=True))))

    def repeating(self, columns: Columns) -> Work[bool]:
        """Whether any two rows have the same filled cells in these columns."""
        if rows_repeat(columns):
            return True
        seen: set[int] = set()

        def take(cells: Cells, _: Sequence[int]) -> None:
            own = [cells[column.name] for column in columns]
            texts = map("\n".join, zip(*(map(str, part) for part in own), strict=True))
            # As a number, a short id takes half the room.
            keys = map(int.from_bytes, map(str.encode, texts, repeat("utf-8"), repeat("replace")))
            for row, key in enumerate(keys):
                if key in seen and all(is_filled(text_of(part[row])) for part in own):
                    raise _EnoughError
                seen.add(key)

        with suppress(_EnoughError):
            # A column of classes lets the scan tell cases from headers at little cost.
            names = [*names_of(columns), *self.roles.actual[:1]]
            yield from self.rows.scanning(names, take, merged=False)
            return False
        return True

    def resampling(self, columns: Columns) -> Work[Columns]:
        """These columns, in the first rows of each of the first column's first two values."""
        parts: defaultdict[str, list[Sequence[Cell]]] = defaultdict(list)

        def take(cells: Cells, _: Sequence[int]) -> None:
            for row in zip(*(cells[column.name] for column in columns), strict=True):
                if len(part := parts[str(row[0])]) < _ROWS_OF_A_PART:
                    part.append(row)
                elif len(parts) > 1:
                    raise _EnoughError

        with suppress(_EnoughError):
            yield from self.rows.scanning(names_of(columns), take, merged=False)
        samples = zip(*(row for part in list(parts.values())[:2] for row in part), strict=True)
        return [
            Sampled(column.place, self.source.columns[column.place], cells)
            for column, cells in zip(columns, samples, strict=True)
        ]

    def _spelt_like(self, name: object) -> list[str]:
        alike = (other for other in self._names if _folded(other) == _folded(name))
        return [str(name)] if name in self._names else list(alike)

    def column_named(self, name: object, field: str) -> str:
        if len(found := self._spelt_like(name)) == 1:
            return found[0]
        raise QuestionError(
            f"There is no column {quoted(name)}. Choose {listed(self._names, 'or')}.", field=field
        )

    def _check(self) -> None:
        if not any(column.sample for column in self.source.columns):
            raise InputError("There are no cases to read. Give one row for each case.")
        if len(self.columns) < 2:
            raise InputError(
                "There is only one column. Give each case's actual class and its prediction, "
                "with a comma, a tab or a semicolon between them."
            )


def used_columns(roles: Roles) -> list[str]:
    models = [name for model in roles.models for name in (*model.predicted, *model.scores)]
    design = [roles.frequency, roles.weight, roles.fold, roles.cluster, roles.stratum]
    others = filter(None, [*design, roles.stratum_size, roles.model_column, roles.id])
    return [*roles.actual, *models, *roles.raters, *roles.by, *roles.where, *others]


def _folded(name: object) -> str:
    return "".join(str(name).casefold().split())
