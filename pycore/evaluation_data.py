"""An evaluation in plain JSON types."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from pycore.analyses.values import json_interval
from pycore.evaluation import Evaluation
from pycore.exact import Exact, Number, exact_text
from pycore.export_version import FORMAT_VERSION
from pycore.formula.ratios import Result, as_float
from pycore.inference.effective import NO_VARIANCE
from pycore.matrix import ConfusionMatrix
from pycore.metrics import AVERAGED, OVERALL, PER_CLASS, Metric
from pycore.metrics.averages import KINDS, estimator_of
from pycore.settings import Settings
from pycore.value import Scale, Value

_MOST_NAMED = 10


def as_data(evaluation: Evaluation) -> dict[str, Any]:
    matrix, settings = evaluation.matrix, evaluation.settings
    overall = {id: evaluation.overall(id) for id in OVERALL}
    averages = {kind: {id: evaluation.average(kind, id) for id in AVERAGED} for kind in KINDS}
    values = [*overall.values(), *(value for row in averages.values() for value in row.values())]
    points = [value.name for value in values if value.uncertainty.reason == NO_VARIANCE]
    intervals: dict[str, Any] = {"overall": {}, "per_class": {}, "averages": {}}
    if not evaluation.sample.no_intervals:
        intervals["overall"] = _intervals(overall, OVERALL, settings)
        intervals["per_class"] = _class_intervals(evaluation, points)
        intervals["averages"] = {
            kind: _intervals(averages[kind], PER_CLASS, settings) for kind in KINDS
        }
    standard_errors = _standard_errors(evaluation, overall, averages)
    # Every variance is known by now, and the lists of counts need the room.
    evaluation.sample.counts.errors.release()
    return {
        "format_version": FORMAT_VERSION,
        "labels": list(matrix.labels),
        "counts": _counts(matrix),
        "positive": matrix.positive,
        "ordered": matrix.ordered,
        "weighted": matrix.weighted,
        "skipped": matrix.origin.skipped,
        "confidence": settings.confidence,
        "settings": {
            name: choice if isinstance(choice, str | float) else _lossless(choice)
            for name, choice in settings._asdict().items()
        },
        "overall": _numbers(overall),
        "per_class": {id: _column(evaluation, metric) for id, metric in PER_CLASS.items()},
        "averages": {kind: _numbers(row) for kind, row in averages.items()},
        "intervals": intervals,
        "standard_errors": standard_errors,
        **({"design": evaluation.design.to_dict()} if evaluation.design else {}),
        "notes": [
            *evaluation.notes(),
            *_value_notes(values, points),
        ],
    }


def _counts(matrix: ConfusionMatrix) -> list[list[Any]]:
    counts: list[list[Any]] = matrix.counts
    if not matrix.whole_cases:
        for row, column, count in matrix.cells():
            counts[row][column] = _lossless(count)
    return counts


def _lossless(number: Exact) -> int | float | str:
    """A JSON number, or the digits as text where a float would lose some."""
    if isinstance(number, int):
        return number
    nearest = float(number)
    if number.numerator < 10**9 and not 10**6 % number.denominator:
        return nearest
    text = exact_text(number)
    return nearest if Decimal(text) == Decimal(repr(nearest)) else text


def _numbers(values: Mapping[str, Value]) -> dict[str, Number | None]:
    return {id: _plain(value.number, value.quantity.scale) for id, value in values.items()}


def _plain(number: Number | None, scale: Scale) -> Number | None:
    if number is None or (scale is Scale.COUNT and isinstance(number, int)):
        return number
    return as_float(*number.as_integer_ratio())


def _column(evaluation: Evaluation, metric: Metric) -> list[Number | None]:
    results: list[Result] = evaluation.sample.scope.column(metric)
    if metric.scale is Scale.COUNT:
        return [_plain(number, Scale.COUNT) for number in evaluation.column(metric.id)]
    return [None if isinstance(result, str) else as_float(*result) for result in results]


def _intervals(
    values: Mapping[str, Value], metrics: Mapping[str, Metric], settings: Settings
) -> dict[str, Any]:
    return {
        id: {estimator.method or settings.interval: json_interval(value)}
        for id, value in values.items()
        if (estimator := estimator_of(metrics[id], value.average, settings))
    }


def _class_intervals(evaluation: Evaluation, points: list[str]) -> dict[str, Any]:
    """Adds to `points` the metrics that have an interval of no width."""
    sample, found = evaluation.sample, {}
    for id, metric in PER_CLASS.items():
        if (estimator := estimator_of(metric, None, evaluation.settings)) is None:
            continue
        results = sample.scope.column(metric)
        defined = [index for index, result in enumerate(results) if type(result) is not str]
        column: list[list[float] | None] = [None] * len(results)
        flat = []
        for index, interval in zip(
            defined, estimator.of_classes(sample, metric, defined), strict=True
        ):
            if interval:
                low, high, _ = interval
                column[index] = [low, high]
                if low == high:
                    flat.append(f"“{evaluation.matrix.labels[index]}”")
        if flat:
            points.append(f"{metric.name} of {_listed(flat)}")
        found[id] = {estimator.method or evaluation.settings.interval: column}
    return found


def _standard_errors(
    evaluation: Evaluation,
    overall: Mapping[str, Value],
    averages: Mapping[str, Mapping[str, Value]],
) -> dict[str, float | None]:
    """By value name, for the averages and for the metrics that have intervals."""
    matrix, sample = evaluation.matrix, evaluation.sample
    if sample.no_intervals:
        return {}
    found = {id: value.standard_error for id, value in overall.items() if OVERALL[id].interval}
    for kind, row in averages.items():
        found |= {f"{kind}_{id}": value.standard_error for id, value in row.items()}
    for id, metric in PER_CLASS.items():
        if metric.interval:
            errors = sample.class_errors(metric, range(matrix.size))
            if matrix.positive is not None and id not in OVERALL:
                found[id] = errors[matrix.index(matrix.positive)]
            found.update(zip([f"{id}:{label}" for label in matrix.labels], errors, strict=True))
    return found


def _listed(names: list[str]) -> str:
    others = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {others:,} more" if others > 0 else "")


def _value_notes(values: Iterable[Value], points: list[str]) -> list[str]:
    notes = [f"{value.name} is taken {value.note}." for value in values if value.note]
    if points:
        notes.append(
            f"These intervals are single points because {NO_VARIANCE}: {'; '.join(points)}."
        )
    return notes
