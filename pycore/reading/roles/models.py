"""Finds the models: each one's column of classes, its scores, or both."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from pycore import limits
from pycore.data.cells import ROWS_TO_TELL
from pycore.data.questions import Answer, QuestionError
from pycore.data.roles import ModelColumns
from pycore.errors import InputError
from pycore.reading.axis_words import ACTUAL, PREDICTED
from pycore.reading.roles import scores as scoring
from pycore.reading.roles.candidates import candidates, may_hold_classes, preferring, which_column
from pycore.reading.roles.families import Family
from pycore.reading.roles.names import MODEL, SCORE, VERDICT, mark_of
from pycore.reading.roles.sample import Columns, Sampled, names_of
from pycore.reading.roles.table import Table
from pycore.wording import listed
from pycore.work import Work

Families = Sequence[Family]
# A model's classes and its scores.
Pair = tuple[Family | None, Family | None]
# The user's columns, with None for a model that has none; or None if they were left open.
Chosen = Sequence[Family | None] | None


class Offer(NamedTuple):
    """What the columns that the user left open may hold."""

    # The candidates for the predictions, and those of them whose names say so.
    found: Families
    named: Families
    scores: Families
    # The rest of the columns that may hold classes.
    others: Columns


def finding_models(
    table: Table, classes: Chosen, scores: Chosen, label_families: Families
) -> Work[list[ModelColumns]]:
    """`label_families` have a column for each of a set of labels, if the truth has."""
    offer = _of_labels(label_families) if table.roles.actual[1:] else (yield from _offer(table))
    if scores and any(scores):
        if classes is None:
            sure = [family for family in offer.named if family.meaning.sure]
            classes = [own and _partner(own, sure, alone=len(scores) == 1) for own in scores]
        pairs = [pair for pair in zip_longest(classes, scores) if any(pair)]
    else:
        pairs = _guessed(table, offer if scores is None else offer._replace(scores=()), classes)
    if len(pairs) > limits.MODELS:
        message = f"There are {len(pairs):,} models; the limit is {limits.MODELS}."
        raise InputError(message, field="models")
    if table.task == "compare" and len(pairs) < 2:
        raise QuestionError(
            "A comparison needs two or more models. Choose their columns of predictions or "
            "scores, or the column that names each row's model.",
            field="models",
        )
    return _columns(pairs)


def _of_labels(families: Families) -> Offer:
    named = [family for family in families if all(c.is_binary for c in family.columns)]
    return Offer(named, named, [family for family in families if family not in named], ())


def _offer(table: Table) -> Work[Offer]:
    actual, scores = table.actual, (yield from scoring.finding_scores(table))
    taken = {column for family in scores for column in family.columns}
    free = [c for c in table.free() if c not in taken and not scoring.holds_scores(c, actual)]
    free = [c for c in free if may_hold_classes(c, [actual]) or c.role == MODEL]
    named = _named(free, actual)
    rivals = [column for column in free if column.role != ACTUAL or _differs(column, actual)]
    found = yield from candidates(table, named, rivals, [actual])
    if not named and (scores or len(found) != 1 or _may_be_feature(found[0], actual)):
        found = []
    # One score is of no use beside predictions of many classes.
    if named and len(actual.values) > scoring.MOST_VALUES_OF_TWO_CLASSES:
        scores = [family for family in scores if family.columns[1:]]
    named = [column for column in found if column in named]
    others = [column for column in free if column not in named]
    return Offer([Family.of([c]) for c in found], [Family.of([c]) for c in named], scores, others)


def _named(columns: Columns, actual: Sampled) -> Columns:
    """A vague name will do only if the column holds the actual classes too."""
    named = [c for c in columns if c.role == PREDICTED and (c.meaning.sure or c.fits(actual))]
    if any(column.meaning.sure and not column.meaning.mark for column in named):
        # Beside y_pred, test_group is a feature.
        return [column for column in named if column.meaning.sure or not column.meaning.mark]
    # Beside true_label, a "label" that differs from it is the model's.
    labels = [c for c in columns if actual.meaning.sure and c.name.lower() in ("label", "class")]
    return named or [column for column in labels if _differs(column, actual)]


def _differs(column: Sampled, actual: Sampled) -> bool:
    return column.fits(actual) and not column.says_the_same(actual)


def _may_be_feature(column: Sampled, actual: Sampled) -> bool:
    """Any column may hold 0 and 1, so it must follow the truth where the rows can show it."""
    can_tell = column.titled and len(actual.values) > 1 and len(column.filled) >= ROWS_TO_TELL
    is_unrelated = can_tell and column.is_binary and not (column.role or column.agrees_with(actual))
    is_other = actual.is_binary and (is_unrelated or column.is_demographic)
    return is_other or column.role in (ACTUAL, VERDICT) or scoring.is_measure(column, actual)


def _guessed(table: Table, offer: Offer, classes: Chosen) -> list[Pair]:
    models = [family for family in classes or () if family]
    if table.task == "compare" and (classes is None or len(models) == 1):
        models = _to_compare(table.actual, [*models, *offer.named], offer)
    elif classes is None and offer.found:
        models = _one_or_all(table, offer.found, "models", "the predictions")
    if not models:
        return [(None, family) for family in _scores_alone(table, offer)]
    has_rivals = any(family not in models for family in offer.named) and models[0].meaning.mark
    alone = len(models) == 1 and not has_rivals
    pairs: list[Pair] = [(own, _scores_of(own, offer.scores, alone=alone)) for own in models]
    is_open = classes is None and table.task != "report"
    if is_open and all(own and own.meaning.mark and scores for own, scores in pairs):
        # Beside pred_rf and prob_rf, prob_svm is another model.
        rest = [family for family in offer.scores if all(family != own for _, own in pairs)]
        pairs += [(None, family) for family in rest if family.meaning.sure and family.meaning.mark]
    return pairs


def _to_compare(actual: Sampled, known: list[Family], offer: Offer) -> list[Family]:
    """Too few named models are joined by those under names of their own, such as forest."""
    if known[1:] or (offer.scores[1:] and not known):
        return known
    fitting = [column for column in offer.others if column.fits(actual)]
    first, names = [family.name for family in known], names_of(fitting)
    # Any feature may hold 0 and 1.
    is_odd = any(column.is_demographic or column.role == ACTUAL for column in fitting)
    if len(first + names) > (1 if is_odd else 2 if actual.is_binary else limits.MODELS):
        groups = [[*first, name] for name in names if first and names[1:]] + [first + names]
        answers = [Answer(listed(group), {"models": group}) for group in groups]
        raise which_column("each model's predictions", "models", answers, names)
    return [*known, *(Family.of([column]) for column in fitting)]


def _scores_alone(table: Table, offer: Offer) -> Families:
    """For models that have no classes. With no scores either, the question is asked here."""
    actual, said = table.actual, table.said
    fitting = [column for column in offer.others if column.fits(actual) and said.models is None]
    if scores := preferring(offer.scores, lambda f: f.meaning.sure or not f.meaning.mark):
        singles = [family.columns[0] for family in scores if len(family.columns) == 1]
        if singles[1:]:
            scoring.check_are_apart(singles)
        elif singles and said.models is None and table.task != "compare":
            scoring.check_is_positive(singles[0], actual, fitting)
        return _one_or_all(table, scores, "scores", "the scores")
    measures = [c for c in offer.others if said.scores is None and scoring.is_measure(c, actual)]
    if len(measures) == len(offer.others) == 1:
        return [Family.of(measures)]
    names = names_of(fitting)
    answers = [_compare("models", names)] if names[1:] and not table.task else []
    answers += [Answer(name, {"models": [name]}) for name in names]
    answers += [scoring.as_score(column, f"{column.name}, a score") for column in measures]
    among = names_of([*fitting, *measures] or offer.others)
    raise which_column("the predictions or a score", "models", answers, among)


def _one_or_all(table: Table, families: Families, field: str, what: str) -> list[Family]:
    """Names such as pred_rf and pred_svm show several models."""
    marks = {f.meaning.mark for f in families if f.meaning.role in (PREDICTED, SCORE)}
    are_several = table.task == "compare" or (len(marks) == len(families) and not table.task)
    if are_several or len(families) == 1:
        return list(families)
    names = [family.name for family in families]
    answers = [Answer(name, {field: [name]}) for name in names]
    raise which_column(what, field, answers + [_compare(field, names)] * (not table.task), names)


def _compare(field: str, names: Sequence[str]) -> Answer:
    return Answer(f"Compare {listed(names)}", {"task": "compare", field: names})


def _scores_of(classes: Family, scores: Sequence[Family], *, alone: bool) -> Family | None:
    # A name such as credit_score or pred_time is a feature's, unless it gives the predictions.
    possible = [
        family
        for family in scores
        if family.meaning[:2] == (SCORE, True)
        or family.meaning.mark in ("", mark_of(classes.name))
        or len(family.columns) > 1
        or family.columns[0].separates(classes.columns[0])
    ]
    return _partner(classes, possible, alone=alone)


def _partner(family: Family, others: Sequence[Family], *, alone: bool) -> Family | None:
    """pred_rf goes with prob_rf, and an only model with the only other column."""
    mark = mark_of(family.name)
    found = [other for other in others if mark_of(other.name) == mark and (mark or alone)]
    if alone and not found:
        found = [other for other in others if not (family.meaning.mark and other.meaning.mark)]
    return found[0] if len(found) == 1 else None


def _columns(pairs: Sequence[Pair]) -> list[ModelColumns]:
    uses: Counter[str] = Counter()
    models = []
    for pair in pairs:
        name = next(family.name for family in pair if family)
        uses[name] += 1
        shown = name if uses[name] == 1 else f"{name} ({uses[name]})"
        models.append(ModelColumns(shown, *(names_of(f.columns) if f else [] for f in pair)))
    return models
