from io import BytesIO

import pytest

import pycore
from pycore.analyses import samples
from pycore.analyses.comparison import Comparison
from pycore.analyses.scores import analyse_scores
from pycore.reading import Choices, read_file
from pycore.settings import Settings


def read(text):
    return pycore.read(BytesIO(text.encode()))


@pytest.mark.parametrize(
    ("sample", "classes"),
    [(samples.labels_csv, 4), (samples.scores_csv, 2), (samples.class_probabilities_csv, 4)],
)
def test_each_opens_without_a_question_and_beats_the_baseline(sample, classes):
    matrix = read(sample())
    assert sample() == sample()
    assert (matrix.size, matrix.total) == (classes, sample().count("\n") - 1)
    assert max(matrix.row_totals) < sum(matrix.diagonal) < matrix.total


@pytest.mark.parametrize("sample", [samples.scores_csv, samples.class_probabilities_csv])
def test_the_scores_show_every_metric(sample):
    analysis = analyse_scores(read(sample()), Settings())
    assert None not in [value.number for value in analysis.values]
    assert set(analysis.notes()) <= {"A score of 0.5 or more is a prediction of “yes”."}


def test_two_models_predict_from_their_scores():
    header, *rows = (line.split(",") for line in samples.two_models_csv().splitlines())
    assert header == ["actual", "pred_a", "pred_b", "score_a", "score_b"]
    for _, *answers, a, b in rows:
        assert answers == ["yes" if float(score) >= 0.5 else "no" for score in (a, b)]


def test_two_models_open_as_a_comparison_with_scores():
    columns = Choices(predicted="pred_a", predicted_b="pred_b", score="score_a", score_b="score_b")
    reading = read_file(BytesIO(samples.two_models_csv().encode()), columns)
    results = Comparison(reading.matrix, reading.paired, Settings()).to_dict()
    assert results["accuracy_a"] < results["accuracy_b"]
    assert results["roc_auc_a"] < results["roc_auc_b"]
