"""The classes that gain and lose in going from the first model to the second."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from pycore.analyses.comparison import Comparison
from pycore.analyses.differences import Pair
from pycore.display import Display
from pycore.exact import Exact
from pycore.report.contents.wording import amount_heading
from pycore.report.figures.axes import share_axis
from pycore.report.figures.class_dots import MOST_ROWS, Row, class_dots
from pycore.report.figures.drawing import Drawing
from pycore.report.model import Amount, Block, Cell, Figure, Paragraph, Table
from pycore.value import Scale

_MOST_LISTED = 20


class _Change(NamedTuple):
    label: str
    cases: Exact
    recalls: tuple[Fraction, Fraction]
    # The cases that only the second model gets right, and those that only the first does.
    fixed: Exact
    broken: Exact

    @property
    def net(self) -> Exact:
        return self.fixed - self.broken


def class_changes(comparison: Comparison, names: Pair, display: Display) -> list[Block]:
    changes = sorted(_changes(comparison, names), key=lambda change: min(change.net, -change.net))
    gained = [change for change in changes if change.net > 0]
    lost = [change for change in changes if change.net < 0]
    level = len(changes) - len(gained) - len(lost)
    counts = {"rises": len(gained), "falls": len(lost), "stays the same": level}
    trends = [f"{verb} in {_classes(count)}" for verb, count in counts.items() if count]
    heading, sides = amount_heading(comparison.cases), {"gained": gained, "lost": lost}
    return [
        Paragraph(f"From “{names[0]}” to “{names[1]}”, recall {', '.join(trends)}."),
        *(_table(verb, some, heading) for verb, some in sides.items() if some),
        _figure(changes, names, display),
    ]


def _classes(count: int) -> str:
    return f"{count:,} {'class' if count == 1 else 'classes'}"


def _changes(comparison: Comparison, names: Pair) -> list[_Change]:
    """Of the classes that have cases."""
    first, second = (comparison.models[name].matrix for name in names)
    broken = comparison.outcomes.only_right(*names)
    counts = zip(first.labels, first.row_totals, first.diagonal, second.diagonal, strict=True)
    return [
        _Change(
            label,
            cases,
            (Fraction(right, cases), Fraction(now_right, cases)),
            broken[index] + now_right - right,
            broken[index],
        )
        for index, (label, cases, right, now_right) in enumerate(counts)
        if cases
    ]


def _table(verb: str, changes: Sequence[_Change], heading: str) -> Table:
    rows: list[list[Cell]] = [
        [
            change.label,
            *map(Amount, (change.cases, change.fixed, change.broken)),
            *(Amount(recall, Scale.RATE) for recall in change.recalls),
        ]
        for change in changes[:_MOST_LISTED]
    ]
    title = f"Classes that {verb} with the second model"
    if len(changes) > _MOST_LISTED:
        title = (
            f"The {_MOST_LISTED} classes that {verb} most {heading.lower()} with the second model"
        )
    columns = ["Class", heading, "Fixed", "Broken", "Recall, first", "Recall, second"]
    return Table(title, columns, rows)


def _figure(changes: Sequence[_Change], names: Pair, display: Display) -> Figure:
    def draw() -> Drawing:
        shown = sorted(changes[:MOST_ROWS], key=lambda c: c.recalls[0] - c.recalls[1])
        # The first model is blue, as it is in the heatmap of their difference.
        rows = [Row(c.label, dot=float(c.recalls[0]), ring=float(c.recalls[1])) for c in shown]
        return class_dots(rows, share_axis("Recall", display), dot=names[0], ring=names[1])

    is_cut = len(changes) > MOST_ROWS
    which = f"the {MOST_ROWS} classes that changed most" if is_cut else "each class"
    description = f"Both models' recall of {which}, from the largest gain to the largest loss."
    return Figure("recalls", f"Recall of {which}", description, draw)
