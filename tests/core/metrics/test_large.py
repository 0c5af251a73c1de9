"""A large matrix keeps its cells packed, and must give just what plain lists give."""

import random
from fractions import Fraction

import pytest

from pycore import ConfusionMatrix, evaluate, packed
from pycore.display import Display
from pycore.formula import scope, views
from pycore.metrics import OVERALL
from tests.core.memory import peak_memory


def filled(size, counts):
    return [random.Random(row).choices(counts, k=size) for row in range(size)]


def overall_values(counts):
    evaluation = evaluate(ConfusionMatrix(counts)).evaluation
    return [(value.number, value.interval) for value in map(evaluation.overall, OVERALL)]


def test_a_dense_matrix_takes_less_than_ten_times_its_text():
    overall_values(filled(3, range(1, 9)))  # Imports and compiled formulas are not counted.
    counts = filled(500, range(99))
    text = "\n".join(",".join(map(str, row)) for row in counts)
    assert peak_memory(overall_values, counts) < 10 * len(text)


@pytest.mark.parametrize(
    "counts",
    [
        range(99),
        range(1, 4),
        [0] * 9 + [7],
        [0, 255, 256],
        range(10**5),
        [0, 1, 2**32],
        range(10**18),
        [0, 2, Fraction(1, 4), Fraction(7, 3)],
    ],
    ids=str,
)
def test_packing_changes_no_value_and_no_step(counts, monkeypatch):
    def everything():
        study = evaluate(ConfusionMatrix(filled(14, counts)))
        values = map(study.evaluation.overall, OVERALL)
        return study.to_dict(), [
            (value.standard_error, value.explain(Display().number)) for value in values
        ]

    in_lists = everything()
    monkeypatch.setattr(packed, "FEW_CELLS", 0)
    monkeypatch.setattr(views, "FEW_CELLS", 0)
    monkeypatch.setattr(scope, "_BATCH", 5)
    assert everything() == in_lists
