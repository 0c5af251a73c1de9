"""What Multiclass and Predictions share: the table of classes, and changes to the classes."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from pycore import links
from pycore.errors import InputError
from pycore.metrics import PER_CLASS, Metric
from pycore.report.contents import catalogue, multiclass
from pycore.report.figures.heatmap import SHADINGS
from pycore.report.model import Cell, Figure, Section
from web.app.calculators.class_change import ClassChange
from web.app.calculators.class_order import ORDERS, class_order, is_large, sorted_by
from web.app.calculators.matrix_calculator import MatrixCalculator
from web.app.calculators.picture import Picture
from web.app.form import join_names, split_names
from web.app.jobs import Job

if TYPE_CHECKING:
    from web.app.workspace import Workspace

_MERGED_NAME_CHARACTERS = 60
_CLASSES_AT_A_GLANCE = 7


class ClassCalculator(MatrixCalculator):
    view_defaults: ClassVar[dict[str, str]] = MatrixCalculator.view_defaults | {
        "shading": "count",
        "class_search": "",
        "class_order": "",
        "intervals": "",
        "merged_name": "",
    }
    menus: ClassVar[Mapping[str, Mapping[str, str]]] = {"shading": SHADINGS, "class_order": ORDERS}

    def __init__(self, workspace: "Workspace") -> None:
        super().__init__(workspace)
        self.columns = list(multiclass.CLASS_COLUMNS)
        # The column that the table is sorted by, and whether from the largest down.
        self.sorting: tuple[str, bool] | None = None
        self.chosen: set[str] = set()
        # An order being typed, and what was wrong with the last change of classes.
        self.typed_order: str | None = None
        self.class_problems: dict[str, str] = {}
        self.drawn_picture: Picture | None = None

    @abstractmethod
    def change_classes(self, change: ClassChange) -> None:
        """Raise InputError, with nothing changed, if the change does not fit."""

    def edit(self, name: str, text: str) -> Job | None:
        kind, _, subject = name.partition(":")
        if kind == "column":
            self.columns = [id for id in self.columns if id != subject] + [subject] * bool(text)
        elif kind == "choose":
            label = self.matrix.labels[int(subject)]
            self.chosen = self.chosen | {label} if text else self.chosen - {label}
        elif name == "order":
            self.typed_order = text
        else:
            if name == "class_order":
                self.sorting = None
            return super().edit(name, text)
        return None

    def remember(self) -> None:
        super().remember()
        self.chosen, self.typed_order, self.class_problems = set(), None, {}

    @property
    def is_large(self) -> bool:
        return is_large(self.matrix)

    @property
    def can_search(self) -> bool:
        return self.matrix.size > _CLASSES_AT_A_GLANCE or bool(self.view["class_search"])

    def column_metrics(self) -> list[Metric]:
        return [PER_CLASS[metric] for metric in self.columns]

    def column_choices(self) -> dict[str, list[Metric]]:
        return catalogue.grouped(PER_CLASS.values())

    def listed_classes(self) -> Sequence[int]:
        """The classes that the search finds, in the order asked for."""
        order: Sequence[int]
        if self.sorting:
            order = sorted_by(self.current, *self.sorting)
        else:
            order = class_order(self.current, self.table_order())
        wanted, labels = self.view["class_search"].strip().casefold(), self.matrix.labels
        return [index for index in order if wanted in labels[index].casefold()]

    def table_order(self) -> str:
        return self.view["class_order"] or ("error" if is_large(self.matrix) else "given")

    def class_rows(self, classes: Sequence[int]) -> list[list[Cell]]:
        return multiclass.class_rows(self.current, self.columns, classes)

    def average_rows(self) -> list[list[Cell]]:
        return multiclass.average_rows(self.current, self.columns)

    def confused_section(self) -> Section:
        return multiclass.confused_section(self.matrix)

    def picture(self) -> Picture:
        """The heatmap, drawn again only when it would look different."""
        order = tuple(class_order(self.current, self.view["class_order"] or "given"))
        look = (self.matrix, order, self.view["shading"], self.options.display)
        if not (self.drawn_picture and self.drawn_picture.look == look):
            self.drawn_picture = Picture(*look)
        return self.drawn_picture

    def figure(self, figure_id: str) -> Figure:
        return self.picture().figure if figure_id == "heatmap" else super().figure(figure_id)

    def order_text(self) -> str:
        return join_names(self.matrix.labels) if self.typed_order is None else self.typed_order

    def do_sort(self, metric: str) -> None:
        self.sorting = (metric, self.sorting == (metric, False))
        self.pages.clear()

    def do_usual_columns(self, _: str) -> None:
        self.columns = list(multiclass.CLASS_COLUMNS)

    def do_against_rest(self, index: str) -> None:
        self.workspace.open_binary().take(self.matrix, int(index))

    def do_set_order(self, _: str) -> None:
        try:
            order = (
                self.matrix.labels if self.typed_order is None else split_names(self.typed_order)
            )
            self.change_classes(ClassChange("order", order))
        except InputError as error:
            self.class_problems = {"order": str(error)}

    def do_merge(self, _: str) -> None:
        group = [label for label in self.matrix.labels if label in self.chosen]
        name = self.view["merged_name"].strip() or _merged_name(group)
        try:
            self.change_classes(ClassChange("merge", group, name))
        except InputError as error:
            self.class_problems = {"merged_name": str(error)}
        else:
            self.view["merged_name"] = ""
            self.workspace.notify(f"Merged {len(group)} classes into “{name}”.")

    def view_values(self) -> dict[str, Sequence[str]]:
        """The view's part of a link."""
        usual = tuple(self.columns) == multiclass.CLASS_COLUMNS
        columns: dict[str, Sequence[str]] = {} if usual else {"columns": self.columns}
        return {"shading": [self.view["shading"]]} | columns

    def restore(self, values: links.Values) -> None:
        inputs = dict(values)
        shading = ",".join(inputs.pop("shading", ["count"]))
        columns = [column for column in inputs.pop("columns", multiclass.CLASS_COLUMNS) if column]
        if shading not in SHADINGS or not PER_CLASS.keys() >= set(columns):
            raise links.damaged("it names a shading or a metric that does not exist")
        self.restore_inputs(inputs)
        self.view["shading"], self.columns = shading, list(dict.fromkeys(columns))

    @abstractmethod
    def restore_inputs(self, values: links.Values) -> None: ...


def _merged_name(group: Sequence[str]) -> str:
    name = " + ".join(group)
    if len(name) <= _MERGED_NAME_CHARACTERS:
        return name
    return f"{group[0][:_MERGED_NAME_CHARACTERS]} + {len(group) - 1} more"
