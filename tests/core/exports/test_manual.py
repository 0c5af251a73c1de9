import re
from pathlib import Path

import pytest

from pycore.cli import main

MANUAL = (Path(__file__).parents[3] / "docs" / "command-and-library.md").read_text("utf-8")


def test_the_library_examples_run():
    examples = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    assert examples
    exec("\n".join(examples), {})


def test_the_manual_and_the_help_name_the_same_options(capsys):
    for command in ([], ["report"], ["compare"]):
        with pytest.raises(SystemExit):
            main([*command, "--help"])
    option = re.compile(r"--[a-z][a-z-]*")
    assert set(option.findall(capsys.readouterr().out)) == set(option.findall(MANUAL))
