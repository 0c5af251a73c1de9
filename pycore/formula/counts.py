"""A matrix as the values of the symbols in `terms`, each worked out when first needed."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, compress, repeat
from math import lcm
from operator import add, mul, sub
from typing import Any, cast

from pycore.formula import terms
from pycore.formula.expression import Symbol
from pycore.formula.off_diagonal import OffDiagonal, SparseRow
from pycore.matrix import ConfusionMatrix
from pycore.settings import Settings

# Finer than any number that can be typed. Only rows scaled by many unlike factors need more.
_FINEST_UNIT = 10**80


class Counts(dict[Symbol, Any]):
    """Every count is a whole multiple of 1 / `unit`."""

    def __init__(self, matrix: ConfusionMatrix, settings: Settings) -> None:
        self.matrix = matrix
        self.size = matrix.size
        if matrix.whole_cases:
            self.unit, self.rows = 1, cast(Sequence[Mapping[int, int]], matrix.rows)
            self.actual = cast(Sequence[int], matrix.row_totals)
        else:
            self.unit, self.rows = _in_whole_units(matrix)
            self.actual = [sum(row.values()) for row in self.rows]
        self.errors = OffDiagonal(self.rows)
        self.total = sum(self.actual)
        self.diagonal = [row.get(index, 0) for index, row in enumerate(self.rows)]
        false_positives = self.errors.column_totals
        self.predicted = list(map(add, false_positives, self.diagonal))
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

    def confusions(self) -> list[list[int]]:
        pairs = zip(self.errors.rows, self.errors.columns, strict=True)
        return [row.counts + column for row, column in pairs]

    def over_cells(self, of_row: Callable[[int, SparseRow], Any], own: Sequence[int]) -> list[int]:
        """A value for each cell: from `own` on the diagonal, and by `of_row` off it."""
        values = list(compress(own, self.diagonal))
        for index, row in enumerate(self.errors.rows):
            values += of_row(index, row)
        return values

    def column_peaks(self) -> list[int]:
        off_diagonal = [max(column, default=0) for column in self.errors.columns]
        return list(map(max, off_diagonal, self.diagonal))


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
    terms.COLUMN_PEAK: Counts.column_peaks,
    terms.CELL: lambda c: c.over_cells(lambda _, row: row.counts, c.diagonal),
    terms.CELL_ROW: lambda c: c.over_cells(
        lambda index, row: repeat(c.actual[index], len(row.counts)), c.actual
    ),
    terms.CELL_COLUMN: lambda c: c.over_cells(lambda _, row: row.pick(c.predicted), c.predicted),
    terms.ABOVE: lambda c: c.errors.pairs[0],
    terms.BELOW: lambda c: c.errors.pairs[1],
    terms.ALL_PAIRS_CONFUSED: lambda c: c.errors.in_every_pair(),
    terms.CONFUSION: Counts.confusions,
    terms.DISTANCE: lambda c: list(range(1, c.size)),
    terms.AT_DISTANCE: lambda c: c.errors.by_distance(),
    terms.REACH: lambda c: reach(c.predicted, 1),
    terms.SQUARED_REACH: lambda c: reach(c.predicted, 2),
}
