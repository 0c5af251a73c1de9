"""The Report: everything that a page or an export shows, in no particular format."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from pycore.display import Display
from pycore.exact import Number
from pycore.matrix import ConfusionMatrix
from pycore.report.figures.drawing import Figure as Figure
from pycore.value import Scale, Value
from pycore.work import Work


class Amount(NamedTuple):
    """A number in a table that is no metric, and so has neither steps nor an interval."""

    number: Number
    scale: Scale = Scale.COUNT


class Link(str):
    """Text that leads to a part of the results. Only the page follows it.

    `kind` is "group", "model", "label" or "raters" for a report of its own, and "cell", "fixed" or
    "broken" for the cases behind a number. `key` holds the names that pick it out.
    """

    kind: str
    key: tuple[str, ...]

    def __new__(cls, text: str, kind: str, *key: str) -> "Link":
        link = super().__new__(cls, text)
        link.kind, link.key = kind, key
        return link


Cell = str | Amount | Value


class Paragraph(NamedTuple):
    text: str


class ValueList(NamedTuple):
    """One row per value: its name, cases, number and interval."""

    title: str
    values: Sequence[Value]


class Table(NamedTuple):
    """The first cell of each row is its heading."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    # Whether each value's interval is shown with it.
    intervals: bool = False


Block = Paragraph | ValueList | Table | Figure


class Section(NamedTuple):
    id: str
    title: str
    blocks: Sequence[Block]

    @property
    def is_catalogue(self) -> bool:
        """Whether it lists all the metrics, for looking up, and so is a document's appendix."""
        return self.id.startswith("all-")

    def without_figures(self) -> list[Block]:
        """Nothing, where words that explain a figure are all that would be left."""
        kept: list[Block] = [block for block in self.blocks if not isinstance(block, Figure)]
        only_words = all(isinstance(block, Paragraph) for block in kept)
        return [] if only_words and len(kept) < len(self.blocks) else kept


class Report(NamedTuple):
    # "binary", "multiclass", "comparison", "planning" or "measurement".
    id: str
    title: str
    # What went in, as (name, text): the direction, the positive class, typed values.
    inputs: Sequence[tuple[str, str]]
    # The result in plain words.
    summary: str
    headline: Sequence[Value]
    sections: Sequence[Section]
    notes: Sequence[str]
    methods: str
    # The JSON form, at full precision.
    data: Callable[[], dict[str, Any]]
    display: Display
    # Writers show it, with its totals, ahead of the sections.
    matrix: ConfusionMatrix | None = None
    # The level of every interval in the report.
    confidence: float = 0.95
    # What the two amounts of each proportion in a list of values are: "Cases" or "Weight".
    amount_heading: str = "Cases"
    # `data` in steps, where it may take long.
    gathering: Callable[[], Work[dict[str, Any]]] | None = None

    def figures(self) -> Iterator[Figure]:
        for section in self.sections:
            yield from (block for block in section.blocks if isinstance(block, Figure))
