"""A report calls its numbers what they are, and does not contradict itself."""

import re

import pytest

from pycore import ConfusionMatrix, Study
from pycore.report.writers import write
from tests.core.page.using import Drawn, calculator, drop

# Twelve cases in two strata. They weigh 6,600 in all, and 4,400 where “first” is right.
ROWS = {
    "actual": list("abcabc" * 2),
    "first": list("abcaca" * 2),
    "second": list("abbbbc" * 2),
    "third": list("acbabc" * 2),
    "truth": list("111000" * 2),
    "test": list("110001" * 2),
    "labels": ["a;b", "a", "b", "a;c", "c", "b;c"] * 2,
    "tagged": ["a;b", "b", "b", "a;c", "a", "b;c"] * 2,
    "p_a": [0.6, 0.2, 0.2, 0.5, 0.1, 0.5] * 2,
    "p_b": [0.2, 0.6, 0.2, 0.3, 0.4, 0.1] * 2,
    "p_c": [0.2, 0.2, 0.6, 0.2, 0.5, 0.4] * 2,
    "stratum": list("xxxxxxyyyyyy"),
    "size": [6000] * 6 + [600] * 6,
    "w": [1000] * 6 + [100] * 6,
}
DESIGNS = {
    "weights": {"weight": "w"},
    "strata": {"stratum": "stratum", "stratum_size": "size", "weight": ""},
}
STUDIES = {
    "binary": {"actual": "truth", "predicted": "test"},
    # This one also has a score for each class.
    "multiclass": {"actual": "actual", "predicted": "first"},
    "two models": {"actual": "actual", "models": ["first", "second"]},
    "three models": {"actual": "actual", "models": ["first", "second", "third"]},
    "label sets": {"actual": "labels", "predicted": "tagged", "multilabel": True},
    "raters": {"raters": ["first", "second", "third"]},
}


def text_of(study, format="text"):
    return write(study.report(), format).decode()


def reopened(study, tmp_path, format="json"):
    study.save(path := tmp_path / f"saved.{format}")
    return Study(path)


@pytest.mark.parametrize("format", ["text", "md", "html", "csv"])
@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("kind", STUDIES)
def test_weights_are_never_called_cases(kind, design, format):
    text = text_of(Study(ROWS, **STUDIES[kind], **DESIGNS[design]), format)
    assert "sums of weights, from a sample of 12" in text
    assert not re.search(r"\d00 (cases|items)", text)
    # Only the number of cases that were compared, among the inputs, is headed so.
    assert not re.search(
        r"\b(Cases|Items|Misclassified cases)\b(?!\W+12|, by| are|</\w+>\W*<\w+>12)", text
    )


@pytest.mark.parametrize("design", DESIGNS)
def test_a_reopened_export_of_weights_says_so(design, tmp_path):
    text = text_of(reopened(Study(ROWS, **STUDIES["multiclass"], **DESIGNS[design]), tmp_path))
    assert "By weight, it puts 4,400 of 6,600 in the right class." in text
    assert re.search(r"Mistake +Weight", text)
    assert "Cases" not in text


@pytest.mark.parametrize("format", ["json", "csv", "xlsx"])
def test_a_reopened_export_of_clusters_still_counts_cases(format, tmp_path):
    rows = {name: ROWS[name] for name in ("actual", "first", "stratum")}
    study = Study(rows, **STUDIES["multiclass"], cluster="stratum")
    text = text_of(reopened(study, tmp_path, format))
    assert "It puts 8 of 12 cases in the right class." in text
    assert "Weight " not in text


def test_a_typed_matrix_of_weights_says_so():
    text = text_of(Study(ConfusionMatrix([[4.5, 1.5], [1, 3]], ["sick", "well"], positive="sick")))
    assert "By weight, it finds 4.5 of the 6 of “sick”, and it is right in 4.5 of the 5.5" in text
    assert re.search(r"Measure .* Weight\n", text)


def test_the_page_calls_weights_weights():
    saved = write(Study(ROWS, **STUDIES["multiclass"], weight="w").report(), "json")
    text = Drawn(drop(calculator("binary"), saved, "results.json")).text
    assert "Actual “a”, predicted “a”: a weight of 2,200" in text
    assert "Cases" not in text
    assert "Total sample size" not in text
    assert "No interval" not in text
    assert "assumes independent cases" not in text


def test_the_direction_is_that_of_the_report_whatever_was_read(tmp_path):
    (path := tmp_path / "turned.csv").write_text("predicted \\ actual,a,b\na,5,1\nb,2,7\n")
    text = text_of(Study(path))
    assert "rows were predictions" in text
    assert "Shown with actual classes in rows and predictions in columns, however it was" in text
    assert not re.search(r"[Rr]ows [^.]*(are|were) (the )?actual", text)


def test_weighted_kappa_asks_for_an_order_only_where_it_is_shown():
    study = Study(ROWS, **STUDIES["multiclass"])
    assert not any("kappa" in note for note in study.to_dict()["notes"])
    assert re.search(r"Weighted kappa, linear \| +Not defined .*an order", text_of(study, "md"))
