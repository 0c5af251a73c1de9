"""A matrix as the values of the symbols in `terms`, each worked out when first needed."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, chain, repeat
from math import lcm
from operator import itemgetter, mul, sub
from typing import Any, NamedTuple, cast

from pycore.formula import terms
from pycore.formula.expression import Symbol
from pycore.matrix import ConfusionMatrix
from pycore.settings import Settings

# Finer than any number that can be typed. Only rows scaled by many unlike factors need more.
_FINEST_UNIT = 10**80


class SparseRow(NamedTuple):
    counts: list[int]
    # From a list with an item for each column, the items that go with `counts`.
    pick: Callable[[Sequence[Any]], Sequence[Any]]


class Counts(dict[Symbol, Any]):
    """Every count is a whole multiple of 1 / `unit`. Passes over the cells mostly run in C."""

    def __init__(self, matrix: ConfusionMatrix, settings: Settings) -> None:
        self.matrix = matrix
        self.size = matrix.size
        if matrix.whole_cases:
            self.unit, self.rows = 1, cast(Sequence[Mapping[int, int]], matrix.rows)
            self.actual = cast(Sequence[int], matrix.row_totals)
        else:
            self.unit, self.rows = _in_whole_units(matrix)
            self.actual = [sum(row.values()) for row in self.rows]
        self.predicted = list(map(sum, self.columns))
        self.total = sum(self.actual)
        self.diagonal = [row.get(index, 0) for index, row in enumerate(self.rows)]
        false_positives = list(map(sub, self.predicted, self.diagonal))
        not_actual = map(sub, repeat(self.total), self.actual)
        self.update(
            {
                terms.UNIT: self.unit,
                terms.N: self.total,
                terms.K: self.size,
                terms.TP: self.diagonal,
                terms.FP: false_positives,
                terms.FN: list(map(sub, self.actual, self.diagonal)),
                terms.TN: list(map(sub, not_actual, false_positives)),
                terms.WHOLE_CASES: matrix.whole_cases,
                terms.ORDERED: matrix.ordered or self.size == 2,
                terms.BETA: settings.beta,
                terms.FALSE_POSITIVE_COST: settings.false_positive_cost,
                terms.FALSE_NEGATIVE_COST: settings.false_negative_cost,
            }
        )

    def __missing__(self, symbol: Symbol) -> Any:
        self[symbol] = _ON_DEMAND[symbol](self)
        return self[symbol]

    @cached_property
    def errors(self) -> list[SparseRow]:
        """Each row without its cell on the diagonal."""
        rows = []
        for index, row in enumerate(self.rows):
            others = dict(row)
            others.pop(index, None)
            rows.append(SparseRow(list(others.values()), _picker(list(others))))
        return rows

    @cached_property
    def columns(self) -> list[list[int]]:
        """Each column's counts off the diagonal, and last the one on it."""
        columns: list[list[int]] = [[] for _ in self.rows]
        for counts, pick in self.errors:
            deque(map(list.append, pick(columns), counts), maxlen=0)
        for index, row in enumerate(self.rows):
            columns[index].append(row.get(index, 0))
        return columns

    def _confusions(self) -> list[list[int]]:
        pairs = zip(self.errors, self.columns, strict=True)
        return [row.counts + column[:-1] for row, column in pairs]

    def _over_cells(self, of_row: Callable[[int, SparseRow], Any], own: Sequence[int]) -> list[int]:
        """A value for each cell: by `of_row` off the diagonal, and from `own` on it."""
        on_diagonal = [value for value, count in zip(own, self.diagonal, strict=True) if count]
        return list(chain(on_diagonal, *map(of_row, range(self.size), self.errors)))

    def _at_distance(self) -> list[int]:
        totals = [0] * self.size
        for index, row in enumerate(self.rows):
            for column, count in row.items():
                totals[column - index if column > index else index - column] += count
        return totals[1:]

    @cached_property
    def _pairs(self) -> tuple[list[int], list[int]]:
        dense = [list(map(row.get, range(self.size), repeat(0))) for row in self.rows]
        above, below = (
            list(chain.from_iterable(line[index:] for index, line in enumerate(lines, 1)))
            for lines in (dense, zip(*dense, strict=True))
        )
        return above, below

    def _all_pairs_confused(self) -> bool:
        cells = sum(len(row.counts) for row in self.errors)
        pairs = self.size * (self.size - 1) // 2
        return cells == 2 * pairs or (cells >= pairs and all(map(max, *self._pairs)))


def reach(totals: Sequence[int], power: int) -> list[int]:
    """For each class i, the sum of |i − j| ** power · totals[j], without visiting every pair."""
    places = range(len(totals))
    moments = list(map(mul, places, totals))
    total, moment = sum(totals), sum(moments)
    if power == 2:
        squares = sum(map(mul, places, moments))
        return [i * i * total - 2 * i * moment + squares for i in places]
    below = zip(places, accumulate(totals), accumulate(moments), strict=True)
    return [i * (2 * count - total) + moment - 2 * part for i, count, part in below]


def _picker(columns: list[int]) -> Callable[[Sequence[Any]], Sequence[Any]]:
    if len(columns) > 1:
        return itemgetter(*columns)
    return itemgetter(slice(columns[0], columns[0] + 1) if columns else slice(0))


def _in_whole_units(matrix: ConfusionMatrix) -> tuple[int, list[dict[int, int]]]:
    unit = 1
    for denominator in {count.denominator for row in matrix.rows for count in row.values()}:
        if (unit := lcm(unit, denominator)) > _FINEST_UNIT:
            unit = _FINEST_UNIT
            break
    return unit, [
        {column: count.numerator * unit // count.denominator or 1 for column, count in row.items()}
        for row in matrix.rows
    ]


_ON_DEMAND: dict[Symbol, Callable[[Counts], Any]] = {
    terms.ROW_PEAK: lambda c: [max(row.values(), default=0) for row in c.rows],
    terms.COLUMN_PEAK: lambda c: list(map(max, c.columns)),
    terms.CELL: lambda c: c._over_cells(lambda _, row: row.counts, c.diagonal),
    terms.CELL_ROW: lambda c: c._over_cells(
        lambda index, row: repeat(c.actual[index], len(row.counts)), c.actual
    ),
    terms.CELL_COLUMN: lambda c: c._over_cells(lambda _, row: row.pick(c.predicted), c.predicted),
    terms.ABOVE: lambda c: c._pairs[0],
    terms.BELOW: lambda c: c._pairs[1],
    terms.ALL_PAIRS_CONFUSED: Counts._all_pairs_confused,
    terms.CONFUSION: Counts._confusions,
    terms.DISTANCE: lambda c: list(range(1, c.size)),
    terms.AT_DISTANCE: Counts._at_distance,
    terms.REACH: lambda c: reach(c.predicted, 1),
    terms.SQUARED_REACH: lambda c: reach(c.predicted, 2),
}
