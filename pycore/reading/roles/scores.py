"""Finds the columns of scores, and asks where they may not be what they seem."""

from collections.abc import Sequence

from pycore.data.cells import ROWS_TO_TELL, value_of
from pycore.data.counting.scores import may_be_confidence
from pycore.data.questions import Answer, QuestionError
from pycore.errors import quoted
from pycore.reading.axis_words import ACTUAL, PREDICTED
from pycore.reading.roles.candidates import which_column
from pycore.reading.roles.families import Family, class_scores
from pycore.reading.roles.names import SCORE
from pycore.reading.roles.sample import Columns, Sampled, add_up_to_one, names_of
from pycore.reading.roles.table import Table
from pycore.wording import listed
from pycore.work import Work

# Two classes, and perhaps a code for a missing value.
MOST_VALUES_OF_TWO_CLASSES = 3


def finding_scores(table: Table) -> Work[Sequence[Family]]:
    """The families with a score for each class, or else the single scores."""
    actual, free = table.actual, table.free()
    values = actual.values - set(map(value_of, table.roles.exclude))
    found = class_scores(free, values) or class_scores(free, set(actual.parts))
    if len(found) == 1 and not add_up_to_one(found[0].columns):
        # Beside the classes 0 and 1, score_0 and score_1 may be numbered models' instead.
        if table.task == "compare":
            found = []
        elif table.said.scores is None and actual.is_numeric and len(actual.values) <= 2:
            yield from _checking_numbered(table, found[0])
    if found:
        return found
    kept: list[Sampled] = []
    # A logit says what its probability does.
    for own in sorted(free, key=lambda column: "logit" in column.name.lower()):
        is_new = (own.meaning.mark != k.meaning.mark or not own.ranks_the_same(k) for k in kept)
        kept += [own] if holds_scores(own, actual) and all(is_new) else []
    return [Family.of([column]) for column in kept]


def holds_scores(column: Sampled, actual: Sampled) -> bool:
    if column.role == PREDICTED:
        is_binary = len(actual.values) <= MOST_VALUES_OF_TWO_CLASSES and not actual.is_continuous
        return column.is_continuous and is_binary
    is_graded = len(actual.values) > 2 and column.fits(actual)
    return column.role == SCORE and column.is_numeric and not is_graded


def _checking_numbered(table: Table, family: Family) -> Work[None]:
    if "logit" in family.name.lower() or len((yield from table.distinct([table.actual]))) > 2:
        return
    names = names_of(family.columns)
    answers = [
        Answer("One for each model", {"task": "compare", "scores": names}),
        Answer("One for each class", {"scores": [family.name]}),
        *(Answer(f"Only {quoted(n)}", {"scores": [n]}) for n in names[:10] if table.task),
    ]
    message = f"{listed(names)} do not add up to 1. Is there one for each model, or for each class?"
    raise QuestionError(message, field="scores", answers=answers)


def is_measure(column: Sampled, actual: Sampled) -> bool:
    """Whether a column has more numbers than there are classes, as a marker does."""
    if not column.is_numeric or actual.is_continuous or len(actual.values) > 2:
        return False
    is_varied = len(column.values) > (2 if actual.titled else ROWS_TO_TELL)
    return column.is_continuous or (is_varied and not column.fits(actual))


def check_are_apart(scores: Columns) -> None:
    """Scores that add up to 1 are one model's, and only one of them is the positive class's."""
    if add_up_to_one(scores):
        what = "the positive class's probability, as they are not named after the classes"
        answers = [as_score(column, column.name) for column in reversed(scores)]
        raise which_column(what, "scores", answers * (len(scores) == 2), names_of(scores))


def check_is_positive(score: Sampled, actual: Sampled, fitting: Columns) -> None:
    """A lone score may only describe a prediction, such as one of the `fitting` columns."""
    classes, is_vague, name = len(actual.values), not score.meaning.sure, quoted(score.name)
    ends = min(score.numbers), max(score.numbers)
    is_unlikely = bool(fitting) or (is_vague and len(score.filled) >= ROWS_TO_TELL and ends[1] <= 1)
    is_high = classes > 1 and may_be_confidence(score.name, *ends, is_unlikely=is_unlikely)
    is_open = is_vague or is_high or classes > 2
    rivals = [c for c in fitting if is_open or c.role == ACTUAL or score.separates(c)]
    if is_vague and score.is_binary and not rivals:
        rivals, doubt = [score], "say only which were right"
    elif rivals or is_high:
        doubt = "be only the confidence in them"
    else:
        return
    answers = [Answer(column.name, {"models": [column.name]}) for column in rivals]
    if classes <= 2:
        is_likelier = not (is_high or any(map(actual.agrees_with, rivals)))
        own = as_score(score, f"None: {name} scores the positive class")
        answers.insert(0 if is_likelier else len(answers), own)
    what = f"the predictions, as {name} may {doubt}"
    raise which_column(what, "models", answers, [c.name for c in rivals if c is not score])


def as_score(column: Sampled, text: str) -> Answer:
    return Answer(text, {"models": [], "scores": [column.name]})
