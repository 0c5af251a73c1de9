"""A matrix as the values of the symbols in `terms`, each worked out when first needed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, compress, repeat
from math import comb, lcm
from operator import add, sub
from typing import Any, cast

from pycore.formula import terms
from pycore.formula.expression import Symbol
from pycore.formula.off_diagonal import OffDiagonal, SparseRow
from pycore.formula.views import Lazy, joined
from pycore.matrix import ConfusionMatrix
from pycore.packed import compact
from pycore.settings import Settings

# Finer than any number that can be typed. Only rows scaled by many unlike factors need more.
_FINEST_UNIT = 10**80


class Counts(dict[Symbol, Any]):
    """Every count is a whole multiple of 1 / `unit`."""

    def __init__(self, matrix: ConfusionMatrix, settings: Settings) -> None:
        self.matrix = matrix
        self.size = matrix.size
        # For the symbols that the matrix alone cannot give.
        self.suppliers: Mapping[Symbol, Callable[[], Any]] = {}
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
        supply = self.suppliers.get(symbol)
        self[symbol] = supply() if supply else _ON_DEMAND[symbol](self)
        return self[symbol]

    def confusions(self) -> Sequence[list[int]]:
        rows, columns = self.errors.rows, self.errors.columns
        return Lazy(lambda index: [*rows[index].counts, *columns[index]], self.size)

    def over_cells(
        self, of_row: Callable[[int, SparseRow], Iterable[int]], own: Sequence[int]
    ) -> Sequence[int]:
        """A value for each cell: from `own` on the diagonal, and by `of_row` off it."""
        first, rows = list(compress(own, self.diagonal)), self.errors.rows
        return joined(
            lambda part: of_row(part - 1, rows[part - 1]) if part else first,
            [len(first), *[len(row.counts) for row in rows]],
        )

    @cached_property
    def cells(self) -> tuple[list[int], list[int]]:
        """The rows and the columns of the cells that are not zero, in the order of `over_cells`."""
        places = list(range(self.size))
        rows = self.over_cells(lambda index, row: repeat(index, len(row.counts)), places)
        return list(rows), list(self.over_cells(lambda _, row: row.pick(places), places))

    def column_peaks(self) -> list[int]:
        off_diagonal = [max(column, default=0) for column in self.errors.columns]
        return list(map(max, off_diagonal, self.diagonal))


def reach(totals: Sequence[Any], power: int) -> list[Any]:
    """For each class i, the sum of |i − j| ** power · totals[j], without visiting every pair."""
    places, found = range(len(totals)), [0] * len(totals)
    for degree in range(power + 1):
        # The binomial expansion of (i − j) ** power. An odd power changes sign where j passes i.
        below = list(accumulate([j**degree * total for j, total in enumerate(totals)]))
        moments = [2 * part - below[-1] for part in below] if power % 2 else repeat(below[-1])
        factor, rest = comb(power, degree) * (-1) ** degree, power - degree
        found = [x + factor * i**rest * m for x, i, m in zip(found, places, moments, strict=False)]
    return found


def _in_whole_units(matrix: ConfusionMatrix) -> tuple[int, list[Mapping[int, int]]]:
    unit = 1
    for denominator in {count.denominator for row in matrix.rows for count in row.values()}:
        if (unit := lcm(unit, denominator)) > _FINEST_UNIT:
            unit = _FINEST_UNIT
            break
    rows = (
        {column: count.numerator * unit // count.denominator or 1 for column, count in row.items()}
        for row in matrix.rows
    )
    return unit, [compact(row, matrix.size) for row in rows]


_ON_DEMAND: dict[Symbol, Callable[[Counts], Any]] = {
    terms.SIMPLE_DESIGN: lambda _: True,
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
    terms.STRAYS[1]: lambda c: c.errors.strays(1),
    terms.STRAYS[2]: lambda c: c.errors.strays(2),
    terms.REACHES[1]: lambda c: reach(c.predicted, 1),
    terms.REACHES[2]: lambda c: reach(c.predicted, 2),
}
