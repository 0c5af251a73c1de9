"""The best two models in detail, and the cases on which each pair of models disagrees."""

from collections.abc import Iterator
from fractions import Fraction

from pycore.analyses.comparison import Comparison
from pycore.analyses.differences import Pair
from pycore.analyses.paired import DELONG, MCNEMAR
from pycore.display import Display
from pycore.errors import quoted
from pycore.exact import Exact
from pycore.report.contents.comparison_classes import class_changes
from pycore.report.contents.parts import (
    difference_cells,
    difference_columns,
    marked,
    pair_suffix,
    suffixes,
    title,
)
from pycore.report.contents.wording import amount_heading
from pycore.report.deferred import Deferred
from pycore.report.figures.heatmap import difference_heatmap
from pycore.report.model import Amount, Block, Cell, Link, Paragraph, Section, Table, ValueList
from pycore.value import Scale

# The tests of these values have no suffix to their ids.
_MAIN = ("accuracy", "roc_auc")


def pair_sections(comparison: Comparison, display: Display) -> Iterator[Section]:
    pair = comparison.leaders
    is_only_pair = len(comparison.differences.pairs) == 1

    def section(id: str, heading: str, blocks: Deferred) -> Section:
        """Among more models, the best two are a detail that the page leaves closed."""
        if is_only_pair:
            return Section(id, heading, list(blocks))
        return Section(id, f"{heading}: {quoted(pair[0])} and {quoted(pair[1])}", blocks)

    yield section("metrics", "Side by side", Deferred(lambda: _side_by_side(comparison, pair)))
    if all(model in comparison.predicting for model in pair):
        yield section("paired", "Case by case", Deferred(lambda: [_who(comparison, pair)]))
    if all(comparison.models[model].has_matrix for model in pair):
        changes = Deferred(lambda: class_changes(comparison, pair, display))
        yield section("changes", "By class", changes)
        yield section(
            "difference", "Where they differ", Deferred(lambda: _heatmap(comparison, pair))
        )


def _side_by_side(comparison: Comparison, pair: Pair) -> Iterator[Block]:
    parts, differences, ends = comparison.parts, comparison.differences, suffixes(comparison.models)
    found = {name: differences.of(name)[pair] for name in parts.names}
    rows: list[list[Cell]] = [
        [
            title(parts, name),
            *(marked(parts.values(name)[model], ends[model]) for model in pair),
            *difference_cells(differences, difference, ends),
        ]
        for name, difference in found.items()
    ]
    yield Table("", ["Measure", *pair, *difference_columns(differences)], rows, intervals=True)
    tests = [
        marked(
            one.p,
            "_".join(filter(None, ["" if name in _MAIN else name, pair_suffix(one, ends)])),
            f"{one.p.name}: {title(parts, name)}",
        )
        for name, one in found.items()
        if one.p.quantity in (MCNEMAR, DELONG)
    ]
    if tests:
        yield ValueList("Exact and paired tests", tests)


def _who(comparison: Comparison, pair: Pair) -> Table:
    only_first, only_second, total = comparison.outcomes.split(*pair)
    both = comparison.outcomes.right(pair[0]) - only_first
    outcomes: list[tuple[str, Exact]] = [
        ("Both", both),
        (Link(f"Only {quoted(pair[0])}", "broken", *pair), only_first),
        (Link(f"Only {quoted(pair[1])}", "fixed", *pair), only_second),
        ("Neither", total - both - only_first - only_second),
    ]
    rows: list[list[Cell]] = [
        [who, Amount(count), Amount(Fraction(count) / total, Scale.RATE)] for who, count in outcomes
    ]
    return Table("Which model is right", ["Right", amount_heading(comparison.cases), "Share"], rows)


def _heatmap(comparison: Comparison, pair: Pair) -> list[Block]:
    first, second = map(quoted, pair)
    reading = (
        f"Each cell is the count of {first} minus that of {second}. It is blue where {first} does "
        f"better, with more cases on the diagonal or fewer off it, and orange where {second} does."
    )
    return [Paragraph(reading), difference_heatmap(*(comparison.models[m].matrix for m in pair))]


def disagreements_table(comparison: Comparison, display: Display) -> Table:
    rows: list[list[Cell]] = []
    for a, b in comparison.differences.pairs:
        if a in comparison.predicting and b in comparison.predicting:
            broken, fixed, _ = map(display.count, comparison.outcomes.split(a, b))
            rows.append([f"{a} − {b}", Link(broken, "broken", a, b), Link(fixed, "fixed", a, b)])
    heading = f"{amount_heading(comparison.cases)} that only one model gets right"
    return Table(heading, ["Pair", "Only first", "Only second"], rows)
