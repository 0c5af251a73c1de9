"""The metrics of scores, as formulas over the sums that were taken from the cases."""

from functools import partial
from math import inf

from pycore.formula import Symbol
from pycore.metrics.metric import Metric
from pycore.value import Scale

POSITIVES = Symbol("P", "the number of positive cases", zero="no case is actually positive")
NEGATIVES = Symbol("N", "the number of negative cases", zero="no case is actually negative")
CASES = Symbol("n", "the number of cases")
HIGHER = Symbol(
    "H", "the number of pairs of a positive and a negative case in which the positive scores higher"
)
TIED = Symbol("T", "the number of such pairs whose scores are equal")
PRECISIONS = Symbol(
    "S",
    "the sum, over the positive cases, of the precision with the threshold at that case’s score",
)
SQUARED_ERRORS = Symbol(
    "E",
    "the sum of the squared gaps between each probability and the outcome, "
    "which is 1 for a case of that class and 0 for any other",
)
SURPRISE = Symbol("L", "the sum of −ln p, where p is the probability given to a case’s own class")
SUM = Symbol("S", "the sum over the classes, each times its number of cases if weighted")
DIVISOR = Symbol(
    "D",
    "the number of those classes or, if weighted, of their cases",
    zero="it is not defined for any class",
)

_metric = partial(Metric, scale=Scale.PLAIN, range=(0, 1), group="Scores")

ROC_AUC = _metric(
    "roc_auc",
    "ROC AUC",
    (HIGHER + TIED / 2) / (POSITIVES * NEGATIVES),
    meaning="The chance that a positive case outscores a negative one; 0.5 is guessing.",
    also=("area under the ROC curve", "c-statistic"),
    short="AUC",
    source="Hanley and McNeil 1982",
    better="higher",
)
AVERAGE_PRECISION = _metric(
    "average_precision",
    "Average precision",
    PRECISIONS / POSITIVES,
    meaning="The area under the precision-recall curve’s steps; guessing gives the prevalence.",
    also=("PR AUC",),
    symbol="AP",
    source="As in scikit-learn",
    better="higher",
)
BRIER = _metric(
    "brier",
    "Brier score",
    SQUARED_ERRORS / CASES,
    meaning="The mean squared error of the probabilities; lower is closer.",
    source="Brier 1950",
    better="lower",
)
# Summed over three classes or more, the error of a case can reach 2.
BRIER_OF_CLASSES = _metric(
    BRIER.id,
    BRIER.name,
    BRIER.expression,
    meaning="The mean squared error of the probabilities, summed over the classes.",
    range=(0, 2),
    source=BRIER.source,
    better="lower",
)
LOG_LOSS = _metric(
    "log_loss",
    "Log loss",
    SURPRISE / CASES,
    meaning="The mean surprise at the actual class, in nats; confident mistakes weigh most.",
    also=("cross-entropy",),
    range=(0, inf),
    source="As in scikit-learn",
    better="lower",
)
MEAN = _metric(
    "mean",
    "Average",
    SUM / DIVISOR,
    meaning="The mean over the classes for which the metric is defined.",
    source="As in scikit-learn",
)
