"""The report on raters who have no truth to be judged by."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from pycore.analyses.agreement import Agreement
from pycore.analyses.agreement.analysis import Part
from pycore.display import Display
from pycore.report.contents.wording import by_weight
from pycore.report.figures.forest import Row, forest
from pycore.report.model import (
    Amount,
    Block,
    Cell,
    Figure,
    Link,
    Paragraph,
    Report,
    Section,
    Table,
    ValueList,
)
from pycore.value import Scale
from pycore.wording import listed

_MOST_PAIRS = 1_000
_MOST_CLASSES = 12


def agreement_report(agreement: Agreement, display: Display) -> Report:
    percent, fleiss, _, gwet, alpha = agreement.values
    is_two = len(agreement.raters) == 2
    kappa = agreement.pairs[0].kappa if is_two and agreement.pairs else fleiss
    return Report(
        "agreement",
        "Agreement between raters",
        list(_inputs(agreement, display)),
        _summary(agreement, display),
        [percent, kappa, gwet, alpha],
        agreement_sections(agreement, display),
        [*agreement.cases.origin.notes, *agreement.notes()],
        " ".join(agreement.methods()),
        agreement.to_dict,
        display,
        confidence=agreement.settings.confidence,
    )


def agreement_sections(agreement: Agreement, display: Display) -> list[Section]:
    sections = [Section("agreement", "Agreement", [ValueList("All raters", agreement.values)])]
    if agreement.ratings.paired:
        if len(agreement.raters) > 2:
            blocks = _against_rest(agreement, display)
            sections.append(Section("raters", "Each rater against the rest", list(blocks)))
        sections.append(Section("pairs", "Pairs of raters", list(_pairs(agreement))))
    if len(agreement.cases.labels) <= _MOST_CLASSES:
        sections.append(Section("habits", "Use of the classes", [_habits(agreement)]))
    return sections


def _inputs(agreement: Agreement, display: Display) -> Iterator[tuple[str, str]]:
    cases = agreement.cases
    if cases.origin.understood:
        yield "Read as", cases.origin.understood
    yield "Raters", listed(agreement.raters)
    items = display.count(agreement.real(agreement.ratings.rated))
    yield _items(agreement), items
    yield "Grades, in order" if agreement.is_graded else "Classes", listed(cases.labels)
    yield "Distance", agreement.distance.name


def _summary(agreement: Agreement, display: Display) -> str:
    percent, *_, alpha = agreement.values
    if percent.number is None:
        return f"Agreement is not defined: {percent.reason}."
    share = display.value(percent)
    text = f"Two ratings of the same item agree {share} of the time."
    if agreement.is_graded:
        text = f"With part credit for a near miss, two ratings of the same item agree by {share}."
    if alpha.number is not None:
        interval = f" ({display.interval(alpha)})" if alpha.interval else ""
        text += (
            f" Krippendorff’s alpha is {display.value(alpha)}{interval}, "
            "where 0 is chance and 1 is full agreement."
        )
    return text


def _row(heading: str, part: Part) -> list[Cell]:
    return [heading, Amount(part.items), part.agreement, part.kappa]


def _against_rest(agreement: Agreement, display: Display) -> Iterator[Block]:
    parts = agreement.against_rest
    yield Table(
        "Each rater’s pairs with the others, pooled",
        ["Rater", _items(agreement), "Agreement", _kappa_name(agreement)],
        [_row(part.raters[0], part) for part in parts],
        intervals=agreement.is_detailed,
    )
    defined = [part for part in parts if part.kappa.number is not None]
    if agreement.is_detailed and defined:
        kappas = "; ".join(f"{display.value(part.kappa)} for {part.raters[0]}" for part in defined)
        rows = [Row(part.raters[0], part.kappa) for part in defined]
        title = f"{_kappa_name(agreement)} with the others"
        yield Figure("raters", title, f"It is {kappas}.", lambda: forest(rows, title, display))


def _pairs(agreement: Agreement) -> Iterator[Block]:
    parts: Sequence[Part] = agreement.pairs
    if len(parts) > _MOST_PAIRS:
        yield Paragraph(f"Of {len(parts):,} pairs, these {_MOST_PAIRS:,} share the most items.")
        parts = sorted(parts, key=lambda part: -part.items)[:_MOST_PAIRS]
    yield Table(
        "On the items that both rated",
        ["Raters", _items(agreement), "Agreement", _kappa_name(agreement)],
        [_row(Link(" and ".join(part.raters), "raters", *part.raters), part) for part in parts],
        intervals=agreement.is_detailed,
    )


def _items(agreement: Agreement) -> str:
    return "Items, by weight" if by_weight(agreement.cases) else "Items"


def _kappa_name(agreement: Agreement) -> str:
    return "Weighted kappa" if agreement.is_graded else "Kappa"


def _habits(agreement: Agreement) -> Table:
    labels = agreement.cases.labels
    rows: list[list[Cell]] = [
        [
            name,
            Amount(agreement.real(total)),
            *(Amount(Fraction(margin[n], total), Scale.RATE) for n in range(len(labels))),
        ]
        for name, margin in zip(agreement.raters, agreement.ratings.margins, strict=True)
        if (total := margin.total())
    ]
    return Table("Each rater’s share of ratings in each class", ["Rater", "Ratings", *labels], rows)
