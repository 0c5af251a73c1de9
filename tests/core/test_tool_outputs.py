"""What other programs really wrote gives the counts of the data that they were given."""

import json
from pathlib import Path

import pytest

from pycore.cli import main

OUTPUTS = Path(__file__).parents[1] / "data" / "tools"
CASES = json.loads((OUTPUTS / "cases.json").read_text(encoding="utf-8"))
READ = [case for case in CASES if "refuse" not in case]
REFUSED = [case for case in CASES if "refuse" in case]


def by_pair(matrix):
    """The count of each actual and predicted class, as tools list classes in different orders."""
    return {
        (actual, predicted): count
        for actual, row in zip(matrix["labels"], matrix["counts"], strict=True)
        for predicted, count in zip(matrix["labels"], row, strict=True)
    }


@pytest.mark.parametrize("case", READ, ids=lambda case: case["file"])
def test_output_gives_the_counts_of_its_data(case, capsys):
    command = ["report", str(OUTPUTS / case["file"]), "--format", "json"]
    answers = [f"--{name}={value}" for name, value in case.get("options", {}).items()]
    if answers:
        assert main(command) == 2
        question = capsys.readouterr().err
        assert all(f"--{name}" in question for name in case["options"])

    status = main(command + answers)
    printed = capsys.readouterr()
    assert status == 0, printed.err
    report = json.loads(printed.out)
    if case["labels"] is None:
        assert report["counts"] == case["counts"]
    else:
        assert by_pair(report) == by_pair(case)


@pytest.mark.parametrize("case", REFUSED, ids=lambda case: case["file"])
def test_output_that_lacks_some_of_its_data_is_refused(case, capsys):
    assert main(["report", str(OUTPUTS / case["file"])]) == 2
    assert case["refuse"] in capsys.readouterr().err
