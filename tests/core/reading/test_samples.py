"""Every sample file, through the public `pycore.read`."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import pycore

INPUTS = Path(__file__).parents[2] / "data" / "inputs"
CASES = json.loads((INPUTS / "cases.json").read_text(encoding="utf-8"), parse_float=Fraction)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_sample(case):
    path, options = INPUTS / case["file"], dict(case["options"])
    if "threshold" in options:
        options["threshold"] = float(options["threshold"])
    if "refuse" in case:
        with pytest.raises(pycore.InputError) as refusal:
            pycore.read(path, **options)
        assert any(words in str(refusal.value).lower() for words in case["refuse"])
        return
    matrix = pycore.read(path, **options)
    assert matrix.counts == case["counts"]
    numbered = [f"Class {number + 1}" for number in range(matrix.size)]
    assert list(matrix.labels) == (case["labels"] or numbered)
    assert matrix.origin.skipped == case.get("skipped", 0)
    if "positive" in case:
        assert matrix.positive == case["positive"]
