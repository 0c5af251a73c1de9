"""Worked examples, the traps that other tools fall into, and the public interface."""

import json
from fractions import Fraction

import numpy as np
import pytest

from pycore import ConfusionMatrix, InputError, evaluate
from pycore.data.origin import Origin
from pycore.display import Display
from tests.core.metrics.reference import close


def binary(tp, fp, fn, tn, **options):
    return evaluate(ConfusionMatrix([[tp, fn], [fp, tn]], ["yes", "no"]), **options)


@pytest.mark.parametrize(
    ("counts", "display", "shown"),
    [
        (
            (45, 5, 15, 35),
            Display(),
            {
                "accuracy": "80.00%",
                "precision": "90.00%",
                "recall": "75.00%",
                "f1": "0.8182",
                "specificity": "87.50%",
                "fpr": "12.50%",
                "fnr": "25.00%",
                "fdr": "10.00%",
                "npv": "70.00%",
                "false_omission_rate": "30.00%",
                "mcc": "0.6124",
                "balanced_accuracy": "81.25%",
                "kappa": "0.6000",
                "informedness": "0.6250",
                "prevalence": "60.00%",
            },
        ),
        ((80, 20, 30, 70), Display(6), {"balanced_accuracy": "75.252525%"}),
        ((40, 10, 5, 45), Display(6, "percent"), {"recall": "88.888889%", "f1": "84.210526%"}),
        (
            (0, 0, 1, 99),
            Display(),
            {"f1": "0.0000", "precision": "Not defined", "mcc": "Not defined"},
        ),
        (
            (0, 0, 0, 4),
            Display(),
            {"accuracy": "100.00%", "f1": "Not defined", "balanced_accuracy": "Not defined"},
        ),
        ((2, 1, 4, 4 * 10**15), Display(), {"mcc": "0.4714", "kappa": "0.4444"}),
        ((2, 1, 0, 0), Display(), {"mcc": "Not defined"}),
        ((0, 0, 2, 1), Display(), {"f1": "0.0000"}),
        ((3, 21, 0, 0), Display(0), {"precision": "13%"}),
    ],
)
def test_worked_examples(counts, display, shown):
    evaluation = binary(*counts)
    assert {id: display.value(evaluation.per_class(id, 0)) for id in shown} == shown


def test_rational_values_are_exact():
    evaluation = evaluate(
        ConfusionMatrix([[40, 5, 3, 2], [4, 35, 6, 5], [2, 3, 30, 5], [1, 4, 5, 25]])
    )
    assert evaluation.overall("expected_agreement").number == Fraction(7755, 30625)
    assert evaluation.overall("accuracy").cases == (130, 175)
    assert evaluation.per_class("precision", 0).cases == (40, 47)


def test_a_reason_names_the_class():
    assert binary(0, 0, 1, 99).per_class("precision", 0).reason == "no case was predicted positive"
    assert binary(0, 0, 1, 99).per_class("npv", 1).reason == "every case was predicted “no”"
    assert binary(0, 0, 1, 99).overall("mcc").reason == "all cases were predicted as one class"
    assert binary(5, 0, 1, 99).per_class("lr_positive", 0).reason == "there are no false positives"


def test_an_unused_class_is_not_averaged_in_as_zero():
    macro = evaluate(ConfusionMatrix([[3, 0, 0], [0, 4, 0], [0, 0, 0]])).average("macro", "f1")
    assert (macro.number, macro.note) == (1, "over 2 of 3 classes")


def test_no_model_gains_by_never_predicting_a_class():
    evaluation = evaluate(ConfusionMatrix([[0, 5], [0, 95]]))
    precision, npv = (evaluation.average("macro", id) for id in ("precision", "npv"))
    assert precision.number == npv.number == Fraction(475, 1000)
    assert evaluation.average("macro", "fdr").number == Fraction(525, 1000)
    assert precision.note == "with 0 for 1 class that was never predicted"
    assert npv.note == "with 0 for 1 class that was always predicted"
    assert any(precision.note in note for note in evaluation.to_dict()["notes"])


def test_an_empty_class_is_left_out_where_one_never_predicted_is_not():
    matrix = ConfusionMatrix([[6, 0, 0], [2, 0, 0], [0, 0, 0]])
    precision = evaluate(matrix).average("macro", "precision")
    assert precision.number == Fraction(3, 8)
    assert precision.note == "over 2 of 3 classes, with 0 for 1 class that was never predicted"


def test_leaving_out_a_class_that_has_cases_shows_the_value_with_it_as_zero():
    matrix = ConfusionMatrix([[6, 0, 0], [0, 2, 0], [2, 0, 0]])
    note = evaluate(matrix).average("macro", "precision_recall_mean").note
    assert note == "over 2 of 3 classes; 0.6250 with the other as 0"


def test_the_modified_confusion_entropy_of_two_classes_as_in_pycm():
    value = evaluate(ConfusionMatrix([[3, 3], [3, 3]])).overall("modified_confusion_entropy")
    assert round(value.number, 4) == 0.7925


def test_the_mcc_of_two_classes_is_worked_from_the_four_counts():
    steps = binary(45, 5, 15, 35).overall("mcc").explain(Display().number)
    assert "<mi>TP</mi><mo>·</mo><mi>TN</mi>" in steps[0].mathml


def test_a_value_tells_which_counts_it_uses():
    evaluation = binary(45, 5, 15, 35)
    assert evaluation.per_class("recall", 0).quantity.counts == ("TP", "FN")
    assert evaluation.per_class("f1", 0).quantity.counts == ("TP", "FP", "FN")
    assert evaluation.per_class("detection_rate", 0).quantity.counts == ("TP", "FP", "FN", "TN")


def test_overall_accuracy_is_not_the_one_against_the_rest():
    evaluation = evaluate(ConfusionMatrix([[1] * 20] * 20))
    assert evaluation.overall("accuracy").number == Fraction(5, 100)
    assert evaluation.per_class("accuracy", 0).number == Fraction(905, 1000)


def test_weighted_kappa_waits_for_an_order():
    by_name = ConfusionMatrix(
        [[1, 0, 1], [0, 1, 1], [1, 0, 1]], ["high", "low", "mid"], ordered=False
    )
    assert "order" in evaluate(by_name).overall("kappa_quadratic").reason
    assert evaluate(by_name).notes() == []
    in_order = evaluate(by_name.reordered(["low", "mid", "high"]))
    assert in_order.overall("kappa_quadratic").number == Fraction(4, 7)


def test_two_classes_need_no_order():
    matrix = ConfusionMatrix([[45, 15], [5, 35]], ordered=False)
    assert evaluate(matrix).overall("kappa_linear").number == Fraction(3, 5)


@pytest.mark.parametrize(
    "matrix",
    [ConfusionMatrix([[4.5, 1], [2, 3]]), ConfusionMatrix([[9, 2], [4, 6]], weighted=True)],
)
def test_weights_get_no_intervals_or_tests(matrix):
    evaluation = evaluate(matrix)
    for value in (
        evaluation.overall("mcc"),
        evaluation.per_class("recall", 0),
        evaluation.average("micro", "f1"),
    ):
        assert value.interval is None
        assert "whole cases" in value.uncertainty.reason
    assert evaluation.overall("total").uncertainty.reason == ""
    assert "whole cases" in evaluation.overall("p_mcnemar").reason
    assert evaluation.overall("accuracy").cases == (sum(matrix.diagonal), matrix.total)
    assert "No intervals" in evaluation.methods()


def test_rows_of_shares_are_said_to_make_classes_equally_common():
    notes = evaluate(ConfusionMatrix([[0.9, 0.1], [0.25, 0.75]])).notes()
    assert any("equally common" in note for note in notes)


def test_f_beta_and_cost_follow_the_settings():
    evaluation = binary(
        45, 5, 15, 35, beta=2, false_positive_cost=0.1, false_negative_cost=np.int64(3)
    )
    assert evaluation.per_class("f_beta", 0).number == Fraction(225, 290)
    assert evaluation.per_class("expected_cost", 0).number == Fraction(455, 1000)


def test_the_methods_name_direction_class_averaging_and_intervals():
    methods = binary(45, 5, 15, 35, interval="jeffreys", confidence=0.999).methods()
    for words in (
        "actual classes in rows",
        "actual",
        "“yes”",
        "99.9% confidence",
        "Jeffreys",
        "delta method",
    ):
        assert words in methods
    assert "average" not in methods
    assert "Macro averages" in evaluate(ConfusionMatrix([[1] * 3] * 3)).methods()


def test_the_data_keeps_what_is_needed_to_read_it_back():
    counts = [["0.1234567890123456789", "0.1"], ["1e-30", "123456789012345678.5"]]
    matrix = ConfusionMatrix(
        counts, ["a", "b"], positive="b", ordered=False, origin=Origin(("Noted.",), 3)
    )
    data = json.loads(json.dumps(evaluate(matrix, confidence=0.9).to_dict()))
    flags = {key: data[key] for key in ("positive", "ordered", "weighted")}
    assert ConfusionMatrix(data["counts"], data["labels"], **flags) == matrix
    assert data["counts"][0][1] == 0.1
    assert (data["format_version"], data["skipped"], data["confidence"]) == (1, 3, 0.9)
    assert data["notes"][0] == "Noted."


def test_areas_add_the_map_accuracy():
    data = evaluate(ConfusionMatrix([[9, 5], [1, 5]]), areas=np.array([90, 10])).to_dict()
    assert data["map_accuracy"]["overall"]["value"] == close(0.86)


@pytest.mark.parametrize(
    ("field", "given"),
    [
        ("interval", "wald"),
        ("interval", []),
        ("confidence", 95),
        ("confidence", 1),
        ("confidence", 0),
        ("confidence", float("nan")),
        ("beta", 0),
        ("beta", "high"),
        ("false_positive_cost", -1),
        ("false_negative_cost", float("inf")),
        ("areas", [1]),
        ("areas", [1, -1]),
        ("areas", "12"),
        ("areas", 3),
    ],
)
def test_bad_options_are_refused_by_name(field, given):
    with pytest.raises(InputError) as refusal:
        binary(1, 1, 1, 1, **{field: given})
    assert refusal.value.field == field


def test_bare_counts_are_refused_with_the_fix():
    with pytest.raises(InputError, match="ConfusionMatrix"):
        evaluate([[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("kind", "id"), [("median", "f1"), ("macro", "tp"), ("micro", "confusion_entropy")]
)
def test_an_average_that_does_not_exist_is_refused(kind, id):
    with pytest.raises(InputError, match=r"There is no"):
        binary(1, 1, 1, 1).average(kind, id)


def test_many_classes_keep_perfect_and_independent_results_exact():
    perfect = evaluate(ConfusionMatrix([{index: 1000 + index} for index in range(400)]))
    for id in ("balanced_accuracy", "cramers_v", "relative_classifier_information", "mcc"):
        assert perfect.overall(id).number == 1
    independent = evaluate(ConfusionMatrix(np.outer(range(1, 81), range(3, 83))))
    for id in ("chi_squared", "mutual_information", "kappa", "kappa_quadratic"):
        assert independent.overall(id).number == 0


def test_sums_over_a_large_dense_matrix_against_numpy():
    counts = np.random.default_rng(0).integers(1, 50, (110, 110)) + 300 * np.eye(110, dtype=int)
    expected = np.outer(counts.sum(1), counts.sum(0)) / counts.sum()
    overall = evaluate(ConfusionMatrix(counts)).to_dict()["overall"]
    assert overall["chi_squared"] == close(((counts - expected) ** 2 / expected).sum())
    assert overall["mutual_information"] == close(
        (counts * np.log2(counts / expected)).sum() / counts.sum()
    )
    symmetric = evaluate(ConfusionMatrix(counts + counts.T))
    assert symmetric.overall("p_mcnemar").number == 1


def test_rows_scaled_by_many_unlike_factors_keep_their_values():
    shares = np.random.default_rng(0).random((30, 30))
    sizes = np.arange(10, 40)
    scaled = shares / shares.sum(1, keepdims=True) * sizes[:, None]
    evaluation = evaluate(ConfusionMatrix(shares).with_class_sizes(sizes.tolist()))
    assert evaluation.to_dict()["overall"]["accuracy"] == close(scaled.trace() / sizes.sum())
    assert Display().value(evaluation.per_class("support", 0)) == "10"


@pytest.mark.parametrize(
    ("most", "expected"),
    [
        (9, [0.000876566479417, 0.925178135454, 12.9998561762, 0.479597298758]),
        (100_003, [0.00313565096183, 0.943979770041, 13.2766069831, 0.346316758123]),
    ],
)
def test_sums_over_many_alike_or_unlike_cells_against_pycm(most, expected):
    counts = np.outer(np.arange(1, 111) ** 2, np.arange(7, 117) ** 3) % most + 1
    evaluation = evaluate(ConfusionMatrix(counts + most * np.eye(110, dtype=int)))
    ids = ("adjusted_rand_index", "confusion_entropy", "joint_entropy", "phi_squared")
    numbers = [evaluation.overall(id).number for id in ids]
    assert numbers == pytest.approx(expected, rel=1e-9)
    assert isinstance(numbers[0], Fraction)
