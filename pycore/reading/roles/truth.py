"""Finds the column of actual classes, or the raters who have none."""

from pycore.data.cells import parts_of
from pycore.data.questions import Answer, QuestionError
from pycore.reading.axis_words import ACTUAL, PREDICTED
from pycore.reading.roles.candidates import candidates, may_hold_classes, preferring, which_column
from pycore.reading.roles.names import MODEL, RATER_WORDS, SCORE, mark_of
from pycore.reading.roles.sample import MOST_COMPARED, Columns, Sampled, names_of
from pycore.reading.roles.table import Table
from pycore.wording import listed
from pycore.work import Work


def finding_actual(table: Table, chosen: Columns) -> Work[Sampled]:
    """`chosen` holds the columns of classes that the user named as models."""
    free = table.free()
    models = chosen or [c for c in free if c.role == PREDICTED and not c.is_continuous]
    if not chosen and any(column.meaning.is_plainly(ACTUAL) for column in free):
        # A name such as test_group is too vague to overrule that of the truth.
        models = [model for model in models if model.meaning.sure or not model.meaning.mark]
    columns = [c for c in free if c.role != PREDICTED and may_hold_classes(c, models)]
    named = _named(columns, models)
    if not named and any(column.role in (MODEL, PREDICTED) for column in free):
        named = [column for column in columns if column.name.lower() == "human"]
    found = yield from candidates(table, named, columns, models)
    if len(found) == 1 and table.said.actual is None:
        return found[0]
    whole = preferring(columns, lambda column: not column.is_continuous)
    names = names_of(found or preferring(whole, lambda c: c.fits_any(models or columns)))
    answers = [Answer(name, {"actual": name}) for name in names]
    if table.said.task is None and not models and len(raters := _alike(free)) > 1:
        answer = Answer("None: they are raters", {"task": "agree", "raters": names_of(raters)})
        answers.insert(0 if all(map(_is_rater, raters)) else len(answers), answer)
    raise which_column("the actual class", "actual", answers, names)


def rater_columns(table: Table) -> Columns:
    alike = _alike(table.free())
    if len(alike) < 2:
        raise QuestionError(
            "Choose the raters: two or more columns that hold the same classes.", field="raters"
        )
    named = list(filter(_is_rater, alike))
    if 1 < len(named) < len(alike):
        groups = [names_of(named), names_of(alike)]
        answers = [Answer(listed(group), {"raters": group}) for group in groups]
        raise which_column("each rater's classes", "raters", answers, names_of(alike))
    return alike


def _named(columns: Columns, models: Columns) -> Columns:
    """species and true_species are the truth beside pred_species."""
    marks = {model.meaning.mark for model in models} | {"", SCORE}
    named: Columns = [c for c in columns if c.role == ACTUAL and c.meaning.mark in marks]
    named = named or [c for c in columns if not c.role and mark_of(c.name) in marks - {""}]
    named = preferring(named, lambda column: not column.is_continuous)
    if models:
        return named
    binary = [column for column in columns if len(column.values) <= 2]
    if not named and [column.role for column in binary] == [ACTUAL]:
        return binary
    # What is left, such as "label" beside true_label, may be the model's.
    return preferring(preferring(named, lambda c: c.meaning.sure), lambda c: len(c.values) <= 2)


def _alike(free: Columns) -> Columns:
    """The largest group of columns that hold the same classes."""
    columns = [c for c in free if (may_hold_classes(c) or c.role == MODEL) and not c.is_continuous]
    columns = columns[:MOST_COMPARED]
    groups = ([c for c in columns if c is first or c.fits(first)] for first in columns)
    return max(groups, key=len, default=[])


def _is_rater(column: Sampled) -> bool:
    return not RATER_WORDS.isdisjoint(parts_of(column.name))
