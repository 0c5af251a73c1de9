"""Counts cases as they come. Cells are kept as they were read, and interpreted only at the end."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from math import inf, isnan
from operator import itemgetter
from typing import Any

from pycore import limits
from pycore.errors import quoted
from pycore.exact import Exact, simplest
from pycore.reading.cases.names import FREQUENCY
from pycore.reading.cases.numbers import NumberColumn, uses_decimal_comma
from pycore.reading.cases.plan import Plan
from pycore.reading.cases.table import Column

# A row's label cells, in the order of `Plan.labels`.
Key = tuple[str, ...]
# Gives the cells of some rows in the column with this index.
Cells = Callable[[int], Sequence[str]]

# A class may have a few spellings, so the limit on classes is checked exactly at the end.
_MOST_SPELLINGS = 3 * limits.CLASSES
# Enough for any sum of numbers within the limits to be exact.
_SUM_DIGITS = 150


class Group:
    """The weights and scores of the rows that share their labels."""

    __slots__ = ("faults", "high", "low", "scores", "unweighed", "weight", "weights")

    def __init__(self, score_columns: int) -> None:
        self.weight = Decimal(0)
        self.unweighed = 0
        # Only of the cases that have every score and, if there are weights, a weight.
        self.scores = [array("d") for _ in range(score_columns)]
        self.weights: list[Exact] = []
        self.low, self.high = inf, -inf
        # For each column, the first cell that could not be read: its row and the reason.
        self.faults: dict[Column, tuple[int, str]] = {}

    def add_weights(self, weights: Sequence[Decimal | None]) -> None:
        present = [weight for weight in weights if weight is not None]
        self.unweighed += len(weights) - len(present)
        self.weight += sum(present)

    def add_scores(self, columns: Sequence[Sequence[float]]) -> None:
        for kept, scores in zip(self.scores, columns, strict=True):
            kept.fromlist(list(scores))
            self.low, self.high = min(self.low, min(scores)), max(self.high, max(scores))


class Tally:
    """`decode` turns a cell as it was read into its text."""

    def __init__(
        self, plan: Plan, decode: Callable[[str], str] = str, *, semicolons: bool = False
    ) -> None:
        self.plan = plan
        self.decode = decode
        self.counts: Counter[Key] = Counter()
        self.groups: dict[Key, Group] = {}
        # The distinct cells of each label column. Keys share these strings, to save memory.
        self.cells: list[dict[str, str]] = [{} for _ in plan.labels]
        self.left_out: Counter[str] = Counter()
        self.rows = 0
        self._readers = {
            column: NumberColumn(
                decode,
                decimal_comma=uses_decimal_comma(
                    column.cells, semicolons=semicolons, are_counts=column.role == FREQUENCY
                ),
            )
            for column in filter(None, [*plan.scores, plan.weight])
        }

    @property
    def only_counts(self) -> bool:
        return not self._readers

    def add(self, cells: Cells) -> None:
        labels = [cells(column.index) for column in self.plan.labels]
        if not labels[0]:
            return
        if self.only_counts:
            counts = Counter(zip(*labels, strict=True))
            self.add_counted(list(zip(*counts, strict=True)), counts.values())
        else:
            with localcontext(prec=_SUM_DIGITS):
                self._add_numbers(labels, cells)

    def add_rows(self, rows: Sequence[Sequence[str]]) -> None:
        self.add(lambda index: list(map(itemgetter(index), rows)))

    def add_counted(self, labels: Sequence[Sequence[str]], counts: Iterable[int]) -> None:
        """Position n in each of the label columns stands for as many rows as count n."""
        shared = [
            map(known.setdefault, cells, cells)
            for known, cells in zip(self.cells, labels, strict=True)
        ]
        totals = self.counts
        for key, count in zip(zip(*shared, strict=True), counts, strict=True):
            totals[key] = totals.get(key, 0) + count
            self.rows += count
        for column, known in zip(self.plan.labels, self.cells, strict=True):
            if len(known) > _MOST_SPELLINGS:
                raise self.too_many_classes(column)

    def leave_out(self, reasons: Sequence[str]) -> None:
        self.left_out.update(reasons)
        self.rows += len(reasons)

    def too_many_classes(self, column: Column) -> Exception:
        return self.plan.question(
            f"Column {quoted(column.name)} has more distinct values than the limit of "
            f"{limits.CLASSES:,} classes, as ids or continuous values do. "
            "Choose a column that holds classes.",
            self.plan.field_of(column),
        )

    def _add_numbers(self, labels: Sequence[Sequence[str]], cells: Cells) -> None:
        weight = self.plan.weight
        weights = self._readers[weight].weights(cells(weight.index)) if weight else ()
        scores = [self._readers[column].scores(cells(column.index)) for column in self.plan.scores]
        has_gaps = any(reader.has_gaps for reader in self._readers.values())
        places = _places_by_key(labels)
        for key, rows in places.items():
            group = self.groups.get(key) or self.groups.setdefault(key, Group(len(scores)))
            if weights:
                group.add_weights(_picked(weights, rows))
            if has_gaps:
                rows = [row for row in rows if _is_complete(row, scores, weights)]
            if scores and rows:
                group.add_scores([_picked(column, rows) for column in scores])
                group.weights += _exact(_picked(weights, rows)) if weights else ()
        self._keep_faults(labels)
        self.add_counted(list(zip(*places, strict=True)), map(len, places.values()))

    def _keep_faults(self, labels: Sequence[Sequence[str]]) -> None:
        """Whether a fault matters is known at the end: its row may be a repeated header."""
        for column, reader in self._readers.items():
            for row, reason in reader.faults.items():
                group = self.groups[tuple(cells[row] for cells in labels)]
                group.faults.setdefault(column, (self.rows + row + 1, reason))


def _places_by_key(labels: Sequence[Sequence[str]]) -> dict[Key, list[int]]:
    places: defaultdict[Any, list[int]] = defaultdict(list)
    # A lone column is grouped by its strings, which hash faster than tuples do.
    is_lone = len(labels) == 1
    for place, key in enumerate(labels[0] if is_lone else zip(*labels, strict=True)):
        places[key].append(place)
    return {(key,): rows for key, rows in places.items()} if is_lone else places


def _picked(values: Sequence[Any], places: Sequence[int]) -> Sequence[Any]:
    return itemgetter(*places)(values) if len(places) > 1 else [values[places[0]]]


def _is_complete(
    row: int, scores: Sequence[Sequence[float]], weights: Sequence[Decimal | None]
) -> bool:
    has_weight = not weights or weights[row] is not None
    return has_weight and not any(isnan(column[row]) for column in scores)


def _exact(weights: Sequence[Decimal]) -> Iterable[Exact]:
    known = {weight: simplest(Fraction(weight)) for weight in set(weights)}
    return map(known.__getitem__, weights)
