"""Made-up matrices in layouts that other code writes must read back as they were."""

import csv
import io
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pycore
from pycore.reading import read_text

NAME_SETS = [
    ["cat", "dog", "bird", "fish", "ant", "bee"],
    ["0", "1", "2", "3", "4", "5"],
    ["3", "10", "25", "1", "7", "2"],
    ["high risk", "low risk", "no risk", "risk", "very high risk", "not known"],
    ["Class 1", "Class 2", "Class 3", "Class 10", "Class 11", "Class 12"],
    ["猫", "犬", "鳥", "Äcker", "лес", "θ"],
    ["B-PER", "I-PER", "O", "B-LOC", "I-LOC", "n01440764"],
]
FRAME_LAYOUTS = {
    "print": lambda frame: frame.to_string(),
    "wrapped print": lambda frame: frame.to_string(line_width=40),
    "csv": lambda frame: frame.to_csv(),
    "tsv": lambda frame: frame.to_csv(sep="\t"),
    "semicolons": lambda frame: frame.to_csv(sep=";", lineterminator="\r\n"),
    "quoted": lambda frame: frame.to_csv(quoting=csv.QUOTE_ALL),
    "floats": lambda frame: frame.astype(float).to_csv(),
    "html": lambda frame: frame.to_html(),
    "latex": lambda frame: frame.to_latex(),
    "json table": lambda frame: frame.to_json(orient="table"),
    "json records": lambda frame: frame.reset_index().to_json(orient="records"),
}
ARRAY_LAYOUTS = {
    "print": str,
    "repr": repr,
    "floats": lambda array: np.array2string(array.astype(float), suppress_small=True),
    "narrow": lambda array: np.array2string(array, max_line_width=16),
    "json": lambda array: json.dumps(array.tolist(), indent=1),
    "savetxt": lambda array: saved(array),
    "savetxt with commas": lambda array: saved(array, fmt="%d", delimiter=","),
}


def saved(array, **options):
    file = io.StringIO()
    np.savetxt(file, array, **options)
    return file.getvalue()


@st.composite
def counts(draw):
    """Small counts look most like class numbers. No line may be the sum of the others."""
    size = draw(st.integers(2, 6))
    cell = st.integers(0, draw(st.sampled_from([3, 40, 5000])))
    array = np.array(draw(st.lists(cell, min_size=size**2, max_size=size**2))).reshape(size, size)
    array[0, 0] += array[-1, -1] + 1
    return array


@pytest.mark.parametrize("layout", FRAME_LAYOUTS)
@settings(max_examples=25)
@given(counts(), st.sampled_from(NAME_SETS), st.booleans(), st.booleans(), st.randoms())
def test_a_frame_reads_back(layout, array, names, transposed, totals, random):
    names = names[: len(array)]
    frame = pd.DataFrame(array, pd.Index(names, name="actual"), pd.Index(names, name="predicted"))
    frame = (frame.T if transposed else frame)[random.sample(names, len(names))]
    if totals:
        frame["All"] = frame.sum(axis=1)
        frame.loc["All"] = frame.sum()
    matrix = read_text(FRAME_LAYOUTS[layout](frame)).matrix
    assert matrix.reordered(names).counts == array.tolist()


@pytest.mark.parametrize("layout", ARRAY_LAYOUTS)
@settings(max_examples=25)
@given(counts())
def test_an_array_reads_back(layout, array):
    assert read_text(ARRAY_LAYOUTS[layout](array)).matrix.counts == array.tolist()


@pytest.mark.parametrize("orient", ["split", "index", "values"])
def test_json_orients_that_list_rows(orient):
    frame = pd.DataFrame([[45, 15], [5, 35]], ["cat", "dog"], ["cat", "dog"])
    assert read_text(frame.to_json(orient=orient)).matrix.counts == [[45, 15], [5, 35]]


def test_json_that_may_list_columns_exposes_the_doubt():
    reading = read_text(pd.DataFrame([[45, 15], [5, 35]], ["a", "b"], ["a", "b"]).to_json())
    assert not reading.rows_known
    assert "outer keys" in " ".join(reading.matrix.origin.notes)


@settings(max_examples=15)
@given(counts(), st.sampled_from(NAME_SETS), st.integers(0, 3))
def test_a_workbook_reads_back(array, names, offset):
    names, file = names[: len(array)], io.BytesIO()
    pd.DataFrame(array, names, names).to_excel(file, startrow=offset, startcol=offset)
    matrix = pycore.read(io.BytesIO(file.getvalue()))
    assert (list(matrix.labels), matrix.counts) == (names, array.tolist())


@given(
    st.integers(2, 5).flatmap(
        lambda size: st.lists(
            st.lists(
                st.integers(0, 3) | st.integers(0, 10**18) | st.decimals(0, 2000, places=3),
                min_size=size,
                max_size=size,
            ),
            min_size=size,
            max_size=size,
        ).filter(lambda rows: any(map(any, rows)))
    )
)
def test_the_grid_that_the_page_writes_reads_back(rows):
    assert read_text("\n".join(", ".join(map(str, row)) for row in rows)).matrix.counts == rows
