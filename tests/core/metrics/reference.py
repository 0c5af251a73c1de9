"""The reference matrices, whose values come from other tools."""

import json
from pathlib import Path

import pytest

from pycore import ConfusionMatrix

FOLDER = Path(__file__).parents[2] / "data" / "reference"
CASES = json.loads((FOLDER / "matrices.json").read_text(encoding="utf-8"))
CATALOGUE = json.loads((FOLDER / "metrics.json").read_text(encoding="utf-8"))

each_case = pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])


def matrix_of(case):
    return ConfusionMatrix(case["counts"], case["labels"])


def close(expected, relative=1e-9):
    """Matches null only with null, and allows an absolute error only against 0."""
    if isinstance(expected, list):
        return [close(item, relative) for item in expected]
    if expected is None:
        return None
    return pytest.approx(expected, rel=relative, abs=0 if expected else 1e-12)
