"""`ConfusionMatrix.from_labels`, and the columns that it takes."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore import ConfusionMatrix, InputError
from pycore.data.columns import ColumnsSource
from pycore.matrix import CountedMatrix
from pycore.reading import Choices, reading_source
from pycore.work import finish
from tests.core.roles.helpers import cases, cells

count = ConfusionMatrix.from_labels


def from_arrays(columns, **said):
    return finish(reading_source(ColumnsSource(columns), Choices(**said))).data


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
    assert not count([1, 2, 5], [1, 2, 5]).ordered
    assert count([1, 2, 5], [1, 2, 5], order=range(1, 6)).ordered
    assert count([3, 2, 1], [1, 2, 3]).ordered
    declared = pd.Series(pd.Categorical(order, categories=order, ordered=True))
    for matrix in (count(order, order, order=order), count(declared, order)):
        assert (list(matrix.labels), matrix.ordered) == (order, True)


@pytest.mark.parametrize(
    "kind",
    [
        list,
        np.array,
        pd.Series,
        pa.array,
        iter,
        lambda v: np.array(v)[:, None],
        lambda v: [[n] for n in v],
    ],
)
def test_kinds_of_sequence(kind):
    matrix = count(kind([-1, 1, 1, -1, 1]), kind([-1, 1, -1, -1, 1]))
    assert (matrix.labels, matrix.counts) == (("-1", "1"), [[2, 0], [1, 2]])


@given(
    st.lists(st.tuples(*[st.sampled_from([-120, 3, 4, 127])] * 2)), st.sampled_from(["i1", "i8"])
)
def test_integer_arrays_are_counted_as_pairs_are(pairs, kind):
    pairs = [(3, 3), *pairs]
    matrix = count(*np.array(pairs, dtype=kind).T)
    assert cells(matrix.cases) == Counter((str(a), str(p)) for a, p in pairs)


def test_missing_values_are_no_class():
    matrix = count(["a", None, "b", "b", "b"], ["a", "a", float("nan"), pd.NA, "a"])
    assert (matrix.counts, matrix.origin.skipped) == ([[1, 0], [1, 0]], 3)
    arrow = count(pa.array(["a", None, "b"]), pa.chunked_array([["a", "b"], ["b"]]))
    assert (arrow.labels, arrow.origin.skipped) == (("a", "b"), 1)
    many = np.where(np.arange(40_000) % 2, np.nan, 1)
    assert count(many, many).origin.skipped == 20_000


def test_doubtful_labels_name_the_keyword_that_settles_them():
    with pytest.raises(InputError, match=r"exclude=\['-100'\]"):
        count([0, 1, -100], [0, 1, 1])
    assert count([0, 1, -100], [0, 1, 1], exclude=[-100]).total == 2
    assert count([0, 1, -100], [0, 1, 1], keep=[-100]).size == 3
    assert count(["NA", "EU"], ["NA", "NA"]).labels == ("EU", "NA")


def test_weights_add_up_exactly():
    matrix = count([0, 0, 1], [0, 0, 1], weights=np.array([0.1, 0.2, 2]))
    assert (matrix.diagonal, matrix.weighted) == ((Fraction(3, 10), 2), True)
    late = count([0] * 40_000 + [1], [0] * 40_000 + [1], weights=[0.5] * 40_000 + [1e-7])
    assert late.diagonal == (20_000, Fraction(1, 10**7))


@pytest.mark.parametrize(
    ("actual", "predicted", "words"),
    [
        (np.array([0, 1]), np.array([0]), "differ in length"),
        (np.eye(2), np.eye(2), "arg-max"),
        ([[0, 1], [1, 0]], [[0, 1], [0, 1]], "arg-max"),
        (pd.Series([0, 1], index=[1, 0]), pd.Series([0, 1]), "different indexes"),
        ("ab", "ab", "must be a list"),
        (3, None, "must be a list"),
        (np.zeros((2, 2, 2)), [0, 1], "one value, or one row"),
        ([], [], "no cases"),
    ],
)
def test_bad_arguments(actual, predicted, words):
    with pytest.raises(InputError, match=words):
        count(actual, predicted)


def test_a_table_of_probabilities_follows_the_sorted_classes():
    columns = {
        "y": ["dog", "cat", "fox"],
        "p": np.array([[0, 1.0, 0], [0.6, 0.4, 0], [0.9, 0, 0.1]]),
    }
    found = from_arrays(columns, actual="y", scores=["p"])
    assert cells(found) == {("dog", "dog"): 1, ("cat", "cat"): 1, ("fox", "cat"): 1}


def test_tables_of_flags_are_sets_of_labels():
    columns = {"y": np.array([[1, 1, 0], [0, 0, 0]]), "m": np.array([[1, 0, 0], [0, 0, 1]])}
    found = from_arrays(columns, actual="y", models=["m"])
    assert set(zip(found.actual, found.model.predicted, strict=True)) == {(3, 1), (0, 4)}


def test_a_thousand_labels_with_a_feature_beside_them():
    flags = np.eye(1000, dtype=int)[:40] + np.eye(1000, dtype=int)[500:540]
    found = from_arrays({"y": flags, "m": flags, "age": range(40)}, actual="y", models=["m"])
    assert (len(found.labels), found.actual[3]) == (1000, 2**3 + 2**503)


def test_replace_keeps_the_cases_and_a_score_only_for_its_class():
    matrix = CountedMatrix(cases("patient,y_true,y_score a,1,0.9 a,0,0.6 b,0,0.1"))
    renamed, other = matrix.replace(ordered=False), matrix.replace(positive="0")
    assert renamed.cases.model.scores
    assert (other.cases.model.scores, other.counts) == (None, [[1, 1], [0, 1]])
    assert other.cases.design.clusters
