"""Checks that a model's scores fit the classes, and says what they are scores of."""

import re
from array import array
from collections.abc import Mapping, Sequence
from itertools import compress
from math import isnan

from pycore.data.cases import Scores
from pycore.data.cells import number_in, value_of
from pycore.data.classes import Classes
from pycore.data.counting.families import members, splits
from pycore.data.questions import Answer, QuestionError
from pycore.errors import quoted
from pycore.wording import counted, listed
from pycore.work import STEP, Work, steps

# These turn a name to the other class: prob_not_fraud, or prob_negative among 0 and 1.
_NEGATIONS = frozenset({"negative", "neg", "no", "not", "non"})
# The number in prob_0 is a class, and that in model_0 or fold0 is not.
_BEFORE_A_CODE = r"(?i)(?:^|(?<![a-z])[py]|(?:pred|prob|score|logit|conf|class|label)[a-z]*)[\W_]*$"
# Scores that are not probabilities, whatever their range.
_LOG_ODDS = r"(?i)logit|log.?odds"
_MARGINS = r"(?i)decision|margin|distance"


class UnfitScoresError(QuestionError):
    """`reason` ends a sentence about the scores; `fix` is what to do if they are needed."""

    def __init__(
        self, scores: Scores, reason: str, fix: str, answers: Sequence[Answer] = ()
    ) -> None:
        shown = listed(scores.names)
        super().__init__(
            f"The scores in {shown} cannot be used, as {reason}. {fix}",
            field="positive" if answers else "scores",
            answers=answers,
        )
        self.note = (
            f"The scores in {shown} were not used, as {reason}. {fix * bool(answers)}".strip()
        )


def present(scores: Sequence[float]) -> Sequence[float]:
    return [score for score in scores if not isnan(score)] if isnan(sum(scores)) else scores


def are_probabilities(scores: Sequence[float]) -> bool:
    known = present(scores)
    return min(known, default=0) >= 0 and max(known, default=0) <= 1


def check_cells(scores: Scores, faults: Mapping[str, str]) -> None:
    for name, column in zip(scores.names, scores.columns, strict=True):
        if name in faults:
            raise UnfitScoresError(scores, "some cells are not numbers", faults[name])
        if all(map(isnan, column)):
            reason = "no row has both a class and a score"
            raise UnfitScoresError(scores, reason, "Choose another column.")


def by_class(scores: Scores, classes: Classes, notes: list[str] | None = None) -> Scores:
    """A family of columns, in the order of the classes.

    Where there are `notes` to say so, columns that are only numbered follow the sorted classes,
    as those of scikit-learn's predict_proba do.
    """
    found = members(scores.names, classes.name_of)
    named = list(map(classes.find, found))
    if notes is not None and None in named and found == list(map(str, range(len(classes.labels)))):
        named = [*sorted(classes.labels, key=lambda label: (number_in(label) or 0, label))]
        shown = listed(list(map(str, named)))
        notes.append(f"The columns of scores were taken as those of {shown}, in turn.")
    places = {label: place for place, label in enumerate(named)}
    if absent := [label for label in classes.labels if label not in places]:
        raise UnfitScoresError(
            scores,
            f"no column holds the scores of {listed(absent)}",
            "Name a column after each class, or choose a column of predictions.",
        )
    order = [places[label] for label in classes.labels]
    return Scores([scores.names[n] for n in order], [scores.columns[n] for n in order], True)


def of_positive(scores: Scores, positive: int) -> Scores:
    """Two probabilities that add up to 1 say no more than the positive class's does."""
    sums = present(list(map(sum, zip(*(column[:STEP] for column in scores.columns), strict=True))))
    if all(abs(total - 1) < 0.03 for total in sums) and all(map(are_probabilities, scores.columns)):
        return Scores([scores.names[positive]], [scores.columns[positive]])
    return scores


def largest(scores: Scores, notes: list[str]) -> Work[Sequence[int]]:
    """The class with the largest score."""
    predicted, ties = array("i"), 0
    for step, share in steps(len(scores.columns[0]), 4 * STEP // len(scores.columns) + 1):
        rows = list(zip(*(column[step] for column in scores.columns), strict=True))
        tops = list(map(max, rows))
        ties += len(rows) - list(map(tuple.count, rows, tops)).count(1)
        predicted.extend(map(tuple.index, rows, tops))
        yield share
    if ties:
        notes.append(
            f"The largest score is tied in {counted(ties, 'row')}; "
            "the tied class that comes first in the order of classes was taken."
        )
    return predicted


def named_class(name: str, classes: Classes) -> str | None:
    """The one of two classes that a lone score is named after, as prob_fraud is."""
    parts = [
        middle
        for before, middle, after in splits(name)
        if (before or after) and (not middle.isdecimal() or re.search(_BEFORE_A_CODE, before))
    ]
    named = next(filter(None, map(classes.find, parts)), None)
    words = set(map(value_of, parts)) - set(value_of(named or "").split())
    if not words.isdisjoint(_NEGATIONS) and (opposite := named or classes.positive(None)):
        return next(label for label in classes.labels if label != opposite)
    return named


def is_plain(name: str) -> bool:
    """Whether a score's name has no word that could be a class's or a model's."""
    return bool(
        re.fullmatch(r"(?i)(?:y|p|pred[a-z]*|prob[a-z]*|scores?|logits?|risk|[\W_])*", name)
    )


def threshold_of(scores: Scores) -> float | None:
    """Where the positive class, or each of a set of labels, becomes likely; if that is known."""
    name, may_be_cut = scores.names[0], all(map(are_probabilities, scores.columns))
    if scores.per_class and not may_be_cut:
        raise UnfitScoresError(scores, "they are not probabilities", "Give the predicted labels.")
    if re.search(_LOG_ODDS, name) and not scores.per_class:
        return 0.0
    return 0.5 if scores.per_class or (may_be_cut and not re.search(_MARGINS, name)) else None


def sides(scores: Scores, classes: Sequence[int], own: int) -> list[Sequence[float]]:
    """A lone score in the records of one of two classes, and in those of the other."""
    masks = (map(place.__eq__, classes) for place in (own, 1 - own))
    return [present(array("d", compress(scores.columns[0], mask))) for mask in masks]


def mean(scores: Sequence[float]) -> float:
    return sum(scores) / len(scores)


def which_positive(scores: Scores, reason: str, likely: Sequence[str]) -> UnfitScoresError:
    answers = [Answer(f"{quoted(label)} is positive", {"positive": label}) for label in likely]
    fix = f"Choose the positive class: {listed(likely, 'or')}."
    return UnfitScoresError(scores, reason, fix, answers)


def may_be_confidence(name: str, lowest: float, highest: float, *, is_unlikely: bool) -> bool:
    """A model's trust in its own one of two answers is never under a half.

    Nor is a probability in a few rows, so the name must say so or the caller find that unlikely.
    """
    is_upper_half = 0.5 <= lowest <= highest <= 1 or 50 <= lowest <= highest <= 100
    return is_upper_half and (is_unlikely or bool(re.search(r"(?i)conf|max|top", name)))


def check_follows(scores: Scores, predicted: Sequence[int], positive: int, label: str) -> None:
    """A score of the positive class is higher where that class was predicted."""
    positives, negatives = sides(scores, predicted, positive)
    if not negatives:
        return
    low, high = min(negatives), max(negatives)
    lowest, highest = min(positives, default=low), max(positives, default=high)
    overlap = not positives or high > lowest
    if may_be_confidence(
        scores.names[0], min(low, lowest), max(high, highest), is_unlikely=overlap
    ):
        reason = "they seem to be the confidence in whichever class was predicted"
    elif positives and mean(positives) <= mean(negatives):
        reason = f"they are no higher where {quoted(label)} was predicted"
    else:
        return
    raise UnfitScoresError(scores, reason, "Choose the column that scores the positive class.")
