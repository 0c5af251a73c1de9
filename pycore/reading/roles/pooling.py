"""Finds the columns that say rows are unlike, or not independent: splits, models and patients."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import groupby

from pycore import limits
from pycore.data.cells import ROWS_TO_TELL, is_empty, natural_key, parts_of, value_of, vocabulary
from pycore.data.counting.records import Records, recording
from pycore.data.design import totals
from pycore.data.questions import Answer, QuestionError
from pycore.errors import quoted
from pycore.reading.roles.candidates import which_column
from pycore.reading.roles.names import CLUSTER, IDENTIFIER, MODEL, RUN
from pycore.reading.roles.sample import Columns, Sampled, names_of
from pycore.reading.roles.table import Table
from pycore.wording import listed
from pycore.work import Work

_HELD_OUT = ("test", "testing", "holdout", "eval", "val", "valid", "validation", "dev")
_SPLITS = vocabulary("train training validate derivation development") | set(_HELD_OUT)
_WITH_SPLITS = vocabulary("set data split 1 2 3")
_MOST_VALUES_OFFERED = 6
_MOST_WATCHED = 8
_FEWEST_IDS = 3
_FEWEST_RETURNS = 5


def checking_pooling(table: Table) -> Work[None]:
    """Ask before rows of different splits, runs or models are counted together."""
    if not (suspects := _suspects(table)):
        return
    records = yield from recording(table.rows, names_of(suspects))
    for column in sorted(suspects, key=lambda column: column.role == MODEL):
        values, is_split = _values(records, column), column.meaning == (RUN, True, "")
        # Rows that name no split differ from those that do.
        if len(values) + (is_split and "" in records.texts[column.name]) < 2:
            continue
        is_open = table.task is None and table.said.model_column is None and _case_id(table)
        is_wanted = column.role == MODEL and (is_open or table.task == "compare")
        if not (is_wanted and _may_compare(table, column, values)):
            raise _which_rows(table, column, values)
        table.settle(model_column=column.name)
        settle_id(table)


def steady_columns(table: Table) -> Columns:
    """Those that the first rows cannot clear, as their first value fills half of them or more."""
    firsts = {c: set(c.cells[: len(c.cells) // 2 + 1]) for c in _dividers(table)}
    steady = [column for column, cells in firsts.items() if len(cells) == 1 and all(cells)]
    # A cell with a comma is more likely prose, and its quotes would triple the time of a scan.
    steady = [column for column in steady if "," not in column.cells[0]]
    # Many such columns of numbers are rare flags, and would slow the scan.
    return [c for c in steady if len(steady) <= _MOST_WATCHED or not c.is_numeric][:_MOST_WATCHED]


def checking_steady(table: Table, steady: Columns, records: Records) -> Work[None]:
    """They were scanned with the cases, so one that has no cause for doubt costs no other scan."""
    for column in (column for column in steady if column.name in records.texts):
        values = _values(records, column)
        is_doubtful = _are_splits(values)
        if values[1:] and table.roles.actual and _have_like_counts(records, column, table.actual):
            columns = [column, table.actual, *_ids(table)]
            is_doubtful |= _repeats_cases(*(yield from table.resampling(columns)))
        if is_doubtful:
            raise _which_rows(table, column, values)


def settle_id(table: Table) -> None:
    if table.roles.model_column and not table.roles.id:
        if not (name := _case_id(table)):
            raise QuestionError(
                f"To compare the models in {quoted(table.roles.model_column)}, their rows must be "
                "matched case by case. Choose the column that holds each case's id.",
                field="id",
            )
        table.settle(id=name)


def settling_cluster(table: Table) -> Work[None]:
    """Patients are clusters if any of them has several cases."""
    roles = table.roles
    if table.said.cluster is not None or roles.raters:
        return
    found: list[Sampled] = []
    model = [table[roles.model_column]] if roles.model_column else []
    for column in (c for c in table.unused() if c.role == CLUSTER and c.filled):
        is_new = not any(map(column.says_the_same, found))
        if is_new and (roles.frequency or (yield from table.repeating([column, *model]))):
            found.append(column)
    if len(found) > 1:
        answers = [Answer(column.name, {"cluster": column.name}) for column in found]
        answers.append(Answer("None: the cases are independent", {"cluster": ""}))
        raise which_column("the clusters of cases", "cluster", answers, names_of(found))
    table.settle(cluster=found[0].name if found else None)


def _dividers(table: Table) -> Columns:
    """The columns that may divide the rows into a few parts."""
    unused = [c for c in table.unused() if c.role != CLUSTER]
    return [c for c in unused if not c.is_continuous or len(set(c.numbers)) < len(c.numbers)]


def _suspects(table: Table) -> Columns:
    """A column shows runs by its name, by its values, or by the cases that each value has."""
    has_features = not all(column.role for column in table.free())
    has_patients = table.roles.cluster or any(c.role == CLUSTER for c in table.columns)
    ids = _ids(table)

    def by_name(column: Sampled) -> bool:
        if column.meaning.sure:
            return column.repeats or len(column.filled) < ROWS_TO_TELL
        # "method" may be one more feature, and "prompt" the text of each case.
        return not has_features and 2 * len(column.values) <= len(column.filled)

    def by_cases(column: Sampled) -> bool:
        if not table.roles.actual:
            return False
        # The views of a patient, or the tiles of a slide, share its truth and are no runs.
        if _returns(column.cells):
            sizes = Counter(column.cells).values()
            is_grid = len(sizes) <= max(sizes) and min(sizes) + 1 >= 0.9 * max(sizes)
            if has_patients or not is_grid:
                return False
        elif len(set(zip(column.cells, table.actual.cells, strict=True))) == len(set(column.cells)):
            return False
        return _repeats_cases(column, table.actual, *ids)

    return [
        column
        for column in _dividers(table)
        if (column.role in (MODEL, RUN) and by_name(column))
        or _are_splits(column.values)
        or by_cases(column)
    ]


def _are_splits(values: Collection[str]) -> bool:
    """Whether two of a few are names such as test, train_set or 1_Training."""
    words = (set(parts_of(value)) - _WITH_SPLITS for value in values)
    return len(values) <= len(_SPLITS) and sum(len(w) == 1 and w <= _SPLITS for w in words) > 1


def _ids(table: Table) -> Columns:
    """The columns that may tell cases apart: ids, and texts such as the names of files."""
    unused = table.unused()
    texts = [c for c in unused if not (c.role or c.is_numeric) and len(c.values) >= ROWS_TO_TELL]
    return [*(column for column in unused if column.role == IDENTIFIER), *texts][:_MOST_WATCHED]


def _repeats_cases(column: Sampled, truth: Sampled, *ids: Sampled) -> bool:
    """Whether each value has the same cases: the same ids, or the same sequence of classes."""
    parts: defaultdict[str, list[int]] = defaultdict(list)
    for row, value in enumerate(column.cells):
        parts[value].append(row)
    if len(parts) < 2:
        return False
    for key in ids:
        first, *others = ({(key.cells[n], truth.cells[n]) for n in p} for p in parts.values())
        is_once = len(set(zip(key.cells, column.cells, strict=True))) == len(key.cells)
        is_telling = is_once and min(len(first), len(others[0])) >= _FEWEST_IDS
        if is_telling and all(own <= first or own >= first for own in others):
            return True
    longest, *shorter = sorted(([truth.cells[n] for n in p] for p in parts.values()), key=len)[::-1]
    return all(own == longest[: len(own)] for own in shorter) and _is_irregular(shorter[0])


def _have_like_counts(records: Records, column: Sampled, truth: Sampled) -> bool:
    """Whether each value has as many cases of each class, but for a few that a run may lack."""
    parts: defaultdict[int, Counter[int]] = defaultdict(Counter)
    pairs = zip(records.codes[column.name], records.codes[truth.name], strict=True)
    for (value, label), rows in totals(pairs, records.extra.get("repeats")).items():
        parts[value][label] = rows
    most = max(parts.values(), key=Counter.total)
    return all(own <= most and own.total() >= 0.9 * most.total() for own in parts.values())


def _is_irregular(classes: Sequence[str]) -> bool:
    """Whether a sequence cannot come twice by chance, nor as it is sorted or goes in turns."""
    is_long = len(classes) >= ROWS_TO_TELL and _returns(classes) >= _FEWEST_RETURNS
    return is_long and all(classes[n:] != classes[:-n] for n in range(1, len(classes) // 2 + 1))


def _returns(cells: Sequence[str]) -> int:
    """How often a value comes back after another."""
    return sum(1 for _ in groupby(cells)) - len(set(cells))


def _values(records: Records, column: Sampled) -> list[str]:
    texts = {value_of(text): text for text in records.texts[column.name] if not is_empty(text)}
    return sorted(texts.values(), key=natural_key)


def _may_compare(table: Table, column: Sampled, values: Sequence[str]) -> bool:
    is_free = column.role != RUN and not table.roles.model_column
    return is_free and len(values) <= limits.MODELS and not _are_splits(values)


def _case_id(table: Table) -> str | None:
    if table.roles.id:
        return table.roles.id
    ids = [c for c in table.unused() if c.identifies_rows and (c.titled or c.repeats)]
    ids = [c for c in ids if c.role == IDENTIFIER and "unnamed" not in c.name.lower()] or ids
    ids = ids or [column for column in table.unused() if column.role == CLUSTER]
    return max(ids, key=lambda column: len(column.values)).name if ids else None


def _which_rows(table: Table, column: Sampled, values: list[str]) -> QuestionError:
    name, case_id = column.name, _case_id(table)
    # The test set, or the last epoch, is the likeliest to be meant.
    likeliest = values[::-1] if column.is_numeric else values
    likeliest = sorted(likeliest, key=lambda text: (*_HELD_OUT, text.lower()).index(text.lower()))
    answers = [
        Answer(f"Only {quoted(value)}", {"where": {name: [value]}})
        for value in likeliest[:_MOST_VALUES_OFFERED]
    ]
    if case_id not in (None, name) and table.said.task in (None, "compare"):
        comparing = Answer("Compare them", {"model_column": name, "id": case_id})
        answers = [comparing] * _may_compare(table, column, values) + answers
    if len(values) <= limits.GROUPS and not table.roles.by:
        answers.append(Answer("Each as a group", {"by": [name]}))
    return QuestionError(
        f"The rows differ in {quoted(name)}: {listed(values)}. Which of them should be counted?",
        field="where",
        answers=[*answers, Answer("All together", {"ignore": [name]})],
    )
