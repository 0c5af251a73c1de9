"""Encodings, pieces and progress."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

import pycore
from pycore.reading import Choices, Reader, read_file
from pycore.work import finish
from tests.core.reading.layouts import TWO

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]


def encoded(text, encoding):
    return (f"\ufeff{text}" if encoding == "utf-16-be" else text).encode(encoding)


def fed(data, piece):
    reader = Reader()
    for start in range(0, len(data), piece):
        reader.feed(data[start : start + piece])
    return finish(reader.finish())


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("names", [("é", "e"), ("Größe", "€ – Œuf"), ("sí", "no")])
def test_a_short_file_in_each_encoding(encoding, names):
    text = ";{0};{1}\r\n{0};45;15\r\n{1};5;35\r\n".format(*names)
    matrix = fed(encoded(text, encoding), 1).matrix
    assert (matrix.labels, matrix.counts) == (names, TWO)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_cases_whose_first_accent_comes_late(encoding):
    text = "actual,predicted\n" + "tea,tea\n" * 130_000 + "café,tea\ncafé,café\n"
    matrix = fed(encoded(text, encoding), 9_999).matrix
    assert (matrix.labels, matrix.counts) == (("café", "tea"), [[1, 1], [0, 130_000]])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", ["", " "])
def test_a_piece_may_end_inside_a_character(encoding, shift):
    text = f"actual,predicted{shift}\n" + "🐦,🐦\n猫,🐦\n" * 60_000
    matrix = fed(text.encode(encoding), 4_097).matrix.reordered(["猫", "🐦"])
    assert matrix.counts == [[0, 60_000], [0, 60_000]]


@pytest.mark.parametrize("named", [True, False])
def test_a_matrix_longer_than_the_head_with_its_progress(named, tmp_path):
    size, shares = 400, []
    counts = [[(row * 7 + column * 3) % 11 for column in range(size)] for row in range(size)]
    lines = [["", *range(size)], *([index, *row] for index, row in enumerate(counts))]
    path = tmp_path / "large.csv"
    path.write_text("\n".join(",".join(map(str, line)) for line in (lines if named else counts)))
    assert read_file(path, Choices(), shares.append).matrix.counts == counts
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] <= 1


def test_a_sparse_matrix_in_json_is_not_taken_for_lists_of_cases():
    counts = [[3 * (row == column) for column in range(200)] for row in range(200)]
    assert pycore.read(io.BytesIO(json.dumps(counts).encode())).counts == counts


def test_a_header_longer_than_the_usual_head():
    names = [f"{number:0>190}".replace("0", "o") for number in range(400)]
    rows = (f"{name},{'1,' * 399}1" for name in names)
    text = "\n".join([",".join(["actual", *names]), *rows])
    assert pycore.read(io.BytesIO(text.encode())).total == 400 * 400


def test_an_open_file_is_left_open():
    file = io.BytesIO(b"45 5\n15 35")
    assert pycore.read(file, rows="predicted").counts == TWO
    assert not file.closed


@pytest.mark.parametrize(
    ("text", "unwanted"),
    [
        ("45, 15\n5, 35", {"pycore.reading.documents", "pycore.reading.cases", "csv", "json"}),
        (",é,b\né,45,15\nb,5,35", {"charset_normalizer", "openpyxl", "html.parser", "zipfile"}),
    ],
)
def test_only_what_an_input_needs_is_imported(text, unwanted):
    program = (
        "import sys; before = set(sys.modules); from pycore.reading import read_text; "
        f"read_text({text!a}); print(*set(sys.modules) - before)"
    )
    root = Path(pycore.__file__).parents[1]
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True, cwd=root).split()
    assert "pycore.reading.reader" in loaded
    assert unwanted.isdisjoint(loaded)
