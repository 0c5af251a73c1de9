"""Settles the roles in turn, the user's choices first, and counts the cases by them."""

from collections import Counter
from collections.abc import Sequence

from pycore.data.cases import Cases
from pycore.data.counting import cases_in, scanning
from pycore.data.questions import QuestionError
from pycore.data.roles import Choices, Roles
from pycore.data.source import Source
from pycore.errors import InputError, quoted
from pycore.reading.axis_words import ACTUAL
from pycore.reading.roles import pooling
from pycore.reading.roles.amounts import settling_amounts
from pycore.reading.roles.families import Family, class_scores, paired_labels
from pycore.reading.roles.models import Chosen, finding_models
from pycore.reading.roles.names import MODEL, WEIGHT
from pycore.reading.roles.sample import Columns, add_up_to_one, names_of
from pycore.reading.roles.table import Table
from pycore.reading.roles.truth import finding_actual, rater_columns
from pycore.work import Work, between

_MOST_UNUSED_NAMED = 30


def reading_cases(source: Source, choices: Choices) -> Work[tuple[Roles, Cases]]:
    """The cases, and the roles that they were counted by."""
    table = None
    try:
        table = Table(source, choices)
        roles = yield from between(0, 0.1, _finding(table))
        steady = pooling.steady_columns(table)
        records = yield from between(0.1, 0.8, scanning(source, roles, names_of(steady)))
        yield from between(0.8, 0.82, pooling.checking_steady(table, steady, records))
        cases = yield from between(0.82, 1, cases_in(records, roles, choices))
    except InputError as error:
        if not error.field:
            raise
        asked = QuestionError(str(error), field=error.field, answers=getattr(error, "answers", ()))
        asked.source, asked.roles = source, table.roles if table else Roles()
        raise asked from None
    # The whole table may not have borne out a guessed score or cluster.
    models = [
        columns if model.scores else columns._replace(scores=[])
        for columns, model in zip(roles.models, cases.models, strict=False)
    ]
    cluster = roles.cluster if cases.design.clusters else None
    return roles._replace(models=models, multilabel=cases.multilabel, cluster=cluster), cases


def _finding(table: Table) -> Work[Roles]:
    """From the names and the first rows. A doubt that they cannot settle takes a scan."""
    said = table.said
    table.reserved |= {table.column_named(said.weight, "weight")} if said.weight else set()
    if said.raters or said.task == "agree":
        _settle_raters(table)
        yield from pooling.checking_pooling(table)
    else:
        yield from _settling_models(table)
    yield from settling_amounts(table)
    yield from pooling.settling_cluster(table)
    return table.roles._replace(notes=_notes(table))


def _settle_raters(table: Table) -> None:
    chosen = [table.column_named(name, "raters") for name in table.said.raters or () if name]
    if len(chosen) == 1:
        raise QuestionError("Agreement needs two or more raters. Choose another.", field="raters")
    if table.roles.model_column:
        raise QuestionError("Give each rater a column, with a row for each item.", field="raters")
    _check_once(chosen, "raters")
    table.settle(raters=chosen or names_of(rater_columns(table)))


def _settling_models(table: Table) -> Work[None]:
    said = table.said
    classes, scores = _chosen(table, said.models, "models"), _chosen(table, said.scores, "scores")
    actual: Columns = table.family(said.actual, "actual") if said.actual else []
    for chosen, field in ((classes, "models"), (scores, "scores")):
        names = {column.name for family in chosen or () if family for column in family.columns}
        _check_once([*names_of(actual), *table.reserved, *names], field)
        table.reserved |= names
    _check_paired(classes or (), scores or ())
    families: list[Family] = []
    if len(actual) > 1 or not (actual or any(c.meaning.is_plainly(ACTUAL) for c in table.free())):
        actual, families = paired_labels([c for c in table.free() if c not in actual], actual)
    if not actual:
        table.name_by_position()
        actual = [(yield from finding_actual(table, [f.columns[0] for f in classes or () if f]))]
    is_set = said.multilabel == "yes" if said.multilabel else len(actual) > 1
    table.settle(actual=names_of(actual), multilabel=is_set)
    pooling.settle_id(table)
    # The models to compare may be named in a column, rather than be columns.
    if is_early := said.task == "compare" and any(c.role == MODEL for c in table.unused()):
        yield from pooling.checking_pooling(table)
    models = yield from finding_models(table, classes, _as_one_family(table, scores), families)
    table.settle(models=models)
    if not is_early:
        yield from pooling.checking_pooling(table)
    if table.roles.model_column and len(table.roles.models) > 1:
        raise QuestionError("Choose one column of predictions for all models.", field="models")


def _chosen(table: Table, names: Sequence[str] | None, field: str) -> Chosen:
    if names is None:
        return None
    found = [table.family(name, field) if name else [] for name in names]
    return [
        Family.of(columns, str(name) if columns[1:] else "") if columns else None
        for name, columns in zip(names, found, strict=True)
    ]


def _as_one_family(table: Table, scores: Chosen) -> Chosen:
    """Several scores that are named after the classes are one model's."""
    columns = [column for family in scores or () if family for column in family.columns]
    if len(scores or ()) < 2 or table.said.task == "compare" or len(table.said.models or ()) > 1:
        return scores
    classes = table.actual.values
    families = class_scores(columns, classes)
    # Beside the classes 0 and 1, prob_m0 to prob_m9 are ten models'.
    may_be_models = table.said.task is None and classes <= {"0", "1"} and len(columns) > 2
    is_one = [list(family.columns) for family in families] == [columns]
    return families if is_one and (add_up_to_one(columns) or not may_be_models) else scores


def _check_paired(classes: Sequence[Family | None], scores: Sequence[Family | None]) -> None:
    if any(classes) and any(scores) and len(scores) != len(classes) > 1:
        raise QuestionError(
            "Models and scores are paired in turn, so there must be as many of each. "
            "Leave a place empty for a model that has none.",
            field="scores",
        )


def _check_once(names: Sequence[str], field: str) -> None:
    for name, uses in Counter(names).items():
        if uses > 1:
            raise QuestionError(
                f"Column {quoted(name)} is chosen twice. "
                "Choose a different column for each purpose.",
                field=field,
            )


def _notes(table: Table) -> list[str]:
    unused = [column for column in table.unused() if column.titled or not column.is_empty]
    weights = [c.name for c in unused if c.role == WEIGHT and c.is_numeric]
    notes = []
    if names := [quoted(column.name) for column in unused if column.name not in weights]:
        more = len(names) - _MOST_UNUSED_NAMED
        shown = ", ".join(names[:_MOST_UNUSED_NAMED]) + f" and {more:,} more" * (more > 0)
        notes.append(f"{'Columns' if names[1:] else 'Column'} not used: {shown}.")
    advice = "If it holds the weights of the cases, choose it as the weight column."
    return notes + [f"Column {quoted(name)} was not used. {advice}" for name in weights]
