"""A format is read in the same way at any size, and in little more memory than it takes."""

import json
from collections import Counter
from random import Random

import pandas as pd
import pytest

from tests.core.memory import peak_memory
from tests.core.sources.helpers import cells, read

WRITERS = {
    "json lines": lambda frame: frame.to_json(orient="records", lines=True),
    "indented records": lambda frame: frame.to_json(orient="records", indent=2),
    "keyed columns": lambda frame: frame.to_json(),
    "keyed rows": lambda frame: frame.to_json(orient="index"),
    "python dict": lambda frame: str(frame.to_dict("list")),
    "python records": lambda frame: str(frame.to_dict("records")),
    "tuples": lambda frame: str(list(frame.itertuples(index=False, name=None))),
    "assignments": lambda frame: "\n".join(f"{name} = {frame[name].tolist()}" for name in frame),
    "two lists in one": lambda frame: json.dumps(frame.T.values.tolist()),
    "two lines": lambda frame: "\n".join(",".join(map(str, frame[name])) for name in frame),
    "printed": lambda frame: frame.to_string(),
}


def written(writer, classes, length):
    random = Random(length)
    pairs = [(random.choice(classes), random.choice(classes)) for _ in range(length)]
    text = WRITERS[writer](pd.DataFrame(pairs, columns=["y_true", "y_pred"]))
    return text, Counter((str(actual), str(predicted)) for actual, predicted in pairs)


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("classes", [[0, 1], ["bird", "sea lion", "wolf"]], ids=str)
@pytest.mark.parametrize("length", [12, 1_500, 25_000])
def test_any_size_gives_the_true_counts(writer, classes, length):
    text, expected = written(writer, classes, length)
    assert cells(read(text)) == expected


@pytest.mark.parametrize("writer", ["python dict", "tuples", "two lines"])
def test_memory_stays_under_ten_times_the_input(writer):
    read(written(writer, [0, 1], 12)[0])  # Imports are not counted.
    content = written(writer, ["bird", "sea lion", "wolf"], 80_000)[0].encode()
    assert peak_memory(read, content) < 10 * len(content)
