"""A Report as rows of text and unrounded numbers: what the CSV and xlsx exports hold."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pycore.display import NOT_DEFINED
from pycore.export_layout import AFTER_MATRIX, Field, is_heading, opening_rows
from pycore.report.model import Amount, Block, Cell, Paragraph, Report, Table, ValueList
from pycore.report.writers.outline import HEADLINE_TITLE, level, no_interval, remark
from pycore.value import Value

Entry = Field | Amount


class Line(NamedTuple):
    entries: Sequence[Entry] = ()
    heading: bool = False
    # Whether it ends in sentences, which may need several lines.
    prose: bool = False


class Sheet(NamedTuple):
    name: str
    lines: Iterator[Line]
    # About how many lines there are, for showing progress.
    length: int


def sheets(report: Report) -> list[Sheet]:
    """First the matrix, inputs and key results; then each section that holds more than figures."""
    made = [Sheet("Summary", _summary(report), 20 + (report.matrix.size if report.matrix else 0))]
    for section in report.sections:
        if blocks := section.without_figures():
            length = sum(len(block.rows) if isinstance(block, Table) else 10 for block in blocks)
            name = section.id.replace("-", " ").capitalize()
            made.append(Sheet(name, _section(section.title, blocks, report), length))
    return made


def with_progress(all_sheets: Sequence[Sheet], position: int) -> Iterator[tuple[Line, float]]:
    """Each line of one sheet, with the share of all the sheets that is done by then."""
    lengths = [sheet.length for sheet in all_sheets]
    before, total = sum(lengths[:position]), sum(lengths)
    for done, line in enumerate(all_sheets[position].lines):
        yield line, (before + min(done, lengths[position])) / total


def _summary(report: Report) -> Iterator[Line]:
    opening = opening_rows(report.title, report.matrix, report.display.terms)
    yield from (Line(row, is_heading(row)) for row in opening)
    yield from _titled(AFTER_MATRIX, (Line(pair, prose=True) for pair in report.inputs))
    yield from _titled(HEADLINE_TITLE, [Line([report.summary], prose=True)])
    yield from _value_list(report.headline, report)
    notes = [*report.notes, "Rates are stored as proportions: 0.8 is 80%."]
    yield from _titled("Notes", (Line([note], prose=True) for note in notes))
    yield from _titled("Methods", [Line([report.methods], prose=True)])


def _titled(title: str, lines: Iterable[Line]) -> Iterator[Line]:
    yield Line()
    if title:
        yield Line([title], heading=True)
    yield from lines


def _section(title: str, blocks: Sequence[Block], report: Report) -> Iterator[Line]:
    yield Line([title], heading=True)
    for block in blocks:
        if isinstance(block, Paragraph):
            yield from _titled("", [Line([block.text], prose=True)])
        elif isinstance(block, ValueList):
            yield from _titled(block.title, _value_list(block.values, report))
        elif isinstance(block, Table):
            yield from _titled(block.title, _table(block, report))


def _value_list(values: Sequence[Value], report: Report) -> Iterator[Line]:
    ends = (f"{level(report.confidence)} low", f"{level(report.confidence)} high")
    yield Line(["Measure", "Value", *ends, report.amount_heading, "Out of", "Note"], heading=True)
    for value in values:
        cases = [Amount(count) for count in value.cases] if value.cases else ["", ""]
        name = report.display.name(value)
        yield Line([name, _entry(value), *_ends(value), *cases, _note(value, True)])


def _table(table: Table, report: Report) -> Iterator[Line]:
    """An interval takes two more columns, and a last column holds each row's notes."""
    has_ends = [
        table.intervals and any(isinstance(row[index], Value) for row in table.rows)
        for index in range(len(table.columns))
    ]
    header: list[Entry] = []
    for name, ends in zip(table.columns, has_ends, strict=True):
        header += [
            name,
            *(f"{name}, {level(report.confidence)} {end}" for end in ("low", "high") if ends),
        ]
    yield Line([*header, "Note"], heading=True)
    for row in table.rows:
        entries: list[Entry] = []
        notes = []
        for name, cell, ends in zip(table.columns, row, has_ends, strict=True):
            entries += [_entry(cell), *(_ends(cell) if ends else ())]
            if isinstance(cell, Value) and (note := _note(cell, ends)):
                notes.append(f"{name}: {note}")
        yield Line([*entries, " ".join(notes)])


def _entry(cell: Cell) -> Entry:
    if not isinstance(cell, Value):
        return cell
    return NOT_DEFINED if cell.number is None else Amount(cell.number, cell.quantity.scale)


def _ends(cell: Cell) -> Sequence[Entry]:
    if isinstance(cell, Value) and (interval := cell.interval):
        return [Amount(end, cell.quantity.scale) for end in (interval.low, interval.high)]
    return "", ""


def _note(value: Value, with_interval: bool) -> str:
    reason = no_interval(value) if with_interval else ""
    return f"{remark(value)} {reason and f'No interval. {reason}'}".strip()
