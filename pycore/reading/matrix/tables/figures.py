"""The direction that printed figures give: a recall divides by the totals of the actual side."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pycore.data.cells import vocabulary, words_of
from pycore.reading.axis_words import ACTUAL, OTHER_AXIS, PREDICTED, axis_of
from pycore.reading.matrix.tables.cells import Notation
from pycore.reading.matrix.tables.direction import HINT, SURE, Clue
from pycore.reading.matrix.tables.model import SAMPLE, Table
from pycore.reading.matrix.tables.words import is_total

_OF_ACTUAL = vocabulary(
    "recall sensitivity specificity sens spec tpr tnr fpr fnr producer producers prod pa omission "
    "sensitivität sensibilité sensibilidad produzentengenauigkeit producteur productor"
)
_OF_PREDICTED = vocabulary(
    "precision ppv npv predictive user users consumer consumers ua commission reliability "
    "nutzergenauigkeit utilisateur usuario"
)
_FIGURE = r"(\d{0,3})(?:[.,](\d{1,17}))? ?(%?)"


class Margin(NamedTuple):
    name: str
    cells: Sequence[str]


def figure_clues(table: Table, margins: list[Margin], notation: Notation) -> list[Clue]:
    """One for each margin that fits only one way, and for figures in the text that all do."""
    margins = [margin for margin in margins if _axis(margin.name)]
    in_text = [margin for margin in _in_text(table.sheet.context) if _axis(margin.name)]
    if not margins and not in_text:
        return []
    by_row, by_column = _rates(table, notation), _rates(table.flip(), notation)

    def directions(margin: Margin) -> set[str]:
        axis = _axis(margin.name)
        ways = {axis: by_row, OTHER_AXIS[axis]: by_column}
        return {rows for rows, rates in ways.items() if _fits(margin.cells, rates)}

    clues = [Clue(min(fit), SURE, one.name) for one in margins if len(fit := directions(one)) == 1]
    # Figures in the text may be of something else, so all must fit, and titles overrule them.
    fits = {margin.name: directions(margin) for margin in in_text}
    if len(shared := {ACTUAL, PREDICTED}.intersection(*fits.values())) == 1:
        clues += [Clue(min(shared), HINT, name) for name, fit in fits.items() if len(fit) == 1]
    return clues


def total_clues(table: Table) -> Iterator[Clue]:
    """A column such as "Reference totals" or "Support" says what the rows are."""
    rows, columns = map(set, table.names)
    for name in sorted(rows ^ columns):
        if axis := ACTUAL if name.lower() == "support" else is_total(name) and axis_of(name):
            yield Clue(axis if name in columns else OTHER_AXIS[axis], HINT, name)


def _axis(name: str) -> str:
    """The side whose totals a metric divides by; none if it is no such metric."""
    words = set(words_of(re.sub(r"(?i)\b([up])[_ .]?acc\w*+", r"\1a", name)))
    of_actual, of_predicted = bool(words & _OF_ACTUAL), bool(words & _OF_PREDICTED)
    return "" if of_actual == of_predicted else ACTUAL if of_actual else PREDICTED


def _rates(table: Table, notation: Notation) -> list[float]:
    """Each row's share on the diagonal, and the averages that may be printed in their place."""
    read, values = table.reader(), notation.values
    right = {row: values[table.cell(row, column)] for row, column in table.diagonal()}
    cases = {row: sum(values.of(read(row))) for row in table.rows}
    rates = [float(right.get(row, 0) / (total or 1)) for row, total in cases.items()]
    accuracy = sum(right.values()) / (sum(cases.values()) or 1)
    return [*rates, sum(rates) / len(rates), float(accuracy)]


def _fits(cells: Sequence[str], rates: list[float]) -> bool:
    """Whether each figure is one of the rates or its complement, as far as it is printed."""
    figures = [found for cell in cells if (found := re.fullmatch(_FIGURE, cell))]
    values = [(float(f"0{one[1]}.{one[2] or 0}"), 10.0 ** -len(one[2] or "")) for one in figures]
    whole = 100 if any(one[3] for one in figures) or any(value > 1 for value, _ in values) else 1
    targets = {whole * share for rate in rates for share in (rate, 1 - rate)}
    return all(
        any(abs(value - target) <= step * 0.501 for target in targets)
        for value, step in values[:SAMPLE]
        if value
    )


def _in_text(context: str) -> Iterator[Margin]:
    """From lines such as "Sensitivity : 0.79", and the columns of a classification report."""
    for line in context.splitlines():
        for name, figures in re.findall(
            r"(?<![\w'’ ])([\w'’ ]{2,40}?)\"?[\s:=,;*|]++"
            r"((?:\d{1,3}(?:[.]\d++ ?%?| ?%)[\s,;|]*+)++)",
            line[:300],
        ):
            yield Margin(name.strip(), re.findall(r"[\d.]++ ?%|[\d.]++", figures))
    report = re.findall(r"(?m) (\d\.\d++) ++(\d\.\d++) ++\d\.\d++ ++\d++ *+$", context)
    if report and re.search(r"precision ++recall ++f1-score", context):
        yield Margin("precision", [precision for precision, _ in report[:2]])
        yield Margin("recall", [recall for _, recall in report[:2]])
