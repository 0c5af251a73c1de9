"""The predictions calculator: one row per case, with labels, scores or two models."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import floor, log10
from typing import TYPE_CHECKING, Any, ClassVar

from pycore import links
from pycore.exact import exact_text
from pycore.matrix import ConfusionMatrix
from pycore.report.contents.matrix_report import matrix_report
from pycore.report.model import Report, Section
from web.app.calculators import examples, matrix_link
from web.app.calculators.base import single_texts
from web.app.calculators.case_source import Cases, parse_threshold, read_cases
from web.app.calculators.class_calculator import ClassCalculator
from web.app.form import Form
from web.app.jobs import LONGEST_TYPED, Job, Pace, Upload, drive, text_upload
from web.app.options import Options

if TYPE_CHECKING:
    from pycore.analyses.scores import ScoreAnalysis

COLUMN_ROLES = {
    "actual": "Actual class",
    "predicted": "Predicted class",
    "score": "Score",
    "weight": "Weight or frequency",
    "predicted_b": "Second model’s class",
    "score_b": "Second model’s score",
}


class Predictions(ClassCalculator):
    id = "predictions"
    tab = "Predictions"
    examples: ClassVar[dict[str, dict[str, str]]] = {name: {} for name in examples.PREDICTIONS}
    column_roles = COLUMN_ROLES
    link_holds = "It holds the counts and class names, but no rows or scores."

    source: Cases = Cases()
    # The source of the last good result, and its report if it holds two models.
    shown: Cases = Cases()
    comparison: Report | None = None

    def defaults(self) -> dict[str, str]:
        return {"cases": "", "threshold": ""}

    def compute(self, form: Form, options: Options) -> None:
        source = self.source
        threshold = form.optional("threshold", parse_threshold)
        form.check()
        if source.problem:
            raise source.problem
        if not source.matrix:
            self.evaluation = self.comparison = None
        elif source.comparison:
            self._compare(options)
        elif threshold is None or not self.has_threshold(source):
            self.evaluate(source.matrix, options)
            self.comparison = None
        else:
            assert source.scores
            self.evaluate(source.scores.matrix_at(float(threshold)), options)
            self.comparison = None
        self.shown = source

    def _compare(self, options: Options) -> None:
        from pycore.report.contents.comparison import comparison_report

        source = self.source
        assert source.matrix
        assert source.comparison
        if not (self.comparison and self.shown is source and self.options == options):
            comparison = source.comparison.with_settings(options.settings)
            self.comparison = comparison_report(comparison, source.model_names, options.display)
        self.evaluate(source.matrix, options)

    @staticmethod
    def has_threshold(source: Cases) -> bool:
        return bool(source.scores and not source.scores.per_class)

    @property
    def asks_threshold(self) -> bool:
        return self.has_threshold(self.source) or "threshold" in self.problems

    @property
    def can_swap(self) -> bool:
        source = self.source
        has_two_columns = not source.preview or bool(source.preview.choices.predicted)
        return has_two_columns and not (source.scores or source.comparison)

    def column_names(self) -> list[tuple[str, str]]:
        columns = self.source.preview.columns if self.source.preview else ()
        return [("", "None"), *((name, name) for name in columns if name)]

    def positive_choices(self) -> list[tuple[str, str]]:
        source = self.source
        if source.matrix:
            labels = source.matrix.labels if source.matrix.size == 2 else ()
        else:
            labels = tuple(source.answers if "positive" in self.problems else ())
        choices = [(label, label) for label in labels]
        is_undecided = not (source.matrix and source.matrix.positive)
        return [("", "Not chosen"), *choices] if choices and is_undecided else choices

    def _scores(self) -> "ScoreAnalysis":
        assert self.shown.scores
        return self.shown.scores.with_settings(self.options.settings)

    def threshold(self) -> float | None:
        """The threshold of the result on screen; None if a column holds its predictions."""
        table = self.matrix.origin.scores
        return table.threshold if table else None

    def slider(self) -> dict[str, str]:
        """The slider's attributes: about a thousand round steps over the range of the scores."""
        scores = self._scores()
        low, high = Fraction(scores.lowest), Fraction(scores.highest)
        if low >= 0 and high <= 1:
            low, high = Fraction(0), Fraction(1)
        step = Fraction(10) ** (floor(log10(high - low or 1)) - 3)
        threshold = self.threshold()
        return {
            "min": exact_text(low // step * step),
            "max": exact_text(-(-high // step) * step),
            "step": exact_text(step),
            "value": repr(float(low + high) / 2 if threshold is None else threshold),
        }

    def scores_section(self) -> Section | None:
        if not self.shown.scores:
            return None
        from pycore.report.contents.scores import scores_section

        return scores_section(self._scores(), self.threshold(), self.options.display)

    def understood(self, source: Cases) -> str:
        """How the rows were read, and the threshold if it has been moved since."""
        as_read = source.matrix and source.matrix.origin.scores
        if source is self.shown and as_read and as_read.threshold != self.threshold():
            return f"{source.understood}; the threshold has since been set to {self.threshold()}"
        return source.understood

    def announcement(self) -> str:
        return self.comparison.summary if self.comparison else super().announcement()

    def report(self) -> Report:
        return self.comparison or matrix_report(
            self.current,
            self.options.display,
            understood=self.understood(self.shown),
            shading=self.view["shading"],
        )

    def edit_field(self, name: str, text: str) -> Job | None:
        if name == "cases":
            return self._edit_box(text)
        if name in COLUMN_ROLES:
            return self._choose(name, text)
        if name == "positive":
            return self._choose_positive(text)
        self.fields["threshold"] = text
        problem = self.source.problem
        if problem and problem.field == "threshold":
            threshold = Form(self.fields).optional("threshold", parse_threshold)
            return None if threshold is None else self._choose("threshold", float(threshold))
        return None

    def _edit_box(self, text: str) -> Job | None:
        if len(text) > LONGEST_TYPED:
            return self.load(text_upload(text))
        same_columns = text.partition("\n")[0] == self.fields["cases"].partition("\n")[0]
        if self.source.matrix and not self.fields["cases"]:
            self.remember()
        self.fields["cases"] = text
        if not same_columns:
            self.fields["threshold"] = ""
        if not text.strip():
            self.source = Cases()
            return None
        return self._reread(text_upload(text), self.source.chosen if same_columns else {})

    def _choose(self, name: str, answer: Any) -> Job | None:
        if not (upload := self.source.upload):
            return None
        # An answer about the old classes or scores says nothing about the new ones.
        outdated = {"actual": ("positive",), "score": ("threshold",)}.get(name, ())
        kept = {key: value for key, value in self.source.chosen.items() if key not in outdated}
        if name == "score":
            self.fields["threshold"] = ""
        return self._reread(upload, kept | {name: answer})

    def _choose_positive(self, label: str) -> Job | None:
        source = self.source
        if source.matrix and not source.matrix.origin.scores and not source.comparison:
            self.source = source._replace(matrix=source.matrix.replace(positive=label or None))
            return None
        return self._choose("positive", label or None)

    def _reread(self, upload: Upload, chosen: dict[str, Any]) -> Job:
        async def run(pace: Pace) -> None:
            self.source = await read_cases(upload, chosen, pace)

        return Job(f"Reading {upload.name or 'the pasted text'}", run)

    def load(self, upload: Upload) -> Job:
        async def run(pace: Pace) -> None:
            source = await read_cases(upload, {}, pace)
            if source.problem and not source.preview:
                raise source.problem
            self.start_over(self.defaults())
            self.source = source

        return Job(f"Reading {upload.name or 'the pasted text'}", run)

    def paste_handler(self, name: str, text: str) -> Callable[[], Job | None] | None:
        if name == "cases":
            self.remember()
        return None

    def do_example(self, name: str) -> Job | None:
        from pycore.analyses import samples

        self.start_over(self.defaults())
        return self._edit_box(getattr(samples, examples.PREDICTIONS[name])())

    def do_best_threshold(self, criterion: str) -> Job:
        async def run(pace: Pace) -> None:
            self.fields["threshold"] = repr(
                await drive(self._scores().best_threshold(criterion), pace)
            )

        return Job("Finding the threshold", run)

    def do_swap(self, _: str) -> Job | None:
        """The one-click correction when the two columns, or a matrix's axes, were mistaken."""
        if not (preview := self.source.preview):
            self.replace_matrix(self.matrix.transposed())
            self.source = self.source._replace(understood="rows and columns swapped")
            return None
        assert self.source.upload
        swapped = {"actual": preview.choices.predicted, "predicted": preview.choices.actual}
        return self._reread(self.source.upload, self.source.chosen | swapped)

    def do_open_multiclass(self, _: str) -> None:
        self.workspace.open_multiclass().take(self.matrix)

    def replace_matrix(self, matrix: ConfusionMatrix) -> None:
        self.remember()
        scores = self.source.scores if matrix.origin.scores else None
        self.source = self.source._replace(matrix=matrix, scores=scores)

    def link_values(self) -> dict[str, Sequence[str]]:
        """Only the counts: the rows of cases never go in a link."""
        if not (self.source.matrix and self.evaluation):
            return {}
        return matrix_link.matrix_values(self.matrix) | self.view_values()

    def drafts(self) -> dict[str, Any]:
        return {"fields": self.fields, "chosen": self.source.chosen} if self.fields["cases"] else {}

    def restore_drafts(self, drafts: Mapping[str, Any]) -> Job:
        self.fields, linked = dict(drafts["fields"]), self.source.matrix

        async def run(pace: Pace) -> None:
            source = await read_cases(text_upload(self.fields["cases"]), drafts["chosen"], pace)
            if linked and source.matrix and not source.scores:
                # The link knows of merges, and of an order set by hand.
                source = source._replace(matrix=linked.replace(origin=source.matrix.origin))
            self.source = source

        return Job("Reading the pasted text", run)

    def restore_inputs(self, values: links.Values) -> None:
        if not values:
            self.start_over(self.defaults())
            return
        rest = dict(values)
        names, cells = matrix_link.take_grid(rest)
        matrix = matrix_link.linked_matrix(names, cells, single_texts(rest, matrix_link.TRAITS))
        self.start_over(self.defaults())
        understood = "counts from a link, which never holds the rows or scores themselves"
        self.source = Cases(matrix=matrix, understood=understood)
