"""What the scores show beyond any one threshold."""

from collections.abc import Iterator
from fractions import Fraction

from pycore.analyses.scores import ScoreAnalysis
from pycore.analyses.scores.wording import score_text
from pycore.display import NOT_DEFINED, Display
from pycore.exact import Exact
from pycore.report.contents.score_figures import score_figures
from pycore.report.contents.wording import amount_heading
from pycore.report.deferred import Deferred
from pycore.report.model import Amount, Block, Cell, Paragraph, Section, Table, ValueList
from pycore.value import Scale, Value

_FLATTERY = (
    "If the threshold was picked on these same cases, it flatters the model; confirm it on others."
)


def scores_section(analysis: ScoreAnalysis, threshold: float | None, display: Display) -> Section:
    """`threshold` is marked on the curves; None is for scores that are not cut."""
    if analysis.per_class:
        return Section("scores", "Scores", list(_of_classes(analysis)))
    return Section("scores", "Scores", list(_of_one(analysis.at(threshold), display)))


def thresholds_section(analysis: ScoreAnalysis) -> Section | None:
    """The counts and rates at thresholds across the range. None with a score for each class."""
    if analysis.per_class or not analysis.ranks:
        return None
    return Section("thresholds", "Table of thresholds", Deferred(lambda: [_thresholds(analysis)]))


def scores_headline(analysis: ScoreAnalysis) -> list[Value]:
    """The cards of a report that has no matrix."""
    if analysis.not_probabilities:
        return analysis.ranking_values
    last = analysis.log_loss if analysis.per_class else analysis.calibration_slope
    return [*analysis.ranking_values, analysis.brier, last]


def scores_summary(analysis: ScoreAnalysis, display: Display) -> str:
    """The result in plain words, for a report that has no matrix."""
    auc = analysis.roc_auc
    if auc.number is None:
        return f"The AUC is not defined: {auc.reason}."
    interval = f" ({display.interval(auc)})" if auc.interval else ""
    end = "lower" if analysis.lower_is_positive else "higher"
    return (
        f"The AUC is {display.value(auc)}{interval}: that is the chance that a positive case has "
        f"a {end} score than a negative one. Choose a threshold to get a confusion matrix."
    )


def _overview(analysis: ScoreAnalysis) -> Iterator[Block]:
    tops = [value for value in analysis.top_accuracies if value.number is not None]
    title = "As a ranking" if tops else "Over all thresholds"
    yield ValueList(title, [*analysis.ranking_values, *tops])
    if reason := analysis.not_probabilities:
        yield Paragraph(f"There is no Brier score, log loss or calibration: {reason}.")
        return
    values = [analysis.brier, analysis.log_loss, *analysis.calibration_values]
    if analysis.threshold is not None and not analysis.per_class:
        values.append(analysis.net_benefit)
    yield ValueList("As probabilities", values)


def _of_classes(analysis: ScoreAnalysis) -> Iterator[Block]:
    labels = analysis.cases.labels
    columns = analysis.class_aucs, analysis.class_average_precisions
    rows: list[list[Cell]] = [
        [label, Amount(size), *values]
        for label, size, *values in zip(labels, analysis.class_sizes, *columns, strict=True)
    ]
    weighted = [analysis.average("weighted", values) for values in columns]
    rows.append(["Weighted average", "", *weighted])
    yield from _overview(analysis)
    headings = ["Class", amount_heading(analysis.cases), *(values[0].name for values in columns)]
    yield Table("Each class’s scores against the rest", headings, rows, intervals=True)


def _of_one(analysis: ScoreAnalysis, display: Display) -> Iterator[Block]:
    yield Paragraph(_reading(analysis))
    yield from _overview(analysis)
    yield from score_figures({analysis.cases.model.name: analysis}, display)
    if analysis.threshold is not None:
        yield Paragraph(_FLATTERY)


def _reading(analysis: ScoreAnalysis) -> str:
    name, threshold = f"“{analysis.cases.positive}”", analysis.threshold
    end, beyond = ("lower", "less") if analysis.lower_is_positive else ("higher", "more")
    if threshold is None:
        text = f"A {end} score stands for {name}."
        if analysis.cases.model.predicts:
            text += " The matrix comes from the predicted labels."
    else:
        text = f"A case is predicted {name} when its score is {score_text(threshold)} or {beyond}."
    if (auc := analysis.roc_auc.number) is not None and auc < 0.5:
        text += f" The AUC is below 0.5: check whether a {end} score stands for the other class."
    return text


def _thresholds(analysis: ScoreAnalysis) -> Table:
    sign = "≤" if analysis.lower_is_positive else "≥"
    rows = [_threshold_row(analysis, threshold, sign) for threshold in analysis.tabled_thresholds]
    columns = ["Score", "Recall", "Specificity", "Precision", "NPV", "TP", "FP", "FN", "TN"]
    return Table("If these scores were predicted positive", columns, rows)


def _threshold_row(analysis: ScoreAnalysis, threshold: float, sign: str) -> list[Cell]:
    tp, fp, fn, tn = counts = analysis.counts_at(threshold)
    rates = _rate(tp, fn), _rate(tn, fp), _rate(tp, fp), _rate(tn, fn)
    return [f"{sign} {score_text(threshold)}", *rates, *map(Amount, counts)]


def _rate(part: Exact, rest: Exact) -> Cell:
    return Amount(Fraction(part, part + rest), Scale.RATE) if part + rest else NOT_DEFINED
