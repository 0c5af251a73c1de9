"""One model's results on sets of labels: for each label, on average, and case by case."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property, partial
from operator import mul
from typing import Any

from pycore.analyses.multilabel import metrics
from pycore.analyses.multilabel.intervals import pooled_interval, typical_weight
from pycore.analyses.multilabel.tables import LabelTables, Outcome, class_names
from pycore.analyses.values import detailed, json_interval, json_number
from pycore.data.cases import Cases
from pycore.display import Display
from pycore.evaluation import Evaluation
from pycore.exact import Exact, Number, simplest
from pycore.formula import Expression
from pycore.formula.expression import Aggregate
from pycore.formula.ratios import as_number
from pycore.formula.scope import Scope
from pycore.formula.terms import FN, FP, TN, TP, UNIT, N
from pycore.inference.delta import mean_bias
from pycore.inference.effective import interval_of
from pycore.inference.gradient import derivatives, floats
from pycore.inference.influence import standard_error
from pycore.inference.proportions import proportion_interval
from pycore.matrix import ConfusionMatrix, CountedMatrix
from pycore.metrics import PER_CLASS, Metric
from pycore.metrics.averages import average_of
from pycore.metrics.lookup import as_id, by_any_name
from pycore.settings import INTERVAL_METHODS, Settings
from pycore.value import Influence, Uncertainty, Value
from pycore.work import Work, each

KINDS = ("macro", "weighted", "micro", "samples")
AVERAGED = ("precision", "recall", "f1", "jaccard")
# Those that JSON and a tidy frame give for each label. Any other can be asked for by name.
_OF_LABELS = (*AVERAGED, "specificity", "npv", "accuracy", "mcc", "support", "tp", "fp", "fn", "tn")
_OVERALL = {as_id(name): m for m in metrics.OVERALL.values() for name in (m.id, *m.also)}


class Multilabel:
    key_names = ("macro_f1", "micro_f1", "samples_f1", "exact_match", "hamming_loss")

    def __init__(self, cases: Cases, settings: Settings, display: Display) -> None:
        self.cases, self.settings, self._display = cases, settings, display
        self.tables = LabelTables(cases)
        self._design = design = cases.design
        self._amount = sum(design.amounts) if design.amounts else design.records
        self.average = cache(self._average)
        self._evaluation = cache(self._of_label)

    def preparing(self) -> Work[None]:
        averages = [f"{kind}_{id}" for kind in KINDS for id in AVERAGED]
        yield from each(lambda name: (value := self.named(name)) and value.interval, averages)

    def named(self, name: str) -> Value | None:
        metric_name, has_label, label = name.partition(":")
        id, per_class = as_id(metric_name), by_any_name(per_class=True)
        if has_label:
            is_known = id in per_class and label in self.cases.labels
            return self.per_label(per_class[id].id, label) if is_known else None
        if id in _OVERALL:
            return self.overall[_OVERALL[id].id]
        for kind in KINDS:
            metric = per_class.get(id.removeprefix(f"{kind}_").removesuffix(f"_{kind}"))
            if metric and metric.id in AVERAGED and id not in per_class:
                return self.average(kind, metric.id)
        return None

    def known(self) -> list[str]:
        return [*metrics.OVERALL, *(f"{kind}_{id}" for kind in KINDS for id in AVERAGED)]

    def names(self) -> list[str]:
        return [*self.known(), *(f"{id}:{name}" for name in self.cases.labels for id in _OF_LABELS)]

    # Each label.

    def per_label(self, id: str, label: str) -> Value:
        """Going through the records of every label is slow, and only an influence needs it."""
        index = self.cases.labels.index(label)
        value = self._evaluation(index, counted=not self._design.is_simple).per_class(id, 0)
        return value.influenced(
            lambda: self._evaluation(index, counted=True).per_class(id, 0).influence
        )

    def _of_label(self, index: int, *, counted: bool) -> Evaluation:
        label = self.cases.labels[index]
        tp, fp, fn, tn = (self._real(self._scope.bindings[x][index]) for x in (TP, FP, FN, TN))
        counts = [[tp, fn], [fp, tn]]
        if counted:
            matrix: ConfusionMatrix = CountedMatrix(self.tables.of_label(index), counts)
        else:
            matrix = ConfusionMatrix(counts, class_names(label), positive=label)
        return Evaluation(matrix, self.settings, self._display)

    # Averages over the labels.

    @cached_property
    def _scope(self) -> Scope:
        return _scope_of(*self.tables.counts, total=self._amount, unit=self._design.unit)

    def _average(self, kind: str, id: str) -> Value:
        metric, size = PER_CLASS[id], self.tables.size
        if kind == "samples":
            return self._over_cases(metric)
        scope, formula, at = self._scope, metric, (0,)
        if kind == "micro":
            sums = ([sum(column)] for column in self.tables.counts)
            scope = _scope_of(*sums, total=self._amount * size, unit=self._design.unit)
        else:
            formula, at = average_of(kind, metric), ()  # type: ignore[assignment]
        result = scope.result(formula, at)
        value = Value(
            metric,
            as_number(result, exact=metric.exact),
            reason=result.replace("{positive}", "any label") if isinstance(result, str) else "",
            note=""
            if at
            else _covered(len(scope.members(_mean(kind, metric), ())), size, "labels"),
            average=kind,
            explain=metric.explainer(scope, at, None if at else formula),
        )
        slopes = partial(self._slopes, formula)
        # A case moves the value by the sum of what it adds to each label's counts. These metrics
        # stay the same when all counts are scaled, so the influences sum to 0.
        return self._judged(
            value,
            lambda: Influence(self._design, self.tables.summed(slopes(scope))),
            lambda: self._unseen(slopes(self._smoothed(scope)), shared=kind != "macro"),
            None if at else _mean(kind, metric),
        )

    def _slopes(self, formula: Expression, scope: Scope) -> list[float]:
        """For each event: every label's TP, then their FP, then their FN."""
        by_count, size, slopes = derivatives(formula) or {}, self.tables.size, []
        for count in (TP, FP, FN):
            found = floats(scope, by_count[count], size) if count in by_count else [0.0]
            slopes += [slope or 0.0 for slope in found] * (size // len(found))
        return slopes

    def _smoothed(self, scope: Scope) -> Scope:
        case, bindings = max(self._amount // self._design.cases, 1), scope.bindings
        counts = ([n + case for n in bindings[count]] for count in (TP, FP, FN))
        return _scope_of(*counts, total=bindings[N] + 4 * case, unit=bindings[UNIT])

    def _bias(self, mean: Aggregate) -> float:
        weight = typical_weight(self._design)
        return mean_bias(mean, self._smoothed(self._scope), [weight] * self.tables.size)

    def _unseen(self, slopes: Sequence[float], *, shared: bool) -> float:
        """Labels share the added cases, unless each counts equally however rare it is."""
        return sum(slope * slope for slope in slopes) / (self.tables.size if shared else 1)

    # Means over the cases.

    @cached_property
    def overall(self) -> dict[str, Value]:
        outcomes, cases = self.tables.outcomes[0], self._real(self._amount)
        size = self.tables.size
        matches = [int(not (given or missed)) for _, given, missed in outcomes]
        errors = [given + missed for _, given, missed in outcomes]
        right, wrong = (self._real(sum(map(mul, x, outcomes.values()))) for x in (matches, errors))
        match = metrics.EXACT_MATCH.value({metrics.MATCHES: right, metrics.CASES: cases})
        match.cases = right, cases
        loss = metrics.HAMMING_LOSS.value(
            {metrics.ERRORS: wrong, metrics.CASES: cases, metrics.LABELS: size}
        )
        shares = [Fraction(count, size) for count in errors]
        return {
            "total": metrics.TOTAL.value({metrics.CASES: cases}),
            "exact_match": self._judged(match, partial(self._of_mean, matches, match)),
            "hamming_loss": self._judged(
                loss, partial(self._of_mean, shares, loss), lambda: 2 / float(cases * size) ** 2
            ),
        }

    def _over_cases(self, metric: Metric) -> Value:
        """Each case's labels are judged as a 2×2 table of their own."""
        outcomes: dict[Outcome, int] = self.tables.outcomes[0]
        scope = _scope_of(*map(list, zip(*outcomes, strict=True)), total=self.tables.size, unit=1)
        own = [as_number(one, exact=True) for one in scope.column(_mean("macro", metric).term)]
        kept = [
            (x, self._real(n)) for x, n in zip(own, outcomes.values(), strict=True) if x is not None
        ]
        cases = sum(amount for _, amount in kept)
        mean = metrics.MEAN.value({metrics.SUM: sum(x * n for x, n in kept), metrics.CASES: cases})
        unit = "by weight" if self._design.weights else "cases"
        note = _covered(cases, self._real(self._amount), unit, self._display)
        value = detailed(mean, quantity=metric, average="samples", note=note)
        return self._judged(value, partial(self._of_mean, own, value))

    def _of_mean(self, own: Sequence[Number | None], mean: Value) -> Influence:
        """`own` is the value of each outcome; None where the mean leaves it out."""
        outcomes, keys = self.tables.outcomes
        cases = self._real(
            sum(n for x, n in zip(own, outcomes.values(), strict=True) if x is not None)
        )
        slopes = [0.0 if x is None else (float(x) - float(mean)) / float(cases) for x in own]
        return Influence(self._design, slopes, keys)

    def _judged(
        self,
        value: Value,
        influence: Callable[[], Influence],
        unseen: Callable[[], float] | None = None,
        mean: Aggregate | None = None,
    ) -> Value:
        """`unseen` is for a value that pools labels: see `pooled_interval`."""
        influence = cache(influence)

        def estimate() -> Uncertainty:
            if unseen:
                bias = self._bias(mean) if mean else 0.0
                return pooled_interval(float(value), bias, influence(), unseen(), self.settings)
            if value.cases and self._design.is_simple:
                hits, cases = map(int, value.cases)
                return Uncertainty(proportion_interval(hits, cases, *self.settings[:2]))
            return interval_of(float(value), value.quantity.range, influence(), self.settings)

        judged = detailed(value, estimate=estimate)
        return judged.influenced(influence, lambda: standard_error(influence()))

    def _real(self, amount: int) -> Exact:
        return simplest(Fraction(amount, self._design.unit))

    # What is said of them.

    def _summaries(self) -> Iterator[tuple[str, Value]]:
        yield from self.overall.items()
        yield from ((f"{k}_{id}", self.average(k, id)) for k in KINDS for id in AVERAGED)

    def notes(self) -> list[str]:
        return [
            f"{value.name} is taken {value.note}." for _, value in self._summaries() if value.note
        ]

    def methods(self) -> list[str]:
        return [
            "Each label was judged as a question of two classes. Macro and weighted averages were "
            "taken over the labels, micro averages from their summed counts, and samples averages "
            "over the cases for which the metric was defined.",
            "The intervals of each label’s values and of exact match used the "
            f"{INTERVAL_METHODS[self.settings.interval]} method, F1’s through the Jaccard index.",
            "Those of the averages and of the "
            "Hamming loss used the delta method, with each case’s labels kept together: on the "
            "arcsine scale or, for samples averages, by Wilson’s method on the effective size.",
        ]

    def to_dict(self) -> dict[str, Any]:
        overall = self.overall
        averages = {kind: {id: self.average(kind, id) for id in AVERAGED} for kind in KINDS}
        columns = {
            id: [self.per_label(id, name) for name in self.cases.labels] for id in _OF_LABELS
        }
        errors = {name: value.standard_error for name, value in self._summaries()}
        errors |= {f"{id}:{v.label}": v.standard_error for id in AVERAGED for v in columns[id]}
        return {
            "multilabel": True,
            "overall": {id: json_number(value.number) for id, value in overall.items()},
            "per_class": {id: [json_number(v.number) for v in row] for id, row in columns.items()},
            "averages": {
                kind: {id: json_number(value.number) for id, value in row.items()}
                for kind, row in averages.items()
            },
            "intervals": {
                "overall": _intervals(overall),
                "per_class": {
                    id: {interval.method: list(map(json_interval, row))}
                    for id, row in columns.items()
                    if (interval := next(filter(None, (value.interval for value in row)), None))
                },
                "averages": {kind: _intervals(row) for kind, row in averages.items()},
            },
            "standard_errors": {name: error for name, error in errors.items() if error is not None},
            "notes": self.notes(),
        }


def _scope_of(*counts: list[int], total: int, unit: int) -> Scope:
    rest = [total - sum(three) for three in zip(*counts, strict=True)]
    return Scope(
        {UNIT: unit, N: total, **dict(zip((TP, FP, FN, TN), (*counts, rest), strict=True))}
    )


def _mean(kind: str, metric: Metric) -> Aggregate:
    mean = average_of(kind, metric).expression
    assert isinstance(mean, Aggregate)
    return mean


def _covered(some: Exact, every: Exact, noun: str, display: Display | None = None) -> str:
    count = (display or Display()).count
    return f"over {count(some)} of {count(every)} {noun}" if 0 < some < every else ""


def _intervals(values: dict[str, Value]) -> dict[str, Any]:
    return {id: {v.interval.method: json_interval(v)} for id, v in values.items() if v.interval}
