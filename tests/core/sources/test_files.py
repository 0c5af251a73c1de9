"""The sample files, and the one decision between a matrix and cases."""

import numpy as np
import pandas as pd
import pytest

from pycore.data.questions import QuestionError
from tests.core.sources.helpers import CASES, INPUTS, read

REFUSED = ("refuse/ambiguous-columns.csv", "refuse/continuous-predictions.csv")


def table_of(content):
    try:
        return read(content).source
    except ValueError as refusal:
        return getattr(refusal, "source", None)


@pytest.mark.parametrize("name", sorted({case["file"] for case in CASES}))
def test_cases_are_told_from_matrices(name):
    has_cases = name.startswith(("labels/", "scores/")) or name in REFUSED
    assert (table_of((INPUTS / name).read_bytes()) is not None) == has_cases


@pytest.mark.parametrize("name", REFUSED)
def test_a_question_keeps_the_table_for_a_preview(name):
    with pytest.raises(QuestionError) as question:
        read((INPUTS / name).read_bytes())
    assert len(question.value.source.columns[0].sample) >= 30


@pytest.mark.parametrize("copies", [1, 100, 30_000])
@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("label,prediction", "0,LABEL_0\n1,LABEL_1\n1,LABEL_0\n0,LABEL_0\n"),
        ("age,Purchase,prediction_label", "30,1,1\n40,0,0\n31,0,0\n"),
        ("truth,estimate", "FALSE,TRUE\nFALSE,TRUE\n"),
        ("y_true,y_pred", "1,0\n0,1\n"),
        ("x,y_true,y_pred", "1,1,0\n2,0,1\n3,2,2\n"),
        ("item,human_1,human_2,judge", "1,3,3,4\n2,5,4,5\n3,1,1,1\n4,2,3,2\n5,4,4,4\n6,2,2,3\n"),
        ("anna,ben", "1,2\n2,2\n1,1\n"),
    ],
)
def test_cases_are_cases_at_any_size(header, rows, copies):
    assert table_of(f"{header}\n{rows * copies}") is not None


@pytest.mark.parametrize(
    "text",
    [
        "1 0\n0 1",
        "5 0 0 0\n0 5 0 0",
        "[[1, 0, 0], [0, 1, 0], [0, 1, 1]]",
        "56,11\n1,88\n3,4",
        "1,2,3\n3,1,0\n0,2,1\n1,0,3",
        "Actual,Predicted yes,Predicted no\nyes,5,1\nno,1,5",
        "Actual,Predicted 0,Predicted 1\n0,1,0\n1,0,1",
        "Actual,Predicted,\n,cat,dog\ncat,5,1\ndog,2,7",
        "Actual,Predicted,\n,0,1\n0,5,1\n1,2,7",
        ",,Predicted,\n,,cat,dog\nActual,cat,5,1\n,dog,2,7",
        '{"labels": ["a", "b"], "counts": [[1, 2], [3, 4]]}',
        '[{"actual": "a", "a": 5, "b": 1}, {"actual": "b", "a": 0, "b": 3}]',
        "\n".join(",".join("9" if r == c else "0" for c in range(300)) for r in range(100)),
    ],
    ids=lambda text: text[:30],
)
def test_matrices_are_not_cases(text):
    assert table_of(text) is None


@pytest.mark.parametrize("axes", [("True label", "Predicted label"), ("Actual class", "Map class")])
@pytest.mark.parametrize("counts", [[[74, 23], [23, 80]], [[76, 0], [0, 77]]], ids=str)
def test_a_printed_crosstab_whose_titles_have_two_words(axes, counts):
    columns, rows = (pd.Index([0, 1], name=axis) for axis in axes)
    assert read(str(pd.DataFrame(counts, rows, columns))).data.counts == counts


def test_a_wrapped_array_is_no_table_of_cases():
    matrix = 30 * np.eye(80, dtype=int) + np.random.default_rng(0).binomial(1, 0.1, (80, 80))
    with np.printoptions(threshold=10_000):
        assert read(repr(matrix)).data.counts == matrix.tolist()
