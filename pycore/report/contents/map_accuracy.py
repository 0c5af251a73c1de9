"""A map's accuracy by area, beside its accuracy by count."""

from collections.abc import Iterator
from heapq import nlargest

from pycore import limits
from pycore.analyses.map_accuracy import Estimate, MapAccuracy
from pycore.analyses.values import percent_text
from pycore.display import Display
from pycore.evaluation import Evaluation
from pycore.exact import Exact
from pycore.report.figures.axes import amount_axis
from pycore.report.figures.class_dots import MOST_ROWS, Row, class_dots
from pycore.report.figures.drawing import Drawing
from pycore.report.model import Amount, Block, Cell, Figure, Paragraph, Section, Table
from pycore.value import Scale

_ERRORS_SHOWN = 20


def map_section(analysis: MapAccuracy, evaluation: Evaluation, display: Display) -> Section:
    """`evaluation` gives the figures by count."""
    blocks = list(_blocks(analysis, evaluation, display))
    return Section("map-accuracy", "Map accuracy", blocks)


def _blocks(analysis: MapAccuracy, evaluation: Evaluation, display: Display) -> Iterator[Block]:
    margin = f"± ({percent_text(analysis.settings.confidence)})"
    by_count = evaluation.overall("accuracy")
    yield Paragraph(_summary(analysis, display.value(by_count), display))
    overall: list[Cell] = ["Overall accuracy", *_cells(analysis.overall), by_count]
    yield Table("The whole map", ["Measure", "By area", margin, "By count"], [overall])
    yield _accuracies(analysis, evaluation, margin)
    if not analysis.unsampled:
        yield _areas(analysis, margin)
        yield _area_figure(analysis)
        is_small = analysis.matrix.size <= limits.EDITABLE_CLASSES
        yield _proportions(analysis) if is_small else _largest_errors(analysis)
    yield Paragraph(
        "The map is taken as the prediction and the reference as the actual class. The estimates "
        "are those of Olofsson et al. (2014), for samples drawn at random within each mapped class."
    )


def _summary(analysis: MapAccuracy, by_count: str, display: Display) -> str:
    if analysis.unsampled:
        fix = "Add samples there, or set the area to 0 to leave it out."
        return " ".join([*analysis.notes(), fix])
    value, margin = analysis.overall
    within = f" ± {display.rate(margin)}" if margin else ""
    accuracy = f"The map is right over {display.value(value)}{within} of its area"
    return " ".join([f"{accuracy}, and at {by_count} of the samples.", *_caveats(analysis)])


def _caveats(analysis: MapAccuracy) -> Iterator[str]:
    if analysis.no_margin:
        yield from analysis.notes()
    elif analysis.notes():
        yield "Where the samples do not vary, no margin can be estimated."
    if any(
        size and not area
        for area, size in zip(analysis.areas, analysis.matrix.column_totals, strict=True)
    ):
        yield "Samples mapped as a class with no area play no part in the figures by area."


def _cells(estimate: Estimate) -> tuple[Cell, Cell]:
    value, margin = estimate
    if margin:
        return value, Amount(margin, value.quantity.scale)
    return value, "" if value.number is None else "No margin"


def _accuracies(analysis: MapAccuracy, evaluation: Evaluation, margin: str) -> Table:
    rows: list[list[Cell]] = [
        [label, *_cells(users), *_cells(producers), evaluation.per_class("recall", index)]
        for index, (label, users, producers) in enumerate(
            zip(analysis.matrix.labels, analysis.users, analysis.producers, strict=True)
        )
    ]
    columns = ["Class", "User’s", margin, "Producer’s by area", margin, "Producer’s by count"]
    return Table("Accuracy of each class", columns, rows)


def _areas(analysis: MapAccuracy, margin: str) -> Table:
    matrix = analysis.matrix
    rows: list[list[Cell]] = [
        [label, Amount(samples), Amount(area), *_cells(adjusted)]
        for label, samples, area, adjusted in zip(
            matrix.labels,
            matrix.column_totals,
            analysis.areas,
            analysis.adjusted_areas,
            strict=True,
        )
    ]
    return Table("Areas", ["Class", "Samples", "Mapped", "Error-adjusted", margin], rows)


def _area_figure(analysis: MapAccuracy) -> Figure:
    size = analysis.matrix.size
    level = percent_text(analysis.settings.confidence)

    def draw() -> Drawing:
        rows = [
            Row(str(value.label), float(area), float(value.number or 0), value.interval)
            for area, (value, _) in zip(analysis.areas, analysis.adjusted_areas, strict=True)
        ]
        if size > MOST_ROWS:
            rows = nlargest(MOST_ROWS, rows, key=lambda row: max(row.ring, row.dot))
        most = max(max(row.ring, row.interval.high if row.interval else row.dot) for row in rows)
        least = min(min(row.ring, _low_end(row)) for row in rows)
        has_intervals = any(row.interval for row in rows)
        adjusted = f"Error-adjusted, {level} interval" if has_intervals else "Error-adjusted"
        return class_dots(rows, amount_axis("Area", least, most), ring="Mapped", dot=adjusted)

    which = f"the {MOST_ROWS} largest classes" if size > MOST_ROWS else "each class"
    description = f"The mapped area of {which}, beside its area once errors are allowed for."
    return Figure("areas", f"Area of {which}", description, draw)


def _low_end(row: Row) -> float:
    """An interval that reaches to about 0 is left to run off a log scale."""
    return max(row.interval.low, row.dot / 10) if row.interval else row.dot


def _proportions(analysis: MapAccuracy) -> Table:
    labels = analysis.matrix.labels
    indexes = range(len(labels))
    grid = [[analysis.proportion(actual, mapped) for mapped in indexes] for actual in indexes]
    grid.append([sum(column) for column in zip(*grid, strict=True)])
    rows: list[list[Cell]] = [
        [label, *map(_share, (*shares, sum(shares)))]
        for label, shares in zip((*labels, "Total"), grid, strict=True)
    ]
    title = "Shares of the map’s area: rows are the reference, columns are the map"
    return Table(title, ["Reference \\ Map", *labels, "Total"], rows)


def _largest_errors(analysis: MapAccuracy) -> Block:
    labels, weights = analysis.matrix.labels, list(map(float, analysis.area_per_sample))
    errors = (cell for cell in analysis.matrix.cells() if cell[0] != cell[1] and weights[cell[1]])
    largest = nlargest(_ERRORS_SHOWN, errors, key=lambda cell: cell[2] * weights[cell[1]])
    rows: list[list[Cell]] = [
        [
            f"“{labels[actual]}” mapped as “{labels[mapped]}”",
            _share(analysis.proportion(actual, mapped)),
        ]
        for actual, mapped, _ in largest
    ]
    if not rows:
        return Paragraph("No sample in the mapped area is in the wrong class.")
    return Table("The errors that cover most area", ["Error", "Share of the map"], rows)


def _share(share: Exact) -> Amount:
    return Amount(share, Scale.RATE)
