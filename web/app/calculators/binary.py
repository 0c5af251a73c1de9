"""The binary calculator: four counts."""

import json
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from pycore import links
from pycore.data.origin import UNKNOWN, Origin
from pycore.errors import InputError
from pycore.exact import Exact, exact_text, parse_typed_count, parse_whole
from pycore.labels import label_problem
from pycore.matrix import BinaryCounts, ConfusionMatrix
from pycore.report.figures.heatmap import shade
from pycore.report.model import Link, Section
from pycore.results import Options
from web.app.calculators import examples
from web.app.calculators.base import Calculator, Desk, Inputs
from web.app.form import Form, parse_percent, percent_text, rate_text
from web.app.jobs import Job, text_upload
from web.app.parts import pasting, recovery
from web.app.parts.catalogue import Catalogue
from web.app.parts.loaded import kept_origin, origin_from
from web.app.parts.outcome import StudyOutcome
from web.app.parts.used_cells import used_cells

if TYPE_CHECKING:
    from pycore.reading import Reading

CELLS = BinaryCounts._fields
_NAMES = ("positive", "negative")
_MIRROR = {"tp": "tn", "fp": "fn", "positive": "negative"}


class Given(NamedTuple):
    # A pasted 2×2 that waits for the user to say which class is positive.
    pasted: "Reading | None" = None
    # What a file said of the counts, until they are changed.
    origin: Origin = UNKNOWN


_TYPED = Given()


class Binary(Calculator):
    id = "binary"
    tab = "Binary"
    examples = examples.BINARY
    folded_fields: ClassVar[dict[str, str]] = {
        "prevalence": "Prevalence, under At another prevalence"
    }

    outcome: StudyOutcome
    source: Given = _TYPED

    def __init__(self, workspace: Desk) -> None:
        super().__init__(workspace)
        self.outcome = StudyOutcome()
        self.catalogue = Catalogue(self.outcome, self.view)
        self.recover = recovery.Recover(self)
        self.parts = (self.recover,)

    def compute(self, form: Form, options: Options) -> None:
        if self.source.pasted:
            raise InputError("Choose the positive class of the pasted matrix.", field="question")
        weighted = bool(self.fields["weighted"])
        parse = parse_typed_count if weighted else parse_whole
        tp, fp, fn, tn = (form.number(name, parse) for name in CELLS)
        labels = self._read_names(form)
        form.check()
        if not (tp or fp or fn or tn):
            raise InputError("All four counts are zero. Enter at least one case.", field="tp")
        counts = [[tp, fn], [fp, tn]]
        matrix = ConfusionMatrix(
            counts, labels, positive=labels[0], weighted=weighted, origin=self.source.origin
        )
        prevalence = form.optional("prevalence", parse_percent)
        self.outcome.judge(matrix, options._replace(prevalence=prevalence))

    @property
    def prevalence(self) -> Exact | None:
        return self.outcome.study.options.prevalence if self.outcome else None

    def _read_names(self, form: Form) -> list[str]:
        names: list[str] = []
        for field in ("positive", "negative"):
            name = self.fields[field].strip() or field
            if problem := label_problem(name, set(names)):
                form.problems[field] = problem
            names.append(name)
        return names

    def shades(self) -> dict[str, int]:
        if not self.outcome:
            return dict.fromkeys(CELLS, 0)
        counts = self.outcome.matrix.one_vs_rest(0)
        return {name: shade(float(count / max(counts))) for name, count in counts._asdict().items()}

    def used_cells(self) -> set[str]:
        used = used_cells(self.last_opened, self.outcome.matrix.labels) if self.outcome else ()
        return {(("tp", "fn"), ("fp", "tn"))[row][column] for row, column in used}

    def prevalence_section(self) -> Section | None:
        if self.prevalence is None:
            return None
        from pycore.report.contents.clinical import prevalence_section

        return prevalence_section(self.outcome.evaluation, 0, self.prevalence, self.options.display)

    def edit_field(self, name: str, text: str) -> None:
        if name in CELLS or name in _NAMES:
            self.source = _TYPED
        self.fields[name] = text

    def do_clear(self, _: str) -> None:
        names = {name: self.fields[name] for name in ("positive", "negative")}
        self.start_over(dict.fromkeys(self.defaults(), "") | names)

    def panels_in_use(self) -> set[str]:
        used = {"prevalence": self.fields["prevalence"], "recover": self.recover.typed()}
        return {panel for panel, inputs in used.items() if inputs}

    def catch_up(self) -> Job | None:
        return self.recover.searching()

    def follows(self, link: Link) -> bool:
        return link.kind == "counts"

    def do_follow(self, argument: str) -> None:
        """Show one of the matrices that fit a paper's values."""
        self.fields |= dict(zip(CELLS, json.loads(argument)[1:], strict=True)) | {"weighted": ""}
        self.source = _TYPED
        self.workspace.notify("The counts and the results are now those of that matrix.")

    def link_values(self) -> dict[str, Sequence[str]]:
        return {name: [self.fields[name]] for name in self.defaults()} | self.recover.link_values()

    def restore(self, values: links.Values) -> None:
        rest = dict(values)
        reported = recovery.linked_fields(rest.pop(recovery.LINK_NAME, ()))
        super().restore(rest)
        self.fields |= reported

    def kept_source(self, inputs: Inputs) -> Any:
        return None if inputs.source.pasted else kept_origin(inputs.source.origin)

    def source_from(self, kept: Any, fields: Mapping[str, str]) -> Given:
        return Given(origin=origin_from(kept))

    def remember(self, origin: Origin) -> None:
        self.source = Given(origin=origin)

    def do_swap(self, _: str) -> None:
        self.source = self.source._replace(origin=self.source.origin._replace(export=None))
        for one, other in _MIRROR.items():
            first, second = (self.fields[name] or _blank_text(name) for name in (one, other))
            self.fields[one], self.fields[other] = second, first
        # The other prevalence was that of the class which is now negative.
        if (prevalence := self.form().optional("prevalence", parse_percent)) is not None:
            self.fields["prevalence"] = percent_text(1 - prevalence)

    @property
    def can_plan(self) -> bool:
        return not self.stale and all(self.outcome.matrix.row_totals)

    def do_plan(self, _: str) -> None:
        (positives, negatives), (tp, tn) = (
            self.outcome.matrix.row_totals,
            self.outcome.matrix.diagonal,
        )
        own_prevalence = Fraction(positives) / self.outcome.matrix.total
        prevalence = own_prevalence if self.prevalence is None else self.prevalence
        planning = self.workspace.open("planning")
        planning.start_over(
            planning.fields
            | {
                "sensitivity": rate_text(Fraction(tp) / positives),
                "specificity": rate_text(Fraction(tn) / negatives),
                "prevalence": percent_text(prevalence),
                "planned": str(max(1, round(self.outcome.matrix.total))),
            }
        )

    def take(self, matrix: ConfusionMatrix, positive: int) -> None:
        """Show one class of a matrix against the rest."""
        name = matrix.labels[positive]
        rest = matrix.labels[1 - positive] if matrix.size == 2 else f"not {name}"
        counts = zip(CELLS, map(exact_text, matrix.one_vs_rest(positive)), strict=True)
        self.start_over(
            dict(counts)
            | {"positive": name, "negative": rest, "prevalence": ""}
            | {"weighted": "" if matrix.whole_cases else "yes"}
        )

    def paste_handler(self, name: str, text: str) -> Callable[[], Job | None] | None:
        is_name = name in _NAMES
        is_matrix = pasting.is_table(text) if is_name or not name else name in CELLS
        if is_matrix and pasting.is_several_cells(text):
            return lambda: self.load(text_upload(text))
        if is_name and len(names := pasting.listed_names(text, 1)) > 1:
            return lambda: self._take_names(name, names)
        return None

    def _take_names(self, field: str, names: list[str]) -> None:
        """The first goes in the field that they were pasted into."""
        if len(names) > 2:
            self.refusal = f"Binary has two classes, and that list has {len(names)} names."
            return
        order = _NAMES if field == _NAMES[0] else _NAMES[::-1]
        self.fields |= dict(zip(order, names, strict=True))
        self.workspace.notify(f"The positive class is “{self.fields['positive']}”.")

    def take_reading(self, reading: "Reading") -> None:
        matrix = _matrix_of(reading)
        if matrix.positive is None:
            self.source = self.source._replace(pasted=reading)
        else:
            self.take(matrix, matrix.index(matrix.positive))
            self.remember(matrix.origin)

    def do_answer(self, index: str) -> None:
        reading, self.source = self.source.pasted, self.source._replace(pasted=None)
        if reading and index:
            self.take(_matrix_of(reading), int(index))
            if not reading.named:
                self.fields |= {"positive": "positive", "negative": "negative"}

    def do_rows(self, rows: str) -> None:
        """State what the rows of the pasted matrix are."""
        if (reading := self.source.pasted) and reading.rows != rows:
            turned = reading._replace(data=_matrix_of(reading).transposed(), rows=rows)
            self.source = self.source._replace(pasted=turned)


def _matrix_of(reading: "Reading") -> ConfusionMatrix:
    assert isinstance(reading.data, ConfusionMatrix)
    return reading.data


def _blank_text(name: str) -> str:
    return "" if name in CELLS else name
