"""The whole Report of one confusion matrix."""

from collections.abc import Callable, Iterator

from pycore.display import Display
from pycore.evaluation import Evaluation
from pycore.matrix import ConfusionMatrix
from pycore.report.contents import binary, catalogue, multiclass
from pycore.report.contents.shared import part_sections, report_of
from pycore.report.contents.wording import by_weight, of_amounts
from pycore.report.deferred import Deferred
from pycore.report.model import Report, Section
from pycore.results import Results
from pycore.terms import DIAGNOSTIC
from pycore.value import Value
from pycore.wording import listed

DIRECTION = "Shown with actual classes in rows and predictions in columns, however it was given."
_BY_COUNT = "The key results are by area; the tables outside Map accuracy count samples."


def positive_index(matrix: ConfusionMatrix) -> int | None:
    return None if matrix.positive is None else matrix.index(matrix.positive)


def headline(evaluation: Evaluation) -> list[Value]:
    if (positive := positive_index(evaluation.matrix)) is None:
        return multiclass.multiclass_headline(evaluation)
    return binary.binary_headline(evaluation, positive)


def key_results(results: Results) -> list[Value]:
    """The best estimates: by area for a map, and the AUC first where there are only scores."""
    if results.map_accuracy and not results.map_accuracy.unsampled:
        from pycore.report.contents.map_accuracy import map_headline

        return map_headline(results.map_accuracy)
    values = headline(results.evaluation)
    if results.saved:
        return results.saved.headline(values)
    if not results.scores:
        return values
    auc = results.scores.roc_auc
    leads = results.threshold is not None and results.display.terms != DIAGNOSTIC
    return [auc, *values] if leads else [*values, auc]


def summary(results: Results, display: Display) -> str:
    evaluation, by_area = results.evaluation, results.map_accuracy
    if raters := results.origin.raters:
        matrix = evaluation.matrix
        agreed, total = map(display.count, (sum(matrix.diagonal), matrix.total))
        items = total if by_weight(matrix) else f"{total} items"
        sentence = f"{listed(raters)} agree on {agreed} of the {items} that both rated."
        return of_amounts(sentence, matrix)
    if by_area:
        from pycore.report.contents.map_accuracy import map_summary

        is_mixed = by_area.by_class and not by_area.unsampled
        return f"{map_summary(by_area, display)} {_BY_COUNT * is_mixed}".strip()
    if (positive := positive_index(evaluation.matrix)) is None:
        return multiclass.multiclass_summary(evaluation, display)
    return binary.binary_summary(evaluation, positive, display)


def main_section(evaluation: Evaluation) -> Section:
    if (positive := positive_index(evaluation.matrix)) is None:
        return multiclass.overall_section(evaluation)
    return binary.binary_section(evaluation, positive)


def matrix_report(results: Results, display: Display) -> Report:
    matrix = results.matrix
    is_binary = matrix.positive is not None
    return report_of(
        results,
        display,
        id="binary" if is_binary else "multiclass",
        title="Binary confusion matrix" if is_binary else "Confusion matrix",
        inputs=[
            ("Direction", DIRECTION),
            ("Positive class", matrix.positive or "None; each class is set against the rest."),
        ],
        summary=summary(results, display),
        headline=key_results(results),
        sections=[
            *_by_area(results, display),
            *_usual_sections(results, display),
            *part_sections(results, display),
            *_analyses(results, display),
            *_catalogue(results.evaluation),
        ],
        notes=list(_left_out(matrix)),
        matrix=matrix,
    )


def _later(id: str, title: str, make: Callable[[], Section]) -> Section:
    """The page has its own form of these sections, and never reads them."""
    return Section(id, title, Deferred(lambda: make().blocks))


def _usual_sections(results: Results, display: Display) -> Iterator[Section]:
    from pycore.report.figures.heatmap import heatmap

    evaluation, matrix = results.evaluation, results.matrix
    yield main_section(evaluation)
    yield Section("heatmap", "Heatmap", [heatmap(matrix, results.options.shading, display)])
    if matrix.size > 2:
        yield _later("confused", "Most confused", lambda: multiclass.confused_section(matrix))
    if matrix.positive is None:
        columns = results.options.columns
        yield _later("classes", "By class", lambda: multiclass.classes_section(evaluation, columns))


def _analyses(results: Results, display: Display) -> Iterator[Section]:
    evaluation, prevalence = results.evaluation, results.options.prevalence
    if prevalence is not None and (positive := positive_index(results.matrix)) is not None:
        from pycore.report.contents.clinical import prevalence_section

        yield prevalence_section(evaluation, positive, prevalence, display)
    if results.scores:
        from pycore.report.contents.scores import scores_section, thresholds_section

        yield scores_section(results.scores, results.threshold, display)
        yield from filter(None, [thresholds_section(results.scores)])


def _by_area(results: Results, display: Display) -> Iterator[Section]:
    """It comes first, since the key results are taken from it."""
    if results.map_accuracy:
        from pycore.report.contents.map_accuracy import map_section

        yield map_section(results.map_accuracy, display)


def _catalogue(evaluation: Evaluation) -> Iterator[Section]:
    matrix = evaluation.matrix
    yield _later(
        "all-overall",
        "All metrics of the whole matrix",
        lambda: catalogue.overall_catalogue(evaluation),
    )
    if (positive := positive_index(matrix)) is not None:
        title = f"All metrics of “{matrix.positive}”"
        yield _later("all-class", title, lambda: catalogue.class_catalogue(evaluation, positive))
    elif matrix.size <= catalogue.MOST_CLASSES_IN_FULL:
        title = "All metrics by class"
        yield _later("all-classes", title, lambda: catalogue.every_class_catalogue(evaluation))


def _left_out(matrix: ConfusionMatrix) -> Iterator[str]:
    if matrix.size > catalogue.MOST_CLASSES_IN_FULL:
        yield "With this many classes, only the JSON export has every metric of every class."
