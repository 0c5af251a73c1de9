"""The Report of cases that each have any number of labels."""

from pycore.analyses.multilabel import AVERAGED, KINDS, Multilabel
from pycore.display import Display
from pycore.errors import quoted
from pycore.metrics import PER_CLASS
from pycore.report.contents.wording import amount, amount_heading, of_amounts
from pycore.report.deferred import Deferred
from pycore.report.model import Amount, Block, Cell, Link, Paragraph, Section, Table, ValueList
from pycore.value import Value

_COUNTS = ("support", "tp", "fp", "fn", "tn")
_SWAPS_SHOWN = 20
_SWAPS = "A case counts here for each label that it missed, with each that it was wrongly given."


def multilabel_headline(analysis: Multilabel) -> list[Value]:
    overall = analysis.overall
    averages = [analysis.average(kind, "f1") for kind in ("macro", "micro")]
    return [*averages, overall["exact_match"], overall["hamming_loss"]]


def multilabel_summary(analysis: Multilabel, display: Display) -> str:
    right, total = analysis.overall["exact_match"].cases or (0, 0)
    found, given, missed = (
        sum(column) / analysis.cases.design.unit for column in analysis.tables.counts
    )
    whole = amount(total, analysis.cases, display)
    return of_amounts(
        f"It gets exactly the right labels for {display.count(right)} of {whole}. "
        f"It finds {display.count(found)} of their {display.count(found + missed)} labels, and "
        f"gives {display.count(given)} that they do not have.",
        analysis.cases,
    )


def multilabel_sections(analysis: Multilabel) -> list[Section]:
    averages: list[list[Cell]] = [
        [f"{kind.capitalize()} average", *(analysis.average(kind, id) for id in AVERAGED)]
        for kind in KINDS
    ]
    columns = ["Average", *(PER_CLASS[id].short for id in AVERAGED)]
    overall: list[Block] = [
        ValueList("All labels together", list(analysis.overall.values())),
        Table("Averages", columns, averages, intervals=True),
    ]
    return [
        Section("label-sets", "Overall", overall),
        Section(
            "labels", "By label", [_by_label(analysis, (*AVERAGED, "support"), intervals=True)]
        ),
        Section(
            "label-counts", "Counts by label", Deferred(lambda: [_by_label(analysis, _COUNTS)])
        ),
        Section("swaps", "Labels given in place of others", Deferred(lambda: _swaps(analysis))),
    ]


def _by_label(analysis: Multilabel, metrics: tuple[str, ...], *, intervals: bool = False) -> Table:
    rows: list[list[Cell]] = [
        [Link(label, "label", label), *(analysis.per_label(id, label) for id in metrics)]
        for label in analysis.cases.labels
    ]
    return Table("", ["Label", *(PER_CLASS[id].short for id in metrics)], rows, intervals)


def _swaps(analysis: Multilabel) -> list[Block]:
    labels = analysis.cases.labels
    rows: list[list[Cell]] = [
        [
            Link(
                f"{quoted(labels[given])} for {quoted(labels[missed])}",
                "cell",
                labels[missed],
                labels[given],
            ),
            Amount(count),
        ]
        for (missed, given), count in analysis.tables.swaps().most_common(_SWAPS_SHOWN)
    ]
    if not rows:
        return [Paragraph("No case both missed a label and was wrongly given one.")]
    return [
        Table("", ["Given in its place", amount_heading(analysis.cases)], rows),
        Paragraph(_SWAPS),
    ]
