"""The direction that printed figures give: a recall divides by the totals of the actual side."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pycore.data.cells import vocabulary, words_of
from pycore.exact import Exact
from pycore.reading.axis_words import ACTUAL, PREDICTED, axis_of
from pycore.reading.matrix.tables.cells import Notation
from pycore.reading.matrix.tables.direction import HINT, SURE, Clue
from pycore.reading.matrix.tables.model import SAMPLE, Table

_OF_ACTUAL = vocabulary(
    "recall sensitivity specificity sens spec tpr tnr fpr fnr producer producers prod pa omission "
    "support sensitivität sensibilité sensibilidad produzentengenauigkeit producteur productor"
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
    in_text = list(_in_text(table.sheet.context))
    if not in_text and not any(_axis(margin.name) for margin in margins):
        return []
    by_row, by_column = _side(table, notation), _side(table.flip(), notation)

    def fits_side(margin: Margin, side: _Side) -> bool:
        if _is_sum(margin.name):
            return set(notation.values.of(margin.cells)) <= set(side.totals)
        return _fits(margin.cells, side.rates)

    def directions(margin: Margin) -> set[str]:
        axis = _axis(margin.name)
        ways = {axis: by_row, ACTUAL if axis == PREDICTED else PREDICTED: by_column}
        return {rows for rows, side in ways.items() if axis and fits_side(margin, side)}

    clues = [
        Clue(min(fit), HINT if _is_sum(margin.name) else SURE, margin.name)
        for margin in margins
        if len(fit := directions(margin)) == 1
    ]
    # Figures in the text may be of something else, so all must fit, and titles overrule them.
    fits = {margin.name: directions(margin) for margin in in_text}
    if len(shared := {ACTUAL, PREDICTED}.intersection(*fits.values())) == 1:
        clues += [Clue(min(shared), HINT, name) for name, fit in fits.items() if len(fit) == 1]
    return clues


def _axis(name: str) -> str:
    """The side whose totals a metric divides by; none if it is no such metric."""
    words = set(words_of(re.sub(r"(?i)\b([up])[_ .]?acc\w*+", r"\1a", name)))
    if _is_sum(name) and (axis := axis_of(name)):
        return axis
    of_actual, of_predicted = bool(words & _OF_ACTUAL), bool(words & _OF_PREDICTED)
    return "" if of_actual == of_predicted else ACTUAL if of_actual else PREDICTED


def _is_sum(name: str) -> bool:
    return not {"total", "totals", "support"}.isdisjoint(words_of(name))


def totals_of(table: Table) -> list[Margin]:
    """Totals such as "Reference totals" say which side they add up."""
    sides = (table, table.flip())
    lines = ((side, row) for side in sides for row in side.rows if _is_sum(row.name))
    return [Margin(row.name, side.reader()(row)[:SAMPLE]) for side, row in lines]


class _Side(NamedTuple):
    # Each class's share on the diagonal, and the averages that may be printed in their place.
    rates: list[float]
    totals: list[Exact]


def _side(table: Table, notation: Notation) -> _Side:
    read, values = table.reader(), notation.values
    diagonal = {row: values[table.cell(row, column)] for row, column in table.diagonal()}
    right = [diagonal.get(row, 0) for row in table.rows]
    cases = [sum(values.of(read(row))) for row in table.rows]
    rates = [float(part / (whole or 1)) for part, whole in zip(right, cases, strict=True)]
    averages = [sum(rates) / len(rates), float(sum(right) / (sum(cases) or 1))]
    return _Side([*rates, *averages], [0, *cases, sum(cases)])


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
            if _axis(name) and not _is_sum(name):
                yield Margin(name.strip(), re.findall(r"[\d.]++ ?%|[\d.]++", figures))
    report = re.findall(r"(?m) (\d\.\d++) ++(\d\.\d++) ++\d\.\d++ ++\d++ *+$", context)
    if report and re.search(r"precision ++recall ++f1-score", context):
        yield Margin("precision", [precision for precision, _ in report[:2]])
        yield Margin("recall", [recall for _, recall in report[:2]])
