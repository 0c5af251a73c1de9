"""The confusion matrix: rows are actual classes, columns are predictions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from pycore import limits
from pycore.data.cases import Cases, Model
from pycore.data.origin import UNKNOWN, Origin
from pycore.errors import InputError, quoted
from pycore.exact import Exact, as_exact, checked_count, simplest
from pycore.labels import check_class_count, checked_labels, default_labels, infer_positive
from pycore.packed import PackedRow, compact, spread

# A row's non-zero counts, by column.
Row = Mapping[int, Exact]

# Rows printed to two decimals miss 1 by up to this much.
_ROUNDING_SLACK = Fraction(2, 100)


class BinaryCounts(NamedTuple):
    tp: Exact
    fp: Exact
    fn: Exact
    tn: Exact


class ConfusionMatrix:
    """Immutable, sparse counts, with their class names and margins.

    `counts` holds one row per actual class: a sequence, or a mapping from column to count.
    `ordered` says that the user gave the order of the classes, which weighted kappa needs.
    `weighted` says that the counts are sums of case weights, even where they are whole.
    """

    labels: tuple[str, ...]
    rows: tuple[Row, ...]
    positive: str | None
    ordered: bool
    weighted: bool
    origin: Origin

    def __init__(
        self,
        counts: Iterable[Iterable[Any]],
        labels: Iterable[object] | None = None,
        *,
        positive: object = None,
        ordered: bool = True,
        weighted: bool = False,
        origin: Origin = UNKNOWN,
    ) -> None:
        rows = _sparse_rows(counts)
        names = default_labels(len(rows)) if labels is None else checked_labels(labels, len(rows))
        vars(self).update(
            labels=names, rows=rows, ordered=ordered, weighted=weighted, origin=origin
        )
        chosen = infer_positive(names) if positive is None else self._checked_positive(positive)
        vars(self).update(positive=chosen)

    @classmethod
    def from_labels(
        cls,
        actual: Iterable[object],
        predicted: Iterable[object],
        *,
        weights: Iterable[object] | None = None,
        order: Iterable[object] | None = None,
        positive: object = None,
        exclude: Iterable[object] = (),
        keep: Iterable[object] = (),
    ) -> "CountedMatrix":
        """Count two lists, arrays or Series that hold one label per case.

        `exclude` names labels to leave out, and `keep` doubtful ones that are classes.
        """
        from pycore.data.counting.labels import count_labels

        return CountedMatrix(
            count_labels(actual, predicted, weights, order, positive, exclude, keep)
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A ConfusionMatrix cannot be changed; use replace().")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ConfusionMatrix) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash((self.labels, self.diagonal))

    def __repr__(self) -> str:
        if self.size > limits.EDITABLE_CLASSES:
            return f"<ConfusionMatrix of {self.size} classes, total {self.total}>"
        return f"ConfusionMatrix({self.counts}, labels={list(self.labels)})"

    def _identity(self) -> tuple[object, ...]:
        return self.labels, self.rows, self.positive, self.ordered, self.weighted

    def _checked_positive(self, positive: object) -> str:
        if self.size != 2:
            raise InputError(
                f"A positive class needs exactly two classes, and there are {self.size}.",
                field="positive",
            )
        return self.labels[self.index(str(positive), field="positive")]

    @property
    def size(self) -> int:
        return len(self.labels)

    @property
    def counts(self) -> list[list[Exact]]:
        """Every cell, zeros included."""
        return [spread(row, self.size) for row in self.rows]

    @cached_property
    def row_totals(self) -> tuple[Exact, ...]:
        return tuple(simplest(sum(row.values())) for row in self.rows)

    @cached_property
    def column_totals(self) -> tuple[Exact, ...]:
        totals: list[Exact] = [0] * self.size
        for row in self.rows:
            for column, count in row.items():
                totals[column] += count
        return tuple(map(simplest, totals))

    @cached_property
    def diagonal(self) -> tuple[Exact, ...]:
        return tuple(row.get(index, 0) for index, row in enumerate(self.rows))

    @cached_property
    def total(self) -> Exact:
        return simplest(sum(self.row_totals))

    @cached_property
    def whole_cases(self) -> bool:
        """Whether the counts are of whole cases, as intervals and tests need."""
        return not self.weighted and all(type(sum(row.values())) is int for row in self.rows)

    @cached_property
    def row_normalised(self) -> bool:
        """Whether each row holds shares of its class (of 1 or of 100) instead of counts."""
        totals = [total for total in self.row_totals if total]
        return not self.whole_cases and any(
            all(abs(Fraction(total) / whole - 1) <= _ROUNDING_SLACK for total in totals)
            for whole in (1, 100)
        )

    def cells(self) -> Iterator[tuple[int, int, Exact]]:
        """The row, column and count of each cell that is not zero."""
        for index, row in enumerate(self.rows):
            for column, count in row.items():
                yield index, column, count

    def index(self, label: str, *, field: str = "") -> int:
        if label not in self._positions:
            known = ", ".join(map(quoted, self.labels[:10])) + (", …" if self.size > 10 else "")
            raise InputError(
                f"There is no class {quoted(label)}. The classes are {known}.", field=field
            )
        return self._positions[label]

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {label: index for index, label in enumerate(self.labels)}

    def one_vs_rest(self, index: int) -> BinaryCounts:
        tp = self.diagonal[index]
        fp = self.column_totals[index] - tp
        fn = self.row_totals[index] - tp
        return BinaryCounts(tp, *map(simplest, (fp, fn, self.total - tp - fp - fn)))

    def replace(self, **changes: Any) -> "ConfusionMatrix":
        """A copy with some of the constructor's arguments changed."""
        arguments: dict[str, Any] = {
            "counts": self.rows,
            "labels": self.labels,
            "positive": self.positive,
            "ordered": self.ordered,
            "weighted": self.weighted,
            "origin": self.origin,
        }
        return ConfusionMatrix(**(arguments | changes))

    def transposed(self) -> "ConfusionMatrix":
        columns: list[dict[int, Exact]] = [{} for _ in self.rows]
        for row, column, count in self.cells():
            columns[column][row] = count
        return self.replace(counts=columns)

    def reordered(self, order: Iterable[object]) -> "ConfusionMatrix":
        """The same matrix with its classes in an order that the user chose."""
        labels = [str(label) for label in order]
        positions = {self.index(label, field="order"): new for new, label in enumerate(labels)}
        if len(positions) != self.size or len(labels) != self.size:
            raise InputError(
                f"The order must name each of the {self.size} classes once.", field="order"
            )
        return self._relabelled(labels, positions, ordered=True)

    def merged(self, group: Iterable[str], name: str) -> "ConfusionMatrix":
        """The classes in `group` as one, in the place of the first of them."""
        members = sorted({self.index(label) for label in group})
        if len(members) < 2:
            raise InputError("Choose at least two classes to merge.")
        if len(members) == self.size:
            raise InputError("Merging every class leaves nothing to compare. Leave one out.")
        kept = sorted(set(range(self.size)) - set(members[1:]))
        positions = {old: new for new, old in enumerate(kept)}
        positions |= dict.fromkeys(members, positions[members[0]])
        adjacent = members[-1] - members[0] == len(members) - 1
        labels = [name if old == members[0] else self.labels[old] for old in kept]
        return self._relabelled(labels, positions, ordered=self.ordered and adjacent)

    def with_class_sizes(self, sizes: Sequence[Exact]) -> "ConfusionMatrix":
        """Each row scaled to the size of its class, for rows that were given as shares."""
        if len(sizes) != self.size:
            raise InputError(
                f"Give one size for each of the {self.size} classes; there are {len(sizes)}.",
                field="sizes",
            )
        rows = [
            {column: Fraction(count * size) / total for column, count in row.items()}
            for row, size, total in zip(self.rows, sizes, self.row_totals, strict=True)
        ]
        return self.replace(counts=rows, weighted=True)

    def _relabelled(
        self, labels: Sequence[str], positions: Mapping[int, int], *, ordered: bool
    ) -> "ConfusionMatrix":
        rows: list[dict[int, Exact]] = [{} for _ in labels]
        for old_row, old_column, count in self.cells():
            row, column = rows[positions[old_row]], positions[old_column]
            row[column] = row.get(column, 0) + count
        return self.replace(counts=rows, labels=labels, ordered=ordered)


class CountedMatrix(ConfusionMatrix):
    """The matrix of one model's `cases`, which it leads back to for their scores and design.

    `counts` spares counting them, where that is already done.
    """

    cases: Cases

    def __init__(self, cases: Cases, counts: Iterable[Iterable[Any]] | None = None) -> None:
        super().__init__(
            cases.rows(cases.model) if counts is None else counts,
            cases.labels,
            positive=cases.positive,
            ordered=cases.ordered,
            weighted=cases.design.weights is not None,
            origin=cases.origin,
        )
        vars(self).update(cases=cases._replace(positive=self.positive))

    def replace(self, **changes: Any) -> ConfusionMatrix:
        """The cases stay unless the counts change, and a score while its class is positive."""
        plain = super().replace(**changes)
        if "counts" in changes or plain.weighted != self.weighted:
            return plain
        cases, model = self.cases, self.cases.model
        places = [m.labels.index(m.positive) if m.positive else None for m in (self, plain)]
        if model.scores and not model.scores.per_class and places[0] != places[1]:
            cases = cases.only(Model(model.name, cases.predictions(model)))
        kept = {name: getattr(plain, name) for name in ("labels", "positive", "ordered", "origin")}
        return CountedMatrix(cases._replace(**kept), self.rows)

    def transposed(self) -> "CountedMatrix":
        return CountedMatrix(self.cases.swapped())

    def _relabelled(
        self, labels: Sequence[str], positions: Mapping[int, int], *, ordered: bool
    ) -> "CountedMatrix":
        return CountedMatrix(self.cases.relabelled(labels, positions)._replace(ordered=ordered))


def _sparse_rows(counts: Iterable[Iterable[Any]]) -> tuple[Row, ...]:
    if hasattr(counts, "columns"):
        raise InputError("Use pycore.read(frame) for a DataFrame: it matches the classes by name.")
    if isinstance(counts, str | Mapping) or not isinstance(counts, Iterable):
        raise InputError("Give the counts as a list of rows, as in [[45, 15], [5, 35]].")
    given = list(_as_python(counts))
    check_class_count(len(given))
    rows = tuple(_sparse_row(row, number, len(given)) for number, row in enumerate(given, 1))
    if len(rows) < 2:
        raise InputError("A confusion matrix needs at least two classes.")
    if not any(rows):
        raise InputError("All counts are zero, so there are no cases. Enter at least one.")
    return rows


def _as_python(values: Any) -> Any:
    """NumPy's own integers overflow, so arrays are taken as Python numbers."""
    return values.tolist() if hasattr(values, "tolist") else values


def _sparse_row(row: Iterable[Any], number: int, size: int) -> Row:
    if isinstance(row, PackedRow) and row.size == size:
        return row
    cells = _cells_of(_as_python(row), number, size)
    values = cells.values()
    if set(map(type, values)) == {int} and min(values) > 0 and max(values) <= limits.COUNT:
        return compact(cells, size)
    try:
        exact = {column: checked_count(as_exact(value)) for column, value in cells.items()}
    except InputError as error:
        raise InputError(f"Row {number}: {error}") from None
    return compact({column: count for column, count in exact.items() if count}, size)


def _cells_of(row: Any, number: int, size: int) -> dict[int, Any]:
    if isinstance(row, Mapping):
        if row and not (set(map(type, row)) == {int} and min(row) >= 0 and max(row) < size):
            raise InputError(f"The keys of row {number} must be columns from 0 to {size - 1}.")
        return dict(row)
    if isinstance(row, str) or not isinstance(row, Iterable):
        raise InputError(f"Row {number} is {quoted(row)}; each row must be a list of counts.")
    values = list(row)
    if len(values) != size:
        raise InputError(
            f"The matrix must be square: it has {size} rows, but row {number} has "
            f"{len(values)} {'value' if len(values) == 1 else 'values'}."
        )
    return {column: value for column, value in enumerate(values) if value != 0}
