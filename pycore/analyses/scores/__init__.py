"""Scores and thresholds."""

from weakref import WeakValueDictionary, finalize

from pycore.analyses.scores.analysis import ScoreAnalysis
from pycore.analyses.scores.cases import preparing
from pycore.analyses.scores.measures import Measures, measuring_classes, measuring_column
from pycore.errors import InputError
from pycore.matrix import ConfusionMatrix
from pycore.settings import Settings
from pycore.work import Work, between, finish

__all__ = ["ScoreAnalysis", "analyse_scores", "analysing_scores"]

# The same scores come with many matrices, one for each threshold, and are measured only once.
_MEASURED: WeakValueDictionary[tuple[object, ...], Measures] = WeakValueDictionary()


def analyse_scores(matrix: ConfusionMatrix, settings: Settings) -> ScoreAnalysis:
    return finish(analysing_scores(matrix, settings))


def analysing_scores(
    matrix: ConfusionMatrix, settings: Settings, *, column: int = 0
) -> Work[ScoreAnalysis]:
    """`column` picks a model, where the table holds two."""
    table = matrix.origin.scores
    if table is None:
        raise InputError("These cases have no scores. Choose a column of scores.", field="score")
    if not table.per_class and matrix.positive is None:
        raise InputError("Choose the class that a high score stands for.", field="positive")
    # Measures hold on to their table, so no other object can take these ids while they last.
    key = id(table.by_class), id(table.weights), table.per_class or matrix.positive, column
    if (measures := _MEASURED.get(key)) is None:
        cases = yield from between(0, 0.1, preparing(table))
        work = (
            measuring_classes(cases, table.columns)
            if table.per_class
            else measuring_column(cases, str(matrix.positive), column)
        )
        measures = _MEASURED[key] = yield from between(0.1, 1, work)
        # Keeps the measures for just as long as the matrix is in use.
        finalize(matrix, id, measures)
    return ScoreAnalysis(matrix, measures, settings)
