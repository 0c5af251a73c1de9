import pytest

import pycore
from pycore.analyses import samples
from pycore.analyses.scores import analyse_scores
from pycore.settings import Settings


def read(tmp_path, text):
    path = tmp_path / "sample.csv"
    path.write_text(text, encoding="utf-8")
    return pycore.read(path)


@pytest.mark.parametrize(
    ("sample", "classes"),
    [(samples.labels_csv, 4), (samples.scores_csv, 2), (samples.class_probabilities_csv, 4)],
)
def test_each_opens_without_a_question_and_beats_the_baseline(tmp_path, sample, classes):
    matrix = read(tmp_path, sample())
    assert sample() == sample()
    assert (matrix.size, matrix.total) == (classes, sample().count("\n") - 1)
    assert max(matrix.row_totals) < sum(matrix.diagonal) < matrix.total


@pytest.mark.parametrize("sample", [samples.scores_csv, samples.class_probabilities_csv])
def test_the_scores_show_every_metric(tmp_path, sample):
    assert analyse_scores(read(tmp_path, sample()), Settings()).notes() == []


def test_two_models_predict_from_their_scores():
    header, *rows = (line.split(",") for line in samples.two_models_csv().splitlines())
    assert header == ["actual", "pred_a", "pred_b", "score_a", "score_b"]
    for _, *answers, a, b in rows:
        assert answers == ["yes" if float(score) >= 0.5 else "no" for score in (a, b)]
