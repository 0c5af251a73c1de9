"""Counts the rows of a `Source` into `Cases`, by their `Roles`."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pycore import limits
from pycore.data.cases import Cases, Model, Scores
from pycore.data.classes import Classes
from pycore.data.counting import account, fitness, labelling, leaving_out, sets
from pycore.data.counting.families import members
from pycore.data.counting.leaving_out import class_columns
from pycore.data.counting.long_form import title_of, widened
from pycore.data.counting.models import Models
from pycore.data.counting.records import Records, recording
from pycore.data.counting.rows import Rows
from pycore.data.counting.sampling import design_columns, design_of, factor
from pycore.data.origin import Origin
from pycore.data.questions import QuestionError
from pycore.data.roles import Choices, Roles
from pycore.data.source import Source
from pycore.errors import InputError
from pycore.wording import listed
from pycore.work import Work, between


class Traced(NamedTuple):
    """Cases with a record for each row that was used. Any other row was left out."""

    cases: Cases
    # For each model, or once for raters, each record's position among the rows of a scan.
    # It is -1 for a row of empty cells.
    rows: Sequence[Sequence[int]]


def counting(source: Source, roles: Roles) -> Work[Cases]:
    records = yield from between(0, 0.8, scanning(source, roles))
    return (yield from between(0.8, 1, cases_in(records, roles)))


def tracing(source: Source, roles: Roles) -> Work[Traced]:
    """Count again by settled roles, to find the rows behind a number."""
    records = yield from between(0, 0.8, scanning(source, roles, singly=True))
    cases = yield from between(0.8, 1, cases_in(records, roles))
    keys = [("position", m.name) if roles.model_column else "position" for m in cases.models]
    return Traced(cases, [records.extra[key] for key in keys or ["position"]])


def scanning(
    source: Source, roles: Roles, also: Sequence[str] = (), *, singly: bool = False
) -> Work[Records]:
    """The columns that have a role, and `also` any others for as long as they have few values."""
    classes = class_columns(roles)

    def watch(records: Records) -> None:
        for name in classes:
            texts = records.texts[name]
            is_many = len(texts) > fitness.MOST_SPELLINGS
            if is_many and not (roles.multilabel or sets.may_be_sets(texts[-99:])):
                raise fitness.too_many_classes(name, labelling.field_of(name, roles))
        for name in also:
            if len(records.texts.get(name, ())) > limits.GROUPS:
                del records.texts[name], records.codes[name]

    names = [*classes, *design_columns(roles), *also]
    scores = [name for model in roles.models for name in model.scores]
    rows, singly = Rows(source, roles.where), singly or bool(roles.model_column)
    records = yield from recording(rows, names, scores, roles.weight, singly=singly, watch=watch)
    if not len(records):
        raise InputError("There are no cases to read. Give one row for each case.")
    return records


def cases_in(records: Records, roles: Roles, said: Choices | None = None) -> Work[Cases]:
    """`said` tells the user's choices from guesses, which the data may yet overrule.

    Without it, every role is taken as chosen.
    """
    packed = _packed(records, roles, said)
    yield 0.1
    unanswered = leaving_out.drop_unlabelled(records, packed)
    leaving_out.drop_unsampled(records, packed)
    # An excluded label leaves its sets, and their cases stay.
    excluded = {} if packed.multilabel else leaving_out.drop_excluded(records, packed)
    if said:
        leaving_out.check_guesses(records, packed, said)
    _check_any_left(records, packed)
    if packed.cluster and said and said.cluster is None:
        packed = packed._replace(cluster=leaving_out.guessed_cluster(records, packed.cluster))
    yield 0.25
    if packed.multilabel:
        declared = members(roles.actual) if roles.actual[1:] else ()
        classes = labelling.find_labels(records, packed, declared)
    else:
        classes = labelling.find_classes(records, packed)
    is_guess = bool(said and not said.scores)
    cases = yield from between(0.4, 1, _coding(records, packed, classes, guessed_scores=is_guess))
    rows, skipped = account.rows_used(records.rows(), records.left_out), records.left_out.total()
    notes = [f"{rows}."] * bool(skipped) + [*classes.notes, *records.notes]
    origin = Origin(
        (*notes, *roles.notes, *records.source.notes),
        skipped,
        "; ".join([rows, *account.columns_used(roles, cases)]),
        {label: classes.named(counts) for label, counts in excluded.items()},
        unanswered,
    )
    return cases._replace(origin=origin)


def _packed(records: Records, roles: Roles, said: Choices | None) -> Roles:
    """Leave a record for each case, with one column for the truth and one for each model."""
    shared = set(class_columns(roles)).intersection(design_columns(roles))
    roles = widened(records, roles) if roles.model_column else roles
    if are_flags := any(own[1:] for own in (roles.actual, *(m.predicted for m in roles.models))):
        packed = sets.read_flags(records, roles, ask=bool(said and said.multilabel is None))
    else:
        answer = "yes" if roles.multilabel else said.multilabel if said and roles.actual else "no"
        packed = roles._replace(multilabel=sets.read_sets(records, class_columns(roles), answer))
    if shared and (are_flags or packed.multilabel):
        raise InputError(f"{listed(sorted(shared))} holds labels. To group by it, give a copy.")
    return packed


def _check_any_left(records: Records, roles: Roles) -> None:
    if not len(records):
        names = list(map(title_of, class_columns(roles)))
        reasons = f" ({', '.join(+records.left_out)})" if records.left_out.total() else ""
        raise QuestionError(
            f"No row is left that has a class in {listed(names)}{reasons}. "
            "Give one row for each case, or choose other columns.",
            field="raters" if roles.raters else "actual",
        )


def _coding(
    records: Records, roles: Roles, classes: Classes, *, guessed_scores: bool
) -> Work[Cases]:
    coded = labelling.set_codes if roles.multilabel else labelling.class_codes
    codes = partial(coded, records, classes)
    actual = codes(*roles.actual) if roles.actual else ()
    judge, models = Models(records, roles, classes, actual, guessed=guessed_scores), []
    for done, (name, predicted, scored) in enumerate(roles.models):
        scores = Scores(list(map(title_of, scored)), [records.scores[key] for key in scored])
        model = Model(name, codes(*predicted) if predicted else None, scores if scored else None)
        start, end = (0.8 * share / len(roles.models) for share in (done, done + 1))
        models.append((yield from between(start, end, judge.settling(model))))
        yield end
    records.notes += dict.fromkeys(judge.notes)
    return Cases(
        tuple(classes.labels),
        design_of(records, roles),
        actual,
        models,
        {name: codes(name) for name in roles.raters},
        roles.multilabel,
        judge.positive,
        classes.ordered,
        factor(records, roles.by, "by") if roles.by else None,
        factor(records, [roles.fold], "fold") if roles.fold else None,
    )
