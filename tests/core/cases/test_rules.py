from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from pycore import ConfusionMatrix, InputError
from pycore.reading.model import ChoiceNeededError
from tests.core.cases.helpers import cells, notes, read

count = ConfusionMatrix.from_labels


def table(rows, **choices):
    return read(rows.replace(" ", "\n"), **choices)


def test_positive_class_is_not_the_first_seen():
    matrix = count([1, 1, 1, 1, 0, 0], [1, 0, 0, 0, 0, 0])
    assert (matrix.positive, matrix.counts) == ("1", [[2, 0], [3, 1]])


def test_order_set_by_hand_moves_the_counts():
    actual = ["low", "low", "mid", "mid", "high", "high"]
    predicted = ["low", "mid", "mid", "high", "high", "mid"]
    matrix = count(actual, predicted, order=["low", "mid", "high"])
    assert matrix.counts == [[1, 1, 0], [0, 1, 1], [0, 1, 1]]


def test_a_lone_class_makes_a_two_by_two():
    matrix = count([0, 0], [0, 0])
    assert (matrix.positive, matrix.counts) == ("1", [[2, 0], [0, 0]])


def test_order_comes_from_the_user_or_from_consecutive_numbers():
    order = ["low", "mid", "high"]
    assert not count(order, order).ordered
    assert not count([1, 2, 10], [1, 2, 10]).ordered
    assert count([3, 2, 1], [1, 2, 3]).ordered
    declared = pd.Series(pd.Categorical(order, categories=order, ordered=True))
    for matrix in (count(order, order, order=order), count(declared, order)):
        assert (list(matrix.labels), matrix.ordered) == (order, True)


@pytest.mark.parametrize(
    ("rows", "labels", "note"),
    [
        ("0,0.0 1,1.0", ("0", "1"), "one class"),
        ("True,1 False,0", ("False", "True"), "one class"),
        ("Cat,cat Dog,dog", ("Cat", "Dog"), "one class"),
        ("A,a a,a", ("A", "a"), "separate classes"),
        ("1.1,1.1 1.10,1.10", ("1.1", "1.10"), "separate classes"),
        ("é,e\u0301 b,b b,", ("b", "é"), "empty label"),
        ("0,0 1,1 NA,1 1,1", ("0", "1"), "4 rows: 3 used, 1 left out"),
        ("0,0 0,0", ("0", "1"), "“1” was added"),
    ],
)
def test_spellings(rows, labels, note):
    reading = table("actual,predicted " + rows)
    assert reading.matrix.labels == labels
    assert note in notes(reading)


@pytest.mark.parametrize("kind", [list, np.array, pd.Series, iter, lambda v: np.array(v)[:, None]])
def test_kinds_of_sequence(kind):
    matrix = count(kind([-1, 1, 1, -1, 1]), kind([-1, 1, -1, -1, 1]))
    assert (matrix.labels, matrix.counts) == (("-1", "1"), [[2, 0], [1, 2]])


def test_missing_values_in_sequences():
    matrix = count(["a", None, "b", "b", "b"], ["a", "a", float("nan"), pd.NA, "a"])
    assert (matrix.counts, matrix.origin.skipped) == ([[1, 0], [1, 0]], 3)


def test_sequences_with_weights_or_faults():
    matrix = count([0, 0, 1], [0, 0, 1], weights=np.array([0.1, 0.2, 2]))
    assert (matrix.diagonal, matrix.weighted) == ((Fraction(3, 10), 2), True)
    with pytest.raises(InputError, match="differ in length"):
        count(np.array([0, 1]), np.array([0]))
    with pytest.raises(InputError, match="arg-max"):
        count(np.eye(2), np.eye(2))


@pytest.mark.parametrize(
    ("rows", "choices", "total", "weighted"),
    [
        ("actual,predicted,Freq a,a,5 b,a,2", {}, 7, False),
        ("actual;predicted;count a;a;1.234 b;a;12", {}, 1246, False),
        ("actual,predicted,n a,a,5 b,b,2 a,Sum,5 b,Sum,2 Sum,a,5 Sum,b,2 Sum,Sum,7", {}, 7, False),
        ("actual,predicted None,None Partial,None Total,Total", {}, 3, False),
        ("actual,predicted,n a,a,5 b,a,2 a,a,1", {}, 3, False),
        ("actual,predicted,n a,a,5 b,a,2 a,a,1", {"weight": "N"}, 8, False),
        ("actual,predicted,weight a,a,70 b,a,80", {}, 2, False),
        ("actual,predicted,weight a,a,70 b,a,80", {"weight": "weight"}, 150, True),
        ("actual;predicted;sample_weight a;a;1,250 b;a;0,75 b;b;", {}, 2, True),
        ("actual,predicted,sample_weight a,a,3 b,a,4", {"weight": ""}, 2, False),
    ],
)
def test_weights(rows, choices, total, weighted):
    matrix = table(rows, **choices).matrix
    assert (matrix.total, matrix.weighted) == (total, weighted)


def test_unused_weight_is_offered():
    assert "“weight” was not used" in notes(table("actual,predicted,weight a,a,70 b,a,80"))


@pytest.mark.parametrize(
    ("rows", "choices", "field"),
    [
        ("biopsy,mri no,yes yes,yes no,no", {}, "actual"),
        ("y_true,svm,forest 0,0,1 1,1,1", {}, "predicted"),
        ("actual,predicted a,0 b,1", {}, "predicted"),
        ("actual,predicted a,a b,b", {"actual": "truth"}, "actual"),
        ("actual,predicted a,a b,b", {"order": ["a"]}, "order"),
        ("actual,predicted a,a b,b", {"threshold": 0.3}, "score"),
        ("actual,score a,0.2 b,0.7", {}, "positive"),
        ("actual,score 0,12 1,30", {}, "threshold"),
        ("actual,score 0,0.1 1,inf", {"score": "score"}, "score"),
        ("actual,prob_0 0,0.9 1,0.2", {"positive": "1"}, "positive"),
        ("actual,predicted,sample_weight a,a,-1 b,b,1", {}, "weight"),
        ("actual,predicted,sample_weight a,a,1e999999999 b,b,1", {}, "weight"),
        ("a,a,5 a,b,2 b,b,7", {}, "weight"),
    ],
)
def test_choice_is_asked_for(rows, choices, field):
    with pytest.raises(ChoiceNeededError) as refusal:
        table(rows, **choices)
    assert refusal.value.field == field


@pytest.mark.parametrize("rows", [100, 20_000])
def test_ids_are_not_classes(rows):
    with pytest.raises(ChoiceNeededError, match="Column “id”"):
        read("id,y_pred\n" + "".join(f"{n},{n % 2}\n" for n in range(rows)), actual="id")


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("y_true,y_pred,score 0,0,0.9 1,1,0.95 1,0,0.6 0,1,0.7", "confidence"),
        ("y_true,y_pred,score 0,0,0.9 1,1,0.1 1,0,0.6 0,1,0.2", "no higher"),
        ("y_true,y_pred,score a,a,0.1 b,b,0.9 b,a,0.2 a,b,0.7", "positive class"),
        ("y_true,y_pred,score 0,0,low 1,1,high 1,0,low 0,1,high", "not numbers"),
    ],
)
def test_unfit_guessed_score_is_left_out(rows, reason):
    reading = table(rows)
    assert (reading.matrix.counts, reading.matrix.origin.scores) == ([[1, 1], [1, 1]], None)
    assert reason in notes(reading)


def test_threshold_overrides_the_predicted_column():
    rows = "y_true;y_pred;y_score 0;0;0,1 0;0;0,3 1;1;0,8 1;1;"
    plain, moved = table(rows).matrix, table(rows, threshold=0.3).matrix
    assert (plain.counts, plain.origin.scores.threshold) == ([[2, 0], [0, 2]], None)
    assert (moved.counts, moved.origin.skipped) == ([[1, 1], [0, 1]], 1)


def test_two_class_columns_are_one_score():
    scores = table("truth,.pred_yes,.pred_no yes,0.8,0.2 no,0.4,0.6").matrix.origin.scores
    assert (scores.columns, scores.per_class, scores.threshold) == ((".pred_yes",), False, 0.5)


def test_largest_score_wins_and_ties_go_to_the_first_class():
    reading = table("actual,p_c,p_b,p_a a,0.1,0.2,0.7 b,0.4,0.4,0.2 b,0.8,0.1,0.1")
    assert cells(reading) == {("a", "a"): 1, ("b", "b"): 1, ("b", "c"): 1}
    assert "tied in 1 row" in notes(reading)


def test_two_models():
    rows = "y,pred_a,pred_b,score_a,score_b 1,1,0,0.9,0.2 0,0,0,0.1,0.3 0,1,,0.7,0.4"
    reading = table(rows)
    assert (reading.paired, reading.matrix.origin.skipped) == ({(1, 1, 0): 1, (0, 0, 0): 1}, 1)
    swapped = table(rows, predicted="pred_b", predicted_b="pred_a")
    assert swapped.matrix.origin.scores.columns == ("score_b", "score_a")
    by_scores = table("y,score_a,score_b 1,0.9,0.2 0,0.1,0.6")
    assert by_scores.paired == {(1, 1, 0): 1, (0, 0, 1): 1}
