"""A Report as headings, paragraphs and tables of rounded text: what every document shows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pycore.display import Display
from pycore.export_layout import grid
from pycore.matrix import ConfusionMatrix
from pycore.report.figures.lettering import visible
from pycore.report.model import (
    Amount,
    Block,
    Cell,
    Figure,
    Paragraph,
    Report,
    Section,
    Table,
    ValueList,
)
from pycore.value import Value
from pycore.work import Work, between, each

HEADLINE_TITLE = "Key results"
MOST_PRINTED_CLASSES = 60
_FEW_CLASSES = 8
_RATIOS = "n/N"
_FULL_NAMES = {"Recall": "Recall (sensitivity)", "Precision": "Precision (PPV)"}
# In characters.
_NAMES_ACROSS, _SHORT_NAME = 70, 4


class Heading(NamedTuple):
    text: str


class Bullets(NamedTuple):
    items: Sequence[str]


class Grid(NamedTuple):
    """A table of text. A line break in a cell sets an interval below its value."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    # For each column, whether it holds numbers, which are set to the right and never wrapped.
    numeric: Sequence[bool]
    footnotes: Sequence[str] = ()
    # Whether the last row and column are totals.
    totals: bool = False
    # Whether it is a list of values, whose columns should line up with those of the other lists.
    listing: bool = False


Part = Heading | Paragraph | Bullets | Grid | Figure


def outline(report: Report, *, figures: bool = False) -> Work[list[Part]]:
    """What follows the title. No text in it holds a control character of the user's."""
    blocks = list(_in_order(report, figures))
    parts: list[Part] = []
    for done, block in enumerate(blocks):
        if isinstance(block, Table | ValueList):
            work = block_grid(block, report.display, report.confidence, report.amount_heading)
            parts.append((yield from between(done / len(blocks), (done + 1) / len(blocks), work)))
        else:
            parts.append(block)
        yield (done + 1) / len(blocks)
    return parts


def block_grid(
    block: Table | ValueList, display: Display, confidence: float, amounts: str = _RATIOS
) -> Work[Grid]:
    """`amounts` heads each proportion's two amounts. Without it they are n/N, as in a paper."""
    if isinstance(block, ValueList):
        return _value_list(block, display, level(confidence), amounts)
    return (yield from _table(block, display, level(confidence), amounts == _RATIOS))


def level(confidence: float) -> str:
    """As in 95%."""
    return f"{100 * confidence:.10g}%"


def _in_order(report: Report, figures: bool) -> Iterator[Part | Block]:
    if report.summary:
        yield Paragraph(visible(report.summary))
    if report.inputs:
        yield Bullets([visible(f"{name}: {text}") for name, text in report.inputs])
    if report.headline:
        yield from (Heading(HEADLINE_TITLE), ValueList("", report.headline))
    if report.notes:
        yield from (Heading("Notes"), Bullets(list(map(visible, report.notes))))
    if report.matrix:
        yield from (Heading("Matrix"), _matrix(report.matrix, report.display))
    yield from _sections([one for one in report.sections if not one.is_catalogue], figures)
    if report.methods:
        yield from (Heading("Methods"), Paragraph(visible(report.methods)))
    yield from _sections([one for one in report.sections if one.is_catalogue], figures)


def _sections(sections: Sequence[Section], figures: bool) -> Iterator[Part | Block]:
    for section in sections:
        if blocks := section.blocks if figures else section.without_figures():
            yield Heading(visible(section.title))
            yield from (
                Paragraph(visible(b.text)) if isinstance(b, Paragraph) else b for b in blocks
            )


def _matrix(matrix: ConfusionMatrix, display: Display) -> Grid | Paragraph:
    if matrix.size > MOST_PRINTED_CLASSES:
        return Paragraph(
            f"With {matrix.size:,} classes the matrix is too large to print. "
            "The CSV, Excel and JSON exports hold every count."
        )
    table = matrix_grid(matrix, display)
    return _numbered(table) if _needs_numbers(table.columns[1:-1]) else table


def matrix_grid(matrix: ConfusionMatrix, display: Display) -> Grid:
    columns, *rows = ([visible(str(text)) for text in row] for row in grid(matrix, display.count))
    return Grid("", columns, rows, [False, *[True] * (matrix.size + 1)], totals=True)


def _needs_numbers(names: Sequence[str]) -> bool:
    """Whether many columns are far wider for their names than for their counts."""
    width = sum(map(len, names))
    return len(names) > _FEW_CLASSES and width > max(_NAMES_ACROSS, _SHORT_NAME * len(names))


def _numbered(matrix: Grid) -> Grid:
    *rows, totals = matrix.rows
    numbers = [str(number) for number in range(1, len(rows) + 1)]
    named = [[f"{n}. {row[0]}", *row[1:]] for n, row in zip(numbers, rows, strict=True)]
    return matrix._replace(
        columns=[matrix.columns[0], *numbers, matrix.columns[-1]],
        rows=[*named, totals],
        footnotes=["Each column is the class that has its number in the rows."],
    )


class _Footnotes:
    """Numbers each remark once, however many cells it applies to."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def mark(self, remark: str) -> str:
        return f" [{self._numbers.setdefault(remark, len(self._numbers) + 1)}]" if remark else ""

    def lines(self) -> list[str]:
        return [f"[{number}] {visible(remark)}" for remark, number in self._numbers.items()]


def sentence(clause: str) -> str:
    return clause and clause[0].upper() + clause[1:] + ("" if clause.endswith(".") else ".")


def remark(value: Value) -> str:
    """Why a value is not defined, and any caveat that goes with it."""
    clauses = (value.reason if value.number is None else "", value.note)
    return " ".join(sentence(clause) for clause in clauses if clause)


def no_interval(value: Value) -> str:
    return sentence(value.uncertainty.reason)


def _value_list(block: ValueList, display: Display, level: str, heading: str) -> Grid:
    footnotes, values = _Footnotes(), block.values
    sign = "/" if heading == _RATIOS else " of "
    columns = {
        "Measure": [visible(_full_name(value, display)) for value in values],
        "Value": [display.value(value) for value in values],
        f"{level} interval": [_interval(value, display, footnotes) for value in values],
        heading: [sign.join(map(display.count, value.cases or ())) for value in values],
        "Note": [visible(remark(value)) for value in values],
    }
    used = {name: cells for name, cells in columns.items() if any(cells)}
    numeric = [name not in ("Measure", "Note") for name in used]
    rows = list(zip(*used.values(), strict=True))
    return Grid(visible(block.title), list(used), rows, numeric, footnotes.lines(), listing=True)


def _full_name(value: Value, display: Display) -> str:
    """Many readers know recall and precision only by their other names."""
    return display.term(_FULL_NAMES.get(value.name, value.name))


def _interval(value: Value, display: Display, footnotes: _Footnotes) -> str:
    reason = no_interval(value)
    return f"No interval{footnotes.mark(reason)}" if reason else display.interval(value)


def _table(table: Table, display: Display, level: str, with_cases: bool) -> Work[Grid]:
    footnotes = _Footnotes()

    def text(cell: Cell) -> str:
        if isinstance(cell, str):
            return visible(cell)
        if isinstance(cell, Amount):
            return display.scaled(cell.number, cell.scale)
        number = display.value(cell) + footnotes.mark(remark(cell))
        if with_cases and cell.cases:
            number = f"{'/'.join(map(display.count, cell.cases))}, {number}"
        interval = _interval(cell, display, footnotes) if table.intervals else ""
        return f"{number}\n({interval})" if interval else number

    rows = yield from each(lambda row: list(map(text, row)), table.rows)
    numeric = [
        any(not isinstance(row[index], str) for row in table.rows)
        for index in range(len(table.columns))
    ]
    made = Grid(visible(table.title), list(map(visible, table.columns)), rows, numeric)
    doubled = {index for row in rows for index, cell in enumerate(row) if "\n" in cell}
    if len(doubled) == 1:
        made = _with_interval_column(made, doubled.pop(), f"{level} interval")
    key = [f"In brackets: {level} intervals."] if doubled else []
    return made._replace(footnotes=[*key, *footnotes.lines()])


def _with_interval_column(table: Grid, index: int, heading: str) -> Grid:
    """Where one column alone has intervals, they go beside it, which halves the table's length."""

    def spread(row: Sequence[str]) -> list[str]:
        number, _, interval = row[index].partition("\n")
        return [*row[:index], number, interval[1:-1], *row[index + 1 :]]

    return table._replace(
        columns=[*table.columns[: index + 1], heading, *table.columns[index + 1 :]],
        rows=list(map(spread, table.rows)),
        numeric=[*table.numeric[:index], True, *table.numeric[index:]],
    )
