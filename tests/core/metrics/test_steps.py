"""The shown steps lead to the shown value."""

from fractions import Fraction

import pytest
from hypothesis import given, settings

from pycore import ConfusionMatrix, evaluate
from pycore.display import Display
from tests.core.formula.mathml import plain, sides, worked_out
from tests.core.metrics.reference import CASES, matrix_of
from tests.core.metrics.strategies import every_value, matrices

FOUR = ConfusionMatrix([[40, 5, 3, 2], [4, 35, 6, 5], [2, 3, 30, 5], [1, 4, 5, 25]])
HARD = (
    "four-class-175",
    "quadrillions-near-chance",
    "always-negative-5-of-100",
    "fractional-normalised",
)


def lines(value):
    return [plain(step.mathml) for step in value.explain(Display().number) if step.mathml]


def check_steps(value, display):
    """Returns how many sides were worked out."""
    equations = [sides(step.mathml) for step in value.explain(display.number) if step.mathml]
    if value.number is None:
        return 0
    *parts, last = [[n for n in map(worked_out, line) if n is not None] for line in equations]
    for *workings, result in parts:
        last_place = 10 ** Fraction(result.as_tuple().exponent)
        for working in workings:
            assert abs(Fraction(working) - Fraction(result)) <= max(last_place, abs(result) / 10**9)
    *workings, _ = last
    assert lines_end(value, display) == display.value(value)
    for working in workings:
        # Logarithms and thirds leave noise in the last of the 150 digits.
        # No rounding of a logarithm can cancel exactly, though.
        noise = 1e-100 if value.number or value.quantity.exact else 1e-4
        number = Fraction(f"{working:.60e}") if abs(working) > noise else 0
        assert display.number(number, value.quantity) == display.value(value), value
    return len(workings)


def lines_end(value, display):
    last = [step.mathml for step in value.explain(display.number) if step.mathml][-1]
    return plain(last).rpartition("=")[2]


@pytest.mark.parametrize(
    "case", [case for case in CASES if case["name"] in HARD], ids=lambda c: c["name"]
)
def test_steps_of_every_metric(case):
    values = every_value(evaluate(matrix_of(case)), classes=[0])
    assert sum(check_steps(value, Display()) for value in values) > 150


@settings(max_examples=8)
@given(matrices)
def test_steps_of_any_matrix(matrix):
    for value in every_value(evaluate(matrix), classes=[1]):
        check_steps(value, Display(decimals=6))


def test_kappa_shows_both_agreements_and_the_terms_of_their_sums():
    assert lines(evaluate(FOUR).overall("kappa")) == [
        "correct=∑inii=40+35+30+25=130",
        "po=correct/N=130/175=0.7429",
        "∑iRi·Ci=50·47+50·47+40·44+35·37=7,755",
        "pe=∑iRi·Ci/N2=7,755/1752=7,755/30,625=0.2532",
        "κ=po−pe/1−pe=0.7429−0.2532/1−0.2532=0.6557",
    ]


def test_a_long_sum_is_elided():
    matrix = ConfusionMatrix([{index: index + 1} for index in range(1000)])
    assert lines(evaluate(matrix).overall("accuracy"))[0].endswith("=1+2+3+…+1,000=500,500")


def test_an_undefined_value_shows_the_zero_that_causes_it():
    value = evaluate(ConfusionMatrix([[0, 1], [0, 99]])).per_class("precision", 0)
    assert lines(value) == ["precision=TP/TP+FP=0/0+0=0/0"]


def test_a_formula_that_does_not_apply_gets_no_numbers():
    value = evaluate(FOUR.replace(ordered=False)).overall("kappa_linear")
    assert lines(value) == ["κw=1−do/de"]


def test_symbols_are_explained():
    legend = evaluate(FOUR).overall("expected_agreement").explain(Display().number)[-1]
    assert "Rᵢ is the total of row i (actual)" in legend.words
