"""Made-up matrices in layouts that other code writes must read back as they were."""

import csv
import io
import json
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pycore
from pycore.data.questions import QuestionError
from pycore.packed import PackedRow
from pycore.reading import Choices, read_text
from pycore.reading.matrix.documents import matrix_in_text
from pycore.work import finish

NAME_SETS = [
    ["cat", "dog", "bird", "fish", "ant", "bee"],
    ["0", "1", "2", "3", "4", "5"],
    ["3", "10", "25", "1", "7", "2"],
    ["high risk", "low risk", "no risk", "risk", "very high risk", "not known"],
    ["Class 1", "Class 2", "Class 3", "Class 10", "Class 11", "Class 12"],
    ["猫", "犬", "鳥", "Äcker", "лес", "θ"],
    ["B-PER", "I-PER", "O", "B-LOC", "I-LOC", "n01440764"],
]
NOTES = ["", "Fold{0}3", "Model{0}2\nSeed{0}1", "Kappa{0}0.61\nAccuracy{0}0.8", "\nn{0}100\n"]
MATRIX = Choices(kind="matrix")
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
    matrix = read_text(FRAME_LAYOUTS[layout](frame)).data
    assert matrix.reordered(names).counts == array.tolist()


@pytest.mark.parametrize("layout", ["print", "wrapped print", "csv", "tsv"])
@settings(max_examples=50)
@given(counts(), st.sampled_from(NAME_SETS), st.sampled_from(NOTES), st.sampled_from(NOTES))
def test_notes_with_numbers_are_no_part_of_a_frame(layout, array, names, before, after):
    names = names[: len(array)]
    text = FRAME_LAYOUTS[layout](pd.DataFrame(array, names, names)).rstrip("\n")
    mark = {"csv": ",", "tsv": "\t"}.get(layout, " ")
    matrix = read_text("\n".join([before.format(mark), text, after.format(mark)]), MATRIX).data
    assert (list(matrix.labels), matrix.counts) == (names, array.tolist())


@given(counts(), st.sampled_from(NOTES), st.sampled_from(NOTES), st.sampled_from(" ,\t"))
def test_notes_with_numbers_are_no_part_of_bare_counts(array, before, after, mark):
    lines = [before.format(mark), *(mark.join(map(str, row)) for row in array), after.format(mark)]
    assert read_text("\n".join(lines), MATRIX).data.counts == array.tolist()


@pytest.mark.parametrize("layout", ARRAY_LAYOUTS)
@settings(max_examples=25)
@given(counts())
def test_an_array_reads_back(layout, array):
    assert read_text(ARRAY_LAYOUTS[layout](array)).data.counts == array.tolist()


@pytest.mark.parametrize("orient", ["split", "values"])
def test_json_orients_that_list_rows(orient):
    frame = pd.DataFrame([[45, 15], [5, 35]], ["cat", "dog"], ["cat", "dog"])
    assert read_text(frame.to_json(orient=orient)).data.counts == [[45, 15], [5, 35]]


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
    text = "\n".join(", ".join(map(str, row)) for row in rows)
    with suppress(QuestionError):
        assert read_text(text).data.counts == rows
        return
    # The only question is whether sums are totals, and the last class can be kept.
    with pytest.raises(QuestionError, match="look like totals"):
        read_text(text)
    assert read_text(text, Choices(keep=[f"Class {len(rows)}"])).data.counts == rows


@st.composite
def squares(draw):
    """Also such as a rule may apply to: sums, class numbers, and points that may be thousands."""
    rows = draw(counts()).tolist()
    kind = draw(st.sampled_from(["plain", "sums", "rounded sums", "codes", "decimals"]))
    if "sums" in kind:
        rows = [[*row, sum(row)] for row in rows]
        rows.append(list(map(sum, zip(*rows, strict=True))))
    if kind == "codes":
        rows = [[code, *row] for code, row in enumerate([range(1, len(rows) + 1), *rows])]
    if kind in ("rounded sums", "decimals"):
        places = draw(st.integers(1, 3))
        rows = [[round(count / 7, places) for count in row] for row in rows]
    return rows


def outcome(read):
    try:
        matrix = read().data
    except pycore.InputError as error:
        return str(error)
    return matrix, matrix.origin


@settings(max_examples=300)
@given(squares(), st.sampled_from([",", ", ", " ", "\t", ";"]))
def test_the_quick_way_gives_what_the_general_way_does(rows, separator):
    text = "\n".join(separator.join(map(str, row)) for row in rows)
    general = outcome(lambda: finish(matrix_in_text(text, MATRIX)))
    assert outcome(lambda: read_text(text, MATRIX)) == general


def test_a_large_dense_matrix_is_packed():
    array = np.random.default_rng(1).integers(0, 50, (120, 120))
    names = [f"c{number}" for number in range(120)]
    frame = pd.DataFrame(array, names, names)[names[::-1]].drop(columns="c7")
    array[:, 7] = 0
    matrix = read_text(frame.to_csv()).data
    assert matrix == pycore.ConfusionMatrix(array, names, ordered=False)
    assert matrix.column_totals == tuple(array.sum(axis=0))
    assert all(isinstance(row, PackedRow) for row in matrix.rows)
