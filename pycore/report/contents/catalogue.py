"""Every metric, in groups."""

from collections.abc import Callable, Iterable

from pycore.analyses.values import detailed, renamed
from pycore.evaluation import Evaluation
from pycore.metrics import AVERAGED, OVERALL, PER_CLASS, Metric, search
from pycore.report.contents.multiclass import AVERAGES, class_rows
from pycore.report.contents.wording import by_weight
from pycore.report.model import Section, Table, ValueList
from pycore.value import Value

# Beyond this, an export has the usual columns by class, and only JSON has them all.
MOST_CLASSES_IN_FULL = 30
_CLASSES_ACROSS = 4


def grouped(metrics: Iterable[Metric]) -> dict[str, list[Metric]]:
    groups: dict[str, list[Metric]] = {}
    for metric in metrics:
        groups.setdefault(metric.group, []).append(metric)
    return groups


def _value_lists(metrics: Iterable[Metric], value_of: Callable[[str], Value]) -> list[ValueList]:
    return [
        ValueList(title, [value_of(metric.id) for metric in members])
        for title, members in grouped(metrics).items()
    ]


def overall_catalogue(evaluation: Evaluation, query: str = "") -> Section:
    def value_of(metric: str) -> Value:
        value = evaluation.overall(metric)
        if metric == "errors" and by_weight(evaluation.matrix):
            return detailed(value, quantity=renamed(value.quantity, metric, "Misclassified weight"))
        return value

    groups = _value_lists(search(query, OVERALL.values()), value_of)
    return Section("all-overall", "All metrics of the whole matrix", groups)


def class_catalogue(evaluation: Evaluation, index: int, query: str = "") -> Section:
    groups = _value_lists(
        search(query, PER_CLASS.values()), lambda metric: evaluation.per_class(metric, index)
    )
    return Section("all-class", f"All metrics of “{evaluation.matrix.labels[index]}”", groups)


def averages_catalogue(evaluation: Evaluation, query: str = "") -> Section:
    metrics = search(query, [PER_CLASS[metric] for metric in AVERAGED])
    groups = [
        ValueList(metric.name, [evaluation.average(kind, metric.id) for kind in AVERAGES])
        for metric in metrics
    ]
    return Section("all-averages", "Averages over the classes", groups)


def every_class_catalogue(evaluation: Evaluation) -> Section:
    """Metrics down and classes across, since there are far more metrics than classes."""
    labels = evaluation.matrix.labels
    tables = []
    for title, metrics in grouped(PER_CLASS.values()).items():
        by_class = class_rows(evaluation, [metric.id for metric in metrics], range(len(labels)))
        names = ["Metric", *(metric.name for metric in metrics)]
        _, *rows = zip(names, *by_class, strict=True)
        tables.append(Table(title, ["Metric", *labels], rows, len(labels) <= _CLASSES_ACROSS))
    return Section("all-classes", "All metrics by class", tables)
