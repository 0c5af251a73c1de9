"""How many cases there are of each kind, and what shares they make."""

from math import inf

from pycore.formula import Named, total
from pycore.formula.terms import (
    DIAGONAL,
    FN,
    FP,
    NEGATIVES,
    POSITIVES,
    PREDICTED,
    REJECTED,
    TN,
    TP,
    K,
    N,
)
from pycore.metrics.family import Family
from pycore.value import Scale

family = Family("Counts and shares", "By definition")

CORRECT = Named("correct", "Correct cases", total(DIAGONAL))

family.count(
    "total",
    "Total",
    N,
    "The number of cases, or the sum of their weights.",
    also=("sample size", "population"),
    keywords=("POP", "N"),
)
errors = family.count(
    "errors",
    "Misclassified cases",
    N - CORRECT,
    "The number of cases that were put in a wrong class.",
    also=("zero-one loss", "errors"),
    short="Errors",
    symbol="errors",
    better="lower",
)
family.count(
    "mean_class_size",
    "Mean class size",
    N / K,
    "The number of cases that each class would have if all were equally common.",
    keywords=("RR", "global performance index"),
)

family.count(
    "tp",
    "True positives",
    TP,
    "Cases of the class that were predicted as it.",
    also=("hits",),
    short="TP",
    better="higher",
)
family.count(
    "fp",
    "False positives",
    FP,
    "Cases of other classes that were predicted as this one.",
    also=("false alarms", "type I errors"),
    short="FP",
    better="lower",
)
family.count(
    "fn",
    "False negatives",
    FN,
    "Cases of the class that were predicted as another.",
    also=("misses", "type II errors"),
    short="FN",
    better="lower",
)
family.count(
    "tn",
    "True negatives",
    TN,
    "Cases of other classes that were not predicted as this one.",
    also=("correct rejections",),
    short="TN",
    better="higher",
)
family.count(
    "support",
    "Support",
    POSITIVES,
    "The number of cases that are actually of the class.",
    also=("actual positives", "condition positive", "class size"),
    keywords=("P",),
    symbol="support",
)
predicted = family.count(
    "predicted",
    "Predicted positives",
    PREDICTED,
    "The number of cases that were predicted as the class.",
    also=("test outcome positive",),
    keywords=("TOP",),
    short="Predicted",
    symbol="predicted",
)
family.count(
    "actual_negatives",
    "Actual negatives",
    NEGATIVES,
    "The number of cases that are actually of another class.",
    also=("condition negative",),
    keywords=("N",),
)
family.count(
    "predicted_negatives",
    "Predicted negatives",
    REJECTED,
    "The number of cases that were predicted as another class.",
    also=("test outcome negative",),
    keywords=("TON",),
)
family.count(
    "errors",
    "Errors",
    FP + FN,
    "The number of errors that involve the class, either way.",
    also=("Hamming distance",),
    keywords=("HD",),
    better="lower",
)
family.metric(
    "predicted_minus_actual",
    "Predicted minus actual",
    FP - FN,
    "How many more times the class was predicted than it occurs.",
    scale=Scale.COUNT,
    range=(-inf, inf),
    keywords=("AM", "automatic/manual"),
)
prevalence = family.proportion(
    "prevalence",
    "Prevalence",
    POSITIVES / N,
    "The share of the cases that are actually of the class.",
    also=("base rate", "true prevalence", "pre-test probability"),
    keywords=("PRE", "PR", "positive rate"),
    symbol="prevalence",
)
family.proportion(
    "detection_prevalence",
    "Detection prevalence",
    PREDICTED / N,
    "The share of the cases that were predicted as the class.",
    also=("apparent prevalence", "proportion ruled in", "selection rate"),
    keywords=("TOPR",),
)
family.proportion(
    "detection_rate",
    "Detection rate",
    TP / N,
    "The share of all the cases that are true positives.",
)
family.proportion(
    "proportion_ruled_out",
    "Proportion ruled out",
    REJECTED / N,
    "The share of the cases that were predicted as another class.",
    short="Ruled out",
)
