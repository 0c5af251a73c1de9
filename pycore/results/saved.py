"""The values in a JSON export that were worked out from rows, which no export holds."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from math import isfinite
from typing import Any

from pycore.analyses.values import detailed, renamed
from pycore.checks import checked_settings
from pycore.display import Display
from pycore.evaluation import Evaluation
from pycore.matrix import ConfusionMatrix
from pycore.metrics import OVERALL, PER_CLASS, Metric
from pycore.settings import Settings
from pycore.value import Interval, Quantity, Step, Uncertainty, Value

NEEDS_FILE = (
    "Results that need the rows of cases are shown as they were saved. Changing them, or drawing "
    "their figures, needs the file of cases."
)
_OUTDATED = (
    "The export’s other results are left out, since its counts or settings have changed. "
    "Working them out again needs the file of cases."
)
# What release 1.0 said of averages and intervals that are now worked out in another way.
_OF_OLD_METHODS = (
    r"(?:Macro|Weighted) (?:precision|negative).* is taken |These intervals are single"
)
_FROM_ROWS = ("scores", "groups", "folds", "slices", "design")
_OF_PREVALENCE = ("at_prevalence", "methods")
_ON_PREVALENCE = r" ?Predictive values at a prevalence of .*?(?:rule|\))\.(?= |$)"
_OF_A_MAP = ("precision", "recall", "f1")
_STEPS = [Step("This is the saved value. Its working needs the file of cases.")]

Export = Mapping[str, Any]


@cache
def _quantities() -> dict[str, Metric]:
    from pycore.analyses import paired
    from pycore.analyses.agreement import metrics as of_raters
    from pycore.analyses.multilabel import metrics as of_label_sets
    from pycore.analyses.scores import metrics as of_scores

    modules = paired, of_raters, of_label_sets, of_scores
    declared = [one for module in modules for one in reversed(vars(module).values())]
    others = (*declared, *of_scores.TOP_ACCURACY.values())
    return {**PER_CLASS, **OVERALL, **{one.id: one for one in others if isinstance(one, Metric)}}


def quantity_of(id: str) -> Quantity:
    return _quantities()[id]


def number_in(saved: object) -> float | None:
    if saved is None or (isinstance(saved, int | float) and isfinite(saved)):
        return saved
    raise ValueError("A saved value must be a number.")


def saved_value(quantity: Quantity, number: object, interval: Any = None, **more: Any) -> Value:
    """`interval` is a pair, or holds one under the name of its method."""
    by_method = interval if isinstance(interval, dict) else {"": interval}
    method, ends = next(iter(by_method.items()), ("", None))
    low, high = map(number_in, ends or (None, None))
    found = Uncertainty(
        None if low is None or high is None or low == high else Interval(low, high, method)
    )
    return Value(
        quantity,
        number_in(number),
        reason="it had no value when it was saved" if number is None else "",
        estimate=lambda: found,
        explain=lambda _: _STEPS,
        **more,
    )


def flat_values(export: Export, ending: str = "") -> dict[str, Value]:
    """From keys such as roc_auc and roc_auc_interval, all with the same ending."""
    known = _quantities()
    ids = (key.removesuffix(ending) for key in export if key.endswith(ending))
    return {
        id: saved_value(known[id], export[id + ending], export.get(f"{id}_interval{ending}"))
        for id in ids
        if id in known
    }


class Saved:
    """A damaged export raises LookupError, TypeError, ValueError or AttributeError."""

    key_names = ()

    def __init__(self, export: Export) -> None:
        self.export = export

    def named(self, name: str) -> Value | None:
        """Only what a matrix cannot give: the values of scores."""
        return self.scores.get(name)

    def names(self) -> list[str]:
        return list(self.scores)

    known = names

    @cached_property
    def scores(self) -> dict[str, Value]:
        """With a score for each class, the values of ranking are means over the classes."""
        saved = self.export.get("scores", {})
        values = flat_values(saved)
        for id in values.keys() & {"roc_auc", "average_precision"} if "per_class" in saved else ():
            values[id].average = "macro"
        return values

    @cached_property
    def values(self) -> dict[str, Value]:
        """By the names that values have everywhere."""
        return {**self.scores, **dict(self._of_classes())}

    def _of_classes(self) -> Iterator[tuple[str, Value]]:
        export, intervals = self.export, self.export.get("intervals", {})
        for id, column in export.get("per_class", {}).items():
            by_method = intervals.get("per_class", {}).get(id, {}).items()
            for place, label in enumerate(export["labels"]):
                ends = {method: each[place] for method, each in by_method}
                value = saved_value(PER_CLASS[id], column[place], ends, label=label)
                yield from [
                    (f"{id}:{label}", value),
                    *[(id, value)] * (label == export["positive"]),
                ]
        for id, number in export.get("overall", {}).items():
            yield id, saved_value(self._overall(id), number, intervals.get("overall", {}).get(id))
        for kind, row in export.get("averages", {}).items():
            for id, number in row.items():
                ends = intervals.get("averages", {}).get(kind, {}).get(id)
                yield f"{kind}_{id}", saved_value(PER_CLASS[id], number, ends, average=kind)

    def _overall(self, id: str) -> Quantity:
        from pycore.analyses.agreement.metrics import AC2

        is_graded = self.export.get("distance", "nominal") != "nominal"
        return AC2 if is_graded and id == AC2.id else quantity_of(id)

    def parts(self, kind: str) -> dict[str, "Saved"]:
        """Those of "groups" or "models"."""
        return {name: Saved(part) for name, part in self.export.get(kind, {}).items()}

    def own_names(self) -> list[str]:
        """Those that the user gave to classes, models, groups and raters."""
        export = self.export
        named = (
            name for key in ("labels", "models", "groups", "raters") for name in export.get(key, ())
        )
        return list(map(str, [*named, export.get("model_a", ""), export.get("model_b", "")]))

    def is_of(self, matrix: ConfusionMatrix, settings: Settings) -> bool:
        """Whether the saved results are still those of this matrix and these settings."""
        export, saved = self.export, self.export.get("per_class", {})
        tables = [matrix.one_vs_rest(index) for index in range(matrix.size)]
        is_unedited = all(
            abs(float(getattr(table, id)) - number) <= 1e-12 * number
            for id in ("tp", "fp", "fn")
            for table, number in zip(tables, saved.get(id, ()), strict=False)
        )
        chosen = checked_settings(**(Settings()._asdict() | export.get("settings", {})))
        then = export["labels"], export.get("positive"), chosen
        return is_unedited and then == (list(matrix.labels), matrix.positive, settings)

    @property
    def needs_rows(self) -> bool:
        return any(key in self.export for key in _FROM_ROWS)

    def headline(self, own: list[Value]) -> list[Value]:
        """`own` are the key results of the matrix."""
        auc = self.named("roc_auc")
        if "map_accuracy" in self.export and "design" in self.export:
            kind = "" if self.export["positive"] else "macro_"
            return [self.values[n] for n in ("accuracy", *(kind + id for id in _OF_A_MAP))]
        if auc is None:
            return own
        return [auc, *own] if "threshold" in self.export else [*own, auc]

    def from_rows(self) -> dict[str, Any]:
        """The keys of its JSON that the counts cannot give."""
        if "design" in self.export:
            # Another prevalence may have been chosen since.
            return {key: one for key, one in self.export.items() if key not in _OF_PREVALENCE}
        keys = (*_FROM_ROWS, "differences", "threshold", "excluded", "standard_errors")
        return {key: self.export[key] for key in keys if key in self.export}

    def methods(self, on_prevalence: list[str]) -> str:
        """With the sentence on the prevalence that is chosen now, if there is one."""
        saved = str(self.export["methods"])
        if on_prevalence and on_prevalence[0] in saved:
            return saved
        return " ".join([re.sub(_ON_PREVALENCE, "", saved), *on_prevalence])

    def notes(self, own: list[str], *, applies: bool) -> list[str]:
        """`own` are those of the counts alone, which know nothing of a design."""
        if not applies:
            return [*own, *[_OUTDATED] * self.needs_rows]
        notes = self.export.get("notes")
        kept = [str(note) for note in notes] if isinstance(notes, list) else []
        if "methods" not in self.export:
            kept = [note for note in kept if not re.match(_OF_OLD_METHODS, note)]
        own = [] if "design" in self.export else own
        return list(dict.fromkeys([*kept, *own, *[NEEDS_FILE] * self.needs_rows]))


class SavedEvaluation(Evaluation):
    """The values of the counts, with the intervals and tests that were saved for their design."""

    def __init__(
        self, saved: Saved, matrix: ConfusionMatrix, settings: Settings, display: Display
    ) -> None:
        super().__init__(matrix, settings, display)
        self._saved = saved.values

    def overall(self, id: str) -> Value:
        return self._as_saved(id, super().overall(id))

    def per_class(self, id: str, index: int) -> Value:
        return self._as_saved(f"{id}:{self.matrix.labels[index]}", super().per_class(id, index))

    def average(self, kind: str, id: str) -> Value:
        return self._as_saved(f"{kind}_{id}", super().average(kind, id))

    def _as_saved(self, name: str, own: Value) -> Value:
        if (saved := self._saved.get(name)) is None or saved.number is None:
            return own
        shown = saved if own.number is None else own
        return detailed(shown, quantity=own.quantity, estimate=lambda: saved.uncertainty)


def as_difference(like: Value, number: object, interval: Any) -> Value:
    kind = renamed(like.quantity, f"{like.quantity.id}_difference", f"{like.name} difference")
    lowest, highest = kind.range
    return saved_value(kind._replace(range=(lowest - highest, highest - lowest)), number, interval)
