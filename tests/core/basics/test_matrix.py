from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given

from pycore import ConfusionMatrix, InputError
from tests.core.metrics.strategies import matrices

THREE = ConfusionMatrix([[5, 1, 0], [2, 7, 3], [0, 4, 9]], "abc")


def test_margins_and_one_against_the_rest():
    assert (THREE.row_totals, THREE.column_totals, THREE.total) == ((6, 12, 13), (7, 12, 12), 31)
    assert THREE.one_vs_rest(1) == (7, 5, 5, 14)


@pytest.mark.parametrize(
    "convert",
    [
        np.array,
        lambda rows: np.array(rows, dtype=float),
        lambda rows: map(tuple, rows),
    ],
)
def test_arrays_and_iterators_give_the_same_matrix(convert):
    assert ConfusionMatrix(convert(THREE.counts), "abc") == THREE


def test_numpy_integers_do_not_overflow():
    assert ConfusionMatrix(np.full((4, 4), 10**18)).total == 16 * 10**18


@pytest.mark.parametrize(
    ("counts", "complaint"),
    [
        ([[1, 2], [3]], "square"),
        ([[1, 2, 3], [4, 5, 6]], "square"),
        ([[1]], "two classes"),
        ([], "two classes"),
        ([[0, 0], [0, 0]], "All counts are zero"),
        ([[1, -2], [3, 4]], "Row 1.*negative"),
        ([[1, 2], ["x", 4]], "Row 2.*not a number"),
        ([[1, float("nan")], [3, 4]], "not a number"),
        ([[1, None], [3, 4]], "not a number"),
        ([[10**18 + 1, 0], [0, 1]], "at most"),
        ([1, 2], "list of counts"),
        ([{0: 1}, {2: 1}], "keys of row 2"),
        ([{}] * 5001, "5,000"),
    ],
)
def test_bad_counts_are_refused(counts, complaint):
    with pytest.raises(InputError, match=complaint):
        ConfusionMatrix(counts)


def test_it_cannot_be_changed():
    with pytest.raises(AttributeError, match="replace"):
        THREE.labels = ("x", "y", "z")


def test_the_positive_class():
    counts = [[1, 2], [3, 4]]
    assert ConfusionMatrix(counts, [0, 1]).positive == "1"
    assert ConfusionMatrix(counts, [0, 1], positive=0).transposed().positive == "0"
    assert ConfusionMatrix(counts).positive is None
    with pytest.raises(InputError, match="no class “z”"):
        ConfusionMatrix(counts, positive="z")
    with pytest.raises(InputError, match="exactly two"):
        THREE.replace(positive="a")


@given(matrices)
def test_transposing_swaps_the_margins(matrix):
    assert matrix.transposed().row_totals == matrix.column_totals
    assert matrix.transposed().transposed() == matrix


def test_reordering_moves_rows_and_columns_together():
    reordered = THREE.replace(ordered=False).reordered("cab")
    assert (reordered.counts, reordered.ordered) == ([[9, 0, 4], [0, 5, 1], [3, 2, 7]], True)
    with pytest.raises(InputError, match="each of the 3 classes once"):
        THREE.reordered("aab")


def test_merging_keeps_every_case_and_an_order_only_for_neighbours():
    merged = THREE.merged("ac", "outer")
    assert (merged.labels, merged.counts) == (("outer", "b"), [[14, 5], [5, 7]])
    assert not merged.ordered
    assert THREE.merged("ab", "low").ordered
    with pytest.raises(InputError, match="Leave one out"):
        THREE.merged("abc", "all")


def test_shares_are_recognised_and_can_be_given_class_sizes():
    shares = ConfusionMatrix([[0.9, 0.1], [0.25, 0.75]])
    assert shares.row_normalised
    assert not shares.whole_cases
    sized = shares.with_class_sizes([10, 30])
    assert sized.counts == [[9, 1], [Fraction(15, 2), Fraction(45, 2)]]
    assert not sized.row_normalised
    assert not ConfusionMatrix([[90, 10], [25, 75]]).row_normalised
