"""A matrix with the design of the study behind it, and the influences of its metrics."""

from collections.abc import Sequence
from functools import cached_property
from math import sqrt
from typing import Any

from pycore.data.design import Design
from pycore.formula.counts import Counts
from pycore.formula.expression import Expression
from pycore.formula.scope import Scope
from pycore.formula.terms import CELL, FOUR_COUNTS, WHOLE_CASES
from pycore.inference.added import Side, weighted_sides
from pycore.inference.distributions import critical_value
from pycore.inference.gradient import (
    Gradient,
    class_derivatives,
    class_gradient,
    class_slopes,
    class_variance,
    gradient,
    squares,
)
from pycore.inference.influence import too_small, variance
from pycore.inference.keys import Keys
from pycore.inference.tables import Table, tabulating
from pycore.matrix import ConfusionMatrix, CountedMatrix
from pycore.settings import Settings
from pycore.value import Influence
from pycore.work import Work, between, finish

_LOST_DESIGN = "the cases came in clusters or strata, and an export holds only their counts"


class Sample:
    def __init__(self, matrix: ConfusionMatrix, settings: Settings) -> None:
        self.matrix = matrix
        self.settings = settings
        self.counts = Counts(matrix, settings)
        self.scope = Scope(self.counts)
        self.z = critical_value(settings.confidence)
        self._cases = matrix.cases if isinstance(matrix, CountedMatrix) else None
        # Whether the cases are independent and count equally, or else nothing is known of them.
        self.is_simple = self._cases is None or self._cases.design.is_simple
        self.has_design = self._cases is not None or matrix.whole_cases
        # What the delta method has found, since many averages rest on the accuracy.
        self.smoothed: dict[Expression, Any] = {}
        self._tables: list[Table] | None = None
        self._class_slopes: dict[Expression, list[tuple[float, ...] | None]] = {}

    @cached_property
    def no_intervals(self) -> str:
        """Why there are none, as a clause; empty when there are."""
        if not self.has_design:
            return _LOST_DESIGN if self.matrix.origin.lost_design else WHOLE_CASES.zero
        return "" if self.is_simple else too_small(self.design)

    @cached_property
    def design(self) -> Design:
        """A matrix that was not counted from cases has a record for each cell."""
        if self._cases:
            return self._cases.design
        return Design(len(self.counts[CELL]), counts=list(self.counts[CELL]))

    @cached_property
    def keys(self) -> Keys:
        """Each record's place in `counts.cells`. One more place is for cells of no weight."""
        cells, size = len(self.counts[CELL]), self.counts.size
        if not self._cases:
            return Keys(range(cells), cells + 1, self.design)
        places = {i * size + j: n for n, (i, j) in enumerate(zip(*self.counts.cells, strict=True))}
        codes = self._cases.cells(self._cases.model)
        return Keys([places.get(code, cells) for code in codes], cells + 1, self.design)

    @property
    def tables(self) -> list[Table]:
        finish(self.preparing())
        assert self._tables
        return self._tables

    @cached_property
    def weighted_sides(self) -> list[Side]:
        return weighted_sides(self.tables) if self.design.weights else ["rows"]

    def preparing(self) -> Work[None]:
        """The slow part of allowing for a design."""
        if self._tables or self.is_simple:
            return
        keys = self.keys
        yield 0.1
        if self.design.clusters:
            yield from between(0.1, 0.5, keys.clustering())
        work = tabulating(keys, self.counts.cells, self.counts.size)
        self._tables = yield from between(0.5, 1, work)

    def influence_of(self, slopes: Gradient) -> Influence:
        # Slopes that cancel leave rounding noise in the cells, which is no variance.
        is_flat = not slopes.squares(self.counts)
        cells = [0.0] * len(self.counts[CELL]) if is_flat else slopes.of_cells(self.counts)
        return Influence(self.design, [*cells, 0.0], self.keys)

    def centred(self, slopes: Gradient) -> Gradient:
        return slopes.less(slopes.total(self.counts) / self.counts.total)

    def gradient(self, metric: Expression) -> Gradient | None:
        slopes = gradient(metric, self.scope, self.counts) if self.has_design else None
        return slopes and self.centred(slopes)

    def class_gradient(self, metric: Expression, index: int) -> Gradient | None:
        slopes = self.class_slopes(metric)[index] if self.has_design else None
        return class_gradient(slopes, index, self.counts.size) if slopes else None

    def class_slopes(self, metric: Expression) -> list[tuple[float, ...] | None]:
        if metric not in self._class_slopes:
            self._class_slopes[metric] = class_slopes(metric, self.scope)
        return self._class_slopes[metric]

    def standard_error(self, slopes: Gradient | None) -> float | None:
        if slopes is None or self.no_intervals:
            return None
        if self.is_simple:
            return sqrt(slopes.squares(self.counts))
        return sqrt(variance(self.influence_of(slopes)))

    def class_errors(self, metric: Expression, indices: Sequence[int]) -> list[float | None]:
        """The standard errors of a per-class metric."""
        if self.no_intervals or class_derivatives(metric) is None:
            return [None] * len(indices)
        results = self.scope.column(metric)
        # One formula serves independent cases, unless an empty cell has an infinite slope.
        variances = self.scope.column(class_variance(metric)) if self.is_simple else None

        def error(index: int) -> float | None:
            if variances and type(found := variances[index]) is not str:
                return sqrt(abs(found[0] / found[1]))
            return self._class_error(metric, index)

        return [None if type(results[index]) is str else error(index) for index in indices]

    def _class_error(self, metric: Expression, index: int) -> float | None:
        if (slopes := self.class_slopes(metric)[index]) is None:
            return None
        if self.is_simple:
            return sqrt(squares(self.fours[index], slopes))
        return sqrt(self.tables[index].moments(slopes).variance)

    @cached_property
    def fours(self) -> list[tuple[int, ...]]:
        """Each class's TP, FP, FN and TN, in units of 1 / `counts.unit`."""
        return list(zip(*(self.counts[count] for count in FOUR_COUNTS), strict=True))
