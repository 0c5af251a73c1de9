"""The last step of reading any matrix: apply the user's choices and say what was understood."""

from collections.abc import Sequence

from pycore.data.cells import value_of
from pycore.data.origin import Origin
from pycore.data.questions import Answer, QuestionError
from pycore.data.roles import Choices
from pycore.errors import InputError, quoted
from pycore.exact import Exact, exact_text, simplest
from pycore.matrix import ConfusionMatrix
from pycore.reading.choosing import check_rows
from pycore.reading.model import Reading
from pycore.wording import listed

_ROWS = {
    ("actual", True): "rows were actual classes",
    ("actual", False): "rows taken as actual classes",
    ("predicted", True): "rows were predictions",
    ("predicted", False): "rows taken as predictions",
}
NO_DIRECTION = "Nothing in the input gives the direction, so rows were taken as actual classes."
_FOR_MATRICES = ("kind", "rows", "table", "task", "ignore", "exclude", "keep", "positive", "order")


def check_choices(choices: Choices) -> None:
    check_rows(choices)
    for name, value in choices._asdict().items():
        is_given = any(value) if isinstance(value, list | tuple) else value
        if is_given and name not in _FOR_MATRICES and (name, value) != ("multilabel", "no"):
            needs = "a workbook" if name == "sheet" else "one row per case"
            option = {"models": "predicted", "scores": "score"}.get(name, name).replace("_", "-")
            raise InputError(
                f"The option “{option}” needs {needs}, but this input is a confusion matrix. "
                "Leave the option out.",
                field=name,
            )


def ignore_or_keep(name: str, question: str, if_ignored: str, if_kept: str) -> QuestionError:
    """Whether what stands under this name is part of the matrix."""
    answers = [Answer(if_ignored, {"ignore": [name]}), Answer(if_kept, {"keep": [name]})]
    return QuestionError(question, field="ignore", answers=answers)


class Account:
    """What the reader found out and what it assumed, gathered on the way."""

    def __init__(self, choices: Choices) -> None:
        check_choices(choices)
        self.choices = choices
        self.rows = choices.rows or "actual"
        self.rows_known = choices.rows is not None
        self._remarks: dict[str, None] = {}
        self._notes: dict[str, None] = {}
        self._unused = {("table", choices.table)} if choices.table not in (None, "1") else set()
        self._unused |= {("ignore", name) for name in choices.ignore}

    def tell(self, remark: str = "", note: str = "") -> None:
        """Add a few words to the line under the box, a sentence to the result's notes, or both."""
        self._remarks[remark] = self._notes[note] = None

    def suggest_rows(self, rows: str, *, known: bool, note: str = "") -> None:
        """Take the direction that the input gives, unless the user chose one."""
        if self.choices.rows is None:
            self.rows, self.rows_known = rows, known
            self.tell(note=note)

    def chose(self, field: str, name: str) -> bool:
        """Whether the user gave this name for `table`, `ignore`, `exclude` or `keep`."""
        given = getattr(self.choices, field) or ()
        texts = [given] if isinstance(given, str) else given
        found = {(field, text) for text in texts if value_of(str(text)) == value_of(name)}
        self._unused -= found
        return bool(found)

    def ignores(self, name: str, question: str, if_ignored: str, if_kept: str) -> bool:
        """The user's answer to `ignore_or_keep`, which is raised until there is one."""
        if not self.chose("ignore", name) and not self.chose("keep", name):
            raise ignore_or_keep(name, question, if_ignored, if_kept)
        return self.chose("ignore", name)

    def reading(
        self,
        matrix: ConfusionMatrix,
        *,
        named: bool = True,
        positive: str | None = None,
        ordered: bool = True,
        missing: Sequence[str] = (),
        has_rows: bool = True,
    ) -> Reading:
        """The result, from a matrix whose rows are actual. Four named counts have no rows.

        The labels in `missing` stand for no value, and leave like those that the user excludes.
        """
        for field, name in self._unused:
            what = "table" if field == "table" else "row or column"
            raise InputError(f"The input has no {what} {quoted(name)}.", field=field)
        matrix, excluded = self._without(matrix, [*missing, *self._excluded(matrix)])
        if self.choices.order is not None:
            matrix = matrix.reordered(self.choices.order)
        direction = _ROWS[self.rows, self.rows_known] if has_rows else ""
        remarks = filter(None, [f"{matrix.size:,} classes", direction, *self._remarks])
        notes = tuple(filter(None, self._notes))
        positive = positive if matrix.size == 2 else None
        matrix = matrix.replace(
            ordered=matrix.ordered and (ordered or self.choices.order is not None),
            positive=positive if self.choices.positive is None else self.choices.positive,
            origin=Origin(notes, understood="; ".join(remarks), excluded=excluded),
        )
        if not has_rows:
            return Reading(matrix)
        return Reading(matrix, rows=self.rows, rows_known=self.rows_known, named=named)

    def _excluded(self, matrix: ConfusionMatrix) -> list[str]:
        if not self.choices.exclude:
            return []
        alike = {value_of(label): label for label in matrix.labels}
        given = map(str, self.choices.exclude)
        names = (
            name if name in matrix.labels else alike.get(value_of(name), name) for name in given
        )
        return [matrix.labels[matrix.index(name, field="exclude")] for name in names]

    def _without(
        self, matrix: ConfusionMatrix, labels: list[str]
    ) -> tuple[ConfusionMatrix, dict[str, dict[str, Exact]]]:
        """The rest of the matrix, and the cases of each actual class that left with each label."""
        if not labels:
            return matrix, {}
        excluded: dict[str, dict[str, Exact]] = {label: {} for label in labels}
        kept = [index for index, label in enumerate(matrix.labels) if label not in excluded]
        if len(kept) < 2:
            raise InputError(
                f"Without {listed(list(excluded))}, fewer than two classes are left.",
                field="exclude",
            )
        for label, cases in excluded.items():
            place = matrix.index(label)
            counts = {matrix.labels[row]: matrix.rows[row].get(place, 0) for row in kept}
            counts[label] = matrix.row_totals[place]
            cases.update((actual, count) for actual, count in counts.items() if count)
            total = exact_text(simplest(sum(cases.values())))
            self.tell(f"{quoted(label)} left out ({total})")
        places = {old: new for new, old in enumerate(kept)}
        rows = [
            {
                places[column]: count
                for column, count in matrix.rows[row].items()
                if column in places
            }
            for row in kept
        ]
        # A class that leaves the middle of a scale leaves a gap in it.
        ordered = matrix.ordered and (len(kept) == 2 or kept[-1] - kept[0] < len(kept))
        names = [matrix.labels[row] for row in kept]
        return matrix.replace(counts=rows, labels=names, ordered=ordered, positive=None), excluded
