"""Models in long form, with a row for each case and model, as columns side by side."""

from array import array
from math import nan

from pycore import limits
from pycore.data.cells import is_empty, value_of
from pycore.data.counting.records import Records
from pycore.data.roles import ModelColumns, Roles
from pycore.errors import InputError, quoted

# Joins a column's name to a model's. No tidy name has one.
_JOINT = "\n"
_ABSENT = -1


def title_of(key: str) -> str:
    """The name that a model's column has in the input."""
    return key.partition(_JOINT)[0]


def widened(records: Records, roles: Roles) -> Roles:
    """Leave one record for each case, and give each model columns of its own."""
    assert roles.model_column
    assert roles.id
    records.drop([roles.model_column], is_empty, "no model")
    records.drop([roles.id], is_empty, "no id")
    places = _places(records, roles.model_column, roles.id)
    firsts, rows = (array("i", [0]) * len(records.texts[roles.id]) for _ in range(2))
    for record, case in enumerate(records.codes[roles.id]):
        firsts[case] = firsts[case] if rows[case] else record
        rows[case] += 1
    for name in roles.actual:
        _check_same_truth(records, name, roles.id, firsts)
    # A case that a model lacks takes the last item of each column, which is a missing value.
    (shared,) = roles.models
    texts = {name: [*records.texts[name], ""] for name in shared.predicted}
    codes = {name: records.codes[name] + array("i", [len(texts[name]) - 1]) for name in texts}
    scores = {name: records.scores.pop(name) + array("d", [nan]) for name in shared.scores}
    positions = records.extra.pop("position") + array("q", [_ABSENT])
    records.select(lambda column: map(column.__getitem__, firsts))
    records.extra["rows"] = rows
    models = []
    for model, own in places.items():
        end = _JOINT + model
        for name, column in codes.items():
            records.put(name + end, texts[name], map(column.__getitem__, own))
        for name, column in scores.items():
            records.scores[name + end] = array("d", map(column.__getitem__, own))
        records.extra["position", model] = array("q", map(positions.__getitem__, own))
        models.append(ModelColumns(model, [n + end for n in codes], [n + end for n in scores]))
    return roles._replace(models=models)


def _places(records: Records, model_column: str, id_column: str) -> dict[str, "array[int]"]:
    """Each model's record for each case."""
    names, ids = records.texts[model_column], records.texts[id_column]
    if len(names) > limits.MODELS:
        raise InputError(
            f"Column {quoted(model_column)} names {len(names):,} models; "
            f"the limit is {limits.MODELS}.",
            field="model_column",
        )
    places = [array("i", [_ABSENT]) * len(ids) for _ in names]
    pairs = zip(records.codes[model_column], records.codes[id_column], strict=True)
    for record, (model, case) in enumerate(pairs):
        if places[model][case] != _ABSENT:
            raise InputError(
                f"{quoted(names[model])} has two rows whose {quoted(id_column)} is "
                f"{quoted(ids[case])}. Give one row for each case and "
                "model, or choose the column that tells the cases apart.",
                field="id",
            )
        places[model][case] = record
    return dict(zip(names, places, strict=True))


def _check_same_truth(records: Records, name: str, id_column: str, firsts: "array[int]") -> None:
    values = records.mapped(name, value_of)
    for value, case in zip(values, records.codes[id_column], strict=True):
        if value != (first := values[firsts[case]]):
            raise InputError(
                f"The rows whose {quoted(id_column)} is "
                f"{quoted(records.texts[id_column][case])} differ in {quoted(name)}: "
                f"{quoted(first)} and {quoted(value)}. Models are compared on the same cases.",
                field="id",
            )
