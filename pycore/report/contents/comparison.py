"""The Report of two models on the same cases."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from pycore.analyses.comparison import Comparison, difference
from pycore.analyses.values import detailed, renamed
from pycore.display import Display
from pycore.evaluation import Evaluation
from pycore.report.contents.comparison_classes import Names, classes_section
from pycore.report.contents.comparison_summary import summary
from pycore.report.figures.heatmap import difference_heatmap
from pycore.report.figures.score_curves import Curve, roc_drawing
from pycore.report.model import (
    Amount,
    Block,
    Cell,
    Figure,
    Report,
    Section,
    Table,
    ValueList,
)
from pycore.value import Scale, Value

_OF_THE_MATRIX = ("balanced_accuracy", "mcc", "kappa")
_OF_THE_POSITIVE = ("precision", "recall", "specificity", "f1")
_AVERAGED = ("precision", "recall", "f1")


def comparison_report(
    comparison: Comparison, names: Names, display: Display, *, understood: str = ""
) -> Report:
    if names[0] == names[1]:
        names = f"{names[0]} (first)", f"{names[1]} (second)"
    matrix, settings = comparison.matrices[0], comparison.settings
    evaluations = [Evaluation(model, settings, display=display) for model in comparison.matrices]
    accuracies = _told_apart([model.overall("accuracy") for model in evaluations], names)
    gap = comparison.accuracy_difference
    signed = renamed(gap.quantity, gap.quantity.id, "First minus second")
    return Report(
        id="comparison",
        title="Two models on the same cases",
        inputs=[
            ("First model", names[0]),
            ("Second model", names[1]),
            ("Cases", display.count(matrix.total)),
            ("Positive class", matrix.positive or "None; each class is set against the rest."),
            *([("Read as", understood)] if understood else []),
        ],
        summary=summary(comparison, names, display),
        headline=[*accuracies, detailed(gap, quantity=signed), comparison.mcnemar],
        sections=[
            Section("metrics", "Side by side", [_side_by_side(comparison, evaluations, names)]),
            Section("paired", "Case by case", list(_paired(comparison, names, display))),
            classes_section(comparison, names, display),
            Section("difference", "Where they differ", [difference_heatmap(*comparison.matrices)]),
        ],
        notes=comparison.notes(),
        methods=f"{_methods(comparison)} {evaluations[0].methods()}",
        data=lambda: {"model_a": names[0], "model_b": names[1]} | comparison.to_dict(),
        display=display,
        confidence=settings.confidence,
    )


def _told_apart(values: Sequence[Value], names: Names) -> list[Value]:
    """The two models' values of one metric, each with an id and a name of its own."""
    return [
        detailed(
            value,
            quantity=renamed(
                value.quantity,
                f"{value.quantity.id}_{suffix}",
                f"{value.quantity.name} of “{name}”",
            ),
        )
        for value, suffix, name in zip(values, "ab", names, strict=True)
    ]


def _side_by_side(comparison: Comparison, evaluations: Sequence[Evaluation], names: Names) -> Table:
    columns = [list(_metrics(evaluation)) for evaluation in evaluations]
    has_probabilities = not all(scores.not_probabilities for scores in comparison.scores)
    for column, scores in zip(columns, comparison.scores, strict=False):
        column += scores.values if has_probabilities else scores.ranking_values
    paired = {"accuracy": comparison.accuracy_difference}
    if comparison.scores:
        paired["roc_auc"] = comparison.auc_difference
    rows: list[list[Cell]] = [
        [a.name, *_told_apart([a, b], names), paired.get(a.quantity.id) or difference(a, b)]
        for a, b in zip(*columns, strict=True)
    ]
    return Table("", ["Measure", *names, "First minus second"], rows, intervals=True)


def _metrics(evaluation: Evaluation) -> Iterator[Value]:
    matrix = evaluation.matrix
    yield evaluation.overall("accuracy")
    if matrix.positive is None:
        yield from (evaluation.average("macro", metric) for metric in _AVERAGED)
        yield evaluation.average("weighted", "f1")
    else:
        positive = matrix.index(matrix.positive)
        yield from (evaluation.per_class(metric, positive) for metric in _OF_THE_POSITIVE)
    yield from map(evaluation.overall, _OF_THE_MATRIX)


def _paired(comparison: Comparison, names: Names, display: Display) -> Iterator[Block]:
    matrix, only_first, only_second = (
        comparison.matrices[0],
        comparison.only_first,
        comparison.only_second,
    )
    both = sum(matrix.diagonal) - only_first
    outcomes = {
        "Both": both,
        f"Only “{names[0]}”": only_first,
        f"Only “{names[1]}”": only_second,
        "Neither": matrix.total - both - only_first - only_second,
    }
    rows: list[list[Cell]] = [
        [who, Amount(count), Amount(Fraction(count) / matrix.total, Scale.RATE)]
        for who, count in outcomes.items()
    ]
    yield Table("Which model is right", ["Right", "Cases", "Share"], rows)
    tests = [comparison.accuracy_difference, comparison.mcnemar]
    if comparison.scores:
        tests += [comparison.auc_difference, comparison.delong]
    yield ValueList("First minus second", tests)
    if comparison.scores and comparison.auc_difference.number is not None:
        yield _roc_figure(comparison, names, display)


def _roc_figure(comparison: Comparison, names: Names, display: Display) -> Figure:
    models = [
        (f"{name}: AUC {display.value(scores.roc_auc)}", scores)
        for name, scores in zip(names, comparison.scores, strict=True)
    ]
    return Figure(
        "roc",
        "ROC curves",
        "Recall against the false positive rate at every threshold. "
        f"{models[0][0]}; {models[1][0]}.",
        lambda: roc_drawing([Curve(name, s.curves.roc) for name, s in models], None, display),
    )


def _methods(comparison: Comparison) -> str:
    sentences = [
        "Both models were run on the same cases; a metric’s difference is first minus second."
    ]
    if comparison.whole_cases:
        sentences.append(
            "Accuracies were compared by the exact two-sided McNemar test, with Tango’s score "
            "interval for their difference."
        )
        if comparison.scores:
            sentences.append("AUCs were compared, and given intervals, by DeLong’s method.")
    return " ".join(sentences)
