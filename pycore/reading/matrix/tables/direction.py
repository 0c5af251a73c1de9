"""Whether a table's rows are actual classes or predictions, from the evidence around it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pycore.data.cells import words_of
from pycore.data.questions import Answer, QuestionError
from pycore.errors import quoted
from pycore.reading.axis_words import ACTUAL, OTHER_AXIS, PREDICTED, axis_of, is_sure
from pycore.reading.matrix.outcome import NO_DIRECTION, Account
from pycore.reading.matrix.tables.model import Table, names_of
from pycore.reading.matrix.tables.words import is_no_answer, is_sure_title, loose, title_axis

# A word that usually means one axis; a title that always does, or a tool's layout.
HINT, SURE = range(2)

_MEANING = {ACTUAL: "actual classes", PREDICTED: "predictions"}
_SIDES = dict.fromkeys(("row", "rows", "vertical"), True) | dict.fromkeys(
    ("col", "cols", "column", "columns", "across"), False
)
_LONGEST_SENTENCE = 300
_RESULTS = ({"negative", "positive"}, {"neg", "pos"}, {"+", "-"})
_CODES = {"0", "1", "false", "true", "no", "yes"}
# Words that only one tool prints, and what its rows always are.
_LAYOUTS = {
    "Confusion Matrix and Statistics": PREDICTED,  # caret
    "No Information Rate": PREDICTED,
    "U_Accuracy": PREDICTED,  # ArcGIS
    "cat#": PREDICTED,  # GRASS
    "class.error": ACTUAL,  # randomForest
}
# These take the variable of the rows first.
_TABULATION = (
    r"(?i)\b(?:table|cross ?tab\w*) of (.+?) by (.+)|^\W*(.+?) [*×] (.+?) cross ?tab"
    r"|\b(?:table|crosstab|confusionmat)\(([^,=]+),([^,=]+)[,)]|^\. tab\w* (\w+) (\w+)"
)
# A pivot table names the field that it counts, which may be any.
_AGGREGATE = (
    r"(?i)\b(?:counta?|sum|anzahl|summe|nombre|somme|cuenta|recuento|suma|contagem|conteggio|aantal)"
    r" (?:of|von|de|di|van|-) [\w.]++(?: [\w.]++)?"
)


class Clue(NamedTuple):
    rows: str
    weight: int
    text: str


def settle_direction(table: Table, by_figures: list[Clue], account: Account) -> None:
    if account.rows_known:
        return
    clues = [*_clues(table), *by_figures]
    best = [clue for clue in clues if clue.weight == SURE] or clues
    if not best and table.sheet.nested:
        raise _question(
            "JSON objects inside an object do not say which keys are the actual classes: PyCM "
            "puts them outside, and pandas puts a crosstab's inside. What are the rows, that is, "
            "the outer keys?",
            "Outer keys",
        )
    if not best:
        account.suggest_rows(ACTUAL, known=False, note=NO_DIRECTION)
    elif rival := next((clue for clue in best if clue.rows != best[0].rows), None):
        raise _question(
            f"By {quoted(best[0].text)} the rows are {_MEANING[best[0].rows]}, but by "
            f"{quoted(rival.text)} they are {_MEANING[rival.rows]}. Which are they?"
        )
    else:
        rows, weight, text = best[0]
        known = weight == SURE or len({clue.text for clue in best}) > 1
        note = f"Rows were taken as {_MEANING[rows]}, going by {quoted(text)}."
        is_plain = weight == SURE and best[0] not in by_figures
        account.suggest_rows(rows, known=known, note="" if is_plain else note)


def _question(message: str, rows: str = "Rows") -> QuestionError:
    answers = [Answer(f"{rows} are {text}", {"rows": axis}) for axis, text in _MEANING.items()]
    return QuestionError(message, field="rows", answers=answers)


def _clues(table: Table) -> Iterator[Clue]:
    titles, context = table.titles, table.sheet.context
    for title in dict.fromkeys(titles.of_rows):
        yield from _title_clue(title, of_rows=True)
    for title in dict.fromkeys(titles.of_columns):
        yield from _title_clue(title, of_rows=False)
    # With only spaces to go by, a corner's word may stand over the rows or before the columns.
    for clue in _title_clue(titles.corner, of_rows=True):
        alone = table.sheet.spaced and title_axis(titles.corner)
        yield clue._replace(weight=HINT) if alone else clue
    words = titles.corner.split()
    if table.sheet.spaced and len(words) == 2 and set(map(axis_of, words)) == set(OTHER_AXIS):
        # pandas prints the title of the columns first, and people that of the rows.
        yield from (Clue(axis_of(word) or "", HINT, word) for word in words)
    for title in filter(is_sure_title, titles.above):
        yield from (clue._replace(weight=HINT) for clue in _title_clue(title, of_rows=False))
    for line in context.splitlines():
        if len(line) <= _LONGEST_SENTENCE:
            yield from _sentence_clue(re.sub(_AGGREGATE, "", line))
    lower = context.lower()
    # Titles overrule a layout, for a table may have been turned since the tool printed it.
    yield from (Clue(rows, HINT, mark) for mark, rows in _LAYOUTS.items() if mark.lower() in lower)
    for side, rows in ((table, PREDICTED), (table.flip(), ACTUAL)):
        # It is a test that gives no answer, and seldom the reference.
        lone = set(names_of(side.rows)) - set(names_of(side.columns))
        yield from (Clue(rows, HINT, name) for name in sorted(filter(is_no_answer, lone)))
        # Against "Sick" and "Healthy", plain "Positive" and "Negative" are a test's results.
        own, other = (set(map(loose, names_of(lines))) for lines in (side.rows, side.columns))
        if any(pair <= own for pair in _RESULTS) and other.isdisjoint(_CODES.union(*_RESULTS)):
            yield Clue(rows, HINT, side.rows[0].name)


def _title_clue(title: str, *, of_rows: bool) -> Iterator[Clue]:
    if len(title) > _LONGEST_SENTENCE:
        return
    title = re.sub(_AGGREGATE, "", title).strip()
    if clue := next(_sentence_clue(title), None) or _two_axes(title):
        yield clue
    elif axis := title_axis(title):
        of_rows = "↓" in title or (of_rows and "→" not in title)
        is_certain = is_sure_title(title) or words_of(title)[0] in ("map", "mapped")
        yield Clue(axis if of_rows else OTHER_AXIS[axis], SURE if is_certain else HINT, title)


def _two_axes(title: str) -> Clue | None:
    """In "Actual \\ Predicted" the rows come first, unless arrows say otherwise."""
    between = r"[\\/|×*]|\b(?:vs|by)\b|(?<=[↓→])\W|_(?=predict(?:ed|ion)$)"
    parts = re.split(between, title, flags=re.IGNORECASE)
    named = [(axis, part) for part in parts if (axis := title_axis(part))]
    if sorted(axis for axis, _ in named) != [ACTUAL, PREDICTED]:
        return None
    if "↓" in title and "→" in title:
        return Clue(named[title.index("↓") > title.index("→")][0], SURE, title)
    if "↓" in title or "→" in title:
        return Clue(named["↓" in named[1][1] or "→" in named[0][1]][0], SURE, title)
    return Clue(named[0][0], SURE if "\\" in title or "/" in title else HINT, title)


def _sentence_clue(line: str) -> Iterator[Clue]:
    """From "table of actual by predicted", "rows: actual" or "predictions are in rows"."""
    if found := re.search(_TABULATION, line):
        # In R's test$label, only the last word names the variable.
        first, second = (axis_of(name.rpartition("$")[2]) for name in filter(None, found.groups()))
        if first != second:
            yield Clue(
                first or OTHER_AXIS[second or ""], SURE if first and second else HINT, found[0]
            )
        return
    words = words_of(
        re.sub(r"(?i)\d\s+(?:rows|col)\w*|(?:row|column) (?:labels(?! ?[:=])|total)", "", line)
    )
    sides = [_SIDES[word] for word in words if word in _SIDES]
    # In the header "col_0  False  True", True is a class.
    if not sides or "false" in words:
        return
    axes = [axis for word in words if is_sure(word) and (axis := axis_of(word))]
    if len(axes) == 1 and len(sides) == 2:
        # The other side has a less sure word, as in "rows = map, columns = reference".
        axes = [axis for word in words if "label" not in word and (axis := axis_of(word))]
    if len(axes) == len(sides) == len(set(sides)) == len(set(axes)):
        weight = SURE if len(sides) == 2 or len(words) < 8 else HINT
        yield Clue(axes[0] if sides[0] else OTHER_AXIS[axes[0]], weight, line.strip())
