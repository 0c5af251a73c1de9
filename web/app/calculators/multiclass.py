"""The multiclass calculator: a grid, and a paste box and a labels box that stay in step with it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pycore import limits, links
from pycore.errors import InputError
from pycore.labels import checked_labels, default_labels, infer_positive, label_problem
from pycore.matrix import ConfusionMatrix
from pycore.origin import UNKNOWN, Origin
from pycore.report.contents.matrix_report import matrix_report
from pycore.report.model import Report, Section
from web.app.calculators import examples, grid, matrix_link
from web.app.calculators.base import single_texts
from web.app.calculators.binary import is_several_cells
from web.app.calculators.class_calculator import ClassCalculator
from web.app.calculators.class_order import is_large
from web.app.calculators.grid_view import GridRow, grid_problem, grid_rows
from web.app.form import Form, join_names, split_names
from web.app.jobs import LONGEST_TYPED, Job, Pace, Upload, read_upload, text_upload
from web.app.options import Options

if TYPE_CHECKING:
    from pycore.reading.model import Reading

# Fields with one number for each class, by their name in a link.
_SERIES = {"areas": "area", "sizes": "class_size"}
_LINKED = matrix_link.TRAITS | {"map_in_columns": ""}


class Loaded(NamedTuple):
    """What came with the counts."""

    # A matrix too large for the grid.
    large: ConfusionMatrix | None = None
    origin: Origin = UNKNOWN
    understood: str = ""
    # What the rows were taken to be.
    rows: str = "actual"
    # Why the text in the paste box cannot be read.
    box_problem: str = ""
    box_has_names: bool = False


class Multiclass(ClassCalculator):
    id = "multiclass"
    tab = "Multiclass"
    examples = examples.MULTICLASS

    source: Loaded = Loaded()
    # The last good matrix as entered, before any class sizes were applied.
    entered: ConfusionMatrix | None = None

    def compute(self, form: Form, options: Options) -> None:
        if self.source.box_problem:
            form.problems["matrix"] = self.source.box_problem
        matrix = self.source.large or self._read_grid(form)
        form.check()
        self.entered = matrix
        if matrix.row_normalised and (
            sizes := form.series("class_size", matrix.size, "Enter the size of every class.")
        ):
            matrix = matrix.with_class_sizes(sizes)
        areas = form.series("area", matrix.size, "Enter the area of every class; use 0 for none.")
        if areas and not any(areas):
            form.problems["area-0"] = "All areas are zero. Enter the mapped area of each class."
        is_usable = areas and any(areas) and self.fields.get("map_in_columns")
        self.evaluate(matrix, options, areas if is_usable else None)

    def _read_grid(self, form: Form) -> ConfusionMatrix:
        counts, names = grid.read_cells(form), self._read_names(form)
        form.check()
        try:
            matrix = matrix_link.build_matrix(counts, names, self.fields)
        except InputError as error:
            raise InputError(str(error), field="cell-0-0") from None
        origin = self.source.origin
        return matrix if origin is UNKNOWN else matrix.replace(origin=origin)

    def _read_names(self, form: Form) -> list[str]:
        names = [name.strip() for name in grid.names_of(self.fields)]
        for index, name in enumerate(names):
            if problem := label_problem(name, set(names[:index])):
                form.problems[f"name-{index}"] = problem
        if self.fields.get("labels_typed"):
            try:
                self._typed_labels()
            except InputError as error:
                form.problems["labels"] = str(error)
        return names

    def _typed_labels(self) -> Sequence[str]:
        size = grid.size_of(self.fields)
        return checked_labels(split_names(self.fields["labels"]) or default_labels(size), size)

    def names(self) -> Sequence[str]:
        large = self.source.large
        return large.labels if large else grid.names_of(self.fields)

    def grid_rows(self) -> list[GridRow]:
        matrix = None if self.stale else self.entered
        display = self.options.display if matrix else None
        return grid_rows(self.fields, matrix, self.view["shading"], display)

    def grid_problem(self) -> str:
        return grid_problem(self.fields, self.problems)

    def widest_cell(self) -> int:
        return max(max(map(len, row)) for row in grid.cells_of(self.fields))

    def positive_choices(self) -> list[tuple[str, str]]:
        labels = self.matrix.labels
        if len(labels) != 2:
            return []
        inferred = infer_positive(labels)
        return [
            ("", f"{inferred} (by its name)" if inferred else "Neither"),
            *zip("01", labels, strict=True),
        ]

    def map_section(self) -> Section | None:
        if (areas := self.current.areas) is None:
            return None
        from pycore.analyses.map_accuracy import MapAccuracy
        from pycore.report.contents.map_accuracy import map_section

        analysis = MapAccuracy(self.matrix, areas, self.options.settings)
        return map_section(analysis, self.current, self.options.display)

    def report(self) -> Report:
        display, shading = self.options.display, self.view["shading"]
        return matrix_report(
            self.current, display, understood=self.source.understood, shading=shading
        )

    def edit_field(self, name: str, text: str) -> Job | None:
        if name == "matrix":
            return self._edit_box(text)
        self.fields[name] = text
        if name == "labels":
            self.fields["labels_typed"] = "yes"
            self._apply_labels()
        elif name.startswith("name-"):
            self.fields |= {"labels": join_names(grid.names_of(self.fields)), "labels_typed": ""}
        renames = name == "labels" or name.startswith("name-")
        if name.startswith("cell-") or (renames and self.source.box_has_names):
            self._rewrite_box()
        return None

    def _rewrite_box(self) -> None:
        if self.source.box_problem:
            self.remember()
        self.fields["matrix"] = grid.matrix_text(grid.cells_of(self.fields))
        self.source = Loaded()

    def _apply_labels(self) -> None:
        try:
            self.fields |= grid.name_fields(self._typed_labels())
        except InputError:
            return  # `compute` reports it, and the grid keeps its names meanwhile.

    def _edit_box(self, text: str) -> Job | None:
        if len(text) > LONGEST_TYPED:
            return self.load(text_upload(text))
        if self.source.large:
            self.remember()
        self.fields["matrix"] = text
        from pycore.reading import read_text
        from pycore.reading.model import Choices

        try:
            reading = read_text(text, Choices(kind="matrix"))
        except InputError as error:
            self.source = self.source._replace(box_problem=str(error), box_has_names=False)
        else:
            self._show_reading(reading)
            self.fields["matrix"] = text
            self.source = self.source._replace(box_has_names=reading.named)
        return None

    def box_holds_cases(self) -> bool:
        from pycore.reading.cases import looks_like_cases

        return looks_like_cases(self.fields["matrix"])

    def do_open_cases(self, _: str) -> Job | None:
        return self.workspace.open("predictions").edit("cases", self.fields["matrix"])

    def paste_handler(self, name: str, text: str) -> Callable[[], Job | None] | None:
        if name.startswith("cell-") and is_several_cells(text):
            return lambda: self._paste_matrix(text)
        if name == "matrix":
            self.remember()
        if name.startswith(tuple(_SERIES.values())) and len(text.split()) > 1:
            return lambda: self._paste_series(name, text)
        return None

    def _paste_matrix(self, text: str) -> Job | None:
        self.remember()
        return self._edit_box(text)

    def _paste_series(self, name: str, text: str) -> None:
        """A pasted row or column fills one class after another."""
        self.remember()
        prefix, _, first = name.partition("-")
        texts = text.strip().replace("\t", "\n").replace(", ", "\n").splitlines()
        self.fields |= {f"{prefix}-{i}": text for i, text in enumerate(texts, int(first))}

    def load(self, upload: Upload) -> Job:
        async def run(pace: Pace) -> None:
            from pycore.reading.model import ChoiceNeededError, Choices

            try:
                self.take_reading(await read_upload(upload, Choices(), pace))
            except ChoiceNeededError:
                await self.workspace.open_upload(upload).run(pace)

        return Job(f"Reading {upload.name or 'the pasted text'}", run)

    def take_reading(self, reading: "Reading") -> None:
        self.remember()
        self._show_reading(reading)

    def _show_reading(self, reading: "Reading") -> None:
        before, matrix = self.fields, reading.matrix
        keeps_names = not reading.named and len(self.names()) == matrix.size
        self._show(matrix.replace(labels=self.names()) if keeps_names else matrix)
        self.source = self.source._replace(understood=reading.understood, rows=reading.rows)
        if reading.rows_known:
            self.fields["map_in_columns"] = "yes"
        if keeps_names:
            self.fields |= {name: before[name] for name in ("positive",) if name in before}
        if not reading.named and before.get("labels_typed") and not self.source.large:
            self.fields |= {"labels": before["labels"], "labels_typed": "yes"}
            self._apply_labels()

    def _show(self, matrix: ConfusionMatrix) -> None:
        """Areas and class sizes follow their classes by name."""
        series = {
            f"{prefix}-{matrix.index(name)}": self.fields[f"{prefix}-{index}"]
            for index, name in enumerate(self.names())
            for prefix in _SERIES.values()
            if self.fields.get(f"{prefix}-{index}") and name in matrix.labels
        }
        if is_large(matrix):
            shown = {"labels": "", "matrix": ""}
            self.source = Loaded(large=matrix)
        else:
            shown = grid.grid_fields(matrix.labels, grid.matrix_cells(matrix))
            self.source = Loaded(origin=matrix.origin._replace(scores=None))
        self.fields = shown | matrix_link.trait_fields(matrix) | series

    def replace_matrix(self, matrix: ConfusionMatrix) -> None:
        self.remember()
        answered = self.fields.get("map_in_columns", "")
        self._show(matrix)
        self.fields["map_in_columns"] = answered

    def take(self, matrix: ConfusionMatrix) -> None:
        self.start_over(self.defaults())
        self._show(matrix)
        self.fields["map_in_columns"] = "yes"

    def do_example(self, name: str) -> None:
        if name == examples.MANY_CLASSES:
            self.take(ConfusionMatrix(examples.many_classes()))
            return
        self.start_over(self.examples[name])
        if self.fields.get("area-0"):
            self.opened.add("map")

    def do_clear(self, _: str) -> None:
        names = default_labels(4) if self.source.large else self.names()
        self.start_over(grid.grid_fields(names, [[""] * len(names)] * len(names)))

    def do_resize(self, step: str) -> None:
        size = grid.size_of(self.fields) + int(step)
        if not 2 <= size <= limits.EDITABLE_CLASSES:
            return
        typed = {"labels": self.fields["labels"]} if "labels" in self.problems else {}
        self._rewrite_box()
        self.fields = grid.resized(self.fields, size) | typed
        self.fields["labels_typed"] = "yes" if typed else ""
        if typed:
            self._apply_labels()

    def do_swap(self, _: str) -> None:
        self.remember()
        source = self.source
        if source.large:
            source = source._replace(large=source.large.transposed())
        else:
            cells = list(zip(*grid.cells_of(self.fields), strict=True))
            self.fields |= grid.cell_fields(cells) | {"matrix": grid.matrix_text(cells)}
        rows = "predicted" if source.rows == "actual" else "actual"
        taken_as = "predictions" if rows == "predicted" else "actual classes"
        understood = f"the rows that you gave are taken as {taken_as}"
        self.source = Loaded(source.large, UNKNOWN, source.understood and understood, rows)

    def do_map_axis(self, axis: str) -> None:
        if axis == "rows":
            self.do_swap("")
            self.workspace.notify("Rows and columns were swapped, so the map is now in columns.")
        self.fields["map_in_columns"] = "yes"

    def link_values(self) -> dict[str, Sequence[str]]:
        if self.source.large:
            values = matrix_link.matrix_values(self.source.large)
        else:
            values = matrix_link.grid_values(self.names(), grid.cells_of(self.fields), self.fields)
        for name, prefix in _SERIES.items():
            texts = [self.fields.get(f"{prefix}-{i}", "") for i in range(len(self.names()))]
            if any(texts):
                values[name] = texts
        if "areas" in values and self.fields.get("map_in_columns"):
            values["map_in_columns"] = ["yes"]
        return values | self.view_values()

    def drafts(self) -> dict[str, str]:
        return {name: self.fields[name] for name in ("matrix", "labels") if name in self.problems}

    def restore_inputs(self, values: links.Values) -> None:
        rest = dict(values)
        names, cells = matrix_link.take_grid(rest)
        series = {
            f"{prefix}-{index}": text
            for name, prefix in _SERIES.items()
            for index, text in enumerate(rest.pop(name, ()))
        }
        traits = single_texts(rest, _LINKED)
        if len(names) > limits.EDITABLE_CLASSES:
            self.take(matrix_link.linked_matrix(names, cells, traits))
        else:
            self.start_over(grid.grid_fields(names, cells))
        self.fields |= traits | series
        if "areas" in values:
            self.opened.add("map")
