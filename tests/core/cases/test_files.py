import pandas
import pytest

import pycore
from pycore.reading.cases import looks_like_cases
from pycore.reading.model import ChoiceNeededError
from tests.core.cases.helpers import CASES, INPUTS, read

REFUSED = ("refuse/ambiguous-columns.csv", "refuse/continuous-predictions.csv")
TEXTS = {case["file"]: case for case in CASES if not case["file"].endswith((".xlsx", ".png"))}
PER_CASE = [name for name in TEXTS if name.startswith(("labels/", "scores/"))]


def text_of(name):
    data = (INPUTS / name).read_bytes()
    return data.decode("utf-16" if data.startswith(b"\xff\xfe") else "utf-8-sig")


@pytest.mark.parametrize("name", TEXTS)
def test_cases_are_told_from_matrices(name):
    assert looks_like_cases(text_of(name)) == (name in PER_CASE or name in REFUSED)


@pytest.mark.parametrize("name", PER_CASE)
def test_file_is_read(name):
    case = TEXTS[name]
    reading = read(text_of(name), chunk=7, **case["options"])
    matrix = reading.matrix
    assert (list(matrix.labels), matrix.counts) == (case["labels"], case["counts"])
    assert matrix.origin.skipped == case.get("skipped", 0)
    assert matrix.positive == case.get("positive", matrix.positive)
    assert read(text_of(name), **reading.preview.choices._asdict()).matrix == matrix


@pytest.mark.parametrize("name", [name for name in PER_CASE if "roc_auc" in TEXTS[name]])
def test_scores_are_kept_with_their_class(name):
    case = TEXTS[name]
    by_class = dict(read(text_of(name), **case["options"]).matrix.origin.scores.by_class)
    (positives,) = by_class.pop(case["positive"])
    ((negatives,),) = by_class.values()
    wins = sum((high > low) + (high == low) / 2 for high in positives for low in negatives)
    assert wins / len(positives) / len(negatives) == pytest.approx(case["roc_auc"])


@pytest.mark.parametrize("name", REFUSED)
def test_refusal_keeps_the_preview(name):
    with pytest.raises(ChoiceNeededError) as refusal:
        read(text_of(name))
    assert any(word in str(refusal.value).lower() for word in TEXTS[name]["refuse"])
    assert len(refusal.value.preview.rows) == 5


def test_workbook():
    (case,) = [case for case in CASES if case["file"] == "labels/reference-map.xlsx"]
    assert pycore.read(INPUTS / case["file"]).counts == case["counts"]


def test_a_data_frame_is_read_by_its_names():
    cases = pandas.DataFrame({"actual": list("aabbc"), "predicted": list("abbbb")})
    turned = pandas.crosstab(cases.predicted, cases.actual, margins=True)
    for frame in (cases, pandas.crosstab(cases.actual, cases.predicted), turned):
        assert pycore.read(frame).counts == [[1, 1, 0], [0, 2, 0], [0, 1, 0]]
    with pytest.raises(pycore.InputError, match="read"):
        pycore.ConfusionMatrix(turned)
