"""The sections of a JSON export that cannot be worked out again without its rows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pycore.analyses.folds import NOT_AN_ERROR
from pycore.display import NOT_DEFINED, Display
from pycore.export_layout import CORNER
from pycore.report.contents.parts import marked, p_cell, suffixes
from pycore.report.model import Amount, Block, Cell, Paragraph, Report, Section, Table, ValueList
from pycore.report.terms import in_its_terms
from pycore.results.saved import (
    NEEDS_FILE,
    Export,
    Saved,
    as_difference,
    flat_values,
    number_in,
    quantity_of,
    saved_value,
)
from pycore.value import Value

_OF_CLASSES = ("precision", "recall", "specificity", "f1")
_KEY_NAMES = (
    *("roc_auc", "average_precision", "accuracy", "recall", "specificity", "precision", "f1"),
    *("macro_f1", "micro_f1", "samples_f1", "exact_match", "hamming_loss", "mcc", "kappa"),
    *("krippendorff_alpha", "fleiss_kappa", "conger_kappa", "gwet_ac1", "percent_agreement"),
)
_HEADLINES = (
    ("macro_f1", "micro_f1", "exact_match", "hamming_loss"),
    ("percent_agreement", "fleiss_kappa", "gwet_ac1", "krippendorff_alpha"),
)
_NOT_OF_A_MATRIX = ("micro_f1", "krippendorff_alpha", "gwet_ac1")
_MOST_PRINTED = 30


def saved_report(export: Export, display: Display) -> Report:
    """For an export with no matrix: of models, raters, sets of labels, or scores alone."""
    saved = Saved(export)
    models = _models(saved)
    report = Report(
        id="saved",
        title=f"Saved results of {len(models)} models" if models else "Saved results",
        inputs=[("Positive class", str(export["positive"]))] if export.get("positive") else [],
        summary=NEEDS_FILE,
        headline=_leaders(export, models) if models else _headline(saved.values),
        sections=list(saved_sections(saved)),
        notes=list(map(str, export.get("notes", ()))),
        methods=str(export.get("methods", "")),
        data=lambda: dict(export),
        display=display,
        confidence=float(export.get("confidence", 0.95)),
    )
    return in_its_terms(report, saved.own_names())


def _headline(values: Mapping[str, Value]) -> list[Value]:
    usual = next((names for names in _HEADLINES if values.keys() >= set(names)), None)
    return [values[name] for name in usual or _key_names(values)[:4]]


def _leaders(export: Export, models: Mapping[str, Mapping[str, Value]]) -> list[Value]:
    """The best two, on the value that ranked them. Release 1.0 saved no ranking."""
    best, ends = export.get("ranking", list(models))[:2], suffixes(models)
    metric = export.get("metric", "")
    return [
        marked(value, ends[model], f"{value.name} of “{model}”")
        for model, values in models.items()
        if model in best
        for value in ([values[metric]] if metric in values else _key_values(values)[:1])
    ]


def saved_sections(saved: Saved) -> Iterator[Section]:
    export = saved.export
    groups = {name: part.values for name, part in saved.parts("groups").items() if part.values}
    blocks: dict[str, Sequence[Block]] = {
        "Results": list(_results(saved)) if "counts" not in export else (),
        "Areas": list(_areas(export)),
        "Scores": list(_scores(saved)),
        "Models": [*_side_by_side("Model", _models(saved)), *_paired(export)],
        "Groups": [*_side_by_side("Group", groups), *_models_in_groups(saved)],
        "Differences": list(_differences(export, [*_models(saved).values(), *groups.values()])),
        "Folds": list(_folds(saved)),
        "Raters": list(_raters(export)),
        "Where it fails": list(_slices(export)),
        "Each model’s matrix": [t for n, m in saved.parts("models").items() for t in _matrix(n, m)],
    }
    for number, (title, own) in enumerate(blocks.items()):
        if own:
            yield Section(f"saved-{number}", f"{title}, as saved", own)


def _key_values(values: Mapping[str, Value]) -> list[Value]:
    return [values[name] for name in _key_names(values)]


def _key_names(values: Mapping[str, Value]) -> list[str]:
    """A matrix also has the values that only raters and sets of labels are known by."""
    unwanted = _NOT_OF_A_MATRIX if "accuracy" in values else ()
    return [name for name in _KEY_NAMES if name in values and name not in unwanted]


def _results(saved: Saved) -> Iterator[Block]:
    values = saved.values
    if "overall" in saved.export:
        yield ValueList("", _key_values(values))
    if "per_class" in saved.export:
        names = {id: quantity_of(id).name for id in _OF_CLASSES}
        rows: list[list[Cell]] = [
            [label, *(values[f"{id}:{label}"] for id in names)] for label in saved.export["labels"]
        ]
        yield Table("Each class against the rest", ["Class", *names.values()], rows, intervals=True)


def _areas(export: Export) -> Iterator[Block]:
    """With strata. Where the map's classes were the strata, the counts give them again."""
    from pycore.analyses.map_metrics import AREA

    if "design" in export and "map_accuracy" in export:
        rows: list[list[Cell]] = [
            [label, saved_value(AREA, one["value"], one["interval"], label=label)]
            for label, one in zip(export["labels"], export["map_accuracy"]["area"], strict=True)
        ]
        yield Table("", ["Class", AREA.name], rows, intervals=True)


def _scores(saved: Saved) -> Iterator[Block]:
    export = saved.export
    if saved.scores:
        yield ValueList("", list(saved.scores.values()))
    if columns := export.get("scores", {}).get("per_class"):
        own = ({key: one[n] for key, one in columns.items()} for n in range(len(export["labels"])))
        yield from _each("Class", dict(zip(export["labels"], map(flat_values, own), strict=True)))


def _models(saved: Saved) -> dict[str, Mapping[str, Value]]:
    """Release 1.0 saved two models, under keys that end in _a and _b."""
    export = saved.export
    if "models" in export or "model_a" not in export:
        return {name: part.values for name, part in saved.parts("models").items()}
    return {str(export[f"model_{end}"]): flat_values(export, f"_{end}") for end in "ab"}


def _side_by_side(heading: str, parts: Mapping[str, Mapping[str, Value]]) -> Iterator[Block]:
    def shown(values: Mapping[str, Value]) -> dict[str, Value]:
        names = (*_key_names(values), "brier", "log_loss", "total")
        return {name: values[name] for name in names if name in values}

    return _each(heading, {part: shown(values) for part, values in parts.items()})


def _each(heading: str, parts: Mapping[str, Mapping[str, Value]]) -> Iterator[Block]:
    titles = {name: value.name for values in parts.values() for name, value in values.items()}
    rows: list[list[Cell]] = [
        [str(part), *(marked(values[name], end) if name in values else "" for name in titles)]
        for (part, values), end in zip(parts.items(), suffixes(parts).values(), strict=True)
    ]
    if rows:
        yield Table("", [heading, *titles.values()], rows, intervals=True)


def _models_in_groups(saved: Saved) -> Iterator[Block]:
    groups = saved.parts("groups").items()
    parts = {
        f"{name}: {m}": values for name, group in groups for m, values in _models(group).items()
    }
    return _side_by_side("Group and model", parts)


def _paired(export: Export) -> Iterator[Block]:
    if "model_a" not in export:
        return
    gaps = [
        as_difference(Value(quantity_of(id), 0), export[key], export.get(f"{key}_interval"))
        for id in ("accuracy", "roc_auc")
        if (key := f"{id}_difference") in export
    ]
    tests = [v for id, v in flat_values(export).items() if id[:2] == "p_" and v.number is not None]
    yield ValueList(f"“{export['model_a']}” minus “{export['model_b']}”", [*gaps, *tests])
    rows: list[list[Cell]] = [
        [f"Only “{export[f'model_{end}']}”", Amount(count)]
        for end in "ab"
        if (count := number_in(export.get(f"only_{end}_correct"))) is not None
    ]
    if rows:
        is_weighted = any(one.get("weighted") for one in export.get("models", {}).values())
        yield Table("Which model is right", ["Right", "Weight" if is_weighted else "Cases"], rows)


def _differences(export: Export, parts: Sequence[Mapping[str, Value]]) -> Iterator[Block]:
    like = {name: value for values in parts for name, value in values.items()}
    rows: list[list[Cell]] = [
        [
            f"{one['a']} − {one['b']}",
            like[one["metric"]].name,
            marked(as_difference(like[one["metric"]], one["difference"], one["interval"]), str(n)),
            *(p_cell(number_in(one[key])) for key in ("p", "p_adjusted")),
        ]
        for n, one in enumerate(export.get("differences", ()))
        if one["metric"] in like
    ]
    if rows:
        columns = ["Pair", "Measure", "First minus second", "p", "Adjusted p"]
        yield Table("", columns, rows, intervals=True)


def _folds(saved: Saved) -> Iterator[Block]:
    folds = {n: one for n, one in saved.export.get("folds", {}).items() if n in saved.values}
    rows: list[list[Cell]] = []
    for name, one in folds.items():
        numbers = map(number_in, (one["mean"], one["sd"], *one["values"]))
        scale = saved.values[name].quantity.scale
        cells = (NOT_DEFINED if n is None else Amount(n, scale) for n in numbers)
        rows.append([saved.values[name].name, *cells])
    if rows:
        each = map(str, range(1, len(rows[0]) - 2))
        yield from (Table("", ["Measure", "Mean", "SD", *each], rows), Paragraph(NOT_AN_ERROR))


def _raters(export: Export) -> Iterator[Block]:
    pairs = {f"{one['a']} and {one['b']}": flat_values(one) for one in export.get("pairs", ())}
    yield from _each("Pair", pairs)
    rest = export.get("against_rest", {}).items()
    yield from _each("Against the rest", {name: flat_values(one) for name, one in rest})


def _slices(export: Export) -> Iterator[Block]:
    def values(one: Mapping[str, Any]) -> dict[str, Value]:
        rate = saved_value(quantity_of("error_rate"), one["error_rate"], one["interval"])
        return {"error_rate": rate, "total": saved_value(quantity_of("total"), one["cases"])}

    found = export.get("slices", {}).get("found", ())
    return _each("Group", {f"{one['column']}: {one['level']}": values(one) for one in found})


def _matrix(name: str, model: Saved) -> Iterator[Block]:
    labels, counts = list(map(str, model.export["labels"])), model.export.get("counts", ())
    if 0 < len(counts) <= _MOST_PRINTED:
        rows: list[list[Cell]] = [
            [label, *(Amount(number_in(float(n)) or 0) for n in row)]
            for label, row in zip(labels, counts, strict=True)
        ]
        yield Table(name, [CORNER, *labels], rows)
