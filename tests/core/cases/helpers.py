import json
from pathlib import Path

from pycore.reading.cases import case_stream
from pycore.reading.model import Choices
from pycore.work import finish

INPUTS = Path(__file__).parents[2] / "data" / "inputs"
CASES = json.loads((INPUTS / "cases.json").read_text(encoding="utf-8"))


def read(text, *, chunk=1 << 20, encoding="utf-8", **choices):
    data = text.encode(encoding)
    stream = case_stream(Choices(**choices), text[:65536], lambda part: part.decode(encoding))
    for start in range(0, len(data), chunk):
        stream.feed(data[start : start + chunk])
    return finish(stream.finish())


def cells(reading):
    """The counts that are not zero, by actual and predicted class."""
    labels = reading.matrix.labels
    return {(labels[row], labels[column]): n for row, column, n in reading.matrix.cells()}


def notes(reading):
    return " ".join(reading.matrix.origin.notes)
